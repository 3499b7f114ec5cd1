//! For each stock lesson, a typical mistake, and the reason that it is given. Each figure is checked
//! against the states that were seen, or against what was flown on purpose.

use glam::DVec3;
use tipstall_pilot::Holds;
use tipstall_protocol::{AircraftState, Sticks};

use crate::harness::{Flight, height_m, place, text_of, written};
use crate::student::{EAST_RAD, Hands, Student, bank_deg, never, pitch_deg, spun_deg};

fn full_power() -> Sticks {
    Sticks::idle().throttle(1.0)
}

/// A sport model, flat out and level, and nearly in front of its pilot.
fn running_in(name: &str) -> Student {
    let mut student = Student::airborne(name);
    student.keep(Holds::level().track(EAST_RAD).airspeed(25.0), |it| place(it.now()).x > -20.0);
    student.states.clear();
    student
}

#[test]
fn controls_a_reversed_aileron() {
    let mut student = Student::at("controls");
    student.hold_for(Sticks::idle(), 3.0).hold(Sticks::idle().aileron(-0.8), never);
    student.assert_failed("gave #% left aileron for right aileron", 80.0, 0.0);
}

#[test]
fn level_flight_climbing_all_the_way() {
    let mut student = Student::airborne("level-flight");
    student.keep(Holds::level().track(EAST_RAD).climb(0.9), never);
    student.assert_failed("climbed # m (the limit is 15 m)", student.most(height_m) - 35.0, 0.6);
    assert!(student.has_heard("You are high"));
}

#[test]
fn turns_no_up_elevator() {
    let mut student = Student::airborne("turns");
    student.steer(|hands, it| hands.hold(Holds::level().bank(-0.85).throttle(0.4), it).elevator(0.0), never);
    student.assert_failed("left turn: sank # m", 40.0 - height_m(student.now()), 1.5);
    assert!(student.has_heard("a little up"));
}

#[test]
fn toward_yourself_wrong_way_aileron() {
    let mut student = Student::airborne("toward-yourself");
    // It starts with its left wing down, which is the wing on the pilot's right.
    assert!(bank_deg(student.now()) < -25.0);
    student
        .hold_for(Sticks::idle().throttle(0.5), 2.0)
        .hold(Sticks::idle().throttle(0.5).aileron(-0.6), never);
    student.assert_failed("straight line 1: dropped the left wing #°", student.most(|it| -bank_deg(it)), 0.6);
}

#[test]
fn left_circuit_turning_in_too_soon() {
    let mut student = Student::airborne("left-circuit");
    student.via(35.0, &[(100.0, 0.0), (100.0, 110.0), (-110.0, 110.0), (-110.0, 40.0), (60.0, 40.0)]);
    student.assert_failed("passed # m beyond the centre line", place(student.now()).y, 0.6);
}

#[test]
fn right_circuit_a_far_leg_that_closes_in() {
    let mut student = Student::airborne("right-circuit");
    student
        .via(35.0, &[(-80.0, 0.0), (-80.0, 170.0), (-60.0, 200.0), (80.0, 60.0), (100.0, 0.0), (-60.0, 0.0)]);
    let far_side = student.states.iter().find(|it| place(it).x > 0.0 && place(it).y > 60.0).unwrap();
    let askew_deg = libm::atan2(-far_side.velocity_ned_m_s.x, far_side.velocity_ned_m_s.y).to_degrees();
    student.assert_failed("flew the far leg #° off the line of the strip", askew_deg, 3.0);
}

#[test]
fn take_off_hauling_it_off_the_ground() {
    let mut student = Student::at("take-off");
    student.hold_for(Sticks::idle(), 1.0).hold(full_power(), |it| it.now().airspeed_m_s > 11.0);
    student.hold(full_power().elevator(0.5), never);
    student.assert_failed("climbed out with the nose #° up", student.most(pitch_deg), 0.6);
}

#[test]
fn landing_no_flare() {
    let mut student = Student::airborne("landing");
    student.via(20.0, &[(-150.0, 90.0), (-150.0, 0.0)]).approach((0.0, 0.0), |it| height_m(it.now()) < 4.0);
    student.keep(Holds::level().track(EAST_RAD).climb(-2.3).throttle(0.0), |it| it.now().on_ground);
    student.approach((0.0, 0.0), never);
    student.assert_failed("touched down sinking at # m/s", student.touchdown()[0].velocity_ned_m_s.z, 0.06);
    assert!(student.has_heard("Flare"));
}

#[test]
fn figure_eight_crossing_downwind_of_the_pilot() {
    let mut student = Student::airborne("figure-eight");
    let circle = |bank_rad: f64| Holds::level().bank(bank_rad).altitude(35.0);
    let is_heading_out = |it: &Flight| it.now().velocity_ned_m_s.normalize().x > 0.99;
    student.keep(circle(-0.55), is_heading_out);
    student.keep(circle(0.55), |it| it.now().velocity_ned_m_s.x < 0.0).keep(circle(0.55), is_heading_out);
    // Circles in the air have been carried down the wind.
    let crossing_m = place(student.now()).x;
    student.keep(circle(-0.55), never);
    student.assert_failed("crossed # m left of centre", -crossing_m, 5.0);
}

#[test]
fn crosswind_pointing_down_the_strip_and_drifting_off_it() {
    let mut student = Student::at("crosswind");
    student.copy_the_demonstration(|it| it.task() == 1 && height_m(it.now()) < 2.4);
    let pointing = Holds::level().heading(EAST_RAD).climb(-0.35).airspeed(11.0).no_slower_than(0.0);
    student.keep(pointing, |it| it.now().on_ground).approach((0.0, 0.0), never);
    let words = "landing: touched down # m on your side of the centre line";
    student.assert_failed(words, -place(&student.touchdown()[1]).y, 0.6);
}

#[test]
fn stall_recovery_keeping_the_stick_back() {
    let mut student = Student::airborne("stall-recovery");
    student.keep(Holds::level().throttle(0.0).no_slower_than(0.0), |it| it.now().airspeed_m_s < 9.0);
    student.hold(Sticks::idle().elevator(1.0), |it| it.has_heard("Stalled"));
    student.hold_for(Sticks::idle().elevator(1.0), 5.0).hold_for(full_power(), 0.5);
    student.keep(Holds::level(), never);
    student.assert_failed("kept it stalled for # s", 5.0, 0.4);
}

#[test]
fn dead_stick_going_too_far_downwind() {
    let mut student = Student::airborne("dead-stick");
    student.keep(Holds::level().track(EAST_RAD), |it| it.has_heard("Dead stick"));
    student.steer(glide_to(20.0, 60.0), |it| place(it.now()).y > 40.0);
    student.steer(glide_to(-200.0, 60.0), |it| place(it.now()).x < -135.0);
    student.steer(glide_to(-150.0, 0.0), |it| place(it.now()).y < 20.0).approach((-15.0, 0.0), never);
    student.assert_failed("touched down # m short of the spot", -place(&student.touchdown()[1]).x, 0.6);
    assert!(student.has_heard("Turn in now") && student.now().power.thrust_n <= 0.0);
}

fn glide_to(right_m: f64, out_m: f64) -> impl FnMut(&mut Hands, &Flight) -> Sticks {
    move |hands, it| {
        let track_rad = libm::atan2(right_m - place(it.now()).x, out_m - place(it.now()).y);
        hands.hold(Holds::level().track(track_rad).no_slower_than(1.45), it)
    }
}

#[test]
fn solo_test_a_circuit_round_the_pits() {
    let mut student = Student::at("solo-test");
    student.copy_the_demonstration(|it| it.task() == 2).via(35.0, &[(100.0, -40.0), (100.0, -200.0)]);
    student.assert_failed(
        "flew # m behind the no-fly line",
        student.most(|it| -11.0 - place(it).y) + 0.5,
        0.5,
    );
}

#[test]
fn stretching_an_idling_glide_with_power() {
    let mut student = Student::of(written(&text_of("dead-stick").replace("\"stops\"", "'idles'")));
    student.copy_the_demonstration(|it| it.has_heard("Dead stick") && height_m(it.now()) < 10.0);
    student.hold(Sticks::idle().throttle(0.6), never);
    student.assert_failed("opened the throttle to #%", 60.0, 0.0);
}

#[test]
fn loop_pulling_with_a_wing_down() {
    let mut student = running_in("loop");
    let pull = Sticks::idle().throttle(0.6).elevator(0.3);
    student.hold(pull.elevator(0.0).aileron(-0.3), |it| bank_deg(it.now()) < -42.0);
    student.hold(pull, |it| bank_deg(it.now()).abs() > 90.0).states.clear();
    student.hold(pull.throttle(0.2), |it| bank_deg(it.now()).abs() < 90.0);
    student.keep(Holds::level(), never);
    let tilt_deg =
        |it: &AircraftState| libm::asin((it.attitude.world_from_body * DVec3::Y).z.abs()).to_degrees();
    student.assert_failed("had the wings #° off level", student.most(tilt_deg), 2.0);
}

#[test]
fn roll_holding_up_elevator_through_it() {
    let mut student = running_in("roll");
    student.hold(full_power().aileron(0.6), |it| bank_deg(it.now()) > 110.0);
    student.hold(full_power().aileron(0.6).elevator(0.35), |it| (-90.0..0.0).contains(&bank_deg(it.now())));
    student.keep(Holds::level(), never);
    student.assert_failed("let the nose drop #°", student.most(|it| -pitch_deg(it)), 0.6);
}

#[test]
fn stall_turn_a_climb_that_is_not_vertical() {
    let mut student = running_in("stall-turn");
    student.hold(full_power().elevator(0.25), |it| pitch_deg(it.now()) > 53.0);
    student
        .keep(Holds::level().pitch(1.0).throttle(0.0).no_slower_than(0.0), |it| it.now().airspeed_m_s < 12.0);
    student.hold(Sticks::idle().throttle(0.5).rudder(-1.0), |it| pitch_deg(it.now()) < -30.0);
    student.keep(Holds::level(), never);
    student.assert_failed("climbed #° short of the vertical", 90.0 - student.most(pitch_deg), 0.6);
}

#[test]
fn spin_a_late_recovery() {
    let mut student = Student::airborne("spin");
    student.keep(Holds::level().throttle(0.0).no_slower_than(0.0), |it| it.now().airspeed_m_s < 11.5);
    student.states.clear();
    student.hold(Sticks::idle().elevator(1.0).rudder(-1.0), |it| spun_deg(&it.states) < -3.0 * 360.0);
    student.hold(Sticks::idle().elevator(-0.3).rudder(1.0), |it| it.now().rates_body_rad_s.z > -0.5);
    student.keep(Holds::level(), never);
    student.assert_failed("spun #° past two turns", -spun_deg(&student.states) - 720.0, 15.0);
    assert!(student.has_heard("Opposite rudder"));
}
