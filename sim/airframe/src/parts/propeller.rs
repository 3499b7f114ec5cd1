//! A propeller and its spinner.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use tipstall_store::{Table, Units};

use crate::assembly::Site;
use crate::joint::Section;
use crate::material::Material;
use crate::mesh::{Solid, circle};
use crate::paint::{BLACK, Colour, read_colour};
use crate::{Airframe, Bluff, Drive, Mass, Movement, Propeller};

/// Where a blade is lofted, as shares of the radius.
const STATIONS: [f64; 8] = [0.06, 0.15, 0.27, 0.4, 0.55, 0.72, 0.88, 1.0];
/// Its outline there, as shares of the chord: toward the leading edge, then toward the front.
const OUTLINE: [(f64, f64); 6] =
    [(0.5, 0.0), (0.25, 0.07), (-0.15, 0.06), (-0.5, 0.0), (-0.15, -0.02), (0.25, -0.03)];
/// A hollow cone with its adapter inside.
const SPINNER_DENSITY_KG_M3: f64 = 500.0;

pub(crate) struct PropellerShape {
    diameter_m: f64,
    pitch_m: f64,
    blades: u32,
    handedness: f64,
    spinner_m: f64,
    spinner_colour: Colour,
}

impl PropellerShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let diameter_m = table.measure("diameter", Units::LENGTH, 0.0508..=1.016).required();
        let senses = [("clockwise", 1.0), ("anticlockwise", -1.0)];
        Self {
            diameter_m,
            pitch_m: table.measure("pitch", Units::LENGTH, 0.0127..=0.762).required(),
            blades: table.count("blades", 2..=6).or(2),
            handedness: table.choice("rotation", &senses).or(None).unwrap_or(1.0),
            spinner_m: table.measure("spinner", Units::LENGTH, 0.004..=0.2).or(diameter_m / 14.0),
            spinner_colour: read_colour(table, "colour", BLACK),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        // The file's rules put every propeller on a motor.
        let Some(motor) = site.motor.clone() else { return };
        let (hub, axis) = (site.origin, motor.axis);
        let mut propeller = Propeller {
            segment: airframe.segments.len(),
            hub,
            radius_m: self.diameter_m / 2.0,
            pitch_m: self.pitch_m,
            blades: self.blades,
            handedness: self.handedness * site.side,
            inertia_kg_m2: 0.0,
        };
        let blades: Vec<Solid> = (0..self.blades)
            .map(|blade| DQuat::from_axis_angle(axis, TAU * f64::from(blade) / f64::from(self.blades)))
            .map(|turn| blade(&propeller, axis, turn * axis.any_orthonormal_vector()))
            .collect();
        let profile = [(-0.2, 0.5), (0.1, 0.48), (0.4, 0.38), (0.65, 0.23), (0.82, 0.04)]
            .map(|(along, radius)| (along * self.spinner_m, radius * self.spinner_m));
        let spinner = Solid::turned(hub, axis, &profile, self.spinner_colour);

        let masses = blades.iter().map(|blade| blade.mass(Material::NYLON.density_kg_m3, 0.0));
        let mass: Mass = masses.chain([spinner.mass(SPINNER_DENSITY_KG_M3, 0.0)]).sum();
        propeller.inertia_kg_m2 = axis.dot(mass.inertia_about(hub) * axis);

        // A strike breaks a blade at its root, which is about this thick.
        let root = Section::tube(&Material::NYLON, 0.022 * self.diameter_m, 0.0);
        let joint = root.joint(motor.segment, hub, axis, DVec3::Y, 0.02 * self.diameter_m);
        let mut segment = site.segment(Some(joint), mass);
        // Turning, it can be struck anywhere on its disc.
        segment.hulls.push([circle(hub, axis, propeller.radius_m, 12), spinner.hull()].concat());
        let blade_area_m2 = f64::from(self.blades) * propeller.radius_m * propeller.chord_m(0.7);
        segment.bluffs.push(Bluff {
            at: hub,
            drag_area_m2: DVec3::splat(blade_area_m2 / 2.0),
            enclosed: true,
        });
        let movement = Movement::Propeller(airframe.drives.len());
        segment.skins.extend(blades.into_iter().map(|blade| blade.skin(movement)));
        segment.skins.push(spinner.skin(Movement::Fixed));
        airframe.segments.push(segment);
        airframe.drives.push(Drive { motor, propeller });
    }
}

fn blade(propeller: &Propeller, axis: DVec3, outward: DVec3) -> Solid {
    let travel = axis.cross(outward) * propeller.handedness;
    let ring = |share: f64| {
        let (sin, cos) = libm::sincos(propeller.blade_angle_rad(share));
        let (leading, front) = (travel * cos + axis * sin, axis * cos - travel * sin);
        let middle = propeller.hub + outward * share * propeller.radius_m;
        OUTLINE.map(|(x, y)| middle + (leading * x + front * y) * propeller.chord_m(share)).to_vec()
    };
    Solid::loft(&STATIONS.map(ring), |_, _| BLACK)
}
