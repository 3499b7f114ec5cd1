//! The scenario file.

mod aircraft;
mod events;
mod game;
mod pilots;
mod shots;
mod sources;
mod triggers;

use std::num::NonZeroU32;

use glam::DVec3;
use tipstall_field::Field;
use tipstall_protocol::NamedText;
use tipstall_store::{Document, Entry, Problems, Table, Units};

use self::pilots::Airways;
pub(crate) use self::sources::Origin;
use self::sources::{Hangar, Sources};
use crate::{Entrant, LONGEST_S, RATES_HZ, Scenario, USUAL_RATE_HZ};

const FORMAT: u32 = 1;
const MOST_AIRCRAFT: usize = 1000;
const MOST_EVENTS: usize = 1000;
const MOST_SHOTS: usize = 1000;
/// In characters. More would not fit a line of the screen.
const LONGEST_LABEL: usize = 80;
const USUAL_LENGTH_S: f64 = 60.0;

pub(crate) fn read(document: &Document, origin: Origin<'_>) -> Result<Scenario, Problems> {
    document.read(FORMAT, |top| {
        let sources = Sources { document, origin };
        let name = read_label(top, "name").required();
        // For the menu, which reads it without loading the scenario.
        _ = top.text("description").optional();
        let length_s = top.measure("length", Units::TIME, 0.001..=LONGEST_S).or(USUAL_LENGTH_S);
        let rate_hz = top.count("rate_hz", RATES_HZ).optional().and_then(NonZeroU32::new);
        let seed = top.count("seed", 0..=u32::MAX).optional();
        let site = sources.read_field(top);
        let field = site.as_ref().map(|(field, _)| field);

        let mut hangar = Hangar::read(top, sources);
        let race = game::read_race(top, field);
        let airways = Airways::read(top, &race, field);
        let entrants = aircraft::read_all(top, &mut hangar, &airways, field);
        let objective = game::read_objective(top, &race, &entrants);
        let cast = Cast(&entrants);
        let mut cues: Vec<_> = (top.list("events", 0..=MOST_EVENTS).or(Vec::new()).iter_mut())
            .filter_map(|table| events::read(table, cast, &hangar, field))
            .collect();
        cues.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
        let mut shots: Vec<_> = (top.list("shots", 0..=MOST_SHOTS).or(Vec::new()).iter_mut())
            .map(|table| shots::read(table, cast, field))
            .collect();
        shots.sort_by(|a, b| a.from_s.total_cmp(&b.from_s));

        let (mut field, field_file) = site?;
        seed.into_iter().for_each(|seed| field.set_weather_seed(seed.into()));
        let (rate_hz, airframes) = (rate_hz.unwrap_or(USUAL_RATE_HZ), hangar.into_airframes()?);
        let (route, exits) = (airways.route, airways.exits);
        Some(Scenario {
            name,
            field,
            rate_hz,
            length_s,
            file: NamedText { name: document.name().to_owned(), text: document.text().to_owned() },
            field_file,
            airframes,
            entrants,
            route,
            exits,
            race,
            objective,
            cues,
            shots,
        })
    })
}

/// The aircraft, for finding them by label.
#[derive(Clone, Copy)]
struct Cast<'a>(&'a [Entrant]);

impl Cast<'_> {
    /// The index of the aircraft that `key` of `table` calls `label`.
    fn find(self, table: &Table<'_>, key: &str, label: &str) -> Option<usize> {
        let found = self.0.iter().position(|entrant| same_name(&entrant.label, label));
        // With no aircraft or no label, the fault is elsewhere.
        if found.is_none() && !self.0.is_empty() && !label.is_empty() {
            let labels = self.0.iter().map(|entrant| entrant.label.as_str());
            table.reject(key, format!("no aircraft has the label `{label}`"), use_one_of(labels));
        }
        found
    }
}

fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn use_one_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let mut names: Vec<&str> = names.take(MOST_LISTED + 1).collect();
    names.iter_mut().skip(MOST_LISTED).for_each(|name| *name = "...");
    format!("use one of: {}", names.join(", "))
}

/// One short line of text.
fn read_label<'t>(table: &'t mut Table<'_>, key: &str) -> Entry<'t, String> {
    table.parsed_as_written(key, |text| {
        let fits = text.chars().count() <= LONGEST_LABEL && !text.contains(char::is_control);
        fits.then(|| text.to_owned()).ok_or(format!("write one line of at most {LONGEST_LABEL} characters"))
    })
}

fn read_time<'t>(table: &'t mut Table<'_>, key: &str) -> Entry<'t, f64> {
    table.measure(key, Units::TIME, 0.0..=LONGEST_S)
}

/// `north`, `east`, and `height` above the ground. With no `field` the file is refused anyway.
fn read_position(table: &mut Table<'_>, field: Option<&Field>, usual_height_m: Option<f64>) -> DVec3 {
    let place_ned_m = read_place(table, field);
    let height = table.measure("height", Units::DISTANCE, 0.0..=5000.0);
    let height_m = match usual_height_m {
        Some(usual) => height.or(usual),
        None => height.required(),
    };
    place_ned_m - DVec3::Z * height_m
}

/// `north` and `east`, on the ground.
fn read_place(table: &mut Table<'_>, field: Option<&Field>) -> DVec3 {
    let [north, east] =
        ["north", "east"].map(|way| table.measure(way, Units::DISTANCE, -3000.0..=3000.0).or(0.0));
    let place = DVec3::new(north, east, 0.0);
    field.map_or(place, |field| field.ground_at(place).point_ned_m)
}
