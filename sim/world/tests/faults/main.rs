//! Failures for practice: what each does, when it comes, and what the pilot is told.
#![cfg(test)]

mod controls;
mod drills;
#[expect(dead_code, reason = "the flight tests use the rest of it")]
#[path = "../flights/harness.rs"]
mod harness;
mod plans;
mod power;
mod refusals;
mod structure;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::{LazyLock, Mutex};

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_protocol::{Command, Fault, Frame, Happening, Launch, PilotInput, Sticks};
use tipstall_store::Kind;
use tipstall_world::{FaultSpec, Model, World};

use crate::harness::{Flight, stock};

const RATE_HZ: u32 = 250;

fn airframe(aircraft: &str) -> Airframe {
    Airframe::read(&stock(Kind::Aircraft, aircraft)).unwrap()
}

/// Each is trimmed only once.
fn model(aircraft: &str) -> Model {
    static MODELS: LazyLock<Mutex<BTreeMap<String, Model>>> = LazyLock::new(Mutex::default);
    MODELS
        .lock()
        .unwrap()
        .entry(aircraft.to_owned())
        .or_insert_with(|| Model::new(airframe(aircraft)))
        .clone()
}

fn command(spec: &str) -> Command {
    spec.parse::<FaultSpec>().unwrap().command()
}

impl Flight {
    /// Armed, in calm air.
    fn of(aircraft: &str, launch: Launch) -> Self {
        let field = Field::read(&stock(Kind::Field, "flat")).unwrap();
        let mut world = World::new(field, NonZeroU32::new(RATE_HZ).unwrap());
        world.spawn(model(aircraft), launch);
        let mut flight = Self { world, frame: Frame::default() };
        flight.tick(PilotInput::live(Sticks::idle()));
        flight
    }

    fn aloft(aircraft: &str) -> Self {
        Self::of(aircraft, Launch::Air)
    }

    /// A copy that is given this failure.
    fn with(&self, spec: &str) -> Self {
        let mut flight = self.clone();
        flight.command(command(spec));
        flight
    }

    /// Flies on at cruise for at least a tick, and returns what is said of failures and lost parts meanwhile.
    fn news_in(&mut self, seconds: f64) -> Vec<Happening> {
        let mut news = Vec::new();
        for _ in 0..=(seconds * f64::from(RATE_HZ)) as u32 {
            self.tick(PilotInput::live(self.cruise()));
            news.extend(self.world.events().iter().map(|event| event.what.clone()));
        }
        news.retain(|it| {
            matches!(it, Happening::Failed { .. } | Happening::NotAtFault { .. } | Happening::Lost { .. })
        });
        news
    }

    /// The one failure that the next tick tells of.
    #[track_caller]
    fn told(&mut self) -> (Fault, String) {
        match &self.news_in(0.0)[..] {
            [Happening::Failed { fault, detail }] => (*fault, detail.clone()),
            news => panic!("{news:?}"),
        }
    }

    /// Each servo's angle, once it has had time to follow `sticks`.
    fn servos_deg(&mut self, sticks: Sticks) -> Vec<f64> {
        self.hold(sticks).for_s(0.4);
        self.now().servos_rad.iter().map(|angle| angle.to_degrees()).collect()
    }
}

/// The first number in `detail`.
fn number_in(detail: &str) -> f64 {
    detail.split(' ').find_map(|word| word.parse().ok()).unwrap()
}
