//! A lithium-polymer pack: a voltage that falls with its charge, behind a resistance.

use tipstall_airframe::Battery;

/// A cell's resting voltage at each tenth of its charge, from empty. Estimates for room temperature.
const CELL_V: [f64; 11] = [2.80, 3.68, 3.73, 3.77, 3.80, 3.84, 3.87, 3.95, 4.02, 4.11, 4.20];
/// A worn-out pack has no more than this share of its charge, and this many times its resistance. Estimates.
const WORN_CHARGE: f64 = 0.12;
const WORN_RESISTANCE: f64 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Pack {
    pub(super) battery: Battery,
    pub(super) charge_left: f64,
    /// Under load.
    pub(super) voltage_v: f64,
    pub(super) current_a: f64,
    /// While it is worn out: the share of its charge that that took.
    pub(super) worn_by: Option<f64>,
}

/// A load that draws `siemens` times the pack's voltage, less `offset_a`.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) siemens: f64,
    pub(super) offset_a: f64,
}

/// How a pack is being asked for too much.
pub(crate) enum Overload {
    Sag { cell_v: f64, cutoff_v: f64 },
    Current { drawn_a: f64, rated_a: f64 },
}

impl Pack {
    /// At rest.
    pub(super) fn new(battery: Battery, charge_left: f64) -> Self {
        let pack = Self { battery, charge_left, voltage_v: 0.0, current_a: 0.0, worn_by: None };
        Self { voltage_v: pack.resting_v(), ..pack }
    }

    pub(super) fn wear_out(&mut self) {
        let lost = (self.charge_left - WORN_CHARGE).max(0.0);
        self.charge_left -= lost;
        *self.worn_by.get_or_insert(0.0) += lost;
    }

    pub(super) fn renew(&mut self) {
        self.charge_left += self.worn_by.take().unwrap_or(0.0);
    }

    fn resistance_ohm(&self) -> f64 {
        self.battery.resistance_ohm * self.worn_by.map_or(1.0, |_| WORN_RESISTANCE)
    }

    pub(super) fn cell_v(&self) -> f64 {
        self.voltage_v / f64::from(self.battery.cells)
    }

    /// Solves for the voltage together with the current that `demands` draw at it. None can charge it.
    pub(super) fn sag(&mut self, demands: impl Iterator<Item = Demand>) {
        let (resting_v, ohm) = (self.resting_v(), self.resistance_ohm());
        let (source_a, siemens) = demands
            .filter(|demand| demand.siemens * resting_v > demand.offset_a)
            .fold((resting_v / ohm, 1.0 / ohm), |sum, it| (sum.0 + it.offset_a, sum.1 + it.siemens));
        (self.voltage_v, self.current_a) = (source_a / siemens, 0.0);
    }

    pub(super) fn draw(&mut self, current_a: f64, dt: f64) {
        self.current_a += current_a;
        self.charge_left = (self.charge_left - current_a * dt / self.battery.capacity_c).max(0.0);
    }

    pub(super) fn overload(&self, cutoff_v: f64) -> Option<Overload> {
        let (cell_v, drawn_a, rated_a) = (self.cell_v(), self.current_a, self.battery.rated_a);
        let sag = (cell_v < cutoff_v).then_some(Overload::Sag { cell_v, cutoff_v });
        sag.or((drawn_a > rated_a).then_some(Overload::Current { drawn_a, rated_a }))
    }

    /// How long the present current could flow before a cell sags to `cutoff_v`.
    pub(super) fn endurance_s(&self, cutoff_v: f64) -> Option<f64> {
        let Battery { cells, capacity_c, .. } = self.battery;
        let resting_v = cutoff_v + self.current_a * self.resistance_ohm() / f64::from(cells);
        let above = CELL_V.partition_point(|volts| *volts < resting_v).clamp(1, CELL_V.len() - 1);
        let tenths = above as f64 - (CELL_V[above] - resting_v) / (CELL_V[above] - CELL_V[above - 1]);
        let usable_c = (self.charge_left - tenths / 10.0).max(0.0) * capacity_c;
        (self.current_a > 0.0).then(|| usable_c / self.current_a)
    }

    fn resting_v(&self) -> f64 {
        let tenths = self.charge_left * 10.0;
        let below = (tenths as usize).min(CELL_V.len() - 2);
        let cell_v = CELL_V[below] + (CELL_V[below + 1] - CELL_V[below]) * (tenths - below as f64);
        f64::from(self.battery.cells) * cell_v
    }
}
