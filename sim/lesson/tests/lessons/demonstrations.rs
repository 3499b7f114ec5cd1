//! The stock course, flown by its own demonstrations and by nobody.

use glam::DVec3;
use tipstall_lesson::course;
use tipstall_protocol::{PilotInput, Sticks};
use tipstall_store::Library;

use crate::harness::{DT, Flight, PILOT_NED_M, stock, text_of, written};
use crate::student::{Student, spun_deg};

fn names() -> Vec<String> {
    course(&Library::stock()).into_iter().map(|lesson| lesson.listing.name).collect()
}

#[test]
fn every_demonstration_passes_along_its_guide_and_keeps_in_front_of_the_pilot() {
    assert_eq!(names().len(), 17);
    for name in names() {
        let mut flight = Flight::demonstrating(stock(&name));
        let verdict = flight.finish(|_| Sticks::idle().aileron(1.0));
        let (time_s, charge_left) = (flight.time_s(), flight.now().power.charge_left);
        let programme = flight.attempt.welcome().programme.unwrap();
        let guide: Vec<DVec3> =
            programme.lesson.unwrap().tasks.into_iter().flat_map(|it| it.path_ned_m).collect();
        let off_guide_m =
            |at: DVec3| guide.iter().map(|point| point.distance(at)).reduce(f64::min).unwrap_or(0.0);
        let farthest_m =
            flight.states.iter().step_by(50).map(|it| off_guide_m(it.position_ned_m)).fold(0.0, f64::max);
        println!("{name}: {} in {time_s:.0} s, within {farthest_m:.0} m of the guide", verdict.score);
        assert!(verdict.passed && verdict.score >= 90, "{name}: {verdict:?}");
        assert!(farthest_m < 30.0 && time_s < programme.length_s / 2.0 && charge_left > 0.8, "{name}");

        (0..(15.0 / DT) as u32).for_each(|_| flight.play(PilotInput::waiting()));
        assert!(flight.verdicts.len() == 1 && !flight.now().damaged, "{name}");
        let flown = flight.states.iter().map(|state| state.position_ned_m);
        assert!(flown.chain(guide).all(|at| at.x > PILOT_NED_M.x + 5.0), "{name} comes near the no-fly line");
    }
}

#[test]
fn a_student_who_moves_the_sticks_as_the_demonstration_does_gets_its_verdict() {
    let shown = Flight::demonstrating(stock("landing")).finish(|_| Sticks::idle());
    assert_eq!(Student::at("landing").copy_the_demonstration(|_| false).verdict(), &shown);
}

#[test]
fn doing_nothing_passes_none() {
    for name in names() {
        let mut shown = Flight::demonstrating(stock(&name));
        let cruise = Sticks::idle().throttle(shown.hold_for(Sticks::idle(), DT).now().sticks.throttle);
        for sticks in [Sticks::idle(), cruise] {
            // One that is standing still, or is out of sight, is only waiting for the time limit.
            let is_hopeless = |it: &Flight| {
                (it.time_s() > 20.0 && it.now().on_ground) || it.now().position_ned_m.length() > 400.0
            };
            let mut flight = Flight::of(stock(&name));
            flight.hold(sticks, is_hopeless);
            assert!(flight.verdicts.iter().all(|it| !it.passed), "{name}: {:?}", flight.verdicts);
        }
    }
}

#[test]
fn a_lesson_is_laid_out_afresh_for_another_field_aircraft_and_wind() {
    for (name, field, aircraft, wind) in [
        ("crosswind", "flat", "sport", "left"),
        ("figure-eight", "flat", "park-flyer", "right"),
        ("dead-stick", "flat", "twin", "left"),
        ("take-off", "club", "flying-wing", "left"),
        ("stall-turn", "flat", "biplane", "left"),
    ] {
        let text = (text_of(name).replace("\"club\"", &format!("'{field}'")))
            .replace("\"trainer\"", &format!("'{aircraft}'"))
            .replace("\"sport\"", &format!("'{aircraft}'"))
            .replace("from = \"right\"", &format!("from = '{wind}'"));
        let lesson = written(&text);
        let (field, mut flight) = (lesson.field.clone(), Flight::demonstrating(lesson));
        let verdict = flight.finish(|_| Sticks::idle());
        assert!(verdict.passed, "{name} by {aircraft}: {verdict:?}");
        assert!(flight.most(|state| field.behind_the_line_m(state.position_ned_m).unwrap()) < 0.0);
    }
}

#[test]
fn circuits_turn_the_way_that_they_are_named_and_pass_into_wind() {
    for (name, clockwise) in [("left-circuit", -1.0), ("right-circuit", 1.0)] {
        let mut flight = Flight::demonstrating(stock(name));
        flight.finish(|_| Sticks::idle());
        assert!((clockwise * spun_deg(&flight.states) - 360.0).abs() < 30.0, "{name}");
        assert!(flight.now().velocity_ned_m_s.dot(flight.now().wind_ned_m_s) < 0.0, "{name}");
    }
}
