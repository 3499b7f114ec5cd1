//! The mass file: a list of items, each with its place and inertia.

use std::array;
use std::path::Path;

use glam::{DMat3, DVec3};
use tipstall_store::{Document, FindError};

use super::lines::{Line, Lines};
use crate::{ImportError, Unit};

/// Mass, x, y and z, then Ixx, Iyy, Izz, Ixy, Ixz and Iyz.
const COLUMNS: usize = 10;
const MASS_UNITS_KG: [(&str, f64); 6] = [
    ("kg", 1.0),
    ("g", 0.001),
    ("lb", 0.453_592_37),
    ("lbm", 0.453_592_37),
    ("oz", 0.028_349_523_125),
    ("slug", 14.593_903),
];

/// Masses are in kilograms. Lengths are in the model's unit until [`MassFile::scaled`].
pub(crate) struct MassFile {
    pub(crate) name: String,
    pub(crate) unit_m: Option<f64>,
    pub(crate) items: Vec<Item>,
}

pub(crate) struct Item {
    /// Its comment, in lower case.
    pub(crate) label: String,
    pub(crate) kg: f64,
    pub(crate) centre: DVec3,
    /// The tensor about its centre.
    pub(crate) inertia: DMat3,
}

impl MassFile {
    /// The one that shares the name of the model at `path`, if there is one.
    pub(crate) fn beside(
        model: &Document,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Self>, ImportError> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        match model.beside(&format!("{stem}.mass")) {
            Err(FindError::NotBeside { .. }) => Ok(None),
            found => Self::read(&found?, warnings).map(Some),
        }
    }

    pub(crate) fn scaled(mut self, unit_m: f64) -> Self {
        for item in &mut self.items {
            item.centre *= unit_m;
            item.inertia *= unit_m * unit_m;
        }
        self
    }

    fn read(file: &Document, warnings: &mut Vec<String>) -> Result<Self, ImportError> {
        let (mut unit_m, mut unit_kg, mut items) = (None, 1.0, Vec::new());
        let (mut factors, mut offsets) = ([1.0; COLUMNS], [0.0; COLUMNS]);
        for line in Lines::of(file) {
            let (key, value) = line.split(&['=']);
            match key.to_lowercase().as_str() {
                "lunit" => {
                    unit_m =
                        Some(unit(value, "m, cm, mm, in or ft", |name| name.parse().ok().map(Unit::metres))?)
                }
                "munit" => unit_kg = unit(value, "kg, g, lb, oz or slug", mass_unit_kg)?,
                // These are for AVL's own trim and modes.
                "tunit" | "g" | "rho" => {}
                key if key.starts_with('*') => factors = columns(line.split(&['*']).1, 1.0),
                key if key.starts_with('+') => offsets = columns(line.split(&['+']).1, 0.0),
                _ if line.numbers().is_empty() => {
                    warnings.push(format!(
                        "{}: `{}` is not a mass, and is passed over",
                        line.place(),
                        line.quoted()
                    ));
                }
                _ => {
                    line.first::<4>("an item's mass, x, y and z")?;
                    let row = columns(line, 0.0);
                    items.push(Item::new(line, array::from_fn(|at| row[at] * factors[at] + offsets[at])));
                }
            }
        }
        for item in &mut items {
            item.kg *= unit_kg;
            item.inertia *= unit_kg;
        }
        Ok(Self { name: file.name().to_owned(), unit_m, items })
    }
}

impl Item {
    fn new(line: Line<'_>, [kg, x, y, z, xx, yy, zz, xy, xz, yz]: [f64; COLUMNS]) -> Self {
        let inertia = DMat3::from_cols_array(&[xx, -xy, -xz, -xy, yy, -yz, -xz, -yz, zz]);
        let label = format!("{} {}", line.text, line.comment).to_lowercase();
        Self { label, kg, centre: DVec3::new(x, y, z), inertia }
    }
}

fn columns(line: Line<'_>, absent: f64) -> [f64; COLUMNS] {
    let numbers = line.numbers();
    array::from_fn(|column| numbers.get(column).copied().unwrap_or(absent))
}

fn mass_unit_kg(name: &str) -> Option<f64> {
    let name = name.to_lowercase();
    MASS_UNITS_KG.iter().find(|(known, _)| *known == name.trim_end_matches('s')).map(|(_, kg)| *kg)
}

/// The size in SI of a unit that is written as `0.0254 m`.
fn unit(value: Line<'_>, choices: &str, size: fn(&str) -> Option<f64>) -> Result<f64, ImportError> {
    let [count] = value.first("the size of a unit")?;
    let size = value.text.split_whitespace().nth(1).map_or(Some(1.0), size).filter(|_| count > 0.0);
    let refuse =
        || value.refuse(format!("`{}` is not a unit: write a positive number of {choices}", value.quoted()));
    size.map(|size| size * count).ok_or_else(refuse)
}
