//! Ground effect: what the image of the aircraft's vortices, below the ground, does to each strip.
//!
//! Images are worked out beforehand for a ladder of heights. Each strip then reads the ladder at
//! its own height, so a low wing tip is pushed up more than a high one.

use glam::DVec3;
use tipstall_airframe::Strip;
use tipstall_field::Ground;

use super::matrix::{Column, Matrix};
use super::vortex::{self, Horseshoe, SAMPLES};
use crate::Motion;

/// Each rung of the ladder is this much higher than the one below.
const RUNG_RATIO: f64 = 1.45;
/// Nearer than this the lattice is too coarse, and the effect is held at what it is here.
const LEAST_HEIGHT_CHORDS: f64 = 0.3;
/// By here the effect is under a hundredth, and has been faded out.
const TOP_SPANS: f64 = 1.5;

#[derive(Debug, Default)]
pub(super) struct Images {
    /// From the lowest up. Rows are the downwash at the two samples, then the tilting velocity.
    rungs: Vec<(f64, Matrix)>,
    top_m: f64,
}

/// What the ground adds at one strip.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cushion {
    pub(super) downwash_m_s: [f64; 2],
    pub(super) tilting_m_s: DVec3,
}

/// The ground, in the body frame.
#[derive(Clone, Copy)]
pub(crate) struct Plane {
    up: DVec3,
    datum_height_m: f64,
}

impl Plane {
    /// Square to the body's z axis, and `depth_m` along it.
    pub(crate) fn level(depth_m: f64) -> Self {
        Self { up: DVec3::NEG_Z, datum_height_m: depth_m }
    }

    pub(crate) fn new(ground: &Ground, motion: &Motion) -> Self {
        Self {
            up: motion.world_from_body.inverse() * ground.normal_ned,
            datum_height_m: (motion.datum_ned_m - ground.point_ned_m).dot(ground.normal_ned),
        }
    }
}

impl Images {
    pub(super) fn new(strips: &[Strip]) -> Self {
        let area_m2: f64 = strips.iter().map(Strip::area_m2).sum();
        let width_m: f64 = strips.iter().map(Strip::width_m).sum();
        let half_span_m =
            strips.iter().flat_map(|strip| strip.ends).map(|end| end.y.abs()).fold(0.0, f64::max);
        let top_m = TOP_SPANS * 2.0 * half_span_m;
        let heights_m =
            std::iter::successors(Some(LEAST_HEIGHT_CHORDS * area_m2 / width_m), |m| Some(m * RUNG_RATIO));
        let rung = |height_m: f64| {
            let entries = |at: usize, from: usize| influence(&strips[at], &strips[from], height_m);
            (height_m, Matrix::new(strips.len(), strips.len(), entries))
        };
        Self { rungs: heights_m.take_while(|height_m| *height_m < top_m).map(rung).collect(), top_m }
    }

    /// The images of the strips that are `kept`.
    pub(super) fn reduced_to(&self, kept: &[usize]) -> Self {
        let reduced = |matrix: &Matrix| {
            Matrix::new(kept.len(), kept.len(), |at, from| matrix.entries::<5>(kept[at], kept[from]))
        };
        Self {
            rungs: self.rungs.iter().map(|(m, matrix)| (*m, reduced(matrix))).collect(),
            top_m: self.top_m,
        }
    }

    pub(super) fn cushion(
        &self,
        index: usize,
        strip: &Strip,
        plane: &Plane,
        circulation: &Column,
    ) -> Option<Cushion> {
        let height_m = (plane.datum_height_m + strip.quarter_chord.dot(plane.up))
            .max(LEAST_HEIGHT_CHORDS * strip.chord_m)
            .max(self.rungs.first()?.0);
        if height_m >= self.top_m {
            return None;
        }
        let above = self.rungs.partition_point(|(rung_m, _)| *rung_m <= height_m);
        let read = |rung: usize| match self.rungs.get(rung) {
            Some((rung_m, matrix)) => (*rung_m, matrix.times(index, circulation)),
            None => (self.top_m, [0.0; 5]),
        };
        let ((low_m, low), (high_m, high)) = (read(above - 1), read(above));
        // The effect is nearly straight against one over the height. It is that of a level
        // aircraft, faded as the aircraft tilts.
        let (share, level) = ((1.0 - low_m / height_m) / (1.0 - low_m / high_m), plane.up.z * plane.up.z);
        let [front, rear, x, y, z] =
            std::array::from_fn(|row| level * (low[row] + share * (high[row] - low[row])));
        Some(Cushion { downwash_m_s: [front, rear], tilting_m_s: DVec3::new(x, y, z) })
    }
}

/// What unit circulation on `from` does to `at`, when the ground is `height_m` below `at`.
fn influence(at: &Strip, from: &Strip, height_m: f64) -> [f64; 5] {
    let ground_z = at.quarter_chord.z + height_m;
    // What would be underground, were the aircraft level, is taken to be just above it.
    let reflect = |point: DVec3| point.with_z(ground_z + (ground_z - point.z).max(0.2 * height_m));
    let image = Horseshoe::new(from, 0.25).image(reflect);
    let [front, rear] =
        SAMPLES.map(|x| -image.velocity(vortex::point(at, x), vortex::least_core_m(at)).dot(at.normal));
    let tilting = image.tilting_velocity(at);
    [front, rear, tilting.x, tilting.y, tilting.z]
}
