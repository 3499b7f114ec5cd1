//! A wheel on a wire leg.

use glam::{DQuat, DVec3};
use tipstall_store::{Table, Units};

use super::{degrees, read_servo_speed};
use crate::assembly::Site;
use crate::file::read_offset;
use crate::material::Material;
use crate::mesh::{Solid, hull, scaled};
use crate::section::Section;
use crate::{Airframe, Bluff, Mix, Retract, Servo, Surface, Wheel};

/// A foam tyre on a plastic hub.
const TYRE_DENSITY_KG_M3: f64 = 260.0;
/// A tyre's outline: along the axle and out from it, as shares of its radius.
const TYRE: [(f64, f64); 6] = [(-0.3, 0.5), (-0.3, 0.8), (-0.14, 1.0), (0.14, 1.0), (0.3, 0.8), (0.3, 0.5)];
/// Estimates on frontal area, for a bare wheel and for a round wire.
const TYRE_DRAG: f64 = 0.6;
const WIRE_DRAG: f64 = 1.2;
/// Estimates for rubber.
const TYRE_FRICTION: f64 = 0.9;
const TYRE_BOUNCE: f64 = 0.4;
/// What an electric retract takes.
const USUAL_RETRACT_S: f64 = 2.5;

/// Its origin is the top of the leg.
pub(crate) struct WheelShape {
    pub(super) leg: DVec3,
    diameter_m: f64,
    pub(super) wire_m: f64,
    spring_n_m: f64,
    steer_rad: Option<f64>,
    servo_speed_rad_s: f64,
    braked: bool,
    /// The way that the right-hand leg points when raised.
    stowed: Option<DVec3>,
    retract_s: f64,
}

impl WheelShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let leg = read_offset(table, "hub_");
        if table.is_sound() && leg.z < 0.004_999 {
            let remedy = "set hub_up_mm to -5 or less: minus the height of the leg";
            table.reject("hub_up", "the wheel's hub is not below the top of its leg", remedy);
        }
        let ways =
            [("inward", DVec3::NEG_Y), ("outward", DVec3::Y), ("aft", DVec3::NEG_X), ("forward", DVec3::X)];
        Self {
            leg,
            diameter_m: table.measure("diameter", Units::LENGTH, 0.01..=0.4).required(),
            wire_m: table.measure("wire", Units::LENGTH, 0.0005..=0.03).required(),
            spring_n_m: table.measure("spring", Units::SPRING_RATE, 10.0..=200_000.0).required(),
            steer_rad: table.measure("steer", Units::ANGLE, degrees(0.0, 60.0)).optional(),
            servo_speed_rad_s: read_servo_speed(table),
            braked: table.flag("brake").or(false),
            stowed: table.choice("retracts", &ways).or(None),
            retract_s: table.measure("retract_time", Units::TIME, 0.2..=20.0).or(USUAL_RETRACT_S),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let index = airframe.segments.len();
        let (hub, radius_m) = (site.point(self.leg), self.diameter_m / 2.0);
        let (along, length_m) = (hub - site.origin).normalize_and_length();
        let wire = [(0.0, self.wire_m / 2.0), (length_m, self.wire_m / 2.0)];
        let leg = Solid::turned(site.origin, along, &wire);
        let tyre = Solid::turned(hub, DVec3::Y, &scaled(&TYRE, radius_m));
        let cap = [(-0.33 * radius_m, 0.48 * radius_m), (0.33 * radius_m, 0.48 * radius_m)];
        let cap = Solid::turned(hub, DVec3::Y, &cap);

        // The leg's give is the wheel's spring, so only a short length of it flexes at the joint.
        let section = Section::tube(&Material::STEEL, self.wire_m, 0.0);
        let joint =
            site.parent.map(|parent| section.joint(parent, site.origin, along, DVec3::X, length_m / 10.0));
        let masses = [leg.mass(Material::STEEL.density_kg_m3, 0.0), tyre.mass(TYRE_DENSITY_KG_M3, 0.0)];
        let surface = Surface::new(self.spring_n_m, TYRE_FRICTION, TYRE_BOUNCE);
        let mut segment = site.segment(joint, masses.into_iter().sum(), surface);
        segment.joint_name = format!("{} leg", site.name);
        let edge_m2 = TYRE_DRAG * 1.2 * radius_m * radius_m + WIRE_DRAG * self.wire_m * length_m;
        let drag_area_m2 = DVec3::new(edge_m2, edge_m2 + 3.0 * radius_m * radius_m, edge_m2);
        segment.bluffs.push(Bluff { at: hub, drag_area_m2, enclosed: false });
        segment.hulls.push(hull([&tyre, &cap, &leg]));
        airframe.segments.push(segment);

        let mut add_servo = |job: &str, mix: Mix, speed_rad_s: f64| {
            let (name, travel_rad) = (format!("{} {job}", site.name), mix.reach_rad());
            airframe.servos.push(Servo::new(name, index, mix, travel_rad, speed_rad_s));
            airframe.servos.len() - 1
        };
        let steering = self.steer_rad.map(|throw_rad| {
            add_servo(
                "steering",
                Mix { sticks_rad: [0.0, 0.0, throw_rad], ..Mix::default() },
                self.servo_speed_rad_s,
            )
        });
        let retract = self.stowed.map(|stowed| {
            let (axis, retracts_rad) =
                DQuat::from_rotation_arc(along, site.direction(stowed)).to_axis_angle();
            let mix = Mix { retracts_rad, ..Mix::default() };
            Retract { servo: add_servo("retract", mix, retracts_rad / self.retract_s), axis }
        });
        let spring_n_m = self.spring_n_m;
        airframe.wheels.push(Wheel {
            segment: index,
            mount: site.origin,
            hub,
            radius_m,
            spring_n_m,
            steering,
            braked: self.braked,
            retract,
        });
    }
}
