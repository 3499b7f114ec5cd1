//! An aircraft's file, with its layout.

use std::sync::Arc;

use tipstall_airframe::{Airframe, Layout, Member};
use tipstall_store::{Document, LARGEST_FILE_BYTES, Problems, Revision};

use crate::carry::Swings;
use crate::edit::Change;
use crate::keys::{Writer, path_of};
use crate::tables::Tables;
use crate::{Edit, Refusal, Value, carry, fixing, handles, links, morph, turning};

const BLANK: &str = "format = 1\nname = \"New aircraft\"\n";

/// It never changes: an edit makes another, which shares every shape that is the same.
#[derive(Clone, Debug)]
pub struct Design {
    document: Document,
    layout: Arc<Layout>,
}

impl Default for Design {
    /// An empty bench.
    fn default() -> Self {
        let document = Document::new("the design", BLANK);
        Self { layout: Layout::read(&document, &Layout::default()).unwrap_or_default().into(), document }
    }
}

impl Design {
    /// Any aircraft file that is well written, whether or not it could fly.
    pub fn read(document: Document) -> Result<Self, Problems> {
        Self::default().followed_by(document)
    }

    /// Its file.
    pub fn text(&self) -> &str {
        self.document.text()
    }

    /// Its parts.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The aircraft, unless it lacks something that every one needs. This is too slow to do in a frame.
    pub fn assemble(&self) -> Result<Airframe, Problems> {
        Airframe::read(&self.document)
    }

    /// Its file, with every airfoil and mesh that it names written in.
    pub fn self_contained_text(&self) -> Result<String, Problems> {
        self.document.read(u32::MAX, |top| Some(Layout::read_within(&self.document, top)?.1))
    }

    /// The design after `edit`. What is fixed to a part that changes shape stays in its place on it, and a
    /// mass that was weighed changes as the shape's own does.
    pub fn edited(&self, Edit { part, change }: &Edit) -> Result<Self, Refusal> {
        match change {
            Change::Add(assembly, landing) => links::tidied(fixing::add(self, assembly, landing)?),
            Change::Reattach(landing) => fixing::reattach(self, part, landing),
            Change::Fit(module, at) => self.refitted(module.fitted(self, part, *at)?),
            Change::Delete => links::tidied(self.without(part)?),
            Change::Move(by_m) => {
                let (member, mut writer) = (self.member(part)?, Writer::to(part));
                writer.offset("", member.offset, member.offset + by_m);
                self.morphed(&writer.revision)
            }
            Change::Turn { axis, by_rad } => {
                let (revision, swings) = turning::turned(self, part, *axis, *by_rad)?;
                self.followed_through(self.revised(&revision)?, &swings)
            }
            Change::Tweak { name, value } => self.morphed(&morph::tweaked(self, part, name, *value)?),
            Change::Drag { handle, by_m, reach } => {
                self.morphed(&handles::dragged(self, part, handle, *by_m, *reach)?)
            }
            Change::Set { path, value } => links::tidied(self.morphed(&self.setting(part, path, value)?)?),
            Change::Link { key, other } => links::linked(self, part, key, other.as_deref()),
            Change::AddRow { list, index, row } => {
                self.refitted(self.rebuilt(|it| it.add_row(part, list, *index, row))?)
            }
            Change::RemoveRow { list, index } => {
                self.refitted(self.rebuilt(|it| it.remove_row(part, list, *index))?)
            }
            Change::Rename(name) => links::renamed(self, part, name),
            Change::Retitle(title) => {
                let mut revision = Revision::default();
                revision.text("name", Some(title.trim()));
                self.revised(&revision)
            }
        }
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn index_of(&self, part: &str) -> Result<usize, Refusal> {
        self.layout.find(part).ok_or_else(|| Refusal(format!("no part is called `{part}`: choose another")))
    }

    pub(crate) fn member(&self, part: &str) -> Result<&Member, Refusal> {
        Ok(&self.layout.members[self.index_of(part)?])
    }

    pub(crate) fn followed_by(&self, document: Document) -> Result<Self, Problems> {
        Ok(Self { layout: Layout::read(&document, &self.layout)?.into(), document })
    }

    pub(crate) fn with_text(&self, text: &str) -> Result<Self, Refusal> {
        if text.len() > LARGEST_FILE_BYTES {
            let limit_kib = LARGEST_FILE_BYTES >> 10;
            return Err(Refusal(format!(
                "the file would be over {limit_kib} KiB: use fewer or simpler meshes"
            )));
        }
        Ok(self.followed_by(self.document.with_text(text))?)
    }

    pub(crate) fn revised(&self, revision: &Revision) -> Result<Self, Refusal> {
        let revised = Some(revision).filter(|it| !it.is_empty()).and_then(|it| it.apply(&self.document));
        revised.map_or_else(|| Ok(self.clone()), |revised| self.with_text(revised.text()))
    }

    /// For a change to which tables there are, and not only to their values.
    pub(crate) fn rebuilt(
        &self,
        change: impl FnOnce(&mut Tables) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let mut tables = Tables::of(self.text())?;
        change(&mut tables)?;
        self.with_text(&tables.to_string())
    }

    fn morphed(&self, revision: &Revision) -> Result<Self, Refusal> {
        self.followed_through(self.revised(revision)?, &Swings::new())
    }

    fn refitted(&self, after: Self) -> Result<Self, Refusal> {
        links::tidied(self.followed_through(after, &Swings::new())?)
    }

    /// `after` has the same parts as this.
    fn followed_through(&self, after: Self, swings: &Swings) -> Result<Self, Refusal> {
        let mut writer = Writer::default();
        carry::keep_in_place(self.layout(), after.layout(), swings, &mut writer);
        carry::weigh_again(self.layout(), after.layout(), &mut writer);
        after.revised(&writer.revision)
    }

    fn setting(&self, part: &str, within: &[String], value: &Value) -> Result<Revision, Refusal> {
        if self.index_of(part)? == 0 && within == ["mirror"] && *value == Value::Flag(true) {
            return Err(Refusal::new(
                "the first part cannot be mirrored: fix the pair to one on the centre line",
            ));
        }
        let (path, mut revision) = ([&path_of(part)[..], within].concat(), Revision::default());
        match value {
            Value::Number(number) => revision.number_at(path, Some(*number)),
            Value::Flag(is_set) => revision.flag_at(path, *is_set),
            Value::Text(text) => revision.text_at(path, Some(text.trim()).filter(|text| !text.is_empty())),
            Value::Usual => revision.text_at(path, None),
        }
        Ok(revision)
    }

    fn without(&self, part: &str) -> Result<Self, Refusal> {
        let top = self.index_of(part)?;
        let mut tables = Tables::of(self.text())?;
        let members = self.layout.members.iter().enumerate();
        let kept = members.filter(|(index, _)| !self.layout.hangs_from(*index, top));
        tables.keep_only(&kept.map(|(_, member)| member.name.as_str()).collect::<Vec<_>>());
        self.with_text(&tables.to_string())
    }
}
