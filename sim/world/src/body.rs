//! A craft joined to the rigid body that it moves.

use glam::{DMat3, DVec3};
use tipstall_field::Field;
use tipstall_flight::{Craft, Motion, Surroundings, Wrench};
use tipstall_pilot::Instruments;
use tipstall_protocol::{AircraftState, BodyPose, Channels, GRAVITY_M_S2};

use crate::Outside;
use crate::launch::{Bungee, Start};
use crate::physics::{Handle, Hulls, Physics};
use crate::probes::Probes;

/// Slower than this over the ground, a model is at rest.
const STILL_M_S: f64 = 0.3;

#[derive(Clone)]
pub(crate) struct Body {
    craft: Craft,
    handle: Handle,
    probes: Probes,
    /// As of the last step.
    motion: Motion,
    /// At the centre of mass, as last sampled.
    wind_ned_m_s: DVec3,
    /// What was last applied, without gravity or contacts.
    force_ned_n: DVec3,
    specific_force_ned_m_s2: DVec3,
    touching: bool,
    /// A held body stays where it is until it is replaced. Its servos and motor work.
    held: bool,
    line: Option<Bungee>,
}

impl Body {
    fn new(craft: Craft, motion: Motion, hulls: &Hulls, physics: &mut Physics) -> Self {
        Self {
            handle: physics.add(&motion, craft.mass(), hulls, craft.colliding_segments()),
            probes: Probes::new(&craft),
            craft,
            motion,
            wind_ned_m_s: DVec3::ZERO,
            force_ned_n: DVec3::ZERO,
            specific_force_ned_m_s2: DVec3::NEG_Z * GRAVITY_M_S2,
            touching: false,
            held: false,
            line: None,
        }
    }

    pub(crate) fn launched(start: Start, outside: Outside, hulls: &Hulls, physics: &mut Physics) -> Self {
        let still = Motion { velocity_body_m_s: DVec3::ZERO, rates_body_rad_s: DVec3::ZERO, ..start.motion };
        let mut body = Self::new(start.craft, if start.held { still } else { start.motion }, hulls, physics);
        if start.held {
            physics.freeze(&body.handle);
        }
        (body.held, body.line) = (start.held, start.line);
        body.feel(outside);
        body
    }

    /// This moment, to be flown again from.
    pub(crate) fn as_start(&self) -> Start {
        Start {
            craft: self.craft.clone(),
            motion: self.motion,
            held: self.held,
            line: self.line,
            on_ground: self.is_within_reach(),
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        self.held
    }

    /// Gives the craft, as it now is, a new and free rigid body.
    pub(crate) fn replace(&mut self, motion: Motion, hulls: &Hulls, physics: &mut Physics) {
        physics.remove(&self.handle);
        self.handle = physics.add(&motion, self.craft.mass(), hulls, self.craft.colliding_segments());
        (self.motion, self.held) = (motion, false);
    }

    pub(crate) fn remove_from(&self, physics: &mut Physics) {
        physics.remove(&self.handle);
    }

    pub(crate) fn apply_loads(&mut self, channels: &Channels, outside: Outside, physics: &mut Physics) {
        let surroundings = self.feel(outside);
        let load =
            self.craft.step(channels, &self.motion, &surroundings, physics.dt()) + self.tow(physics.dt());
        let (mass, world_from_body) = (self.craft.mass(), self.motion.world_from_body);
        let rates = precess(
            self.motion.rates_body_rad_s,
            mass.inertia_kg_m2,
            self.craft.spin_momentum(),
            physics.dt(),
        );
        self.force_ned_n = world_from_body * load.force_n;
        let torque_ned = world_from_body * load.moment_about(mass.centre);
        physics.drive(&self.handle, self.force_ned_n, torque_ned, world_from_body * rates);
    }

    fn feel(&mut self, outside: Outside) -> Surroundings {
        let felt = self.probes.sample(&self.motion, outside.field, outside.time_s);
        let at_centre = felt.wind_body_m_s + felt.wind_gradient_body_per_s * self.craft.mass().centre;
        self.wind_ned_m_s = self.motion.world_from_body * at_centre;
        felt
    }

    /// The line's pull, which the structure feels too. Until the throw, the hand takes it.
    fn tow(&mut self, dt: f64) -> Wrench {
        let Some(line) = self.line.filter(|_| !self.held) else { return Wrench::default() };
        let Some(pull_n) = line.pull_body_n(&self.motion) else {
            self.line = None;
            return Wrench::default();
        };
        self.craft.strike(line.hook.segment, line.hook.point_body, pull_n * dt);
        Wrench::at(line.hook.point_body, pull_n)
    }

    /// Takes up the step's motion and contacts, and returns whatever they broke off.
    pub(crate) fn flex(&mut self, hulls: &Hulls, physics: &mut Physics) -> Option<Self> {
        let (dt, before) = (physics.dt(), self.velocity_ned_m_s());
        self.motion = physics.motion(&self.handle, self.craft.mass());
        self.specific_force_ned_m_s2 = (self.velocity_ned_m_s() - before) / dt - DVec3::Z * GRAVITY_M_S2;

        // Whatever our own force does not explain came from contacts, friction included.
        let impulse_ned = (self.specific_force_ned_m_s2 * self.craft.mass().kg - self.force_ned_n) * dt;
        let impulse_body = self.motion.world_from_body.inverse() * impulse_ned;
        let pressed: f64 = physics.contacts(&self.handle).map(|contact| contact.normal_impulse).sum();
        for contact in physics.contacts(&self.handle) {
            self.craft.strike(
                contact.segment,
                contact.point_body,
                impulse_body * contact.normal_impulse / pressed,
            );
        }
        self.touching = pressed > 0.0;

        let debris = self.craft.flex(self.motion.rates_body_rad_s, dt)?;
        self.replace(self.motion, hulls, physics);
        (self.probes, self.line) = (Probes::new(&self.craft), None);
        Some(Self::new(debris, self.motion, hulls, physics))
    }

    pub(crate) fn is_on_ground(&self) -> bool {
        self.touching || self.craft.is_on_wheels()
    }

    pub(crate) fn is_still(&self) -> bool {
        self.velocity_ned_m_s().length_squared() < STILL_M_S * STILL_M_S
    }

    /// Whether it is in the hand, or at rest on the ground.
    pub(crate) fn is_within_reach(&self) -> bool {
        self.held || (self.is_on_ground() && self.is_still())
    }

    /// In the body frame, if any wheel carries weight.
    pub(crate) fn ground_normal_under_wheels(&self, field: &Field) -> Option<DVec3> {
        let normal_ned = || field.ground_at(self.motion.datum_ned_m).normal_ned;
        self.craft.is_on_wheels().then(|| self.motion.world_from_body.inverse() * normal_ned())
    }

    pub(crate) fn instruments(&self) -> Instruments {
        let mut instruments = Instruments::default();
        instruments.attitude = self.motion.world_from_body.into();
        instruments.rates_body_rad_s = self.motion.rates_body_rad_s;
        instruments.airspeed_m_s = (self.velocity_ned_m_s() - self.wind_ned_m_s).length();
        instruments.on_ground = self.is_on_ground();
        instruments
    }

    pub(crate) fn describe(&self, field: &Field, state: &mut AircraftState) {
        let instruments = self.instruments();
        state.position_ned_m = self.motion.position_of(self.craft.mass().centre);
        state.velocity_ned_m_s = self.velocity_ned_m_s();
        state.attitude = instruments.attitude;
        state.rates_body_rad_s = instruments.rates_body_rad_s;
        state.specific_force_body_m_s2 = self.motion.world_from_body.inverse() * self.specific_force_ned_m_s2;
        state.airspeed_m_s = instruments.airspeed_m_s;
        state.wind_ned_m_s = self.wind_ned_m_s;
        let through_air =
            self.motion.world_from_body.inverse() * (state.velocity_ned_m_s - self.wind_ned_m_s);
        state.angle_of_attack_rad = libm::atan2(through_air.z, through_air.x);
        state.sideslip_rad = libm::atan2(through_air.y, through_air.with_y(0.0).length());
        state.height_above_ground_m =
            field.ground_at(state.position_ned_m).point_ned_m.z - state.position_ned_m.z;
        state.on_ground = instruments.on_ground;
        state.in_hand = self.held;
        state.on_line = self.line.is_some();
        self.craft.describe(state);
    }

    pub(crate) fn pose(&self, pose: &mut BodyPose) {
        pose.datum_ned_m = self.motion.datum_ned_m;
        pose.world_from_body = self.motion.world_from_body;
        pose.segments.clear();
        pose.segments.extend(self.craft.flexes());
    }

    /// Of the centre of mass.
    fn velocity_ned_m_s(&self) -> DVec3 {
        self.motion.world_from_body * self.motion.velocity_at(self.craft.mass().centre)
    }
}

/// One step of Euler's equations with no torque, including the rotors' `spin` momentum.
///
/// Rapier's own gyroscopic step is explicit and gains energy. With the momentum held at its
/// midpoint value this is one linear solve, which keeps the energy exactly at any rate.
fn precess(rates: DVec3, inertia: DMat3, spin: DVec3, dt: f64) -> DVec3 {
    let midpoint = |guess: DVec3| {
        let swirl = (inertia * guess + spin) * dt / 2.0;
        let crossed = DMat3::from_cols(swirl.cross(DVec3::X), swirl.cross(DVec3::Y), swirl.cross(DVec3::Z));
        (inertia - crossed).inverse() * (inertia * rates)
    };
    2.0 * midpoint(midpoint(rates)) - rates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symmetric_top_precesses_at_the_textbook_rate_and_keeps_its_energy() {
        // With I = (1, 1, 2) and spin r about z, the other two rates go round at r.
        let inertia = DMat3::from_diagonal(DVec3::new(1.0, 1.0, 2.0));
        let start = DVec3::new(3.0, 0.0, 10.0);
        let end = (0..1000).fold(start, |rates, _| precess(rates, inertia, DVec3::ZERO, 0.001));
        assert!(
            end.abs_diff_eq(DVec3::new(3.0 * libm::cos(10.0), 3.0 * libm::sin(10.0), 10.0), 1e-2),
            "{end}"
        );
        assert!((end.dot(inertia * end) / start.dot(inertia * start) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_clockwise_propeller_yaws_the_nose_right_in_a_pull_up() {
        assert!(precess(DVec3::Y, DMat3::IDENTITY, DVec3::X, 0.001).z > 0.0);
    }
}
