//! Cutting a stream of frames into flights.

mod help;
mod share;
mod tally;
mod track;
mod ups_and_downs;

use glam::DVec3;
use tipstall_protocol::{AircraftState, Event, Frame, Happening, Holder, Verdict};

use self::help::Help;
use self::tally::Tally;
use self::ups_and_downs::is_airborne;
use crate::{Flight, Setting};

/// Watches the pilot's aircraft, and says when a flight is over. Its memory does not grow with time.
///
/// Give it every event, and after them about 25 frames to a simulated second.
pub struct Timekeeper {
    setting: Setting,
    last: Option<Seen>,
    /// The tick that the next frame follows, if there has been a rewind since the last.
    rewound_to: Option<u64>,
    /// One that has yet to end its flight, and the help that was had up to it.
    verdict: Option<(Verdict, Help)>,
    /// Since the last reset. A lesson or a race that is rewound past a crash spans two flights.
    help: Help,
    /// Whether the instructor has taken it in the air since the last frame, which may be long ago in a pause.
    is_being_taken: bool,
    flight: Option<Tally>,
}

/// What is needed of one frame to make sense of the next.
#[derive(Clone, Copy)]
struct Seen {
    at_s: f64,
    tick: u64,
    time_s: f64,
    resets: u32,
    position_ned_m: DVec3,
    best_lap_s: Option<f64>,
}

/// How a frame follows the one before.
#[derive(Clone, Copy)]
enum Step {
    Flown {
        dt: f64,
        new_lap_s: Option<f64>,
    },
    Rewound,
    /// A lesson has put the model back between two of its tasks.
    PutBack,
    Restarted,
}

impl Timekeeper {
    /// One that has seen nothing.
    pub fn new(setting: Setting) -> Self {
        Self {
            setting,
            last: None,
            rewound_to: None,
            verdict: None,
            help: Help::default(),
            is_being_taken: false,
            flight: None,
        }
    }

    /// A flight that has begun keeps its setting, but for the profile.
    pub fn setting_mut(&mut self) -> &mut Setting {
        &mut self.setting
    }

    /// Takes note of an event. A verdict ends its flight at the next frame.
    pub fn hear(&mut self, event: &Event) {
        match &event.what {
            _ if event.aircraft != 0 => {}
            Happening::Contact(contact) if contact.against == "ground" => {
                self.flight.iter_mut().for_each(Tally::strike_the_ground);
            }
            Happening::HandedOver { to } => {
                self.is_being_taken = *to == Holder::Instructor && self.is_airborne();
            }
            Happening::Rewound { .. } => (self.rewound_to, self.help.rewound) = (Some(event.tick), true),
            Happening::Judged(verdict) => self.verdict = Some((verdict.clone(), self.help)),
            _ => {}
        }
    }

    /// Takes note that the flight is paused. In the air that is a help in a test or a race, but a
    /// lesson may be stopped to be talked about.
    pub fn pause(&mut self) {
        self.help.paused |= self.is_airborne() && (self.setting.is_test || self.setting.lesson.is_none());
    }

    fn is_airborne(&self) -> bool {
        self.flight.as_ref().is_some_and(Tally::is_airborne)
    }

    /// Takes in the frame that is `at_s` into the recording, and returns any flight that it ends.
    pub fn see(&mut self, at_s: f64, frame: &Frame) -> Option<Flight> {
        let snapshot = &frame.snapshot;
        let is_stopped = snapshot.paused || snapshot.training.rewind.is_some();
        let ours = match snapshot.aircraft.first() {
            Some(ours) if ours.away => return self.close(),
            Some(ours) if !is_stopped && ours.position_ned_m.is_finite() => ours,
            _ if self.verdict.is_some() => return self.close(),
            _ => return None,
        };
        if let Some(flight) = self.flight.as_mut().filter(|_| self.is_being_taken) {
            flight.take_over();
            self.help.taken_over = true;
        }
        self.is_being_taken = false;
        let step = self.step_to(at_s, frame, ours);
        let cut_short = match step {
            Step::Restarted => {
                self.help = Help::default();
                self.close()
            }
            Step::Rewound if self.verdict.is_some() => self.close(),
            _ => None,
        };
        self.follow(at_s, step, frame, ours);
        let is_over = self.verdict.is_some() || self.flight.as_ref().is_some_and(Tally::is_over);
        cut_short.or_else(|| if is_over { self.close() } else { None })
    }

    /// Ends any flight where it is, and starts afresh.
    pub fn finish(&mut self) -> Option<Flight> {
        let flight = self.close();
        *self = Self::new(std::mem::take(&mut self.setting));
        flight
    }

    fn step_to(&mut self, at_s: f64, frame: &Frame, ours: &AircraftState) -> Step {
        let now = Seen {
            at_s,
            tick: frame.snapshot.tick,
            time_s: frame.snapshot.time_s,
            resets: ours.resets,
            position_ned_m: ours.position_ned_m,
            best_lap_s: frame.contest.standings.first().and_then(|standing| standing.best_lap_s),
        };
        // A lesson hangs the model in the air until the student is ready, and has not begun until then.
        let is_hanging = |last: Seen| {
            self.setting.lesson.is_some() && is_airborne(ours) && now.position_ned_m == last.position_ned_m
        };
        // In a free flight only a reset can add to the count. An exercise starts its ticks again instead,
        // so there a rewind may go back to more resets than there are now.
        let was_reset_after_it = |last: Seen| self.setting.exercise.is_none() && now.resets > last.resets;
        match (self.last.replace(now), self.rewound_to.take()) {
            (last, Some(tick)) if now.tick >= tick && !last.is_some_and(was_reset_after_it) => Step::Rewound,
            (Some(last), None) if now.tick > last.tick && is_hanging(last) => Step::Restarted,
            (Some(last), None) if now.tick >= last.tick && now.resets == last.resets => Step::Flown {
                dt: now.time_s - last.time_s,
                new_lap_s: now.best_lap_s.filter(|_| now.best_lap_s != last.best_lap_s),
            },
            (Some(last), None) if now.tick >= last.tick && self.setting.lesson.is_some() => Step::PutBack,
            _ => Step::Restarted,
        }
    }

    fn follow(&mut self, at_s: f64, step: Step, frame: &Frame, ours: &AircraftState) {
        let training = &frame.snapshot.training;
        let is_being_marked = self.setting.lesson.is_some()
            && training.lesson.as_ref().is_none_or(|lesson| lesson.verdict.is_none());
        let dt = if let Step::Flown { dt, .. } = step { dt } else { 0.0 };
        self.help.see(dt, ours, training);
        if self.flight.is_none() && (is_being_marked || (is_airborne(ours) && !ours.crashed)) {
            self.flight = Some(Tally::begin(at_s, &self.setting, ours));
        }
        let Some(flight) = &mut self.flight else { return };
        flight.is_attempt |= is_being_marked;
        match step {
            Step::Flown { new_lap_s: Some(lap_s), .. } => flight.lap(lap_s, self.help),
            Step::Rewound => flight.rewind(ours),
            Step::PutBack => flight.jump(ours),
            _ => {}
        }
        flight.see(at_s, dt, ours, training);
    }

    fn close(&mut self) -> Option<Flight> {
        let verdict = self.verdict.take();
        let at_s = self.last.map_or(0.0, |last| last.at_s);
        let unseen =
            || verdict.is_some().then(|| Tally::begin(at_s, &self.setting, &AircraftState::default()));
        self.flight.take().or_else(unseen)?.close(verdict, self.setting.pilot_profile.as_deref())
    }
}
