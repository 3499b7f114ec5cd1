//! One pilot's aircraft: the path from sticks to servos, and the bodies that it has become.

use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_flight::Trim;
use tipstall_pilot::Autotrim;
use tipstall_protocol::{AircraftState, Channels, Launch, Link, PilotInput};

use crate::body::Body;
use crate::launch::Start;
use crate::physics::{Hulls, Physics};

/// The throttle counts as low up to here, which allows for a radio's trim and endpoints.
const LOW_THROTTLE: f64 = 0.05;
/// Opening the throttle this far is the nod to the helper who holds the model.
const THROW_THROTTLE: f64 = 0.5;

#[derive(Clone)]
pub(crate) struct Aircraft {
    setup: Arc<Setup>,
    resets: u32,
    input: PilotInput,
    /// As on a real speed controller: false until a low throttle has been seen.
    armed: bool,
    autotrim: Autotrim,
    autotrim_on: bool,
    channels: Channels,
    /// The body that holds the root part.
    main: Body,
    debris: Vec<Body>,
}

/// What is worked out once, so that a reset is only a copy.
struct Setup {
    trim: Trim,
    hulls: Hulls,
    launch: Launch,
    start: Start,
}

impl Setup {
    fn launch(&self, physics: &mut Physics) -> Body {
        let Start { craft, motion } = &self.start;
        if self.launch == Launch::Hand {
            Body::held(craft.clone(), motion, &self.hulls, physics)
        } else {
            Body::new(craft.clone(), *motion, &self.hulls, physics)
        }
    }
}

impl Aircraft {
    pub(crate) fn new(airframe: Airframe, launch: Launch, field: &Field, physics: &mut Physics) -> Self {
        let hulls = Hulls::new(&airframe);
        let trim = Trim::find(Arc::new(airframe));
        let setup = Setup { start: Start::new(launch, &trim, field), trim, hulls, launch };
        Self {
            resets: 0,
            input: PilotInput::waiting(),
            armed: false,
            autotrim: Autotrim::new(setup.trim.airspeed_m_s),
            autotrim_on: false,
            channels: Channels::default(),
            main: setup.launch(physics),
            debris: Vec::new(),
            setup: Arc::new(setup),
        }
    }

    pub(crate) fn trim(&self) -> &Trim {
        &self.setup.trim
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Body> {
        std::iter::once(&self.main).chain(&self.debris)
    }

    pub(crate) fn reset(&mut self, physics: &mut Physics) {
        self.bodies().for_each(|body| body.remove_from(physics));
        self.debris.clear();
        self.main = self.setup.launch(physics);
        self.resets = self.resets.wrapping_add(1);
        self.autotrim.forget();
        if self.setup.launch.starts_on_ground() {
            self.armed = false;
        }
    }

    pub(crate) fn switch_autotrim(&mut self, position: impl FnOnce(bool) -> bool) {
        self.autotrim_on = position(self.autotrim_on);
    }

    pub(crate) fn receive(&mut self, input: PilotInput) {
        self.input = input;
        // A failsafe's closed throttle is not the pilot's, so it neither arms nor disarms.
        match input.link {
            Link::Ok => self.armed |= input.sticks.throttle <= LOW_THROTTLE,
            Link::Waiting => self.armed = false,
            _ => {}
        }
    }

    pub(crate) fn command_servos(&mut self, dt: f64) {
        let mut sticks = self.input.sticks;
        if !self.armed {
            sticks = sticks.throttle(0.0);
        }
        match self.input.link {
            Link::Ok if self.autotrim_on => sticks = self.autotrim.fly(sticks, &self.main.instruments(), dt),
            Link::Failsafe => {}
            _ => self.autotrim.forget(),
        }
        self.setup.trim.mix(&sticks, &mut self.channels);
    }

    pub(crate) fn apply_loads(&mut self, field: &Field, physics: &mut Physics) {
        if self.main.is_held() && self.channels.throttle > THROW_THROTTLE {
            self.main.replace(self.setup.start.motion, &self.setup.hulls, physics);
        }
        self.main.apply_loads(&self.channels, field, physics);
        for body in &mut self.debris {
            body.apply_loads(&Channels::default(), field, physics);
        }
    }

    pub(crate) fn flex_and_break(&mut self, physics: &mut Physics) {
        let bodies = std::iter::once(&mut self.main).chain(&mut self.debris);
        let broken: Vec<Body> = bodies.filter_map(|body| body.flex(&self.setup.hulls, physics)).collect();
        self.debris.extend(broken);
    }

    pub(crate) fn describe(&self, field: &Field, state: &mut AircraftState) {
        self.main.describe(field, state);
        state.resets = self.resets;
        state.link = self.input.link;
        state.sticks = self.input.sticks;
        state.autotrim = self.autotrim_on;
        state.power.armed = self.armed;
    }
}
