//! Every question that is asked of the tables, and every row that is added to them.

use glam::Vec3;
use rusqlite::types::Type;
use rusqlite::{Connection, Error, OptionalExtension, Params, Result, Row, params};
use serde::{Deserialize, Serialize};
use tipstall_protocol::{
    Debrief, Excerpt, FlightEntry, LapRecord, LessonRecord, Progress, TrackPoint, Verdict, WeakSpot,
};

use crate::Flight;

/// Each takes up to 64 KiB, and the rest of a flight well under one.
const TRACKS_KEPT: u32 = 200;

/// The parts of a debrief that no question is asked about.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Remarks {
    weak_spot: Option<WeakSpot>,
    verdict: Option<Verdict>,
    awards: Vec<String>,
    next_lesson: Option<String>,
}

/// Returns its number.
pub(super) fn add_flight(book: &Connection, flight: &Flight) -> Result<i64> {
    let entry = &flight.debrief.flight;
    book.execute(
        "INSERT INTO flights (began, aircraft, field, profile, exercise, airtime_s, landings, crashes,
             take_overs, rewinds, lesson, score, clean_pass, best_lap_s, clean_lap_s, recording,
             recording_from_s, remarks)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '{}')",
        params![
            entry.began,
            entry.aircraft,
            entry.field,
            entry.profile,
            entry.exercise,
            entry.airtime_s,
            entry.landings,
            entry.crashes,
            entry.take_overs,
            entry.rewinds,
            flight.lesson,
            entry.score,
            flight.is_clean_pass,
            entry.best_lap_s,
            flight.clean_lap_s,
            entry.recording.as_ref().map(|excerpt| &excerpt.name),
            entry.recording.as_ref().map(|excerpt| excerpt.from_s),
        ],
    )?;
    Ok(book.last_insert_rowid())
}

pub(super) fn add_debrief(book: &Connection, number: i64, debrief: &Debrief) -> Result<()> {
    let Debrief { weak_spot, verdict, awards, next_lesson, track, .. } = debrief.clone();
    let remarks = serde_json::to_string(&Remarks { weak_spot, verdict, awards, next_lesson })
        .map_err(|error| Error::ToSqlConversionFailure(error.into()))?;
    book.execute("UPDATE flights SET remarks = ? WHERE number = ?", params![remarks, number])?;
    book.execute("DELETE FROM tracks WHERE flight <= ?", [number - i64::from(TRACKS_KEPT)])?;
    book.execute("REPLACE INTO tracks VALUES (?, ?)", params![number, pack(&track)]).map(drop)
}

/// Returns whether it is new.
pub(super) fn add_rating(book: &Connection, name: &str, earned: &str) -> Result<bool> {
    Ok(book.execute("INSERT OR IGNORE INTO ratings VALUES (?, ?)", [name, earned])? > 0)
}

pub(super) fn set_career(book: &Connection, on: bool) -> Result<()> {
    book.execute("UPDATE pilot SET career = ?", [on]).map(drop)
}

/// The pilot and the totals.
pub(super) fn totals(book: &Connection) -> Result<Progress> {
    let mut progress = Progress::default();
    (progress.pilot, progress.career) =
        book.query_row("SELECT name, career FROM pilot", [], |row| row.try_into())?;
    let sql = "SELECT count(*), total(airtime_s), ifnull(sum(landings), 0), ifnull(sum(crashes), 0),
                   ifnull(sum(take_overs), 0)
               FROM flights";
    (progress.flights, progress.airtime_s, progress.landings, progress.crashes, progress.take_overs) =
        book.query_row(sql, [], |row| row.try_into())?;
    Ok(progress)
}

/// Once a lesson has been passed with no help, only such passes can be its best score.
pub(super) fn lessons(book: &Connection) -> Result<Vec<LessonRecord>> {
    let sql = "SELECT lesson, attempts, best_score, (SELECT began FROM flights WHERE number = first_pass)
               FROM (SELECT lesson, count(*) AS attempts,
                         ifnull(max(score) FILTER (WHERE clean_pass), max(score)) AS best_score,
                         min(number) FILTER (WHERE clean_pass) AS first_pass
                     FROM flights WHERE lesson NOT NULL GROUP BY lesson)
               ORDER BY lesson";
    all(book, sql, [], |row| {
        let mut record = LessonRecord::default();
        (record.name, record.attempts, record.best_score, record.passed) = row.try_into()?;
        Ok(record)
    })
}

/// Each with the time that it was earned, oldest first.
pub(super) fn ratings(book: &Connection) -> Result<Vec<(String, String)>> {
    all(book, "SELECT name, earned FROM ratings ORDER BY rowid", [], |row| row.try_into())
}

pub(super) fn laps(book: &Connection) -> Result<Vec<LapRecord>> {
    // SQLite takes `began` from the row that has the minimum.
    let sql = "SELECT exercise, aircraft, min(clean_lap_s), began FROM flights
               WHERE clean_lap_s NOT NULL AND exercise NOT NULL
               GROUP BY exercise, aircraft ORDER BY exercise, aircraft";
    all(book, sql, [], |row| {
        let mut record = LapRecord::default();
        (record.race, record.aircraft, record.lap_s, record.set) = row.try_into()?;
        Ok(record)
    })
}

/// The latest, each with its number, newest first.
pub(super) fn flights(book: &Connection, most: u32) -> Result<Vec<(u32, FlightEntry)>> {
    let sql = "SELECT * FROM flights ORDER BY number DESC LIMIT ?";
    all(book, sql, [most], |row| Ok((row.get("number")?, entry(row)?)))
}

/// That of the flight with this number, or else of the last.
pub(super) fn debrief(book: &Connection, number: Option<u32>) -> Result<Option<Debrief>> {
    let sql = "SELECT remarks, * FROM flights LEFT JOIN tracks ON flight = number
               WHERE number = ifnull(?, (SELECT max(number) FROM flights))";
    let read = |row: &Row<'_>| {
        let remarks: Remarks = serde_json::from_str(&row.get::<_, String>(0)?)
            .map_err(|error| Error::FromSqlConversionFailure(0, Type::Text, error.into()))?;
        let mut debrief = Debrief::default();
        debrief.flight = entry(row)?;
        debrief.track = unpack(&row.get::<_, Option<Vec<u8>>>("points")?.unwrap_or_default());
        (debrief.weak_spot, debrief.verdict) = (remarks.weak_spot, remarks.verdict);
        (debrief.awards, debrief.next_lesson) = (remarks.awards, remarks.next_lesson);
        Ok(debrief)
    };
    book.query_row(sql, [number], read).optional()
}

fn all<T>(
    book: &Connection,
    sql: &str,
    with: impl Params,
    read: fn(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    book.prepare(sql)?.query_map(with, read)?.collect()
}

fn entry(row: &Row<'_>) -> Result<FlightEntry> {
    let mut entry = FlightEntry::default();
    (entry.began, entry.aircraft, entry.field) = (row.get("began")?, row.get("aircraft")?, row.get("field")?);
    (entry.profile, entry.exercise) = (row.get("profile")?, row.get("exercise")?);
    (entry.airtime_s, entry.landings) = (row.get("airtime_s")?, row.get("landings")?);
    (entry.crashes, entry.take_overs) = (row.get("crashes")?, row.get("take_overs")?);
    (entry.rewinds, entry.score) = (row.get("rewinds")?, row.get("score")?);
    entry.best_lap_s = row.get("best_lap_s")?;
    if let Some(name) = row.get("recording")? {
        let excerpt = entry.recording.insert(Excerpt::default());
        (excerpt.name, excerpt.from_s) = (name, row.get("recording_from_s")?);
    }
    Ok(entry)
}

fn pack(track: &[TrackPoint]) -> Vec<u8> {
    let numbers = |point: &TrackPoint| {
        [point.time_s].into_iter().chain(point.position_ned_m.to_array()).chain(point.sticks)
    };
    track.iter().flat_map(numbers).flat_map(f32::to_le_bytes).collect()
}

fn unpack(bytes: &[u8]) -> Vec<TrackPoint> {
    let point = |numbers: &[[u8; 4]; 8]| {
        let [time_s, north_m, east_m, down_m, sticks @ ..] = numbers.map(f32::from_le_bytes);
        let mut point = TrackPoint::default();
        (point.time_s, point.position_ned_m, point.sticks) =
            (time_s, Vec3::new(north_m, east_m, down_m), sticks);
        point
    };
    bytes.as_chunks().0.as_chunks().0.iter().map(point).collect()
}
