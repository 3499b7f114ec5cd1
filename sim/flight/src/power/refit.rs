//! Power that carries on from another aircraft's.

use super::{Mover, Power};

impl Power {
    /// Takes each share of charge and fuel, and the state of each drive, from its fellow in `old`.
    pub(crate) fn carry_on_from(&mut self, old: &Self) {
        for (pack, old) in self.packs.iter_mut().zip(&old.packs) {
            (pack.charge_left, pack.current_a, pack.worn_by) = (old.charge_left, old.current_a, old.worn_by);
            pack.voltage_v = old.cell_v() * f64::from(pack.battery.cells);
        }
        for (fuel, old) in self.tanks.iter_mut().zip(&old.tanks) {
            (fuel.share_left, fuel.flow_m3_s) = (old.share_left, old.flow_m3_s);
        }
        for (unit, old) in self.units.iter_mut().zip(&old.units) {
            unit.shaft.carry_on_from(&old.shaft);
            match (&mut unit.mover, &old.mover) {
                (Mover::Electric(controller), Mover::Electric(old)) => controller.carry_on_from(old),
                (Mover::Glow(glow), Mover::Glow(old)) => glow.carry_on_from(old, &mut unit.shaft.speed_rad_s),
                _ => {}
            }
        }
        self.thrust_n = old.thrust_n;
    }
}
