//! Landing on hills, and flying into them.

use tipstall_protocol::{AircraftState, Launch, PilotInput, Sticks};
use tipstall_store::{Document, Kind};

use crate::harness::{Flight, steer, stock};

/// The trainer, heading north toward `hills` in calm air.
fn toward(hills: &str, launch: Launch, rate_hz: u32) -> Flight {
    let site = "format = 1\nname = 'Hills'\npilot = { east_m = 9 }\nstrip = { length_m = 10, width_m = 10 }";
    let field = Document::new("hills", &format!("{site}\nhills = [{hills}]"));
    let mut flight = Flight::new(&stock(Kind::Aircraft, "trainer"), &field, launch, rate_hz);
    flight.tick(PilotInput::live(Sticks::idle()));
    flight
}

fn is_at_rest(now: &AircraftState) -> bool {
    now.on_ground && now.velocity_ned_m_s.length() < 0.002
}

#[test]
fn it_lands_on_a_gentle_slope_below_the_strip_and_stays_there() {
    let mut flight =
        toward("{ height_m = 6, length_m = 12, width_m = 400, face_m = 150 }", Launch::Hand, 1000);
    flight.fly(|now| steer(now, 0.0, 3.0).throttle(1.0)).until(|now| !now.in_hand, 5.0);
    flight.fly(|now| steer(now, 0.0, 0.0)).until(is_at_rest, 40.0);
    flight.hold(Sticks::idle()).for_s(2.0);
    let states = flight.hold(Sticks::idle()).for_s(3.0);
    assert!(states.iter().all(|now| now.position_ned_m.distance(states[0].position_ned_m) < 1e-3));
    let below_strip_m = flight.now().position_ned_m.z + flight.now().height_above_ground_m;
    assert!((0.2..5.9).contains(&below_strip_m), "{:?}", flight.now());
    assert!(flight.now().gear.iter().all(|wheel| wheel.load_n > 0.0), "{:?}", flight.now());
}

#[test]
fn a_crash_into_a_steep_face_stays_on_the_surface_and_repeats_from_a_snapshot() {
    for rate_hz in [250, 1000] {
        let mut flight =
            toward("{ north_m = 230, height_m = 160, width_m = 400, face_m = 220 }", Launch::Air, rate_hz);
        let cruise = flight.cruise();
        flight.hold(cruise).until(|now| now.on_ground, 30.0);
        assert!(flight.now().position_ned_m.z < -70.0);
        flight.hold(Sticks::idle()).for_s(0.2);

        let mut copy = flight.clone();
        let states = flight.hold(Sticks::idle()).for_s(4.0);
        assert!(states.iter().all(|now| (-0.03..3.0).contains(&now.height_above_ground_m)));
        assert!(flight.now().position_ned_m.z > states[0].position_ned_m.z + 2.0, "it should slide down");
        copy.hold(Sticks::idle()).for_s(4.0);
        assert_eq!(copy.now().position_ned_m, flight.now().position_ned_m);
    }
}
