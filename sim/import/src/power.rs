//! The battery, and for a powered model a motor, propeller and wheels to suit its weight.
//!
//! Every figure is an estimate from usual sport models. Sizes go as the cube root of the mass, and
//! are given for 1 kg.

use glam::DVec3;

use crate::avl::Body;
use crate::ballast::Load;
use crate::draft::{Keys, Part, Role, words};
use crate::geometry::Layout;

const SHAFT_POWER_W_KG: f64 = 170.0;
const EFFICIENCY: f64 = 0.8;
/// The shares of the voltage and of the current that the motor loses at full power.
const RESISTIVE_LOSS: f64 = 0.12;
const NO_LOAD_LOSS: f64 = 0.03;
const LOADED_CELL_V: f64 = 3.6;
const FULL_POWER_HOURS: f64 = 5.0 / 60.0;
const PROPELLER_M: f64 = 0.24;
const PITCH_RATIO: f64 = 0.65;
/// The static power coefficient of such a propeller, times the air's density.
const POWER_FACTOR_KG_M3: f64 = 0.05 * 1.225;
const MOTOR_M: f64 = 0.032;
const BATTERY_M: DVec3 = DVec3::new(0.08, 0.028, 0.02);
const WHEEL_M: f64 = 0.057;
const WIRE_M: f64 = 0.0036;
const GROUND_CLEARANCE_M: f64 = 0.04;
/// This goes as the square of the size.
const SPRING_N_MM: f64 = 0.85;
const INCH_M: f64 = 0.0254;

/// One motor, or a mirrored pair.
pub(crate) struct Drive {
    centre: DVec3,
    count: f64,
    is_pusher: bool,
    /// Of each motor: its size against one for 1 kg, and its power.
    size: f64,
    shaft_w: f64,
}

impl Drive {
    /// The drive of the heaviest motor in the mass file, if it lists one.
    pub(crate) fn listed(load: &Load) -> Option<Self> {
        let has =
            |label: &str, any: &[&str]| words(label).any(|word| any.contains(&word.trim_end_matches('s')));
        let motors = load
            .items
            .iter()
            .filter(|it| has(&it.label, &["motor", "engine"]) && !has(&it.label, &["servo"]));
        let motor = motors.filter(|motor| motor.kg > 0.0).max_by(|a, b| a.kg.total_cmp(&b.kg))?;
        let is_twin = motor.centre.y.abs() > PROPELLER_M * libm::cbrt(load.kg / 2.0) / 2.0;
        let (count, out_m) = if is_twin { (2.0, motor.centre.y.abs()) } else { (1.0, 0.0) };
        Some(Self {
            centre: motor.centre.with_y(out_m),
            count,
            is_pusher: motor.centre.x > load.centre.x,
            size: libm::cbrt(load.kg / count),
            shaft_w: SHAFT_POWER_W_KG * load.kg / count,
        })
    }

    /// Where the fuselage starts, if the motor is in its nose.
    pub(crate) fn nose(&self) -> Option<DVec3> {
        (self.count == 1.0 && !self.is_pusher).then(|| self.centre - DVec3::X * MOTOR_M * self.size / 2.0)
    }

    pub(crate) fn parts(&self, hull: &Body, layout: &Layout, load: &Load) -> [Part; 4] {
        let (motor_m, diameter_m) = (MOTOR_M * self.size, PROPELLER_M * self.size);
        let rpm = 60.0 * libm::cbrt(self.shaft_w / (POWER_FACTOR_KG_M3 * libm::pow(diameter_m, 5.0)));
        let (volts, amps) = (self.cells() * LOADED_CELL_V, self.current_a());
        let motor = Keys::default()
            .roughly("diameter_mm", 1e3 * motor_m)
            .roughly("length_mm", 1e3 * motor_m)
            .roughly("kv_rpm_v", rpm / (volts * (1.0 - RESISTIVE_LOSS)))
            .roughly("resistance_mohm", 1e3 * RESISTIVE_LOSS * volts / amps)
            .roughly("no_load_a", NO_LOAD_LOSS * amps);
        let propeller = Keys::default()
            .number("diameter_in", (2.0 * diameter_m / INCH_M).round() / 2.0)
            .number("pitch_in", (2.0 * PITCH_RATIO * diameter_m / INCH_M).round() / 2.0);
        let hub = self.centre + DVec3::X * motor_m * if self.is_pusher { 0.8 } else { -0.8 };
        let [nose_wheel, main_wheel] = wheels(hull, layout, load, hub.z - diameter_m / 2.0);
        [
            Part { mirrored: self.count > 1.0, ..Part::new("motor", Role::Motor, self.centre, motor) },
            Part { on: Some("motor".to_owned()), ..Part::new("propeller", Role::Propeller, hub, propeller) },
            nose_wheel,
            main_wheel,
        ]
    }

    fn cells(&self) -> f64 {
        (self.shaft_w.sqrt() / 4.5).round().clamp(2.0, 12.0)
    }

    fn current_a(&self) -> f64 {
        self.shaft_w / EFFICIENCY / (self.cells() * LOADED_CELL_V)
    }
}

/// For the servos, and for `drive` if there is one. It goes where the mass file has one.
pub(crate) fn battery(drive: Option<&Drive>, load: &Load) -> Part {
    let size = libm::cbrt(load.kg);
    let (cells, capacity_mah) = drive.map_or((2.0, 800.0 * size), |drive| {
        (drive.cells(), 1e3 * drive.count * drive.current_a() * FULL_POWER_HOURS)
    });
    let listed = load.items.iter().find(|item| item.label.contains("batt") || item.label.contains("lipo"));
    let keys = Keys::default().number("cells", cells).roughly("capacity_mah", capacity_mah);
    let origin = listed.map_or(load.centre, |item| item.centre).with_y(0.0);
    Part::new("battery", Role::Battery, origin, keys.hidden_box((BATTERY_M * size * 1e3).round() / 1e3))
}

/// A tricycle that keeps the propeller's tip, at `tip_m`, and everything else off the ground.
fn wheels(hull: &Body, layout: &Layout, load: &Load, tip_m: f64) -> [Part; 2] {
    let size = libm::cbrt(load.kg);
    let bellies =
        hull.stations.iter().map(|(centre, diameter_m)| centre.z - diameter_m / 2.0 - WHEEL_M * size);
    let lowest_m =
        layout.ribs().map(|rib| rib.leading_edge.z).chain(bellies).fold(tip_m.min(load.centre.z), f64::min);
    let ground_m = lowest_m - GROUND_CLEARANCE_M * size;
    let height_m = load.centre.z - ground_m;
    let wheel = |name: &str, aft_m: f64, out_m: f64, keys: Keys| {
        let nearest =
            hull.stations.iter().min_by(|a, b| (a.0.x - aft_m).abs().total_cmp(&(b.0.x - aft_m).abs()));
        let top =
            DVec3::new(aft_m, 0.0, nearest.map_or(0.0, |(centre, diameter_m)| centre.z - 0.4 * diameter_m));
        let keys = keys
            .offset("hub_", DVec3::new(aft_m, out_m, ground_m + WHEEL_M * size / 2.0) - top)
            .roughly("diameter_mm", 1e3 * WHEEL_M * size)
            .roughly("wire_mm", 1e3 * WIRE_M * size)
            .roughly("spring_n_mm", SPRING_N_MM * size * size);
        Part { mirrored: out_m > 0.0, ..Part::new(name, Role::Wheel, top, keys) }
    };
    // The main wheels are 15 degrees behind the centre of mass, so that it cannot sit on its tail.
    let nose_m = (load.centre.x - 1.3 * height_m).max(hull.stations[0].0.x);
    [
        wheel("nose-wheel", nose_m, 0.0, Keys::default().number("steer_deg", 14.0)),
        wheel("main-wheel", load.centre.x + 0.27 * height_m, height_m, Keys::default()),
    ]
}
