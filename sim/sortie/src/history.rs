//! Copies of the flight from its last minute, for a rewind to go back to.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use tipstall_protocol::Rewinding;

use crate::flight::Flight;

/// Nobody lets go of a switch more exactly than this, and each copy costs memory.
const KEYFRAMES_A_SECOND: u32 = 2;
const MOST_KEYFRAMES: usize = Rewinding::LONGEST_S as usize * KEYFRAMES_A_SECOND as usize + 1;

pub(crate) struct History {
    ticks_apart: u64,
    /// Oldest first, each with its age.
    keyframes: VecDeque<(u64, Flight)>,
}

impl History {
    pub(crate) fn new(rate_hz: NonZeroU32) -> Self {
        let ticks_apart = rate_hz.get().div_ceil(KEYFRAMES_A_SECOND).into();
        Self { ticks_apart, keyframes: VecDeque::with_capacity(MOST_KEYFRAMES) }
    }

    /// Keeps a copy of `flight`, if one is due.
    pub(crate) fn offer(&mut self, age: u64, flight: &Flight) {
        if self.keyframes.back().is_none_or(|(newest, _)| age >= newest + self.ticks_apart) {
            if self.keyframes.len() == MOST_KEYFRAMES {
                self.keyframes.pop_front();
            }
            self.keyframes.push_back((age, flight.clone()));
        }
    }

    pub(crate) fn earliest(&self) -> Option<u64> {
        self.keyframes.front().map(|(age, _)| *age)
    }

    /// The last copy from `age` or before, or else the first. All later ones are dropped.
    pub(crate) fn go_back(&mut self, age: u64) -> Option<(u64, Flight)> {
        self.keyframes.truncate(self.keyframes.partition_point(|(kept, _)| *kept <= age).max(1));
        self.keyframes.back().cloned()
    }

    pub(crate) fn clear(&mut self) {
        self.keyframes.clear();
    }
}
