//! The design that is being worked on, with its history and its file.

use std::path::{Path, PathBuf};

use tipstall_store::{Document, Library};

use crate::drafts::Draft;
use crate::filing::Filing;
use crate::{Design, Edit, Refusal};

/// Each is a copy of the file, so these take at most 128 MiB, and usually about 3.
const MOST_STEPS: usize = 500;

/// An edit is first tried, as often as the pointer moves, and then kept as one step.
pub struct Bench {
    settled: Design,
    trial: Option<Design>,
    /// A pointer that is held still asks for the same in every frame, so the last answer is kept.
    last_tried: Option<(Edit, Result<Design, Refusal>)>,
    undone: Vec<Document>,
    done: Vec<Document>,
    filing: Filing,
    warning: Option<Refusal>,
}

/// What came of a change that something else has made to the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reload {
    /// It is on the bench, as a step that can be undone.
    Taken,
    /// The same, and the unsaved work that it replaced has been set aside.
    TakenOverUnsaved,
    /// It cannot be taken up, for this reason, so the bench is as it was.
    Faulty(String),
}

impl Bench {
    /// With nothing on it.
    pub fn empty(library: &Library) -> Self {
        let blank = Design::default();
        Self::of(Filing::new(library, blank.document().clone()), blank)
    }

    /// With an aircraft, by its name or path, or some [`crate::Unsaved`] work. Any unsaved work on it is
    /// taken up, as a step that can be undone, unless the file has changed since.
    pub fn open(library: &Library, name_or_path: &str) -> Result<Self, Refusal> {
        let filing = Filing::open(library, name_or_path)?;
        let saved = Design::read(filing.saved.clone()).map_err(|problems| Refusal(problems.to_string()))?;
        let mut bench = Self::of(filing, saved);
        let Some((work, is_stale)) = bench.filing.unsaved() else { return Ok(bench) };
        match bench.settled.followed_by(work) {
            // Saving it would undo whatever has been done to the file since.
            Ok(work) if is_stale => {
                bench.filing.set_aside(&work)?;
                bench.filing.keep_draft(&bench.settled)?;
                bench.warning = Some(Refusal::new(
                    "the file has changed since your unsaved work on it, which is now under Files",
                ));
            }
            Ok(work) => bench.step_to(work),
            Err(problems) => {
                let shelved = bench.filing.draft.as_ref().and_then(Draft::shelve);
                let place = shelved.map(|it| format!(" It is in {}.", it.display())).unwrap_or_default();
                bench.warning =
                    Some(Refusal(format!("the unsaved work cannot be read: {}.{place}", problems.first())));
            }
        }
        Ok(bench)
    }

    /// With an aircraft that has no file on this machine.
    pub fn of_text(library: &Library, text: &str) -> Result<Self, Refusal> {
        let design = Design::default().with_text(text)?;
        Ok(Self::of(Filing::new(library, design.document().clone()), design))
    }

    fn of(filing: Filing, settled: Design) -> Self {
        Self {
            settled,
            trial: None,
            last_tried: None,
            undone: Vec::new(),
            done: Vec::new(),
            filing,
            warning: None,
        }
    }

    /// As it looks now, with any edit that is being tried.
    pub fn shown(&self) -> &Design {
        self.trial.as_ref().unwrap_or(&self.settled)
    }

    /// Without that.
    pub fn settled(&self) -> &Design {
        &self.settled
    }

    /// Shows `edit`, in place of any other that was being tried. If it is refused, that one stays.
    pub fn try_out(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.last_tried.take_if(|(tried, _)| tried != edit);
        let (_, outcome) = self.last_tried.get_or_insert_with(|| (edit.clone(), self.settled.edited(edit)));
        self.trial = Some(outcome.clone()?);
        Ok(())
    }

    /// Makes what is being tried a step.
    pub fn keep(&mut self) {
        self.trial.take().into_iter().for_each(|trial| self.step_to(trial));
    }

    /// Forgets what is being tried.
    pub fn let_be(&mut self) {
        self.trial = None;
    }

    /// Tries `edit` and keeps it.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.try_out(edit).map(|()| self.keep())
    }

    /// Takes `text` for the whole file, as a step.
    pub fn adopt(&mut self, text: &str) -> Result<(), Refusal> {
        self.settled.with_text(text).map(|design| self.step_to(design))
    }

    /// Keeps any unsaved work as [`crate::Unsaved`] of its own, before it is replaced. Returns whether there was any.
    pub fn set_aside(&self) -> Result<bool, Refusal> {
        self.is_unsaved().then(|| self.filing.set_aside(&self.settled)).transpose().map(|done| done.is_some())
    }

    /// Goes back to what is saved, as a step.
    pub fn revert(&mut self) -> Result<(), Refusal> {
        self.adopt(self.filing.saved.clone().text())
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Whether there is one to redo.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Goes back a step, if there is one.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.retrace(|bench| (&mut bench.done, &mut bench.undone))
    }

    /// Goes on again.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.retrace(|bench| (&mut bench.undone, &mut bench.done))
    }

    /// Writes the user's own file, and returns its path. A stock or packaged aircraft gets a new one.
    pub fn save(&mut self) -> Result<PathBuf, Refusal> {
        self.write(false)
    }

    /// Writes a new file, which is this design's from now on.
    pub fn save_copy(&mut self) -> Result<PathBuf, Refusal> {
        self.write(true)
    }

    /// The user's own file, if it has one.
    pub fn file(&self) -> Option<&Path> {
        self.filing.file.as_deref()
    }

    /// Whether it differs from what was opened or last saved.
    pub fn is_unsaved(&self) -> bool {
        self.settled.text() != self.filing.saved.text()
    }

    /// What has gone wrong with the draft, until the next step.
    pub fn warning(&self) -> Option<&Refusal> {
        self.warning.as_ref()
    }

    /// Looks at the file, and takes up any change to it. It waits while an edit is being tried.
    pub fn reload(&mut self) -> Option<Reload> {
        let file = self.trial.is_none().then(|| self.filing.changed()).flatten()?;
        // Afresh, since an airfoil or a mesh beside it may have changed too.
        let design = match Design::read(file.clone()) {
            Ok(design) => design,
            Err(problems) => return Some(Reload::Faulty(problems.to_string())),
        };
        let outcome = match (design.text() != self.settled.text()).then(|| self.set_aside()) {
            Some(Err(why)) => return Some(Reload::Faulty(why.to_string())),
            Some(Ok(true)) => Reload::TakenOverUnsaved,
            _ => Reload::Taken,
        };
        self.filing.saved = file;
        self.step_to(design);
        Some(outcome)
    }

    fn write(&mut self, as_copy: bool) -> Result<PathBuf, Refusal> {
        self.keep();
        let path = self.filing.save(&self.settled, as_copy)?;
        self.step_to(self.settled.followed_by(self.filing.saved.clone())?);
        Ok(path)
    }

    fn step_to(&mut self, design: Design) {
        if design.text() != self.settled.text() {
            self.done.drain(..self.done.len().saturating_sub(MOST_STEPS - 1));
            self.done.push(self.settled.document().clone());
            self.undone.clear();
        }
        self.settle_on(design);
    }

    fn retrace(
        &mut self,
        stacks: fn(&mut Self) -> (&mut Vec<Document>, &mut Vec<Document>),
    ) -> Result<(), Refusal> {
        let Some(document) = stacks(self).0.last().cloned() else { return Ok(()) };
        let (design, present) = (self.settled.followed_by(document)?, self.settled.document().clone());
        let (from, to) = stacks(self);
        from.pop();
        to.push(present);
        self.settle_on(design);
        Ok(())
    }

    fn settle_on(&mut self, design: Design) {
        self.warning = self.filing.keep_draft(&design).err();
        (self.settled, self.trial, self.last_tried) = (design, None, None);
    }
}
