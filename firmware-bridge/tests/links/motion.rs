use glam::DVec3;
use tipstall_firmware_bridge::cockpit::Motion;
use tipstall_protocol::AircraftState;

use crate::pose::{GRAVITY, assert_near, banked};

/// Heave in g, roll rate in degrees a second, and roll in degrees, fifty times a second.
fn followed(motion: &mut Motion, state: &AircraftState, is_stopped: bool, seconds: usize) -> Vec<DVec3> {
    let felt = (0..50 * seconds).map(|_| motion.follow(state, is_stopped, 0.02));
    felt.map(|it| {
        DVec3::new(
            -it.specific_force_body_m_s2.z / GRAVITY.z,
            it.rates_body_rad_s.x.to_degrees(),
            it.attitude.roll_rad.to_degrees(),
        )
    })
    .collect()
}

fn violent(way: f64) -> AircraftState {
    let mut state = banked();
    (state.specific_force_body_m_s2.z, state.rates_body_rad_s.x, state.attitude.roll_rad) =
        (-200.0 * way, 12.0 * way, 1.4 * way);
    state
}

#[test]
fn gentle_motion_passes_and_violent_motion_is_clamped() {
    let settled =
        |state: &AircraftState| followed(&mut Motion::default(), state, false, 3).pop().unwrap().to_array();
    assert_near(settled(&banked()), &[0.9254, 5.0, 20.0], 1e-4);
    assert_near(settled(&violent(1.0)), &[2.0, 90.0, 30.0], 1e-9);
    assert_near(settled(&violent(f64::NAN)), &[1.0, 0.0, 0.0], 1e-9);
}

#[test]
fn it_takes_two_seconds_to_rest_after_a_crash_a_reset_or_a_rewind() {
    type Upset = fn(&mut AircraftState);
    let upsets: [(Upset, bool); 4] = [
        (|state| state.crashed = true, false),
        (|state| state.resets += 1, false),
        (|state| state.position_ned_m.x -= 100.0, false),
        (|_| {}, true),
    ];
    for (upset, is_stopped) in upsets {
        let (mut motion, mut after) = (Motion::default(), violent(-1.0));
        followed(&mut motion, &violent(1.0), false, 3);
        upset(&mut after);
        let ramp = followed(&mut motion, &after, is_stopped, 2);
        assert_near(ramp[49].to_array(), &[1.5, 45.0, 15.0], 1e-6);
        assert_near(ramp[98].to_array(), &[1.01, 0.9, 0.3], 1e-6);
    }
}
