//! A stall from level flight, and the recovery.

use tipstall_protocol::Tone;

use super::watch::Watch;
use super::{Asked, Progress};
use crate::measure::{HEIGHT_LOST, STALLED, WING_DROP};
use crate::voice::Hint;

/// Of the way from cruise to the stalling angle. A docile model's elevator can only just get it there.
pub(super) const STALLED_SHARE: f64 = 0.9;
/// As multiples of the stalling speed: a stall at any more is a snatch, and a recovery needs this much.
const SLOW: f64 = 1.25;
const FLYING: f64 = 1.2;
/// It has recovered when it has been within this of level, and sinking no faster than this, for this long.
const LEVEL_RAD: f64 = 0.35;
const SINK_M_S: f64 = 0.5;
const RECOVERED_S: f64 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Stall {
    /// The highest that it has been since it stalled.
    height_m: Option<f64>,
    /// Since it stalled: how long it has been stalled or had the stick held back, and how long it
    /// has been flying.
    stalled_s: f64,
    flying_s: f64,
}

impl Stall {
    pub(super) fn asked(&self) -> Asked {
        self.height_m.map_or(Asked::Nothing, |_| Asked::Recover)
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        let is_stalled = watch.nearness_to_stall() > STALLED_SHARE;
        let Some(height_m) = &mut self.height_m else {
            if is_stalled && watch.speed_margin() < SLOW {
                self.height_m = Some(watch.at_m.z);
            }
            coach_into_a_stall(watch);
            return Progress::Waiting;
        };
        *height_m = height_m.max(watch.at_m.z);
        // A model that nods is in and out of the stall for as long as the stick is back.
        let is_held = is_stalled || watch.sticks.elevator > 0.8;
        self.stalled_s += if is_held { watch.dt } else { 0.0 };
        watch.note(&HEIGHT_LOST, *height_m - watch.at_m.z);
        watch.note(&STALLED, self.stalled_s);
        watch.note(&WING_DROP, watch.bank_rad());

        let has_speed = !is_held && watch.speed_margin() > FLYING;
        let is_level = watch.bank_rad().abs() < LEVEL_RAD && watch.velocity_m_s.z > -SINK_M_S;
        if is_held {
            watch.voice.offer(Hint::alarm("Stalled: stick forward, full power", Tone::Down));
        } else if has_speed && !is_level {
            watch.voice.offer(Hint::cue("Wings level, and ease back", Tone::Up));
        }
        self.flying_s = if has_speed && is_level { self.flying_s + watch.dt } else { 0.0 };
        if self.flying_s >= RECOVERED_S { Progress::Done } else { Progress::UnderWay }
    }
}

/// For a model that is high enough, and is coming past the pilot.
pub(super) fn coach_into_a_stall(watch: &mut Watch) {
    let is_coming = watch.at_m.x.abs() < 4.0 * watch.site.pace_m_s && watch.bank_rad().abs() < LEVEL_RAD;
    if watch.at_m.z < 0.7 * watch.task.height_m {
        watch.coach_height();
    } else if watch.sticks.throttle < 0.1 {
        watch.voice.offer(Hint::cue("Keep easing back", Tone::Up));
    } else if is_coming {
        watch.voice.offer(Hint::cue("Close the throttle", Tone::Down));
    }
}
