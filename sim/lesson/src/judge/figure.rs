//! An aerobatic figure, from level flight to level flight, in either direction and of any size.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DVec3;
use tipstall_protocol::Tone;

use super::Progress;
use super::stall::{STALLED_SHARE, coach_into_a_stall};
use super::watch::Watch;
use crate::measure::{CENTRE, DIVE, EXIT_HEIGHT, HEADING, LEAN, PIVOT, SHORT, SPIN_HEIGHT_LOST, SPUN, TILT};
use crate::site::turn_rad;
use crate::task::Figure;
use crate::voice::Hint;

/// Level flight is within this slope and this bank.
const LEVEL_RAD: (f64, f64) = (0.17, 0.35);
/// A roll may be begun, and any figure ended, with the nose up to this far from level.
const ROLLING_PITCH_RAD: f64 = 0.6;
/// A loop or a stall turn has begun with the nose this high, a roll with this much bank, and a spin
/// after this much of it.
const PULLED_UP_RAD: f64 = 0.95;
const ROLLED_RAD: f64 = 1.75;
const SPUN_RAD: f64 = PI;
const SPIN_TURNS: f64 = 2.0;
/// A figure is over when it is level, and rolling and yawing no faster than this.
const SETTLED_RAD_S: f64 = 1.5;
/// The least speed to begin at, and the most before a pull could fold a wing, as shares of the guide's.
const ENTRY_PACE: (f64, f64) = (0.85, 1.25);

#[derive(Clone, Debug)]
pub(super) struct Aerobatic {
    figure: Figure,
    /// The last moment of level flight.
    entry: Option<Entry>,
    is_begun: bool,
    /// Since the entry: about its own axes, and about the vertical.
    turned_rad: DVec3,
    spun_rad: f64,
    highest_pitch_rad: f64,
    /// How nearly upside down it has been, as the cosine of that, and the x at which it was.
    most_inverted: (f64, f64),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    height_m: f64,
    heading_rad: f64,
    pitch_rad: f64,
    bank_rad: f64,
}

impl Aerobatic {
    pub(super) fn new(figure: Figure) -> Self {
        Self {
            figure,
            entry: None,
            is_begun: false,
            turned_rad: DVec3::ZERO,
            spun_rad: 0.0,
            highest_pitch_rad: 0.0,
            most_inverted: (-1.0, 0.0),
        }
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        let (now, pitch_rad) = (watch.now, watch.now.attitude.pitch_rad);
        let is_upright = watch.bank_rad().abs() < LEVEL_RAD.1;
        let is_level = is_upright && watch.slope_rad().abs() < LEVEL_RAD.0;
        let is_flying = watch.nearness_to_stall() < STALLED_SHARE;
        let is_before_it = match self.figure {
            Figure::Loop | Figure::StallTurn => watch.slope_rad().abs() < LEVEL_RAD.0,
            Figure::Roll => is_upright && pitch_rad.abs() < ROLLING_PITCH_RAD,
            Figure::Spin => is_flying && watch.sticks.elevator < 0.8,
        };
        if !self.is_begun && is_before_it {
            let (height_m, heading_rad, bank_rad) = (watch.at_m.z, watch.heading_rad(), watch.bank_rad());
            *self = Self {
                entry: Some(Entry { height_m, heading_rad, pitch_rad, bank_rad }),
                ..Self::new(self.figure)
            };
            watch.start_again();
            self.coach_the_entry(watch);
        }
        let Some(entry) = self.entry else { return Progress::Waiting };

        let world_from_body = now.attitude.world_from_body;
        self.turned_rad += now.rates_body_rad_s * watch.dt;
        self.spun_rad += (world_from_body * now.rates_body_rad_s).z * watch.dt;
        self.highest_pitch_rad = self.highest_pitch_rad.max(pitch_rad);
        let inverted = -(world_from_body * DVec3::Z).z;
        if inverted > self.most_inverted.0 {
            self.most_inverted = (inverted, watch.at_m.x);
        }
        self.is_begun |= match self.figure {
            // A loop that leans far enough never has its nose that high.
            Figure::Loop => pitch_rad > PULLED_UP_RAD || (inverted > 0.0 && self.turned_rad.y > FRAC_PI_2),
            Figure::StallTurn => pitch_rad > PULLED_UP_RAD,
            Figure::Roll => watch.bank_rad().abs() > ROLLED_RAD,
            Figure::Spin => !is_flying && self.spun_rad.abs() > SPUN_RAD,
        };
        if !self.is_begun {
            return Progress::Waiting;
        }
        watch.note(&TILT, libm::asin((world_from_body * DVec3::Y).z.abs().min(1.0)));
        watch.note(&DIVE, (-pitch_rad).max(0.0));
        watch.note(&SPIN_HEIGHT_LOST, (entry.height_m - watch.at_m.z).max(0.0));
        self.coach(watch);

        // Coming out of a roll, a model may be climbing still.
        let is_out = is_level || (self.figure == Figure::Roll && is_upright && watch.slope_rad() > 0.0);
        let is_settled = now.rates_body_rad_s.with_y(0.0).length() < SETTLED_RAD_S;
        if !(is_out && is_settled && is_flying && pitch_rad.abs() < ROLLING_PITCH_RAD) {
            return Progress::UnderWay;
        }
        self.note_the_exit(entry, watch);
        Progress::Done
    }

    /// A task takes no notice of the measures that are not its own.
    fn note_the_exit(&self, entry: Entry, watch: &mut Watch) {
        let wanted_rad = entry.heading_rad + if self.figure == Figure::StallTurn { PI } else { 0.0 };
        let (heading_rad, turned_rad) = (watch.heading_rad(), self.turned_rad);
        let outward = libm::sin(heading_rad) - libm::sin(wanted_rad);
        watch.note(&LEAN, FRAC_PI_2 - self.highest_pitch_rad);
        watch.note(&PIVOT, (PI - turned_rad.z.abs()).max(0.0));
        watch.note(&HEADING, turn_rad(wanted_rad, heading_rad).copysign(outward));
        watch.note(&EXIT_HEIGHT, watch.at_m.z - entry.height_m);
        watch.note(&CENTRE, self.most_inverted.1);

        watch.note(&SPUN, self.spun_rad.abs() - SPIN_TURNS * TAU);
        let round_rad = match self.figure {
            Figure::Roll => (turned_rad.x + entry.bank_rad - watch.bank_rad()).abs(),
            _ => turned_rad.y + entry.pitch_rad - watch.now.attitude.pitch_rad,
        };
        watch.note(&SHORT, TAU - round_rad);
    }

    fn coach_the_entry(&self, watch: &mut Watch) {
        if self.figure == Figure::Spin {
            if watch.speed_margin() < 1.2 {
                watch.voice.offer(Hint::alarm("Full up, and full rudder", Tone::Next));
            }
            return coach_into_a_stall(watch);
        }
        watch.coach_height();
        let to_the_middle_s = -watch.at_m.x / watch.velocity_m_s.x;
        let (due_s, words) = match self.figure {
            Figure::Loop => (0.7, "Pull up now"),
            Figure::Roll => (1.7, "Nose up a little, and roll"),
            _ => (-0.7, "Pull up to the vertical"),
        };
        if watch.bank_rad().abs() > LEVEL_RAD.1 || !(due_s - 1.0..due_s + 5.0).contains(&to_the_middle_s) {
            return;
        }
        let pace = watch.now.airspeed_m_s / watch.site.entry_m_s();
        if pace > ENTRY_PACE.1 {
            watch.voice.offer(Hint::cue("Too fast: less throttle", Tone::Down));
        } else if pace < ENTRY_PACE.0 && watch.sticks.throttle < 0.9 {
            watch.voice.offer(Hint::cue("More speed", Tone::Up));
        } else if to_the_middle_s < due_s {
            watch.cue(words);
        }
    }

    fn coach(&self, watch: &mut Watch) {
        let (pitch_rad, is_inverted) = (watch.now.attitude.pitch_rad, watch.bank_rad().abs() > 2.0);
        let hint = match self.figure {
            Figure::Loop if is_inverted && pitch_rad < 0.3 => Hint::cue("Throttle back", Tone::Down),
            Figure::Roll if is_inverted => Hint::cue("Keep rolling", Tone::Next),
            Figure::StallTurn if pitch_rad > PULLED_UP_RAD && watch.speed_margin() < 1.3 => {
                Hint::alarm("Full rudder", Tone::Next)
            }
            Figure::StallTurn if pitch_rad < -PULLED_UP_RAD => Hint::cue("Ease out", Tone::Up),
            Figure::Spin if self.spun_rad.abs() < (SPIN_TURNS - 0.75) * TAU => return,
            Figure::Spin if watch.nearness_to_stall() > STALLED_SHARE => {
                Hint::alarm("Opposite rudder, stick forward", Tone::Down)
            }
            Figure::Spin => Hint::cue("Ease out", Tone::Up),
            _ => return,
        };
        watch.voice.offer(hint);
    }
}
