//! An aircraft as it is being built: its parts and where they are, whether or not it could fly.
//!
//! Reading one is quick, since nothing is built until it is asked for, and a part that has not changed since
//! an earlier layout is not even read again.

mod member;
mod mock;
mod places;

use std::sync::Arc;

use glam::DVec3;
use tipstall_store::{Document, Problems, Survey, Table};

pub use self::member::{Member, Placement};
use self::mock::Form;
pub use self::mock::Mock;
pub use self::places::{Edge, Point, Slice, Spot};
use crate::Mass;
use crate::assembly::Part;
use crate::file::{FORMAT, Sources, read_part, read_parts};
use crate::loom::Loom;
use crate::parts::{self, Shape};

/// The parts of an aircraft file. It may have none, and they need not be wired or balanced.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layout {
    /// What its file calls it.
    pub name: String,
    /// In the order of the file, so each comes after the one that carries it.
    pub members: Vec<Member>,
    /// Of the airfoils and meshes that are written in the file.
    sources_fingerprint: u64,
}

impl Layout {
    /// Reads an aircraft file. Any part that `before` has too shares its [`Mock`]s.
    pub fn read(document: &Document, before: &Self) -> Result<Self, Problems> {
        document.read(FORMAT, |top| Some(Self::of(document, top, before)?.0))
    }

    /// Reads the rest of a file that has keys of its own as well. Returns with it the file's text, with
    /// every airfoil and mesh that it names written in.
    pub fn read_within(document: &Document, top: &mut Table<'_>) -> Option<(Self, String)> {
        Self::of(document, top, &Self::default())
            .map(|(layout, sources)| (layout, sources.self_contained_text()))
    }

    /// Checks any `controls`, `spoilers` and `spar` that `table` has, as a wing would read them.
    #[doc(hidden)]
    pub fn check_modules(table: &mut Table<'_>) {
        parts::check_modules(table);
    }

    /// Every key that the parts with these names have or could have.
    pub fn survey(document: &Document, names: &[&str]) -> Result<Survey, Problems> {
        let read = |document: &Document| {
            document.read(FORMAT, |top| {
                let mut sources = Sources::read(document, top);
                top.ignore_the_rest();
                let mut parts = top.table("parts").required()?;
                parts.ignore_the_rest();
                for &name in names {
                    let table = parts.table(name).required()?;
                    read_part(table, name.to_owned(), |table| Shape::read(table, &mut sources).map(Arc::new));
                }
                Some(())
            })
        };
        document.survey(read).map(|((), survey)| survey)
    }

    fn of<'a>(document: &'a Document, top: &mut Table<'_>, before: &Self) -> Option<(Self, Sources<'a>)> {
        let name = top.text("name").required();
        let mut sources = Sources::read(document, top);
        let sources_fingerprint = sources.airfoils.fingerprint ^ sources.moulds.fingerprint;
        let known = if sources_fingerprint == before.sources_fingerprint { &before.members[..] } else { &[] };
        Loom::read(top);
        let mut fingerprints = Vec::new();
        let written = read_parts(top, 0, |table| {
            let fingerprint = *fingerprints.push_mut(table.fingerprint_of_the_rest());
            let Some(same) = known.iter().find(|it| it.form.fingerprint == fingerprint) else {
                return Shape::read(table, &mut sources).map(Arc::new);
            };
            table.ignore_the_rest();
            Some(same.form.shape.clone())
        })?;
        if !written.iter().all(|entry| entry.table.is_sound()) {
            return None;
        }
        let mut layout = Self { name, members: Vec::new(), sources_fingerprint };
        for (entry, fingerprint) in written.into_iter().zip(fingerprints) {
            layout.add(entry.part?, fingerprint, known);
        }
        Some((layout, sources))
    }

    fn add(&mut self, part: Part, fingerprint: u64, known: &[Member]) {
        let carrier = part.parent.map(|parent| &self.members[parent]);
        let machine = carrier.filter(|_| part.shape.is_rotor()).map(|carrier| carrier.form.clone());
        let form = Form::new(part.shape.clone(), fingerprint, machine);
        let same = known.iter().chain(&self.members).find(|it| it.form.is_like(&form));
        let form = same.map_or_else(|| Arc::new(form), |same| same.form.clone());
        self.members.push(Member::new(part, form, carrier));
    }

    /// The index of the part called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.name == name)
    }

    /// Whether the part at `index` is the one at `ancestor`, or is carried by it.
    pub fn hangs_from(&self, index: usize, ancestor: usize) -> bool {
        self.line_of(index).any(|it| it == ancestor)
    }

    /// `index`, then that of its carrier, and so on to the root.
    pub fn line_of(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |it| self.members.get(*it)?.carrier)
    }

    /// The same as the assembled aircraft's.
    pub fn mass(&self) -> Mass {
        let copies = self.members.iter().flat_map(|it| it.placements.iter().map(move |copy| it.mass(copy)));
        copies.filter(|mass| mass.kg > 0.0).sum()
    }

    /// The two corners of the box round all that is drawn, if anything is.
    pub fn bounds(&self) -> Option<[DVec3; 2]> {
        let copies = self.members.iter().flat_map(|it| it.placements.iter().map(move |copy| (it, copy)));
        let boxes =
            copies.filter_map(|(it, copy)| Some(it.mock(copy).bounds?.map(|corner| corner + copy.origin)));
        boxes.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
    }
}
