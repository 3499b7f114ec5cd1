//! A craft joined to the rigid body that it moves.

use glam::{DMat3, DVec3};
use tipstall_field::Field;
use tipstall_flight::{Craft, Motion, Surroundings};
use tipstall_pilot::Instruments;
use tipstall_protocol::{AircraftState, BodyPose, Channels, GRAVITY_M_S2};

use crate::physics::{Handle, Hulls, Physics};

#[derive(Clone)]
pub(crate) struct Body {
    craft: Craft,
    handle: Handle,
    /// As of the last step.
    motion: Motion,
    /// What was last applied, without gravity or contacts.
    force_ned_n: DVec3,
    specific_force_ned_m_s2: DVec3,
    touching: bool,
    held: bool,
}

impl Body {
    pub(crate) fn new(craft: Craft, motion: Motion, hulls: &Hulls, physics: &mut Physics) -> Self {
        Self {
            handle: physics.add(&motion, craft.mass(), hulls, craft.colliding_segments()),
            craft,
            motion,
            force_ned_n: DVec3::ZERO,
            specific_force_ned_m_s2: DVec3::NEG_Z * GRAVITY_M_S2,
            touching: false,
            held: false,
        }
    }

    /// A body that stays where `motion` starts until it is replaced. Its servos and motor work.
    pub(crate) fn held(craft: Craft, motion: &Motion, hulls: &Hulls, physics: &mut Physics) -> Self {
        let body = Self::new(craft, Motion { velocity_body_m_s: DVec3::ZERO, ..*motion }, hulls, physics);
        physics.freeze(&body.handle);
        Self { held: true, ..body }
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

    pub(crate) fn apply_loads(&mut self, channels: &Channels, field: &Field, physics: &mut Physics) {
        let surroundings = Surroundings::over(field.ground_at(self.motion.datum_ned_m));
        let load = self.craft.step(channels, &self.motion, &surroundings, physics.dt());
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
        Some(Self::new(debris, self.motion, hulls, physics))
    }

    pub(crate) fn instruments(&self) -> Instruments {
        let mut instruments = Instruments::default();
        instruments.attitude = self.motion.world_from_body.into();
        instruments.rates_body_rad_s = self.motion.rates_body_rad_s;
        instruments.airspeed_m_s = self.velocity_ned_m_s().length();
        instruments.on_ground = self.touching || self.craft.is_on_wheels();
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
        state.height_above_ground_m =
            field.ground_at(state.position_ned_m).point_ned_m.z - state.position_ned_m.z;
        state.on_ground = instruments.on_ground;
        state.in_hand = self.held;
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
