//! Good flying that is not the demonstration's, by shaky hands.

use tipstall_pilot::Holds;
use tipstall_protocol::Sticks;

use crate::harness::{height_m, place};
use crate::student::{EAST_RAD, Student, bank_deg, never, pitch_deg, spun_deg};

#[test]
fn a_circuit_may_be_small_or_large_and_at_another_height() {
    for (half_m, width_m, height_m) in [(65.0, 65.0, 30.0), (170.0, 140.0, 42.0)] {
        let mut student = Student::airborne("left-circuit").shaky();
        let corners = [(half_m, 8.0), (half_m, width_m), (-half_m, width_m), (-half_m, 8.0), (50.0, 8.0)];
        student.via(height_m, &corners).assert_passed();
    }
}

#[test]
fn a_circuit_the_wrong_way_round_is_not_the_one_that_was_asked_for() {
    let mut student = Student::airborne("right-circuit");
    student.via(35.0, &[(45.0, 70.0)]);
    for _ in 0..2 {
        student.via(35.0, &[(-90.0, 90.0), (-90.0, 10.0), (90.0, 10.0), (90.0, 90.0)]);
    }
    assert!(student.verdicts.is_empty() && student.has_heard("from your right"), "{:?}", student.verdicts);
}

#[test]
fn an_eight_may_have_straights_that_cross_and_may_follow_a_lap_to_settle() {
    let mut student = Student::airborne("figure-eight").shaky();
    student.via(35.0, &[(90.0, 15.0), (90.0, 110.0), (-110.0, 110.0), (-110.0, 25.0), (-50.0, 25.0)]);
    student.via(35.0, &[(55.0, 110.0), (115.0, 100.0), (115.0, 25.0), (50.0, 25.0)]);
    assert!(student.verdicts.is_empty(), "{:?}", student.verdicts);
    student.via(35.0, &[(-55.0, 110.0), (-115.0, 100.0), (-115.0, 25.0), (-50.0, 25.0), (55.0, 110.0)]);
    student.assert_passed();
}

#[test]
fn an_eight_is_still_one_with_swerves_on_its_straight() {
    let mut student = Student::airborne("figure-eight");
    student.via(35.0, &[(-40.0, 20.0), (70.0, 120.0), (140.0, 110.0), (140.0, 10.0), (70.0, 10.0)]);
    student.via(
        35.0,
        &[(45.0, 50.0), (-5.0, 50.0), (-20.0, 95.0), (-70.0, 130.0), (-140.0, 110.0), (-140.0, 10.0)],
    );
    student.via(35.0, &[(-70.0, 10.0), (40.0, 110.0)]).assert_passed();
}

#[test]
fn lines_and_turns_may_wander() {
    Student::airborne("level-flight").shaky().via(35.0, &[(150.0, 55.0)]).assert_passed();
    let mut student = Student::airborne("turns").shaky();
    let square = [(30.0, 80.0), (30.0, 140.0), (-40.0, 140.0), (-40.0, 90.0), (50.0, 90.0)];
    student
        .via(40.0, &square)
        .via(40.0, &[(50.0, 25.0), (-20.0, 25.0), (-20.0, 90.0), (60.0, 80.0)])
        .assert_passed();
}

#[test]
fn going_round_again_costs_nothing_even_from_a_touch_that_was_wide() {
    let mut student = Student::airborne("landing");
    student.via(20.0, &[(-150.0, 90.0), (-150.0, 10.0)]).approach((-15.0, 10.0), |it| it.now().on_ground);
    assert!(place(student.now()).y > 8.0);
    let climbing = Holds::level().track(EAST_RAD).pitch(0.2).throttle(1.0).no_slower_than(0.0);
    student.keep(climbing, |it| height_m(it.now()) > 10.0);
    student.via(20.0, &[(120.0, 70.0), (-150.0, 80.0), (-150.0, 0.0)]).approach((-15.0, 0.0), never);
    assert!(student.verdict().passed && student.verdict().score > 90, "{:?}", student.verdict());
}

#[test]
fn a_loop_may_be_large_and_a_roll_to_the_left() {
    let running_in = |name, until_m: f64| {
        let mut student = Student::airborne(name);
        student.keep(Holds::level().track(EAST_RAD).airspeed(28.0), |it| place(it.now()).x > until_m);
        student
    };
    let (mut student, pull) = (running_in("loop", -10.0), Sticks::idle().elevator(0.2));
    student.hold(pull.throttle(0.8), |it| pitch_deg(it.now()) < -20.0).hold(pull.elevator(0.35), never);
    student.assert_passed();

    let (mut student, power) = (running_in("roll", -40.0), Sticks::idle().throttle(0.7));
    student.hold(power.elevator(0.15), |it| pitch_deg(it.now()) > 15.0);
    student.hold(power.aileron(-0.8), |it| {
        (0.0..25.0).contains(&bank_deg(it.now())) && it.now().rates_body_rad_s.x < -2.0
    });
    student.keep(Holds::level(), never).assert_passed();
}

#[test]
fn a_spin_may_be_to_the_right_but_a_spiral_dive_is_none() {
    let mut student = Student::airborne("spin");
    student.keep(Holds::level().bank(0.85).climb(-2.0), |it| spun_deg(&it.states) > 720.0);
    student.keep(Holds::level().throttle(0.0).no_slower_than(0.0), |it| it.now().airspeed_m_s < 11.5);
    assert!(student.verdicts.is_empty());
    student.states.clear();
    student.hold(Sticks::idle().elevator(1.0).rudder(1.0), |it| spun_deg(&it.states) > 630.0);
    student.hold(Sticks::idle().elevator(-0.3).rudder(-1.0), |it| it.now().rates_body_rad_s.z < 0.5);
    student.keep(Holds::level(), never).assert_passed();
}
