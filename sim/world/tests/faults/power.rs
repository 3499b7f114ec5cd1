//! Dead sticks and weak batteries.

use tipstall_protocol::{Command, Fault, Launch, Sticks};

use crate::airframe;
use crate::harness::Flight;

fn full() -> Sticks {
    Sticks::idle().throttle(1.0)
}

#[test]
fn with_a_dead_stick_a_motor_windmills_and_the_model_glides_as_with_the_throttle_closed() {
    let mut healthy = Flight::aloft("trainer");
    let mut dead = healthy.with("dead-stick");
    assert_eq!((dead.told().0, &dead.now().faults.known[..]), (Fault::DeadStick, &[Fault::DeadStick][..]));
    healthy.news_in(0.0);
    // Closing the throttle arms a speed controller afresh, but not this one.
    dead.hold(Sticks::idle()).for_s(1.0);
    dead.hold(full()).for_s(3.0);
    healthy.hold(Sticks::idle()).for_s(4.0);
    let power = &dead.now().power;
    assert!(power.current_a == 0.0 && power.thrust_n < 0.0 && power.propellers_rpm[0] > 500.0, "{power:?}");
    assert!(dead.now().position_ned_m.distance(healthy.now().position_ned_m) < 0.2);
}

#[test]
fn a_dead_engine_stops_and_no_starter_lights_it_until_it_is_mended() {
    for launch in [Launch::Air, Launch::Runway] {
        let mut flight = Flight::of("sport", launch).with("dead-stick");
        flight.hold(Sticks::idle()).for_s(3.0);
        let power = &flight.now().power;
        assert!(power.engines_running == [false] && power.propellers_rpm == [0.0], "{power:?}");
        flight.command(Command::Mend);
        flight.hold(Sticks::idle()).until(|now| now.power.engines_running == [true], 1.5);
    }
}

#[test]
fn a_weak_battery_sags_three_times_as_far_and_soon_cuts_the_motor() {
    let resistance_ohm = airframe("trainer").batteries[0].resistance_ohm;
    let mut flight = Flight::aloft("trainer").with("weak-battery");
    flight.hold(Sticks::idle()).for_s(0.1);
    let resting = flight.now().power.clone();
    assert!((resting.charge_left - 0.12).abs() < 1e-3 && resting.battery_v < 3.0 * 3.7, "{resting:?}");
    flight.hold(full()).for_s(0.6);
    let loaded = flight.now().power.clone();
    let ohm = (resting.battery_v - loaded.battery_v) / loaded.current_a;
    assert!((ohm / resistance_ohm - 3.0).abs() < 0.3, "{ohm} against {resistance_ohm}");

    // What is left would give that current for this long, if it could all be used.
    let longest_s = 0.12 * 2.2 * 3600.0 / loaded.current_a;
    let lasted_s =
        flight.hold(Sticks::idle().throttle(0.9)).until(|now| now.power.low_voltage, 1.5 * longest_s);
    println!("the trainer's weak battery cuts after {lasted_s:.0} s at 90% throttle");
    let used = resting.charge_left - flight.now().power.charge_left;
    flight.command(Command::Mend);
    assert!((flight.now().power.charge_left - (1.0 - used)).abs() < 1e-3);
}
