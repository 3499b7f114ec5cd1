//! The shape of a propeller's blades.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use std::str::FromStr;

const INCH_M: f64 = 0.0254;
pub(crate) const DIAMETERS_M: RangeInclusive<f64> = 2.0 * INCH_M..=40.0 * INCH_M;
pub(crate) const PITCHES_M: RangeInclusive<f64> = 0.5 * INCH_M..=30.0 * INCH_M;
/// Where a planform gives its chords, as shares of the radius.
const STATIONS: [f64; 6] = [0.1, 0.3, 0.5, 0.7, 0.9, 1.0];
/// Folding blades start to swing out at the first speed, and are straight at the second. Estimates.
const UNFOLDING_RAD_S: (f64, f64) = (25.0, 50.0);

/// A range of propellers that share a planform and a section, after APC's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Slender and light, for electric motors.
    #[default]
    ThinElectric,
    /// Broad and thin, for slow, light models.
    SlowFlyer,
    /// Thick and stiff, for engines.
    Sport,
}

/// The chords are rounded from the UIUC Propeller Database's measurements. The other two figures
/// are fitted to its tunnel runs, as docs/power.md describes.
struct Planform {
    /// At each of [`STATIONS`], over the radius, for a diameter of 10 inches.
    chords: [f64; 6],
    /// Those shares go as the diameter to this power.
    growth: f64,
    /// The pitch that the blades work at, over the pitch that is marked on them.
    true_pitch: f64,
}

impl Family {
    const NAMES: [(&str, Self); 3] =
        [("thin-electric", Self::ThinElectric), ("slow-flyer", Self::SlowFlyer), ("sport", Self::Sport)];

    fn planform(self) -> Planform {
        let (chords, growth, true_pitch) = match self {
            Self::ThinElectric => ([0.1, 0.19, 0.195, 0.145, 0.08, 0.04], -0.35, 0.886),
            Self::SlowFlyer => ([0.09, 0.175, 0.225, 0.21, 0.135, 0.05], 0.22, 1.08),
            Self::Sport => ([0.13, 0.155, 0.16, 0.155, 0.09, 0.03], 0.18, 0.846),
        };
        Planform { chords, growth, true_pitch }
    }

    /// The diameters that were measured. Beyond them the planform is only scaled.
    fn measured_in(self) -> (f64, f64) {
        match self {
            Self::ThinElectric => (8.0, 21.0),
            Self::SlowFlyer => (8.0, 11.0),
            Self::Sport => (7.0, 14.0),
        }
    }
}

impl FromStr for Family {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let remedy = || format!("use one of: {}", Self::NAMES.map(|(known, _)| known).join(", "));
        found.map(|(_, family)| *family).ok_or_else(remedy)
    }
}

/// A fixed-pitch propeller.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Propeller {
    /// Half the diameter.
    pub radius_m: f64,
    /// Advance in one turn, as marked.
    pub pitch_m: f64,
    /// How many blades it has.
    pub blades: u32,
    /// The shape of its blades.
    pub family: Family,
    /// Whether its blades fold back when it stops.
    pub folding: bool,
}

impl Propeller {
    /// One with two rigid blades. The error says which size is out of range, and what would do.
    pub fn new(diameter_m: f64, pitch_m: f64, family: Family) -> Result<Self, String> {
        for (name, size_m, range) in [("diameter", diameter_m, DIAMETERS_M), ("pitch", pitch_m, PITCHES_M)] {
            if !range.contains(&size_m) {
                let [size, least, most] =
                    [size_m, *range.start(), *range.end()].map(|m| (m / INCH_M * 1e3).round() / 1e3);
                return Err(format!("a {name} of {size} inches is out of range: use {least} to {most}"));
            }
        }
        Ok(Self { radius_m: diameter_m / 2.0, pitch_m, blades: 2, family, folding: false })
    }

    /// A blade's chord at `share` of the radius.
    pub fn chord_m(&self, share: f64) -> f64 {
        let (Planform { chords, growth, .. }, (least_in, most_in)) =
            (self.family.planform(), self.family.measured_in());
        let outer = STATIONS.partition_point(|station| *station < share).clamp(1, STATIONS.len() - 1);
        let along = (share - STATIONS[outer - 1]) / (STATIONS[outer] - STATIONS[outer - 1]);
        let diameter_in = (2.0 * self.radius_m / INCH_M).clamp(least_in, most_in);
        let chord = chords[outer - 1] + (chords[outer] - chords[outer - 1]) * along;
        self.radius_m * chord * libm::pow(diameter_in / 10.0, growth)
    }

    /// A blade's angle to the disc at `share` of the radius.
    pub fn blade_angle_rad(&self, share: f64) -> f64 {
        libm::atan2(self.pitch_m * self.family.planform().true_pitch, TAU * share * self.radius_m)
    }

    /// How far out its blades stand at `speed_rad_s`: 0 folded, 1 straight.
    pub fn spread(&self, speed_rad_s: f64) -> f64 {
        let (from, to) = UNFOLDING_RAD_S;
        if self.folding { ((speed_rad_s.abs() - from) / (to - from)).clamp(0.0, 1.0) } else { 1.0 }
    }
}
