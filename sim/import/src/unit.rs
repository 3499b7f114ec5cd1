//! The unit of length that a model is drawn in, which an AVL file does not state.

use std::str::FromStr;

/// No model's geometry is all nearer to its origin than this, and none may be farther.
pub(crate) const REACH_M: std::ops::RangeInclusive<f64> = 0.03..=5.0;

/// A unit of length. It parses from `m`, `cm`, `mm`, `in` or `ft`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    name: &'static str,
    metres: f64,
}

impl Unit {
    const METRE: Self = Self { name: "metres", metres: 1.0 };
    const MILLIMETRE: Self = Self { name: "millimetres", metres: 0.001 };
    const INCH: Self = Self { name: "inches", metres: 0.0254 };

    pub(crate) fn metres(self) -> f64 {
        self.metres
    }

    /// The first of the usual units in which geometry that reaches this far is a model's.
    pub(crate) fn guess(reach: f64, warnings: &mut Vec<String>) -> Self {
        let fits = |unit: &Self| REACH_M.contains(&(reach * unit.metres));
        let unit = [Self::METRE, Self::INCH, Self::MILLIMETRE].into_iter().find(fits).unwrap_or(Self::METRE);
        if unit != Self::METRE {
            warnings.push(format!(
                "no model reaches {reach:.0} m, so lengths are taken as {}: give --unit if that is wrong",
                unit.name
            ));
        }
        unit
    }
}

impl FromStr for Unit {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().as_str() {
            "m" | "metre" | "metres" | "meter" | "meters" => Ok(Self::METRE),
            "cm" => Ok(Self { name: "centimetres", metres: 0.01 }),
            "mm" => Ok(Self::MILLIMETRE),
            "in" | "inch" | "inches" => Ok(Self::INCH),
            "ft" | "foot" | "feet" => Ok(Self { name: "feet", metres: 0.3048 }),
            _ => Err("use m, cm, mm, in or ft"),
        }
    }
}
