//! What is remembered of each aircraft's flight since its last reset.

use std::collections::VecDeque;

use bevy_egui::egui::Rangef;
use tipstall_field::Field;
use tipstall_protocol::{AircraftState, Frame, GRAVITY_M_S2, Rewinding};

use super::joints::JointWatch;
use super::timer::Timer;
use super::trail::Trail;

/// How often a log is noted down, to be gone back to.
const NOTING_S: f64 = 0.25;
/// A replay that moves on by more than this in a frame has jumped.
const LEAP_S: f64 = 2.0;

/// One for each aircraft, as a scenario may turn to any.
#[derive(Default)]
pub(super) struct Logs {
    all: Vec<Log>,
    /// Of the last frame that was written.
    staging: u32,
    time_s: f64,
}

#[derive(Default)]
pub(super) struct Log {
    resets: u32,
    pub(super) timer: Timer,
    pub(super) trail: Trail,
    /// The least and the most in flight.
    pub(super) loads_g: Option<Rangef>,
    pub(super) joints: JointWatch,
    /// Oldest first: a time, and the timer and peaks as they were then.
    past: VecDeque<(f64, Timer, Option<Rangef>, JointWatch)>,
}

impl Log {
    /// Returns the time that it is then true for, which is at or just before `time_s`.
    fn go_back(&mut self, time_s: f64) -> f64 {
        while self.past.pop_back_if(|(then_s, ..)| *then_s > time_s).is_some() {}
        let then_s;
        (then_s, self.timer, self.loads_g, self.joints) =
            self.past.back().copied().unwrap_or((time_s, Timer::default(), None, JointWatch::default()));
        then_s
    }

    fn note(&mut self, time_s: f64) {
        if self.past.back().is_none_or(|(then_s, ..)| time_s - then_s >= NOTING_S) {
            self.past.push_back((time_s, self.timer, self.loads_g, self.joints));
        }
        while self.past.pop_front_if(|(then_s, ..)| *then_s < time_s - Rewinding::LONGEST_S - 1.0).is_some() {
        }
    }
}

impl Logs {
    pub(super) fn of(&self, aircraft: usize) -> Option<&Log> {
        self.all.get(aircraft)
    }

    pub(super) fn write(&mut self, frame: &Frame, field: &Field) {
        let (time_s, fleet) = (frame.snapshot.time_s, &frame.snapshot.aircraft);
        let has_leapt = frame.snapshot.training.replay_s.is_some() && time_s - self.time_s > LEAP_S;
        if frame.staging != self.staging || has_leapt {
            self.all.clear();
        }
        let known = self.all.len();
        self.all.resize_with(fleet.len(), Log::default);
        for (index, (log, state)) in self.all.iter_mut().zip(fleet).enumerate() {
            if index < known && log.resets == state.resets {
                let since_s = if time_s < self.time_s { log.go_back(time_s) } else { self.time_s };
                log.timer.count(state, time_s - since_s);
            } else {
                *log = Log { resets: state.resets, ..Log::default() };
            }
            log.note(time_s);
            log.trail.extend(time_s, state.position_ned_m, field);
            if !state.on_ground && !state.damaged {
                let (now, before) = (load_g(state), log.loads_g.unwrap_or(Rangef::NOTHING));
                log.loads_g = Some(Rangef::new(before.min.min(now), before.max.max(now)));
            }
        }
        if let Some(log) = self.all.get_mut(frame.insight.aircraft) {
            log.joints.watch(&frame.insight.joints);
        }
        (self.staging, self.time_s) = (frame.staging, time_s);
    }
}

/// What a pilot aboard would feel through the seat.
pub(super) fn load_g(state: &AircraftState) -> f32 {
    (-state.specific_force_body_m_s2.z / GRAVITY_M_S2) as f32
}
