//! Entering a flight, and saying what it has changed.

use rusqlite::{Connection, Result};
use tipstall_protocol::{Debrief, LapRecord, LessonListing};
use tipstall_store::Library;

use super::rows;
use crate::Flight;
use crate::career::Career;
use crate::course::Marks;
use crate::wording::count;

pub(super) fn enter(
    book: &Connection,
    flight: Flight,
    course: &[LessonListing],
    library: &Library,
) -> Result<Debrief> {
    let (records_before, laps_before) = (rows::lessons(book)?, rows::laps(book)?);
    let number = rows::add_flight(book, &flight)?;
    let records = rows::lessons(book)?;
    let (before, after) = (Marks { course, records: &records_before }, Marks { course, records: &records });
    let lesson = flight.lesson.as_deref().and_then(|name| after.lesson(name));

    let mut awards = Vec::new();
    if let Some(lesson) = lesson.filter(|_| flight.is_clean_pass) {
        awards.push(after.award_since(before, lesson));
        if let Some(rating) = lesson.rating.as_deref().filter(|rating| after.lessons_left(rating) > 0) {
            let left = count(after.lessons_left(rating), "more lesson");
            awards.push(format!("Pass {left} for the {rating} rating."));
        }
    } else if flight.is_clean_pass {
        awards.push("This lesson is not in the course, so it earns nothing.".to_owned());
    }
    for rating in after.ratings().into_iter().filter(|rating| after.lessons_left(rating) == 0) {
        if rows::add_rating(book, rating, &flight.debrief.flight.began)? {
            awards.push(format!("You have earned the {rating} rating."));
            if rows::totals(book)?.career {
                awards.extend(unlocked(rating, library));
            }
        }
    }
    awards.extend(lap_record(&flight, &laps_before));

    let mut debrief = flight.debrief;
    debrief.awards.extend(awards);
    let again =
        lesson.map(|lesson| lesson.listing.name.clone()).filter(|name| after.best_pass(name).is_none());
    debrief.next_lesson = again.or_else(|| after.next_lesson());
    rows::add_debrief(book, number, &debrief)?;
    Ok(debrief)
}

/// A fault in the career's file must not cost a flight. [`super::Logbook::progress`] reports it.
fn unlocked(rating: &str, library: &Library) -> Option<String> {
    let career = Career::read(library).ok()?;
    let aircraft: Vec<&str> = career.unlocked_by(rating).collect();
    (!aircraft.is_empty()).then(|| format!("It unlocks: {}.", aircraft.join(", ")))
}

fn lap_record(flight: &Flight, records: &[LapRecord]) -> Option<String> {
    let (entry, lap_s) = (&flight.debrief.flight, flight.clean_lap_s?);
    let race = entry.exercise.as_ref()?;
    match records.iter().find(|record| record.race == *race && record.aircraft == entry.aircraft) {
        None => Some(format!("Your first lap record with this aircraft: {lap_s:.2} s.")),
        Some(old) => (lap_s < old.lap_s)
            .then(|| format!("A lap record: {lap_s:.2} s, which is {:.2} s quicker.", old.lap_s - lap_s)),
    }
}
