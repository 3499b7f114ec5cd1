//! A brushless outrunner, with its speed controller.

use glam::{DQuat, DVec3};
use tipstall_store::{Table, Units};

use super::RPM;
use super::mount::mount;
use super::shaft::{Shaft, read_aim, read_source};
use crate::appearance::{BLACK, Loft, METAL};
use crate::assembly::Site;
use crate::material::Material;
use crate::mesh::{Solid, hull};
use crate::{Airframe, Appearance, Bluff, Finish, Machine, Motor, Movement};

/// Over the whole can: a 35 by 36 mm motor weighs about 100 g.
const DENSITY_KG_M3: f64 = 3000.0;
/// The share of that mass which turns, nearly all of it at the rim.
const BELL_SHARE: f64 = 0.35;
const USUAL_CUTOFF_V: f64 = 3.1;
/// As shares of its length and its diameter. The middle stretch is the dark sleeve over the magnets.
const CAN: [(f64, f64); 6] = [(-0.5, 0.4), (-0.42, 0.5), (-0.25, 0.5), (0.25, 0.5), (0.42, 0.5), (0.5, 0.4)];

/// A can centred on its origin.
pub(crate) struct MotorShape {
    pub(super) diameter_m: f64,
    pub(super) length_m: f64,
    pub(super) aim: DQuat,
    motor: Motor,
    pub(super) battery: Option<String>,
}

impl MotorShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let [diameter_m, length_m] =
            ["diameter", "length"].map(|size| table.measure(size, Units::LENGTH, 0.005..=0.2).required());
        let motor = Motor {
            kv_rad_s_v: table.measure("kv", Units::SPEED_CONSTANT, 50.0 * RPM..=20_000.0 * RPM).required(),
            resistance_ohm: table.measure("resistance", Units::RESISTANCE, 0.002..=5.0).required(),
            no_load_a: table.measure("no_load", Units::CURRENT, 0.0..=20.0).required(),
            brake: table.flag("brake").or(false),
            reverse: table.flag("reverse").or(false),
            cutoff_v: table.measure("cutoff", Units::VOLTAGE, 2.9..=3.7).or(USUAL_CUTOFF_V),
        };
        Self { diameter_m, length_m, aim: read_aim(table), motor, battery: read_source(table, "battery") }
    }

    pub(crate) fn reverses(&self) -> bool {
        self.motor.reverse
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) -> Shaft {
        let (axis, radius, half) =
            (site.direction(self.aim * DVec3::X), self.diameter_m / 2.0, self.length_m / 2.0);
        let can = Solid::turned(site.origin, axis, &[(-half, radius), (half, radius)]);
        // The firewall that it is screwed to spreads its load well beyond the can.
        let joint = mount(site, airframe, site.origin, axis, [2.5 * self.diameter_m; 2]);
        let mut segment = site.segment(joint, can.mass(DENSITY_KG_M3, 0.0), Material::ALUMINIUM.surface);
        let drag_area_m2 = DVec3::splat(self.diameter_m * self.length_m);
        segment.bluffs.push(Bluff { at: site.origin, drag_area_m2, enclosed: true });
        segment.hulls.push(hull([&can]));
        let inertia_kg_m2 = BELL_SHARE * segment.mass.kg * radius * radius;
        let shaft = Shaft {
            machine: Machine::Motor(self.motor),
            segment: airframe.segments.len(),
            axis,
            inertia_kg_m2,
        };
        airframe.segments.push(segment);
        shaft
    }

    pub(super) fn draw(&self, site: &Site, appearance: &mut Appearance) {
        let profile = CAN.map(|(along, radius)| (along * self.length_m, radius * self.diameter_m));
        let can = Loft::turned(site.origin, site.direction(self.aim * DVec3::X), &profile, 20);
        let [bell, sleeve] = [METAL, BLACK].map(|colour| appearance.coat(Finish::Metal.in_colour(colour)));
        let skin = can
            .skin(site.segments.start, Movement::Fixed, |facet| if facet.ring == 2 { sleeve } else { bell });
        appearance.skins.push(skin);
    }
}
