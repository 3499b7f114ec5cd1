//! The vocabulary that every model shares.

use std::ops::{Add, AddAssign, Mul, Sub};

use glam::{DMat3, DQuat, DVec3};
use tipstall_field::Ground;

/// The standard atmosphere at sea level.
pub(crate) const SEA_LEVEL_KG_M3: f64 = 1.225;
pub(crate) const AIR_VISCOSITY_PA_S: f64 = 1.79e-5;

/// Where a rigid body is and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Position of the airframe's datum.
    pub datum_ned_m: DVec3,
    /// Orientation of the airframe's axes.
    pub world_from_body: DQuat,
    /// Velocity of the datum.
    pub velocity_body_m_s: DVec3,
    /// Roll, pitch and yaw rates.
    pub rates_body_rad_s: DVec3,
}

impl Motion {
    /// The velocity of a point of the airframe, in the body frame.
    #[inline]
    pub fn velocity_at(&self, point_body: DVec3) -> DVec3 {
        self.velocity_body_m_s + self.rates_body_rad_s.cross(point_body)
    }

    /// Where a point of the airframe is in the world.
    #[inline]
    pub fn position_of(&self, point_body: DVec3) -> DVec3 {
        self.datum_ned_m + self.world_from_body * point_body
    }
}

/// The air and ground round an aircraft.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Surroundings {
    /// The air's density.
    pub air_density_kg_m3: f64,
    /// The ground below, if it is near enough to matter.
    pub ground: Option<Ground>,
    /// The wind at the airframe's datum.
    pub wind_body_m_s: DVec3,
    /// How the wind changes for each metre along the body axes, as columns.
    pub wind_gradient_body_per_s: DMat3,
}

impl Surroundings {
    /// Still air at sea level, far from the ground.
    pub fn aloft() -> Self {
        Self {
            air_density_kg_m3: SEA_LEVEL_KG_M3,
            ground: None,
            wind_body_m_s: DVec3::ZERO,
            wind_gradient_body_per_s: DMat3::ZERO,
        }
    }

    /// Still air at sea level, over `ground`.
    pub fn over(ground: Ground) -> Self {
        Self { ground: Some(ground), ..Self::aloft() }
    }
}

/// The air as a moving aircraft meets it, before the aircraft disturbs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Airflow {
    pub(crate) density_kg_m3: f64,
    at_datum_m_s: DVec3,
    pub(crate) gradient_per_s: DMat3,
}

impl Airflow {
    pub(crate) fn new(motion: &Motion, surroundings: &Surroundings) -> Self {
        let [x, y, z] = DVec3::AXES.map(|axis| motion.rates_body_rad_s.cross(axis));
        Self {
            density_kg_m3: surroundings.air_density_kg_m3,
            at_datum_m_s: surroundings.wind_body_m_s - motion.velocity_body_m_s,
            gradient_per_s: surroundings.wind_gradient_body_per_s - DMat3::from_cols(x, y, z),
        }
    }

    /// The air's velocity past a point of the airframe. In forward flight it points aft.
    pub(crate) fn at(&self, point_body: DVec3) -> DVec3 {
        self.at_datum_m_s + self.gradient_per_s * point_body
    }
}

/// A force, and a moment about the airframe's datum, in the body frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench {
    /// The force.
    pub force_n: DVec3,
    /// The moment about the datum.
    pub moment_nm: DVec3,
}

impl Wrench {
    /// A force acting at `point`.
    pub fn at(point: DVec3, force_n: DVec3) -> Self {
        Self { force_n, moment_nm: point.cross(force_n) }
    }

    pub(crate) fn couple(moment_nm: DVec3) -> Self {
        Self { force_n: DVec3::ZERO, moment_nm }
    }

    /// The moment about `point`.
    pub fn moment_about(&self, point: DVec3) -> DVec3 {
        self.moment_nm - point.cross(self.force_n)
    }

    /// Zero, if it is next to nothing. What decays for long ends in denormal numbers, which are very slow.
    pub(crate) fn flushed(self) -> Self {
        if self.force_n.length_squared() < 1e-30 { Self::default() } else { self }
    }

    pub(crate) fn total(wrenches: &[Self]) -> Self {
        wrenches.iter().fold(Self::default(), |sum, wrench| sum + *wrench)
    }
}

impl Add for Wrench {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { force_n: self.force_n + other.force_n, moment_nm: self.moment_nm + other.moment_nm }
    }
}

impl AddAssign for Wrench {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Wrench {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Wrench {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { force_n: self.force_n * factor, moment_nm: self.moment_nm * factor }
    }
}

/// Repeats `step` until the load that it returns stops changing. A stalled flow may never quite.
pub(crate) fn settle(mut step: impl FnMut() -> Wrench) -> Wrench {
    const MOST_STEPS: u32 = 500;
    const STILL: f64 = 2e-6;
    let (mut load, mut still_steps) = (step(), 0);
    for _ in 0..MOST_STEPS {
        let before = std::mem::replace(&mut load, step());
        let size = |wrench: Wrench| wrench.force_n.length() + wrench.moment_nm.length();
        still_steps = if size(load - before) <= STILL * size(load) { still_steps + 1 } else { 0 };
        // One still step may be only the turn of a swing.
        if still_steps == 4 {
            break;
        }
    }
    load
}
