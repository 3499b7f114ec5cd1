//! Arithmetic on several strips at once.
//!
//! Every operation here is one that IEEE 754 rounds exactly, and no sum is ever taken across lanes. So
//! the result is the same whichever instructions a processor has.

use std::ops::{Add, AddAssign, Mul, Sub};

use glam::DVec3;

use crate::Wrench;
use crate::mechanics::Airflow;

pub(super) use super::vector::{Lanes, WIDTH};

pub(super) const ZERO: Lanes = Lanes::splat(0.0);
pub(super) const ONE: Lanes = Lanes::splat(1.0);
/// Keeps a divisor from zero, and is far below anything that matters.
pub(super) const TINY: f32 = 1e-20;
/// Denormal numbers are very slow, and every lag would decay through them at rest.
const NEGLIGIBLE: f32 = 1e-9;

/// Which items a group of lanes stands for. The lanes past the end repeat the last item, so that they
/// compute nothing strange.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub(super) first: usize,
    /// Of those that are not repeats.
    pub(super) count: usize,
}

impl Group {
    /// A lone item, in every lane.
    pub(super) const ONE: Self = Self { first: 0, count: 1 };

    pub(super) fn all(items: usize) -> impl Iterator<Item = Self> + Clone {
        (0..items).step_by(WIDTH).map(move |first| Self { first, count: WIDTH.min(items - first) })
    }

    pub(super) fn each<T>(self, of: impl Fn(usize) -> T) -> [T; WIDTH] {
        std::array::from_fn(|lane| of(self.first + lane.min(self.count - 1)))
    }

    pub(super) fn number(self, of: impl Fn(usize) -> f64) -> Lanes {
        Lanes::from_array(self.each(|item| of(item) as f32))
    }

    pub(super) fn vector(self, of: impl Fn(usize) -> DVec3) -> Vectors {
        let all = self.each(of);
        let along = |axis: usize| Lanes::from_array(all.map(|vector| vector[axis] as f32));
        Vectors { x: along(0), y: along(1), z: along(2) }
    }
}

pub(super) fn lane(lanes: Lanes, index: usize) -> f64 {
    lanes.as_array()[index].into()
}

#[inline(always)]
pub(super) fn flushed(value: Lanes) -> Lanes {
    value.abs().is_under(Lanes::splat(NEGLIGIBLE)).select(ZERO, value)
}

/// 1 or -1, by the sign bit.
#[inline(always)]
pub(super) fn sign(value: Lanes) -> Lanes {
    ONE.copysign(value)
}

/// As [`crate::smoothstep`], for a value that runs from 0 to 1 between the two ends.
#[inline(always)]
pub(super) fn ease(share: Lanes) -> Lanes {
    let share = share.within(ZERO, ONE);
    share * share * (3.0 - 2.0 * share)
}

/// As [`crate::lag_share`], for a step of `travel` against a lag of `length`.
#[inline(always)]
pub(super) fn lag_share(travel: Lanes, length: Lanes) -> Lanes {
    travel / (travel + length)
}

/// A vector in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vectors {
    pub(super) x: Lanes,
    pub(super) y: Lanes,
    pub(super) z: Lanes,
}

impl Vectors {
    #[inline(always)]
    pub(super) fn splat(vector: DVec3) -> Self {
        let vector = vector.as_vec3();
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    pub(super) fn lane(&self, index: usize) -> DVec3 {
        DVec3::new(lane(self.x, index), lane(self.y, index), lane(self.z, index))
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> Lanes {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub(super) fn length(self) -> Lanes {
        self.dot(self).sqrt()
    }

    /// Moved forward by `by_m`.
    #[inline(always)]
    pub(super) fn ahead(self, by_m: Lanes) -> Self {
        Self { x: self.x + by_m, ..self }
    }

    #[inline(always)]
    pub(super) fn flushed(self) -> Self {
        Self { x: flushed(self.x), y: flushed(self.y), z: flushed(self.z) }
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Lanes> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Lanes) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// A [`Wrench`] in each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Wrenches {
    pub(super) force_n: Vectors,
    moment_nm: Vectors,
}

impl Wrenches {
    #[inline(always)]
    pub(super) fn at(point: Vectors, force_n: Vectors) -> Self {
        Self { force_n, moment_nm: point.cross(force_n) }
    }

    #[inline(always)]
    pub(super) fn lane(&self, index: usize) -> Wrench {
        Wrench { force_n: self.force_n.lane(index), moment_nm: self.moment_nm.lane(index) }
    }
}

impl AddAssign for Wrenches {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        (self.force_n, self.moment_nm) = (self.force_n + other.force_n, self.moment_nm + other.moment_nm);
    }
}

/// An [`Airflow`], to be read at a point in each lane.
pub(super) struct Airflows {
    pub(super) density_kg_m3: f32,
    at_datum_m_s: Vectors,
    /// How it changes for each metre forward, right and down.
    gradient_per_s: [Vectors; 3],
}

impl Airflows {
    pub(super) fn new(airflow: &Airflow) -> Self {
        Self {
            density_kg_m3: airflow.density_kg_m3 as f32,
            at_datum_m_s: Vectors::splat(airflow.at(DVec3::ZERO)),
            gradient_per_s: [0, 1, 2].map(|axis| Vectors::splat(airflow.gradient_per_s.col(axis))),
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, point: Vectors) -> Vectors {
        let [forward, right, down] = self.gradient_per_s;
        self.at_datum_m_s + forward * point.x + right * point.y + down * point.z
    }
}
