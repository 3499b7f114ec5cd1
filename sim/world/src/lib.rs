//! Every body in one repeatable simulation.
//!
//! A [`World`] is a pure function of its state, each tick's sticks and the commands given between
//! ticks. It knows no clock, file or socket, and a clone of it is a snapshot that can be flown on.

mod aircraft;
mod body;
mod launch;
mod physics;

use std::num::NonZeroU32;
use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_flight::Trim;
use tipstall_protocol::{BodyPose, Command, Frame, Launch, PilotInput};

use crate::aircraft::Aircraft;
use crate::physics::Physics;

/// A field and all that flies over it.
#[derive(Clone)]
pub struct World {
    field: Arc<Field>,
    rate_hz: NonZeroU32,
    tick: u64,
    paused: bool,
    physics: Physics,
    aircraft: Vec<Aircraft>,
}

impl World {
    /// An empty field, to be stepped `rate_hz` times for each simulated second.
    pub fn new(field: Field, rate_hz: NonZeroU32) -> Self {
        let physics = Physics::new(&field, 1.0 / f64::from(rate_hz.get()));
        Self { field: Arc::new(field), rate_hz, tick: 0, paused: false, physics, aircraft: Vec::new() }
    }

    /// Trims an aircraft and puts it at the start. Returns its index, which orders inputs and
    /// snapshots. Aircraft pass through each other.
    pub fn spawn(&mut self, airframe: Airframe, launch: Launch) -> usize {
        self.aircraft.push(Aircraft::new(airframe, launch, &self.field, &mut self.physics));
        self.aircraft.len() - 1
    }

    /// How the aircraft at `index` is trimmed.
    pub fn trim(&self, index: usize) -> Option<&Trim> {
        self.aircraft.get(index).map(Aircraft::trim)
    }

    /// Carries out a command from the pilot of the aircraft at `index`.
    pub fn apply(&mut self, index: usize, command: &Command) {
        match (command, self.aircraft.get_mut(index)) {
            (Command::Pause, _) => self.paused = true,
            (Command::Resume, _) => self.paused = false,
            (Command::TogglePause, _) => self.paused = !self.paused,
            (Command::Reset, Some(aircraft)) => aircraft.reset(&mut self.physics),
            (Command::SetAutotrim { on }, Some(aircraft)) => aircraft.switch_autotrim(|_| *on),
            (Command::ToggleAutotrim, Some(aircraft)) => aircraft.switch_autotrim(|on| !on),
            _ => {}
        }
    }

    /// One tick. An aircraft with no entry in `inputs` is waiting for its pilot.
    pub fn step(&mut self, inputs: &[PilotInput]) {
        for (index, aircraft) in self.aircraft.iter_mut().enumerate() {
            aircraft.receive(inputs.get(index).copied().unwrap_or_default());
        }
        if self.paused {
            return;
        }
        let dt = self.physics.dt();
        for aircraft in &mut self.aircraft {
            aircraft.command_servos(dt);
            aircraft.apply_loads(&self.field, &mut self.physics);
        }
        self.physics.step();
        // The structure comes last, so that it feels this tick's contacts.
        for aircraft in &mut self.aircraft {
            aircraft.flex_and_break(&mut self.physics);
        }
        self.tick += 1;
    }

    /// Writes the present state into `frame`, reusing its memory. The frame's clock is left alone.
    pub fn observe(&self, frame: &mut Frame) {
        let snapshot = &mut frame.snapshot;
        snapshot.tick = self.tick;
        snapshot.time_s = self.tick as f64 / f64::from(self.rate_hz.get());
        snapshot.paused = self.paused;
        snapshot.aircraft.resize_with(self.aircraft.len(), Default::default);
        for (aircraft, state) in self.aircraft.iter().zip(&mut snapshot.aircraft) {
            aircraft.describe(&self.field, state);
        }

        let bodies = || {
            let all = self.aircraft.iter().enumerate();
            all.flat_map(|(index, aircraft)| aircraft.bodies().map(move |body| (index, body)))
        };
        frame.bodies.resize_with(bodies().count(), BodyPose::default);
        for ((index, body), pose) in bodies().zip(&mut frame.bodies) {
            pose.aircraft = index;
            body.pose(pose);
        }
    }
}
