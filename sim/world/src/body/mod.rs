//! A craft joined to the rigid body that it moves.

mod damage;
mod gauges;
mod hand;
mod moving;
mod precession;
mod refit;

use educe::Educe;
use glam::{DMat3, DVec3};
use tipstall_field::Field;
use tipstall_flight::{Craft, Motion, Surroundings, Wrench};
use tipstall_meter::Job;
use tipstall_protocol::{Channels, GRAVITY_M_S2};

use crate::Outside;
use crate::launch::{Bungee, Start};
use crate::physics::{Handle, Hulls, Path};
use crate::probes::Probes;

/// Slower than this over the ground, a model is at rest.
const STILL_M_S: f64 = 0.3;
/// A distance, speed, rate or acceleration past this is as lost as one that is not finite, and
/// would soon become so.
const RUNAWAY: f64 = 1e7;

#[derive(Educe)]
#[educe(Clone)]
pub(crate) struct Body {
    craft: Craft,
    hulls: Hulls,
    probes: Probes,
    motion: Motion,
    poise: Poise,
    /// Rapier's copy, which a free body has while it is near anything.
    handle: Option<Handle>,
    /// Whether that copy has the wrong shape or place.
    is_stale: bool,
    /// How much longer it counts as near.
    near_for_s: f64,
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
            near_for_s: 0.0,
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
        Job::Weather.begin();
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
