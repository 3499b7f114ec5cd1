//! A figure eight, either way round: two circles that touch, or two ends joined by straights that cross.

use super::Progress;
use super::watch::Watch;
use crate::measure::{BANK, CROSSING, HEIGHT_CHANGE, OFF_HEIGHT, UNEVEN};

/// A turn has made headway, or been reversed, by this angle. Less is a wobble.
const DECIDED_RAD: f64 = 0.35;
/// The first circle must turn at least this far, and the second this far.
const FIRST_RAD: f64 = 3.4;
const SECOND_RAD: f64 = 4.2;
/// A first circle that reaches past its crossing by more than this share of its width was only a circuit.
const MOST_OVERLAP: f64 = 0.3;
/// The reversal is called when the model is this long from the middle.
const WARNING_S: f64 = 0.7;

#[derive(Clone, Debug, Default)]
pub(super) struct FigureEight {
    circle: Circle,
    height_m: f64,
    /// Once it is on the second circle: the x of the crossing, and how far the first reached from there.
    first: Option<(f64, f64)>,
}

/// A turn of one hand.
#[derive(Clone, Debug, Default)]
struct Circle {
    /// Positive to the left.
    turned_rad: f64,
    farthest_rad: f64,
    /// How far round it was when it last made headway, and the x at which that was.
    headway: (f64, f64),
    /// The least and the greatest x.
    extent_m: [f64; 2],
}

impl FigureEight {
    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        let x_m = watch.at_m.x;
        if self.first.is_none() && self.circle.farthest_rad.abs() < DECIDED_RAD {
            (self.height_m, self.circle.extent_m) = (watch.at_m.z, [x_m; 2]);
            watch.start_again();
            watch.coach_height();
        }
        if let Some(ended) = self.circle.follow(watch.turned_rad, x_m) {
            // On a straight between the circles, the crossing is half way along.
            let crossing_m = ended.headway.1.midpoint(x_m);
            let (reach_m, overlap_m) = ended.reach_m(crossing_m);
            let is_a_circle = ended.farthest_rad.abs() > FIRST_RAD
                && overlap_m < MOST_OVERLAP * (reach_m.abs() + overlap_m);
            self.first = is_a_circle.then_some((crossing_m, reach_m));
            if !is_a_circle {
                self.height_m = watch.at_m.z;
                watch.start_again();
            }
        }
        watch.note(&BANK, watch.bank_rad());
        watch.note(&HEIGHT_CHANGE, watch.at_m.z - self.height_m);

        let turned_rad = self.circle.turned_rad.abs();
        let Some((crossing_m, first_m)) = self.first else {
            let is_near_the_middle = x_m.abs() < WARNING_S * watch.site.pace_m_s;
            if is_near_the_middle
                && turned_rad > 3.0 * DECIDED_RAD
                && watch.velocity_m_s.y.abs() > watch.velocity_m_s.x.abs()
            {
                watch.cue(if self.circle.turned_rad > 0.0 { "Now turn right" } else { "Now turn left" });
            }
            return Progress::Waiting;
        };
        if turned_rad < SECOND_RAD {
            // It may yet be reversed again, and so prove to be the way into position.
            return Progress::Waiting;
        }
        let (second_m, _) = self.circle.reach_m(crossing_m);
        if first_m * second_m > 0.0 {
            self.first = None;
            return Progress::Waiting;
        }
        let (left_m, right_m) = (-first_m.min(second_m), first_m.max(second_m));
        watch.note(&UNEVEN, (left_m - right_m) / left_m.max(right_m));
        watch.note(&CROSSING, crossing_m);
        watch.note(&OFF_HEIGHT, self.height_m - watch.task.height_m);
        Progress::Done
    }
}

impl Circle {
    /// Gives the turn that was, if this reverses it.
    fn follow(&mut self, by_rad: f64, x_m: f64) -> Option<Self> {
        self.turned_rad += by_rad;
        self.extent_m = [self.extent_m[0].min(x_m), self.extent_m[1].max(x_m)];
        if self.turned_rad.abs() > self.farthest_rad.abs() {
            self.farthest_rad = self.turned_rad;
        }
        if self.turned_rad.abs() > self.headway.0 + DECIDED_RAD {
            self.headway = (self.turned_rad.abs(), x_m);
        }
        let back_rad = self.turned_rad - self.farthest_rad;
        let next =
            Self { turned_rad: back_rad, farthest_rad: back_rad, headway: (0.0, x_m), extent_m: [x_m; 2] };
        (back_rad.abs() > DECIDED_RAD).then(|| std::mem::replace(self, next))
    }

    /// How far it reaches along x from `crossing_m`, with its sign, and how far it reaches the other way.
    fn reach_m(&self, crossing_m: f64) -> (f64, f64) {
        let [left_m, right_m] = [crossing_m - self.extent_m[0], self.extent_m[1] - crossing_m];
        if right_m > left_m { (right_m, left_m.max(0.0)) } else { (-left_m, right_m.max(0.0)) }
    }
}
