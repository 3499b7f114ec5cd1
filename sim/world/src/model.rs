//! An aircraft that is ready to be spawned.

use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_flight::Trim;
use tipstall_protocol::{Axis, Handling, Sticks};

use crate::launch::Launcher;
use crate::physics::Hulls;

/// An airframe with its trim, launches and hulls worked out. That takes many ticks' worth of time,
/// while a clone, a spawn and a reset are little more than a copy.
#[derive(Clone)]
pub struct Model {
    pub(crate) launcher: Arc<Launcher>,
    pub(crate) hulls: Hulls,
    handling: Handling,
    /// After a refit, the angles that the trims held the surfaces at before it.
    kept_trims: Option<KeptTrims>,
}

#[derive(Clone, Copy)]
struct KeptTrims {
    angles_rad: [f64; 3],
    /// What gives those angles with this model's throws.
    sticks: Sticks,
}

impl Model {
    /// Trims `airframe`.
    pub fn new(airframe: Airframe) -> Self {
        let launcher = Arc::new(Launcher::new(Trim::find(Arc::new(airframe))));
        let (hulls, handling) = (Hulls::new(&launcher.trim.craft), launcher.measure_handling());
        Self { launcher, hulls, handling, kept_trims: None }
    }

    /// How it is trimmed.
    pub fn trim(&self) -> &Trim {
        &self.launcher.trim
    }

    /// What a pilot needs to know of it.
    pub fn handling(&self) -> &Handling {
        &self.handling
    }

    /// Those that it is flying with.
    pub(crate) fn trims(&self) -> &Sticks {
        self.kept_trims.as_ref().map_or(&self.trim().sticks, |kept| &kept.sticks)
    }

    /// Leaves the surfaces' neutrals where `old` has them. Its own trims would hide a change of
    /// balance or incidence from the pilot, who made it in order to feel it.
    pub(crate) fn keep_trims_of(&mut self, old: &Self) {
        let own_angles_rad = || Axis::ALL.map(|axis| old.trim().sticks.on(axis) * old.throw_rad(axis));
        let angles_rad = old.kept_trims.map_or_else(own_angles_rad, |kept| kept.angles_rad);
        let sticks =
            Axis::ALL.into_iter().zip(angles_rad).fold(Sticks::idle(), |sticks, (axis, angle_rad)| {
                sticks.with(axis, angle_rad / self.throw_rad(axis).max(f64::MIN_POSITIVE))
            });
        self.kept_trims = Some(KeptTrims { angles_rad, sticks });
    }

    /// Goes back to its own trims.
    pub(crate) fn retrim(&mut self) {
        self.kept_trims = None;
    }

    /// Of the surface that this stick moves most.
    fn throw_rad(&self, axis: Axis) -> f64 {
        let airframe = self.trim().craft.airframe();
        let servos = airframe.strips.iter().filter_map(|strip| airframe.servos.get(strip.flap?.servo));
        servos.map(|servo| servo.mix.sticks_rad[axis as usize].abs()).fold(0.0, f64::max)
    }
}

impl From<Airframe> for Model {
    fn from(airframe: Airframe) -> Self {
        Self::new(airframe)
    }
}
