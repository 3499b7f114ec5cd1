//! A test pilot's view of a world with one aircraft.

use std::num::NonZeroU32;

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_protocol::{AircraftState, Command, Frame, Launch, PilotInput, Sticks};
use tipstall_store::{Document, Kind, Library};
use tipstall_world::World;

#[derive(Clone)]
pub(crate) struct Flight {
    pub(crate) world: World,
    pub(crate) frame: Frame,
}

pub(crate) fn stock(kind: Kind, name: &str) -> Document {
    Library::stock().find(kind, name).unwrap()
}

pub(crate) fn fleet() -> Vec<String> {
    Library::stock().names(Kind::Aircraft)
}

impl Flight {
    pub(crate) fn new(aircraft: &Document, field: &Document, launch: Launch, rate_hz: u32) -> Self {
        Self::at(aircraft, Field::read(field).unwrap(), Some(launch), rate_hz)
    }

    /// With no `launch`, the aircraft starts in its own way.
    pub(crate) fn at(aircraft: &Document, field: Field, launch: Option<Launch>, rate_hz: u32) -> Self {
        let mut world = World::new(field, NonZeroU32::new(rate_hz).unwrap());
        world.spawn(Airframe::read(aircraft).unwrap(), launch);
        let mut flight = Self { world, frame: Frame::default() };
        flight.world.observe(&mut flight.frame);
        flight
    }

    /// The trainer, with its motor armed.
    pub(crate) fn trainer(launch: Launch) -> Self {
        let mut flight =
            Self::new(&stock(Kind::Aircraft, "trainer"), &stock(Kind::Field, "flat"), launch, 1000);
        flight.tick(PilotInput::live(Sticks::idle()));
        flight
    }

    pub(crate) fn airborne() -> Self {
        Self::trainer(Launch::Air)
    }

    pub(crate) fn parked() -> Self {
        Self::trainer(Launch::Runway)
    }

    pub(crate) fn now(&self) -> &AircraftState {
        &self.frame.snapshot.aircraft[0]
    }

    pub(crate) fn time_s(&self) -> f64 {
        self.frame.snapshot.time_s
    }

    /// Sticks centred, with the throttle that holds height.
    pub(crate) fn cruise(&self) -> Sticks {
        Sticks::idle().throttle(self.world.trim(0).unwrap().sticks.throttle)
    }

    pub(crate) fn command(&mut self, command: Command) {
        self.world.apply(0, &command);
        self.world.observe(&mut self.frame);
    }

    pub(crate) fn tick(&mut self, input: PilotInput) {
        self.world.step(&[input]);
        self.world.observe(&mut self.frame);
    }

    pub(crate) fn hold(&mut self, sticks: Sticks) -> Leg<'_, impl FnMut(&AircraftState) -> Sticks> {
        self.fly(move |_| sticks)
    }

    pub(crate) fn fly<P: FnMut(&AircraftState) -> Sticks>(&mut self, pilot: P) -> Leg<'_, P> {
        Leg { flight: self, pilot }
    }
}

#[must_use]
pub(crate) struct Leg<'a, P> {
    flight: &'a mut Flight,
    pilot: P,
}

impl<P: FnMut(&AircraftState) -> Sticks> Leg<'_, P> {
    /// Flies for that long, and returns every tick's state.
    pub(crate) fn for_s(mut self, seconds: f64) -> Vec<AircraftState> {
        let (end_s, mut states) = (self.flight.time_s() + seconds, Vec::new());
        while self.flight.time_s() < end_s {
            self.tick();
            states.push(self.flight.now().clone());
        }
        states
    }

    /// Flies until `done`, and fails if that takes over `within_s`. Returns the time taken.
    #[track_caller]
    pub(crate) fn until(mut self, done: impl Fn(&AircraftState) -> bool, within_s: f64) -> f64 {
        let start_s = self.flight.time_s();
        while !done(self.flight.now()) {
            assert!(
                self.flight.time_s() < start_s + within_s,
                "not done in {within_s} s: {:?}",
                self.flight.now()
            );
            self.tick();
        }
        self.flight.time_s() - start_s
    }

    fn tick(&mut self) {
        let sticks = (self.pilot)(self.flight.now());
        self.flight.tick(PilotInput::live(sticks));
    }
}

pub(crate) fn bank_deg(now: &AircraftState) -> f64 {
    now.attitude.roll_rad.to_degrees()
}

pub(crate) fn pitch_deg(now: &AircraftState) -> f64 {
    now.attitude.pitch_rad.to_degrees()
}

pub(crate) fn alpha_deg(now: &AircraftState) -> f64 {
    now.angle_of_attack_rad.to_degrees()
}

pub(crate) fn load_g(now: &AircraftState) -> f64 {
    -now.specific_force_body_m_s2.z / tipstall_protocol::GRAVITY_M_S2
}

/// A thumb's worth of skill: the sticks that steer toward a bank and a pitch.
pub(crate) fn steer(now: &AircraftState, bank: f64, pitch: f64) -> Sticks {
    Sticks::idle()
        .aileron(0.03 * (bank - bank_deg(now)) - 0.1 * now.rates_body_rad_s.x)
        .elevator(0.06 * (pitch - pitch_deg(now)) - 0.15 * now.rates_body_rad_s.y)
}

pub(crate) fn most(states: &[AircraftState], value: impl Fn(&AircraftState) -> f64) -> f64 {
    states.iter().map(value).fold(f64::MIN, f64::max)
}

pub(crate) fn mean(states: &[AircraftState], value: impl Fn(&AircraftState) -> f64) -> f64 {
    states.iter().map(value).sum::<f64>() / states.len() as f64
}
