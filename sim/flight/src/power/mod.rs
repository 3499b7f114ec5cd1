//! Electric power: a battery, and for each drive a speed controller, motor and propeller.

mod battery;
mod propeller;

use std::f64::consts::TAU;

use glam::DVec3;
use tipstall_airframe::{Battery, Drive};
use tipstall_protocol::PowerState;

use self::propeller::Disc;
pub(crate) use self::propeller::Slipstream;
use crate::Wrench;
use crate::mechanics::Airflow;
use crate::piece::Piece;

/// A speed controller ramps up, to spare the battery the current of a stalled motor.
const RAMP_S: f64 = 0.15;

#[derive(Clone, Debug)]
pub(crate) struct Power {
    charge_left: f64,
    voltage_v: f64,
    current_a: f64,
    thrust_n: f64,
    /// The share of the battery's voltage that the speed controllers pass on.
    duty: f64,
    rotors: Vec<Rotor>,
    slipstreams: Vec<Slipstream>,
}

#[derive(Clone, Debug)]
struct Rotor {
    speed_rad_s: f64,
    disc: Disc,
}

impl Power {
    pub(crate) fn new(piece: &Piece) -> Self {
        let drives = &piece.airframe.drives;
        Self {
            charge_left: 1.0,
            voltage_v: battery_of(piece).map_or(0.0, |pack| battery::resting_v(pack, 1.0)),
            current_a: 0.0,
            thrust_n: 0.0,
            duty: 0.0,
            rotors: drives
                .iter()
                .map(|drive| Rotor { speed_rad_s: 0.0, disc: Disc::new(&drive.propeller) })
                .collect(),
            slipstreams: Vec::with_capacity(drives.len()),
        }
    }

    pub(crate) fn has_battery(&self, piece: &Piece) -> bool {
        battery_of(piece).is_some()
    }

    pub(crate) fn step(
        &mut self,
        piece: &Piece,
        throttle: f64,
        airflow: &Airflow,
        dt: f64,
        loads: &mut [Wrench],
    ) {
        let pack = battery_of(piece);
        let allowed = pack.map_or(0.0, |_| battery::cutoff(self.charge_left));
        self.duty = throttle.clamp(0.0, allowed).min(self.duty + dt / RAMP_S);
        self.voltage_v = pack.map_or(0.0, |pack| self.loaded_v(piece, pack));
        (self.current_a, self.thrust_n) = (0.0, 0.0);
        self.slipstreams.clear();

        for (drive, rotor) in piece.airframe.drives.iter().zip(&mut self.rotors) {
            if !is_whole(piece, drive) {
                rotor.speed_rad_s = 0.0;
                continue;
            }
            let Drive { motor, propeller, .. } = drive;
            let (air, density_kg_m3) = (airflow.at(propeller.hub), airflow.density_kg_m3);
            let (thrust_n, drag_nm) = rotor.disc.step(motor.axis, air, rotor.speed_rad_s, density_kg_m3, dt);
            let (current_a, shaft_nm) = rotor.turn(drive, self.duty * self.voltage_v, drag_nm, dt);
            loads[propeller.segment] += Wrench::at(propeller.hub, motor.axis * thrust_n);
            loads[motor.segment] += Wrench::couple(-motor.axis * propeller.handedness * shaft_nm);
            self.slipstreams.push(rotor.disc.slipstream(propeller.hub, motor.axis));
            self.current_a += self.duty * current_a;
            self.thrust_n += thrust_n;
        }
        if let Some(pack) = pack {
            self.charge_left = (self.charge_left - self.current_a * dt / pack.capacity_c).max(0.0);
        }
    }

    /// The battery's voltage, solved together with the current that the motors draw at it.
    fn loaded_v(&self, piece: &Piece, pack: &Battery) -> f64 {
        let (resting_v, pack_ohm) =
            (battery::resting_v(pack, self.charge_left), battery::resistance_ohm(pack));
        let (mut source_a, mut conductance) = (resting_v / pack_ohm, 1.0 / pack_ohm);
        for (drive, rotor) in piece.airframe.drives.iter().zip(&self.rotors) {
            let back_emf_v = rotor.speed_rad_s / drive.motor.kv_rad_s_v;
            if is_whole(piece, drive) && self.duty * resting_v > back_emf_v {
                source_a += self.duty * back_emf_v / drive.motor.resistance_ohm;
                conductance += self.duty * self.duty / drive.motor.resistance_ohm;
            }
        }
        source_a / conductance
    }

    pub(crate) fn slipstreams(&self) -> &[Slipstream] {
        &self.slipstreams
    }

    pub(crate) fn spin_momentum(&self, piece: &Piece) -> DVec3 {
        let momentum = |(drive, rotor): (&Drive, &Rotor)| {
            drive.motor.axis * drive.propeller.handedness * inertia_kg_m2(drive) * rotor.speed_rad_s
        };
        piece.airframe.drives.iter().zip(&self.rotors).map(momentum).sum()
    }

    pub(crate) fn describe(&self, piece: &Piece, state: &mut PowerState) {
        state.battery_v = self.voltage_v;
        state.current_a = self.current_a;
        state.charge_left = if self.has_battery(piece) { self.charge_left } else { 0.0 };
        state.thrust_n = self.thrust_n;
        state.propellers_rpm.clear();
        state.propellers_rpm.extend(self.rotors.iter().map(|rotor| rotor.speed_rad_s * 60.0 / TAU));
    }
}

impl Rotor {
    /// Advances the first-order DC motor model (Kv, resistance, no-load current) against the
    /// propeller's `drag_nm`. Returns the winding current and the torque on the shaft.
    /// The controller has no brake, so with the throttle closed the propeller windmills.
    fn turn(&mut self, drive: &Drive, applied_v: f64, drag_nm: f64, dt: f64) -> (f64, f64) {
        let (motor, inertia) = (&drive.motor, inertia_kg_m2(drive));
        let current_a = ((applied_v - self.speed_rad_s / motor.kv_rad_s_v) / motor.resistance_ohm).max(0.0);
        // Makers quote the no-load current at 10 V. About half of it is losses that grow with speed.
        let no_load_a = motor.no_load_a * (0.5 + 0.5 * self.speed_rad_s / (10.0 * motor.kv_rad_s_v));
        let surplus_nm = (current_a - no_load_a) / motor.kv_rad_s_v - drag_nm;
        // Implicit in how the surplus falls with speed, or a light rotor would oscillate.
        let electrical = if current_a > 0.0 {
            1.0 / (motor.kv_rad_s_v * motor.kv_rad_s_v * motor.resistance_ohm)
        } else {
            0.0
        };
        let aerodynamic = 2.0 * drag_nm.abs() / self.speed_rad_s.max(50.0);
        let change = (surplus_nm * dt / (inertia + dt * (electrical + aerodynamic))).max(-self.speed_rad_s);
        self.speed_rad_s += change;
        (current_a, drag_nm + inertia * change / dt)
    }
}

fn battery_of(piece: &Piece) -> Option<&Battery> {
    piece.airframe.batteries.iter().find(|battery| piece.holds(battery.segment))
}

fn is_whole(piece: &Piece, drive: &Drive) -> bool {
    piece.joint(drive.propeller.segment).is_some()
}

fn inertia_kg_m2(drive: &Drive) -> f64 {
    drive.motor.inertia_kg_m2 + drive.propeller.inertia_kg_m2
}
