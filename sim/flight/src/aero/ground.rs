//! Ground effect: what the image of the aircraft's vortices, below the ground, does to each strip.
//!
//! Images are worked out beforehand for a ladder of heights. Each strip then reads the ladder at
//! its own height, so a low wing tip is pushed up more than a high one.

use std::sync::{Arc, OnceLock};

use glam::DVec3;
use tipstall_airframe::Strip;
use tipstall_field::Ground;

use super::lanes::{Lanes, TINY, Vectors, ZERO};
use super::matrix::{Column, Matrix};
use super::vortex::{self, Horseshoe, SAMPLES};
use crate::Motion;

/// Each rung of the ladder is this much higher than the one below.
const RUNG_RATIO: f64 = 1.45;
/// Nearer than this the lattice is too coarse, and the effect is held at what it is here.
const LEAST_HEIGHT_CHORDS: f64 = 0.3;
/// By here the effect is under a hundredth, and has been faded out.
const TOP_SPANS: f64 = 1.5;

/// Rows are the downwash at the two samples, then the tilting velocity.
type Rung = Matrix<5>;

#[derive(Debug)]
pub(super) struct Images {
    /// The whole aircraft's, from the lowest up.
    ladder: Arc<[(f64, Rung)]>,
    top_m: f64,
    /// For a piece of it: which strips that has, and each rung's share of them once that has been needed.
    piece: Option<(Vec<usize>, Vec<OnceLock<Rung>>)>,
}

/// What the ground adds at each strip.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cushion {
    pub(super) downwash_m_s: [Lanes; 2],
    pub(super) tilting_m_s: Vectors,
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
            (height_m, Matrix::new(strips.len(), entries))
        };
        Self {
            ladder: heights_m.take_while(|height_m| *height_m < top_m).map(rung).collect(),
            top_m,
            piece: None,
        }
    }

    /// The images of the strips that are `kept`.
    pub(super) fn reduced_to(&self, kept: &[usize]) -> Self {
        let of_the_whole = |index: &usize| self.piece.as_ref().map_or(*index, |(strips, _)| strips[*index]);
        let rungs = self.ladder.iter().map(|_| OnceLock::new()).collect();
        Self {
            ladder: self.ladder.clone(),
            top_m: self.top_m,
            piece: Some((kept.iter().map(of_the_whole).collect(), rungs)),
        }
    }

    fn rung(&self, index: usize) -> &Rung {
        let whole = &self.ladder[index].1;
        self.piece.as_ref().map_or(whole, |(strips, rungs)| {
            rungs[index]
                .get_or_init(|| Matrix::new(strips.len(), |at, from| whole.entries(strips[at], strips[from])))
        })
    }

    /// For the strips of one `group`, which are at `quarter_chord`.
    #[inline(always)]
    pub(super) fn cushion(
        &self,
        group: usize,
        (quarter_chord, chord_m): (Vectors, Lanes),
        plane: &Plane,
        circulation: &Column,
    ) -> Option<Cushion> {
        let height_m = (plane.datum_height_m as f32 + quarter_chord.dot(Vectors::splat(plane.up)))
            .at_least(LEAST_HEIGHT_CHORDS as f32 * chord_m)
            .at_least(self.ladder.first()?.0 as f32);
        let is_near = height_m.is_under(Lanes::splat(self.top_m as f32)).any();
        // It is that of a level aircraft, faded as the aircraft tilts.
        is_near.then(|| self.read(group, height_m, (plane.up.z * plane.up.z) as f32, circulation))
    }

    /// The effect is nearly straight against one over the height, so each strip takes a share of the rungs
    /// on either side of it.
    #[inline(always)]
    fn read(&self, group: usize, height_m: Lanes, level: f32, circulation: &Column) -> Cushion {
        let nearness_of =
            |rung: usize| self.ladder.get(rung).map_or(self.top_m, |(rung_m, _)| *rung_m).recip() as f32;
        let (nearness, mut sums) = (1.0 / height_m, [ZERO; 5]);
        for rung in 0..self.ladder.len() {
            let (own, above) = (nearness_of(rung), nearness_of(rung + 1));
            let mut share = (nearness - above) / (own - above).max(TINY);
            if let Some(below) = rung.checked_sub(1).map(nearness_of) {
                share = share.at_most((below - nearness) / (below - own));
            }
            if share.is_over(ZERO).any() {
                let (effects, share) =
                    (self.rung(rung).times(group, circulation), level * share.at_least(ZERO));
                sums.iter_mut().zip(effects).for_each(|(sum, effect)| *sum += share * effect);
            }
        }
        let [front, rear, x, y, z] = sums;
        Cushion { downwash_m_s: [front, rear], tilting_m_s: Vectors { x, y, z } }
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
