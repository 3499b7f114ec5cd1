//! Keeping a ghost in step with the pilot: it waits at its start until they set off.

use std::sync::Arc;

use tipstall_protocol::{AircraftState, BodyPose, Frame};
use tipstall_recording::Ghost;

pub(crate) struct Haunting {
    ghost: Arc<Ghost>,
    /// Its place among the welcome's aircraft.
    index: usize,
    /// The pilot's count of resets, and the time at which they set off after the last.
    set_off: Option<(u32, f64)>,
    /// Their memory, while it is in no frame.
    spare: Box<(AircraftState, BodyPose)>,
}

impl Haunting {
    pub(crate) fn new(ghost: Arc<Ghost>, index: usize) -> Self {
        Self { ghost, index, set_off: None, spare: Default::default() }
    }

    /// Takes any ghost out of `frame`, before a real aircraft is written over it.
    pub(super) fn vanish(haunting: Option<&mut Self>, frame: &mut Frame) {
        let Some(state) = frame.snapshot.aircraft.pop_if(|aircraft| aircraft.ghost) else { return };
        let body = frame.bodies.pop_if(|_| !state.away);
        if let Some(haunting) = haunting {
            haunting.spare.0 = state;
            body.into_iter().for_each(|body| haunting.spare.1 = body);
        }
    }

    pub(super) fn appear(&mut self, frame: &mut Frame) {
        let (time_s, Some(ours)) = (frame.snapshot.time_s, frame.snapshot.aircraft.first()) else { return };
        let still_so = self.set_off.filter(|(resets, at_s)| *resets == ours.resets && *at_s <= time_s);
        self.set_off = still_so.or(Ghost::has_set_off(ours).then_some((ours.resets, time_s)));
        let (state, body) = &mut *self.spare;
        self.ghost.describe(self.set_off.map_or(0.0, |(_, at_s)| time_s - at_s), state, body);
        body.aircraft = self.index;
        frame.bodies.extend((!state.away).then(|| std::mem::take(body)));
        // For those of a scenario that are yet to appear.
        let mut away = AircraftState::default();
        away.away = true;
        frame.snapshot.aircraft.resize(self.index, away);
        frame.snapshot.aircraft.push(std::mem::take(state));
    }
}
