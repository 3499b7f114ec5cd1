//! What the power parts contribute to flight: stores of charge and fuel, and the drives that use them.

use glam::DVec3;

use crate::Propeller;

/// A lithium-polymer pack.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Battery {
    /// Index into [`crate::Airframe::segments`].
    pub segment: usize,
    /// Cells in series.
    pub cells: u32,
    /// Charge when full.
    pub capacity_c: f64,
    /// Of the whole pack, with its leads.
    pub resistance_ohm: f64,
    /// The most current that its maker allows.
    pub rated_a: f64,
}

/// A tank of glow fuel.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tank {
    /// Index into [`crate::Airframe::segments`].
    pub segment: usize,
    /// Fuel when full.
    pub capacity_m3: f64,
}

/// A motor or engine, and the propeller or fan on its shaft.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drive {
    /// What turns the shaft.
    pub machine: Machine,
    /// Index into [`crate::Airframe::segments`].
    pub machine_segment: usize,
    /// Index into [`crate::Airframe::batteries`] for a motor, or [`crate::Airframe::tanks`] for an engine.
    pub source: usize,
    /// What the shaft turns.
    pub rotor: Rotor,
    /// Index into [`crate::Airframe::segments`].
    pub rotor_segment: usize,
    /// Where the rotor is, and which way it turns.
    pub spindle: Spindle,
    /// Of all that turns, about the shaft.
    pub inertia_kg_m2: f64,
}

/// The line that a rotor turns about.
#[derive(Clone, Copy, Debug)]
pub struct Spindle {
    /// The middle of the rotor.
    pub hub: DVec3,
    /// The direction of thrust.
    pub axis: DVec3,
    /// 1 if it turns clockwise seen from behind, and -1 if not.
    pub handedness: f64,
}

/// What turns charge or fuel into shaft power.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Machine {
    /// Draws on a battery.
    Motor(Motor),
    /// Draws on a tank.
    Engine(Engine),
}

/// What turns shaft power into thrust.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Rotor {
    /// In the open.
    Propeller(Propeller),
    /// In a duct.
    Fan(Fan),
}

/// A brushless motor and its speed controller.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Motor {
    /// Unloaded speed for each volt.
    pub kv_rad_s_v: f64,
    /// Of the windings.
    pub resistance_ohm: f64,
    /// The current that its own losses take.
    pub no_load_a: f64,
    /// Whether the controller shorts the windings when the throttle is closed.
    pub brake: bool,
    /// Whether the controller can run it backwards.
    pub reverse: bool,
    /// The voltage of each cell at which the controller stops it.
    pub cutoff_v: f64,
}

/// A glow engine.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Engine {
    /// The most that it gives at any speed.
    pub peak_power_w: f64,
    /// The speed at which it gives that.
    pub peak_rad_s: f64,
    /// Its speed with the throttle closed, standing still.
    pub idle_rad_s: f64,
    /// Whether it carries its own starter.
    pub starter: bool,
}

/// A rotor with a stator behind it, in a duct.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fan {
    /// To the tips of the blades.
    pub radius_m: f64,
    /// How many blades it has.
    pub blades: u32,
    /// The ring between its hub and its duct.
    pub swept_area_m2: f64,
    /// Of the nozzle.
    pub exit_area_m2: f64,
    /// Where the air is taken in.
    pub intake: DVec3,
}
