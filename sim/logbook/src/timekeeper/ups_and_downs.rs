//! Telling a landing from a bounce, and from a crash.

use glam::DVec3;
use tipstall_protocol::AircraftState;

/// A hop that is shorter and lower than these is a bounce.
const LONGEST_BOUNCE_S: f64 = 3.0;
const HIGHEST_BOUNCE_M: f64 = 3.0;
/// Above this, what a model touches is a tree or a roof.
const HIGHEST_REST_M: f64 = 1.5;
/// An arrival at this rate is a crash even for a model that has been made unbreakable.
const CRASH_SINK_M_S: f64 = 5.0;
const STILL_M_S: f64 = 0.5;
/// Longer than the world takes to find that a model is stranded.
const STOPPED_S: f64 = 2.0;
/// A whole model that is given up sooner than this after stopping is in the sea.
const SHORTEST_STRANDING_S: f64 = 0.5;
/// A glider lies on a wing tip, and may be on a slope.
const MOST_LEAN_RAD: f64 = 45_f64.to_radians();
const MOST_NOSE_DOWN_RAD: f64 = 25_f64.to_radians();

pub(super) fn is_airborne(ours: &AircraftState) -> bool {
    !ours.on_ground && !ours.in_hand
}

pub(super) fn is_still(ours: &AircraftState) -> bool {
    ours.in_hand || (ours.on_ground && ours.velocity_ned_m_s.length() < STILL_M_S)
}

#[derive(Default)]
pub(super) struct UpsAndDowns {
    pub(super) airtime_s: f64,
    pub(super) landings: u32,
    pub(super) crashes: u32,
    now: Plight,
}

/// All that a rewind takes back.
#[derive(Default)]
struct Plight {
    is_airborne: bool,
    /// Whether it is flying, and not bouncing.
    is_aloft: bool,
    /// Whether it has hit the ground since the last frame.
    was_struck: bool,
    /// Whether it has touched down, and it is too soon to say how that will end.
    has_touched: bool,
    /// Whether its last descent has been counted as a crash.
    has_crashed: bool,
    is_broken: bool,
    is_given_up: bool,
    sink_m_s: f64,
    hop_s: f64,
    still_s: f64,
}

impl Plight {
    /// Anything that had already happened to it is another flight's, or has been counted.
    fn found(ours: &AircraftState) -> Self {
        let is_broken = ours.crash_report.is_some();
        Self { is_broken, has_crashed: is_broken || ours.crashed, ..Self::default() }
    }
}

impl UpsAndDowns {
    pub(super) fn new(ours: &AircraftState) -> Self {
        Self { now: Plight::found(ours), ..Self::default() }
    }

    pub(super) fn jump(&mut self, ours: &AircraftState) {
        self.settle();
        self.now = Plight { is_aloft: is_airborne(ours), ..Plight::found(ours) };
    }

    /// The hardest touches are so short that they fall between two frames.
    pub(super) fn strike_the_ground(&mut self) {
        self.now.was_struck = true;
    }

    /// Returns whether this is the first touch of a landing, or of a crash into the ground.
    pub(super) fn see(&mut self, dt: f64, ours: &AircraftState) -> bool {
        let is_touching = std::mem::take(&mut self.now.was_struck) || ours.on_ground;
        let is_low = ours.height_above_ground_m < HIGHEST_REST_M;
        let is_touchdown = self.now.is_aloft && is_touching && is_low;
        self.now.is_airborne = is_airborne(ours);
        self.now.is_given_up = ours.crashed;
        self.now.still_s = if is_still(ours) { self.now.still_s + dt } else { 0.0 };
        self.now.hop_s = if self.now.is_airborne && !is_touching { self.now.hop_s + dt } else { 0.0 };
        if self.now.is_airborne {
            self.fly(dt, ours);
        }
        if is_touchdown {
            (self.now.is_aloft, self.now.has_touched) = (false, true);
        }

        let has_broken = ours.crash_report.is_some() && !self.now.is_broken;
        let has_hit_hard = is_touchdown && self.now.sink_m_s > CRASH_SINK_M_S;
        let is_on_its_back = ours.on_ground && (ours.attitude.world_from_body * DVec3::Z).z < 0.0;
        if has_broken || has_hit_hard || is_on_its_back || (ours.crashed && !self.lies_as_landed(ours)) {
            self.crashes += u32::from(!self.now.has_crashed);
            self.now.has_crashed = true;
        }
        (self.now.is_broken, self.now.sink_m_s) = (ours.crash_report.is_some(), ours.velocity_ned_m_s.z);
        is_touchdown
    }

    fn fly(&mut self, dt: f64, ours: &AircraftState) {
        self.airtime_s += dt;
        let is_clear = self.now.hop_s > LONGEST_BOUNCE_S || ours.height_above_ground_m > HIGHEST_BOUNCE_M;
        if is_clear && !self.now.is_aloft {
            self.settle();
            (self.now.is_aloft, self.now.has_crashed) = (true, self.now.is_broken);
        }
    }

    /// The world calls any model crashed that cannot take off again, as after every landing of a glider.
    fn lies_as_landed(&self, ours: &AircraftState) -> bool {
        ours.height_above_ground_m < HIGHEST_REST_M
            && ours.attitude.roll_rad.abs() < MOST_LEAN_RAD
            && (-MOST_NOSE_DOWN_RAD..MOST_LEAN_RAD).contains(&ours.attitude.pitch_rad)
            && (ours.damaged || self.now.still_s > SHORTEST_STRANDING_S)
    }

    /// Counts a touchdown that no crash has followed.
    pub(super) fn settle(&mut self) {
        self.landings += u32::from(self.now.has_touched && !self.now.has_crashed);
        self.now.has_touched = false;
    }

    pub(super) fn is_airborne(&self) -> bool {
        self.now.is_airborne
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.now.is_given_up || self.now.still_s > STOPPED_S
    }
}
