//! The simulation is a pure function of its state and inputs, and stays sane for any sticks.

use proptest::prelude::*;
use tipstall_protocol::{Command, Launch, PilotInput, Sticks};
use tipstall_store::Kind;

use crate::harness::{Flight, stock};

const CRASH_TICKS: u64 = 9000;

/// Takes off, thrashes about and crashes, so that every model has had a hand in the state.
fn script(flight: &mut Flight) {
    let time_s = flight.time_s();
    let sticks = match time_s {
        ..0.1 => Sticks::idle(),
        ..3.0 => Sticks::idle().throttle(1.0).elevator(0.15),
        _ => Sticks::idle().throttle(1.0).elevator(-0.5).aileron(0.3 * libm::sin(5.0 * time_s)),
    };
    flight.tick(PilotInput::live(sticks));
}

fn start() -> Flight {
    let mut flight =
        Flight::new(&stock(Kind::Aircraft, "trainer"), &stock(Kind::Field, "club"), Launch::Runway, 1000);
    flight.command(Command::SetAutotrim { on: true });
    flight
}

/// Floats print exactly, and unlike `==` their text tells 0.0 from -0.0.
fn assert_same_bits(a: &Flight, b: &Flight) {
    assert_eq!(format!("{:?}", a.frame), format!("{:?}", b.frame), "first at tick {}", a.frame.snapshot.tick);
}

#[test]
fn two_runs_give_the_same_bits() {
    let (mut first, mut second) = (start(), start());
    for _ in 0..CRASH_TICKS {
        script(&mut first);
        script(&mut second);
        assert_same_bits(&first, &second);
    }
    assert!(first.now().damaged);
}

#[test]
fn a_restored_snapshot_matches_an_unbroken_run() {
    let (mut unbroken, mut snapshots) = (start(), Vec::new());
    for tick in 0..CRASH_TICKS {
        if tick % 700 == 0 {
            snapshots.push(unbroken.clone());
        }
        script(&mut unbroken);
    }
    assert!(snapshots.iter().any(|snapshot| snapshot.now().damaged));
    for mut restored in snapshots {
        while restored.frame.snapshot.tick < CRASH_TICKS {
            script(&mut restored);
        }
        assert_same_bits(&restored, &unbroken);
    }
}

#[test]
fn a_pause_changes_nothing_in_the_flight() {
    let (mut steady, mut interrupted) = (start(), start());
    for tick in 0..3000 {
        if tick == 2000 {
            interrupted.command(Command::Pause);
            (0..500).for_each(|_| script(&mut interrupted));
            interrupted.command(Command::TogglePause);
        }
        script(&mut steady);
        script(&mut interrupted);
    }
    assert_same_bits(&steady, &interrupted);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_sticks_keep_every_piece_finite_above_ground_and_near_the_field(
        moves in prop::collection::vec(prop::array::uniform4(-1.5..1.5_f64), 14),
        launch in prop::sample::select(vec![Launch::Runway, Launch::Hand, Launch::Air]),
        rate_hz in prop::sample::select(vec![250, 1000]),
    ) {
        let mut flight = Flight::new(&stock(Kind::Aircraft, "trainer"), &stock(Kind::Field, "club"), launch, rate_hz);
        flight.tick(PilotInput::live(Sticks::idle()));
        for [aileron, elevator, rudder, throttle] in moves {
            let states = flight.hold(Sticks::idle().aileron(aileron).elevator(elevator).rudder(rudder).throttle(throttle + 1.0)).for_s(1.0);
            prop_assert!(states.iter().all(|now| now.airspeed_m_s < 45.0 && now.height_above_ground_m > -0.02));
            prop_assert!(flight.frame.bodies.iter().all(|body| body.datum_ned_m.length() < 500.0 && body.datum_ned_m.z < 1.2));
        }
    }
}
