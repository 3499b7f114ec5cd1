//! Aircraft that wait in the wings for something to happen to others.

use educe::Educe;
use glam::DVec3;

use crate::Scenario;

/// What an aircraft can be waited on to do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    BeOut,
    /// This many, over all laps.
    PassGates(u32),
    ComeNear {
        place_ned_m: DVec3,
        within_m: f64,
    },
}

/// Each has its place in the world from the start, and is away until it is called.
#[derive(Educe)]
#[educe(Clone)]
pub(crate) struct Wings(Vec<Waiting>);

#[derive(Educe)]
#[educe(Clone)]
struct Waiting {
    aircraft: usize,
    /// Those of the aircraft that it waits for that have not done it yet.
    others: Vec<usize>,
    deed: Deed,
    /// Counted down once they all have.
    ticks_left: u64,
}

impl Wings {
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let index_of = |label: &String| scenario.entrants.iter().position(|other| other.label == *label);
        let waiters = scenario.entrants.iter().enumerate().filter(|(_, entrant)| !entrant.after.is_empty());
        let waiting = waiters.map(|(aircraft, entrant)| Waiting {
            aircraft,
            others: entrant.after.iter().filter_map(index_of).collect(),
            deed: entrant.awaited,
            ticks_left: scenario.tick_at(entrant.appears_s),
        });
        Self(waiting.collect())
    }

    /// One tick. Returns the aircraft whose turn has come.
    pub(crate) fn call(&mut self, has_done: impl Fn(usize, Deed) -> bool) -> Vec<usize> {
        let is_due = |waiting: &mut Waiting| {
            waiting.others.retain(|other| !has_done(*other, waiting.deed));
            waiting.ticks_left = waiting.ticks_left.saturating_sub(waiting.others.is_empty().into());
            waiting.others.is_empty() && waiting.ticks_left == 0
        };
        self.0.extract_if(.., is_due).map(|waiting| waiting.aircraft).collect()
    }
}
