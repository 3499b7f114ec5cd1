//! All that the workshop remembers, and the deeds that its buttons and keys share.

use std::io;
use std::sync::Arc;

use bevy::prelude::Resource;
use tipstall_airframe::Member;
use tipstall_store::Library;
use tipstall_workshop::{Analyst, Bench, Catalogue, Edit, Hand, Page, Reach, Refusal, Report, Value};

use super::flying::Outing;
use super::knobs::Grab;
use super::orbit::Orbit;
use super::shelf::Shelf;
use crate::theme::sentence;

#[derive(Resource)]
pub(crate) struct Workshop {
    pub(super) library: Library,
    pub(super) bench: Bench,
    pub(super) catalogue: Catalogue,
    analyst: Analyst,
    /// It may be of an earlier design.
    pub(super) report: Option<Arc<Report>>,
    /// A part's name, and which of its copies has the handles.
    pub(super) chosen: Option<(String, usize)>,
    /// With what to call it.
    pub(super) hand: Option<(String, Hand)>,
    pub(super) grab: Option<Grab>,
    pub(super) tools: Tools,
    pub(super) shelf: Shelf,
    pub(super) page: Page,
    pub(super) orbit: Orbit,
    /// What came of the last deed, and whether it is a warning.
    pub(super) notice: Option<(String, bool)>,
    pub(super) outing: Outing,
    pub(super) exit: Option<Exit>,
}

pub(super) struct Tools {
    pub(super) tool: Tool,
    pub(super) reach: Reach,
    pub(super) snaps: bool,
    pub(super) angle_step_deg: u8,
    pub(super) sees_through: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Shape,
    Move,
    Turn,
}

#[derive(Clone, Copy)]
pub(super) enum Exit {
    Menu,
    Fly,
}

impl Workshop {
    pub(super) fn new(library: Library) -> io::Result<Self> {
        Ok(Self {
            bench: Bench::empty(&library),
            catalogue: Catalogue::default(),
            analyst: Analyst::start()?,
            report: None,
            chosen: None,
            hand: None,
            grab: None,
            tools: Tools {
                tool: Tool::Shape,
                reach: Reach::Direct,
                snaps: true,
                angle_step_deg: 5,
                sees_through: false,
            },
            shelf: Shelf::default(),
            page: Page::default(),
            orbit: Orbit::default(),
            notice: None,
            outing: Outing::default(),
            exit: None,
            library,
        })
    }

    /// Whether its figures are of an earlier design than the one that is shown.
    pub(crate) fn is_behind(&self) -> bool {
        !self.report.as_ref().is_some_and(|report| report.is_of(self.bench.shown()))
    }

    pub(super) fn ask_the_analyst(&mut self) {
        self.report = self.analyst.consider(self.bench.shown());
    }

    pub(super) fn chosen_member(&self) -> Option<&Member> {
        let layout = self.bench.shown().layout();
        layout.members.get(layout.find(&self.chosen.as_ref()?.0)?)
    }

    /// What was on the bench keeps its draft, so nothing is lost.
    pub(super) fn take_up(&mut self, bench: Result<Bench, Refusal>) {
        let Some(bench) = self.unless_refused(bench) else { return };
        self.put_down();
        self.outing.forget_the_design();
        (self.bench, self.chosen) = (bench, None);
        self.orbit.frame(self.bench.settled().layout());
        if self.bench.is_unsaved() {
            self.tell("Your unsaved work is back. Undo goes to what was last saved.");
        }
    }

    pub(super) fn tell(&mut self, words: impl Into<String>) {
        self.notice = Some((words.into(), false));
    }

    pub(super) fn warn(&mut self, words: impl ToString) {
        self.notice = Some((sentence(&words.to_string()), true));
    }

    /// Says why it was refused, or else clears any earlier notice.
    pub(super) fn unless_refused<T>(&mut self, outcome: Result<T, Refusal>) -> Option<T> {
        self.notice = None;
        outcome.map_err(|why| self.warn(why)).ok()
    }

    /// It becomes a step once the pointer is let go.
    pub(super) fn try_out(&mut self, edit: &Edit) -> bool {
        let outcome = self.bench.try_out(edit);
        self.unless_refused(outcome).is_some()
    }

    /// Does something to the bench with nothing in hand.
    pub(super) fn work<T>(&mut self, deed: impl FnOnce(&mut Bench) -> Result<T, Refusal>) -> Option<T> {
        self.put_down();
        let outcome = deed(&mut self.bench);
        self.unless_refused(outcome)
    }

    pub(super) fn pick_up(&mut self, title: String, hand: Result<Hand, Refusal>) {
        self.put_down();
        self.hand = self.unless_refused(hand).map(|hand| (title, hand));
    }

    /// Gives up whatever is in hand or being dragged. Returns whether there was anything.
    pub(super) fn put_down(&mut self) -> bool {
        let was_busy = self.hand.take().is_some() | self.grab.take().is_some();
        if was_busy {
            self.bench.let_be()
        } else {
            self.bench.keep()
        }
        was_busy
    }

    pub(super) fn save(&mut self, as_copy: bool) {
        if let Some(path) = self.work(if as_copy { Bench::save_copy } else { Bench::save }) {
            self.tell(format!("Saved as {}", path.display()));
        }
        self.shelf.look_again(&self.library);
    }

    pub(super) fn copy(&mut self) {
        if let Some((part, _)) = self.chosen.clone() {
            self.pick_up(format!("A copy of {part}"), Hand::copy(self.bench.settled(), &part));
        }
    }

    pub(super) fn lift(&mut self) {
        if let Some((part, _)) = self.chosen.clone() {
            self.pick_up(part.clone(), Hand::lift(self.bench.settled(), &part));
        }
    }

    pub(super) fn delete(&mut self) {
        if let Some((part, _)) = self.chosen.take() {
            self.work(|bench| bench.apply(&Edit::delete(&part)));
        }
    }

    /// What is in hand, or else the chosen part.
    pub(super) fn mirror(&mut self) {
        if let Some((_, hand)) = &mut self.hand {
            hand.mirror ^= true;
        } else if let Some(member) = self.chosen_member() {
            let value = if member.mirror { Value::Usual } else { Value::Flag(true) };
            let edit = Edit::set(&member.name, "mirror", value);
            self.work(|bench| bench.apply(&edit));
        }
    }
}
