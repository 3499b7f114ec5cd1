//! What is drawn: each part's shape, smoothed, detailed and painted.
//!
//! Only a viewer needs it, so it is made on demand and not when a file is read.

mod livery;
mod loft;
mod paint;

use std::fmt;

use glam::DVec3;

pub(crate) use self::livery::{Canvas, Face, Livery, Mark};
pub(crate) use self::loft::{CREASE_COSINE, FITTING_PIXELS, Facet, Knot, Loft};
pub(crate) use self::paint::{BLACK, Colour, METAL, WHITE, parse_colour, read_colour};
pub use self::paint::{Coat, Finish, Paint, Patch, Place};
use crate::Airframe;
use crate::assembly::{Part, Site};

/// All that is drawn of an aircraft.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Appearance {
    /// Its surfaces, each of them closed.
    pub skins: Vec<Skin>,
    /// What they are painted with.
    pub coats: Vec<Coat>,
    /// The paint of the blades of each of [`Airframe::drives`], as an index into `coats`.
    pub blades: Vec<usize>,
    /// The mouth of each engine's silencer, in the order of the file.
    pub exhausts: Vec<DVec3>,
}

/// Triangles that move together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skin {
    /// Index into [`Airframe::segments`].
    pub segment: usize,
    /// The segment that it bends with, if it bends: its own, or the bay that it is hinged to.
    pub beam: Option<usize>,
    /// How it moves on its segment.
    pub movement: Movement,
    /// How many pixels thick to keep it, however far off it is.
    pub least_pixels: f64,
    /// Their corners.
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`, anticlockwise from outside.
    pub triangles: Vec<[usize; 3]>,
}

/// A corner of a skin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// In the body frame.
    pub position: DVec3,
    /// Outward, of unit length.
    pub normal: DVec3,
    /// Half the thickness of its part, the thin way.
    pub girth_m: f64,
    /// How it moves for each metre that is added to `girth_m`.
    pub swell: DVec3,
    /// How far along its skin's beam it is, from 0 at the joint to 1 at the far end.
    pub along_beam: f64,
    /// Index into [`Appearance::coats`]. The corners of a triangle agree.
    pub coat: usize,
    /// Where on that coat it is.
    pub place: Place,
}

/// How a skin moves on its segment. A `drive` is an index into [`Airframe::drives`], and a `wheel`
/// into [`Airframe::wheels`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Movement {
    /// It does not.
    Fixed,
    /// It turns by a servo's angle.
    Hinged {
        /// Index into [`Airframe::servos`].
        servo: usize,
        /// A point on the hinge line.
        at: DVec3,
        /// The hinge line's direction.
        axis: DVec3,
    },
    /// It spins with this drive.
    Rotor(usize),
    /// It spins, and is lost in a blur at speed.
    Blade {
        /// What it spins with.
        drive: usize,
        /// From the hub to its tip.
        outward: DVec3,
        /// Its hinge, if it folds back when it stops.
        folds_at: Option<DVec3>,
    },
    /// It is squashed between a wheel's mount and its own foot, which rises with that wheel.
    Leg {
        /// What it carries.
        wheel: usize,
        /// How far its foot is below the mount.
        height_m: f64,
    },
    /// It rises and steers with this wheel.
    Fork(usize),
    /// It rises, steers and rolls with this wheel.
    Tyre(usize),
}

/// The parts as they were written, and where each copy was built.
#[derive(Default)]
pub(crate) struct Plans {
    pub(crate) parts: Vec<Part>,
    pub(crate) copies: Vec<Site>,
}

impl fmt::Debug for Plans {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Plans").finish_non_exhaustive()
    }
}

impl Airframe {
    /// Makes what is drawn of it, which takes about as long as reading it.
    pub fn appearance(&self) -> Appearance {
        let mut appearance = Appearance::default();
        for site in &self.plans.copies {
            self.plans.parts[site.entry].shape.draw(site, self, &mut appearance);
        }
        appearance
    }
}

impl Appearance {
    /// The index of `coat`, which is added unless it is there already.
    pub(crate) fn coat(&mut self, coat: impl Into<Coat>) -> usize {
        let coat = coat.into();
        self.coats.iter().position(|known| *known == coat).unwrap_or_else(|| {
            self.coats.push(coat);
            self.coats.len() - 1
        })
    }

    /// Adds a small part in one `coat` to the first segment of `site`.
    pub(crate) fn fit(&mut self, site: &Site, loft: &Loft, movement: Movement, coat: impl Into<Coat>) {
        let coat = self.coat(coat);
        self.skins.push(loft.skin(site.segments.start, movement, |_| coat));
    }
}
