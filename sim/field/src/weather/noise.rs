//! Chance without state: the same seed and place always give the same numbers.

use glam::{DVec3, I64Vec3};

/// Neighbouring values of [`smooth`] are correlated as exp(-(distance / this)^2). It follows from
/// the curvature of the blend's autocorrelation, and is the square root of 13/21.
pub(super) const FEATURE_SIZE: f64 = 0.786_8;
/// The standard deviation of [`smooth`]: a uniform variance of 1/3, of which blending along each
/// axis leaves 26/35.
pub(super) const DEVIATION: f64 = 0.369_65;

/// Vectors spread evenly through a cube. Picking one is far cheaper than making one, and
/// the padding lets one instruction work on all of it.
static PALETTE: [[f32; 4]; 256] = {
    const fn spread(index: usize) -> f32 {
        ((index % 256) as f32 + 0.5) / 128.0 - 1.0
    }
    let (mut palette, mut index) = ([[0.0; 4]; 256], 0);
    while index < palette.len() {
        // These strides leave the three parts uncorrelated.
        palette[index] = [spread(index), spread(71 * index), spread(119 * index), 0.0];
        index += 1;
    }
    palette
};

/// A seed for a purpose of its own.
#[inline]
pub(super) fn branch(seed: u64, purpose: u64) -> u64 {
    scramble(scramble(seed).wrapping_add(purpose))
}

/// The finaliser of SplitMix64.
#[inline]
fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Steps `cell` away from `key`, by strides so large and unrelated that no two cells meet.
#[inline]
fn key_of(key: u64, cell: I64Vec3) -> u64 {
    const STRIDES: I64Vec3 =
        I64Vec3::new(0x1e37_79b9_7f4a_7c15, 0x42b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9);
    let steps = cell.wrapping_mul(STRIDES);
    key.wrapping_add_signed(steps.x.wrapping_add(steps.y).wrapping_add(steps.z))
}

/// Three numbers from 0 to 1, unrelated to each other and to those of any other cell.
#[inline]
pub(super) fn white(seed: u64, cell: I64Vec3) -> DVec3 {
    const STEPS: u32 = 1 << 21;
    let bits = scramble(key_of(seed, cell));
    let third = |shift: u32| f64::from((bits >> shift) as u32 % STEPS) / f64::from(STEPS);
    DVec3::new(third(0), third(21), third(42))
}

/// Three unrelated fields from -1 to 1, with features about one unit across.
#[inline(always)]
pub(super) fn smooth(seed: u64, point: DVec3) -> DVec3 {
    // Adding this rounds to a whole number, which lands in the low bits. It saves a `floor`,
    // which is a call on processors without SSE4.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let rounded = point - 0.5 + ROUNDER;
    let key = key_of(seed, I64Vec3::from_array(rounded.to_array().map(|part| part.to_bits().cast_signed())));
    let within = (point - (rounded - ROUNDER)).clamp(DVec3::ZERO, DVec3::ONE);
    let blend = (within * within * (3.0 - 2.0 * within)).as_vec3();

    let corner = |x, y, z| PALETTE[(scramble(key_of(key, I64Vec3::new(x, y, z))) >> 56) as usize];
    let edge = |y, z| mix(corner(0, y, z), corner(1, y, z), blend.x);
    let [x, y, z, _] =
        mix(mix(edge(0, 0), edge(1, 0), blend.y), mix(edge(0, 1), edge(1, 1), blend.y), blend.z);
    DVec3::new(x.into(), y.into(), z.into())
}

#[inline]
fn mix(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    std::array::from_fn(|part| from[part] + (to[part] - from[part]) * share)
}
