//! The lesson file.

mod tasks;

use std::f64::consts::FRAC_PI_4;

use tipstall_airframe::Airframe;
use tipstall_field::{Field, Wind};
use tipstall_protocol::{NamedText, WeatherChanges};
use tipstall_store::{Changes, Document, Entry, Kind, Library, Problems, Table, Units};

use crate::Lesson;
use crate::site::Stance;

const FORMAT: u32 = 1;
/// In characters: what fits a line of the screen, and a paragraph of a menu.
pub(crate) const LONGEST_LINE: usize = 120;
const LONGEST_NAME: usize = 60;
const LONGEST_DESCRIPTION: usize = 200;
const USUAL_POINTS: u32 = 10;
const USUAL_TIME_FOR_A_TASK_S: f64 = 120.0;
const USUAL_BEHIND_THE_LINE_M: f64 = 20.0;
/// Any nearer to square across the strip, and nobody could say which end to use.
const MOST_CROSSWIND_DEG: f64 = 85.0;

/// Where a lesson's field and aircraft come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Library(&'a Library),
    /// As [`Lesson::files`] gives them.
    Files(&'a [NamedText]),
}

/// What the course needs of a lesson.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    pub(crate) title: String,
    pub(crate) description: String,
    pub(crate) order: Option<u32>,
    pub(crate) points: u32,
    pub(crate) rating: Option<String>,
}

impl Heading {
    pub(crate) fn read(top: &mut Table<'_>) -> Self {
        Self {
            title: read_line(top, "name", LONGEST_NAME).required(),
            description: read_line(top, "description", LONGEST_DESCRIPTION).or(String::new()),
            order: top.count("order", 0..=1_000_000).optional(),
            points: top.count("points", 0..=1000).or(USUAL_POINTS),
            rating: read_line(top, "rating", LONGEST_NAME).optional(),
        }
    }
}

pub(crate) fn read(name: &str, document: &Document, source: Source<'_>) -> Result<Lesson, Problems> {
    document.read(FORMAT, |top| {
        let Heading { title, .. } = Heading::read(top);
        let is_test = top.flag("test").or(false);
        let field_name = top.text("field").or("club".to_owned());
        let field_file = source.find(top, document, Kind::Field, &field_name);
        let mut field =
            field_file.as_ref().and_then(|file| Changes::at(top, "field").read(file, document, Field::read));
        let suggested = field.as_ref().and_then(|field| field.aircraft.clone());
        let aircraft_name = top.text("aircraft").or(suggested.unwrap_or("trainer".to_owned()));
        let airframe = (source.find(top, document, Kind::Aircraft, &aircraft_name))
            .and_then(|file| Changes::at(top, "aircraft").read(&file, document, Airframe::read));
        let weather = read_weather(top, field.as_ref());
        if field.as_ref().is_some_and(Field::is_indoors) {
            top.reject("field", "a lesson cannot be flown in a hall", "choose a field in the open air");
        } else if let Some(Err(why)) = field.as_mut().map(|field| field.change_weather(&weather)) {
            top.reject("wind", "the field cannot have this wind", why.to_string());
        }

        let tasks = tasks::read_all(top);
        let usual_time_s = USUAL_TIME_FOR_A_TASK_S * tasks.len() as f64;
        let time_limit_s = top.measure("time_limit", Units::TIME, 10.0..=3600.0).or(usual_time_s);
        let upset_rad = top.measure("upset", Units::ANGLE, 0.0..=FRAC_PI_4).or(0.0);
        if upset_rad > 0.0 && tasks.first().is_some_and(|task| task.exercise.starts_on_ground()) {
            top.reject("upset", "a model on the ground cannot be upset", "remove it, or start in the air");
        }
        let behind_the_line_m = top.measure("behind_the_line", Units::DISTANCE, 0.0..=500.0).optional();
        if is_test && behind_the_line_m.is_some_and(|allowed_m| allowed_m > 0.0) {
            top.reject("behind_the_line", "a test allows no flight behind the line", "remove it");
        }
        Some(Lesson {
            field: field?,
            name: name.to_owned(),
            title,
            is_test,
            airframe: airframe?,
            tasks,
            time_limit_s,
            upset_rad,
            behind_the_line_m: behind_the_line_m.unwrap_or(if is_test {
                0.0
            } else {
                USUAL_BEHIND_THE_LINE_M
            }),
            file: named_text(document),
            field_file: named_text(&field_file?),
        })
    })
}

impl Source<'_> {
    fn find(self, top: &Table<'_>, lesson: &Document, kind: Kind, name: &str) -> Option<Document> {
        let (key, place) = if kind == Kind::Field { ("field", 1) } else { ("aircraft", 2) };
        let found = match self {
            Self::Library(library) => library.find_for(lesson, kind, name).map_err(|why| why.to_string()),
            Self::Files(files) => (files.get(place).map(|file| Document::new(&file.name, &file.text)))
                .ok_or_else(|| "give the lesson's file, then its field's, then its aircraft's".to_owned()),
        };
        found.map_err(|remedy| top.reject(key, format!("`{name}` cannot be opened"), remedy)).ok()
    }
}

/// The wind is given as the pilot feels it, so that a lesson is the same on any field.
fn read_weather(top: &mut Table<'_>, field: Option<&Field>) -> WeatherChanges {
    let mut weather = WeatherChanges::default();
    weather.seed = top.count("seed", 0..=u32::MAX).optional().map(u64::from);
    let Some(mut wind) = top.table("wind").or(None) else { return weather };
    weather.wind_m_s = Some(wind.measure("speed", Units::SPEED, 0.0..=Wind::STRONGEST_M_S).required());
    let side = wind.choice("from", &[("left", -1.0), ("right", 1.0)]).or(None).unwrap_or(1.0);
    let most_rad = MOST_CROSSWIND_DEG.to_radians();
    let (out, along) = libm::sincos(wind.measure("across", Units::ANGLE, -most_rad..=most_rad).or(0.0));
    let bearing_rad = field.map(|field| Stance::on(field).bearing_rad(libm::atan2(out, side * along)));
    weather.from_deg = bearing_rad.map(|rad| rad.to_degrees().rem_euclid(360.0));
    let mut percent = |key, most| wind.measure(key, Units::SHARE, 0.0..=most).optional().map(|it| 100.0 * it);
    (weather.gusts_percent, weather.turbulence_percent) = (percent("gusts", 1.0), percent("turbulence", 3.0));
    weather
}

fn read_line<'t>(table: &'t mut Table<'_>, key: &str, longest: usize) -> Entry<'t, String> {
    table.parsed_as_written(key, |text| {
        match text.chars().count() > longest || text.contains(char::is_control) {
            true => Err(format!("keep it to one line of {longest} characters or fewer")),
            false => Ok(text.to_owned()),
        }
    })
}

fn named_text(document: &Document) -> NamedText {
    NamedText { name: document.name().to_owned(), text: document.text().to_owned() }
}
