//! A craft that carries on from another.

use glam::DVec3;
use tipstall_protocol::Channels;

use super::Craft;
use crate::{Motion, Surroundings};

/// A step of the structure after which nothing is still ringing.
const SETTLED_S: f64 = 1000.0;
/// A step of the loads that finds what they are, and moves nothing on by much.
const INSTANT_S: f64 = 0.001;

impl Craft {
    /// This craft, with the servos, power, airflow, tyres, faults and settings that `old` has now. Both are whole.
    #[must_use]
    pub fn carrying_on_from(&self, old: &Self) -> Self {
        let mut craft = self.clone();
        craft.servos.carry_on_from(&self.piece, &old.servos, &old.piece);
        craft.power.carry_on_from(&old.power);
        craft.aero.carry_on_from(&old.aero, |strip| self.strip_like(strip, old));
        if self.airframe().wheels.len() == old.airframe().wheels.len() {
            craft.gear.clone_from(&old.gear);
        }
        craft.set_damage_settings(old.damage_settings());
        craft.move_balance_aft(old.piece.balance_aft_m);
        craft
    }

    /// Bends its joints to the loads of this moment. Met all at once, those would overshoot by more than half.
    pub fn take_the_strain(&mut self, channels: &Channels, motion: &Motion, surroundings: &Surroundings) {
        let mut trial = self.clone();
        trial.step(channels, motion, surroundings, INSTANT_S);
        self.loads = trial.loads;
        // A joint that is too weak for them breaks in the next tick.
        self.flex(motion.rates_body_rad_s, SETTLED_S);
    }

    /// The greatest share of any joint's strength that the loads of the last step take, if they last.
    pub(crate) fn steady_strength_in_use(&mut self) -> f64 {
        self.flex(DVec3::ZERO, SETTLED_S);
        self.structure.strength_in_use().map(|(_, used)| used).fold(0.0, f64::max)
    }

    /// The strip of `old` that stood where this craft's `strip` does, on the same part.
    fn strip_like(&self, strip: usize, old: &Self) -> Option<usize> {
        let (ours, theirs) = (self.airframe(), old.airframe());
        let strip = ours.strips.get(strip)?;
        let entry = ours.segments[strip.segment].entry;
        let alike =
            theirs.strips.iter().enumerate().filter(|(_, it)| theirs.segments[it.segment].entry == entry);
        let apart = alike.map(|(index, it)| (index, it.quarter_chord.distance_squared(strip.quarter_chord)));
        apart.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}
