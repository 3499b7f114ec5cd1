//! The field file.

use std::f64::consts::TAU;

use glam::DVec2;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tipstall_store::{Document, Problems, Table, Units};

use crate::grove::Grove;
use crate::weather::{Atmosphere, Weather};
use crate::{Field, Strip, Wind};

const FORMAT: u32 = 1;
const MOST_TREES: u32 = 10_000;
/// Trees are felled this near the strip and the pilot, beyond the reach of their crowns.
const CLEARING_M: f64 = 10.0;

pub(crate) fn read(document: &Document) -> Result<Field, Problems> {
    document.read(FORMAT, |top| {
        let name = top.text("name").required();
        let seed = top.count("seed", 0..=u32::MAX).or(1).into();
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let atmosphere = Atmosphere::new(
            top.measure("elevation", Units::DISTANCE, -500.0..=5000.0).or(0.0),
            top.measure("temperature", Units::TEMPERATURE, -40.0..=55.0).optional(),
        );
        let wind = top.table("wind").or(None).map(|mut table| read_wind(&mut table));
        let strip = top.table("strip").required().map(|mut table| read_strip(&mut table));
        let pilot = top.table("pilot").required().map(|mut table| read_place(&mut table));
        let groves: Vec<Grove> =
            top.list("groves", 0..=200).or(Vec::new()).iter_mut().map(read_grove).collect();
        let count: u32 = groves.iter().map(|grove| grove.trees).sum();
        if count > MOST_TREES {
            top.reject("groves", format!("there are {count} trees"), format!("plant at most {MOST_TREES}"));
            return None;
        }

        let (strip, pilot_ned_m) = (strip?, pilot?.extend(0.0));
        let trees = groves
            .iter()
            .flat_map(|grove| std::iter::repeat_n(grove, grove.trees as usize))
            .map(|grove| grove.plant(&mut random))
            .filter(|tree| {
                let margin_m = CLEARING_M + tree.crown_radius_m;
                !strip.is_within(tree.foot_ned_m, margin_m)
                    && tree.foot_ned_m.distance(pilot_ned_m) > margin_m
            })
            .collect();
        let (speed_m_s, from_rad) = wind.unwrap_or_default();
        let wind = Wind { speed_m_s, from_rad: from_rad.unwrap_or(strip.heading_rad) };
        Some(Field { name, strip, pilot_ned_m, trees, weather: Weather { atmosphere, wind, seed } })
    })
}

fn read_strip(table: &mut Table<'_>) -> Strip {
    Strip {
        length_m: table.measure("length", Units::DISTANCE, 5.0..=2000.0).required(),
        width_m: table.measure("width", Units::DISTANCE, 1.0..=500.0).required(),
        heading_rad: read_heading(table),
    }
}

fn read_wind(table: &mut Table<'_>) -> (f64, Option<f64>) {
    (
        table.measure("speed", Units::SPEED, 0.0..=Wind::STRONGEST_M_S).required(),
        table.measure("from", Units::ANGLE, 0.0..=TAU).optional(),
    )
}

fn read_grove(table: &mut Table<'_>) -> Grove {
    Grove {
        centre_m: read_place(table),
        size_m: ["length", "width"]
            .map(|side| table.measure(side, Units::DISTANCE, 0.0..=6000.0).required())
            .into(),
        heading_rad: read_heading(table),
        trees: table.count("trees", 1..=MOST_TREES).required(),
        height_m: table.measure("height", Units::DISTANCE, 0.5..=60.0).required(),
    }
}

fn read_place(table: &mut Table<'_>) -> DVec2 {
    ["north", "east"].map(|way| table.measure(way, Units::DISTANCE, -3000.0..=3000.0).or(0.0)).into()
}

fn read_heading(table: &mut Table<'_>) -> f64 {
    table.measure("heading", Units::ANGLE, 0.0..=TAU).or(0.0)
}
