//! Help that a pilot would not have when flying alone at the field.

use tipstall_protocol::{AircraftState, Holder, MainControl, Speed, Training};

use super::ups_and_downs::is_still;

/// Long enough for a hand-over, and too short to fly anything.
const HAND_OVER_S: f64 = 2.0;
/// Farther than this from the student's stick, a control has the instructor's hand on it.
const SAME_STICK: f64 = 0.1;
const MOVED_STICK: f64 = 0.3;

#[derive(Clone, Copy, Default)]
pub(super) struct Help {
    pub(super) rewound: bool,
    pub(super) taken_over: bool,
    pub(super) paused: bool,
    slowed: bool,
    flown_by_aids: bool,
    instructor_s: f64,
}

impl Help {
    pub(super) fn see(&mut self, dt: f64, ours: &AircraftState, training: &Training) {
        let surfaces = [ours.sticks.aileron, ours.sticks.elevator, ours.sticks.rudder];
        // Nobody is helped while the model stands waiting.
        if is_still(ours) && surfaces.iter().all(|stick| stick.abs() < MOVED_STICK) {
            return;
        }
        self.slowed |= training.speed < Speed::REAL;
        self.flown_by_aids |= is_flown_by_aids(ours);
        if !student_has(&MainControl::ALL, ours, training) {
            self.instructor_s += dt;
        }
    }

    /// What there was, as the end of a sentence.
    pub(super) fn in_words(self) -> Option<String> {
        let kinds = [
            (self.rewound, "it was rewound"),
            (self.slowed, "it was flown in slow motion"),
            (self.paused, "it was paused in the air"),
            (self.taken_over || self.instructor_s > HAND_OVER_S, "the instructor flew part of it"),
            (self.flown_by_aids, "a computer pilot flew part of it"),
        ];
        let had: Vec<&str> =
            kinds.into_iter().filter_map(|(was_had, words)| was_had.then_some(words)).collect();
        (!had.is_empty()).then(|| had.join(" and "))
    }
}

pub(super) fn is_flown_by_aids(ours: &AircraftState) -> bool {
    ours.aids.rescuing || ours.aids.manoeuvre.is_some()
}

/// Whether `controls` are the student's alone. With no buddy box, all are.
pub(super) fn student_has(controls: &[MainControl], ours: &AircraftState, training: &Training) -> bool {
    training.buddy.is_none_or(|buddy| {
        let mut sticks = MainControl::ALL.into_iter().zip(buddy.student_sticks);
        let is_theirs = |(control, own): (MainControl, f32)| {
            !controls.contains(&control) || (control.of(&ours.sticks) - f64::from(own)).abs() < SAME_STICK
        };
        buddy.holder == Holder::Student && sticks.all(is_theirs)
    })
}
