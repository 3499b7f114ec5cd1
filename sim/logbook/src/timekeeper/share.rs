//! The part of a flight that is the student's own, and not their instructor's.

use super::ups_and_downs::UpsAndDowns;

/// An instructor who has had it for less than this took over too late to be blamed.
const TOO_LATE_S: f64 = 3.0;

#[derive(Default)]
pub(super) struct Share {
    pub(super) airtime_s: f64,
    pub(super) landings: u32,
    pub(super) crashes: u32,
    is_students: bool,
    /// The airtime since the student last had it in the air, if they ever did.
    since_s: Option<f64>,
    /// The whole flight's airtime, landings and crashes, as far as they have been shared out.
    shared: (f64, u32, u32),
}

impl Share {
    pub(super) fn held_by_the_student(&mut self, is_students: bool) {
        self.is_students = is_students;
    }

    /// Shares out whatever `whole` has gained.
    pub(super) fn follow(&mut self, whole: &UpsAndDowns) {
        let now = (whole.airtime_s, whole.landings, whole.crashes);
        let (airtime_s, landings, crashes) = std::mem::replace(&mut self.shared, now);
        let aloft_s = whole.airtime_s - airtime_s;
        if aloft_s > 0.0 && self.is_students {
            (self.airtime_s, self.since_s) = (self.airtime_s + aloft_s, Some(0.0));
        } else {
            self.since_s = self.since_s.map(|since_s| since_s + aloft_s);
        }
        if self.since_s == Some(0.0) {
            self.landings += whole.landings - landings;
        }
        if self.is_students || self.since_s.is_some_and(|since_s| since_s < TOO_LATE_S) {
            self.crashes += whole.crashes - crashes;
        }
    }
}
