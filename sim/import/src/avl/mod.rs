//! What an AVL model's files say.

mod airfoils;
mod keywords;
mod lines;
mod masses;

use glam::DVec3;
use tipstall_store::Document;

pub(crate) use airfoils::{Airfoils, Shape};
pub(crate) use masses::{Item, MassFile};

use self::lines::Lines;
use crate::ImportError;
use crate::unit::REACH_M;

/// A geometry file, with every SCALE, TRANSLATE and ANGLE applied. Lengths are in its own unit
/// until [`Model::scale`] makes them metres.
pub(crate) struct Model {
    pub(crate) title: String,
    pub(crate) area: f64,
    pub(crate) chord: f64,
    pub(crate) span: f64,
    pub(crate) reference_point: DVec3,
    /// The height of the ground plane.
    pub(crate) ground: Option<f64>,
    /// Whether the file gives only one half, and means both.
    pub(crate) symmetric: bool,
    pub(crate) surfaces: Vec<Surface>,
    pub(crate) bodies: Vec<Body>,
    pub(crate) airfoils: Airfoils,
}

#[derive(Clone)]
pub(crate) struct Surface {
    pub(crate) name: String,
    /// Its file and line.
    pub(crate) place: String,
    /// The y of the plane that it is copied in.
    pub(crate) mirror_at: Option<f64>,
    pub(crate) sections: Vec<Section>,
}

#[derive(Clone)]
pub(crate) struct Section {
    pub(crate) leading_edge: DVec3,
    pub(crate) chord: f64,
    pub(crate) incidence_rad: f64,
    pub(crate) shape: Shape,
    pub(crate) hinges: Vec<Hinge>,
}

/// A CONTROL entry.
#[derive(Clone)]
pub(crate) struct Hinge {
    pub(crate) control: String,
    pub(crate) gain: f64,
    /// As a share of the chord, from the leading edge.
    pub(crate) at: f64,
    /// Zero means along the hinge line.
    pub(crate) axis: DVec3,
    /// Multiplies the gain on the mirrored copy.
    pub(crate) mirror_sign: f64,
}

/// A round body along x.
#[derive(Clone)]
pub(crate) struct Body {
    pub(crate) mirror_at: Option<f64>,
    /// From the nose back: each one's centre and diameter.
    pub(crate) stations: Vec<(DVec3, f64)>,
}

impl Model {
    pub(crate) fn read(file: &Document, warnings: &mut Vec<String>) -> Result<Self, ImportError> {
        let mut lines = Lines::of(file);
        let mut model = Self::read_header(&mut lines, warnings)?;
        keywords::read(file, lines, &mut model, warnings)?;
        if model.surfaces.is_empty() {
            return Err(ImportError::Refused(format!("{} has no SURFACE: give it a wing", file.name())));
        }
        Ok(model)
    }

    /// How far it reaches from its origin along any axis.
    pub(crate) fn reach(&self) -> f64 {
        let sections = self.surfaces.iter().flat_map(|surface| &surface.sections);
        let edges = sections.flat_map(|it| [it.leading_edge, it.leading_edge + DVec3::X * it.chord]);
        let centres = self.bodies.iter().flat_map(|body| &body.stations).map(|station| station.0);
        edges.chain(centres).map(|point| point.abs().max_element()).fold(0.0, f64::max)
    }

    pub(crate) fn scale(&mut self, unit_m: f64) -> Result<(), ImportError> {
        let reach_m = self.reach() * unit_m;
        if !REACH_M.contains(&reach_m) {
            return Err(ImportError::Refused(format!(
                "the model reaches {reach_m:.3} m from its origin, and must reach from {} to {} m: check its \
                 unit (--unit, or Lunit in its mass file) and look for a stray number",
                REACH_M.start(),
                REACH_M.end()
            )));
        }
        self.area *= unit_m * unit_m;
        self.reference_point *= unit_m;
        let mut lengths = vec![&mut self.chord, &mut self.span];
        lengths.extend(&mut self.ground);
        for surface in &mut self.surfaces {
            lengths.extend(&mut surface.mirror_at);
            for section in &mut surface.sections {
                section.leading_edge *= unit_m;
                lengths.push(&mut section.chord);
            }
        }
        for body in &mut self.bodies {
            lengths.extend(&mut body.mirror_at);
            for (centre, diameter) in &mut body.stations {
                *centre *= unit_m;
                lengths.push(diameter);
            }
        }
        lengths.into_iter().for_each(|length| *length *= unit_m);
        Ok(())
    }

    fn read_header(lines: &mut Lines<'_>, warnings: &mut Vec<String>) -> Result<Self, ImportError> {
        // A title that is blank or a comment leaves the Mach number first.
        let untitled = matches!(lines.counts().take(2).collect::<Vec<_>>()[..], [(1..), (3..)]);
        let title = if untitled { String::new() } else { lines.expect("its title")?.quoted() };
        let [mach] = lines.numbers("the Mach number")?;
        let [y_symmetry, z_symmetry, plane] = lines.numbers("iYsym, iZsym and Zsym")?;
        let sizes = lines.expect("Sref, Cref and Bref")?;
        let [area, chord, span] = sizes.first("Sref, Cref and Bref")?;
        if area.min(chord).min(span) <= 0.0 {
            return Err(
                sizes.refuse("a reference size is not positive: give the wing's area, chord and span")
            );
        }
        let reference_point = lines.numbers("Xref, Yref and Zref")?.into();
        let drag = lines.next_if_numeric().is_some_and(|line| line.numbers()[0] != 0.0);

        let unmodelled = [
            (mach != 0.0, "Mach is not modelled: the air is incompressible"),
            (drag, "CDp is not used: profile drag comes from the sections and bodies"),
            (y_symmetry < 0.0, "iYsym = -1 is not modelled: the other half is a plain mirror image"),
            (z_symmetry < 0.0, "iZsym = -1 is not modelled: there is no free surface"),
        ];
        warnings.extend(unmodelled.iter().filter(|(met, _)| *met).map(|(_, warning)| (*warning).to_owned()));
        let (ground, symmetric) = ((z_symmetry > 0.0).then_some(plane), y_symmetry != 0.0);
        let (surfaces, bodies, airfoils) = Default::default();
        Ok(Self { title, area, chord, span, reference_point, ground, symmetric, surfaces, bodies, airfoils })
    }
}
