//! How a flight starts, and how soon it starts again after a crash.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a flight starts. A model that waits in the hand goes when the throttle passes half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Launch {
    /// At rest on the strip, at the end that gives a headwind.
    #[default]
    Runway,
    /// Held beside the pilot, and thrown into wind.
    Hand,
    /// Held beside the pilot, and flung into wind by a wing tip.
    Discus,
    /// Held beside the pilot on a stretched hi-start, which is staked upwind.
    Bungee,
    /// In trimmed flight, 100 m up.
    #[serde(alias = "level")]
    Air,
    /// Gliding down to the strip.
    Final,
}

impl Launch {
    /// Every launch.
    pub const ALL: &[Self] = &[Self::Runway, Self::Hand, Self::Discus, Self::Bungee, Self::Air, Self::Final];

    /// The one after this in [`Self::ALL`], or else the first.
    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL.iter().copied().skip_while(|each| *each != self).nth(1).unwrap_or(Self::ALL[0])
    }

    /// Whether it starts among people, where a motor must not start by itself.
    pub fn starts_on_ground(self) -> bool {
        !matches!(self, Self::Air | Self::Final)
    }

    /// What flags and JSON call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Runway => "runway",
            Self::Hand => "hand",
            Self::Discus => "discus",
            Self::Bungee => "bungee",
            Self::Air => "air",
            Self::Final => "final",
        }
    }
}

impl FromStr for Launch {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().as_str() {
            "level" => Ok(Self::Air),
            name => (Self::ALL.iter().copied().find(|launch| launch.name() == name))
                .ok_or("use runway, hand, discus, bungee, air or final"),
        }
    }
}

/// How long a crashed model lies before it is reset: from 0 to 60 seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct ResetDelay(f64);

impl ResetDelay {
    const REMEDY: &str = "give a delay from 0 to 60 seconds";

    /// The delay.
    pub fn seconds(self) -> f64 {
        self.0
    }
}

impl Default for ResetDelay {
    /// Long enough to see what happened.
    fn default() -> Self {
        Self(3.0)
    }
}

impl TryFrom<f64> for ResetDelay {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        (0.0..=60.0).contains(&seconds).then_some(Self(seconds)).ok_or(Self::REMEDY)
    }
}

impl FromStr for ResetDelay {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.trim().trim_end_matches(['s', 'S']).trim_end().replace(',', ".");
        number.parse::<f64>().map_err(|_| Self::REMEDY)?.try_into()
    }
}
