//! Stuck and reversed servos, trims that are out, and a lost link.

use tipstall_protocol::{Axis, Command, Fault, Function, Launch, Link, PilotInput, Sticks};

use crate::harness::{Flight, bank_deg, most};
use crate::{airframe, command, number_in};

fn direct(given: &[f64]) -> Sticks {
    let mut sticks = Sticks::idle();
    sticks.direct = Some(std::array::from_fn(|index| Some(given.get(index).copied().unwrap_or(0.0))));
    sticks
}

#[track_caller]
fn assert_same_angles(seen: &[f64], expected: &[f64]) {
    assert!(seen.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{seen:?} is not {expected:?}");
}

#[test]
fn a_stuck_servo_stays_where_it_was_by_sticks_in_direct_mode_and_in_failsafe_while_the_rest_move() {
    let servos = airframe("trainer").servos;
    for (part, stuck) in [("elevator", "elevator"), ("left aileron", "left wing aileron")] {
        let mut healthy = Flight::of("trainer", Launch::Runway);
        let before = healthy.servos_deg(Sticks::idle().aileron(0.4).elevator(0.4));
        let mut flight = healthy.with(&format!("stuck-servo:{part}"));
        assert_eq!(flight.told().1, format!("the {stuck} is stuck"));
        let pushed = Sticks::idle().aileron(-1.0).elevator(-1.0).rudder(1.0);
        for input in [PilotInput::live(pushed), PilotInput::live(direct(&[1.0, 1.0])), PilotInput::failsafe()]
        {
            for _ in 0..100 {
                flight.tick(input);
                healthy.tick(input);
            }
            for (index, servo) in servos.iter().enumerate() {
                let [seen, free] = [&flight, &healthy].map(|it| it.now().servos_rad[index].to_degrees());
                assert_eq!(
                    seen,
                    if servo.name.ends_with(stuck) { before[index] } else { free },
                    "{}",
                    servo.name
                );
            }
        }
        flight.command(Command::Mend);
        assert_same_angles(&flight.servos_deg(pushed), &healthy.servos_deg(pushed));
    }
}

#[test]
fn a_control_check_shows_the_reversed_control_alone_going_the_wrong_way_whatever_the_mix() {
    for aircraft in ["trainer", "flying-wing", "slope-racer", "discus-glider"] {
        for axis in [Axis::Roll, Axis::Pitch] {
            // Its throttle is where a glider's brake is closed, and nobody throws it.
            let mut healthy = Flight::of(aircraft, Launch::Hand);
            let mut flight = healthy.with(&format!("reversed-servo:{}", axis.control_name()));
            let rest = Sticks::idle().throttle(0.5);
            assert_same_angles(&flight.servos_deg(rest), &healthy.servos_deg(rest));
            for moved in Axis::ALL {
                let meant = if moved == axis { -0.4 } else { 0.4 };
                let [seen, expected] = [(&mut flight, 0.4), (&mut healthy, meant)]
                    .map(|(flight, stick)| flight.servos_deg(rest.with(moved, stick)));
                assert_same_angles(&seen, &expected);
            }
        }
    }
}

#[test]
fn a_reversed_rudder_is_wrong_for_every_stick_that_works_it_and_so_is_a_servo_in_direct_mode() {
    let mut healthy = Flight::of("park-flyer", Launch::Hand);
    let mut flight = healthy.with("reversed-servo:rudder");
    assert_same_angles(
        &flight.servos_deg(Sticks::idle().aileron(0.5)),
        &healthy.servos_deg(Sticks::idle().aileron(-0.5)),
    );

    let mut healthy = Flight::of("trainer", Launch::Runway);
    let mut flight = healthy.with("reversed-servo:elevator");
    assert_same_angles(&flight.servos_deg(direct(&[0.3, 0.5])), &healthy.servos_deg(direct(&[0.3, -0.5])));
}

#[test]
fn self_levelling_rolls_a_model_with_reversed_ailerons_over() {
    let steepest_deg = |mut flight: Flight, nudge| {
        flight.hold(flight.cruise().aileron(nudge)).for_s(0.3);
        flight.command(Command::SetLevelling { on: true });
        most(&flight.hold(flight.cruise()).for_s(3.0), |now| bank_deg(now).abs())
    };
    let healthy = Flight::aloft("trainer");
    assert!(steepest_deg(healthy.with("reversed-servo:aileron"), -0.3) > 90.0);
    assert!(steepest_deg(healthy, 0.3) < 20.0);
}

#[test]
fn autotrim_finds_the_clicks_that_a_trim_is_out_by() {
    let mut healthy = Flight::aloft("trainer");
    healthy.command(Command::SetAutotrim { on: true });
    for (index, control) in ["aileron", "elevator"].into_iter().enumerate() {
        let mut flight = healthy.with(&format!("out-of-trim:{control}"));
        let detail = flight.told().1;
        let sign = if detail.contains("right") || detail.contains(" up ") { 1.0 } else { -1.0 };
        let out_clicks = sign * number_in(&detail);
        flight.hold(flight.cruise()).for_s(12.0);
        let learned = f64::from(flight.now().aids.learned_clicks[index]);
        println!("{detail}: autotrim shows {learned}");
        assert!(out_clicks.abs() >= 6.0 && (learned + out_clicks).abs() <= 2.0, "{detail}: {learned}");
    }
}

#[test]
fn a_lost_link_is_a_failsafe_that_holds_the_flaps_for_a_few_seconds_and_leaves_the_motor_armed() {
    let mut flight = Flight::aloft("warbird");
    let flaps = Sticks::idle().set(Function::Flaps, 0.5);
    flight.hold(flaps.throttle(0.6)).for_s(0.2);
    flight.command(command("link-loss"));
    let wanted = Sticks::idle().throttle(1.0).aileron(0.1);
    flight.hold(wanted).for_s(1.0);
    let now = flight.now();
    assert_eq!((now.link, now.sticks, now.power.current_a), (Link::Failsafe, flaps, 0.0));
    assert_eq!(now.faults.known, [Fault::LinkLoss]);
    assert!(flight.hold(wanted).until(|now| now.link == Link::Ok, 3.01) > 0.99);
    flight.hold(wanted).until(|now| now.power.current_a > 10.0, 0.5);
    assert!(flight.now().sticks == wanted && flight.now().faults.known.is_empty());
}
