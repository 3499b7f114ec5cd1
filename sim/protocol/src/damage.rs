//! How far an aircraft is drawn bending, and how easily it breaks.

use std::ops::RangeInclusive;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Command;

/// One aircraft's settings. They outlast a reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DamageSettings {
    /// It changes neither the flight path nor what breaks.
    pub wobble: Coupling,
    /// Of every joint.
    pub strength: Strength,
    /// For beginners: it bounces off whatever it hits, with no spin and no damage.
    pub forgiving: bool,
}

/// Those of the settings that someone has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DamageChanges {
    /// In place of [`DamageSettings::wobble`].
    pub wobble: Option<Coupling>,
    /// In place of [`DamageSettings::strength`].
    pub strength: Option<Strength>,
    /// In place of [`DamageSettings::forgiving`].
    pub forgiving: Option<bool>,
}

impl DamageChanges {
    /// The commands that make them.
    pub fn commands(self) -> impl Iterator<Item = Command> {
        let wobble = self.wobble.map(Command::SetWobble);
        let strength = self.strength.map(|strength| Command::SetStrength { strength });
        [wobble, strength, self.forgiving.map(|on| Command::SetForgiving { on })].into_iter().flatten()
    }

    /// These, and those of `others` that these leave open.
    #[must_use]
    pub fn or(self, others: Self) -> Self {
        Self {
            wobble: self.wobble.or(others.wobble),
            strength: self.strength.or(others.strength),
            forgiving: self.forgiving.or(others.forgiving),
        }
    }
}

/// How far each kind of load is drawn bending the airframe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Coupling {
    /// Lift, drag, and the aircraft's own turning.
    pub air: WobbleScale,
    /// Thrust and torque.
    pub power: WobbleScale,
    /// The ground's push on the wheels.
    pub wheels: WobbleScale,
    /// Everything else that touches it.
    pub contacts: WobbleScale,
}

impl Coupling {
    /// The same for every kind of load.
    pub fn all(scale: WobbleScale) -> Self {
        Self { air: scale, power: scale, wheels: scale, contacts: scale }
    }
}

/// From 0, which is rigid, through 1, which is true to life, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct WobbleScale(f64);

impl WobbleScale {
    /// What it may be.
    pub const FACTORS: RangeInclusive<f64> = 0.0..=10.0;
    /// Nothing bends.
    pub const RIGID: Self = Self(0.0);

    /// What the true deflection is multiplied by.
    pub fn factor(self) -> f64 {
        self.0
    }
}

impl Default for WobbleScale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f64> for WobbleScale {
    type Error = &'static str;

    fn try_from(factor: f64) -> Result<Self, Self::Error> {
        let remedy = "give a wobble from 0 (rigid) to 10, where 1 is true to life";
        Self::FACTORS.contains(&factor).then_some(Self(factor)).ok_or(remedy)
    }
}

impl FromStr for WobbleScale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("rigid") {
            Ok(Self::RIGID)
        } else {
            typed_factor(text).try_into()
        }
    }
}

/// From 0.01 to 100 times the strength as built, or unbreakable, which is `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Option<f64>")]
pub struct Strength(Option<f64>);

impl Strength {
    /// What it may be, if anything breaks.
    pub const FACTORS: RangeInclusive<f64> = 0.01..=100.0;
    /// Nothing breaks.
    pub const UNBREAKABLE: Self = Self(None);

    /// What each limit is multiplied by. It is infinite if nothing breaks.
    pub fn factor(self) -> f64 {
        self.0.unwrap_or(f64::INFINITY)
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self(Some(1.0))
    }
}

impl TryFrom<Option<f64>> for Strength {
    type Error = &'static str;

    fn try_from(factor: Option<f64>) -> Result<Self, Self::Error> {
        let remedy = "give a strength from 0.01 to 100, where 1 is as built, or make it unbreakable";
        factor.is_none_or(|factor| Self::FACTORS.contains(&factor)).then_some(Self(factor)).ok_or(remedy)
    }
}

impl FromStr for Strength {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (!text.trim().eq_ignore_ascii_case("unbreakable")).then(|| typed_factor(text)).try_into()
    }
}

/// With a decimal point or comma, or as a percentage. Anything else is NaN, which is in no range.
fn typed_factor(text: &str) -> f64 {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    number.trim().replace(',', ".").parse().unwrap_or(f64::NAN) / whole
}
