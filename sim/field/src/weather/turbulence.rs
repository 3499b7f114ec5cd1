//! Eddies and gusts: a frozen pattern that the wind carries past (Taylor's hypothesis).

use std::f64::consts::PI;

use glam::{DMat3, DVec2, DVec3, Vec2Swizzles};

use super::noise;

/// Each size of eddy is this much larger than the last.
const SIZE_RATIO: f64 = 3.5;
const SIZES: u64 = 6;
/// Small enough to differ across the span of a park flyer.
const SMALLEST_EDDY_M: f64 = 1.0;
/// A gust takes several seconds to pass.
const GUST_M: f64 = 60.0;
/// A rotation that each size adds to the last, so that no lattice lines up with a level flight.
const TILT: DMat3 = DMat3::from_cols_array(&[0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6]);
const FOOT_M: f64 = 0.3048;
/// The standard's wind speed is that at 20 ft.
pub(super) const STANDARD_HEIGHT_M: f64 = 20.0 * FOOT_M;

/// The strength and size of the eddies at one height.
pub(super) struct Eddies {
    /// The standard deviation of the wind: level, then vertical.
    deviations_m_s: DVec2,
    /// The distance over which its correlation falls to 1/e: level, then vertical.
    lengths_m: DVec2,
}

impl Eddies {
    /// The low-altitude Dryden figures of MIL-F-8785C, which hold from 10 to 1000 ft and are held
    /// beyond. `wind_m_s` is at [`STANDARD_HEIGHT_M`].
    pub(super) fn dryden(wind_m_s: f64, height_m: f64) -> Self {
        let height_ft = (height_m / FOOT_M).clamp(10.0, 1000.0);
        let flattening = libm::exp(-0.4 * libm::log(0.177 + 0.000_823 * height_ft));
        let (vertical_m_s, scale_m) = (0.1 * wind_m_s, height_ft * FOOT_M);
        Self {
            deviations_m_s: vertical_m_s * DVec2::new(flattening, 1.0),
            // Dryden's crosswise correlation, (1 - r / 2L) exp(-r / L), is 1/e at 0.62 L.
            lengths_m: scale_m * DVec2::new(flattening * flattening * flattening, 0.62),
        }
    }

    /// Mixes in a `share` of the eddies that a crest sheds, which are alike in all directions.
    pub(super) fn stirred(self, share: f64, deviation_m_s: f64, length_m: f64) -> Self {
        Self {
            deviations_m_s: self.deviations_m_s
                + share * (deviation_m_s - self.deviations_m_s).max(DVec2::ZERO),
            lengths_m: self.lengths_m.lerp(DVec2::splat(length_m), share),
        }
    }

    /// Their velocity at `point_m`, which is measured in axes that drift with them.
    pub(super) fn velocity_m_s(&self, seed: u64, point_m: DVec3) -> DVec3 {
        // An exponential correlation is a mixture of Gaussian ones, in which those smaller than s
        // carry erf(s / 2L) of the variance. The parabola is an approximation to that.
        let per_m = 0.5 / (PI.sqrt() * self.lengths_m);
        let mut point = point_m * (noise::FEATURE_SIZE / SMALLEST_EDDY_M);
        let (mut limit_m, mut left) = (SMALLEST_EDDY_M * SIZE_RATIO.sqrt(), DVec2::ONE);
        let mut sum = DVec3::ZERO;
        for size in 0..SIZES {
            let root = if size + 1 < SIZES { (1.0 - limit_m * per_m).max(DVec2::ZERO) } else { DVec2::ZERO };
            let larger = root * root;
            point = TILT * point;
            sum += noise::smooth(noise::branch(seed, size), point) * (left - larger).map(f64::sqrt).xxy();
            if larger == DVec2::ZERO {
                break;
            }
            (point, limit_m, left) = (point * SIZE_RATIO.recip(), limit_m * SIZE_RATIO, larger);
        }
        sum * self.deviations_m_s.xxy() / noise::DEVIATION
    }
}

/// From -1 in the deepest lull to 1 in the strongest gust, at `point_m` in the drifting axes.
pub(super) fn gust(seed: u64, point_m: DVec3) -> f64 {
    noise::smooth(noise::branch(seed, SIZES), TILT * point_m / GUST_M).x
}
