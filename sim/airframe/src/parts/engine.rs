//! A single-cylinder glow engine. What its file leaves out is scaled from a sport .46 two-stroke,
//! by rules that are estimates.

use glam::{DQuat, DVec3};
use tipstall_store::{Table, Units};

use super::mount::mount;
use super::shaft::{Shaft, read_aim, read_source};
use super::{RPM, degrees};
use crate::appearance::{Loft, METAL};
use crate::assembly::Site;
use crate::material::Material;
use crate::mesh::{Solid, hull, scaled};
use crate::{Airframe, Appearance, Bluff, Engine, Finish, Machine, Mass, Movement};

/// The .46, with its silencer.
const SPORT_DISPLACEMENT_M3: f64 = 7.5e-6;
const SPORT_KG: f64 = 0.48;
const SPORT_PEAK_RAD_S: f64 = 15_000.0 * RPM;
const SPORT_PEAK_TORQUE_NM: f64 = 0.55;
/// A four-stroke of the same size peaks at this share of the speed, with about the same torque.
const FOUR_STROKE_SPEED: f64 = 0.75;
const USUAL_IDLE_RAD_S: f64 = 2500.0 * RPM;
/// Along each axis and out from it, in units of the cube root of the displacement, which is near the bore.
const CRANKCASE: [(f64, f64); 4] = [(-1.2, 0.85), (0.8, 0.85), (1.1, 0.55), (2.6, 0.5)];
const CYLINDER: [(f64, f64); 5] = [(0.5, 0.7), (1.6, 0.7), (1.7, 1.0), (3.3, 1.0), (3.5, 0.75)];
const SILENCER: [(f64, f64); 5] = [(-5.0, 0.25), (-4.2, 0.25), (-3.4, 0.85), (0.4, 0.85), (1.1, 0.3)];
const SILENCER_AT: DVec3 = DVec3::new(0.0, 1.9, -1.4);
/// The same in more detail, to be drawn. The fins are between the barrel and the head.
const BARREL: [(f64, f64); 2] = [(0.5, 0.7), (1.7, 0.7)];
const FINS: u32 = 6;
const HEAD: [(f64, f64); 4] = [(2.95, 1.0), (3.3, 1.0), (3.45, 0.8), (3.45, 0.4)];
const GLOW_PLUG: [(f64, f64); 4] = [(3.4, 0.22), (3.6, 0.22), (3.6, 0.06), (3.78, 0.06)];
const MANIFOLD: [(f64, f64); 2] = [(0.3, 0.42), (1.6, 0.42)];
const FAIRED_SILENCER: [(f64, f64); 10] = [
    (-5.0, 0.25),
    (-4.3, 0.25),
    (-3.9, 0.55),
    (-3.5, 0.78),
    (-3.1, 0.85),
    (0.1, 0.85),
    (0.45, 0.8),
    (0.8, 0.58),
    (1.05, 0.32),
    (1.15, 0.1),
];

/// Its origin is on the crankshaft, under the cylinder.
pub(crate) struct EngineShape {
    pub(super) displacement_m3: f64,
    pub(super) aim: DQuat,
    /// Clockwise from upright, seen from behind.
    cylinder_rad: f64,
    engine: Engine,
    pub(super) tank: Option<String>,
}

impl EngineShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let displacement_m3 = table.measure("displacement", Units::DISPLACEMENT, 0.3e-6..=100e-6).required();
        let size = displacement_m3 / SPORT_DISPLACEMENT_M3;
        let cycles = [("two-stroke", 1.0), ("four-stroke", FOUR_STROKE_SPEED)];
        let pace = table.choice("cycle", &cycles).or(None).unwrap_or(1.0) * libm::pow(size, -0.2);
        let peak_rad_s = table
            .measure("peak", Units::SHAFT_SPEED, 4000.0 * RPM..=40_000.0 * RPM)
            .or(SPORT_PEAK_RAD_S * pace);
        let usual_power_w = SPORT_PEAK_TORQUE_NM * size * peak_rad_s;
        let usual_idle_rad_s = (USUAL_IDLE_RAD_S * libm::pow(size, -0.2)).min(peak_rad_s / 3.0);
        let engine = Engine {
            peak_power_w: table.measure("power", Units::POWER, 10.0..=15_000.0).or(usual_power_w),
            peak_rad_s,
            idle_rad_s: table
                .measure("idle", Units::SHAFT_SPEED, 800.0 * RPM..=10_000.0 * RPM)
                .or(usual_idle_rad_s),
            starter: table.flag("starter").or(false),
        };
        if table.is_sound() && engine.idle_rad_s > peak_rad_s / 2.0 {
            let remedy =
                format!("use at most {:.0} rpm, half of the speed of peak power", peak_rad_s / 2.0 / RPM);
            table.reject("idle", "the idle is too fast", remedy);
        }
        Self {
            displacement_m3,
            aim: read_aim(table),
            cylinder_rad: table.measure("cylinder", Units::ANGLE, degrees(-180.0, 180.0)).or(0.0),
            engine,
            tank: read_source(table, "tank"),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) -> Shaft {
        let (axis, bore_m) = (site.direction(self.aim * DVec3::X), libm::cbrt(self.displacement_m3));
        let turned = |from: DVec3, along: DVec3, profile: &[(f64, f64)]| {
            Solid::turned(self.point(site, from), self.direction(site, along), &scaled(profile, bore_m))
        };
        let [crankcase, cylinder, silencer] = [
            turned(DVec3::ZERO, DVec3::X, &CRANKCASE),
            turned(DVec3::ZERO, DVec3::NEG_Z, &CYLINDER),
            turned(SILENCER_AT, DVec3::X, &SILENCER),
        ];
        // The silencer is a shell, with about a fifth of the mass.
        let shape: Mass =
            [crankcase.mass(1.0, 0.0), cylinder.mass(1.0, 0.0), silencer.mass(0.3, 0.0)].into_iter().sum();
        let kg = SPORT_KG * libm::pow(self.displacement_m3 / SPORT_DISPLACEMENT_M3, 0.85);
        // A plywood firewall spreads its load over the whole nose.
        let joint = mount(site, airframe, site.origin, axis, [5.0 * bore_m; 2]);
        let mut segment = site.segment(joint, shape.scaled(kg / shape.kg), Material::ALUMINIUM.surface);
        // The head and silencer stand out in the air.
        let drag_area_m2 = DVec3::new(3.0, 6.0, 6.0) * bore_m * bore_m;
        segment.bluffs.push(Bluff { at: segment.mass.centre, drag_area_m2, enclosed: false });
        segment.hulls.push(hull([&crankcase, &cylinder, &silencer]));
        // The crank and the propeller's driver.
        let inertia_kg_m2 = 0.04 * kg * bore_m * bore_m;
        let shaft = Shaft {
            machine: Machine::Engine(self.engine),
            segment: airframe.segments.len(),
            axis,
            inertia_kg_m2,
        };
        airframe.segments.push(segment);
        shaft
    }

    pub(super) fn draw(&self, site: &Site, appearance: &mut Appearance) {
        let fin = |at: f64| [(at, 0.7), (at, 1.0), (at + 0.08, 1.0), (at + 0.08, 0.7)];
        let fins = (0..FINS).flat_map(|index| fin(1.72 + 0.2 * f64::from(index)));
        let cylinder: Vec<_> = BARREL.into_iter().chain(fins).chain([(HEAD[0].0, 0.7)]).collect();
        for (from, along, profile, colour) in [
            (DVec3::ZERO, DVec3::X, &CRANKCASE[..], METAL),
            (DVec3::ZERO, DVec3::NEG_Z, &cylinder, METAL),
            (DVec3::ZERO, DVec3::NEG_Z, &HEAD, [50, 100, 200]),
            (DVec3::ZERO, DVec3::NEG_Z, &GLOW_PLUG, [220, 180, 100]),
            (SILENCER_AT.with_y(0.0), DVec3::Y, &MANIFOLD, METAL),
            (SILENCER_AT, DVec3::X, &FAIRED_SILENCER, METAL),
        ] {
            let profile = scaled(profile, libm::cbrt(self.displacement_m3));
            let loft = Loft::turned(self.point(site, from), self.direction(site, along), &profile, 16);
            appearance.fit(site, &loft, Movement::Fixed, Finish::Metal.in_colour(colour));
        }
        appearance.exhausts.push(self.point(site, SILENCER_AT.with_x(SILENCER[0].0)));
    }

    /// A `way` on an upright engine that faces forward, on this one.
    fn direction(&self, site: &Site, way: DVec3) -> DVec3 {
        site.direction(self.aim * DQuat::from_rotation_x(self.cylinder_rad) * way)
    }

    /// Likewise a point, given in bores.
    fn point(&self, site: &Site, bores: DVec3) -> DVec3 {
        site.origin + self.direction(site, bores) * libm::cbrt(self.displacement_m3)
    }
}
