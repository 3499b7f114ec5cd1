//! Flights of the real simulation, so that the counts and thresholds suit what it really reports.

use std::sync::Arc;

use tipstall_lesson::{Attempt, Lesson};
use tipstall_logbook::{Flight, Timekeeper};
use tipstall_protocol::{Debrief, Frame, PilotInput};
use tipstall_scenario::{Run, Scenario};
use tipstall_store::{Document, Kind, Library};

use crate::harness::{Club, free_flight, lesson};

/// The first flight of one aircraft at the club, in a breeze.
fn fly(length_s: u32, aircraft: &str) -> Debrief {
    let text = format!(
        "format = 1\nname = 'Trial'\nfield = 'club'\nrate_hz = 250\nlength_s = {length_s}\n\
         wind = {{ speed_m_s = 3, from_deg = 80 }}\n[[aircraft]]\nlabel = 'Ours'\n{aircraft}"
    );
    let scenario = Scenario::read(&Document::new("trial", &text), &Library::stock());
    let scenario = scenario.map_err(|problems| eprintln!("{problems}")).unwrap();
    let mut setting = free_flight();
    setting.site = Some(Arc::new(scenario.field.clone()));
    let (mut run, mut keeper, mut frame) = (Run::new(scenario), Timekeeper::new(setting), Frame::default());
    while run.ticks_left() > 0 {
        run.step();
        run.events().iter().for_each(|event| keeper.hear(event));
        if run.tick().is_multiple_of(10) {
            run.observe(&mut frame);
            if let Some(flight) = keeper.see(frame.snapshot.time_s, &frame) {
                return flight.debrief();
            }
        }
    }
    keeper.finish().unwrap().debrief()
}

/// Its landings, its crashes and its weak spot.
fn outcome(debrief: &Debrief) -> (u32, u32, Option<&str>) {
    (debrief.flight.landings, debrief.flight.crashes, debrief.weak_spot.as_ref().map(|spot| &*spot.title))
}

#[test]
fn a_computer_pilots_landing_is_one_landing_and_no_weak_spot() {
    for model in ["trainer", "sport", "warbird", "delta", "thermal-glider"] {
        let debrief = fly(240, &format!("model = '{model}'\nlaunch = 'air'\npilot = {{ task = 'land' }}"));
        assert_eq!(outcome(&debrief), (1, 0, None), "{model}");
    }
}

#[test]
fn aerobatics_are_no_weak_spot() {
    for figure in ["loop", "roll", "stall_turn", "spin"] {
        let route = "model = 'sport'\nlaunch = 'air'\npilot = { task = 'route', from = 'show' }";
        let show = format!("name = 'show'\nnorth_m = 100\nheight_m = 110\nmanoeuvre = '{figure}'");
        assert_eq!(outcome(&fly(240, &format!("{route}\n[[waypoints]]\n{show}"))), (1, 0, None), "{figure}");
    }
}

#[test]
fn a_beginners_crash_is_named_for_its_cause() {
    let crashes = [
        (
            60,
            "{ at_s = 1, aileron_percent = 60 }, { at_s = 2, aileron_percent = 30 }, \
             { at_s = 2.5, elevator_percent = 50 }",
            "Pulling in a spiral dive",
        ),
        (15, "{ at_s = 0.5, throttle_percent = 0, elevator_percent = 100 }", "Stalling near the ground"),
        (6, "{ at_s = 0.5, throttle_percent = 0, elevator_percent = -4 }", "Hard landings"),
    ];
    for (height_m, sticks, cause) in crashes {
        let start = format!("start = {{ north_m = 60, height_m = {height_m}, heading_deg = 90 }}");
        let debrief = fly(40, &format!("model = 'trainer'\n{start}\nsticks = [{sticks}]"));
        assert_eq!(outcome(&debrief), (0, 1, Some(cause)));
    }
}

#[test]
fn circuit_after_circuit_is_turning_only_one_way() {
    let debrief = fly(500, "model = 'sport'\npilot = { task = 'circuit' }");
    assert_eq!(outcome(&debrief), (0, 0, Some("Turning only one way")));
}

/// The flight that a lesson's demonstration would be, if a student flew it.
fn demonstrate(name: &str) -> Flight {
    let library = Library::stock();
    let read = Lesson::read(name, &library.find(Kind::Lesson, name).unwrap(), &library).unwrap();
    let mut setting = lesson(name);
    setting.site = Some(Arc::new(read.field.clone()));
    let mut attempt = Attempt::new(read, 250.try_into().unwrap(), true);
    let (mut keeper, mut frame) = (Timekeeper::new(setting), Frame::default());
    let ten_ticks = |_| {
        for _ in 0..10 {
            attempt.play(PilotInput::waiting());
            attempt.events().iter().for_each(|event| keeper.hear(event));
        }
        attempt.observe(&mut frame);
        keeper.see(frame.snapshot.time_s, &frame)
    };
    (0..25 * 900).find_map(ten_ticks).unwrap()
}

#[test]
fn flying_the_stock_course_well_shows_no_weak_spot_and_unlocks_every_aircraft() {
    let (mut club, course) = (Club::of("Ann"), tipstall_lesson::course(&Library::stock()));
    club.logbook.set_career(true).unwrap();
    for name in course.iter().map(|lesson| &lesson.listing.name) {
        let debrief = club.logbook.enter(demonstrate(name), &course).unwrap();
        assert!(
            debrief.flight.crashes == 0 && debrief.weak_spot.is_none(),
            "{name}: {:?}",
            debrief.weak_spot
        );
        assert!(debrief.awards.first().is_some_and(|award| award.starts_with("A first pass")), "{name}");
    }
    let progress = club.logbook.progress(&course).unwrap();
    assert_eq!(progress.ratings, ["First flights", "Circuits", "Solo", "Aerobatics"]);
    assert_eq!((progress.locked, progress.next_lesson), (vec![], None));
}
