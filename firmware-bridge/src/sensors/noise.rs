//! Seeded Gaussian noise.

use std::f64::consts::TAU;

use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub(super) struct Noise(Pcg32);

impl Noise {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// By the Box-Muller transform.
    pub(super) fn normal(&mut self, deviation: f64) -> f64 {
        let [radius, turn]: [f64; 2] = self.0.random();
        deviation * (-2.0 * libm::log(1.0 - radius)).sqrt() * libm::cos(TAU * turn)
    }

    pub(super) fn vector(&mut self, deviation: f64) -> DVec3 {
        [(); 3].map(|()| self.normal(deviation)).into()
    }
}
