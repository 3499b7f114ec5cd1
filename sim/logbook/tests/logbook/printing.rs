//! The progress sheet and the debrief, in a terminal, a page and a spreadsheet.

use std::fs;

use tipstall_logbook::Page;

use crate::harness::{Club, Model, attempt, circuit, course, free_flight, lesson, listing, race};

fn csv(club: &Club, course: &[tipstall_protocol::LessonListing]) -> String {
    let path = club.home.path().join("sheet.csv");
    club.logbook.sheet(course).unwrap().write_csv(&path).unwrap();
    fs::read_to_string(path).unwrap()
}

/// With its columns' padding taken out.
fn lines(page: &Page) -> Vec<String> {
    page.to_string().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_sheet_has_every_lesson_rating_lap_and_flight() {
    let mut club = Club::of("Ann Lee");
    club.enter(attempt("level", false, 30));
    let began = club.enter(attempt("landing", true, 80)).flight.began;
    club.enter(Model::airborne(race()).lap(31.25).level(60.0).land(0.5).only_flight());
    let (page, day) = (club.logbook.sheet(&course()).unwrap().page(), &began[..10]);
    let lines = lines(&page);
    for expected in [
        "Progress sheet: Ann Lee",
        "Airtime 1 min 36 s",
        "Points 40",
        "First flights 2 lessons to pass",
        &format!("Circuits Earned on {day}"),
        "LEVEL First flights 1 30 0 of 100",
        &format!("LANDING Circuits 1 80 40 of 50 {day}"),
        "LOOP 0 of 300",
        "Next lesson: LEVEL",
        "Slalom Trainer 31.25 s",
        "Trainer Slalom 1 min 16 s 1 0 0",
    ] {
        assert!(lines.iter().any(|line| line.contains(expected)), "no `{expected}` in\n{page}");
    }
    let html = page.html();
    assert!(
        html.contains(">40 of 50</td>")
            && html.contains("Signature")
            && !page.to_string().contains("Signature")
    );

    let csv = csv(&club, &course());
    let records: Vec<&str> = csv.lines().skip(1).map(|line| line.split(',').nth(1).unwrap()).collect();
    assert_eq!(records.join(" "), "total rating lesson lesson lesson lesson lap flight flight flight");
    assert!(
        csv.contains(&format!("\nAnn Lee,lesson,LANDING,{began},,,,Circuits,,,,,,,,1,80,40,\n")),
        "{csv}"
    );
}

#[test]
fn a_debrief_has_its_reasons_weak_spot_and_plots() {
    let mut club = Club::of("Ann");
    club.enter(Model::airborne(lesson("landing")).land(2.2).judge(false, 45).only_flight());
    let page = Page::of_debrief(&club.logbook.debrief(None).unwrap(), "Ann", &course());
    let words = lines(&page).join(" ");
    for expected in [
        "Not passed, with 45 out of 100",
        "55 crossed 18 m left of centre (a fail)",
        "Hard landings The touchdown came at 2.2 m/s",
        "Next lesson: LANDING",
    ] {
        assert!(words.contains(expected), "no `{expected}` in\n{page}");
    }
    let html = page.html();
    assert_eq!(html.matches("<svg").count(), 4);
    assert!(
        ["Weak spot\n</text>", "aileron", "elevator", "throttle", "rudder"]
            .iter()
            .all(|key| html.contains(key))
    );
    assert!(Page::of_debrief(&circuit().debrief(), "", &[]).to_string().contains("No weak spot"));
}

#[test]
fn names_stay_text() {
    const NAME: &str = "=1+1 \"Bo\", <b>&'); DROP TABLE flights;--\u{1b}[2J\n../é";
    let mut setting = free_flight();
    (setting.aircraft, setting.field) = (NAME.to_owned(), NAME.to_owned());
    for name in
        [&mut setting.pilot_profile, &mut setting.exercise, &mut setting.lesson, &mut setting.recording]
    {
        *name = Some(NAME.to_owned());
    }
    let (mut club, course) =
        (Club::of(NAME), [listing(NAME, 10, Some(NAME)), listing(&NAME[..16], 10, None)]);
    let debrief = club
        .logbook
        .enter(Model::airborne(setting).lap(30.0).judge(true, 90).only_flight(), &course)
        .unwrap();

    let progress = club.logbook.progress(&course).unwrap();
    let stored =
        [&progress.pilot, &progress.recent[0].aircraft, &progress.ratings[0], &progress.laps[0].race];
    assert!(stored.iter().all(|name| *name == NAME));
    assert_eq!(club.logbook.path().ancestors().nth(3), Some(club.home.path()));

    for page in [club.logbook.sheet(&course).unwrap().page(), Page::of_debrief(&debrief, NAME, &course)] {
        let (html, text) = (page.html(), page.to_string());
        assert!(html.contains("=1+1 &quot;Bo&quot;, &lt;b&gt;&amp;&#39;); DROP"));
        assert!(!html.to_lowercase().contains("<b>") && !html.contains('\u{1b}'));
        assert!(text.contains("<b>&');") && !text.contains('\u{1b}') && !text.contains("\n../"));
    }
    let csv = csv(&club, &course);
    assert_eq!(csv.lines().count(), 7);
    assert_eq!(csv.matches("=1+1").count(), csv.matches("\"'=1+1 \"\"").count(), "{csv}");
}
