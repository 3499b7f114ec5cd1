//! Power, as modules joined by what flows between them: charge from a battery to a motor, fuel
//! from a tank to an engine, and torque along a shaft to a propeller or fan.

mod battery;
mod curve;
mod engine;
mod fan;
mod motor;
mod propeller;
mod refit;
mod section;
mod shaft;
mod slipstream;
mod tank;

use std::f64::consts::TAU;

use educe::Educe;
use glam::DVec3;
use tipstall_airframe::{Airframe, Drive, Machine};
use tipstall_protocol::{Channels, PowerState};

pub(crate) use self::battery::Overload;
use self::battery::Pack;
pub use self::curve::{PropellerPoint, propeller_curve};
use self::engine::Glow;
use self::motor::Controller;
use self::shaft::{Impeller, Shaft};
pub(crate) use self::slipstream::Slipstream;
use self::tank::Fuel;
use crate::Wrench;
use crate::mechanics::Airflow;
use crate::piece::Piece;
use crate::scratch::Scratch;

const COULOMBS_PER_MAH: f64 = 3.6;

/// The throttle counts as closed up to here, which allows for a radio's trim and endpoints.
const LOW_THROTTLE: f64 = 0.05;

/// Each list follows the airframe's, including what has broken off.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Power {
    packs: Vec<Pack>,
    tanks: Vec<Fuel>,
    units: Vec<Unit>,
    thrust_n: f64,
    slipstreams: Scratch<Slipstream>,
}

/// The state of one drive.
#[derive(Clone, Debug)]
struct Unit {
    mover: Mover,
    /// Index into the packs or the tanks.
    source: usize,
    shaft: Shaft,
}

#[derive(Clone, Debug)]
enum Mover {
    Electric(Controller),
    Glow(Glow),
}

impl Power {
    /// Full of charge and fuel, with its engines idling.
    pub(crate) fn new(piece: &Piece) -> Self {
        let Airframe { batteries, tanks, drives, .. } = &*piece.airframe;
        Self {
            packs: batteries.iter().map(|battery| Pack::new(*battery, 1.0)).collect(),
            tanks: tanks.iter().map(|tank| Fuel::new(*tank, 1.0)).collect(),
            units: drives.iter().map(|drive| Unit::new(drive, piece)).collect(),
            thrust_n: 0.0,
            slipstreams: Scratch::with_capacity(drives.len()),
        }
    }

    /// The power of a part of this one's piece. A drive that is not whole there has stopped.
    pub(crate) fn reduced_to(&self, piece: &Piece) -> Self {
        let mut reduced = self.clone();
        for (drive, unit) in piece.airframe.drives.iter().zip(&mut reduced.units) {
            unit.shaft = unit.shaft.reduced_to(piece);
            if !is_whole(piece, drive) {
                unit.shaft.speed_rad_s = 0.0;
            }
        }
        reduced
    }

    /// Whether the servos have power. Any battery will do, however flat.
    pub(crate) fn has_battery(&self, piece: &Piece) -> bool {
        self.packs.iter().any(|pack| piece.holds(pack.battery.segment))
    }

    pub(crate) fn step(
        &mut self,
        piece: &Piece,
        channels: &Channels,
        airflow: &Airflow,
        dt: f64,
        loads: &mut [Wrench],
    ) {
        self.command(piece, channels, dt);
        for (index, pack) in self.packs.iter_mut().enumerate() {
            pack.sag(
                motors_on(&self.units, index).map(|(controller, shaft)| controller.demand(shaft.speed_rad_s)),
            );
        }
        self.tanks.iter_mut().for_each(|fuel| fuel.flow_m3_s = 0.0);
        self.thrust_n = 0.0;
        self.slipstreams.clear();

        let drives = piece.airframe.drives.iter().zip(&mut self.units);
        for (drive, Unit { mover, source, shaft }) in drives.filter(|(drive, _)| is_whole(piece, drive)) {
            let effort = match mover {
                Mover::Electric(controller) => {
                    controller.turn(&mut self.packs[*source], shaft.speed_rad_s, dt)
                }
                Mover::Glow(glow) => {
                    glow.turn(&mut self.tanks[*source], shaft.speed_rad_s, airflow.density_kg_m3, dt)
                }
            };
            self.thrust_n += shaft.step(drive, &effort, airflow, dt, loads);
            self.slipstreams.extend(shaft.slipstream());
        }
    }

    /// Gives each controller and engine the receiver's orders, and whatever supply still reaches it.
    fn command(&mut self, piece: &Piece, channels: &Channels, dt: f64) {
        let has_battery = self.has_battery(piece);
        for (drive, Unit { mover, source, shaft }) in piece.airframe.drives.iter().zip(&mut self.units) {
            let reaches = |segment: usize| piece.holds(segment) && is_whole(piece, drive);
            match mover {
                Mover::Electric(controller) => {
                    let pack = Some(&self.packs[*source]).filter(|pack| reaches(pack.battery.segment));
                    controller.command(channels, pack, shaft.speed_rad_s, dt);
                }
                Mover::Glow(glow) => {
                    let fuel = &self.tanks[*source];
                    let has_fuel = reaches(fuel.tank.segment) && fuel.share_left > 0.0;
                    glow.command(channels, has_fuel, has_battery, shaft.speed_rad_s, dt);
                }
            }
        }
    }

    /// One for each open propeller that is still on its shaft, as of the step just taken.
    pub(crate) fn slipstreams(&self) -> &[Slipstream] {
        &self.slipstreams
    }

    pub(crate) fn speed_rad_s(&self, drive: usize) -> f64 {
        self.units[drive].shaft.speed_rad_s
    }

    pub(crate) fn stall(&mut self, drive: usize) {
        self.units[drive].shaft.speed_rad_s = 0.0;
    }

    /// Of the packs that feed a motor.
    pub(crate) fn wear_out(&mut self) {
        let driving = self.packs.iter_mut().enumerate();
        driving
            .filter(|(it, _)| motors_on(&self.units, *it).next().is_some())
            .for_each(|(_, it)| it.wear_out());
    }

    pub(crate) fn renew(&mut self) {
        self.packs.iter_mut().for_each(Pack::renew);
    }

    pub(crate) fn spin_momentum(&self, piece: &Piece) -> DVec3 {
        let momentum = |(drive, unit): (&Drive, &Unit)| {
            drive.spindle.axis * drive.spindle.handedness * drive.inertia_kg_m2 * unit.shaft.speed_rad_s
        };
        piece.airframe.drives.iter().zip(&self.units).map(momentum).sum()
    }

    pub(crate) fn describe(&self, piece: &Piece, state: &mut PowerState) {
        // A receiver's own pack is of interest only when no other is aboard.
        let urgency = |(index, pack): &(usize, &Pack)| {
            motors_on(&self.units, *index).next().map_or(2.0, |_| pack.charge_left)
        };
        let aboard = self.packs.iter().enumerate().filter(|(_, pack)| piece.holds(pack.battery.segment));
        let shown = aboard.min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        (state.battery_v, state.charge_left) =
            shown.map_or((0.0, 0.0), |(_, pack)| (pack.voltage_v, pack.charge_left));
        let used_c = |(_, pack): (usize, &Pack)| (1.0 - pack.charge_left) * pack.battery.capacity_c;
        state.used_mah = shown.map_or(0.0, used_c) / COULOMBS_PER_MAH;
        state.current_a = self.packs.iter().map(|pack| pack.current_a).sum();
        let fuel_left = |fuel: &Fuel| if piece.holds(fuel.tank.segment) { fuel.share_left } else { 0.0 };
        state.fuel_left = self.tanks.iter().map(fuel_left).reduce(f64::min);
        state.thrust_n = self.thrust_n;

        (state.low_voltage, state.heat) = (false, 0.0);
        state.propellers_rpm.clear();
        state.engines_running.clear();
        for unit in &self.units {
            state.propellers_rpm.push(unit.shaft.speed_rad_s * 60.0 / TAU);
            match &unit.mover {
                Mover::Electric(controller) => {
                    state.low_voltage |= controller.is_tripped();
                    state.heat = state.heat.max(controller.heat);
                }
                Mover::Glow(glow) => state.engines_running.push(glow.is_running()),
            }
        }
    }

    pub(crate) fn reserve_left(&self) -> f64 {
        let driving =
            self.packs.iter().enumerate().filter(|(it, _)| motors_on(&self.units, *it).next().is_some());
        let fuels = self.tanks.iter().map(|fuel| fuel.share_left);
        driving.map(|(_, pack)| pack.charge_left).chain(fuels).fold(1.0, f64::min)
    }

    /// Leaves `share` of the charge in every battery and of the fuel in every tank, and resets the
    /// low-voltage cut-offs. The draw of the last step is kept.
    pub(crate) fn fill_to(&mut self, share: f64) {
        let share = share.clamp(0.0, 1.0);
        for pack in &mut self.packs {
            *pack = Pack { current_a: pack.current_a, ..Pack::new(pack.battery, share) };
        }
        self.tanks.iter_mut().for_each(|fuel| fuel.share_left = share);
        for unit in &mut self.units {
            if let Mover::Electric(controller) = &mut unit.mover {
                controller.reset_cutoff();
            }
        }
    }

    /// How the last step asked too much of a battery, if it did.
    pub(crate) fn overload(&self) -> Option<Overload> {
        self.units.iter().find_map(|unit| match &unit.mover {
            Mover::Electric(controller) => self.packs[unit.source].overload(controller.motor.cutoff_v),
            Mover::Glow(_) => None,
        })
    }

    /// How long it would be, at the draw of the last step, until the first motor is cut off or the
    /// first tank is dry. `None` if nothing is being drawn.
    pub(crate) fn endurance_s(&self) -> Option<f64> {
        let endurance_s = |unit: &Unit| match &unit.mover {
            Mover::Electric(controller) => self.packs[unit.source].endurance_s(controller.motor.cutoff_v),
            Mover::Glow(_) => self.tanks[unit.source].endurance_s(),
        };
        self.units.iter().filter_map(endurance_s).reduce(f64::min)
    }
}

impl Unit {
    fn new(drive: &Drive, piece: &Piece) -> Self {
        let mut impeller = Impeller::new(drive.rotor, drive.spindle);
        let (mover, speed_rad_s) = match drive.machine {
            Machine::Motor(motor) => (Mover::Electric(Controller::new(motor, &drive.rotor)), 0.0),
            Machine::Engine(engine) => {
                let load = impeller.settle(DVec3::ZERO, engine.idle_rad_s);
                (Mover::Glow(Glow::new(engine, load.torque_nm)), engine.idle_rad_s)
            }
            _ => unreachable!("both crates are of one release, and know the same machines"),
        };
        Self { mover, source: drive.source, shaft: Shaft::new(impeller, speed_rad_s, piece) }
    }
}

/// The motors that draw on the pack of index `pack`.
fn motors_on(units: &[Unit], pack: usize) -> impl Iterator<Item = (&Controller, &Shaft)> {
    units.iter().filter_map(move |unit| match &unit.mover {
        Mover::Electric(controller) if unit.source == pack => Some((controller, &unit.shaft)),
        _ => None,
    })
}

fn is_whole(piece: &Piece, drive: &Drive) -> bool {
    piece.joint(drive.rotor_segment).is_some()
}

#[cfg(test)]
mod tests;
