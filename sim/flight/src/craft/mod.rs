//! One rigid body's worth of aircraft, with the state of all its models.

mod damage;
mod faults;
mod insight;
mod refit;

use std::sync::Arc;

use educe::Educe;
use glam::DVec3;
use tipstall_airframe::{Airframe, Mass};
use tipstall_meter::Job;
use tipstall_protocol::{AircraftState, Channels};

use crate::aero::{Aero, Conditions, Plane, Rebuild, Sections};
use crate::gear::{self, Gear};
use crate::loads::Loads;
use crate::mechanics::{Airflow, settle};
use crate::piece::Piece;
use crate::power::{Overload, Power};
use crate::servos::Servos;
use crate::structure::Structure;
use crate::{Motion, Surroundings, Wrench};

/// An aircraft, or a piece that broke off one. Debris runs the same models as the whole:
/// it has no power or servos only because it has no battery.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub struct Craft {
    piece: Arc<Piece>,
    servos: Servos,
    power: Power,
    aero: Aero,
    /// After a break, until `aero` has caught up with it.
    rebuild: Option<Rebuild>,
    gear: Gear,
    structure: Structure,
    loads: Loads,
}

impl Craft {
    /// A whole aircraft at rest, with its batteries and tanks full and its engines idling.
    pub fn new(airframe: Arc<Airframe>) -> Self {
        let piece = Piece::whole(airframe);
        Self {
            servos: Servos::new(&piece),
            power: Power::new(&piece),
            aero: Aero::new(&piece, Sections::Flying),
            rebuild: None,
            gear: Gear::new(&piece),
            structure: Structure::new(&piece),
            loads: Loads::new(&piece),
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
        if let Some(rebuild) = &mut self.rebuild {
            Job::Aerodynamics.begin();
            if let Some(aero) = rebuild.advance(&self.aero, &self.piece, dt) {
                (self.aero, self.rebuild) = (aero, None);
            }
        }
        Job::Controls.begin();
        let Self { piece, servos, power, aero, gear, loads, .. } = self;
        let airflow = Airflow::new(motion, surroundings);
        loads.clear_all_but_the_air();
        if power.has_battery(piece) {
            servos.step(piece, channels, dt);
        }
        // Power goes before the air, which needs its slipstreams.
        Job::Power.begin();
        power.step(piece, channels, &airflow, dt, &mut loads.power);
        Job::Aerodynamics.begin();
        let conditions = Conditions {
            airflow,
            rates_body_rad_s: motion.rates_body_rad_s,
            ground: surroundings.ground.map(|ground| Plane::new(&ground, motion)),
            servos_rad: servos.angles_rad(),
            slipstreams: power.slipstreams(),
        };
        if self.rebuild.is_none() {
            loads.air.fill(Wrench::default());
            aero.step(&conditions, dt, &mut loads.air);
        }
        Job::Wheels.begin();
        if let Some(ground) = &surroundings.ground {
            gear.step(piece, motion, ground, (servos.angles_rad(), channels.brake), dt, &mut loads.wheels);
        }
        loads.total()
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
            loads.clear_all_but_the_air();
            loads.air.fill(Wrench::default());
            power.fill_to(share_left);
            power.step(piece, channels, &airflow, STEP_S, &mut loads.power);
            let (servos_rad, slipstreams) = (servos.angles_rad(), power.slipstreams());
            aero.step_held(
                &Conditions { airflow, rates_body_rad_s, ground: None, servos_rad, slipstreams },
                STEP_S,
                &mut loads.air,
            );
            loads.total()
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

    /// The share that is left in the emptiest tank, or battery that feeds a motor. A glider's is 1.
    pub fn reserve_left(&self) -> f64 {
        self.power.reserve_left()
    }

    /// The airframe that this is the whole or a part of.
    pub fn airframe(&self) -> &Arc<Airframe> {
        &self.piece.airframe
    }

    /// The mass of what it holds.
    pub fn mass(&self) -> &Mass {
        &self.piece.mass
    }

    /// The segments that it holds, its root first.
    pub fn segments(&self) -> &[usize] {
        &self.piece.segments
    }

    /// Whether it lacks any of its airframe.
    pub fn is_damaged(&self) -> bool {
        self.segments().len() < self.airframe().segments.len()
    }

    /// The segments whose hulls meet the ground: all that it holds but wheels that are on their legs,
    /// which meet it through their springs.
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

    /// Whether the wheel of this index is down and on its leg.
    pub fn is_wheel_down(&self, wheel: usize) -> bool {
        self.airframe()
            .wheels
            .get(wheel)
            .is_some_and(|it| gear::is_down(&self.piece, it, self.servos.angles_rad()))
    }

    /// The index of the wheel that carries most weight, if any carries some.
    pub fn most_loaded_wheel(&self) -> Option<usize> {
        let loaded =
            self.gear.states().map(|wheel| wheel.load_n).enumerate().filter(|(_, load_n)| *load_n > 0.0);
        loaded.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(wheel, _)| wheel)
    }

    /// Whether any wheel carries weight.
    pub fn is_on_wheels(&self) -> bool {
        self.gear.states().any(|wheel| wheel.load_n > 0.0)
    }

    /// Writes the state of its power, servos, gear and structure, reusing `state`'s memory.
    pub fn describe(&self, state: &mut AircraftState) {
        self.power.describe(&self.piece, &mut state.power);
        self.servos.angles_rad().clone_into(&mut state.servos_rad);
        state.gear.clear();
        state.gear.extend(self.gear.states());
        state.damaged = self.is_damaged();
        state.damage = self.damage_settings();
    }
}
