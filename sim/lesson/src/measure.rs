//! Everything that an examiner measures: its key, its usual limit, and its words.
//!
//! Each is zero when perfect. The usual limits are estimates of what a learner who stands on the
//! ground can see and hold.

use glam::DVec2;
use tipstall_protocol::Tone;
use tipstall_store::{Table, Units};

use self::Unit::*;
use crate::voice::Hint;

/// Pairs are for a negative value and a positive one.
#[derive(Debug)]
pub(crate) struct Measure {
    key: &'static str,
    unit: Unit,
    /// In the unit that it is shown in.
    usual_limit: f64,
    /// The share of its limit that costs no marks.
    pub(crate) free_share: f64,
    /// With `{}` for the amount.
    words: [&'static str; 2],
    hints: [Option<Hint>; 2],
}

#[derive(Clone, Copy, Debug)]
enum Unit {
    Metres,
    Degrees,
    MetresASecond,
    Seconds,
    Percent,
    Times,
}

pub(crate) static THROW: Measure =
    Measure::new("throw", 50.0, Percent, ["a stick stopped {} short of full travel"; 2]).free_to(0.6);
pub(crate) static THROTTLE: Measure =
    Measure::new("throttle", 20.0, Percent, ["opened the throttle to {}"; 2])
        .warning(["Close the throttle"; 2]);

pub(crate) static SWING: Measure =
    Measure::new("swing", 7.0, Metres, ["swung {} toward you on the ground", "swung {} away on the ground"])
        .warning(["Steer with the rudder"; 2]);
pub(crate) static VEER: Measure =
    Measure::new("veer", 35.0, Degrees, ["veered {} toward you in the climb", "veered {} away in the climb"])
        .warning(["Keep it straight"; 2]);
pub(crate) static NOSE_UP: Measure =
    Measure::new("nose_up", 40.0, Degrees, ["climbed out with the nose {} up"; 2])
        .free_to(0.6)
        .hinting([None, Some(Hint::correction("Too steep: ease the stick forward", Tone::Down))]);

pub(crate) static HEIGHT_CHANGE: Measure =
    Measure::new("height_change", 15.0, Metres, ["sank {}", "climbed {}"]).hinting([
        Some(Hint::correction("You are low: a little up", Tone::Up)),
        Some(Hint::correction("You are high: a little down", Tone::Down)),
    ]);
pub(crate) static OFF_HEIGHT: Measure =
    Measure::new("off_height", 25.0, Metres, ["flew it {} too low", "flew it {} too high"]);
/// Where the wings should be level.
pub(crate) static WINGS: Measure =
    Measure::new("bank", 45.0, Degrees, ["dropped the left wing {}", "dropped the right wing {}"])
        .warning(["Left wing low: stick right", "Right wing low: stick left"]);
/// Where they should not.
pub(crate) static BANK: Measure =
    Measure::new("bank", 65.0, Degrees, ["banked {} to the left", "banked {} to the right"])
        .free_to(0.7)
        .warning(["Too steep: less bank"; 2]);
static DRIFT_IN_OR_OUT: Measure =
    Measure::new("drift", 25.0, Metres, ["drifted {} toward you", "drifted {} away from you"])
        .warning(["It is coming in: steer away", "It is going away: steer in"]);
static DRIFT_SIDEWAYS: Measure =
    Measure::new("drift", 25.0, Metres, ["drifted {} to your left", "drifted {} to your right"])
        .warning(["It is going to your left", "It is going to your right"]);

pub(crate) static FAR_LEG: Measure =
    Measure::new("far_leg", 35.0, Degrees, ["flew the far leg {} off the line of the strip"; 2])
        .warning(["Keep it parallel to the strip"; 2]);
pub(crate) static OVERFLY: Measure = Measure::new(
    "overfly",
    30.0,
    Metres,
    ["passed {} on your side of the centre line", "passed {} beyond the centre line"],
);
pub(crate) static CROSSING: Measure =
    Measure::new("crossing", 25.0, Metres, ["crossed {} left of centre", "crossed {} right of centre"]);
pub(crate) static UNEVEN: Measure = Measure::new(
    "uneven",
    60.0,
    Percent,
    ["made the circle on your left {} smaller", "made the circle on your right {} smaller"],
);

pub(crate) static SINK: Measure = Measure::new("sink", 2.0, MetresASecond, ["touched down sinking at {}"; 2]);
pub(crate) static WIDE: Measure = Measure::new(
    "wide",
    7.0,
    Metres,
    ["touched down {} on your side of the centre line", "touched down {} beyond the centre line"],
);
pub(crate) static OFF_THE_SPOT: Measure = Measure::new(
    "off_the_spot",
    40.0,
    Metres,
    ["touched down {} short of the spot", "touched down {} past the spot"],
);
pub(crate) static OFF_THE_STRIPS_LINE: Measure =
    Measure::new("heading", 30.0, Degrees, ["landed {} off the line into wind"; 2]);
pub(crate) static CRAB: Measure = Measure::new("crab", 25.0, Degrees, ["touched down {} sideways"; 2]);
pub(crate) static BOUNCES: Measure = Measure::new("bounces", 3.0, Times, ["bounced {}"; 2]).free_to(0.0);

pub(crate) static STALLED: Measure =
    Measure::new("stalled", 4.0, Seconds, ["kept it stalled for {}"; 2]).free_to(0.5);
pub(crate) static HEIGHT_LOST: Measure =
    Measure::new("height_lost", 20.0, Metres, ["lost {} in the recovery"; 2]).free_to(0.5);
pub(crate) static WING_DROP: Measure =
    Measure::new("bank", 75.0, Degrees, ["let the left wing drop {}", "let the right wing drop {}"]);

pub(crate) static SHORT: Measure =
    Measure::new("short", 60.0, Degrees, ["went {} past once round", "came out {} short of once round"]);
pub(crate) static TILT: Measure = Measure::new("tilt", 35.0, Degrees, ["had the wings {} off level"; 2]);
pub(crate) static DIVE: Measure = Measure::new("dive", 45.0, Degrees, ["let the nose drop {}"; 2]);
pub(crate) static HEADING: Measure = Measure::new(
    "heading",
    35.0,
    Degrees,
    ["came out {} off heading, toward you", "came out {} off heading, away from you"],
);
pub(crate) static EXIT_HEIGHT: Measure =
    Measure::new("height_change", 20.0, Metres, ["came out {} lower", "came out {} higher"]);
pub(crate) static CENTRE: Measure =
    Measure::new("centre", 60.0, Metres, ["flew it {} left of centre", "flew it {} right of centre"]);
pub(crate) static LEAN: Measure =
    Measure::new("lean", 25.0, Degrees, ["climbed {} short of the vertical"; 2]);
pub(crate) static PIVOT: Measure =
    Measure::new("pivot", 90.0, Degrees, ["flopped over, {} short of a half turn on the rudder"; 2])
        .free_to(0.5);
pub(crate) static SPUN: Measure =
    Measure::new("spun", 270.0, Degrees, ["spun {} short of two turns", "spun {} past two turns"]);
pub(crate) static SPIN_HEIGHT_LOST: Measure =
    Measure::new("height_lost", 85.0, Metres, ["lost {} in the spin and the pull-out"; 2]).free_to(0.7);

/// Whether a line that runs this way is seen from the side, and not from an end.
pub(crate) fn runs_past(along: DVec2) -> bool {
    along.x.abs() >= along.y.abs()
}

/// Drift from a line that runs this way, in the words of a pilot who sees it.
pub(crate) fn drift_from(along: DVec2) -> &'static Measure {
    if runs_past(along) { &DRIFT_IN_OR_OUT } else { &DRIFT_SIDEWAYS }
}

impl Measure {
    const fn new(key: &'static str, usual_limit: f64, unit: Unit, words: [&'static str; 2]) -> Self {
        Self { key, unit, usual_limit, free_share: 1.0 / 3.0, words, hints: [None; 2] }
    }

    const fn free_to(self, free_share: f64) -> Self {
        Self { free_share, ..self }
    }

    const fn hinting(self, hints: [Option<Hint>; 2]) -> Self {
        Self { hints, ..self }
    }

    const fn warning(self, [under, over]: [&'static str; 2]) -> Self {
        self.hinting([
            Some(Hint::correction(under, Tone::Warning)),
            Some(Hint::correction(over, Tone::Warning)),
        ])
    }

    pub(crate) fn usual_limit(&self) -> f64 {
        self.usual_limit / self.unit.per_si()
    }

    pub(crate) fn read_limit(&self, limits: &mut Table<'_>) -> f64 {
        let (units, least, most) = match self.unit {
            Metres => (Units::DISTANCE, 1.0, 1000.0),
            Degrees => (Units::ANGLE, 1.0, 1080.0),
            MetresASecond => (Units::SPEED, 0.1, 20.0),
            Seconds => (Units::TIME, 0.1, 60.0),
            Percent => (Units::SHARE, 1.0, 100.0),
            Times => return limits.count(self.key, 0..=100).optional().map_or(self.usual_limit, f64::from),
        };
        let per_si = self.unit.per_si();
        limits.measure(self.key, units, least / per_si..=most / per_si).or(self.usual_limit())
    }

    /// The size of `value` as it is told. It is judged so too, so that no reason fails 15 m for
    /// being over 15 m.
    pub(crate) fn as_told(&self, value: f64) -> f64 {
        let steps = if matches!(self.unit, MetresASecond | Seconds) { 10.0 } else { 1.0 };
        (value.abs() * self.unit.per_si() * steps).round() / steps
    }

    /// Such as "18 m".
    pub(crate) fn amount(&self, value: f64) -> String {
        let size = self.as_told(value);
        match self.unit {
            Metres => format!("{size} m"),
            Degrees => format!("{size}°"),
            MetresASecond => format!("{size:.1} m/s"),
            Seconds => format!("{size:.1} s"),
            Percent => format!("{size}%"),
            Times if size == 1.0 => "once".to_owned(),
            Times => format!("{size} times"),
        }
    }

    /// Such as "crossed 18 m left of centre".
    pub(crate) fn tell(&self, value: f64) -> String {
        self.words[usize::from(value > 0.0)].replace("{}", &self.amount(value))
    }

    pub(crate) fn hint(&self, value: f64) -> Option<Hint> {
        self.hints[usize::from(value > 0.0)]
    }
}

impl Unit {
    fn per_si(self) -> f64 {
        match self {
            Degrees => 1_f64.to_degrees(),
            Percent => 100.0,
            Metres | MetresASecond | Seconds | Times => 1.0,
        }
    }
}
