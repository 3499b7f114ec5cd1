//! The weather, as a pilot chooses it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What to change. Whatever is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WeatherChanges {
    /// The mean wind, 2 m above the pilot's spot.
    pub wind_m_s: Option<f64>,
    /// Where it blows from, clockwise from north.
    pub from_deg: Option<f64>,
    /// The most that a gust adds, as a percentage of the wind.
    pub gusts_percent: Option<f64>,
    /// As a percentage of the standard's.
    pub turbulence_percent: Option<f64>,
    /// The lift in a thermal's core. With 0 there are none.
    pub thermals_m_s: Option<f64>,
    /// The time of day by the sun, from 5 to 19.
    pub time_h: Option<f64>,
    /// How much of the sky is cloud.
    pub cloud_percent: Option<f64>,
    /// How far one can see through the haze.
    pub visibility_km: Option<f64>,
    /// Decides the gusts, eddies and thermals.
    pub seed: Option<u64>,
}

impl WeatherChanges {
    /// Each of its measures, with its key.
    pub fn measures(&mut self) -> impl Iterator<Item = (&'static str, &mut Option<f64>)> {
        [
            ("wind_m_s", &mut self.wind_m_s),
            ("from_deg", &mut self.from_deg),
            ("gusts_percent", &mut self.gusts_percent),
            ("turbulence_percent", &mut self.turbulence_percent),
            ("thermals_m_s", &mut self.thermals_m_s),
            ("time_h", &mut self.time_h),
            ("cloud_percent", &mut self.cloud_percent),
            ("visibility_km", &mut self.visibility_km),
        ]
        .into_iter()
    }

    /// These, and those of `others` that these leave open.
    #[must_use]
    pub fn or(mut self, mut others: Self) -> Self {
        self.measures().zip(others.measures()).for_each(|((_, ours), (_, theirs))| *ours = ours.or(*theirs));
        Self { seed: self.seed.or(others.seed), ..self }
    }
}
