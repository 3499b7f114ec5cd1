//! Keeping to a guide.

use glam::{DVec2, DVec3};
use tipstall_pilot::{Holds, Instruments};

use crate::guide::Point;
use crate::site::Site;

/// It closes on the guide over about this much time.
const CLOSING_S: f64 = 2.0;
/// It banks for what is this far ahead, as that is how long banking takes.
const ANTICIPATION_S: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tracker {
    /// Index of the last point that it has passed.
    pub(super) passed: usize,
    /// How far along x it takes the guide to have been moved.
    pub(super) shift_m: f64,
}

impl Tracker {
    /// The holds that keep to `points`, and past the last go straight on.
    pub(super) fn follow(&mut self, points: &[Point], site: &Site, now: &Instruments) -> Holds {
        let place_m = (site.stance.locate(now.position_ned_m) - DVec3::X * self.shift_m).truncate();
        let speed_m_s = now.velocity_ned_m_s.truncate().length();
        self.passed = last_passed(points, self.passed, place_m);
        let here = points[self.passed];
        let Some(next) = points.get(self.passed + 1) else {
            return close_on(Point { bend_per_m: 0.0, ..here }, 0.0, place_m, speed_m_s, site)
                .altitude(here.at_m.z);
        };
        let soon = last_passed(points, self.passed, place_m + here.ahead() * ANTICIPATION_S * speed_m_s);
        let slope = (next.at_m.z - here.at_m.z) / next.place_m().distance(here.place_m()).max(0.01);
        let gone_m = here.ahead().dot(place_m - here.place_m()).max(0.0);
        close_on(here, points[soon].bend_per_m, place_m, speed_m_s, site)
            .sloping_altitude(here.at_m.z + slope * gone_m, slope * speed_m_s)
    }
}

/// The index of the last of `points` that `place_m` is beyond, going on from the one at `from`.
fn last_passed(points: &[Point], from: usize, place_m: DVec2) -> usize {
    let is_passed = |point: &&Point| point.ahead().dot(place_m - point.place_m()) >= 0.0;
    from + points.iter().skip(from + 1).take_while(is_passed).count()
}

/// The track that closes on the piece of a path that begins at `from`, and is about to bend so.
fn close_on(from: Point, bend_per_m: f64, place_m: DVec2, speed_m_s: f64, site: &Site) -> Holds {
    let offset_m = DVec2::from_angle(-from.heading_rad).rotate(place_m - from.place_m());
    let gone_m = offset_m.x.max(0.0);
    let left_m = offset_m.y - 0.5 * from.bend_per_m * gone_m * gone_m;
    let closing_rad = libm::atan(left_m / (CLOSING_S * speed_m_s.max(site.pace_m_s)));
    let heading_rad = from.heading_rad + from.bend_per_m * gone_m - closing_rad;
    Holds::level().bending_track(site.stance.bearing_rad(heading_rad), -bend_per_m * speed_m_s)
}
