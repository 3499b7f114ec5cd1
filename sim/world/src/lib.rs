//! Every body in one repeatable simulation.
//!
//! A [`World`] is a pure function of its state, each tick's sticks and the commands given between
//! ticks. It knows no clock, file or socket, and a clone of it is a snapshot that can be flown on.

mod aircraft;
mod body;
mod collision;
mod crash;
mod debris;
mod faults;
mod insight;
mod launch;
mod model;
mod paintball;
mod physics;
mod probes;
mod receiver;
mod refit;
mod workers;

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;

use educe::Educe;
use glam::DVec3;
use tipstall_field::{BadWind, Field};
use tipstall_flight::{Craft, Motion, Trim};
use tipstall_meter::Job;
use tipstall_pilot::Instruments;
use tipstall_protocol::{BodyPose, Command, Event, Frame, Launch, PilotInput};

pub use crate::faults::{FaultSpec, check_drill, check_fault};
pub use crate::model::Model;
pub use crate::workers::Workers;

use crate::aircraft::Aircraft;
use crate::body::Body;
use crate::collision::{Blast, Collisions};
use crate::launch::Room;
use crate::paintball::{Marker, Pellet};
use crate::physics::Physics;

/// A field and all that flies over it.
#[derive(Educe)]
#[educe(Clone)]
pub struct World {
    field: Arc<Field>,
    rate_hz: NonZeroU32,
    tick: u64,
    paused: bool,
    physics: Physics,
    collisions: Collisions,
    aircraft: Vec<Aircraft>,
    /// Those that go off in the next step.
    blasts: Vec<Blast>,
    pellets: Vec<Pellet>,
    events: Vec<Event>,
    workers: Workers,
}

/// The field at one moment of its weather.
#[derive(Clone, Copy)]
struct Outside<'a> {
    field: &'a Field,
    time_s: f64,
}

impl World {
    /// An empty field, to be stepped `rate_hz` times for each simulated second.
    pub fn new(field: Field, rate_hz: NonZeroU32) -> Self {
        Self {
            physics: Physics::new(&field),
            field: Arc::new(field),
            rate_hz,
            tick: 0,
            paused: false,
            collisions: Collisions::default(),
            aircraft: Vec::new(),
            blasts: Vec::new(),
            pellets: Vec::new(),
            events: Vec::new(),
            workers: Workers::default(),
        }
    }

    /// Puts an aircraft at the first clear spawn point of its launch. Returns its index, which orders
    /// inputs and snapshots. With no `launch` it starts on the runway, or in the hand if it has no wheels.
    pub fn spawn(&mut self, model: impl Into<Model>, launch: impl Into<Option<Launch>>) -> usize {
        let (index, outside) = (self.aircraft.len(), Outside { field: &self.field, time_s: self.time_s() });
        self.aircraft.push(Aircraft::new(model.into(), launch.into(), outside, &self.room_for(index)));
        index
    }

    /// As [`Self::spawn`], but in the place of the aircraft at `index` if there is one. Returns that one's
    /// model, so that its memory can be freed on another thread.
    #[must_use = "drop it off the tick thread"]
    pub fn respawn(&mut self, index: usize, model: Model, launch: Option<Launch>) -> Option<Model> {
        if index >= self.aircraft.len() {
            self.spawn(model, launch);
            return None;
        }
        self.send_away(index);
        let outside = Outside { field: &self.field, time_s: self.time_s() };
        let new = Aircraft::new(model, launch, outside, &self.room_for(index));
        Some(self.aircraft[index].give_way_to(new))
    }

    /// Changes the mean wind from this tick on, as [`Field::set_wind`] does.
    pub fn set_wind(&mut self, speed_m_s: f64, from_rad: f64) -> Result<(), BadWind> {
        Arc::make_mut(&mut self.field).set_wind(speed_m_s, from_rad)
    }

    /// How the aircraft at `index` is trimmed.
    pub fn trim(&self, index: usize) -> Option<&Trim> {
        self.aircraft.get(index).map(Aircraft::trim)
    }

    /// All that the pilot of the aircraft at `index` may know of it.
    pub fn instruments(&self, index: usize) -> Option<Instruments> {
        self.aircraft.get(index).map(|aircraft| aircraft.instruments(&self.field))
    }

    /// The field, with its weather as it now is.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Restarts the aircraft at `index`, whole and with its motors running, from any `motion`.
    /// That becomes its saved point. It is moved only if that place is blocked.
    pub fn start_from(&mut self, index: usize, motion: Motion) {
        if let Some(aircraft) = self.aircraft.get_mut(index) {
            aircraft.start_from(motion);
        }
        self.reset_those_that_ask();
    }

    /// Carries out a command from the pilot of the aircraft at `index`. A failure that [`check_fault`]
    /// refuses is ignored.
    pub fn apply(&mut self, index: usize, command: &Command) {
        let occasion = self.occasion(index);
        match (command, self.aircraft.get_mut(index)) {
            (Command::Pause, _) => self.paused = true,
            (Command::Resume, _) => self.paused = false,
            (Command::TogglePause, _) => self.paused = !self.paused,
            (Command::SetWeather(changes), _) => _ = Arc::make_mut(&mut self.field).change_weather(changes),
            (_, Some(aircraft)) if command.is_about_faults() => aircraft.obey_about_faults(command, occasion),
            (_, Some(aircraft)) => aircraft.obey(command, &self.field),
            (_, None) => {}
        }
        self.reset_those_that_ask();
    }

    /// One tick. An aircraft with no entry in `inputs` is waiting for its pilot.
    pub fn step(&mut self, inputs: &[PilotInput]) {
        Job::Controls.begin();
        self.events.clear();
        let (waiting, time_s) = (PilotInput::default(), self.time_s());
        let fleet = self.aircraft.iter_mut().zip(inputs.iter().chain(std::iter::repeat(&waiting)));
        if self.paused {
            fleet.for_each(|(aircraft, input)| aircraft.receive(*input));
            return self.gather_events();
        }
        let (field, dt) = (self.field.clone(), 1.0 / f64::from(self.rate_hz.get()));
        let outside = Outside { field: &field, time_s };
        self.workers.for_each(fleet, |(aircraft, input)| {
            Job::Controls.begin();
            aircraft.receive(*input);
            if !aircraft.is_away {
                aircraft.command_servos(&field, dt);
                aircraft.work_out_loads(outside, dt);
            }
        });
        Job::Collisions.begin();
        // Before anything that is not finite can reach rapier, or another aircraft.
        self.tidy();
        for blast in self.blasts.drain(..) {
            self.aircraft.iter_mut().for_each(|aircraft| blast.hit(aircraft));
        }
        self.shoot(outside, dt);
        self.collisions.advance(&mut self.aircraft, &field, &mut self.physics, dt);
        Job::Structure.begin();
        self.workers.for_each(self.aircraft.iter_mut().filter(|aircraft| !aircraft.is_away), |aircraft| {
            aircraft.flex_and_break(&field, dt);
            aircraft.watch_for_a_crash(&field, dt);
            aircraft.watch_faults(dt);
        });
        Job::Bookkeeping.begin();
        self.tidy();
        self.tick += 1;
        self.gather_events();
    }

    fn shoot(&mut self, outside: Outside, dt: f64) {
        let fleet = self.aircraft.iter_mut().enumerate();
        self.pellets.extend(fleet.filter_map(|(index, aircraft)| aircraft.fire(index, outside, dt)));
        self.pellets
            .retain_mut(|pellet| pellet.fly(&mut self.aircraft, &self.physics.obstacles, outside, dt));
    }

    fn tidy(&mut self) {
        self.aircraft.iter_mut().for_each(|aircraft| aircraft.tidy(&mut self.physics));
        self.reset_those_that_ask();
    }

    fn reset_those_that_ask(&mut self) {
        let outside = Outside { field: &self.field, time_s: self.time_s() };
        while let Some(index) = self.aircraft.iter().position(|aircraft| aircraft.wants_reset) {
            let start = self.aircraft[index].next_start(outside, &self.room_for(index));
            let occasion = self.occasion(index);
            self.aircraft[index].reset(start, outside, &mut self.physics);
            self.aircraft[index].set_faults_afresh(occasion);
        }
    }

    /// What seeds the failures that are drawn now for the aircraft at `index`.
    fn occasion(&self, index: usize) -> [u64; 3] {
        [self.field.weather().seed.unwrap_or_default(), self.tick, index as u64]
    }

    fn room_for(&self, ours: usize) -> Room<'_> {
        Room { field: &self.field, obstacles: &self.physics.obstacles, fleet: &self.aircraft, ours }
    }

    fn gather_events(&mut self) {
        let (tick, time_s) = (self.tick, self.time_s());
        for (index, aircraft) in self.aircraft.iter_mut().enumerate() {
            self.events.extend(aircraft.news.drain(..).map(|what| Event::new(tick, time_s, index, what)));
        }
    }

    /// What happened in the last step, paused or not, and by the commands before it: each aircraft's events in
    /// turn, in the order that they came.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Sets off a blast in the next step, whose impulse on a surface that faces it from 1 m is `impulse_pa_s`.
    pub fn blast(&mut self, at_ned_m: DVec3, impulse_pa_s: f64) {
        self.blasts.extend(Blast::new(at_ned_m, impulse_pa_s));
    }

    /// Takes the aircraft at `index` and its debris out of the world, until it is reset. It keeps its index.
    pub fn send_away(&mut self, index: usize) {
        if let Some(aircraft) = self.aircraft.get_mut(index) {
            aircraft.send_away(index, &mut self.physics);
        }
    }

    /// Gives the aircraft at `index` a paintball marker that holds this many rounds. A reset refills it.
    pub fn load_marker(&mut self, index: usize, rounds: u32) {
        if let Some(aircraft) = self.aircraft.get_mut(index) {
            aircraft.marker = Marker::filled(rounds);
        }
    }

    /// Lets the boost function work on the aircraft at `index`.
    pub fn allow_boost(&mut self, index: usize) {
        if let Some(aircraft) = self.aircraft.get_mut(index) {
            aircraft.may_boost = true;
        }
    }

    /// Whether the aircraft at `index` has crashed, or touched the ground with a part gone, since its last reset.
    pub fn is_wrecked(&self, index: usize) -> bool {
        self.aircraft.get(index).is_some_and(|aircraft| aircraft.is_wrecked)
    }

    /// Lets go of `segment` of the aircraft at `index`, and of all that it holds.
    pub fn break_off(&mut self, index: usize, segment: usize) {
        if let Some(aircraft) = self.aircraft.get_mut(index) {
            aircraft.break_off(segment);
        }
    }

    /// Shares each step among this many threads. The result is the same to the last bit.
    pub fn set_threads(&mut self, threads: NonZeroUsize) -> std::io::Result<()> {
        self.workers = Workers::new(threads)?;
        Ok(())
    }

    /// Those threads, for other work that is done to every aircraft in each tick.
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Whether simulated time is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    fn time_s(&self) -> f64 {
        self.tick as f64 / f64::from(self.rate_hz.get())
    }

    /// Every aircraft and every piece of debris: its aircraft's index, what it holds, and how it moves.
    pub fn bodies(&self) -> impl Iterator<Item = (usize, &Craft, &Motion)> {
        self.pieces().map(|(index, body)| (index, body.craft(), body.motion()))
    }

    fn pieces(&self) -> impl Iterator<Item = (usize, &Body)> {
        let all = self.aircraft.iter().enumerate().filter(|(_, aircraft)| !aircraft.is_away);
        all.flat_map(|(index, aircraft)| aircraft.pieces.iter().map(move |body| (index, body)))
    }

    /// Writes the present state into `frame`, reusing its memory. The frame's clock is left alone.
    pub fn observe(&self, frame: &mut Frame) {
        let snapshot = &mut frame.snapshot;
        snapshot.tick = self.tick;
        snapshot.time_s = self.time_s();
        snapshot.paused = self.paused;
        snapshot.aircraft.resize_with(self.aircraft.len(), Default::default);
        for (aircraft, state) in self.aircraft.iter().zip(&mut snapshot.aircraft) {
            aircraft.describe(&self.field, state);
        }

        frame.contest.pellets_ned_m.clear();
        frame.contest.pellets_ned_m.extend(self.pellets.iter().map(|pellet| pellet.position_ned_m.as_vec3()));
        frame.bodies.resize_with(self.pieces().count(), BodyPose::default);
        for ((index, body), pose) in self.pieces().zip(&mut frame.bodies) {
            pose.aircraft = index;
            body.pose(pose);
        }
    }
}
