//! A flying site from a file and a seed.
//!
//! The daemon and each viewer build the same site from the same file, so no obstacle crosses the
//! network. The origin is the middle of the strip, which is level; hills may rise above it or fall
//! away from it.

mod chance;
mod conditions;
mod contents;
mod curves;
mod fences;
mod file;
mod fingerprint;
mod fixtures;
mod ground;
mod hall;
mod kit;
mod place;
mod pole;
mod rocks;
mod scatter;
mod site;
mod sky;
mod solid;
mod terrain;
mod trees;
mod weather;

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use tipstall_store::{Document, Problems};

pub use conditions::BadWeather;
pub use fixtures::Windsock;
pub use ground::{Cover, Ground};
pub use hall::Hall;
pub use place::Place;
pub use pole::Pole;
pub use sky::Sky;
pub use solid::{Material, Solid};
pub use trees::{Form, Lobe, Species, Tree};
pub use weather::{Air, BadWind, Thermal, Wind};

use crate::terrain::Terrain;
use crate::weather::{Breeze, CALM_M_S, Weather};

/// A flying site.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// What its file calls it.
    pub name: String,
    /// One line about it, for a menu. It may be empty.
    pub description: String,
    /// The name of an aircraft that suits it, if its file suggests one.
    pub aircraft: Option<String>,
    /// The mown strip.
    pub strip: Strip,
    /// Where its middle is.
    pub origin: Place,
    /// Where the pilot stands.
    pub pilot_ned_m: DVec3,
    /// Every tree.
    pub trees: Vec<Tree>,
    /// Every pole.
    pub poles: Vec<Pole>,
    /// Every rock, and every piece of all that is built.
    pub solids: Arc<[Solid]>,
    /// Every windsock.
    pub windsocks: Vec<Windsock>,
    /// The hall that it is in, if it is indoors.
    pub hall: Option<Hall>,
    /// The time of day, cloud and haze.
    pub sky: Sky,
    /// How far below the strip the sea is, if there is one. It covers all land that is lower.
    pub sea_down_m: Option<f64>,
    terrain: Terrain,
    weather: Weather,
}

/// A rectangle of short grass, centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strip {
    /// Along `heading_rad`.
    pub length_m: f64,
    /// Across it.
    pub width_m: f64,
    /// The direction of take-off, clockwise from north.
    pub heading_rad: f64,
}

const FARTHEST_THERMAL_M: f64 = 5000.0;

impl Field {
    /// Reads a field file and builds all that stands on it.
    pub fn read(document: &Document) -> Result<Self, Problems> {
        file::read(document)
    }

    /// The air at `position_ned_m`, `time_s` into the flight. It has no jump in either.
    pub fn air_at(&self, position_ned_m: DVec3, time_s: f64) -> Air {
        let air = self.weather.air_at(position_ned_m, &self.terrain.at(position_ned_m.truncate()), time_s);
        if self.is_indoors() { Air { wind_ned_m_s: DVec3::ZERO, ..air } } else { air }
    }

    /// The thermals whose cores are within `range_m` of `position_ned_m`, as they are at its height.
    /// A range of over 5 km is taken as 5 km.
    pub fn thermals_near(
        &self,
        position_ned_m: DVec3,
        range_m: f64,
        time_s: f64,
    ) -> impl Iterator<Item = Thermal> + use<> {
        let ground = self.terrain.at(position_ned_m.truncate());
        let range_m = range_m.clamp(0.0, FARTHEST_THERMAL_M);
        let outside = self.weather.thermals_near(position_ned_m, &ground, range_m, time_s);
        (!self.is_indoors()).then_some(outside).into_iter().flatten()
    }

    /// The mean wind. A hall shuts it out, whatever it has been set to.
    pub fn wind(&self) -> Wind {
        let outside = self.weather.breeze.wind;
        if self.is_indoors() { Wind { speed_m_s: 0.0, ..outside } } else { outside }
    }

    /// Replaces the file's mean wind with one of `speed_m_s`, 2 m above where the pilot stands,
    /// that blows from `from_rad` clockwise from north.
    pub fn set_wind(&mut self, speed_m_s: f64, from_rad: f64) -> Result<(), BadWind> {
        let wind = Wind::new(speed_m_s, from_rad)?;
        self.weather.breeze = Breeze::new(wind, &self.terrain, self.pilot_ned_m.truncate());
        Ok(())
    }

    /// Brings other gusts, eddies and thermals of the same strength. The trees stay where they are.
    pub fn set_weather_seed(&mut self, seed: u64) {
        self.weather.seed = seed;
    }

    /// The strip, turned round if its own heading would give a tailwind, or indoors would face the pilot's end.
    pub fn strip_in_use(&self) -> Strip {
        let (mut strip, wind) = (self.strip, self.wind());
        let has_tailwind = wind.speed_m_s * libm::cos(wind.from_rad - strip.heading_rad) < -CALM_M_S;
        if has_tailwind || (self.is_indoors() && strip.locate(self.pilot_ned_m).x > 0.0) {
            strip.heading_rad += PI;
        }
        strip
    }

    /// How far `position_ned_m` is behind the no-fly line, which runs along the strip through the
    /// pilot's feet and has the pits behind it. In front is negative. A hall has no such line.
    pub fn behind_the_line_m(&self, position_ned_m: DVec3) -> Option<f64> {
        let [line_m, ours_m] = [self.pilot_ned_m, position_ned_m].map(|point| self.strip.locate(point).y);
        (!self.is_indoors()).then_some((ours_m - line_m) * line_m.signum())
    }

    /// Whether it is a hall, with no sky, weather or landscape.
    pub fn is_indoors(&self) -> bool {
        self.hall.is_some()
    }

    /// Whether it has no hills.
    pub fn is_level(&self) -> bool {
        self.terrain.hills.is_empty()
    }
}

impl Strip {
    /// The point on the ground `along_m` in the direction of take-off and `right_m` to its right.
    pub fn point(&self, along_m: f64, right_m: f64) -> DVec3 {
        DVec2::from_angle(self.heading_rad).rotate(DVec2::new(along_m, right_m)).extend(0.0)
    }

    /// The inverse of [`Strip::point`]: how far along, and how far to the right.
    pub fn locate(&self, position_ned_m: DVec3) -> DVec2 {
        DVec2::from_angle(-self.heading_rad).rotate(position_ned_m.truncate())
    }

    /// Whether `position_ned_m` is over the strip or within `margin_m` of it.
    pub fn is_within(&self, position_ned_m: DVec3, margin_m: f64) -> bool {
        let half = DVec2::new(self.length_m, self.width_m) / 2.0;
        self.locate(position_ned_m).abs().cmple(half + margin_m).all()
    }
}

#[cfg(test)]
mod tests {
    use tipstall_store::{Kind, Library};

    use super::*;

    fn read(text: &str) -> Field {
        Field::read(&Document::new("field.toml", text)).unwrap()
    }

    const WOOD: &str = "format = 1\nname = 'Wood'\npilot = { north_m = -20 }
        strip = { length_m = 100, width_m = 10, heading_deg = 90 }
        groves = [{ length_m = 300, width_m = 300, trees = 2000, height_m = 10 }]\n";

    #[test]
    fn every_stock_field_loads() {
        let library = Library::stock();
        for name in library.names(Kind::Field) {
            let field = Field::read(&library.find(Kind::Field, &name).unwrap()).unwrap();
            assert!(!field.strip.is_within(field.pilot_ned_m, 2.0), "the pilot is on {name}'s strip");
        }
    }

    #[test]
    fn the_seed_alone_decides_where_trees_stand() {
        assert_eq!(read(WOOD), read(WOOD));
        assert_ne!(read(WOOD).trees, read(&format!("{WOOD}seed = 2")).trees);
    }

    #[test]
    fn no_tree_grows_on_the_strip_or_the_pilot() {
        let field = read(WOOD);
        assert!(field.trees.len() > 1500);
        for tree in field.trees {
            assert!(tree.foot_ned_m.x.abs() > 5.0 + tree.crown_radius_m || tree.foot_ned_m.y.abs() > 50.0);
            assert!(tree.foot_ned_m.distance(field.pilot_ned_m) > tree.crown_radius_m);
        }
    }

    #[test]
    fn the_no_fly_line_runs_through_the_pilot_with_the_strip_in_front() {
        let behind_m = |north, east| read(WOOD).behind_the_line_m(DVec3::new(north, east, -30.0)).unwrap();
        assert!((behind_m(-26.0, 400.0) - 6.0).abs() < 1e-9 && (behind_m(0.0, 0.0) + 20.0).abs() < 1e-9);
    }

    #[test]
    fn wheels_roll_more_easily_on_the_strip() {
        let field = read(WOOD);
        let resistance = |north, east| field.ground_at(DVec3::new(north, east, -1.0)).rolling_resistance;
        assert!(resistance(4.0, 49.0) < resistance(6.0, 0.0));
    }
}
