//! What holds in any lesson: the start, the aids, the line, the clock and the voice.

use tipstall_lesson::{Attempt, Lesson};
use tipstall_pilot::Holds;
use tipstall_protocol::{
    Command, Drill, Fault, FaultPlan, Function, Manoeuvre, PilotInput, Sticks, Strength,
};

use crate::harness::{DT, Flight, RATE_HZ, height_m, place, stock, text_of, written};
use crate::student::{EAST_RAD, Student, bank_deg, never};

fn cruise() -> Sticks {
    Sticks::idle().throttle(0.55)
}

fn help() -> Vec<Command> {
    let mut fault = FaultPlan::default();
    fault.fault = Some(Fault::WeakBattery);
    vec![
        Command::SetAutotrim { on: true },
        Command::SetLevelling { on: true },
        Command::SetForgiving { on: true },
        Command::SetStrength { strength: Strength::UNBREAKABLE },
        Command::Fail(fault),
    ]
}

#[test]
fn a_start_in_the_air_waits_for_a_link_and_then_runs_a_motor_that_never_saw_a_low_throttle() {
    let mut flight = Flight::of(stock("turns"));
    let start_ned_m = flight.now().position_ned_m;
    (0..(200.0 / DT) as u32).for_each(|_| flight.play(PilotInput::waiting()));
    assert!(flight.hints.is_empty() && flight.verdicts.is_empty() && flight.time_s() > 199.0);
    flight.hold_for(Sticks::idle().throttle(1.0), 8.0);
    assert!(flight.now().position_ned_m == start_ned_m && flight.has_heard("Less throttle"));
    flight.hold_for(cruise(), 5.0);
    assert!(flight.has_heard("You have control") && flight.now().position_ned_m.distance(start_ned_m) > 15.0);

    let (thrust_n, height_m) = (flight.now().power.thrust_n, height_m(flight.now()));
    assert!(thrust_n > 1.0 && (height_m - 40.0).abs() < 3.0, "{thrust_n} N at {height_m} m");
}

#[test]
fn a_lesson_takes_the_aids_and_failures_and_a_test_takes_none() {
    for is_test in [false, true] {
        let text = text_of("turns").replace("format = 1", &format!("format = 1\ntest = {is_test}"));
        let mut flight = Flight::of(written(&text));
        help().iter().for_each(|command| flight.attempt.apply(command));
        let now = flight.hold_for(cruise(), 6.0).now();
        let is_strong = now.damage.strength == Strength::UNBREAKABLE;
        let taken =
            [now.autotrim, now.aids.levelling, now.damage.forgiving, is_strong, !now.faults.known.is_empty()];
        assert_eq!(taken, [!is_test; 5]);
    }
}

#[test]
fn in_a_test_neither_the_panic_switch_nor_a_button_moves_the_model() {
    let mut student = Student::at("solo-test");
    student.copy_the_demonstration(|it| it.task() == 2 && height_m(it.now()) > 25.0);
    let (mut helped, mut alone) = (student.clone(), student.clone());
    helped.attempt.apply(&Command::FlyManoeuvre { manoeuvre: Manoeuvre::Loop });
    helped.hold_for(cruise().aileron(-0.3), 0.5).hold_for(cruise().set(Function::Panic, 1.0), 0.5);
    alone.hold_for(cruise().aileron(-0.3), 0.5).hold_for(cruise(), 0.5);
    assert_eq!(helped.now(), alone.now());
    assert!(bank_deg(helped.now()) < -5.0 && helped.verdicts.is_empty(), "{}", bank_deg(helped.now()));
}

#[test]
fn what_the_computer_flies_earns_no_pass() {
    let mut student = Student::airborne("loop");
    student.hold_for(cruise(), 3.0).attempt.apply(&Command::FlyManoeuvre { manoeuvre: Manoeuvre::Loop });
    student.hold(cruise(), never);
    student.assert_failed("a manoeuvre's button took over after # s", 3.0, 0.0);
    student.play(PilotInput::live(cruise()));
    assert_eq!(student.now().aids.manoeuvre, Some(Manoeuvre::Loop), "the flight goes on");

    let mut student = Student::airborne("level-flight");
    student.hold_for(cruise(), 1.0).hold(cruise().set(Function::Panic, 1.0), never);
    student.assert_failed("the panic switch took over after # s", 1.0, 0.0);
}

#[test]
fn outside_a_test_a_little_way_behind_the_line_is_warned_of_and_costs_ten_marks() {
    let mut student = Student::airborne("left-circuit");
    student.via(
        35.0,
        &[(100.0, 0.0), (100.0, 90.0), (-130.0, 90.0), (-130.0, -22.0), (-60.0, 0.0), (50.0, 0.0)],
    );
    let (verdict, behind_m) = (student.verdict(), student.most(|it| -11.0 - place(it).y));
    let text = format!("flew {} m behind the no-fly line", behind_m.ceil());
    assert!(verdict.passed && student.has_heard("No-fly line"), "{verdict:?}");
    assert_eq!((&verdict.reasons[0].text, verdict.reasons[0].marks_lost), (&text, 10));
}

#[test]
fn the_clock_and_the_ground_each_end_an_attempt() {
    let mut student =
        Student::of(written(&text_of("controls").replace("time_limit_s = 120", "time_limit_s = 12")));
    student.hold(Sticks::idle(), never);
    student.assert_failed("ran out of time: not finished after # s", student.time_s(), 0.01);

    let mut student = Student::airborne("figure-eight");
    student.hold(cruise().elevator(-0.4), never);
    let verdict = student.verdict();
    assert!(verdict.score == 0 && height_m(student.now()) < 1.0, "{verdict:?}");
    assert!(
        verdict.reasons[0].text.contains("hit the ground") || verdict.reasons[0].text.contains("crashed")
    );
}

#[test]
fn marks_fall_from_a_third_of_a_limit_to_two_fifths_of_the_measures_share_at_it() {
    let mut student = Student::airborne("level-flight");
    student.keep(Holds::level().track(EAST_RAD).altitude(47.0), never);
    let verdict = student.verdict();
    // One of three measures, 12 m of its 15: 100 / 3 * 0.4 * (12 - 5) / (15 - 5) is 9.3.
    assert_eq!((verdict.reasons[0].text.as_str(), verdict.score), ("climbed 12 m", 91), "{verdict:?}");
    assert!(student.has_heard("Passed, with 91"));
}

#[test]
fn hints_are_short_and_do_not_nag_and_an_examiner_gives_none() {
    let heard = |is_test: bool| {
        let text = text_of("level-flight").replace("format = 1", &format!("format = 1\ntest = {is_test}"));
        let mut student = Student::of(written(&text));
        student.hold(cruise(), |it| it.has_heard("You have control"));
        student.keep(Holds::level().track(EAST_RAD - 0.12).altitude(48.0), never).hints.clone()
    };
    let (taught, examined) = (heard(false), heard(true));
    assert!(taught.len() >= 5 && taught.iter().all(|(_, words)| words.split(' ').count() <= 8), "{taught:?}");
    let (_verdict, taught) = taught.split_last().unwrap();
    for (index, (at_s, words)) in taught.iter().enumerate() {
        let is_too_soon =
            |(later_s, again): &(f64, String)| later_s - at_s < if again == words { 10.0 } else { 0.9 };
        assert!(!taught[index + 1..].iter().any(is_too_soon), "{taught:?}");
    }
    let calls: Vec<&str> = examined.iter().map(|(_, words)| words.as_str()).collect();
    assert_eq!(calls[..2], ["Level the wings, and fly straight", "You have control"]);
    assert!(calls.len() == 3 && calls[2].starts_with("Passed"), "{calls:?}");
}

#[test]
fn a_dead_stick_cannot_be_mended_and_a_drill_begins_the_attempt_again() {
    let mut student = Student::airborne("dead-stick");
    let start_m = place(student.now());
    student.keep(Holds::level(), |it| it.has_heard("Dead stick")).attempt.apply(&Command::Mend);
    assert!(student.hold_for(cruise().throttle(1.0), 3.0).now().power.thrust_n <= 0.0);
    student.attempt.apply(&Command::SetDrill { drill: Drill::EngineOut });
    let now = student.hold_for(cruise(), 1.0).now();
    assert!(place(now).distance(start_m) < 0.1 && now.faults.drill == Some(Drill::EngineOut));
}

#[test]
fn a_clone_and_a_lesson_from_its_files_fly_to_the_same_bits() {
    let lesson = stock("dead-stick");
    let rebuilt = Lesson::from_files("lesson", &lesson.files()).unwrap();
    assert_eq!(rebuilt.files(), lesson.files());
    assert_eq!(
        Attempt::new(rebuilt.clone(), RATE_HZ, true).welcome(),
        Attempt::new(lesson.clone(), RATE_HZ, true).welcome()
    );
    let mut first = Flight::demonstrating(lesson);
    let clone = first.hold_for(Sticks::idle(), 20.0).clone();
    first.finish(|_| Sticks::idle());
    for mut other in [clone, Flight::demonstrating(rebuilt)] {
        other.finish(|_| Sticks::idle());
        assert!(
            other.states == first.states && other.hints == first.hints && other.verdicts == first.verdicts
        );
    }
}
