//! The sizes that turn loads into coefficients.

use glam::DVec3;
use tipstall_airframe::{Airframe, Strip};
use tipstall_protocol::Axis;

/// A part counts as main wing if it has this share of the largest one's area.
const MAIN_WING_SHARE: f64 = 0.5;

/// What coefficients are measured against.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reference {
    /// The wing's area.
    pub area_m2: f64,
    /// Its mean chord.
    pub chord_m: f64,
    /// Its span.
    pub span_m: f64,
    /// The point that moments and rates are about.
    pub point_body_m: DVec3,
    /// Where the ground is on the body's z axis, if there is any. It lies square to that axis.
    pub ground_z_m: Option<f64>,
    /// Each control's name, and how far it turns each of the airframe's servos for one radian.
    pub controls: Vec<(String, Vec<f64>)>,
}

impl Reference {
    /// The main wing's area, mean aerodynamic chord and span, the centre of mass, and the three
    /// sticks, each measured at the surface that it moves most.
    pub fn of(airframe: &Airframe) -> Self {
        let plan_m2 = |strip: &Strip| strip.area_m2() * strip.normal.z.abs();
        let part = |strip: &Strip| airframe.segments[strip.segment].part;
        let parts = || airframe.strips.chunk_by(|a, b| part(a) == part(b));
        let part_m2 = |strips: &[Strip]| strips.iter().map(plan_m2).sum::<f64>();
        let largest_m2 = parts().map(part_m2).fold(0.0, f64::max);
        let wing = || parts().filter(|strips| part_m2(strips) >= MAIN_WING_SHARE * largest_m2).flatten();
        let area_m2: f64 = wing().map(plan_m2).sum();

        let control = |axis: Axis| {
            let throw_rad = |servo: usize| airframe.servos[servo].mix.sticks_rad[axis as usize];
            let flaps = airframe.strips.iter().filter_map(|strip| strip.flap);
            let most_rad = flaps.map(|flap| throw_rad(flap.servo).abs()).fold(0.0, f64::max);
            let gains = (0..airframe.servos.len()).map(|servo| throw_rad(servo) / most_rad);
            (most_rad > 0.0).then(|| (axis.control_name().to_owned(), gains.collect()))
        };
        Self {
            area_m2,
            chord_m: wing().map(|strip| plan_m2(strip) * strip.chord_m).sum::<f64>() / area_m2,
            span_m: 2.0 * wing().flat_map(|strip| strip.ends).map(|end| end.y.abs()).fold(0.0, f64::max),
            point_body_m: airframe.mass().centre,
            ground_z_m: None,
            controls: Axis::ALL.into_iter().filter_map(control).collect(),
        }
    }
}
