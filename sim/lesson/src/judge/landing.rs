//! A landing, with power or without. Going round again costs nothing, even from a bounce.

use tipstall_protocol::Tone;

use super::circuit::call_corners;
use super::watch::Watch;
use super::{Asked, Progress};
use crate::guide::{DEAD_STICK_S, base_m};
use crate::measure::{BOUNCES, CRAB, OFF_THE_SPOT, OFF_THE_STRIPS_LINE, SINK, THROTTLE, WIDE};
use crate::site::turn_rad;
use crate::voice::Hint;

/// A dead stick is called with at least this share of its height, this near to the strip and its direction.
const HIGH_ENOUGH: f64 = 0.85;
const OVER_THE_STRIP_M: f64 = 45.0;
const INTO_WIND_RAD: f64 = 0.7;
/// The time to hear the call, and close the throttle.
const REACTION_S: f64 = 4.0;
/// Rising this far from a touch is a bounce, and this far is going round again.
const BOUNCE_M: f64 = 0.25;
const GONE_ROUND_M: f64 = 4.0;
/// It has stopped when it has been this slow for this long.
const STOPPED: (f64, f64) = (0.3, 0.7);
/// A model that stops tipped farther than this is on its nose or its back.
const UPRIGHT_RAD: f64 = 0.5;
/// The flare is called when the ground is this long away, or this near.
const FLARE: (f64, f64) = (1.5, 1.5);
/// As a multiple of the stalling speed.
const SAFE_SPEED: f64 = 1.1;

#[derive(Clone, Debug)]
pub(super) struct Landing {
    power: Power,
    /// Once it has touched.
    bounces: Option<u32>,
    is_bouncing: bool,
    stopped_s: f64,
}

#[derive(Clone, Copy, Debug)]
enum Power {
    On,
    ToBeLost { motor_stops: bool },
    Lost { motor_stops: bool, for_s: f64 },
}

impl Landing {
    pub(super) fn under_power() -> Self {
        Self { power: Power::On, bounces: None, is_bouncing: false, stopped_s: 0.0 }
    }

    pub(super) fn dead_stick(motor_stops: bool) -> Self {
        Self { power: Power::ToBeLost { motor_stops }, ..Self::under_power() }
    }

    pub(super) fn asked(&self) -> Asked {
        if matches!(self.power, Power::Lost { .. }) { Asked::Glide } else { Asked::Nothing }
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        match &mut self.power {
            Power::On => {}
            Power::ToBeLost { motor_stops } => {
                let motor_stops = *motor_stops;
                return self.await_the_call(watch, motor_stops);
            }
            Power::Lost { for_s, .. } => {
                *for_s += watch.dt;
                if *for_s > REACTION_S && self.bounces.is_none() {
                    watch.note(&THROTTLE, watch.sticks.throttle);
                }
            }
        }
        let is_powered = matches!(self.power, Power::On);
        if watch.now.on_ground {
            return self.touch(watch);
        }
        self.is_bouncing |= self.bounces.is_some() && watch.daylight_m() > BOUNCE_M;
        if self.bounces.is_some() && is_powered && watch.daylight_m() > GONE_ROUND_M {
            *self = Self::under_power();
            watch.start_again();
        }
        self.coach(watch);
        if is_powered && self.bounces.is_none() { Progress::Waiting } else { Progress::UnderWay }
    }

    fn await_the_call(&mut self, watch: &mut Watch, motor_stops: bool) -> Progress {
        let (site, at_m) = (watch.site, watch.at_m);
        if watch.now.on_ground {
            return Progress::Failed(format!("came down without climbing to {:.0} m", watch.task.height_m));
        }
        let past_s = site.upwind * at_m.x / site.pace_m_s;
        let is_overhead = (DEAD_STICK_S..4.0 * DEAD_STICK_S).contains(&past_s) && at_m.y < OVER_THE_STRIP_M;
        if at_m.z < HIGH_ENOUGH * watch.task.height_m {
            if watch.velocity_m_s.z < 0.5 {
                watch.voice.offer(Hint::request("Go higher", Tone::Up));
            }
        } else if is_overhead && watch.off_the_line_rad(site.upwind) < INTO_WIND_RAD {
            let words = if motor_stops { "Dead stick!" } else { "Dead stick: close the throttle" };
            watch.voice.call(words, Tone::Warning);
            self.power = Power::Lost { motor_stops, for_s: 0.0 };
        }
        Progress::Waiting
    }

    fn touch(&mut self, watch: &mut Watch) -> Progress {
        let site = watch.site;
        if self.bounces.is_none() {
            watch.note(&WIDE, watch.at_m.y);
            watch.note(&OFF_THE_SPOT, site.upwind * (watch.at_m.x - site.spot_m));
            watch.note(&OFF_THE_STRIPS_LINE, watch.off_the_line_rad(site.upwind));
            watch.note(&CRAB, turn_rad(watch.track_rad, watch.heading_rad()).abs());
        }
        if !watch.before.on_ground {
            watch.note(&SINK, watch.before.velocity_ned_m_s.z.max(0.0));
        }
        let bounces = self.bounces.unwrap_or(0) + u32::from(std::mem::take(&mut self.is_bouncing));
        self.bounces = Some(bounces);
        watch.note(&BOUNCES, bounces.into());

        let pitch_rad = watch.now.attitude.pitch_rad - site.handling.resting_pitch_rad;
        let is_upright = watch.bank_rad().abs().max(pitch_rad.abs()) < UPRIGHT_RAD;
        let is_stopped = is_upright && watch.velocity_m_s.length() < STOPPED.0;
        self.stopped_s = if is_stopped { self.stopped_s + watch.dt } else { 0.0 };
        if self.stopped_s >= STOPPED.1 { Progress::Done } else { Progress::UnderWay }
    }

    fn coach(&self, watch: &mut Watch) {
        let (site, at_m, daylight_m) = (watch.site, watch.at_m, watch.daylight_m());
        let to_go_m = site.upwind * (site.aim_m() - at_m.x);
        let is_on_final = watch.off_the_line_rad(site.upwind) < 0.5 && at_m.y < site.radius_m;
        let is_downwind = watch.off_the_line_rad(-site.upwind) < 0.5;
        if daylight_m < FLARE.1.max(-FLARE.0 * watch.velocity_m_s.z).min(GONE_ROUND_M)
            && watch.velocity_m_s.z < 0.0
        {
            return watch.voice.offer(Hint::alarm("Flare, and hold it off", Tone::Up));
        }
        if daylight_m > 2.0 && watch.speed_margin() < SAFE_SPEED {
            watch.voice.offer(Hint::alarm("Too slow: nose down", Tone::Down));
        }
        if is_on_final && to_go_m > 0.0 && at_m.y.abs() > 5.0 {
            let words = if at_m.y > 0.0 { "Bring it in toward you" } else { "Take it out a little" };
            watch.voice.offer(Hint::correction(words, Tone::Warning));
        }
        let Power::Lost { motor_stops, .. } = self.power else {
            let on_slope_m = site.approach_slope() * to_go_m;
            let is_coming_down =
                is_on_final && watch.velocity_m_s.z < -0.5 && at_m.z < 0.8 * watch.task.height_m;
            if is_coming_down && at_m.z > GONE_ROUND_M + on_slope_m.max(0.0) && to_go_m < 0.0 {
                watch.voice.offer(Hint::cue("Too high: go round again", Tone::Warning));
            } else if is_coming_down && at_m.z > 3.0 + 1.5 * on_slope_m && to_go_m > 0.0 {
                watch.voice.offer(Hint::correction("High: less throttle", Tone::Down));
            } else if is_on_final && at_m.z < 0.6 * on_slope_m - 1.0 {
                watch.voice.offer(Hint::cue("Low: more throttle", Tone::Up));
            } else if is_downwind && watch.velocity_m_s.z > -0.3 && to_go_m > 2.0 * site.pace_m_s {
                watch.voice.offer(Hint::correction("Less throttle, and let it come down", Tone::Down));
            }
            return call_corners(watch, site.upwind, base_m(site));
        };
        let turning_in_m = site.glide(motor_stops).turning_in_m(to_go_m + site.pace_m_s);
        if is_downwind && at_m.z < turning_in_m {
            watch.cue("Turn in now");
        } else if is_on_final && to_go_m < 0.0 && at_m.z > 2.0 * turning_in_m {
            watch.cue("Nose down, and turn downwind");
        }
    }
}
