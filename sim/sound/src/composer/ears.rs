//! The listener's velocity, from how they move.

use glam::DVec3;
use tipstall_protocol::Snapshot;

use super::reading::{place, rotation};
use crate::Listener;
use crate::scene::{Ears, MOST_AIRCRAFT};

/// A change of velocity beyond the first of these, with the second for each second, is a cut.
const SUDDEN_M_S: f64 = 3.0;
const SUDDEN_M_S2: f64 = 150.0;

#[derive(Debug, Default)]
pub(super) struct Tracker {
    clock_s: f64,
    ears_ned_m: Option<DVec3>,
    aircraft_ned_m: [DVec3; MOST_AIRCRAFT],
    /// What the last step suggested, even if that was a cut.
    seeming_ned_m_s: DVec3,
    velocity_ned_m_s: DVec3,
}

impl Tracker {
    pub(super) fn follow(&mut self, clock_s: f64, listener: &Listener, snapshot: &Snapshot) -> Ears {
        let dt = clock_s - self.clock_s;
        if let Some(before) = self.ears_ned_m.filter(|_| dt > 0.0 && !snapshot.paused) {
            let seeming = self.seeming_ned_m_s(listener.position_ned_m - before, dt, snapshot);
            if seeming.distance(self.seeming_ned_m_s) < SUDDEN_M_S + SUDDEN_M_S2 * dt {
                self.velocity_ned_m_s = seeming;
            }
            self.seeming_ned_m_s = seeming;
        }
        (self.clock_s, self.ears_ned_m) = (clock_s, Some(listener.position_ned_m));
        for (kept, state) in self.aircraft_ned_m.iter_mut().zip(&snapshot.aircraft) {
            *kept = state.position_ned_m;
        }
        Ears {
            place: place(listener.position_ned_m, self.velocity_ned_m_s, listener.height_m)
                .unwrap_or_default(),
            head_from_world: rotation(listener.world_from_head).inverse(),
        }
    }

    /// A step is measured against the ground or an aircraft, whichever it most nearly keeps up with.
    /// An error in `dt` then cannot bend the note for someone who is aboard.
    fn seeming_ned_m_s(&self, step_m: DVec3, dt: f64, snapshot: &Snapshot) -> DVec3 {
        let carriers = snapshot.aircraft.iter().zip(self.aircraft_ned_m);
        let slips =
            carriers.map(|(now, before)| (step_m - (now.position_ned_m - before), now.velocity_ned_m_s));
        let (slip_m, carried_m_s) = slips.fold((step_m, DVec3::ZERO), |least, other| {
            if other.0.length_squared() < least.0.length_squared() { other } else { least }
        });
        carried_m_s * snapshot.training.speed.factor() + slip_m / dt
    }
}
