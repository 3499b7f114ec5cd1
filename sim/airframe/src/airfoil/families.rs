//! Sections given by a formula: the NACA four- and five-digit families, and the flat plate.

use super::{Airfoil, USUAL_CAMBER_AT};

const HOW_TO_NAME: &str =
    "name a NACA section such as \"naca 2412\" or \"naca 23012\", \"flat plate\", or a .dat file";
/// Sheet foam on an indoor model.
const PLATE_THICKNESS: f64 = 0.02;
/// A plate's nose is rounded and its tail bevelled over these shares of the chord.
const PLATE_NOSE: f64 = 0.04;
const PLATE_BEVEL: f64 = 0.1;

/// The five-digit mean lines for a design lift coefficient of 0.3 (NACA Report 537): the second
/// and third digits, where the two cubics meet, k1, and k2 / k1.
#[expect(clippy::approx_constant, reason = "0.3180 is from the report, and only looks like 1 / pi")]
const FIVE_DIGIT_LINES: [(u32, f64, f64, f64); 9] = [
    (10, 0.0580, 361.4, 0.0),
    (20, 0.1260, 51.64, 0.0),
    (30, 0.2025, 15.957, 0.0),
    (40, 0.2900, 6.643, 0.0),
    (50, 0.3910, 3.230, 0.0),
    (21, 0.1300, 51.99, 0.000_764),
    (31, 0.2170, 15.793, 0.006_77),
    (41, 0.3180, 6.520, 0.0303),
    (51, 0.4410, 3.191, 0.1355),
];

impl Airfoil {
    /// Reads a name such as `naca 2412`, `naca 23112` or `flat plate`. The error is the remedy.
    pub fn named(name: &str) -> Result<Self, String> {
        let name = name.to_lowercase().replace([' ', '-', '_'], "");
        if name == "flatplate" {
            return Ok(Self::flat_plate());
        }
        // Without its hyphen, a name such as 64-012 would pass for a five-digit section.
        if name.starts_with("naca6") && name.len() > "naca6409".len() {
            return Err("a 6-series section has no formula here: name its .dat file".to_owned());
        }
        let digits = name
            .strip_prefix("naca")
            .filter(|digits| {
                matches!(digits.len(), 4 | 5) && digits.bytes().all(|byte| byte.is_ascii_digit())
            })
            .ok_or(HOW_TO_NAME)?;
        let number: u32 = digits.parse().map_err(|_| HOW_TO_NAME)?;
        if !(1..=40).contains(&(number % 100)) {
            return Err("the last two digits are the thickness: use 01 to 40".to_owned());
        }
        let thickness = f64::from(number % 100) / 100.0;
        if digits.len() == 5 {
            return Self::five_digit(number / 10_000, number / 100 % 100, thickness);
        }
        match [number / 1000, number / 100 % 10].map(f64::from) {
            [0.0, _] => Ok(Self::four_digit(thickness, 0.0, USUAL_CAMBER_AT, 0.0)),
            [_, 0.0] => Err("the second digit places the camber: use 1 to 9".to_owned()),
            [camber, camber_at] => Ok(Self::four_digit(thickness, camber / 100.0, camber_at / 10.0, 0.0)),
        }
    }

    /// Two parabolas that meet at their crest (NACA Report 460). `reflex` hollows the rear of the
    /// mean line, by that much at three quarters of the chord, so that the tail turns up.
    pub(super) fn four_digit(thickness: f64, camber: f64, camber_at: f64, reflex: f64) -> Self {
        let mean_line = |x: f64| {
            let from_crest = (x - camber_at) / if x < camber_at { camber_at } else { 1.0 - camber_at };
            camber * (1.0 - from_crest * from_crest) - reflex * cube(x) * (1.0 - x) * 256.0 / 27.0
        };
        let section = Self::sampled(mean_line, naca_half_thickness).with_thickness(thickness);
        // The crest is known here, and measuring would only come near it.
        if reflex == 0.0 { Self { camber, camber_at, ..section } } else { section }
    }

    fn five_digit(lift_digit: u32, line: u32, thickness: f64) -> Result<Self, String> {
        let (_, meet, k1, reflex) = FIVE_DIGIT_LINES.into_iter().find(|known| known.0 == line).ok_or(
            "the second and third digits name the mean line: use 10, 20, 30, 40 or 50, or for reflex 21, 31, \
             41 or 51",
        )?;
        let scale = f64::from(lift_digit) / 2.0 * k1 / 6.0;
        let mean_line = |x: f64| {
            let curve = cube(x - meet) * if x < meet { 1.0 } else { reflex };
            scale * (curve - reflex * cube(1.0 - meet) * x + cube(meet) * (1.0 - x))
        };
        Ok(Self::sampled(mean_line, naca_half_thickness).with_thickness(thickness))
    }

    fn flat_plate() -> Self {
        let half_thickness = |x: f64| {
            let to_flat = (1.0 - x / PLATE_NOSE).max(0.0);
            let bevelled = (1.0 - (1.0 - x) / PLATE_BEVEL).max(0.0);
            (1.0 - to_flat * to_flat).sqrt() - 0.8 * bevelled * bevelled
        };
        Self::sampled(|_| 0.0, half_thickness).with_thickness(PLATE_THICKNESS)
    }
}

/// Of a section a fifth as thick as it is long (NACA Report 460).
fn naca_half_thickness(x: f64) -> f64 {
    0.2969 * x.sqrt() + x * (-0.1260 + x * (-0.3516 + x * (0.2843 - x * 0.1015)))
}

fn cube(x: f64) -> f64 {
    x * x * x
}
