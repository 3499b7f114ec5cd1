//! The trainer flies like a trainer, with autotrim off. `--nocapture` prints the figures.

use tipstall_protocol::{AircraftState, Launch, Sticks};

use crate::harness::{Flight, bank_deg, load_g, most, pitch_deg, steer};

#[test]
fn it_cruises_straight_and_level_hands_off() {
    let mut flight = Flight::airborne();
    assert_eq!(flight.world.trim(0).unwrap().unbalanced, None);
    let cruise = flight.cruise();
    flight.hold(cruise).for_s(10.0);
    let now = flight.now();
    println!(
        "cruise: {:.1} m/s at {:.0}% throttle and {:.1} A",
        now.airspeed_m_s,
        100.0 * cruise.throttle,
        now.power.current_a
    );
    assert!((now.height_above_ground_m - 100.0).abs() < 2.0, "{now:?}");
    assert!(bank_deg(now).abs() < 3.0 && (load_g(now) - 1.0).abs() < 0.02, "{now:?}");
}

#[test]
fn it_stalls_between_6_and_9_m_s_and_recovers_hands_off() {
    let mut flight = Flight::airborne();
    // The stalling speed is the least at which the wing could carry the weight: V / sqrt(g).
    let mut elevator = 0.0;
    let slowing = flight.fly(|now| {
        elevator += 0.000_08;
        steer(now, 0.0, 0.0).elevator(elevator)
    });
    let states = slowing.for_s(14.0);
    let one_g_speed = |now: &AircraftState| now.airspeed_m_s / load_g(now).max(0.01).sqrt();
    let stall = states.iter().min_by(|a, b| one_g_speed(a).total_cmp(&one_g_speed(b))).unwrap();
    println!("stall: {:.1} m/s at {:.0}% elevator", one_g_speed(stall), 100.0 * stall.sticks.elevator);
    assert!((6.0..9.0).contains(&one_g_speed(stall)));
    // It is the wing that gave up and not the elevator: the rest of the stick brought less lift.
    assert!(
        stall.sticks.elevator < 0.85 && one_g_speed(flight.now()) > one_g_speed(stall),
        "{:?}",
        flight.now()
    );
    flight.hold(Sticks::idle()).until(|now| now.airspeed_m_s > 11.0 && pitch_deg(now) > -10.0, 6.0);
}

#[test]
fn it_glides_between_6_and_12_to_1() {
    let glide_ratio = |elevator: f64| {
        let mut flight = Flight::airborne();
        let pilot = move |now: &AircraftState| steer(now, 0.0, 0.0).elevator(elevator);
        flight.fly(pilot).for_s(15.0);
        let states = flight.fly(pilot).for_s(15.0);
        let path = flight.now().position_ned_m - states[0].position_ned_m;
        println!(
            "glide: {:.1} to 1 at {:.1} m/s",
            path.truncate().length() / path.z,
            flight.now().airspeed_m_s
        );
        path.truncate().length() / path.z
    };
    assert!([0.0, 0.15].map(glide_ratio).iter().all(|ratio| (6.0..12.0).contains(ratio)));
}

#[test]
fn it_rolls_at_90_to_200_degrees_a_second_either_way() {
    for side in [1.0, -1.0] {
        let mut flight = Flight::airborne();
        let sticks = flight.cruise().aileron(side);
        let states = flight.hold(sticks).for_s(1.0);
        let rate_deg_s = states.iter().map(|now| side * now.rates_body_rad_s.x.to_degrees()).sum::<f64>()
            / states.len() as f64;
        println!("roll: {rate_deg_s:.0} deg/s over the first second");
        assert!((90.0..200.0).contains(&rate_deg_s));
    }
}

#[test]
fn it_comes_back_toward_level_from_30_degrees_of_bank_hands_off() {
    for side in [1.0, -1.0] {
        let mut flight = Flight::airborne();
        let cruise = flight.cruise();
        flight.fly(|now| steer(now, side * 32.0, 2.0).throttle(cruise.throttle)).for_s(3.0);
        assert!(side * bank_deg(flight.now()) > 29.0, "{:?}", flight.now());
        let taken_s = flight.hold(cruise).until(|now| bank_deg(now).abs() < 15.0, 15.0);
        println!("bank halves in {taken_s:.1} s");
        flight.hold(cruise).until(|now| bank_deg(now).abs() < 5.0, 30.0);
    }
}

#[test]
fn each_stick_turns_it_the_way_that_a_pilot_expects() {
    for axis in tipstall_protocol::Axis::ALL {
        let mut flight = Flight::airborne();
        flight.hold(Sticks::idle().with(axis, 0.5)).for_s(0.15);
        let rates = flight.now().rates_body_rad_s;
        assert!(
            rates[axis as usize] > 0.2 && rates.abs().max_position() == axis as usize,
            "{axis:?}: {rates}"
        );
    }
}

#[test]
fn a_servo_takes_time_to_cross_its_throw() {
    let mut flight = Flight::airborne();
    let start_rad = flight.now().servos_rad[0];
    flight.hold(Sticks::idle().aileron(1.0)).for_s(0.0195);
    assert!(((flight.now().servos_rad[0] - start_rad).abs().to_degrees() - 250.0 * 0.02).abs() < 1e-6);
}

#[test]
fn a_hand_launch_waits_for_the_throttle_and_then_climbs_away() {
    let mut flight = Flight::trainer(Launch::Hand);
    let held_ned_m = flight.now().position_ned_m;
    flight.hold(Sticks::idle().throttle(0.4)).for_s(2.0);
    assert!(flight.now().in_hand && flight.now().position_ned_m == held_ned_m);
    let states = flight.hold(Sticks::idle().throttle(0.9)).for_s(3.0);
    assert!(states.iter().all(|now| !now.on_ground) && flight.now().height_above_ground_m > 5.0);
}

#[test]
fn the_battery_sags_runs_down_and_leaves_the_servos_working() {
    let small =
        crate::harness::stock(tipstall_store::Kind::Aircraft, "trainer").text().replace("= 2200", "= 100");
    let field = crate::harness::stock(tipstall_store::Kind::Field, "flat");
    let mut flight = Flight::new(&tipstall_store::Document::new("small", &small), &field, Launch::Air, 1000);
    flight.hold(Sticks::idle()).for_s(0.01);
    let (resting_v, start) = (flight.now().power.battery_v, flight.now().power.charge_left);
    let states = flight.fly(|now| steer(now, 0.0, 5.0).throttle(1.0)).for_s(20.0);
    assert!(resting_v > 12.4 && states[500].power.battery_v < resting_v - 1.0);
    let drawn_mah = states.iter().map(|now| now.power.current_a).sum::<f64>() * 0.001 / 3.6;
    assert!((drawn_mah - 100.0 * (start - flight.now().power.charge_left)).abs() < 1e-6);
    flight.fly(|now| steer(now, 0.0, -2.0).throttle(1.0)).until(|now| now.power.thrust_n < 0.0, 120.0);
    flight.hold(Sticks::idle().aileron(1.0)).until(|now| bank_deg(now) > 45.0, 2.0);
}

#[test]
fn at_full_power_hands_off_it_leaves_the_strip_and_climbs_without_going_over() {
    let mut flight = Flight::parked();
    let states = flight.hold(Sticks::idle().throttle(1.0)).for_s(15.0);
    let steepest_deg = most(&states, pitch_deg);
    println!("hands-off climb: {steepest_deg:.0} degrees at the steepest");
    assert!(steepest_deg < 60.0 && most(&states, |now| bank_deg(now).abs()) < 70.0);
    assert!(flight.now().height_above_ground_m > 30.0, "{:?}", flight.now());
}
