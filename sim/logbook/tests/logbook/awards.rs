//! Points, ratings, lap records and the career.

use tipstall_logbook::{Logbook, LogbookError};
use tipstall_protocol::{Holder, Manoeuvre, Speed};
use tipstall_store::{Kind, Library};

use crate::harness::{Club, Model, attempt, circuit, course, free_flight, lesson, listing, race};

#[test]
fn totals_add_up_and_outlast_the_program() {
    let mut club = Club::of("Ann");
    let mut rescued = Model::airborne(free_flight());
    rescued.hand_over(Holder::Student).level(5.0).hand_over(Holder::Instructor);
    rescued.level(1.0).break_a_part().roll(0.4).lie(1.0);
    let entered = club.enter(rescued.only_flight());
    for _ in 0..21 {
        club.enter(Model::airborne(free_flight()).land(0.5).only_flight());
    }
    let again = Logbook::open(&club.library, Some("ANN")).unwrap();
    let progress = again.progress(&course()).unwrap();
    assert_eq!((progress.flights, progress.landings, progress.crashes, progress.take_overs), (22, 21, 1, 1));
    assert_eq!((&*progress.pilot, progress.airtime_s.round(), progress.recent.len()), ("Ann", 330.0, 20));
    assert_eq!(again.debrief(Some(1)).unwrap(), entered);
    assert_eq!(again.debrief(None).unwrap().flight, progress.recent[0]);
    assert!(again.debrief(Some(23)).unwrap_err().to_string().contains("from 1 to 22"));

    let other = Logbook::open(&club.library.clone().for_pilot(Some("Bob")), Some("Bob")).unwrap();
    assert_eq!(other.progress(&course()).unwrap().flights, 0);
}

#[test]
fn the_best_pass_of_each_lesson_earns_its_share_of_the_points() {
    let mut club = Club::of("Ann");
    assert!(club.enter(attempt("turns", false, 95)).awards.is_empty());
    assert_eq!(club.progress().points, 0);
    assert_eq!(
        club.enter(attempt("turns", true, 70)).awards[0],
        "A first pass earns 140 points, which makes 140."
    );
    assert_eq!(
        club.enter(attempt("loop", true, 50)).awards,
        ["A first pass earns 150 points, which makes 290."]
    );
    let better = club.enter(attempt("turns", true, 90));
    assert_eq!(better.awards[0], "Beating your best of 70 earns 40 points, which makes 330.");
    let worse = club.enter(attempt("turns", true, 60));
    assert_eq!(worse.awards[0], "Your best of 90 stands, so there are no more points.");

    let progress = club.progress();
    let records: Vec<_> = progress.lessons.iter().map(|it| (&*it.name, it.attempts, it.best_score)).collect();
    assert_eq!((progress.points, records), (330, vec![("turns", 4, 90), ("loop", 1, 50)]));
    assert_eq!(progress.lessons[0].passed.as_ref(), Some(&progress.recent[3].began));
}

#[test]
fn a_rating_needs_all_its_lessons_and_is_then_kept() {
    let mut club = Club::of("Ann");
    assert_eq!(club.enter(attempt("landing", true, 80)).awards[1], "You have earned the Circuits rating.");
    assert_eq!(
        club.enter(attempt("level", true, 80)).awards[1],
        "Pass 1 more lesson for the First flights rating."
    );
    assert_eq!(club.progress().ratings, ["Circuits"]);
    assert_eq!(
        club.enter(attempt("turns", true, 80)).awards[1..],
        ["You have earned the First flights rating."]
    );
    assert_eq!(club.enter(attempt("turns", true, 80)).awards.len(), 1);

    let mut longer = course();
    longer.push(listing("crosswind", 100, Some("Circuits")));
    assert_eq!(club.logbook.progress(&longer).unwrap().ratings, ["First flights", "Circuits"]);
}

#[test]
fn the_next_lesson_is_the_one_just_failed_or_else_the_first_not_passed() {
    let mut club = Club::of("Ann");
    let mut next = |flight| club.enter(flight).next_lesson;
    assert_eq!(next(circuit()).unwrap(), "level");
    assert_eq!(next(attempt("level", true, 80)).unwrap(), "turns");
    assert_eq!(next(attempt("loop", false, 20)).unwrap(), "loop");
    assert_eq!(next(attempt("level", false, 20)).unwrap(), "turns");
    assert_eq!(next(attempt("turns", true, 80)).unwrap(), "landing");
    assert_eq!(next(attempt("loop", true, 80)).unwrap(), "landing");
    assert_eq!(next(attempt("landing", true, 80)), None);
}

#[test]
fn a_pass_with_help_is_scored_but_earns_nothing() {
    type Help = fn(&mut Model);
    let helps: [(&str, Help); 9] = [
        // To an attempt in which the model had been put back once.
        ("it was rewound", |model| {
            let before = model.with(|ours| ours.resets = 1).level(1.0).frame.clone();
            model.restart().rewind(&before).flights.clear();
        }),
        ("it was paused in the air", |model| {
            model.keeper.setting_mut().is_test = true;
            model.keeper.pause();
        }),
        ("it was rewound", |model| {
            let before = model.frame.clone();
            model.level(2.0).rewind(&before);
        }),
        ("it was rewound", |model| {
            let before = model.frame.clone();
            model.crash().judge(false, 0).wait(1.0).rewind(&before).flights.clear();
        }),
        ("it was flown in slow motion", |model| {
            model.frame.snapshot.training.speed = Speed::HALF;
            model.level(1.0).frame.snapshot.training.speed = Speed::REAL;
        }),
        ("the instructor flew part of it", |model| {
            model.hand_over(Holder::Instructor).level(0.4).hand_over(Holder::Student);
        }),
        ("the instructor flew part of it", |model| {
            model
                .restart()
                .hand_over(Holder::Instructor)
                .take_off()
                .hand_over(Holder::Student)
                .flights
                .clear();
        }),
        // The throttle is kept, and is not where the student has it.
        ("the instructor flew part of it", |model| {
            model.hand_over(Holder::Student).with(|ours| ours.sticks.throttle = 1.0);
        }),
        ("a computer pilot flew part of it", |model| model.ours().aids.manoeuvre = Some(Manoeuvre::Loop)),
    ];
    for (why, help) in helps {
        let (mut club, mut model) = (Club::of("Ann"), Model::airborne(lesson("landing")));
        help(&mut model);
        let debrief = club.enter(model.level(5.0).judge(true, 90).only_flight());
        assert_eq!(
            debrief.awards,
            [format!("This pass earns nothing, because {why}. Fly it again with no help.")]
        );
        assert_eq!((debrief.flight.score, debrief.next_lesson.as_deref()), (Some(90), Some("landing")));
        let progress = club.progress();
        assert!(progress.points == 0 && progress.ratings.is_empty() && progress.lessons[0].passed.is_none());

        club.enter(attempt("landing", true, 60));
        assert_eq!((club.progress().points, club.progress().lessons[0].best_score), (30, 60));
    }
}

#[test]
fn help_is_forgotten_at_a_restart_and_an_instructor_who_only_watches_is_none() {
    let mut model = Model::airborne(lesson("level"));
    let before = model.frame.clone();
    model.level(2.0).rewind(&before).restart().flights.clear();
    model.hand_over(Holder::Instructor).wait(20.0).with(|ours| ours.sticks.throttle = 0.6);
    model.hand_over(Holder::Student).take_off().keeper.pause();
    // With no frame between them, these are in the pause.
    model.hand_over(Holder::Instructor).hand_over(Holder::Student).level(1.0).judge(true, 80);
    let mut club = Club::of("Ann");
    club.enter(model.only_flight());
    assert_eq!(club.progress().points, 80);
}

#[test]
fn a_lesson_from_outside_the_course_is_logged_for_no_points() {
    let mut club = Club::of("Ann");
    assert!(club.enter(attempt("./mine.toml", true, 80)).awards[0].contains("not in the course"));
    assert_eq!((club.progress().points, club.progress().lessons.len()), (0, 1));
}

#[test]
fn lap_records_are_for_each_race_and_aircraft_and_need_no_help() {
    let mut club = Club::of("Ann");
    let mut lap = |aircraft: &str, lap_s| {
        let mut setting = race();
        setting.aircraft = aircraft.to_owned();
        club.enter(Model::airborne(setting).lap(lap_s).only_flight()).awards
    };
    assert_eq!(lap("Trainer", 40.0), ["Your first lap record with this aircraft: 40.00 s."]);
    assert!(lap("Trainer", 41.0).is_empty());
    assert_eq!(lap("Sport", 25.0).len(), 1);
    assert_eq!(lap("Trainer", 38.5), ["A lap record: 38.50 s, which is 1.50 s quicker."]);

    let mut model = Model::airborne(race());
    model.lap(37.0).frame.snapshot.training.speed = Speed::HALF;
    let debrief = club.enter(model.lap(30.0).only_flight());
    assert!(debrief.flight.best_lap_s == Some(30.0) && debrief.awards[0].contains("with help"));
    let laps = club.progress().laps;
    let laps: Vec<_> = laps.iter().map(|lap| (&*lap.race, &*lap.aircraft, lap.lap_s)).collect();
    assert_eq!(laps, [("Slalom", "Sport", 25.0), ("Slalom", "Trainer", 37.0)]);
}

#[test]
fn a_career_is_off_until_it_is_asked_for_and_unlocks_by_rating() {
    let mut club = Club::of("Ann");
    let needs = |club: &Club, aircraft: &str| {
        club.progress().locked.into_iter().find(|(name, _)| name == aircraft).map(|(_, rating)| rating)
    };
    assert!(!club.progress().career && club.progress().locked.is_empty());
    club.logbook.set_career(true).unwrap();
    assert_eq!((needs(&club, "trainer"), needs(&club, "sport")), (None, Some("Circuits".to_owned())));
    let awards = club.enter(attempt("landing", true, 80)).awards;
    assert_eq!(awards[2], "It unlocks: discus-glider, sport, twin.");
    assert_eq!((needs(&club, "sport"), needs(&club, "warbird")), (None, Some("Aerobatics".to_owned())));
    club.logbook.set_career(false).unwrap();
    assert!(club.progress().locked.is_empty());
}

#[test]
fn a_club_can_write_its_own_career_and_a_mistake_in_it_costs_no_flight() {
    let mut club = Club::of("Ann");
    let shared = Library::at(club.home.path());
    shared.save(Kind::Settings, "career", "format = 1\n[needs]\nTrainer = 'circuits'").unwrap();
    club.logbook.set_career(true).unwrap();
    assert_eq!(club.progress().locked, [("trainer".to_owned(), "circuits".to_owned())]);

    shared.save(Kind::Settings, "career", "format = 1\n[needs]\ntrainr = 'Circuits'").unwrap();
    club.enter(attempt("landing", true, 80));
    let error = club.logbook.progress(&course()).unwrap_err();
    assert!(matches!(error, LogbookError::CareerFaulty(_)));
    assert!(error.to_string().contains("career.toml:3: no aircraft is called `trainr`"), "{error}");
    club.logbook.set_career(false).unwrap();
    assert!(club.logbook.set_career(true).is_err());

    shared.save(Kind::Settings, "career", "format = 1\n[needs]\ntrainer = 'circuits'").unwrap();
    club.logbook.set_career(true).unwrap();
    assert!(club.progress().flights == 1 && club.progress().locked.is_empty());
}
