//! A propeller and its spinner.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};
use tipstall_store::{Table, Units};

use super::mount;
use super::shaft::Rotation;
use crate::appearance::{BLACK, Colour, Knot, Loft, METAL, WHITE, read_colour};
use crate::assembly::Site;
use crate::material::Material;
use crate::mesh::{Solid, hull, scaled};
use crate::propeller::{DIAMETERS_M, PITCHES_M};
use crate::section::Section;
use crate::{
    Airfoil, Airframe, Appearance, Bluff, Coat, Family, Finish, Mass, Movement, Paint, Patch, Place,
    Propeller, Rotor, Spindle,
};

/// Where a blade is lofted, as shares of the radius.
const STATIONS: [f64; 8] = [0.06, 0.15, 0.27, 0.4, 0.55, 0.72, 0.88, 1.0];
/// Its outline there, as shares of the chord: toward the leading edge, then toward the front.
const OUTLINE: [(f64, f64); 6] =
    [(0.5, 0.0), (0.25, 0.07), (-0.15, 0.06), (-0.5, 0.0), (-0.15, -0.02), (0.25, -0.03)];
/// A hollow cone with its adapter inside.
const SPINNER_DENSITY_KG_M3: f64 = 500.0;
/// Where a folding blade is hinged, as a share of the radius.
const HINGE: f64 = 0.15;
/// The steel shaft is about this thick, as a share of the radius: 5 mm for a 10 inch propeller.
const SHAFT: f64 = 0.04;
/// Where a blade is drawn, with the share of its chord that the rounded tip leaves there.
const DRAWN_STATIONS: [(f64, f64); 12] = [
    (0.03, 1.0),
    (0.1, 1.0),
    (0.2, 1.0),
    (0.3, 0.97),
    (0.4, 1.01),
    (0.5, 0.98),
    (0.6, 1.01),
    (0.7, 1.0),
    (0.8, 1.03),
    (0.9, 1.0),
    (0.98, 1.0),
    (1.0, 0.45),
];
/// The tips are painted from this share of the radius.
const PAINTED_TIP: f64 = 0.88;

pub(crate) struct PropellerShape {
    pub(super) propeller: Propeller,
    rotation: Rotation,
    spinner_m: f64,
    spinner_paint: Paint,
    tip_colour: Colour,
}

impl PropellerShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let diameter_m = table.measure("diameter", Units::LENGTH, DIAMETERS_M).required();
        let propeller = Propeller {
            radius_m: diameter_m / 2.0,
            pitch_m: table.measure("pitch", Units::LENGTH, PITCHES_M).required(),
            blades: table.count("blades", 2..=6).or(2),
            family: table.parsed("family", str::parse).or(Family::default()),
            folding: table.flag("folding").or(false),
        };
        Self {
            propeller,
            rotation: Rotation::read(table),
            spinner_m: table.measure("spinner", Units::LENGTH, 0.004..=0.2).or(diameter_m / 14.0),
            spinner_paint: Finish::read(table, Finish::Gloss).in_colour(read_colour(table, "colour", BLACK)),
            tip_colour: read_colour(table, "tip_colour", WHITE),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        // The file's rules put every propeller on a motor or engine.
        let Some(shaft) = site.shaft else { return };
        let (propeller, spindle) = (self.propeller, self.rotation.spindle(site, &shaft));
        let (Spindle { hub, axis, .. }, Propeller { radius_m, blades: count, .. }) = (spindle, propeller);
        let blades = spindle.spokes(count).map(|outward| blade(&propeller, spindle, outward));
        let profile = [(-0.2, 0.5), (0.1, 0.48), (0.4, 0.38), (0.65, 0.23), (0.82, 0.04)]
            .map(|(along, radius)| (along * self.spinner_m, radius * self.spinner_m));
        let spinner = Solid::turned(hub, axis, &profile);

        let masses = blades.map(|blade| blade.mass(blade_density_kg_m3(propeller.family), 0.0));
        let mass: Mass = masses.chain([spinner.mass(SPINNER_DENSITY_KG_M3, 0.0)]).sum();

        let (section, out) = (
            Section::tube(&Material::STEEL, SHAFT * radius_m, 0.0),
            mount::outward(site, airframe, hub, axis),
        );
        let joint = section.joint(shaft.segment, hub, out, DVec3::Y, 2.0 * SHAFT * radius_m);
        let mut segment = site.segment(Some(joint), mass, Material::NYLON.surface);
        segment.joint_name = format!("{} hub", site.name);
        // The blades break or fold before they could hold anything off, so only this collides.
        segment.hulls.push(hull([&spinner]));
        let blade_area_m2 = f64::from(count) * radius_m * propeller.chord_m(0.7);
        segment.bluffs.push(Bluff {
            at: hub,
            drag_area_m2: DVec3::splat(blade_area_m2 / 2.0),
            enclosed: true,
        });
        let inertia_kg_m2 = axis.dot(mass.inertia_about(hub) * axis);
        shaft.carry(Rotor::Propeller(propeller), spindle, inertia_kg_m2, segment, airframe);
    }

    pub(super) fn draw(&self, site: &Site, airframe: &Airframe, appearance: &mut Appearance) {
        let Some((drive, spindle)) = site.drive(airframe) else { return };
        let (Spindle { hub, axis, .. }, Propeller { radius_m, blades, folding, .. }) =
            (spindle, self.propeller);
        let tip = Patch::along(PAINTED_TIP * radius_m, 2.0 * radius_m);
        let patches = vec![Patch::between(Finish::Satin.in_colour(self.tip_colour), tip, [Patch::OPEN; 2])];
        let coat = appearance.coat(Coat { ground: Finish::Satin.in_colour(BLACK), patches });
        appearance.blades.push(coat);
        for outward in spindle.spokes(blades) {
            let folds_at = folding.then_some(hub + outward * HINGE * radius_m);
            let loft = drawn_blade(&self.propeller, spindle, outward);
            appearance.skins.push(loft.skin(
                site.segments.start,
                Movement::Blade { drive, outward, folds_at },
                |_| coat,
            ));
        }

        // An ogive, fitted to the outline that is weighed.
        let ogive = (0..=10).map(|step| libm::sin(FRAC_PI_2 * f64::from(step) / 10.0));
        let ogive =
            ogive.map(|share| (1.04 * share - 0.2, 0.5 * libm::pow(1.0 - libm::pow(share, 2.2), 0.7)));
        let spinner = Loft::turned(hub, axis, &scaled(&ogive.collect::<Vec<_>>(), self.spinner_m), 24);
        appearance.fit(site, &spinner, Movement::Fixed, self.spinner_paint);
        let machine = airframe.segments[airframe.drives[drive].machine_segment].mass.centre;
        let shaft = [0.0, axis.dot(machine - hub)].map(|along| (along, SHAFT * radius_m / 2.0));
        let shaft = Loft::turned(hub, axis, &shaft, 8);
        appearance.fit(site, &shaft, Movement::Rotor(drive), Finish::Metal.in_colour(METAL));
    }
}

/// Every family is drawn with one section, so this makes up for the true thickness. An estimate.
fn blade_density_kg_m3(family: Family) -> f64 {
    let thickness = match family {
        Family::ThinElectric => 1.0,
        Family::SlowFlyer => 0.55,
        Family::Sport => 2.7,
    };
    thickness * Material::NYLON.density_kg_m3
}

fn blade(propeller: &Propeller, spindle: Spindle, outward: DVec3) -> Solid {
    let ring = |share: f64| OUTLINE.map(blade_section(propeller, spindle, outward, share)).to_vec();
    Solid::loft(&STATIONS.map(ring))
}

/// With a flat-bottomed section, which thickens into the hub.
fn drawn_blade(propeller: &Propeller, spindle: Spindle, outward: DVec3) -> Loft {
    let section = Airfoil::default();
    let ring = |(share, fullness): (f64, f64)| {
        let point = blade_section(propeller, spindle, outward, share);
        let thickness = (0.09 + 0.02 / (share + 0.02) * (1.0 - share)) / section.thickness;
        let knot = |step: u32| {
            let (sin, cos) = libm::sincos(TAU * f64::from(step) / 12.0);
            let half = thickness * section.half_thickness((1.0 - cos) / 2.0);
            let [position, core] =
                [0.6 + 1_f64.copysign(sin), 0.6].map(|up| point((fullness * cos / 2.0, up * half)));
            Knot {
                place: Place::flat(DVec2::X * share * propeller.radius_m),
                ..Knot::plain(position, core, 1.0)
            }
        };
        (0..12).map(knot).collect()
    };
    Loft(DRAWN_STATIONS.map(ring).into())
}

/// Places the points of an outline, such as [`OUTLINE`], at `share` of the radius.
fn blade_section(
    propeller: &Propeller,
    Spindle { hub, axis, handedness }: Spindle,
    outward: DVec3,
    share: f64,
) -> impl Fn((f64, f64)) -> DVec3 {
    let travel = axis.cross(outward) * handedness;
    let (sin, cos) = libm::sincos(propeller.blade_angle_rad(share));
    let (leading, front) = (travel * cos + axis * sin, axis * cos - travel * sin);
    let (middle, chord_m) = (hub + outward * share * propeller.radius_m, propeller.chord_m(share));
    move |(x, y)| middle + (leading * x + front * y) * chord_m
}
