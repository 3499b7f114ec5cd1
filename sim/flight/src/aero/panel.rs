//! Whole lifting surfaces, and the dead air behind one that has stalled.
//!
//! This is what blankets a tailplane behind a stalled wing, and a rudder above a tailplane in a spin.

use std::ops::Range;

use glam::DVec3;
use tipstall_airframe::{Airframe, Strip};

use super::lanes::{Lanes, ONE, TINY, Vectors, ZERO};
use super::vortex;

/// Estimates from the wakes of plates: how much of the air's speed is lost just behind one, and
/// how fast the wake widens as it fills in.
const DEEPEST_LOSS: f32 = 0.7;
const SPREAD: f32 = 0.12;
/// A stalled surface's wake is this thick even when it is edge on, in chords.
const LEAST_THICKNESS: f32 = 0.15;

/// One side of one part: half a wing or tailplane, or a fin.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) strips: Range<usize>,
    /// Each of those strips' share of its area.
    pub(super) area_shares: Vec<f64>,
    /// How far forward its rearmost point is.
    pub(super) tail_x_m: f64,
    nose_x_m: f64,
    /// The middle of its first strip's chord, and from there to that of its last.
    root: DVec3,
    span: DVec3,
    normal: DVec3,
    chord_m: f64,
}

impl Panel {
    pub(super) fn all(strips: &[Strip], airframe: &Airframe) -> Vec<Self> {
        let part = |strip: &Strip| airframe.segments[strip.segment].part;
        let mut start = 0;
        let panel = |own: &[Strip]| {
            let [root, tip] = [0, own.len() - 1].map(|end| vortex::point(&own[end], 0.5));
            let edge_x = |share| own.iter().map(move |strip| vortex::point(strip, share).x);
            let area_m2: f64 = own.iter().map(Strip::area_m2).sum();
            start += own.len();
            Self {
                strips: start - own.len()..start,
                area_shares: own.iter().map(|strip| strip.area_m2() / area_m2).collect(),
                tail_x_m: edge_x(1.0).fold(f64::MAX, f64::min),
                nose_x_m: edge_x(0.0).fold(f64::MIN, f64::max),
                root,
                span: tip - root,
                normal: own
                    .iter()
                    .map(|strip| strip.normal * strip.area_m2())
                    .sum::<DVec3>()
                    .normalize_or_zero(),
                chord_m: area_m2 / own.iter().map(Strip::width_m).sum::<f64>(),
            }
        };
        strips.chunk_by(|a, b| part(a) == part(b)).map(panel).collect()
    }

    /// Whether the strip at `index` is this panel's own, or on a surface that carries it on.
    pub(super) fn is_continued_by(&self, index: usize, strip: &Strip) -> bool {
        let is_abreast =
            vortex::point(strip, 0.0).x > self.tail_x_m && vortex::point(strip, 1.0).x < self.nose_x_m;
        let off_plane_m = (strip.quarter_chord - self.root).dot(self.normal).abs();
        let is_in_line = self.normal.dot(strip.normal).abs() > 0.8 && off_plane_m < 0.3 * self.chord_m;
        self.strips.contains(&index) || is_abreast && is_in_line
    }

    /// The share of the air's speed that is lost at `point` if this panel is fully stalled.
    /// `downwind` is the air's direction.
    #[inline(always)]
    pub(super) fn wake_loss(&self, point: Vectors, downwind: Vectors) -> Lanes {
        let (offset, span, chord_m) =
            (point - Vectors::splat(self.root), Vectors::splat(self.span), self.chord_m as f32);
        let across = span - downwind * span.dot(downwind);
        let nearest = (offset.dot(across) / across.dot(across).at_least(TINY)).within(ZERO, ONE);
        let offset = offset - span * nearest;
        let behind_m = offset.dot(downwind).at_least(ZERO);
        let start_m = 0.5 * chord_m * (Vectors::splat(self.normal).dot(downwind).abs() + LEAST_THICKNESS);
        let half_thickness_m = start_m + SPREAD * behind_m;
        let off_centre = (offset.dot(offset) - behind_m * behind_m) / (half_thickness_m * half_thickness_m);
        let formed = (behind_m / (0.2 * chord_m)).at_most(ONE);
        DEEPEST_LOSS * formed * (start_m / half_thickness_m).sqrt() * (1.0 - off_centre).at_least(ZERO)
    }
}
