//! Trees, scattered over a rectangle.

use glam::{DVec2, DVec3};
use rand::Rng;

use crate::terrain::Terrain;

/// A broadleaf tree: a round crown on an upright trunk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tree {
    /// Where the trunk meets the ground.
    pub foot_ned_m: DVec3,
    /// The middle of the crown.
    pub crown_ned_m: DVec3,
    /// The crown's radius.
    pub crown_radius_m: f64,
    /// The trunk's radius.
    pub trunk_radius_m: f64,
}

pub(crate) struct Grove {
    pub(crate) centre_m: DVec2,
    /// Along its heading, then across.
    pub(crate) size_m: DVec2,
    pub(crate) heading_rad: f64,
    pub(crate) trees: u32,
    pub(crate) height_m: f64,
}

impl Grove {
    pub(crate) fn plant(&self, terrain: &Terrain, random: &mut impl Rng) -> Tree {
        let within = DVec2::new(random.random(), random.random()) - 0.5;
        let foot_ned_m =
            terrain.point(self.centre_m + DVec2::from_angle(self.heading_rad).rotate(within * self.size_m));
        let height_m = self.height_m * random.random_range(0.6..1.3);
        let crown_radius_m = height_m * random.random_range(0.43..0.56);
        Tree {
            foot_ned_m,
            crown_ned_m: foot_ned_m + DVec3::Z * (crown_radius_m - height_m),
            crown_radius_m,
            trunk_radius_m: height_m * 0.018,
        }
    }
}
