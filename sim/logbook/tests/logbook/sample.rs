//! A logbook of each format, as it was first written. Every later version must read all of it, and
//! add to it. Never make one again: add another beside it.

use std::fs;

use glam::Vec3;
use tipstall_logbook::Logbook;

use crate::harness::{Club, attempt, course};

#[test]
fn format_1_opens_whole() {
    let mut club = Club::of("ann-o-neill");
    fs::create_dir_all(club.library.own_folder().unwrap()).unwrap();
    fs::write(club.logbook.path(), include_bytes!("../samples/format-1.sqlite")).unwrap();
    let logbook = Logbook::open(&club.library, None).unwrap();

    let progress = logbook.progress(&course()).unwrap();
    assert_eq!((&*progress.pilot, progress.career, progress.airtime_s.round()), ("Ann O'Neill", true, 52.0));
    assert_eq!((progress.flights, progress.landings, progress.crashes, progress.take_overs), (4, 1, 1, 1));
    assert_eq!((progress.points, &*progress.ratings), (40, &["Circuits".to_owned()][..]));
    let lessons: Vec<_> = progress
        .lessons
        .iter()
        .map(|it| (&*it.name, it.attempts, it.best_score, it.passed.is_some()))
        .collect();
    assert_eq!(lessons, [("level", 1, 30, false), ("landing", 1, 80, true)]);
    let lap = &progress.laps[0];
    assert_eq!((&*lap.race, &*lap.aircraft, lap.lap_s), ("Slalom", "Trainer", 31.25));

    let first = logbook.debrief(Some(1)).unwrap();
    let (entry, excerpt) = (&first.flight, first.flight.recording.as_ref().unwrap());
    assert!(entry.began.parse::<jiff::Timestamp>().is_ok());
    assert_eq!((&*entry.field, entry.profile.as_deref(), entry.rewinds), ("Club field", Some("edgetx"), 1));
    assert_eq!((&*excerpt.name, excerpt.from_s.round()), ("monday", 1.0));

    let pass = logbook.debrief(Some(3)).unwrap();
    let (spot, verdict) = (pass.weak_spot.unwrap(), pass.verdict.unwrap());
    assert!(spot.title == "Hard landings" && spot.detail.contains("2.2 m/s") && spot.moments_s == [16.0]);
    assert_eq!((verdict.passed, verdict.score, verdict.reasons[0].marks_lost), (true, 80, 20));
    assert_eq!(verdict.reasons[0].text, "crossed 18 m left of centre");
    assert_eq!((pass.awards.len(), pass.next_lesson.as_deref()), (3, Some("level")));
    assert!(logbook.debrief(Some(2)).unwrap().verdict.unwrap().reasons[0].fails);
    // The top of its climb: 10 s at 12 m/s to the north and 3 m/s upward, after a second at rest.
    let top = pass.track[274];
    assert!(top.position_ned_m.abs_diff_eq(Vec3::new(120.0, 0.0, -30.0), 1e-3));
    assert_eq!((top.time_s, top.sticks), (10.96, [0.0, 0.0, 0.6, 0.0]));

    club.enter(attempt("level", true, 50));
    assert_eq!((club.progress().flights, club.progress().points), (5, 90));
}
