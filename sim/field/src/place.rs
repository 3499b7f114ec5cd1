//! Where a field is on the Earth.

use glam::DVec3;

/// The WGS 84 ellipsoid.
const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// A position as a satellite receiver gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// North of the equator.
    pub latitude_rad: f64,
    /// East of Greenwich.
    pub longitude_rad: f64,
    /// Above the sea.
    pub altitude_m: f64,
}

/// From its three figures, in order.
impl From<[f64; 3]> for Place {
    fn from([latitude_rad, longitude_rad, altitude_m]: [f64; 3]) -> Self {
        Self { latitude_rad, longitude_rad, altitude_m }
    }
}

impl Place {
    /// The place at `offset_ned_m` from this one, taking the Earth to be flat between them.
    #[must_use]
    pub fn offset(self, offset_ned_m: DVec3) -> Self {
        let (sin, cos) = libm::sincos(self.latitude_rad);
        let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
        let east_radius_m = EQUATORIAL_RADIUS_M / squash.sqrt();
        let north_radius_m = east_radius_m * (1.0 - ECCENTRICITY_SQUARED) / squash;
        let longitude_rad = self.longitude_rad + offset_ned_m.y / (east_radius_m * cos);
        Self {
            latitude_rad: self.latitude_rad + offset_ned_m.x / north_radius_m,
            longitude_rad: libm::remainder(longitude_rad, std::f64::consts::TAU),
            altitude_m: self.altitude_m - offset_ned_m.z,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_45_degrees_a_degree_has_its_tabulated_lengths() {
        let home = Place {
            latitude_rad: 45_f64.to_radians(),
            longitude_rad: 179.5_f64.to_radians(),
            altitude_m: 10.0,
        };
        let away = home.offset(DVec3::new(111_132.0, 78_847.0, -5.0));
        assert!((away.latitude_rad.to_degrees() - 46.0).abs() < 1e-5);
        assert!((away.longitude_rad.to_degrees() + 179.5).abs() < 1e-5);
        assert_eq!(away.altitude_m, 15.0);
    }
}
