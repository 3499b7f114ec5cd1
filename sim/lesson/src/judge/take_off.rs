//! The take-off run and the climb-out.

use tipstall_protocol::Tone;

use super::Progress;
use super::watch::Watch;
use crate::guide::Point;
use crate::measure::{NOSE_UP, SWING, VEER, WINGS};
use crate::site::turn_rad;
use crate::voice::Hint;

/// Slower than this share of its stalling speed, it is taxiing, and may go where it likes.
const TAXIING: f64 = 0.4;
/// It is flying with this much air under its wheels.
const AIRBORNE_M: f64 = 0.3;
/// Each as a multiple of the stalling speed.
const LIFTING_SPEED: f64 = 1.05;
const SAFE_SPEED: f64 = 1.1;

#[derive(Clone, Debug)]
pub(super) struct TakeOff {
    stand: Point,
}

impl TakeOff {
    pub(super) fn new(stand: Point) -> Self {
        Self { stand }
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        let (ahead, velocity_m_s) = (self.stand.ahead(), watch.velocity_m_s.truncate());
        let outward = ahead.x.signum();
        if watch.now.in_hand
            || (watch.now.on_ground && velocity_m_s.length() < TAXIING * watch.site.handling.stall_m_s)
        {
            // A take-off that is given up is no fault.
            watch.start_again();
            if watch.sticks.throttle < 0.5 && velocity_m_s.length() < 0.5 {
                watch.voice.offer(Hint::correction("Open the throttle smoothly", Tone::Up));
            }
            return Progress::Waiting;
        }
        if watch.daylight_m() < AIRBORNE_M {
            watch.note(&SWING, outward * ahead.perp_dot(watch.place_m() - self.stand.place_m()));
            if watch.now.on_ground && watch.speed_margin() > LIFTING_SPEED {
                watch.voice.offer(Hint::cue("Ease back", Tone::Up));
            }
            return Progress::Waiting;
        }
        watch.note(&VEER, outward * turn_rad(self.stand.heading_rad, watch.track_rad));
        watch.note(&NOSE_UP, watch.now.attitude.pitch_rad.max(0.0));
        watch.note(&WINGS, watch.bank_rad());
        if watch.speed_margin() < SAFE_SPEED && watch.daylight_m() > 2.0 {
            watch.voice.offer(Hint::alarm("Too slow: nose down", Tone::Down));
        }
        if watch.at_m.z >= watch.task.height_m { Progress::Done } else { Progress::UnderWay }
    }
}
