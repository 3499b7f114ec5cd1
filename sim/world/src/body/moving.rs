//! Moving a body on: by rapier while it is near anything, and otherwise by itself.

use glam::{DQuat, DVec3};
use tipstall_meter::Job;
use tipstall_protocol::GRAVITY_M_S2;

use super::Body;
use super::precession::precess;
use crate::physics::Physics;

/// A copy in rapier is dear to make, so one that skims the ground keeps it.
const LINGERING_S: f64 = 0.5;
/// Rapier's limits, so that neither way of moving can outrun the other.
const FASTEST_M_S: f64 = 400.0;
const MOST_TURN_RAD: f64 = std::f64::consts::FRAC_PI_4;
/// A forgiving aircraft that drags a wing tip does not swing round it, but can still settle.
const FORGIVING_DAMPING_PER_S: f64 = 100.0;

impl Body {
    /// It may touch something in the next step.
    pub(crate) fn come_near(&mut self) {
        self.near_for_s = LINGERING_S;
    }

    /// Readies it, and any copy in rapier, for a step of `dt`. It belongs to the aircraft at index `owner`.
    pub(crate) fn begin_step(&mut self, physics: &mut Physics, owner: usize, dt: f64) {
        let moves = self.is_free() && self.is_sound();
        let may_touch = moves && self.near_for_s > 0.0;
        self.near_for_s = (self.near_for_s - dt).max(0.0);
        if moves {
            self.precess(dt / 2.0);
        }
        let is_stale = std::mem::take(&mut self.is_stale);
        if may_touch || self.handle.is_some() {
            Job::Rapier.begin();
            if is_stale || !may_touch {
                self.remove_from(physics);
            }
            if may_touch {
                self.hand_to(physics, owner);
            }
            Job::Collisions.begin();
        }
        if moves && !may_touch {
            self.fly_on(dt);
            self.precess(dt / 2.0);
        }
    }

    fn hand_to(&mut self, physics: &mut Physics, owner: usize) {
        let path = self.path();
        let handle =
            self.handle.get_or_insert_with(|| physics.add(owner, &self.craft, &self.hulls, &self.motion));
        physics.drive(handle, &path, self.force_ned_n, self.torque_ned_nm);
    }

    /// Takes up the motion and the contacts that rapier's step of `dt` has given its copy.
    pub(crate) fn end_step(&mut self, physics: &Physics, dt: f64) {
        self.craft.recover(dt);
        let Some(handle) = &self.handle else { return };
        let before = self.velocity_ned_m_s();
        self.motion = physics.motion(handle, self.craft.mass());
        let pushed_ned_m_s = self.velocity_ned_m_s() - before - DVec3::Z * GRAVITY_M_S2 * dt;
        self.pushed_ned_m_s += pushed_ned_m_s;

        // Whatever our own force does not explain came from contacts, friction included.
        let impulse_ned = pushed_ned_m_s * self.craft.mass().kg - self.force_ned_n * dt;
        let impulse_body = self.motion.world_from_body.inverse() * impulse_ned;
        let pressed: f64 = physics.presses(handle).map(|press| press.normal_impulse).sum();
        for press in physics.presses(handle) {
            self.craft.press(press.segment, press.point_body, impulse_body * press.normal_impulse / pressed);
            self.touching = press.scenery.map(|name| (press.segment, name)).or(self.touching);
        }
        self.precess(dt / 2.0);
        if self.is_forgiving() && pressed > 0.0 && !self.craft.is_on_wheels() {
            self.slow_turning(1.0 / (1.0 + FORGIVING_DAMPING_PER_S * dt));
        }
    }

    pub(crate) fn remove_from(&mut self, physics: &mut Physics) {
        self.handle.take().inspect(|handle| physics.remove(handle));
    }

    /// The step that rapier takes with nothing in the way: speeds first, and then the pose by the new speeds.
    fn fly_on(&mut self, dt: f64) {
        let (mass, motion) = (self.craft.mass(), &mut self.motion);
        let pushed_ned_m_s = self.force_ned_n * (dt / mass.kg);
        self.pushed_ned_m_s += pushed_ned_m_s;
        let before_ned_m_s = motion.world_from_body * motion.velocity_at(mass.centre);
        let velocity_ned_m_s =
            (before_ned_m_s + pushed_ned_m_s + DVec3::Z * GRAVITY_M_S2 * dt).clamp_length_max(FASTEST_M_S);
        let centre_ned_m = motion.position_of(mass.centre) + velocity_ned_m_s * dt;
        let torque_body_nm = motion.world_from_body.inverse() * self.torque_ned_nm;
        let turned_rad_s = mass.inertia_kg_m2.inverse() * torque_body_nm * dt;
        motion.rates_body_rad_s =
            (motion.rates_body_rad_s + turned_rad_s).clamp_length_max(MOST_TURN_RAD / dt);

        let turn = DQuat::from_scaled_axis(motion.rates_body_rad_s * dt);
        motion.world_from_body = (motion.world_from_body * turn).normalize();
        motion.datum_ned_m = centre_ned_m - motion.world_from_body * mass.centre;
        motion.velocity_body_m_s =
            motion.world_from_body.inverse() * velocity_ned_m_s - motion.rates_body_rad_s.cross(mass.centre);
    }

    /// Half goes before each step and half after, so that steps of any mix of lengths keep its angular momentum.
    fn precess(&mut self, dt: f64) {
        let rates = self.motion.rates_body_rad_s;
        let precessed = precess(rates, self.craft.mass().inertia_kg_m2, self.craft.spin_momentum(), dt);
        self.change_motion(DVec3::ZERO, precessed - rates);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tipstall_airframe::Airframe;
    use tipstall_field::Field;
    use tipstall_flight::{Craft, Motion};
    use tipstall_store::{Kind, Library};

    use super::*;
    use crate::physics::Hulls;

    #[test]
    fn a_pushed_and_tumbling_body_goes_where_rapier_would_take_it() {
        let stock = |kind, name| Library::stock().find(kind, name).unwrap();
        let craft = Craft::new(Arc::new(Airframe::read(&stock(Kind::Aircraft, "trainer")).unwrap()));
        let mut physics = Physics::new(&Field::read(&stock(Kind::Field, "flat")).unwrap());
        let motion = Motion {
            datum_ned_m: DVec3::NEG_Z * 100.0,
            world_from_body: DQuat::from_rotation_y(0.5),
            velocity_body_m_s: DVec3::new(20.0, 1.0, 2.0),
            rates_body_rad_s: DVec3::new(5.0, -3.0, 2.0),
        };
        let [ours, rapiers] = [false, true].map(|is_near| {
            let mut body = Body::new(craft.clone(), Hulls::new(&craft), motion);
            (body.force_ned_n, body.torque_ned_nm) =
                (DVec3::new(3.0, -2.0, -9.0), DVec3::new(0.1, 0.2, -0.1));
            for _ in 0..1000 {
                body.near_for_s = f64::from(is_near);
                body.begin_step(&mut physics, 0, 0.001);
                physics.step(0.001);
                body.end_step(&physics, 0.001);
            }
            assert_eq!(body.handle.is_some(), is_near);
            body.motion
        });
        assert!(ours.datum_ned_m.distance(rapiers.datum_ned_m) < 1e-4, "{ours:?} {rapiers:?}");
        assert!(ours.world_from_body.angle_between(rapiers.world_from_body) < 1e-4, "{ours:?} {rapiers:?}");
        assert!(ours.rates_body_rad_s.distance(rapiers.rates_body_rad_s) < 1e-3, "{ours:?} {rapiers:?}");
    }
}
