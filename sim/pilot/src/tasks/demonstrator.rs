//! A computer pilot's skills without the judgement, for a caller that has its own plan.

use glam::DVec2;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use tipstall_protocol::{Handling, Manoeuvre, Sticks};

use super::Character;
use super::approach::Approach;
use super::cockpit::Cockpit;
use super::take_off::TakeOff;
use crate::director::Director;
use crate::stunt::Stunt;
use crate::{Autopilot, Holds, Instruments, Outlook};

/// Flies just what it is told to, and keeps clear of nothing.
#[derive(Clone, Debug)]
pub struct Demonstrator {
    director: Director,
    chance: Pcg32,
    take_off: Option<TakeOff>,
    stunt: Option<Stunt>,
}

/// What a [`Demonstrator`] can be told. One that is interrupted begins afresh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Routine {
    /// Holds these.
    Hold(Holds),
    /// Straight ahead, to a safe height.
    TakeOff,
    /// From level flight to level flight.
    Manoeuvre(Manoeuvre),
    /// The final approach along the strip in use, the flare and the roll-out.
    Land {
        /// Where the slope meets the ground, north and east.
        aim_m: DVec2,
        /// The height that it loses for each metre.
        slope: f64,
        /// Whether the throttle stays closed.
        is_gliding: bool,
    },
}

impl Demonstrator {
    /// For an aircraft that handles so.
    pub fn new(handling: &Handling) -> Self {
        let director = Director::new(Autopilot::new(handling), 0.0);
        Self { director, chance: Pcg32::seed_from_u64(0), take_off: None, stunt: None }
    }

    /// The sticks for the next `dt` seconds, or none once a take-off or a manoeuvre is over.
    pub fn fly(&mut self, routine: Routine, now: &Instruments, outlook: &Outlook, dt: f64) -> Option<Sticks> {
        let Self { director, chance, take_off, stunt } = self;
        take_off.take_if(|_| routine != Routine::TakeOff);
        stunt.take_if(|stunt| routine != Routine::Manoeuvre(stunt.manoeuvre));
        let (character, report) = (Character::default(), &mut None);
        let cockpit = &mut Cockpit { director, now, outlook, character, chance, report, dt };
        match routine {
            Routine::Hold(holds) => Some(cockpit.hold(holds)),
            Routine::TakeOff => take_off.get_or_insert_with(|| TakeOff::new(now)).fly(cockpit),
            Routine::Manoeuvre(manoeuvre) => {
                let stunt = stunt.get_or_insert_with(|| Stunt::to_be_marked(manoeuvre, now));
                stunt.fly(&mut cockpit.director.autopilot, now, dt)
            }
            Routine::Land { aim_m, slope, is_gliding } => {
                let along = DVec2::from_angle(outlook.field.strip_in_use().heading_rad);
                let to_go_m = Some(along.dot(aim_m - now.place_m()));
                let sticks = Approach { origin_m: aim_m, along, slope, to_go_m, is_gliding }.fly(cockpit);
                Some(if is_gliding { sticks.throttle(0.0) } else { sticks })
            }
        }
    }
}
