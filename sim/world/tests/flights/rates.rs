//! The same sticks give the same flight at any tick rate.

use tipstall_protocol::{AircraftState, Command, Launch, PilotInput, Sticks};
use tipstall_store::Kind;

use crate::harness::{Flight, fleet, stock};

const RATES_HZ: [u32; 3] = [250, 500, 1000];
const REFERENCE_HZ: u32 = 2000;
/// At 250 Hz: the share of the distance flown, degrees of attitude, and the share of the airspeed.
/// The steps are of the first order, so each doubling of the rate must halve them.
const TOLERANCES: [f64; 3] = [0.015, 3.0, 0.015];

/// Each leg is held for a second, which every rate divides.
fn fly(aircraft: &str, launch: Launch, legs: &[Sticks], rate_hz: u32) -> (AircraftState, f64) {
    let mut flight =
        Flight::new(&stock(Kind::Aircraft, aircraft), &stock(Kind::Field, "flat"), launch, rate_hz);
    // Arming the motor in a pause takes no time, of which a tick would be more at one rate than another.
    flight.command(Command::Pause);
    flight.tick(PilotInput::live(Sticks::idle()));
    flight.command(Command::Resume);
    let mut flown_m = 0.0;
    for sticks in legs.iter().flat_map(|sticks| std::iter::repeat_n(sticks, rate_hz as usize)) {
        flight.tick(PilotInput::live(*sticks));
        flown_m += flight.now().velocity_ned_m_s.length() / f64::from(rate_hz);
    }
    assert!(!flight.now().damaged, "{aircraft} at {rate_hz} Hz");
    (flight.now().clone(), flown_m)
}

fn assert_agreement(aircraft: &[String], launch: Launch, legs: &[Sticks]) {
    let mut worst = RATES_HZ.map(|_| [0.0_f64; 3]);
    for name in aircraft {
        let (reference, flown_m) = fly(name, launch, legs, REFERENCE_HZ);
        for (rate_hz, worst) in RATES_HZ.into_iter().zip(&mut worst) {
            let (end, _) = fly(name, launch, legs, rate_hz);
            let errors = [
                end.position_ned_m.distance(reference.position_ned_m) / flown_m,
                end.attitude.world_from_body.angle_between(reference.attitude.world_from_body).to_degrees(),
                (end.airspeed_m_s / reference.airspeed_m_s - 1.0).abs(),
            ];
            *worst = std::array::from_fn(|index| worst[index].max(errors[index]));
        }
    }
    for (rate_hz, worst) in RATES_HZ.into_iter().zip(worst) {
        println!("The worst at {rate_hz} Hz: {worst:.4?}");
        let allowed = TOLERANCES.map(|tolerance| tolerance * 250.0 / f64::from(rate_hz));
        assert!(
            worst.iter().zip(allowed).all(|(error, allowed)| *error < allowed),
            "{worst:?} at {rate_hz} Hz"
        );
    }
}

#[test]
fn every_aircraft_pulls_rolls_and_yaws_alike() {
    let cruise = Sticks::idle().throttle(0.5);
    let legs = [cruise, cruise.elevator(0.15), cruise.aileron(0.3), cruise.aileron(-0.3), cruise.rudder(0.3)];
    assert_agreement(&fleet(), Launch::Air, &legs);
}

#[test]
fn the_trainer_takes_off_alike() {
    assert_agreement(&["trainer".to_owned()], Launch::Runway, &[Sticks::idle().throttle(1.0); 5]);
}
