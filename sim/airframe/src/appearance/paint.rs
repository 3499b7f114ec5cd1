//! Paint, and the patches of it that make up a livery.

use glam::{DVec2, DVec4};
use tipstall_store::Table;

/// Red, green and blue in sRGB.
pub(crate) type Colour = [u8; 3];

pub(crate) const BLACK: Colour = [24, 24, 26];
pub(crate) const METAL: Colour = [196, 199, 204];
pub(crate) const WHITE: Colour = [242, 242, 238];

/// How a surface takes the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// Covering film or gelcoat.
    Gloss,
    /// Painted foam, or moulded plastic.
    Satin,
    /// Bare foam or wood, or rubber.
    Matt,
    /// Lacquered cloth, whose weave shows through dark colours.
    Carbon,
    /// Bare or anodised.
    Metal,
    /// A tinted canopy.
    Glass,
}

impl Finish {
    pub(crate) fn read(table: &mut Table<'_>, default: Self) -> Self {
        let options = [
            ("gloss", Self::Gloss),
            ("satin", Self::Satin),
            ("matt", Self::Matt),
            ("carbon", Self::Carbon),
            ("metal", Self::Metal),
            ("glass", Self::Glass),
        ];
        table.choice("finish", &options).or(None).unwrap_or(default)
    }

    pub(crate) const fn in_colour(self, colour: Colour) -> Paint {
        Paint { colour, finish: self }
    }
}

/// A colour in a finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paint {
    /// Red, green and blue in sRGB.
    pub colour: [u8; 3],
    /// How it takes the light.
    pub finish: Finish,
}

/// A point on a painted face. Along is out from the root of a wing or blade, or back from a
/// fuselage's nose. Across is back on a wing, and down on a fuselage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Along, and square across from one straight line, as a pattern is cut from flat film.
    pub flat_m: DVec2,
    /// Across, from the leading edge or the deck.
    pub from_edge_m: f64,
    /// The chord or the depth here.
    pub breadth_m: f64,
}

impl Place {
    /// On a face that has no edge to measure from.
    pub fn flat(flat_m: DVec2) -> Self {
        Self { flat_m, from_edge_m: 0.0, breadth_m: 1.0 }
    }

    /// `flat_m`, the share of the breadth, and 1. A canopy stands above the deck, and counts as on it.
    fn coordinates(self) -> DVec4 {
        self.flat_m.extend((self.from_edge_m / self.breadth_m).max(0.0)).extend(1.0)
    }
}

/// The paint on one face of a part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coat {
    /// What shows where there is no patch.
    pub ground: Paint,
    /// Each over those before it.
    pub patches: Vec<Patch>,
}

impl Coat {
    /// What shows at `place`.
    pub fn paint_at(&self, place: Place) -> Paint {
        self.patches.iter().rfind(|patch| patch.covers(place)).map_or(self.ground, |patch| patch.paint)
    }
}

impl From<Paint> for Coat {
    fn from(ground: Paint) -> Self {
        Self { ground, patches: Vec::new() }
    }
}

/// A shape in one paint. It is kept as its edges, so that it is sharp at any size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// What fills it.
    pub paint: Paint,
    /// Two pairs of opposite edges. Each is a linear function of a [`Place`]'s `flat_m`, its share
    /// of the breadth, and 1, and is positive on the inside.
    pub edges: [[DVec4; 2]; 2],
    /// Whether the first pair are instead two coordinates, in which it lies within the unit circle.
    pub is_round: bool,
}

impl Patch {
    /// An edge that everything is inside.
    pub(crate) const OPEN: DVec4 = DVec4::W;

    pub(crate) fn between(paint: Paint, first: [DVec4; 2], second: [DVec4; 2]) -> Self {
        Self { paint, edges: [first, second], is_round: false }
    }

    pub(crate) fn disc(paint: Paint, centre_m: DVec2, radius_m: f64) -> Self {
        let axes = [DVec4::new(1.0, 0.0, 0.0, -centre_m.x), DVec4::new(0.0, 1.0, 0.0, -centre_m.y)];
        Self { paint, edges: [axes.map(|axis| axis / radius_m), [Self::OPEN; 2]], is_round: true }
    }

    /// The edges of all that is along from `from_m` to `to_m`.
    pub(crate) fn along(from_m: f64, to_m: f64) -> [DVec4; 2] {
        [DVec4::new(1.0, 0.0, 0.0, -from_m), DVec4::new(-1.0, 0.0, 0.0, to_m)]
    }

    /// The edge through `point_m` that runs the way of `heading`. If that is along, across is inside.
    pub(crate) fn line(point_m: DVec2, heading: DVec2) -> DVec4 {
        let inward = heading.perp().normalize_or_zero();
        inward.extend(0.0).extend(-inward.dot(point_m))
    }

    fn covers(&self, place: Place) -> bool {
        let [first, second] =
            self.edges.map(|pair| DVec2::from(pair.map(|edge| edge.dot(place.coordinates()))));
        let is_in_first = if self.is_round { first.length() <= 1.0 } else { first.min_element() >= 0.0 };
        is_in_first && second.min_element() >= 0.0
    }
}

pub(crate) fn read_colour(table: &mut Table<'_>, key: &str, default: Colour) -> Colour {
    table.parsed(key, parse_colour).or(default)
}

pub(crate) fn parse_colour(text: &str) -> Result<Colour, String> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
    let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, red, green, blue] = number.ok_or("write a colour as \"#rrggbb\"")?.to_be_bytes();
    Ok([red, green, blue])
}
