//! A brushless outrunner.

use glam::{DQuat, DVec3};
use tipstall_store::{Table, Units};

use super::{degrees, mount};
use crate::assembly::Site;
use crate::mesh::Solid;
use crate::paint::METAL;
use crate::{Airframe, Bluff, Motor, Movement};

/// Over the whole can: a 35 by 36 mm motor weighs about 100 g.
const DENSITY_KG_M3: f64 = 3000.0;
/// The share of that mass which turns, nearly all of it at the rim.
const BELL_SHARE: f64 = 0.35;

/// A can centred on its origin.
pub(crate) struct MotorShape {
    diameter_m: f64,
    length_m: f64,
    axis: DVec3,
    kv_rad_s_v: f64,
    resistance_ohm: f64,
    no_load_a: f64,
}

impl MotorShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let [diameter_m, length_m] =
            ["diameter", "length"].map(|size| table.measure(size, Units::LENGTH, 0.005..=0.2).required());
        let [down, right] = ["down_thrust", "right_thrust"]
            .map(|way| table.measure(way, Units::ANGLE, degrees(-180.0, 180.0)).or(0.0));
        let rpm = std::f64::consts::PI / 30.0;
        Self {
            diameter_m,
            length_m,
            axis: DQuat::from_rotation_z(right) * DQuat::from_rotation_y(-down) * DVec3::X,
            kv_rad_s_v: table.measure("kv", Units::SPEED_CONSTANT, 50.0 * rpm..=20_000.0 * rpm).required(),
            resistance_ohm: table.measure("resistance", Units::RESISTANCE, 0.002..=5.0).required(),
            no_load_a: table.measure("no_load", Units::CURRENT, 0.0..=20.0).required(),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) -> Motor {
        let (axis, radius, half) = (site.direction(self.axis), self.diameter_m / 2.0, self.length_m / 2.0);
        let can = Solid::turned(site.origin, axis, &[(-half, radius), (half, radius)], METAL);
        // The cross that it is screwed to is about twice as wide as the can.
        let joint = mount(site, axis, [2.0 * self.diameter_m; 2]);
        let mut segment = site.segment(joint, can.mass(DENSITY_KG_M3, 0.0));
        let drag_area_m2 = DVec3::splat(self.diameter_m * self.length_m);
        segment.bluffs.push(Bluff { at: site.origin, drag_area_m2, enclosed: true });
        segment.hulls.push(can.hull());
        segment.skins.push(can.skin(Movement::Fixed));
        let motor = Motor {
            segment: airframe.segments.len(),
            axis,
            kv_rad_s_v: self.kv_rad_s_v,
            resistance_ohm: self.resistance_ohm,
            no_load_a: self.no_load_a,
            inertia_kg_m2: BELL_SHARE * segment.mass.kg * radius * radius,
        };
        airframe.segments.push(segment);
        motor
    }
}
