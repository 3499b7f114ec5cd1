//! Which tasks a pilot has, and which of them comes first.

use educe::Educe;
use glam::DVec3;
use tipstall_protocol::{Function, Sticks};

use super::cockpit::{Cockpit, USUAL_FLOOR_M};
use super::fight::{Evading, Fighting};
use super::landing::Landing;
use super::race::Racing;
use super::route::Following;
use super::take_off::TakeOff;
use super::{Orders, Report};
use crate::Holds;

/// With less charge or fuel than this, it is time to land.
const RESERVE: f64 = 0.2;
/// Full throttle that gives nothing for this long is a dead motor.
const DEAD_FOR_S: f64 = 1.5;
/// A weave goes from one side to the other and back in this time.
const WEAVE_S: f64 = 7.0;
/// Its mean radius and its swing, as multiples of a parking circle's, and its swing in height.
const WEAVE_WIDTHS: (f64, f64) = (3.0, 0.8);
const WEAVE_HEIGHT_M: f64 = 3.0;

/// Most urgent first. A task that is interrupted takes up again where it was.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct Stack {
    dead_stick: Option<Landing>,
    take_off: Option<TakeOff>,
    going_home: Option<Landing>,
    evading: Option<Evading>,
    job: Option<Job>,
    has_begun: bool,
    powerless_for_s: f64,
    hunted_for_s: f64,
}

#[derive(Debug, Educe)]
#[educe(Clone)]
enum Job {
    Follow(Following),
    Race(Box<Racing>),
    Fight(Box<Fighting>),
    Circuit { height_m: f64 },
    Park { over_ned_m: DVec3 },
    Weave { over_ned_m: DVec3, flown_s: f64 },
}

impl Stack {
    pub(super) fn new(orders: Orders) -> Self {
        let job = match orders {
            Orders::Circuit { height_m } => Some(Job::Circuit { height_m }),
            Orders::Park { over_ned_m } => Some(Job::Park { over_ned_m }),
            Orders::Weave { over_ned_m } => Some(Job::Weave { over_ned_m, flown_s: 0.0 }),
            Orders::Follow { route, from } => Some(Job::Follow(Following::new(route, from))),
            Orders::Race { gates, laps } => Some(Job::Race(Racing::new(gates, laps).into())),
            Orders::Fight { over_ned_m } => Some(Job::Fight(Fighting::new(over_ned_m).into())),
            Orders::Land => None,
        };
        Self { job, ..Self::default() }
    }

    pub(super) fn fly(&mut self, cockpit: &mut Cockpit) -> Sticks {
        if !std::mem::replace(&mut self.has_begun, true) {
            let is_down = cockpit.now.in_hand || cockpit.daylight_m() < 0.1;
            self.take_off = is_down.then(|| TakeOff::new(cockpit.now));
            // Any speed controller waits to see the throttle closed.
            return Sticks::idle();
        }
        self.think_of_landing(cockpit);
        self.watch_its_back(cockpit);
        let sticks = (self.dead_stick.as_mut().map(|landing| landing.fly(cockpit)))
            .or_else(|| until_done(&mut self.take_off, |it| it.fly(cockpit)))
            .or_else(|| self.going_home.as_mut().map(|landing| landing.fly(cockpit)))
            .or_else(|| until_done(&mut self.evading, |it| it.fly(cockpit)))
            .or_else(|| until_done(&mut self.job, |it| it.fly(cockpit)))
            .unwrap_or_else(|| cockpit.hold(Holds::level()));
        self.powerless_for_s =
            if gives_nothing(sticks, cockpit) { self.powerless_for_s + cockpit.dt } else { 0.0 };
        let needs_wheels = self.dead_stick.is_some() || self.take_off.is_some() || self.going_home.is_some();
        sticks.set(Function::Retracts, (!needs_wheels).into())
    }

    fn think_of_landing(&mut self, cockpit: &mut Cockpit) {
        let (now, handling) = (cockpit.now, cockpit.handling());
        let is_at_work = self.going_home.is_none() && self.take_off.is_none();
        let is_low = || !handling.is_powered() && now.altitude_m() < Landing::height_to_glide_home_m(cockpit);
        if self.dead_stick.is_some() {
            return;
        }
        let has_crashed = is_at_work && now.on_ground && now.ground_speed_m_s() < 0.5 * handling.stall_m_s;
        if has_crashed || self.take_off.as_ref().is_some_and(|take_off| take_off.has_failed(now)) {
            // All that is left is to stop the motor.
            self.dead_stick = Some(Landing::new(cockpit, true));
        } else if self.powerless_for_s > DEAD_FOR_S {
            (self.dead_stick, *cockpit.report) = (Some(Landing::new(cockpit, true)), Some(Report::DeadStick));
        } else if is_at_work && (self.job.is_none() || now.reserve_left < RESERVE || is_low()) {
            self.going_home = Some(Landing::new(cockpit, !handling.is_powered()));
            *cockpit.report = Some(Report::GoingHome);
        }
    }

    fn watch_its_back(&mut self, cockpit: &mut Cockpit) {
        let is_free_to = matches!(self.job, Some(Job::Fight(_))) && self.evading.is_none();
        let hunter = is_free_to
            .then(|| cockpit.outlook.hunter(cockpit.now, cockpit.character.temper.alarm_m()))
            .flatten();
        self.hunted_for_s = hunter.map_or(0.0, |_| self.hunted_for_s + cockpit.dt);
        if let Some(hunter) = hunter.filter(|_| self.hunted_for_s > cockpit.character.skill.reaction_s()) {
            (self.evading, *cockpit.report) = (Some(Evading::from(hunter, cockpit)), Some(Report::Evading));
        }
    }
}

/// The sticks from `task`, which is dropped once it has none to give.
fn until_done<T>(task: &mut Option<T>, fly: impl FnOnce(&mut T) -> Option<Sticks>) -> Option<Sticks> {
    let sticks = fly(task.as_mut()?);
    task.take_if(|_| sticks.is_none());
    sticks
}

/// Whether the throttle is wide open in gentle flight, and yet it sinks nearly as fast as in a glide.
fn gives_nothing(sticks: Sticks, cockpit: &Cockpit) -> bool {
    let (now, handling) = (cockpit.now, cockpit.handling());
    let is_gentle = now.airspeed_m_s < 1.1 * handling.cruise_m_s && now.load_g() < 1.5 && !now.on_ground;
    let is_sinking = cockpit.director.autopilot.surplus_g() < 0.6 * handling.gliding_surplus_g;
    handling.is_powered() && sticks.throttle > 0.95 && is_gentle && is_sinking
}

impl Job {
    /// None once it is done.
    fn fly(&mut self, cockpit: &mut Cockpit) -> Option<Sticks> {
        match self {
            Self::Follow(following) => following.fly(cockpit),
            Self::Race(racing) => racing.fly(cockpit),
            Self::Fight(fighting) => fighting.fly(cockpit),
            Self::Circuit { height_m } => {
                let holds = cockpit.circuit().follow(Holds::level(), cockpit.now);
                Some(cockpit.steer(holds.altitude(*height_m), USUAL_FLOOR_M))
            }
            Self::Park { over_ned_m } => Some(cockpit.circle(*over_ned_m, 1.0)),
            Self::Weave { over_ned_m, flown_s } => {
                *flown_s += cockpit.dt;
                let (outward, upward) = libm::sincos(*flown_s * std::f64::consts::TAU / WEAVE_S);
                Some(cockpit.circle(
                    *over_ned_m - DVec3::Z * WEAVE_HEIGHT_M * upward,
                    WEAVE_WIDTHS.0 + WEAVE_WIDTHS.1 * outward,
                ))
            }
        }
    }
}
