//! The aircraft file: its parts, and the rules for how they may connect.

use std::sync::Arc;

use glam::DVec3;
use tipstall_store::{Document, LARGEST_FILE_BYTES, Problems, Table, Units};

use crate::airfoil::Catalogue;
use crate::assembly::{Fault, Part, assemble};
use crate::loom::Loom;
use crate::mould::Moulds;
use crate::overrides::Overrides;
use crate::parts::Shape;
use crate::{Airframe, wiring};

pub(crate) const FORMAT: u32 = 1;
/// A tick's cost grows with the square of this.
const MOST_STRIPS: usize = 160;
/// Wrapping a mesh in hulls takes about 20 microseconds for each.
const MOST_MESH_TRIANGLES: usize = 20_000;
/// Half a gram, less the dust of a change of unit.
const LIGHTEST_KG: f64 = 0.000_499_999;

/// What a file's parts can name: its airfoils and its meshes.
pub(crate) struct Sources<'a> {
    document: &'a Document,
    pub(crate) airfoils: Catalogue<'a>,
    pub(crate) moulds: Moulds<'a>,
}

/// A part as written, with its table kept for pointing at faults.
pub(crate) struct Written<'a> {
    pub(crate) table: Table<'a>,
    name: String,
    on: Option<String>,
    /// Absent if its kind is unknown.
    pub(crate) part: Option<Part>,
}

impl<'a> Sources<'a> {
    pub(crate) fn read(document: &'a Document, top: &mut Table<'_>) -> Self {
        Self { document, airfoils: Catalogue::read(document, top), moulds: Moulds::read(document, top) }
    }

    /// The file, with every other that it has named written into it.
    pub(crate) fn self_contained_text(&self) -> String {
        self.moulds.written_into(&self.document.with_text(&self.airfoils.self_contained_text()))
    }
}

pub(crate) fn read(document: &Document) -> Result<Airframe, Problems> {
    document.read(FORMAT, |top| {
        let name = top.text("name").required();
        let mut sources = Sources::read(document, top);
        let loom = Loom::read(top);
        let written = read_parts(top, 1, |table| Shape::read(table, &mut sources).map(Arc::new))?;
        written.first().into_iter().for_each(check_root);
        check_power(&written, top);
        if !written.iter().all(|entry| entry.table.is_sound()) {
            return None;
        }
        let (parts, tables): (Vec<Part>, Vec<Table<'_>>) =
            written.into_iter().filter_map(|entry| Some((entry.part?, entry.table))).unzip();
        let (airframe, faults) = assemble(name, sources.self_contained_text(), parts);
        for Fault { entry, key, cause, remedy } in faults {
            tables[entry].reject(key, cause, remedy);
        }
        if airframe.strips.len() > MOST_STRIPS {
            let cause =
                format!("the wings need {} strips, past the limit of {MOST_STRIPS}", airframe.strips.len());
            top.reject("parts", cause, "use fewer wings, panels or controls");
        }
        if sources.moulds.has_fetched() && airframe.text.len() > LARGEST_FILE_BYTES {
            let cause = format!("with its meshes written in, it is over {} KiB", LARGEST_FILE_BYTES >> 10);
            top.reject("parts", cause, "use fewer meshes, triangles or morph targets");
        }
        Some(Airframe { loom, ..airframe })
    })
}

/// The `parts` of a file, each joined to its carrier. `shape` reads the keys that are a part's own.
pub(crate) fn read_parts<'a>(
    top: &mut Table<'a>,
    fewest: usize,
    mut shape: impl FnMut(&mut Table<'a>) -> Option<Arc<Shape>>,
) -> Option<Vec<Written<'a>>> {
    let parts = top.table("parts");
    let Some(mut parts) = (if fewest == 0 { parts.or(None) } else { parts.required() }) else {
        return (fewest == 0).then(Vec::new);
    };
    let names = parts.keys();
    if !(fewest..=Airframe::MOST_PARTS).contains(&names.len()) {
        let remedy = format!("list from 1 to {}, each under [parts.its-name]", Airframe::MOST_PARTS);
        top.reject("parts", format!("there are {} parts", names.len()), remedy);
        parts.ignore_the_rest();
        return None;
    }
    let mut triangles = 0;
    let mut shape = |table: &mut Table<'a>| {
        if triangles > MOST_MESH_TRIANGLES {
            table.ignore_the_rest();
            return None;
        }
        let shape = shape(table)?;
        triangles += shape.mesh_triangles();
        if triangles > MOST_MESH_TRIANGLES {
            let cause = format!("with this part, the meshes have over {MOST_MESH_TRIANGLES} triangles");
            table.reject("file", cause, "use fewer of them, or simpler ones");
        }
        Some(shape)
    };
    let mut written: Vec<Written<'_>> = names
        .into_iter()
        .filter_map(|name| Some(read_part(parts.table(&name).required()?, name, &mut shape)))
        .collect();
    connect(&mut written);
    Some(written)
}

pub(crate) fn read_part<'a>(
    mut table: Table<'a>,
    name: String,
    shape: impl FnOnce(&mut Table<'a>) -> Option<Arc<Shape>>,
) -> Written<'a> {
    let on = table.text("on").optional().map(|on| on.to_lowercase());
    let offset = read_offset(&mut table, "");
    let mirror = table.flag("mirror").or(false);
    let floats = table.flag("floats").or(false);
    let mass_kg = read_mass_kg(&mut table, &name);
    let overrides = Overrides::read(&mut table);
    let part = shape(&mut table).map(|shape| Part {
        name: name.clone(),
        parent: None,
        offset,
        mirror,
        floats,
        mass_kg,
        overrides,
        shape,
    });
    Written { table, name, on, part }
}

fn read_mass_kg(table: &mut Table<'_>, name: &str) -> Option<f64> {
    let mass_kg = table.measure("mass", Units::MASS, 0.0..=50.0).optional()?;
    if mass_kg < LIGHTEST_KG {
        let remedy = "give it at least 0.5 g, or remove this key to weigh it from its shape";
        table.reject("mass", format!("`{name}` has no mass to speak of"), remedy);
    }
    Some(mass_kg)
}

/// Reads `aft`, `right` and `up`, as a builder measures, into the body frame.
pub(crate) fn read_offset(table: &mut Table<'_>, prefix: &str) -> DVec3 {
    let [aft, right, up] = ["aft", "right", "up"]
        .map(|way| table.measure(&format!("{prefix}{way}"), Units::LENGTH, -5.0..=5.0).or(0.0));
    DVec3::new(-aft, right, -up)
}

/// Finds each part's parent. It must come earlier in the file, which also rules out loops.
fn connect(written: &mut [Written<'_>]) {
    for index in 0..written.len() {
        let (earlier, rest) = written.split_at_mut(index);
        let Written { table, name, on, part } = &mut rest[0];
        let parent = earlier.iter().position(|entry| Some(&entry.name) == on.as_ref());
        if let Some(part) = part {
            part.parent = parent;
        }
        let choices = || earlier.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(", ");
        match (index, on) {
            (0, None) => {}
            (0, Some(_)) => table.reject(
                "on",
                format!("`{name}` comes first, so it is the root"),
                "remove `on`, or move this part below the one that carries it",
            ),
            (_, None) => table.reject(
                "on",
                format!("`{name}` is fixed to nothing"),
                format!("add on = \"...\", naming one of: {}", choices()),
            ),
            (_, Some(on)) if parent.is_none() => table.reject(
                "on",
                format!("no part above `{name}` is called `{on}`"),
                format!("name one of: {}", choices()),
            ),
            _ => {}
        }
    }
}

fn check_root(Written { table, name, on, part }: &Written<'_>) {
    match part.as_ref().filter(|_| on.is_none()) {
        Some(part) if part.mirror => table.reject(
            "mirror",
            format!("`{name}` is the root, which cannot be mirrored"),
            "start with one part on the centre line, and fix this one to it",
        ),
        Some(part) if part.overrides.has_fastening() => table.reject(
            "joint",
            format!("`{name}` is the root, so its `joint` is to nothing"),
            "put `joint` on the part that is held, or use strength_percent and stiffness_percent here",
        ),
        _ => {}
    }
}

fn check_power(written: &[Written<'_>], top: &Table<'_>) {
    // An unknown kind or a broken `on` has been reported, and leaves the wiring unknown.
    let parts: Option<Vec<&Part>> = written.iter().map(|entry| entry.part.as_ref()).collect();
    let Some(parts) = parts.filter(|parts| parts.iter().skip(1).all(|part| part.parent.is_some())) else {
        return;
    };
    wiring::check(&parts, &written.iter().map(|entry| &entry.table).collect::<Vec<_>>(), top);
}
