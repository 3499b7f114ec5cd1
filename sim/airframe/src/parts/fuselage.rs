//! A body lofted through cross-sections: a fuselage, boom or nacelle.

use std::f64::consts::TAU;

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::mount;
use crate::assembly::Site;
use crate::material::Material;
use crate::mesh::Solid;
use crate::paint::{Colour, Paint};
use crate::{Airframe, Barrel, Bluff, Movement};

const POINTS_ROUND: usize = 32;
const GLASS: Colour = [28, 40, 56];
/// Estimates for a model's fuselage, with its hatches, horns and cooling holes: on its frontal
/// area, on its wetted area, and on its side or plan area in crossflow.
const FRONTAL_DRAG: f64 = 0.15;
const SKIN_FRICTION: f64 = 0.006;
const CROSSFLOW_DRAG: f64 = 1.0;

pub(crate) struct Fuselage {
    pub(super) material: Material,
    paint: Paint,
    /// Of the superellipse that every section is: 2 is an ellipse, and more is boxier.
    exponent: f64,
    stations: Vec<Station>,
}

struct Station {
    centre: DVec3,
    width_m: f64,
    height_m: f64,
    /// Whether the upper half is glazed from here to the next station.
    glazed: bool,
}

impl Fuselage {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let mut stations: Vec<Station> = Vec::new();
        for mut entry in table.list("stations", 2..=40).required() {
            let aft = entry.measure("aft", Units::LENGTH, -5.0..=5.0).required();
            let up = entry.measure("up", Units::LENGTH, -2.0..=2.0).or(0.0);
            let [width_m, height_m] =
                ["width", "height"].map(|side| entry.measure(side, Units::LENGTH, 0.002..=1.5).required());
            let glazed = entry.flag("glazed").or(false);
            if entry.is_sound() && stations.last().is_some_and(|last| aft < -last.centre.x + 0.000_999) {
                let remedy = "list stations from nose to tail, at least 1 mm apart";
                entry.reject("aft", "this station is not behind the one before", remedy);
            }
            stations.push(Station { centre: DVec3::new(-aft, 0.0, -up), width_m, height_m, glazed });
        }
        Self {
            material: Material::read_body(table),
            paint: Paint::read(table),
            exponent: 2.0 + 4.0 * table.measure("boxiness", Units::SHARE, 0.0..=1.0).or(0.0),
            stations,
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let rings: Vec<Vec<DVec3>> = self.stations.iter().map(|station| self.ring(station, site)).collect();
        let solid = Solid::loft(&rings, |bay, point| self.colour(bay, point));
        let width_m = self.stations.iter().map(|station| station.width_m).fold(0.0, f64::max);
        let height_m = self.stations.iter().map(|station| station.height_m).fold(0.0, f64::max);

        let joint = mount(site, DVec3::X, [2.0 * width_m, 2.0 * height_m]);
        let mut segment =
            site.segment(joint, solid.mass(self.material.density_kg_m3, self.material.skin_kg_m2));
        // A waisted body is not convex, so each bay has a hull of its own.
        segment.hulls = rings.windows(2).map(|bay| Solid::loft(bay, |_, _| GLASS).hull()).collect();
        segment.barrels = self.stations.windows(2).map(|bay| barrel(&bay[0], &bay[1], site)).collect();
        segment.bluffs = segment.barrels.iter().map(drag).collect();
        segment.bluffs[0].drag_area_m2.x += FRONTAL_DRAG * width_m * height_m;
        segment.skins.push(solid.skin(Movement::Fixed));
        airframe.segments.push(segment);
    }

    /// Starts on the right side and goes over the top.
    fn ring(&self, station: &Station, site: &Site) -> Vec<DVec3> {
        let point = |step: usize| {
            let (sin, cos) = libm::sincos(TAU * step as f64 / POINTS_ROUND as f64);
            let reach = |part: f64| libm::pow(part.abs(), self.exponent);
            let radius = 0.5 / libm::pow(reach(sin) + reach(cos), 1.0 / self.exponent);
            let across = DVec3::new(0.0, station.width_m * cos, -station.height_m * sin) * radius;
            site.point(station.centre + across)
        };
        (0..POINTS_ROUND).map(point).collect()
    }

    fn colour(&self, bay: usize, point: usize) -> Colour {
        match libm::sin(TAU * (point as f64 + 0.5) / POINTS_ROUND as f64) {
            height if height > 0.3 && self.stations[bay].glazed => GLASS,
            height if height > 0.0 => self.paint.top,
            height if height > -0.4 => self.paint.accent,
            _ => self.paint.underside,
        }
    }
}

fn barrel(front: &Station, back: &Station, site: &Site) -> Barrel {
    let length_m = front.centre.x - back.centre.x;
    Barrel {
        centre: site.point(front.centre.midpoint(back.centre)),
        size_m: DVec3::new(
            length_m,
            front.width_m.midpoint(back.width_m),
            front.height_m.midpoint(back.height_m),
        ),
    }
}

fn drag(Barrel { centre, size_m }: &Barrel) -> Bluff {
    let (side_m2, plan_m2) = (size_m.x * size_m.z, size_m.x * size_m.y);
    let wetted_m2 = 1.8 * (side_m2 + plan_m2);
    let drag_area_m2 =
        DVec3::new(SKIN_FRICTION * wetted_m2, CROSSFLOW_DRAG * side_m2, CROSSFLOW_DRAG * plan_m2);
    Bluff { at: *centre, drag_area_m2, enclosed: false }
}
