//! Going back while a switch is held, and the countdown after it.
//!
//! The way back is only a film of recent frames. The sortie is not touched until the switch is let go.

use tipstall_protocol::{Frame, Rewinding, Sticks};
use tipstall_sortie::{Sortie, Timeline};

/// Long enough to find the throttle's place and look up again.
const COUNTDOWN_S: f64 = 3.0;
/// The film starts slowly enough to stop at a chosen moment, and still covers a minute in eight seconds.
const FIRST_SPEED: f64 = 2.0;
const GAIN_PER_S: f64 = 2.0;
const TOP_SPEED: f64 = 10.0;

pub(super) struct Rewinder {
    rate_hz: f64,
    film: Timeline<Frame>,
    phase: Option<Phase>,
}

#[derive(Clone, Copy)]
enum Phase {
    Going { age: f64, speed: f64 },
    Counting { back_s: f64, left_s: f64 },
}

impl Rewinder {
    /// For a film with a frame in every `ticks_apart`.
    pub(super) fn new(sortie: &Sortie, ticks_apart: u64) -> Self {
        let (rate_hz, mut sample) = (f64::from(sortie.rate_hz().get()), Frame::default());
        sortie.observe(&mut sample);
        // The earliest keyframe may be up to half a second over the minute.
        let length_s = if sortie.can_be_rewound() { Rewinding::LONGEST_S + 1.0 } else { 0.0 };
        let film = Timeline::new((length_s * rate_hz) as usize / ticks_apart as usize, &sample);
        Self { rate_hz, film, phase: None }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.phase.is_some()
    }

    /// Adds the present moment.
    pub(super) fn film(&mut self, sortie: &Sortie) {
        if sortie.can_be_rewound() {
            sortie.observe(self.film.add(sortie.age()));
        }
    }

    pub(super) fn hold(&mut self, sortie: &Sortie) {
        if self.reached().is_none() && sortie.earliest_age().is_some() {
            self.phase = Some(Phase::Going { age: sortie.age() as f64, speed: FIRST_SPEED });
        }
    }

    /// The age that it has gone back to, while the switch is held.
    pub(super) fn reached(&self) -> Option<u64> {
        match self.phase? {
            Phase::Going { age, .. } => Some(age as u64),
            Phase::Counting { .. } => None,
        }
    }

    /// `sortie` has just been rewound from `from_age`. Returns by how many seconds.
    pub(super) fn count_down(&mut self, from_age: u64, sortie: &Sortie) -> f64 {
        let back_s = (from_age - sortie.age()) as f64 / self.rate_hz;
        self.film.cut_after(sortie.age());
        self.phase = Some(Phase::Counting { back_s, left_s: COUNTDOWN_S });
        back_s
    }

    pub(super) fn give_up(&mut self) {
        self.phase = None;
    }

    /// One tick of the clock. A pause holds the countdown.
    pub(super) fn advance(&mut self, sortie: &Sortie) {
        if sortie.earliest_age().is_none() {
            // It has just been tuned, or given other weather.
            self.film.clear();
        }
        let dt = self.rate_hz.recip();
        match &mut self.phase {
            Some(Phase::Going { age, speed }) => {
                *age = (*age - *speed).max(earliest(sortie));
                *speed = (*speed + GAIN_PER_S * dt).min(TOP_SPEED);
            }
            Some(Phase::Counting { left_s, .. }) if !sortie.is_paused() => {
                *left_s -= dt;
                if *left_s <= 0.0 {
                    self.phase = None;
                }
            }
            _ => {}
        }
    }

    /// Turns `frame`, which is the sortie's present, into what the pilot is to see.
    pub(super) fn show(&self, sortie: &Sortie, held: Sticks, frame: &mut Frame) {
        let Some(phase) = self.phase else { return };
        let (mut rewinding, present) = (Rewinding::default(), sortie.age() as f64);
        let age = match phase {
            Phase::Going { age, .. } => {
                if let Some((_, past)) = self.film.at(age as u64) {
                    let training = std::mem::take(&mut frame.snapshot.training);
                    frame.clone_from(past);
                    (frame.snapshot.training.speed, frame.snapshot.training.buddy) =
                        (training.speed, training.buddy);
                }
                rewinding.back_s = (present - age) / self.rate_hz;
                age
            }
            Phase::Counting { back_s, left_s } => {
                (rewinding.back_s, rewinding.countdown_s) = (back_s, Some(left_s));
                present
            }
        };
        (rewinding.left_s, rewinding.held) = ((age - earliest(sortie)) / self.rate_hz, held);
        (frame.snapshot.paused, frame.snapshot.training.rewind) = (true, Some(rewinding));
    }
}

fn earliest(sortie: &Sortie) -> f64 {
    sortie.earliest_age().unwrap_or(sortie.age()) as f64
}
