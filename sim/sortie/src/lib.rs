//! One sortie, be it a free flight, a scenario or a lesson, as a pure function of its [`Setup`], its
//! [`Change`]s and each tick's input. The daemon flies one, and a recording is verified by flying it again.

mod flight;
mod history;
mod setup;
mod showing;
mod timeline;

use std::num::NonZeroU32;

use tipstall_protocol::{AircraftState, Command, Event, Frame, PilotInput, ResetDelay, Seat};
use tipstall_world::Model;

use crate::flight::{Flight, OURS};
use crate::history::History;
pub use crate::setup::{Boarding, Change, Setup, SetupError};
pub use crate::timeline::Timeline;

/// A flight, how it began, and its recent past.
pub struct Sortie {
    setup: Setup,
    flight: Flight,
    /// Ticks since the start, less those that have been rewound.
    age: u64,
    /// None unless it can be rewound.
    history: Option<History>,
    has_moved: bool,
    /// By aircraft, what each pilot last held.
    inputs: Box<[PilotInput]>,
}

impl Sortie {
    fn new(setup: Setup, flight: Flight) -> Self {
        let history =
            (flight.is_piloted() && !flight.is_test()).then(|| History::new(setup.rate_hz, &flight));
        Self {
            setup,
            flight,
            age: 0,
            history,
            has_moved: false,
            inputs: [PilotInput::waiting(); Seat::MOST].into(),
        }
    }

    /// All that is needed to build it again, as it was before its first step.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Ticks to a simulated second.
    pub fn rate_hz(&self) -> NonZeroU32 {
        self.setup.rate_hz
    }

    /// Whether a person flies its first aircraft.
    pub fn is_piloted(&self) -> bool {
        self.flight.is_piloted()
    }

    /// Whether it is a test, which must be flown as at the field.
    pub fn is_test(&self) -> bool {
        self.flight.is_test()
    }

    /// Whether it has been paused.
    pub fn is_paused(&self) -> bool {
        self.flight.is_paused()
    }

    /// Whether a step would not move time, for a pause or because a scenario has ended.
    pub fn is_stopped(&self) -> bool {
        self.flight.is_stopped()
    }

    /// A line for each aircraft that cannot be trimmed.
    pub fn warnings(&self) -> Vec<String> {
        self.flight.warnings()
    }

    /// Carries out a command before the first step, as part of the set-up.
    pub fn prepare(&mut self, command: Command) {
        self.flight.apply(OURS, &command);
        self.setup.prepare(command);
    }

    /// Likewise for any pilot's aircraft.
    pub fn prepare_for(&mut self, aircraft: usize, command: Command) {
        self.flight.apply(aircraft, &command);
        self.setup.changes.push(Change::CommandTo { aircraft, command });
    }

    /// Likewise [`Self::board`], for each of `all`.
    pub fn prepare_boardings(&mut self, all: impl IntoIterator<Item = (Boarding, Model)>) {
        for (boarding, model) in all {
            drop(self.board(&boarding, model));
            self.setup.changes.push(Change::Board(boarding));
        }
        // Its copies would otherwise have to grow in flight.
        self.history.iter_mut().for_each(|history| *history = History::new(self.setup.rate_hz, &self.flight));
    }

    /// Carries out a command between two steps.
    pub fn apply(&mut self, command: &Command) {
        self.apply_to(OURS, command);
    }

    /// The same for any pilot's aircraft.
    pub fn apply_to(&mut self, aircraft: usize, command: &Command) {
        self.flight.apply(aircraft, command);
        if matches!(command, Command::SetWeather(_)) {
            self.forget_the_past();
        }
    }

    /// Flies on with `model` in place of the pilot's. Returns the one that is left over.
    #[must_use = "drop it off the tick thread"]
    pub fn refit(&mut self, model: Model) -> Model {
        self.forget_the_past();
        self.flight.refit(model)
    }

    /// Seats a pilot in a free flight, or takes one out. `model` is built from the boarding's file. Returns
    /// any that is left over.
    #[must_use = "drop it off the tick thread"]
    pub fn board(&mut self, boarding: &Boarding, model: Model) -> Option<Model> {
        self.forget_the_past();
        self.flight.board(boarding, model)
    }

    /// Has the pilot of any aircraft but the first hold `input`, from the next step on.
    pub fn hold(&mut self, aircraft: usize, input: PilotInput) {
        self.inputs.get_mut(aircraft).into_iter().for_each(|held| *held = input);
    }

    /// Whoever describes this flight to viewers would not know of a rewind to another aircraft or weather.
    fn forget_the_past(&mut self) {
        self.history.iter_mut().for_each(History::clear);
    }

    /// One tick. Returns whether time moved, which it does not in a pause or at a scenario's end.
    pub fn step(&mut self, input: PilotInput) -> bool {
        self.has_moved = !self.flight.is_stopped();
        if let Some(history) = self.history.as_mut().filter(|_| self.has_moved) {
            history.offer(self.age, &self.flight);
        }
        self.hold(OURS, input);
        self.flight.step(&self.inputs);
        self.age += u64::from(self.has_moved);
        self.has_moved
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        self.flight.events(self.has_moved)
    }

    /// Writes the present state into `frame`, reusing its memory.
    pub fn observe(&self, frame: &mut Frame) {
        self.flight.observe(frame);
    }

    /// Ticks since the start, less those that have been rewound.
    pub fn age(&self) -> u64 {
        self.age
    }

    /// Whether it keeps its last minute. A test does not, nor what nobody flies.
    pub fn can_be_rewound(&self) -> bool {
        self.history.is_some()
    }

    /// The least age that it can be rewound to, if there is one.
    pub fn earliest_age(&self) -> Option<u64> {
        self.history.as_ref()?.earliest()
    }

    /// Goes back to `age` or up to half a second before, or as near as it can. The pause and the
    /// pilots' settings stay as they are now.
    pub fn rewind(&mut self, age: u64) {
        let (wanted, is_paused) = (self.settings(), self.is_paused());
        let Some(age) = self.history.as_mut().and_then(|history| history.go_back(age, &mut self.flight))
        else {
            return;
        };
        let changed = wanted.iter().zip(self.settings()).filter(|(wanted, restored)| *wanted != restored);
        changed.for_each(|((aircraft, command), _)| self.flight.apply(*aircraft, command));
        self.flight.apply(OURS, if is_paused { &Command::Pause } else { &Command::Resume });
        (self.age, self.has_moved) = (age, false);
    }

    /// With the aircraft that each is for.
    fn settings(&self) -> Vec<(usize, Command)> {
        let mut frame = Frame::default();
        self.flight.observe(&mut frame);
        let piloted = frame.snapshot.aircraft.iter().enumerate().take(self.flight.pilots());
        piloted.flat_map(|(aircraft, state)| settings_of(state).map(|command| (aircraft, command))).collect()
    }
}

/// The commands that give an aircraft the same aids and damage settings as `state`.
pub fn settings_of(state: &AircraftState) -> [Command; 6] {
    let after_s = state.start.auto_reset_s.and_then(|seconds| ResetDelay::try_from(seconds).ok());
    [
        Command::SetAutoReset { after_s },
        Command::SetAutotrim { on: state.autotrim },
        Command::SetWobble(state.damage.wobble),
        Command::SetStrength { strength: state.damage.strength },
        Command::SetLevelling { on: state.aids.levelling },
        Command::SetForgiving { on: state.damage.forgiving },
    ]
}
