//! A craft joined to the rigid body that it moves.

mod damage;
mod gauges;
mod hand;
mod precession;
mod refit;

use glam::{DMat3, DVec3};
use tipstall_field::Field;
use tipstall_flight::{Craft, Motion, Surroundings, Wrench};
use tipstall_protocol::{Channels, GRAVITY_M_S2};

use self::precession::precess;
use crate::Outside;
use crate::launch::{Bungee, Start};
use crate::physics::{Handle, Hulls, Path, Physics};
use crate::probes::Probes;

/// Slower than this over the ground, a model is at rest.
const STILL_M_S: f64 = 0.3;
/// A distance, speed, rate or acceleration past this is as lost as one that is not finite, and
/// would soon become so.
const RUNAWAY: f64 = 1e7;
/// A forgiving aircraft that drags a wing tip does not swing round it, but can still settle.
const FORGIVING_DAMPING_PER_S: f64 = 100.0;

#[derive(Clone)]
pub(crate) struct Body {
    craft: Craft,
    hulls: Hulls,
    probes: Probes,
    motion: Motion,
    poise: Poise,
    /// Rapier's copy, which a free body is given when it is first stepped.
    handle: Option<Handle>,
    /// Whether that copy has the wrong shape or place.
    is_stale: bool,
    /// At the centre of mass, as last sampled.
    wind_ned_m_s: DVec3,
    /// This tick's load, without gravity or contacts. The torque is about the centre of mass.
    force_ned_n: DVec3,
    torque_ned_nm: DVec3,
    /// What all but gravity has added to its velocity in this tick.
    pushed_ned_m_s: DVec3,
    specific_force_ned_m_s2: DVec3,
    /// A segment that has touched the scenery in this tick, and that scenery's name.
    touching: Option<(usize, &'static str)>,
    /// The last that did, and how long ago.
    last_touch: Option<((usize, &'static str), f64)>,
    /// While it is on its wheels: how fast it sank onto them, and how long ago.
    touchdown: Option<(f64, f64)>,
    line: Option<Bungee>,
    /// For debris: how long it has been loose, and for how much of that it has lain still.
    pub(crate) age_s: f64,
    pub(crate) lain_s: f64,
}

/// Only a free body moves. The others stay where they are until they are thrown or hit.
#[derive(Clone, Copy, PartialEq)]
enum Poise {
    Free,
    /// Its servos and motor work.
    Held,
    /// It costs nothing.
    Resting,
}

impl Body {
    fn new(craft: Craft, hulls: Hulls, motion: Motion) -> Self {
        Self {
            probes: Probes::new(&craft),
            craft,
            hulls,
            motion,
            poise: Poise::Free,
            handle: None,
            is_stale: false,
            wind_ned_m_s: DVec3::ZERO,
            force_ned_n: DVec3::ZERO,
            torque_ned_nm: DVec3::ZERO,
            pushed_ned_m_s: DVec3::ZERO,
            specific_force_ned_m_s2: DVec3::NEG_Z * GRAVITY_M_S2,
            touching: None,
            last_touch: None,
            touchdown: None,
            line: None,
            age_s: 0.0,
            lain_s: 0.0,
        }
    }

    pub(crate) fn launched(start: Start, hulls: &Hulls, outside: Outside) -> Self {
        let mut body = Self { line: start.line, ..Self::new(start.craft, hulls.clone(), start.motion) };
        if start.held {
            body.stop(Poise::Held);
        }
        if body.is_sound() {
            body.feel(outside);
        }
        body
    }

    /// This moment without its faults, to be flown again from, of a flight whose start was moved by `shift_ned_m`.
    pub(crate) fn as_start(&self, shift_ned_m: DVec3) -> Start {
        let mut craft = self.craft.clone();
        craft.mend();
        Start {
            craft,
            motion: self.motion,
            held: self.is_held(),
            line: self.line,
            on_ground: self.is_within_reach(),
            shift_ned_m,
        }
    }

    pub(crate) fn craft(&self) -> &Craft {
        &self.craft
    }

    pub(crate) fn hulls(&self) -> &Hulls {
        &self.hulls
    }

    pub(crate) fn motion(&self) -> &Motion {
        &self.motion
    }

    pub(crate) fn path(&self) -> Path {
        Path::new(&self.motion, self.craft.mass().centre)
    }

    pub(crate) fn is_held(&self) -> bool {
        self.poise == Poise::Held
    }

    pub(crate) fn is_free(&self) -> bool {
        self.poise == Poise::Free
    }

    pub(crate) fn lay_to_rest(&mut self) {
        self.stop(Poise::Resting);
    }

    fn stop(&mut self, poise: Poise) {
        (self.motion.velocity_body_m_s, self.motion.rates_body_rad_s) = (DVec3::ZERO, DVec3::ZERO);
        (self.force_ned_n, self.torque_ned_nm, self.poise) = (DVec3::ZERO, DVec3::ZERO, poise);
    }

    /// Multiplies its rates by `share`, and leaves the path of its centre of mass alone.
    pub(crate) fn slow_turning(&mut self, share: f64) {
        self.change_motion(DVec3::ZERO, self.motion.rates_body_rad_s * (share - 1.0));
    }

    /// Applies an impulse in the body frame. A forgiving aircraft takes it at its centre of mass.
    pub(crate) fn kick(&mut self, impulse: Wrench) {
        let mass = self.craft.mass();
        let (velocity, rates) =
            (impulse.force_n / mass.kg, self.turnability() * impulse.moment_about(mass.centre));
        self.pushed_ned_m_s += self.motion.world_from_body * velocity;
        self.change_motion(velocity, rates);
        (self.poise, self.lain_s) = (Poise::Free, 0.0);
    }

    /// What turns an impulse at `point_ned_m` into the change of that point's velocity.
    pub(crate) fn mobility_ned(&self, point_ned_m: DVec3) -> DMat3 {
        let (mass, world_from_body) = (self.craft.mass(), self.motion.world_from_body);
        let arm = world_from_body.inverse() * (point_ned_m - self.motion.datum_ned_m) - mass.centre;
        let turnability = self.turnability();
        let [x, y, z] = DVec3::AXES.map(|push| {
            let turned = (turnability * arm.cross(world_from_body.inverse() * push)).cross(arm);
            push / mass.kg + world_from_body * turned
        });
        DMat3::from_cols(x, y, z)
    }

    fn turnability(&self) -> DMat3 {
        if self.is_forgiving() { DMat3::ZERO } else { self.craft.mass().inertia_kg_m2.inverse() }
    }

    /// Adds to the velocity of the centre of mass, and to the rates.
    fn change_motion(&mut self, velocity_body_m_s: DVec3, rates_body_rad_s: DVec3) {
        self.motion.velocity_body_m_s += velocity_body_m_s - rates_body_rad_s.cross(self.craft.mass().centre);
        self.motion.rates_body_rad_s += rates_body_rad_s;
    }

    /// Works out this tick's load.
    pub(crate) fn load(&mut self, channels: &Channels, outside: Outside, dt: f64) {
        if self.poise == Poise::Resting || !self.is_sound() {
            return;
        }
        let surroundings = self.feel(outside);
        let load = self.craft.step(channels, &self.motion, &surroundings, dt) + self.tow(dt);
        let (mass, world_from_body) = (*self.craft.mass(), self.motion.world_from_body);
        if self.is_free() {
            self.force_ned_n = world_from_body * load.force_n;
            self.torque_ned_nm = world_from_body * load.moment_about(mass.centre);
        }
        self.touching = None;
    }

    /// Whether its state and load are fit to be stepped.
    pub(crate) fn is_sound(&self) -> bool {
        let Motion { datum_ned_m, world_from_body, velocity_body_m_s, rates_body_rad_s } = self.motion;
        let accelerations = [self.force_ned_n, self.torque_ned_nm].map(|load| load / self.craft.mass().kg);
        let mut all = [datum_ned_m, velocity_body_m_s, rates_body_rad_s].into_iter().chain(accelerations);
        world_from_body.is_normalized() && all.all(|vector| vector.length_squared() < RUNAWAY * RUNAWAY)
    }

    fn feel(&mut self, outside: Outside) -> Surroundings {
        let felt = self.probes.sample(&self.motion, outside.field, outside.time_s);
        let at_centre = felt.wind_body_m_s + felt.wind_gradient_body_per_s * self.craft.mass().centre;
        self.wind_ned_m_s = self.motion.world_from_body * at_centre;
        felt
    }

    /// The line's pull, which the structure feels too. Until the throw, the hand takes it.
    fn tow(&mut self, dt: f64) -> Wrench {
        let Some(line) = self.line.filter(|_| !self.is_held()) else { return Wrench::default() };
        let Some(pull_n) = line.pull_body_n(&self.motion) else {
            self.line = None;
            return Wrench::default();
        };
        self.craft.press(line.hook.segment, line.hook.point_body, pull_n * dt);
        Wrench::at(line.hook.point_body, pull_n)
    }

    /// Brings rapier's copy up to date for a step of `dt`. It belongs to the aircraft at index `owner`.
    pub(crate) fn hand_to(&mut self, physics: &mut Physics, owner: usize, dt: f64) {
        let moves = self.is_free() && self.is_sound();
        if std::mem::take(&mut self.is_stale) || !moves {
            self.remove_from(physics);
        }
        if moves {
            self.precess(dt / 2.0);
            let path = self.path();
            let handle =
                self.handle.get_or_insert_with(|| physics.add(owner, &self.craft, &self.hulls, &self.motion));
            physics.drive(handle, &path, self.force_ned_n, self.torque_ned_nm);
        }
    }

    /// Takes up the motion and the contacts of a step of `dt`.
    pub(crate) fn take_from(&mut self, physics: &Physics, dt: f64) {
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

    /// Half goes before each step and half after, so that steps of any mix of lengths keep its angular momentum.
    fn precess(&mut self, dt: f64) {
        let rates = self.motion.rates_body_rad_s;
        let precessed = precess(rates, self.craft.mass().inertia_kg_m2, self.craft.spin_momentum(), dt);
        self.change_motion(DVec3::ZERO, precessed - rates);
    }

    pub(crate) fn remove_from(&mut self, physics: &mut Physics) {
        self.handle.take().inspect(|handle| physics.remove(handle));
    }

    pub(crate) fn is_on_ground(&self) -> bool {
        self.touching.is_some() || self.craft.is_on_wheels()
    }

    pub(crate) fn is_still(&self) -> bool {
        self.velocity_ned_m_s().length_squared() < STILL_M_S * STILL_M_S
    }

    /// Whether it is in the hand, or at rest on the ground.
    pub(crate) fn is_within_reach(&self) -> bool {
        self.is_held() || (self.is_on_ground() && self.is_still())
    }

    /// In the body frame, if any wheel carries weight.
    pub(crate) fn ground_normal_under_wheels(&self, field: &Field) -> Option<DVec3> {
        let normal_ned = || field.ground_at(self.motion.datum_ned_m).normal_ned;
        self.craft.is_on_wheels().then(|| self.motion.world_from_body.inverse() * normal_ned())
    }

    /// Of the centre of mass.
    pub(crate) fn velocity_ned_m_s(&self) -> DVec3 {
        self.motion.world_from_body * self.motion.velocity_at(self.craft.mass().centre)
    }
}
