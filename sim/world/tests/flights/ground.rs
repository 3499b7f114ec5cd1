//! On the ground: standing, taxiing, and the rule that keeps the motor off.

use tipstall_protocol::{Command, GRAVITY_M_S2, Launch, PilotInput, Sticks};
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
