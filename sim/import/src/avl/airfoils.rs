//! The section shapes that a model uses.

use std::f64::consts::PI;

use tipstall_airframe::{Airfoil, Outline};

use crate::draft::{Names, slug};

/// AVL takes only the mean line, so a section may have no thickness. It gets a plate's.
const PLATE_THICKNESS: f64 = 0.02;
const THINNEST: f64 = 0.005;
/// Less camber than this is the rounding in a symmetric section's coordinates.
const LEAST_CAMBER: f64 = 2e-4;

/// A section, by the name that the aircraft file gives it.
#[derive(Clone, PartialEq)]
pub(crate) struct Shape {
    pub(crate) name: String,
    /// Whether it differs when turned over.
    pub(crate) cambered: bool,
}

impl Shape {
    pub(super) fn flat_plate() -> Self {
        Self { name: "flat plate".to_owned(), cambered: false }
    }

    /// The error is the remedy.
    pub(super) fn naca(number: f64) -> Result<Self, String> {
        let number = if number % 100.0 == 0.0 { number + 100.0 * PLATE_THICKNESS } else { number };
        let name = format!("naca {number:04}");
        Ok(Self::of(&Airfoil::named(&name)?, name))
    }

    fn of(airfoil: &Airfoil, name: String) -> Self {
        Self { name, cambered: airfoil.camber.abs().max(airfoil.mean_line(0.0).abs()) > LEAST_CAMBER }
    }
}

/// The shapes that are given by coordinates.
#[derive(Default)]
pub(crate) struct Airfoils {
    known: Vec<(Shape, Outline)>,
    names: Names,
}

impl Airfoils {
    /// The error gives the cause and the remedy.
    pub(super) fn add(&mut self, name: &str, coordinates: &str) -> Result<Shape, String> {
        let outline = with_thickness(Outline::parse(coordinates)?)?;
        if let Some((shape, _)) = self.known.iter().find(|(_, known)| *known == outline) {
            return Ok(shape.clone());
        }
        let shape = Shape::of(&outline.airfoil()?, self.names.unique(&slug(name, "section")));
        self.known.push((shape.clone(), outline));
        Ok(shape)
    }

    /// Their tables in an aircraft file.
    pub(crate) fn tables(&self) -> String {
        let table = |(shape, outline): &(Shape, Outline)| {
            format!("\n[airfoils.{}]\ncoordinates = \"\"\"\n{outline}\"\"\"\n", shape.name)
        };
        self.known.iter().map(table).collect()
    }
}

fn with_thickness(outline: Outline) -> Result<Outline, String> {
    let [nose, tail] = outline.ends();
    let angles = (0..=60).map(|step| PI * f64::from(step) / 30.0);
    let point = |angle: f64| {
        let x = (1.0 + libm::cos(angle)) / 2.0;
        (x, outline.heights(x).map(|height| height / (tail - nose)), libm::sin(angle))
    };
    if angles.clone().map(point).any(|(_, [upper, lower], _)| upper - lower > THINNEST) {
        return Ok(outline);
    }
    let row = |(x, [upper, lower], side): (f64, [f64; 2], f64)| {
        format!("{x:.6} {:.6}\n", upper.midpoint(lower) + side * PLATE_THICKNESS / 2.0)
    };
    Outline::parse(&angles.map(point).map(row).collect::<String>())
}
