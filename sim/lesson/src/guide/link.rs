//! The way from the end of one task to the start of the next, which keeps to the far side of the strip.
//!
//! It is a turn, a straight and a turn (Dubins, 1957), with more straight at either end where that is
//! needed to make room.

use std::f64::consts::TAU;

use super::pen::{Pen, Point};
use crate::task::{LEFT, RIGHT};

/// The straights that are tried at each end, in radii.
const ROOM: [f64; 4] = [0.0, 1.0, 2.0, 4.0];
/// A link that would have to climb or dive more steeply circles first.
const STEEPEST_SLOPE: f64 = 0.2;
/// A turn that is short of a whole circle by less than this is rounding's, and is no turn.
const NEGLIGIBLE_RAD: f64 = 1e-6;
/// Each metre on the pilot's side of the centre line is as bad as this many flown.
const TRESPASS_COST: f64 = 1000.0;

pub(super) fn between(from: Point, to: Point, radius_m: f64) -> Pen {
    let hands = [[LEFT, LEFT], [LEFT, RIGHT], [RIGHT, LEFT], [RIGHT, RIGHT]];
    let rooms = ROOM.into_iter().flat_map(|first| ROOM.map(|last| [first * radius_m, last * radius_m]));
    let cost = |pen: &Pen| pen.length_m(0) + TRESPASS_COST * (-pen.nearest_m()).max(0.0);
    (rooms.flat_map(|room_m| hands.map(|hands| join(from, to, hands, room_m, radius_m))).flatten())
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        .unwrap_or_else(|| Pen::new(to, radius_m))
}

/// None if turns of these hands are too close to have a straight between them.
fn join(from: Point, to: Point, [first, last]: [f64; 2], room_m: [f64; 2], radius_m: f64) -> Option<Pen> {
    let (start, end) = (from.advanced(room_m[0]), to.advanced(-room_m[1]));
    let apart_m = end.centre_m(last, radius_m) - start.centre_m(first, radius_m);
    let aside_m = (first - last) * radius_m;
    let straight_m = Some(apart_m.length_squared() - aside_m * aside_m).filter(|it| *it >= 0.0)?.sqrt();
    let heading_rad = apart_m.to_angle() + libm::atan2(aside_m, straight_m);
    let turn_rad = |hand: f64, by_rad: f64| (hand * by_rad + NEGLIGIBLE_RAD).rem_euclid(TAU) - NEGLIGIBLE_RAD;
    let turns_rad =
        [turn_rad(first, heading_rad - start.heading_rad), turn_rad(last, end.heading_rad - heading_rad)];

    let length_m = room_m[0] + room_m[1] + straight_m + radius_m * (turns_rad[0] + turns_rad[1]);
    let lacking_m = (to.at_m.z - from.at_m.z).abs() / STEEPEST_SLOPE - length_m;
    let circles = (lacking_m / (TAU * radius_m)).ceil().max(0.0);
    let mut pen = Pen::new(from, radius_m);
    pen.straight(room_m[0]).turn(first * (turns_rad[0] + circles * TAU)).straight(straight_m);
    pen.turn(last * turns_rad[1]).straight(room_m[1]).ramp(0, to.at_m.z);
    Some(pen)
}
