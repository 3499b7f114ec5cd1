//! Turning a flight into the bytes of its file.

use std::io;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use tipstall_protocol::{Event, Frame, Tuning, Welcome};
use tipstall_scenario::StateHash;
use tipstall_sortie::{Change, Setup};

use crate::container::{Message, Tally};
use crate::input::{Input, Steps};
use crate::state::{Scene, rounded};
use crate::topics::{Opening, Topic};

/// It is told of all that happens, in order, and does no I/O.
pub struct Recorder {
    opening: Opening<Setup>,
    began_ns: u64,
    /// Those in which time moved.
    ticks: u64,
    /// By aircraft, what each pilot holds now, and what they held at each step of this run.
    held: Vec<Input>,
    inputs: Vec<Vec<Input>>,
    hashes: Vec<u64>,
    messages: Vec<Message>,
    /// None until the head has been given out.
    tally: Option<Tally>,
    length: u64,
}

impl Recorder {
    /// For a sortie that is about to take its first step.
    pub fn new(setup: Setup, mut welcome: Welcome) -> Self {
        // It is long, and a replay cannot be tuned.
        welcome.tuning = Tuning::default();
        // Nor is anyone seated in one.
        welcome.seats.clear();
        Self::opening_with(Opening { is_continued: false, setup, welcome })
    }

    /// For the rest of this flight, in a file that can be played but not verified.
    #[must_use]
    pub fn continuation(&self) -> Self {
        let mut next = Self::opening_with(Opening { is_continued: true, ..self.opening.clone() });
        self.held.iter().enumerate().for_each(|(aircraft, input)| next.hold(aircraft, *input));
        next
    }

    fn opening_with(opening: Opening<Setup>) -> Self {
        let began_ns = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let (held, inputs, hashes, messages) = Default::default();
        let mut recorder =
            Self { opening, began_ns, ticks: 0, held, inputs, hashes, messages, tally: None, length: 0 };
        recorder.add(Topic::Setup, &recorder.opening.clone());
        recorder
    }

    /// What a viewer would be told now.
    pub fn welcome(&self) -> &Welcome {
        &self.opening.welcome
    }

    /// Whether its flight began in an earlier file.
    pub fn is_continued(&self) -> bool {
        self.opening.is_continued
    }

    /// The flying time that it holds, with what has been rewound and without pauses.
    pub fn length(&self) -> Duration {
        Duration::from_secs(self.ticks) / self.opening.setup.rate_hz().get()
    }

    /// What the pilot of any aircraft but the first holds, from the next step on.
    pub fn hold(&mut self, aircraft: usize, input: Input) {
        if aircraft >= self.held.len() {
            self.held.resize(aircraft + 1, Input::default());
            self.inputs.resize(aircraft + 1, vec![Input::default(); self.hashes.len()]);
        }
        self.held[aircraft] = input;
    }

    /// One step, with the hash of the state that it left, and whether time moved in it.
    pub fn step(&mut self, input: Input, hash: StateHash, has_moved: bool) {
        self.hold(0, input);
        self.inputs.iter_mut().zip(&self.held).for_each(|(inputs, held)| inputs.push(*held));
        self.hashes.push(hash.bits());
        self.ticks += u64::from(has_moved);
    }

    /// What was done after the last step.
    pub fn change(&mut self, change: &Change) {
        self.end_the_run();
        self.add(Topic::Changes, change);
        crate::reader::describe(change, &mut self.opening.welcome);
    }

    /// What happened in the last step.
    pub fn event(&mut self, event: &Event) {
        self.add(Topic::Events, event);
    }

    /// The state after the last step.
    pub fn state(&mut self, frame: &Frame) {
        if let (Ok(scene), Ok(state)) = (rounded(&Scene::of(frame)), rounded(&frame.snapshot)) {
            self.add(Topic::Scene, &scene);
            self.add(Topic::State, &state);
        }
    }

    /// The next bytes of the file. If it ended after them, it could be read up to now.
    pub fn take_bytes(&mut self) -> io::Result<Vec<u8>> {
        self.end_the_run();
        let (mut tally, mut bytes) = match self.tally.take() {
            Some(tally) => (tally, Vec::new()),
            None => Tally::begin().map_err(io::Error::other)?,
        };
        if !self.messages.is_empty() {
            bytes.extend(tally.chunk(&self.messages).map_err(io::Error::other)?);
        }
        self.messages.clear();
        (self.tally, self.length) = (Some(tally), self.length + bytes.len() as u64);
        Ok(bytes)
    }

    /// The last bytes of the file. Nothing may follow them.
    pub fn take_last_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = self.take_bytes()?;
        bytes.extend(self.tally.iter().flat_map(|tally| tally.ending(self.length)));
        Ok(bytes)
    }

    fn end_the_run(&mut self) {
        if !self.hashes.is_empty() {
            self.add(Topic::Inputs, &Steps::of(&self.inputs, &self.hashes));
            self.inputs.iter_mut().for_each(Vec::clear);
            self.hashes.clear();
        }
    }

    fn add(&mut self, topic: Topic, message: &impl Serialize) {
        let time_ns = self.began_ns + self.length().as_nanos() as u64;
        // Only a map whose keys are not text can fail, and none is written.
        self.messages.extend(serde_json::to_vec(message).ok().map(|json| Message { topic, time_ns, json }));
    }
}
