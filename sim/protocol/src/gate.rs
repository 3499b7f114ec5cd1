//! What a race is flown through.

use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An upright rectangle, to be flown through one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Gate {
    /// Its middle.
    #[schemars(with = "[f64; 3]")]
    pub centre_ned_m: DVec3,
    /// The way through it, clockwise from north.
    pub heading_rad: f64,
    /// From side to side.
    pub width_m: f64,
    /// From its sill to its top.
    pub height_m: f64,
}

impl Gate {
    /// Whether the straight line between these points goes through it, the right way.
    pub fn is_passed(&self, from_ned_m: DVec3, to_ned_m: DVec3) -> bool {
        let [from, to] = [from_ned_m, to_ned_m].map(|point| self.locate(point));
        let crossing = from.lerp(to, from.x / (from.x - to.x));
        from.x < 0.0
            && to.x >= 0.0
            && crossing.y.abs() <= self.width_m / 2.0
            && crossing.z.abs() <= self.height_m / 2.0
    }

    /// How far beyond it, to the right of its middle, and below that.
    pub fn locate(&self, point_ned_m: DVec3) -> DVec3 {
        let offset_m = point_ned_m - self.centre_ned_m;
        DVec2::from_angle(-self.heading_rad).rotate(offset_m.truncate()).extend(offset_m.z)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gate_counts_only_from_the_front_and_within_its_frame() {
        let centre_ned_m = DVec3::new(10.0, 0.0, -5.0);
        let gate = Gate { centre_ned_m, heading_rad: 90_f64.to_radians(), width_m: 8.0, height_m: 6.0 };
        let through = |offset: DVec3, way: f64| {
            gate.is_passed(centre_ned_m + offset - DVec3::Y * way, centre_ned_m + offset + DVec3::Y * way)
        };
        assert!(through(DVec3::new(3.9, 0.0, 2.9), 1.0));
        assert!(
            !through(DVec3::ZERO, -1.0) && !through(DVec3::X * 4.1, 1.0) && !through(DVec3::Z * -3.1, 1.0)
        );
        assert!(!through(DVec3::Y * 2.0, 1.0));
    }
}
