//! A figure eight, either way round: two circles that touch, or two ends joined by straights that cross.

use std::ops::Range;

use glam::DVec2;

use super::Progress;
use super::watch::Watch;
use crate::measure::{BANK, CROSSING, HEIGHT_CHANGE, OFF_HEIGHT, UNEVEN};

/// A turn has begun at this angle, and has been reversed once it is this far back. Less is a swerve.
const BEGUN_RAD: f64 = 0.35;
const REVERSED_RAD: f64 = 1.3;
/// How far a circle may turn. With more, it was a lap to get into position.
const CIRCLE_RAD: Range<f64> = 3.4..7.2;
/// So it was if it reaches past its crossing by more than this share of its width.
const MOST_OVERLAP: f64 = 0.3;
/// The second has been flown when the model is this share of the way back from its far end, or has
/// turned this far.
const RETURNED: (f64, f64) = (0.5, 4.7);
/// The reversal is called when the model is this long from the middle.
const WARNING_S: f64 = 0.7;

#[derive(Clone, Debug, Default)]
pub(super) struct FigureEight {
    circle: Circle,
    height_m: f64,
    /// Once it is on the second.
    first: Option<Circle>,
}

/// A turn of one hand.
#[derive(Clone, Copy, Debug, Default)]
struct Circle {
    /// Positive to the left.
    turned_rad: f64,
    farthest_rad: f64,
    /// The corners of the box that holds it.
    extent_m: [DVec2; 2],
    place_m: DVec2,
    /// The x at which it was last half way between its near side and its far one. As it ends, that
    /// is the crossing.
    crossing_m: f64,
    /// The box as it was then, which has none of the next turn in it.
    crossed_extent_m: [DVec2; 2],
}

impl FigureEight {
    /// Any turn may yet prove to be the way into position, so it is never under way until it is done.
    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        let ended = self.circle.follow(watch.turned_rad, watch.place_m());
        if let Some(ended) = ended {
            self.first = ended.is_half_an_eight().then_some(ended);
        }
        if self.first.is_none() && (ended.is_some() || self.circle.turned_rad.abs() < BEGUN_RAD) {
            (self.height_m, self.circle.extent_m) = (watch.at_m.z, [watch.place_m(); 2]);
            watch.start_again();
            watch.coach_height();
        }
        watch.note(&BANK, watch.bank_rad());
        watch.note(&HEIGHT_CHANGE, watch.at_m.z - self.height_m);
        let Some(first) = self.first else {
            self.call_the_reversal(watch);
            return Progress::Waiting;
        };

        let [first_m, second_m] = [first, self.circle].map(|it| it.reach_m(first.crossing_m).0);
        let (back, turned_rad) =
            (1.0 - (watch.at_m.x - first.crossing_m) / second_m, self.circle.turned_rad.abs());
        if turned_rad < CIRCLE_RAD.start || (back < RETURNED.0 && turned_rad < RETURNED.1) {
            return Progress::Waiting;
        }
        if first_m * second_m > 0.0 {
            self.first = None;
            return Progress::Waiting;
        }
        let (left_m, right_m) = (-first_m.min(second_m), first_m.max(second_m));
        watch.note(&CROSSING, first.crossing_m);
        watch.note(&UNEVEN, (left_m - right_m) / left_m.max(right_m));
        watch.note(&OFF_HEIGHT, self.height_m - watch.task.height_m);
        Progress::Done
    }

    fn call_the_reversal(&self, watch: &mut Watch) {
        let is_near_the_middle = watch.at_m.x.abs() < WARNING_S * watch.site.pace_m_s;
        let is_square_on = watch.velocity_m_s.y.abs() > watch.velocity_m_s.x.abs();
        if is_near_the_middle && is_square_on && self.circle.turned_rad.abs() > 3.0 * BEGUN_RAD {
            watch.cue(if self.circle.turned_rad > 0.0 { "Now turn right" } else { "Now turn left" });
        }
    }
}

impl Circle {
    /// Gives the turn that was, if this reverses it.
    fn follow(&mut self, by_rad: f64, place_m: DVec2) -> Option<Self> {
        self.turned_rad += by_rad;
        if self.turned_rad.abs() > self.farthest_rad.abs() {
            self.farthest_rad = self.turned_rad;
        }
        self.extent_m = [self.extent_m[0].min(place_m), self.extent_m[1].max(place_m)];
        let middle_m = self.extent_m[0].y.midpoint(self.extent_m[1].y);
        if (self.place_m.y < middle_m) != (place_m.y < middle_m) {
            (self.crossing_m, self.crossed_extent_m) = (place_m.x, self.extent_m);
        }
        self.place_m = place_m;
        let back_rad = self.turned_rad - self.farthest_rad;
        let next = Self { turned_rad: back_rad, farthest_rad: back_rad, extent_m: [place_m; 2], ..*self };
        let ended = Self { extent_m: self.crossed_extent_m, ..*self };
        (back_rad.abs() > REVERSED_RAD).then(|| {
            *self = next;
            ended
        })
    }

    fn is_half_an_eight(&self) -> bool {
        let (reach_m, overlap_m) = self.reach_m(self.crossing_m);
        CIRCLE_RAD.contains(&self.farthest_rad.abs())
            && overlap_m < MOST_OVERLAP * (reach_m.abs() + overlap_m)
    }

    /// How far it reaches along x from `crossing_m`, with its sign, and how far it reaches the other way.
    fn reach_m(&self, crossing_m: f64) -> (f64, f64) {
        let [left_m, right_m] = [crossing_m - self.extent_m[0].x, self.extent_m[1].x - crossing_m];
        if right_m > left_m { (right_m, left_m.max(0.0)) } else { (-left_m, right_m.max(0.0)) }
    }
}
