//! A lithium-polymer pack. The figures are estimates for a 25C pack at room temperature.

use tipstall_airframe::Battery;

/// A cell's resting voltage at each tenth of its charge, from empty.
const CELL_V: [f64; 11] = [3.30, 3.68, 3.73, 3.77, 3.80, 3.84, 3.87, 3.95, 4.02, 4.11, 4.20];
/// A cell's resistance times its capacity: 9 milliohms at 2200 mAh, with its share of the leads.
const CELL_OHM_COULOMBS: f64 = 71.0;
/// The speed controller fades the motor out between these charges, and keeps the rest for the servos.
const CUTOFF_STARTS: f64 = 0.08;
const CUTOFF_ENDS: f64 = 0.03;

pub(super) fn resting_v(battery: &Battery, charge_left: f64) -> f64 {
    let tenths = charge_left * 10.0;
    let below = (tenths as usize).min(CELL_V.len() - 2);
    let cell_v = CELL_V[below] + (CELL_V[below + 1] - CELL_V[below]) * (tenths - below as f64);
    f64::from(battery.cells) * cell_v
}

pub(super) fn resistance_ohm(battery: &Battery) -> f64 {
    f64::from(battery.cells) * CELL_OHM_COULOMBS / battery.capacity_c
}

/// The most throttle that the speed controller allows.
pub(super) fn cutoff(charge_left: f64) -> f64 {
    ((charge_left - CUTOFF_ENDS) / (CUTOFF_STARTS - CUTOFF_ENDS)).clamp(0.0, 1.0)
}
