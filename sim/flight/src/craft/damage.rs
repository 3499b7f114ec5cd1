//! What bends a craft, what breaks it, and what is left.

use std::sync::Arc;

use glam::DVec3;
use tipstall_airframe::{Propeller, Rotor};
use tipstall_protocol::{DamageSettings, SegmentFlex};

use super::Craft;
use crate::Wrench;
use crate::aero::Rebuild;
use crate::piece::Piece;
use crate::structure::{Blow, Fracture, Jolt, Yielding, blade};

/// A propeller that is spread by less than this is folded out of harm's way.
const FOLDED: f64 = 0.9;

impl Craft {
    /// How it bends and breaks.
    pub fn damage_settings(&self) -> DamageSettings {
        self.structure.settings
    }

    /// Changes that. Its debris will inherit it.
    pub fn set_damage_settings(&mut self, settings: DamageSettings) {
        self.structure.settings = settings;
    }

    /// Tells the structure of this tick's impulse from something that presses or pulls on `segment`.
    pub fn press(&mut self, segment: usize, point_body: DVec3, impulse_body_n_s: DVec3) {
        self.structure.press(&self.piece, segment, Wrench::at(point_body, impulse_body_n_s));
    }

    /// Takes this share of the strength from each joint of the part that `segment` belongs to, for good.
    pub fn weaken(&mut self, segment: usize, share: f64) {
        self.structure.weaken(&self.piece, segment, share);
    }

    /// Advances the structure under this tick's loads. Returns a joint that they are too much for.
    pub fn flex(&mut self, rates_body_rad_s: DVec3, dt: f64) -> Option<Fracture> {
        self.structure.step(&self.piece, &self.loads, rates_body_rad_s, dt)
    }

    /// The load in the joint of `segment`, along and about that joint's own axes.
    pub fn load_in_joint(&self, segment: usize) -> Wrench {
        self.structure.load_in(&self.piece, segment)
    }

    /// Each segment that it holds, and how far that is drawn bent.
    pub fn flexes(&self) -> impl Iterator<Item = SegmentFlex> {
        self.segments().iter().zip(self.structure.rotations()).map(|(it, turn)| SegmentFlex::new(*it, turn))
    }

    /// How far its joints give under `blow`, for each newton.
    pub fn give_m_n(&self, blow: &Blow) -> f64 {
        self.structure.give_m_n(&self.piece, blow)
    }

    /// What `blow` would do to it, and the joint that would give way first. Nothing changes yet.
    pub fn judge_blow(&self, blow: &Blow) -> (Jolt, Option<Yielding>) {
        let jolt = self.structure.jolt(&self.piece, blow);
        let yielding = self.structure.judge(&self.piece, blow, &jolt);
        (jolt, yielding)
    }

    /// The same for `impulses` on many segments, which all last for `time_s`.
    pub fn judge_blast(&self, impulses: &[(usize, Wrench)], time_s: f64) -> (Jolt, Option<Yielding>) {
        let jolt = self.structure.jolt_of_blast(&self.piece, impulses, time_s);
        let yielding = self.structure.judge_blast(&self.piece, &jolt);
        (jolt, yielding)
    }

    /// Takes `share` of the peak of a jolt that was judged on it as it now is.
    pub fn absorb(&mut self, jolt: &Jolt, share: f64) {
        self.structure.absorb(jolt, share);
    }

    /// Lets the jolts that it has absorbed fade for `time_s`.
    pub fn recover(&mut self, time_s: f64) {
        self.structure.recover(time_s);
    }

    /// How fast the tips of this drive's propeller go round. Zero if it is folded, gone or a fan.
    pub fn tip_speed_m_s(&self, drive: usize) -> f64 {
        let Some((propeller, _)) = self.propeller(drive) else { return 0.0 };
        let speed_rad_s = self.power.speed_rad_s(drive).abs();
        let is_folded = propeller.folding && propeller.spread(speed_rad_s) < FOLDED;
        if is_folded { 0.0 } else { speed_rad_s * propeller.radius_m }
    }

    /// Stops this drive's propeller against a surface of `stiffness_n_m`. Returns how it breaks, if it does.
    pub fn strike_propeller(
        &mut self,
        drive: usize,
        closing_m_s: f64,
        stiffness_n_m: f64,
    ) -> Option<Fracture> {
        let speed_m_s = libm::hypot(self.tip_speed_m_s(drive), closing_m_s);
        let fracture =
            blade::strike(self.propeller(drive)?, speed_m_s, stiffness_n_m, self.structure.strength());
        self.power.stall(drive);
        fracture
    }

    /// Loses `segment` and all that it holds, and returns that. `None` if it has no such joint.
    pub fn break_off(&mut self, segment: usize) -> Option<Self> {
        self.piece.place(segment).filter(|place| *place > 0)?;
        let (kept, gone) = self.piece.split(segment);
        let debris = self.reduced_to(gone);
        *self = self.reduced_to(kept);
        Some(debris)
    }

    fn propeller(&self, drive: usize) -> Option<(&Propeller, usize)> {
        let drive = self.airframe().drives.get(drive)?;
        let Rotor::Propeller(propeller) = &drive.rotor else { return None };
        self.piece.joint(drive.rotor_segment).map(|_| (propeller, drive.rotor_segment))
    }

    fn reduced_to(&self, piece: Piece) -> Self {
        Self {
            servos: self.servos.clone(),
            power: self.power.reduced_to(&piece),
            aero: self.aero.clone(),
            rebuild: Some(Rebuild::default()),
            gear: self.gear.clone(),
            structure: self.structure.reduced_to(&self.piece, &piece),
            loads: self.loads.reduced_to(&piece),
            piece: Arc::new(piece),
        }
    }
}
