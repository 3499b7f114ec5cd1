//! On the ground: standing, taxiing, and the rule that keeps the motor off.

use tipstall_protocol::{AircraftState, Command, Function, GRAVITY_M_S2, Launch, PilotInput, Sticks};
use tipstall_store::Kind;

use crate::harness::{Flight, stock};

fn motor_runs(flight: &mut Flight) -> bool {
    flight.hold(Sticks::idle().throttle(1.0)).for_s(0.3);
    flight.now().power.current_a > 0.0
}

#[test]
fn parked_it_stands_still_with_its_weight_on_its_wheels() {
    let mut flight = Flight::parked();
    flight.hold(Sticks::idle()).for_s(4.0);
    let states = flight.hold(Sticks::idle()).for_s(20.0);
    assert!(states.iter().all(|now| now.position_ned_m.distance(states[0].position_ned_m) < 1e-5));
    let weight_n = flight.world.trim(0).unwrap().craft.mass().kg * GRAVITY_M_S2;
    assert!((flight.now().gear.iter().map(|wheel| wheel.load_n).sum::<f64>() - weight_n).abs() < 1e-3);
}

#[test]
fn it_taxis_round_the_circle_that_its_nose_wheel_sets() {
    let mut flight = Flight::parked();
    flight.fly(|now| Sticks::idle().rudder(1.0).throttle(0.3 + 0.3 * (1.0 - now.airspeed_m_s))).for_s(6.0);
    let now = flight.now();
    // The wheelbase is 0.277 m.
    let expected_m = 0.277 / libm::tan(now.servos_rad[5]);
    let radius_m = now.airspeed_m_s / now.rates_body_rad_s.z;
    assert!((radius_m / expected_m - 1.0).abs() < 0.2, "{radius_m} m against {expected_m} m");
}

#[test]
fn the_motor_stays_off_until_a_real_low_throttle_has_been_seen() {
    for launch in [Launch::Runway, Launch::Air] {
        let mut flight =
            Flight::new(&stock(Kind::Aircraft, "trainer"), &stock(Kind::Field, "flat"), launch, 1000);
        flight.tick(PilotInput::waiting());
        flight.tick(PilotInput::failsafe());
        assert!(!motor_runs(&mut flight));
        flight.tick(PilotInput::live(Sticks::idle()));
        assert!(motor_runs(&mut flight));
    }
}

#[test]
fn a_reset_on_the_ground_needs_a_low_throttle_again_but_one_in_the_air_does_not() {
    for (launch, runs) in [(Launch::Runway, false), (Launch::Hand, false), (Launch::Air, true)] {
        let mut flight = Flight::trainer(launch);
        assert!(motor_runs(&mut flight));
        flight.command(Command::Reset);
        assert_eq!(motor_runs(&mut flight), runs);
    }
}

#[test]
fn failsafe_cuts_the_motor_and_the_links_return_restores_it() {
    let mut flight = Flight::airborne();
    assert!(motor_runs(&mut flight));
    flight.tick(PilotInput::failsafe());
    assert_eq!(flight.now().power.current_a, 0.0);
    assert!(motor_runs(&mut flight));
}

/// From 8 m/s on the strip, the distance that the twin takes to stop.
fn stopping_m(sticks: Sticks) -> f64 {
    let mut flight =
        Flight::new(&stock(Kind::Aircraft, "twin"), &stock(Kind::Field, "flat"), Launch::Runway, 1000);
    flight.hold(Sticks::idle()).for_s(0.5);
    flight.hold(Sticks::idle().throttle(0.8).elevator(-0.2)).until(|now| now.airspeed_m_s > 8.0, 6.0);
    let start = flight.now().position_ned_m;
    flight.hold(sticks).until(|now| now.velocity_ned_m_s.x < 0.05, 15.0);
    assert!(!flight.now().damaged);
    flight.now().position_ned_m.distance(start)
}

#[test]
fn wheel_brakes_and_reverse_thrust_each_shorten_the_roll() {
    let rolling_m = stopping_m(Sticks::idle());
    let braked_m = stopping_m(Sticks::idle().set(Function::Brake, 1.0));
    let reversed_m = stopping_m(Sticks::idle().set(Function::Reverse, 1.0).throttle(1.0));
    println!("stopping: {rolling_m:.1} m rolling, {braked_m:.1} m braked, {reversed_m:.1} m in reverse");
    // No brake can beat the grass's grip of 0.55 g, which would take 5.9 m.
    assert!((5.0..0.6 * rolling_m).contains(&braked_m) && reversed_m < 0.6 * rolling_m);
}

#[test]
fn raising_the_wheels_saves_drag_in_the_air_and_drops_the_model_on_its_belly_on_the_ground() {
    let after_4_s = |launch: Launch, retracts: f64| {
        let mut flight =
            Flight::new(&stock(Kind::Aircraft, "delta"), &stock(Kind::Field, "flat"), launch, 1000);
        flight.hold(Sticks::idle()).for_s(0.5);
        flight.hold(Sticks::idle().set(Function::Retracts, retracts)).for_s(4.0);
        flight.now().clone()
    };
    let [down, up] = [0.0, 1.0].map(|retracts| after_4_s(Launch::Air, retracts));
    let energy_m = |now: &AircraftState| {
        now.height_above_ground_m + now.airspeed_m_s * now.airspeed_m_s / (2.0 * GRAVITY_M_S2)
    };
    assert!(energy_m(&up) > energy_m(&down) + 1.0);
    let [down, up] = [0.0, 1.0].map(|retracts| after_4_s(Launch::Runway, retracts));
    assert!(
        up.height_above_ground_m < down.height_above_ground_m - 0.05
            && up.gear.iter().all(|wheel| wheel.load_n == 0.0)
    );
}
