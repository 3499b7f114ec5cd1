//! Straight and level flight, and level turns.

use glam::DVec2;

use super::Progress;
use super::watch::Watch;
use crate::measure::{BANK, HEIGHT_CHANGE, WINGS, drift_from, runs_past};
use crate::site::turn_rad;
use crate::task::LEFT;

/// A line is joined within this of its direction and this far to either side, in its first half.
const JOINING_RAD: f64 = 0.5;
const JOINING_M: f64 = 40.0;
/// The wings may take this long to come level. To leave the line within twice that is not to have joined it.
const SETTLING_S: f64 = 2.5;
/// It has been left at this angle.
const LEAVING_RAD: f64 = 1.6;
/// A turn has begun at this angle, is surely meant at this one, and is done with this much to go.
const BEGUN_RAD: f64 = 0.15;
const MEANT_RAD: f64 = 0.8;
const ROLLING_OUT_RAD: f64 = 0.2;
/// A turn that comes no farther round in this time has been given up.
const GIVEN_UP_S: f64 = 6.0;

#[derive(Clone, Debug)]
pub(super) struct Line {
    from_m: DVec2,
    along: DVec2,
    length_m: f64,
    joined: Option<Joined>,
}

/// Distance and height are hard to judge from the ground, so a line is held from wherever it was joined.
#[derive(Clone, Copy, Debug)]
struct Joined {
    aside_m: f64,
    height_m: f64,
    for_s: f64,
}

impl Line {
    pub(super) fn new(from_m: DVec2, to_m: DVec2) -> Self {
        let (along, length_m) = (to_m - from_m).normalize_and_length();
        Self { from_m, along, length_m, joined: None }
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        // Toward the pilot's right, or else away from them, as its drift is told.
        let left = self.along.perp();
        let across = left * if runs_past(self.along) { left.y.signum() } else { left.x.signum() };
        let offset_m = watch.place_m() - self.from_m;
        let (gone_m, aside_m) = (offset_m.dot(self.along), offset_m.dot(across));
        let off_rad = turn_rad(self.along.to_angle(), watch.track_rad).abs();
        let Some(joined) = &mut self.joined else {
            watch.coach_height();
            if (0.0..self.length_m / 2.0).contains(&gone_m)
                && aside_m.abs() < JOINING_M
                && off_rad < JOINING_RAD
            {
                self.joined = Some(Joined { aside_m, height_m: watch.at_m.z, for_s: 0.0 });
            } else if gone_m >= self.length_m / 2.0 && off_rad < LEAVING_RAD {
                watch.cue("Go back to the start of the line");
            }
            return Progress::Waiting;
        };
        joined.for_s += watch.dt;
        if joined.for_s > SETTLING_S {
            watch.note(&WINGS, watch.bank_rad());
        } else {
            watch.cue(if runs_past(self.along) {
                "Wings level"
            } else {
                "Push the stick toward the low wing"
            });
        }
        watch.note(&HEIGHT_CHANGE, watch.at_m.z - joined.height_m);
        watch.note(drift_from(self.along), aside_m - joined.aside_m);
        match self.length_m - gone_m {
            ..=0.0 => Progress::Done,
            _ if off_rad < LEAVING_RAD => Progress::UnderWay,
            _ if joined.for_s < 2.0 * SETTLING_S => {
                self.joined = None;
                watch.start_again();
                Progress::Waiting
            }
            to_go_m => Progress::Failed(format!("turned off the line with {to_go_m:.0} m to go")),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Turn {
    hand: f64,
    by_rad: f64,
    turned_rad: f64,
    height_m: f64,
    /// How far round it was when it last made headway, and how long ago that was.
    headway: (f64, f64),
}

impl Turn {
    pub(super) fn new(hand: f64, by_rad: f64) -> Self {
        Self { hand, by_rad, turned_rad: 0.0, height_m: 0.0, headway: (0.0, 0.0) }
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        self.turned_rad = (self.turned_rad + self.hand * watch.turned_rad).max(0.0);
        let (reached_rad, since_s) = self.headway;
        self.headway = match self.turned_rad > reached_rad + BEGUN_RAD {
            true => (self.turned_rad, 0.0),
            false => (reached_rad, since_s + watch.dt),
        };
        if since_s > GIVEN_UP_S {
            *self = Self::new(self.hand, self.by_rad);
        }
        if self.turned_rad < BEGUN_RAD {
            self.height_m = watch.at_m.z;
            watch.start_again();
            watch.cue(if self.hand == LEFT {
                "Bank left, then a little up"
            } else {
                "Bank right, then a little up"
            });
            return Progress::Waiting;
        }
        watch.note(&BANK, watch.bank_rad());
        watch.note(&HEIGHT_CHANGE, watch.at_m.z - self.height_m);
        match self.turned_rad {
            turned_rad if turned_rad > self.by_rad - ROLLING_OUT_RAD => Progress::Done,
            MEANT_RAD.. => Progress::UnderWay,
            _ => Progress::Waiting,
        }
    }
}
