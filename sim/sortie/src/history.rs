//! Copies of the flight from its last minute, for a rewind to go back to.

use std::num::NonZeroU32;

use tipstall_protocol::Rewinding;

use crate::Timeline;
use crate::flight::Flight;

/// Nobody lets go of a switch more exactly than this, and each copy costs memory.
const KEYFRAMES_A_SECOND: u32 = 2;
const MOST_KEYFRAMES: usize = Rewinding::LONGEST_S as usize * KEYFRAMES_A_SECOND as usize + 1;

pub(crate) struct History {
    ticks_apart: u64,
    keyframes: Timeline<Flight>,
}

impl History {
    /// With room for a minute of `flight`, so that keeping a copy need not allocate.
    pub(crate) fn new(rate_hz: NonZeroU32, flight: &Flight) -> Self {
        let ticks_apart = rate_hz.get().div_ceil(KEYFRAMES_A_SECOND).into();
        Self { ticks_apart, keyframes: Timeline::new(MOST_KEYFRAMES, flight) }
    }

    /// Keeps a copy of `flight`, if one is due.
    pub(crate) fn offer(&mut self, age: u64, flight: &Flight) {
        if self.keyframes.at(age).is_none_or(|(newest, _)| age >= newest + self.ticks_apart) {
            self.keyframes.add(age).clone_from(flight);
        }
    }

    pub(crate) fn earliest(&self) -> Option<u64> {
        self.keyframes.at(0).map(|(age, _)| age)
    }

    /// Puts in `flight` the last copy from `age` or before, or else the first, and returns its age. All later
    /// ones are forgotten.
    pub(crate) fn go_back(&mut self, age: u64, flight: &mut Flight) -> Option<u64> {
        let (age, past) = self.keyframes.at(age)?;
        flight.clone_from(past);
        self.keyframes.cut_after(age);
        Some(age)
    }

    pub(crate) fn clear(&mut self) {
        self.keyframes.clear();
    }
}
