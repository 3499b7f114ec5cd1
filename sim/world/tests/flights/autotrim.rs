//! Autotrim in flight.

use tipstall_protocol::{AircraftState, Command, Launch, Sticks};
use tipstall_store::Kind;

use crate::harness::{Flight, bank_deg, fleet, most, pitch_deg, steer, stock};

fn airborne(autotrim: bool) -> Flight {
    let mut flight = Flight::airborne();
    flight.command(Command::SetAutotrim { on: autotrim });
    assert_eq!(flight.now().autotrim, autotrim);
    flight
}

#[test]
fn it_stops_the_pitching_and_rolling_that_full_power_brings() {
    let turning = |autotrim| {
        let mut flight = airborne(autotrim);
        let states = flight.hold(Sticks::idle().throttle(1.0)).for_s(4.0);
        most(&states[2500..], |now| now.rates_body_rad_s.length())
    };
    let (without, with) = (turning(false), turning(true));
    assert!(without > 0.15 && with < without / 10.0, "{without} rad/s without, {with} with");
}

#[test]
fn it_holds_a_banked_turn_instead_of_fighting_it() {
    let mut flight = airborne(true);
    // The aid takes the first sticks that it sees as their centres.
    flight.hold(Sticks::idle()).for_s(0.001);
    flight.fly(|now| steer(now, 40.0, 4.0).throttle(0.75)).for_s(3.0);
    let start = flight.now().clone();
    flight.hold(Sticks::idle().throttle(0.75)).for_s(10.0);
    let now = flight.now();
    assert!(
        (bank_deg(now) - bank_deg(&start)).abs() < 5.0 && (pitch_deg(now) - pitch_deg(&start)).abs() < 6.0,
        "{now:?}"
    );
    let turn_rad_s = (now.attitude.world_from_body * now.rates_body_rad_s).z;
    let balanced_rad_s = 9.81 * libm::tan(now.attitude.roll_rad) / now.airspeed_m_s;
    assert!((turn_rad_s / balanced_rad_s - 1.0).abs() < 0.1, "{turn_rad_s} against {balanced_rad_s}");
}

#[test]
fn it_takes_nothing_from_the_pilots_roll() {
    let bank = |autotrim| {
        let mut flight = airborne(autotrim);
        flight.hold(Sticks::idle().aileron(0.5)).for_s(0.3);
        bank_deg(flight.now())
    };
    assert!((bank(true) / bank(false) - 1.0).abs() < 0.1);
}

#[test]
fn it_does_not_stall_a_gliding_model() {
    let mut flight = airborne(true);
    let states = flight.hold(Sticks::idle()).for_s(30.0);
    assert!(
        most(&states, |now| now.velocity_ned_m_s.z) < 2.0 && most(&states, |now| bank_deg(now).abs()) < 10.0
    );
}

#[test]
fn a_small_input_moves_the_nose_its_own_way_whatever_trim_has_been_learned() {
    for (throttle, elevator) in [(1.0, -0.1), (1.0, 0.1), (0.0, 0.12), (0.0, -0.12)] {
        let mut flight = airborne(true);
        flight.hold(Sticks::idle().throttle(throttle)).for_s(8.0);
        let start_deg = pitch_deg(flight.now());
        let states = flight.hold(Sticks::idle().throttle(throttle).elevator(elevator)).for_s(2.0);
        let moved_deg = |now: &AircraftState| (pitch_deg(now) - start_deg) * elevator.signum();
        assert!(states[300..].iter().all(|now| moved_deg(now) > 0.5), "{throttle}, {elevator}");
    }
}

#[test]
fn it_works_about_the_centre_that_the_radios_own_trim_has_set() {
    let mut flight = airborne(true);
    let trimmed = flight.cruise().aileron(0.1);
    flight.hold(trimmed).for_s(6.0);
    assert!(bank_deg(flight.now()).abs() < 5.0, "{:?}", flight.now());
}

#[test]
fn it_calms_every_stock_aircraft_after_a_blip_of_the_sticks_at_cruise_and_at_full_power() {
    for (name, full_power) in fleet().iter().flat_map(|name| [(name, false), (name, true)]) {
        let mut flight =
            Flight::new(&stock(Kind::Aircraft, name), &stock(Kind::Field, "flat"), Launch::Air, 500);
        flight.command(Command::SetAutotrim { on: true });
        flight.hold(Sticks::idle()).for_s(0.002);
        let centred = if full_power { Sticks::idle().throttle(1.0) } else { flight.cruise() };
        flight.hold(centred).for_s(4.0);
        flight.hold(centred.aileron(0.2).elevator(0.2).rudder(0.2)).for_s(0.1);
        let states = flight.hold(centred).for_s(5.0);
        let last = &states[2000..];
        let swings = [0, 1, 2].map(|axis| {
            most(last, |now| now.rates_body_rad_s[axis]) + most(last, |now| -now.rates_body_rad_s[axis])
        });
        assert!(swings.iter().all(|rad_s| *rad_s < 0.02) && !flight.now().damaged, "{name}: {swings:?}");
    }
}
