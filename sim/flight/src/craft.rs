//! One rigid body's worth of aircraft, with the state of all its models.

use std::sync::Arc;

use glam::DVec3;
use tipstall_airframe::{Airframe, Mass};
use tipstall_protocol::{AircraftState, Channels, SegmentFlex};

use crate::aero::{Aero, Conditions, Plane, Sections};
use crate::gear::Gear;
use crate::mechanics::{Airflow, settle};
use crate::piece::Piece;
use crate::power::{Overload, Power};
use crate::servos::Servos;
use crate::wobble::Wobble;
use crate::{Motion, Surroundings, Wrench};

/// An aircraft, or a piece that broke off one. Debris runs the same models as the whole:
/// it has no power or servos only because it has no battery.
#[derive(Clone, Debug)]
pub struct Craft {
    piece: Arc<Piece>,
    servos: Servos,
    power: Power,
    aero: Aero,
    gear: Gear,
    wobble: Wobble,
    /// This tick's load on each of the airframe's segments.
    loads: Vec<Wrench>,
}

impl Craft {
    /// A whole aircraft at rest, with its batteries and tanks full and its engines idling.
    pub fn new(airframe: Arc<Airframe>) -> Self {
        let piece = Piece::whole(airframe);
        Self {
            servos: Servos::new(&piece),
            power: Power::new(&piece),
            aero: Aero::new(&piece, Sections::Flying),
            gear: Gear::new(&piece),
            wobble: Wobble::new(&piece),
            loads: vec![Wrench::default(); piece.segments.len()],
            piece: Arc::new(piece),
        }
    }

    /// Advances servos, power, air and gear by `dt` seconds. Returns their load, without gravity.
    pub fn step(
        &mut self,
        channels: &Channels,
        motion: &Motion,
        surroundings: &Surroundings,
        dt: f64,
    ) -> Wrench {
        let Self { piece, servos, power, aero, gear, loads, .. } = self;
        let airflow = Airflow::new(motion, surroundings);
        loads.fill(Wrench::default());
        if power.has_battery(piece) {
            servos.step(piece, channels, dt);
        }
        // Power goes before the air, which needs its slipstreams.
        power.step(piece, channels, &airflow, dt, loads);
        let conditions = Conditions {
            airflow,
            rates_body_rad_s: motion.rates_body_rad_s,
            ground: surroundings.ground.map(|ground| Plane::new(&ground, motion)),
            servos_rad: servos.angles_rad(),
            slipstreams: power.slipstreams(),
        };
        aero.step(&conditions, dt, loads);
        if let Some(ground) = &surroundings.ground {
            gear.step(piece, motion, ground, (servos.angles_rad(), channels.brake), dt, loads);
        }
        Wrench::total(loads)
    }

    /// Holds it in `motion` through still air, with `share_left` of its charge and fuel, until its
    /// load is steady. Returns that load.
    pub(crate) fn settle(&mut self, channels: &Channels, motion: &Motion, share_left: f64) -> Wrench {
        const STEP_S: f64 = 0.02;
        let Self { piece, servos, power, aero, loads, .. } = self;
        let (airflow, rates_body_rad_s) =
            (Airflow::new(motion, &Surroundings::aloft()), motion.rates_body_rad_s);
        servos.step(piece, channels, f64::INFINITY);
        settle(|| {
            loads.fill(Wrench::default());
            power.fill_to(share_left);
            power.step(piece, channels, &airflow, STEP_S, loads);
            let (servos_rad, slipstreams) = (servos.angles_rad(), power.slipstreams());
            aero.step_held(
                &Conditions { airflow, rates_body_rad_s, ground: None, servos_rad, slipstreams },
                STEP_S,
                loads,
            );
            Wrench::total(loads)
        })
    }

    /// How the last step asked too much of a battery, if it did.
    pub(crate) fn overload(&self) -> Option<Overload> {
        self.power.overload()
    }

    /// How long a full charge or tank would last at the draw of the last step.
    pub(crate) fn endurance_from_full_s(&mut self) -> Option<f64> {
        self.power.fill_to(1.0);
        self.power.endurance_s()
    }

    /// Tells the structure that `segment` took `impulse_body_n_s` at `point_body` this tick.
    pub fn strike(&mut self, segment: usize, point_body: DVec3, impulse_body_n_s: DVec3) {
        self.wobble.strike(segment, Wrench::at(point_body, impulse_body_n_s));
    }

    /// Advances the structure under this tick's loads and strikes. If a joint fails, this craft
    /// loses what it held, which is returned.
    pub fn flex(&mut self, rates_body_rad_s: DVec3, dt: f64) -> Option<Self> {
        let failed = self.wobble.step(&self.piece, &self.loads, rates_body_rad_s, dt)?;
        self.wobble.pass_strikes_inward(&self.piece, failed);
        let (kept, gone) = self.piece.split(failed);
        let debris = self.reduced_to(gone);
        *self = self.reduced_to(kept);
        Some(debris)
    }

    fn reduced_to(&self, piece: Piece) -> Self {
        Self {
            servos: self.servos.clone(),
            power: self.power.reduced_to(&piece),
            aero: self.aero.reduced_to(&piece),
            gear: self.gear.clone(),
            wobble: self.wobble.reduced_to(&piece),
            loads: self.loads.clone(),
            piece: Arc::new(piece),
        }
    }

    /// The airframe that this is the whole or a part of.
    pub fn airframe(&self) -> &Arc<Airframe> {
        &self.piece.airframe
    }

    /// The mass of what it holds.
    pub fn mass(&self) -> &Mass {
        &self.piece.mass
    }

    /// The segments whose hulls collide: all that it holds but wheels that are on their legs,
    /// which meet the ground through their springs.
    pub fn colliding_segments(&self) -> impl Iterator<Item = usize> {
        let is_sprung = |segment: usize| {
            self.piece.joint(segment).is_some()
                && self.airframe().wheels.iter().any(|wheel| wheel.segment == segment)
        };
        self.piece.segments.iter().copied().filter(move |segment| !is_sprung(*segment))
    }

    /// The angular momentum of its propellers and motors, in the body frame.
    pub fn spin_momentum(&self) -> DVec3 {
        self.power.spin_momentum(&self.piece)
    }

    /// Whether any wheel carries weight.
    pub fn is_on_wheels(&self) -> bool {
        self.gear.states().any(|wheel| wheel.load_n > 0.0)
    }

    /// Each segment that it holds, and how far that is bent.
    pub fn flexes(&self) -> impl Iterator<Item = SegmentFlex> {
        let flex = |segment: &usize| SegmentFlex::new(*segment, self.wobble.rotation(&self.piece, *segment));
        self.piece.segments.iter().map(flex)
    }

    /// Writes the state of its power, servos, gear and structure, reusing `state`'s memory.
    pub fn describe(&self, state: &mut AircraftState) {
        self.power.describe(&self.piece, &mut state.power);
        self.servos.angles_rad().clone_into(&mut state.servos_rad);
        state.gear.clear();
        state.gear.extend(self.gear.states());
        state.damaged = self.piece.segments.len() < self.airframe().segments.len();
    }
}
