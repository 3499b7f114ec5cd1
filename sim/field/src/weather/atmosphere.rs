//! The density of dry air, from the standard atmosphere's troposphere (ISO 2533), which reaches 11 km.

/// The standard atmosphere at sea level.
const SEA_LEVEL_K: f64 = 288.15;
const SEA_LEVEL_KG_M3: f64 = 1.225;
const LAPSE_K_M: f64 = 0.0065;
/// Pressure goes as temperature to this power, which is g / (R lapse).
const PRESSURE_POWER: f64 = 5.255_88;
const FREEZING_K: f64 = 273.15;
const TROPOPAUSE_M: f64 = 11_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Atmosphere {
    /// At the strip.
    density_kg_m3: f64,
    /// The share of the strip's absolute temperature that is lost with each metre above it.
    cooling_per_m: f64,
}

impl Atmosphere {
    /// The pressure is standard for the elevation, and so is the temperature unless it is given.
    pub(crate) fn new(elevation_m: f64, temperature_c: Option<f64>) -> Self {
        let standard_k = SEA_LEVEL_K - LAPSE_K_M * elevation_m;
        let actual_k = temperature_c.map_or(standard_k, |celsius| celsius + FREEZING_K);
        let pressure_ratio = libm::pow(standard_k / SEA_LEVEL_K, PRESSURE_POWER);
        Self {
            density_kg_m3: SEA_LEVEL_KG_M3 * pressure_ratio * (SEA_LEVEL_K / actual_k),
            cooling_per_m: LAPSE_K_M / actual_k,
        }
    }

    /// At `height_m` above the strip.
    pub(crate) fn density_kg_m3(&self, height_m: f64) -> f64 {
        // The binomial series of (1 - x)^n, which is within 0.05% and far cheaper than a power.
        const N: f64 = PRESSURE_POWER - 1.0;
        let x = self.cooling_per_m * height_m.clamp(-TROPOPAUSE_M, TROPOPAUSE_M);
        let series = [4.0, 3.0, 2.0, 1.0].iter().fold(1.0, |rest, k| 1.0 - (N + 1.0 - k) / k * x * rest);
        self.density_kg_m3 * series
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_the_standard_table_whether_the_model_or_the_field_is_high() {
        for (height_m, table) in [(0.0, 1.225), (1000.0, 1.1116), (3000.0, 0.9091), (11_000.0, 0.3639)] {
            for elevation_m in [0.0, height_m / 3.0] {
                let density = Atmosphere::new(elevation_m, None).density_kg_m3(height_m - elevation_m);
                assert!((density / table - 1.0).abs() < 5e-4, "{density} at {height_m} m");
            }
        }
    }

    #[test]
    fn a_hot_day_follows_the_gas_law() {
        // The standard pressure at 1500 m is 84,556 Pa.
        let expected = 84_556.0 / (287.053 * 308.15);
        assert!((Atmosphere::new(1500.0, Some(35.0)).density_kg_m3(0.0) - expected).abs() < 1e-4);
    }
}
