//! A progress sheet as one table, so that a club can put several pilots' end to end.

use std::io;
use std::path::Path;

use tipstall_protocol::FlightEntry;
use tipstall_store::{Cell, Sheet};

use super::ProgressSheet;
use super::sheet::LessonLine;

const HEADINGS: [&str; 19] = [
    "pilot",
    "record",
    "name",
    "date",
    "aircraft",
    "field",
    "profile",
    "rating",
    "flight",
    "flights",
    "airtime_s",
    "landings",
    "crashes",
    "take_overs",
    "rewinds",
    "attempts",
    "score",
    "points",
    "lap_s",
];

/// The cells that a row has, each with its heading.
type Row<'a> = Vec<(&'static str, Cell<'a>)>;

impl ProgressSheet {
    /// Writes a row for the totals, and one for each rating, lesson, lap record and flight.
    pub fn write_csv(&self, path: &Path) -> io::Result<()> {
        let mut sheet = Sheet::create(path, HEADINGS)?;
        let mut add = |record: &'static str, row: Row<'_>| {
            let whose = [("pilot", Cell::Text(&self.progress.pilot)), ("record", Cell::Text(record))];
            let under = |heading| whose.iter().chain(&row).find(|cell| cell.0 == heading).map(|cell| cell.1);
            sheet.add(HEADINGS.map(|heading| under(heading).unwrap_or(Cell::Empty)))
        };
        add("total", self.totals_row())?;
        for (name, earned) in &self.ratings {
            add("rating", vec![("name", Cell::Text(name)), ("date", Cell::Text(earned))])?;
        }
        self.lessons().try_for_each(|line| add("lesson", self.lesson_row(line)))?;
        for lap in &self.progress.laps {
            let mut row = vec![("name", Cell::Text(&lap.race)), ("date", Cell::Text(&lap.set))];
            row.extend([("aircraft", Cell::Text(&lap.aircraft)), ("lap_s", Cell::Number(lap.lap_s))]);
            add("lap", row)?;
        }
        self.flights
            .iter()
            .rev()
            .try_for_each(|(number, flight)| add("flight", flight_row(*number, flight)))?;
        sheet.finish()
    }

    fn totals_row(&self) -> Row<'_> {
        let totals = &self.progress;
        vec![
            ("flights", whole(totals.flights)),
            ("airtime_s", Cell::Number(totals.airtime_s)),
            ("landings", whole(totals.landings)),
            ("crashes", whole(totals.crashes)),
            ("take_overs", whole(totals.take_overs)),
            ("points", whole(totals.points)),
        ]
    }

    fn lesson_row<'a>(&self, LessonLine { title, lesson, record }: LessonLine<'a>) -> Row<'a> {
        vec![
            ("name", Cell::Text(title)),
            ("date", text(record.and_then(|record| record.passed.as_deref()))),
            ("rating", text(lesson.and_then(|lesson| lesson.rating.as_deref()))),
            ("attempts", whole(record.map_or(0, |record| record.attempts))),
            ("score", record.map_or(Cell::Empty, |record| whole(record.best_score))),
            ("points", whole(lesson.map_or(0, |lesson| self.marks().points_for(lesson)))),
        ]
    }
}

fn flight_row(number: u32, flight: &FlightEntry) -> Row<'_> {
    vec![
        ("name", text(flight.exercise.as_deref())),
        ("date", Cell::Text(&flight.began)),
        ("aircraft", Cell::Text(&flight.aircraft)),
        ("field", Cell::Text(&flight.field)),
        ("profile", text(flight.profile.as_deref())),
        ("flight", whole(number)),
        ("airtime_s", Cell::Number(flight.airtime_s)),
        ("landings", whole(flight.landings)),
        ("crashes", whole(flight.crashes)),
        ("take_overs", whole(flight.take_overs)),
        ("rewinds", whole(flight.rewinds)),
        ("score", flight.score.map_or(Cell::Empty, whole)),
        ("lap_s", flight.best_lap_s.map_or(Cell::Empty, Cell::Number)),
    ]
}

fn whole<'a>(number: u32) -> Cell<'a> {
    Cell::Number(number.into())
}

fn text(text: Option<&str>) -> Cell<'_> {
    text.map_or(Cell::Empty, Cell::Text)
}
