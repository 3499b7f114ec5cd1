//! What a student has done, for an instructor to sign.

use tipstall_protocol::{FlightEntry, LessonListing, LessonRecord, Progress};

use super::Column::{Blank, Date, Number, Words};
use super::{Block, Page, Section, or_blank, table, titled};
use crate::course::Marks;
use crate::wording::{self, count, day, duration, minute};

const FLIGHTS_SHOWN: usize = 20;

/// A logbook, set against the course.
#[derive(Clone, Debug)]
pub struct ProgressSheet {
    pub(crate) progress: Progress,
    pub(crate) course: Vec<LessonListing>,
    /// Each that has been earned, and when.
    pub(crate) ratings: Vec<(String, String)>,
    /// Each with its number, newest first.
    pub(crate) flights: Vec<(u32, FlightEntry)>,
}

/// A lesson that is in the course or has been tried.
pub(super) struct LessonLine<'a> {
    pub(super) title: &'a str,
    pub(super) lesson: Option<&'a LessonListing>,
    pub(super) record: Option<&'a LessonRecord>,
}

impl ProgressSheet {
    /// Its totals, as a viewer is told them.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// With the latest 20 flights.
    pub fn page(&self) -> Page {
        let Progress { pilot, flights, airtime_s, landings, crashes, take_overs, points, .. } =
            &self.progress;
        let totals = Block::Figures(vec![
            ("Flights", flights.to_string()),
            ("Airtime", duration(*airtime_s)),
            ("Landings", landings.to_string()),
            ("Crashes", crashes.to_string()),
            ("Take-overs", take_overs.to_string()),
            ("Points", points.to_string()),
        ]);
        let sections = [
            Section::plain([totals]),
            Section::headed("Ratings", self.ratings_table()),
            Section::headed("Lessons", self.lessons_table().into_iter().chain(self.next_lesson())),
            Section::plain([Block::Blanks(&["Instructor's name", "Signature", "Date"])]),
            Section::headed("Aircraft to be earned", self.locked_table()),
            Section::headed("Lap records", self.laps_table()),
            Section::headed(titled("Recent flights", pilot), self.flights_table()),
        ];
        let subtitle = format!("Flown in the Tipstall simulator, up to {}", day(&wording::now()));
        Page::new(titled("Progress sheet", pilot), subtitle, sections)
    }

    pub(super) fn marks(&self) -> Marks<'_> {
        Marks { course: &self.course, records: &self.progress.lessons }
    }

    pub(super) fn lessons(&self) -> impl Iterator<Item = LessonLine<'_>> {
        let marks = self.marks();
        let current = self.course.iter().map(move |lesson| LessonLine {
            title: &lesson.listing.title,
            lesson: Some(lesson),
            record: marks.record(&lesson.listing.name),
        });
        let former = marks.records.iter().filter(move |record| marks.lesson(&record.name).is_none());
        current.chain(former.map(|record| LessonLine {
            title: &record.name,
            lesson: None,
            record: Some(record),
        }))
    }

    fn ratings_table(&self) -> Option<Block> {
        let marks = self.marks();
        let mut names = marks.ratings();
        let former: Vec<&str> =
            self.ratings.iter().map(|(name, _)| name.as_str()).filter(|name| !names.contains(name)).collect();
        names.extend(former);
        let row = |name: &str| {
            let standing =
                match (self.ratings.iter().find(|(held, _)| held == name), marks.lessons_left(name)) {
                    (Some((_, earned)), _) => format!("Earned on {}", day(earned)),
                    (None, 0) => "Comes with the next flight".to_owned(),
                    (None, left) => format!("{} to pass", count(left, "lesson")),
                };
            [name.to_owned(), standing]
        };
        table([Words("Rating"), Words("Standing"), Blank("Initials")], names.into_iter().map(row))
    }

    fn lessons_table(&self) -> Option<Block> {
        let row = |LessonLine { title, lesson, record }: LessonLine<'_>| {
            [
                title.to_owned(),
                or_blank(lesson.and_then(|lesson| lesson.rating.as_ref())),
                or_blank(record.map(|record| record.attempts)),
                or_blank(record.map(|record| record.best_score)),
                or_blank(lesson.map(|it| format!("{} of {}", self.marks().points_for(it), it.points))),
                or_blank(record.and_then(|record| record.passed.as_deref()).map(day)),
            ]
        };
        let columns = [
            Words("Lesson"),
            Words("Rating"),
            Number("Attempts"),
            Number("Best score"),
            Number("Points"),
            Date("Passed"),
            Blank("Initials"),
        ];
        table(columns, self.lessons().map(row))
    }

    fn next_lesson(&self) -> Option<Block> {
        let next = self.marks().lesson(self.progress.next_lesson.as_ref()?)?;
        Some(Block::Paragraph(format!("Next lesson: {}", next.listing.title)))
    }

    fn locked_table(&self) -> Option<Block> {
        let mut rows: Vec<[String; 2]> = Vec::new();
        for (aircraft, rating) in &self.progress.locked {
            match rows.iter_mut().find(|[listed, _]| listed == rating) {
                Some([_, all]) => all.extend([", ", aircraft]),
                None => rows.push([rating.clone(), aircraft.clone()]),
            }
        }
        table([Words("Rating"), Words("Unlocks")], rows)
    }

    fn laps_table(&self) -> Option<Block> {
        let rows = (self.progress.laps.iter()).map(|lap| {
            [lap.race.clone(), lap.aircraft.clone(), format!("{:.2} s", lap.lap_s), day(&lap.set)]
        });
        table([Words("Race"), Words("Aircraft"), Number("Lap"), Date("Set")], rows)
    }

    fn flights_table(&self) -> Option<Block> {
        let row = |(number, flight): &(u32, FlightEntry)| {
            [
                number.to_string(),
                minute(&flight.began),
                flight.aircraft.clone(),
                flight.exercise.clone().unwrap_or_else(|| flight.field.clone()),
                duration(flight.airtime_s),
                flight.landings.to_string(),
                flight.crashes.to_string(),
                flight.take_overs.to_string(),
                or_blank(flight.score),
            ]
        };
        let columns = [
            Number("No."),
            Date("Began"),
            Words("Aircraft"),
            Words("Exercise or field"),
            Number("Airtime"),
            Number("Landings"),
            Number("Crashes"),
            Number("Take-overs"),
            Number("Score"),
        ];
        table(columns, self.flights.iter().take(FLIGHTS_SHOWN).map(row))
    }
}
