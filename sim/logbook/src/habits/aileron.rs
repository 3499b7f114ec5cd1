//! Left and right change places when a model comes toward its pilot.
//!
//! Aileron that steepens a bank may well be meant. It was a mistake if it is snatched back and the
//! wings are then levelled, or if it goes on until the ground, a rewind or the instructor stops it.

use std::ops::Range;

use glam::DVec2;
use tipstall_protocol::{AircraftState, WeakSpot};

use super::{Habit, Moment, Occasions};

const CENTRED: f64 = 0.1;
const MOVED: f64 = 0.2;
/// A bank that a pilot would see, and that is not part of a roll.
const BANK_RAD: Range<f64> = 10_f64.to_radians()..70_f64.to_radians();
const STEEPEST_PITCH_RAD: f64 = 45_f64.to_radians();
const SNATCHED_WITHIN_S: f64 = 1.5;
const SETTLED_WITHIN_S: f64 = 3.0;
/// A bank that has grown by this much when the flight is interrupted was the cause.
const RUNAWAY_RAD: f64 = 30_f64.to_radians();
/// The nose is within 60 degrees of the pilot.
const TOWARD_COSINE: f64 = 0.5;
const FEWEST_MISTAKES: u32 = 2;
const LEAST_SHARE: f64 = 0.25;

#[derive(Default)]
pub(super) struct WrongWayAileron {
    toward: Corrections,
    away: Corrections,
    was_centred: bool,
    suspect: Option<Steepening>,
}

#[derive(Default)]
struct Corrections {
    right: u32,
    wrong: Occasions,
}

#[derive(Clone, Copy)]
enum Heading {
    Toward,
    Across,
    Away,
}

/// A move of the stick toward the low wing. Banks are positive on that side.
struct Steepening {
    time_s: f32,
    heading: Heading,
    side: f64,
    from_rad: f64,
    bank_rad: f64,
    age_s: f64,
    is_snatched_back: bool,
}

impl Heading {
    fn of(ours: &AircraftState) -> Self {
        let to_pilot = (ours.pilot_ned_m - ours.position_ned_m).truncate().normalize_or_zero();
        match to_pilot.dot(DVec2::from_angle(ours.attitude.yaw_rad)) {
            TOWARD_COSINE.. => Self::Toward,
            ..0.0 => Self::Away,
            _ => Self::Across,
        }
    }
}

impl Corrections {
    fn all(&self) -> u32 {
        self.right + self.wrong.count
    }

    fn wrong_share(&self) -> f64 {
        f64::from(self.wrong.count) / f64::from(self.all().max(1))
    }
}

impl WrongWayAileron {
    fn corrections(&mut self, heading: Heading) -> Option<&mut Corrections> {
        match heading {
            Heading::Toward => Some(&mut self.toward),
            Heading::Across => None,
            Heading::Away => Some(&mut self.away),
        }
    }

    fn blame(&mut self, mistake: &Steepening) {
        if let Some(corrections) = self.corrections(mistake.heading) {
            corrections.wrong.add(mistake.time_s);
        }
    }

    fn follow(&mut self, mut suspect: Steepening, now: &Moment<'_>) {
        suspect.age_s += now.dt;
        suspect.bank_rad = now.ours.attitude.roll_rad * suspect.side;
        suspect.is_snatched_back |=
            suspect.age_s < SNATCHED_WITHIN_S && now.ours.sticks.aileron * suspect.side < -MOVED;
        if suspect.is_snatched_back && suspect.bank_rad.abs() < suspect.from_rad / 2.0 {
            self.blame(&suspect);
        } else if suspect.age_s < SETTLED_WITHIN_S {
            self.suspect = Some(suspect);
        }
    }

    fn note_move(&mut self, now: &Moment<'_>) {
        let (attitude, heading) = (now.ours.attitude, Heading::of(now.ours));
        let (side, bank_rad) = (attitude.roll_rad.signum(), attitude.roll_rad.abs());
        if !BANK_RAD.contains(&bank_rad) || attitude.pitch_rad.abs() > STEEPEST_PITCH_RAD {
            return;
        }
        if now.ours.sticks.aileron * side > 0.0 {
            let (time_s, from_rad) = (now.time_s, bank_rad);
            self.suspect = Some(Steepening {
                time_s,
                heading,
                side,
                from_rad,
                bank_rad,
                age_s: 0.0,
                is_snatched_back: false,
            });
        } else if let Some(corrections) = self.corrections(heading) {
            corrections.right += 1;
        }
    }
}

impl Habit for WrongWayAileron {
    fn watch(&mut self, now: &Moment<'_>) {
        let stick = now.ours.sticks.aileron.abs();
        match self.suspect.take() {
            Some(suspect) => self.follow(suspect, now),
            None if self.was_centred && stick > MOVED => self.note_move(now),
            None => {}
        }
        self.was_centred = stick < CENTRED || (self.was_centred && stick <= MOVED);
    }

    fn interrupt(&mut self) {
        self.was_centred = false;
        if let Some(mistake) = self.suspect.take().filter(|it| it.bank_rad > it.from_rad + RUNAWAY_RAD) {
            self.blame(&mistake);
        }
    }

    fn weak_spot(&self) -> Option<WeakSpot> {
        let (toward, away) = (&self.toward, &self.away);
        let stands_out = toward.wrong.count >= FEWEST_MISTAKES
            && toward.wrong_share() >= LEAST_SHARE.max(2.0 * away.wrong_share());
        stands_out.then(|| {
            let against = match away.all() {
                0 => String::new(),
                all => format!(", against {} of {all} when it was flying away", away.wrong.count),
            };
            let detail = format!(
                "With the model coming toward you, {} of {} corrections began the wrong way{against}. \
                 When it faces you, move the stick toward the wing that is low, as if to prop it up.",
                toward.wrong.count,
                toward.all()
            );
            toward.wrong.named("Wrong-way aileron when flying toward yourself", detail)
        })
    }
}
