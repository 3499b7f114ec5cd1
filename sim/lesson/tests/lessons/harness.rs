//! An attempt, and a record of all that is seen and heard of it.

use std::num::NonZeroU32;

use glam::{DVec2, DVec3};
use tipstall_lesson::{Attempt, Lesson};
use tipstall_protocol::{AircraftState, Frame, Happening, PilotInput, Sticks, Verdict};
use tipstall_store::{Document, Kind, Library};

/// The slowest tick, which is the hardest on a control loop.
pub(crate) const RATE_HZ: NonZeroU32 = NonZeroU32::new(250).unwrap();
pub(crate) const DT: f64 = 1.0 / RATE_HZ.get() as f64;
/// From the club field's file: its strip runs east and west, and its pilot stands south of that.
pub(crate) const PILOT_NED_M: DVec3 = DVec3::new(-11.0, -14.0, 0.0);

pub(crate) fn text_of(name: &str) -> String {
    Library::stock().find(Kind::Lesson, name).unwrap().text().to_owned()
}

pub(crate) fn stock(name: &str) -> Lesson {
    written(&text_of(name))
}

pub(crate) fn written(text: &str) -> Lesson {
    Lesson::read("lesson", &Document::new("lesson.toml", text), &Library::stock())
        .unwrap_or_else(|why| panic!("{why}"))
}

/// On the club field: to the pilot's right, and beyond the centre line.
pub(crate) fn place(state: &AircraftState) -> DVec2 {
    DVec2::new(state.position_ned_m.y - PILOT_NED_M.y, state.position_ned_m.x)
}

pub(crate) fn height_m(state: &AircraftState) -> f64 {
    -state.position_ned_m.z
}

#[derive(Clone)]
pub(crate) struct Flight {
    pub(crate) attempt: Attempt,
    pub(crate) frame: Frame,
    /// Each tick's.
    pub(crate) states: Vec<AircraftState>,
    /// With when each was said.
    pub(crate) hints: Vec<(f64, String)>,
    pub(crate) verdicts: Vec<Verdict>,
}

impl Flight {
    pub(crate) fn of(lesson: Lesson) -> Self {
        Self::new(Attempt::new(lesson, RATE_HZ, false))
    }

    pub(crate) fn demonstrating(lesson: Lesson) -> Self {
        Self::new(Attempt::new(lesson, RATE_HZ, true))
    }

    fn new(attempt: Attempt) -> Self {
        let mut frame = Frame::default();
        attempt.observe(&mut frame);
        Self { attempt, frame, states: Vec::new(), hints: Vec::new(), verdicts: Vec::new() }
    }

    pub(crate) fn now(&self) -> &AircraftState {
        &self.frame.snapshot.aircraft[0]
    }

    pub(crate) fn time_s(&self) -> f64 {
        self.frame.snapshot.time_s
    }

    pub(crate) fn task(&self) -> usize {
        self.frame.snapshot.training.lesson.as_ref().unwrap().task
    }

    pub(crate) fn has_heard(&self, words: &str) -> bool {
        self.hints.iter().any(|(_, said)| said.contains(words))
    }

    pub(crate) fn play(&mut self, input: PilotInput) {
        self.attempt.play(input);
        self.attempt.observe(&mut self.frame);
        self.states.push(self.now().clone());
        for event in self.attempt.events() {
            match &event.what {
                Happening::Hint { words, .. } => self.hints.push((event.time_s, words.clone())),
                Happening::Judged(verdict) => self.verdicts.push(verdict.clone()),
                _ => {}
            }
        }
    }

    /// Flies until `is_done`, the verdict, or well past any time limit.
    pub(crate) fn fly(
        &mut self,
        mut hands: impl FnMut(&Self) -> Sticks,
        is_done: impl Fn(&Self) -> bool,
    ) -> &mut Self {
        while self.verdicts.is_empty() && !is_done(self) {
            assert!(self.time_s() < 1000.0, "there was no verdict");
            self.play(PilotInput::live(hands(self)));
        }
        self
    }

    pub(crate) fn hold(&mut self, sticks: Sticks, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        self.fly(|_| sticks, is_done)
    }

    pub(crate) fn hold_for(&mut self, sticks: Sticks, seconds: f64) -> &mut Self {
        let end_s = self.time_s() + seconds;
        self.hold(sticks, |it| it.time_s() >= end_s)
    }

    pub(crate) fn finish(&mut self, hands: impl FnMut(&Self) -> Sticks) -> Verdict {
        self.fly(hands, |_| false).verdicts[0].clone()
    }

    pub(crate) fn most(&self, value: impl Fn(&AircraftState) -> f64) -> f64 {
        self.states.iter().map(value).fold(f64::MIN, f64::max)
    }
}
