//! A ducted fan: a rotor in a short duct with a rounded lip.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};
use tipstall_store::{Table, Units};

use super::mount;
use super::shaft::Rotation;
use crate::appearance::{BLACK, Colour, Knot, Loft, read_colour};
use crate::assembly::Site;
use crate::material::Material;
use crate::mesh::{Solid, hull, scaled};
use crate::section::Section;
use crate::{Airframe, Appearance, Bluff, Fan, Finish, Mass, Movement, Rotor, Spindle};

/// The hub's share of the diameter.
const HUB: f64 = 0.42;
/// Along the axis and out from it, as shares of the radius.
const DUCT_WALL: [(f64, f64); 6] =
    [(-1.4, 1.01), (0.5, 1.01), (0.68, 1.12), (0.58, 1.14), (0.4, 1.07), (-1.4, 1.05)];
const NOSE: [(f64, f64); 4] = [(-0.15, HUB), (0.15, HUB), (0.4, 0.3), (0.55, 0.05)];
const DUCT_SIDES: u32 = 24;
/// The hub is hollow.
const HUB_DENSITY_KG_M3: f64 = 700.0;

/// Its origin is the middle of the rotor.
pub(crate) struct FanShape {
    pub(super) radius_m: f64,
    blades: u32,
    /// Of the swept area.
    exit_share: f64,
    intake_ahead_m: f64,
    rotation: Rotation,
    colour: Colour,
}

impl FanShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let radius_m = table.measure("diameter", Units::LENGTH, 0.025..=0.2).required() / 2.0;
        Self {
            radius_m,
            blades: table.count("blades", 3..=16).required(),
            exit_share: table.measure("exit_area", Units::SHARE, 0.6..=1.2).or(0.9),
            intake_ahead_m: table.measure("intake_ahead", Units::LENGTH, 0.0..=2.0).or(0.7 * radius_m),
            rotation: Rotation::read(table),
            colour: read_colour(table, "colour", BLACK),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        // The file's rules put every fan on a motor or engine.
        let Some(shaft) = site.shaft else { return };
        let (spindle, radius_m) = (self.rotation.spindle(site, &shaft), self.radius_m);
        let Spindle { hub, axis, .. } = spindle;
        let outward = |step: u32, of: u32| {
            DQuat::from_axis_angle(axis, TAU * f64::from(step) / f64::from(of))
                * axis.any_orthonormal_vector()
        };
        let wall = |step| {
            DUCT_WALL.map(|(x, r)| hub + (axis * x + outward(step, DUCT_SIDES) * r) * radius_m).to_vec()
        };
        let duct = Solid::loft(&(0..=DUCT_SIDES).map(wall).collect::<Vec<_>>());
        let nose = Solid::turned(hub, axis, &scaled(&NOSE, radius_m));
        let blades = spindle.spokes(self.blades).map(|outward| Solid::loft(&self.blade(spindle, outward)));

        let masses = blades.map(|blade| blade.mass(Material::NYLON.density_kg_m3, 0.0));
        let turning: Mass = masses.chain([nose.mass(HUB_DENSITY_KG_M3, 0.0)]).sum();
        let mass = [turning, duct.mass(Material::NYLON.density_kg_m3, 0.0)].into_iter().sum();
        // The stator's vanes hold the motor in the duct.
        let vanes = Section::tube(&Material::NYLON, 0.4 * radius_m, 0.0);
        let joint =
            vanes.joint(shaft.segment, hub, mount::outward(site, airframe, hub, axis), DVec3::Y, radius_m);
        let mut segment = site.segment(Some(joint), mass, Material::NYLON.surface);
        segment.hulls.push(hull([&duct, &nose]));
        segment.bluffs.push(Bluff {
            at: hub,
            drag_area_m2: DVec3::splat(3.0 * radius_m * radius_m),
            enclosed: true,
        });

        let swept_area_m2 = PI * radius_m * radius_m * (1.0 - HUB * HUB);
        let fan = Fan {
            radius_m,
            blades: self.blades,
            swept_area_m2,
            exit_area_m2: swept_area_m2 * self.exit_share,
            intake: hub + axis * self.intake_ahead_m,
        };
        let inertia_kg_m2 = axis.dot(turning.inertia_about(hub) * axis);
        shaft.carry(Rotor::Fan(fan), spindle, inertia_kg_m2, segment, airframe);
    }

    pub(super) fn draw(&self, site: &Site, airframe: &Airframe, appearance: &mut Appearance) {
        let Some((drive, spindle)) = site.drive(airframe) else { return };
        let plastic = Finish::Satin.in_colour(BLACK);
        let turned = |profile: &[(f64, f64)]| {
            Loft::turned(spindle.hub, spindle.axis, &scaled(profile, self.radius_m), DUCT_SIDES)
        };
        let mut duct = turned(&[&DUCT_WALL[..], &DUCT_WALL[..1]].concat());
        // It is a ring, with no ends to close.
        duct.0.iter_mut().flatten().for_each(|knot| knot.core = knot.position);
        appearance.fit(site, &duct, Movement::Fixed, Finish::Satin.in_colour(self.colour));
        appearance.fit(site, &turned(&NOSE), Movement::Fixed, plastic);
        for outward in spindle.spokes(self.blades) {
            let ring = |ring: Vec<DVec3>| {
                ring.iter().map(|it| Knot::plain(*it, ring[0].midpoint(ring[2]), 1.0)).collect()
            };
            let blade = Loft(self.blade(spindle, outward).map(ring).into());
            appearance.fit(site, &blade, Movement::Blade { drive, outward, folds_at: None }, plastic);
        }
        let coat = appearance.coat(plastic);
        appearance.blades.push(coat);
    }

    /// Its sections at the hub, the middle and the tip.
    fn blade(&self, Spindle { hub, axis, handedness }: Spindle, outward: DVec3) -> [Vec<DVec3>; 3] {
        let travel = axis.cross(outward) * handedness;
        let ring = |share: f64| {
            let leading = (travel * share + axis * 0.6).normalize();
            let across = leading.cross(outward);
            [(0.2, 0.0), (0.0, 0.025), (-0.2, 0.0), (0.0, -0.025)]
                .map(|(x, y)| hub + (outward * share + leading * x + across * y) * self.radius_m)
                .to_vec()
        };
        [HUB, 0.7, 0.98].map(ring)
    }
}
