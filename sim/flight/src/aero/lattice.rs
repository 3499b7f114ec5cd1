//! Weissinger's lifting line: how each strip's horseshoe vortex moves the air at every other.

use std::f64::consts::PI;

use glam::DVec3;
use nalgebra::DMatrix;
use tipstall_airframe::Strip;

/// A vortex has a core of this share of its strip's width, where it passes another surface.
/// Within one surface a core would take away the end-plate effect.
const CORE_WIDTHS: f64 = 0.25;
/// Only keeps a point that lies on a vortex finite.
const HAIRLINE_CORE_M: f64 = 1e-5;

/// Sound geometry needs corrections of about 1 at the most.
const MOST_GAIN: f64 = 10.0;

/// Square matrices over the strips, by rows. None depends on the airspeed.
#[derive(Debug)]
pub(super) struct Lattice {
    count: usize,
    /// Downwash at three-quarter chord for unit circulation, less a strip's own two-dimensional
    /// share, which its polar holds already.
    downwash: Vec<f64>,
    /// Velocity at quarter chord for unit circulation.
    induced: Vec<DVec3>,
    /// Turns each strip's shortfall of circulation into the change that removes them all.
    /// Without it, narrow tip strips make a plain lag unstable.
    correction: Vec<f64>,
    /// Averages over about a chord of span. A strip that stalled alone would give a sawtooth
    /// of lift that grows finer with the strips.
    smoothing: Vec<f64>,
}

impl Lattice {
    pub(super) fn new(strips: &[Strip]) -> Self {
        let count = strips.len();
        let pairs = || strips.iter().flat_map(|at| strips.iter().map(move |from| (at, from)));
        let mut downwash: Vec<f64> = pairs()
            .map(|(at, from)| -horseshoe(from, at.three_quarter_chord, core_m(at, from)).dot(at.normal))
            .collect();

        // Transposed, so that the inverse's column-major storage reads as rows.
        let response =
            DMatrix::from_fn(count, count, |from, at| PI * strips[at].chord_m * downwash[at * count + from]);
        let correction = match response
            .try_inverse()
            .filter(|inverse| inverse.iter().all(|gain| gain.abs() < MOST_GAIN))
        {
            Some(inverse) => {
                for (index, strip) in strips.iter().enumerate() {
                    downwash[index * count + index] -= 1.0 / (PI * strip.chord_m);
                }
                inverse
            }
            // Surfaces that lie on each other have no solution together: uncouple them.
            None => {
                downwash.fill(0.0);
                DMatrix::identity(count, count)
            }
        };
        Self {
            count,
            downwash,
            induced: pairs().map(|(at, from)| horseshoe(from, at.quarter_chord, core_m(at, from))).collect(),
            correction: correction.as_slice().to_vec(),
            smoothing: strips.iter().flat_map(|at| smoothing_weights(at, strips)).collect(),
        }
    }

    pub(super) fn downwash(&self, strip: usize, circulation: &[f64]) -> f64 {
        dot(self.row(&self.downwash, strip), circulation)
    }

    pub(super) fn induced(&self, strip: usize, circulation: &[f64]) -> DVec3 {
        self.row(&self.induced, strip).iter().zip(circulation).map(|(unit, strength)| *unit * *strength).sum()
    }

    pub(super) fn correction(&self, strip: usize, shortfall: &[f64]) -> f64 {
        dot(self.row(&self.correction, strip), shortfall)
    }

    pub(super) fn smoothed(&self, strip: usize, values: &[f64]) -> f64 {
        dot(self.row(&self.smoothing, strip), values)
    }

    fn row<'a, T>(&self, matrix: &'a [T], strip: usize) -> &'a [T] {
        &matrix[strip * self.count..][..self.count]
    }
}

fn dot(row: &[f64], values: &[f64]) -> f64 {
    row.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

fn core_m(at: &Strip, from: &Strip) -> f64 {
    if at.surface == from.surface { HAIRLINE_CORE_M } else { CORE_WIDTHS * from.width_m() }
}

fn smoothing_weights(at: &Strip, strips: &[Strip]) -> Vec<f64> {
    let weight = |other: &Strip| {
        let nearness = 1.0 - at.quarter_chord.distance(other.quarter_chord) / at.chord_m;
        let alongside = at.surface == other.surface && at.normal.dot(other.normal).abs() > 0.5;
        if alongside { other.width_m() * nearness.max(0.0) } else { 0.0 }
    };
    let total: f64 = strips.iter().map(weight).sum();
    strips.iter().map(|other| weight(other) / total).collect()
}

/// The velocity at `point` from unit circulation round `strip`'s quarter-chord line and the two
/// legs that trail straight aft from its ends, by Biot and Savart with a Scully core.
fn horseshoe(strip: &Strip, point: DVec3, core_m: f64) -> DVec3 {
    let [from_start, from_end] = strip.ends.map(|end| point - end);
    let cosine = |along: DVec3, from: DVec3| along.dot(from.normalize_or_zero());
    let swirl = |along: DVec3, from: DVec3| {
        let round = along.cross(from);
        round / (4.0 * PI * (round.length_squared() + core_m * core_m))
    };
    let leg = |from: DVec3| swirl(DVec3::NEG_X, from) * (1.0 + cosine(DVec3::NEG_X, from));
    let span = (from_start - from_end).normalize();
    swirl(span, from_start) * (cosine(span, from_start) - cosine(span, from_end)) + leg(from_end)
        - leg(from_start)
}
