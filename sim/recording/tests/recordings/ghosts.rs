//! One flight out of a recording.

use tipstall_protocol::{AircraftState, BodyPose, Command, Launch, Sticks};
use tipstall_recording::Ghost;

use crate::rig::{Outing, cruise, opened};

fn seen(ghost: &Ghost, since_s: f64) -> AircraftState {
    let mut state = AircraftState::default();
    ghost.describe(since_s, &mut state, &mut BodyPose::default());
    state
}

#[test]
fn it_leaves_out_the_wait_on_the_strip_and_a_crash_that_was_rewound_and_ends_at_the_reset() {
    let mut outing = Outing::new(Launch::Runway, 250);
    outing.hold(Sticks::idle(), 5.0);
    while !Ghost::has_set_off(outing.ours()) {
        outing.step(Sticks::idle().throttle(1.0));
    }
    let set_off_s = outing.frame.snapshot.time_s;
    outing.hold(Sticks::idle().throttle(1.0), 7.0);
    let climbing_s = outing.frame.snapshot.time_s;
    outing.dive_until_broken();
    outing.rewind(outing.frame.snapshot.time_s - climbing_s);
    outing.hold(cruise(), 3.0);
    let (since_s, position) = (outing.frame.snapshot.time_s - set_off_s, outing.ours().position_ned_m);
    outing.hold(cruise(), 1.0);
    outing.command(Command::SetLaunch { launch: Launch::Air });
    let second_s = outing.recorder.length().as_secs_f64();
    outing.hold(cruise(), 2.0);
    let mut recording = opened(&outing.finish());

    let ghost = Ghost::of(&mut recording, 0.0).unwrap();
    // It is a state apart at most, which is under a metre.
    assert!(seen(&ghost, since_s).position_ned_m.distance(position) < 1.0);
    assert!(seen(&ghost, 0.0).position_ned_m.z > -1.0 && seen(&ghost, since_s + 1.1).away);
    assert!(seen(&Ghost::of(&mut recording, second_s + 1.0).unwrap(), 0.0).position_ned_m.z < -99.0);
    assert!(
        Ghost::of(&mut recording, 1000.0)
            .err()
            .unwrap()
            .to_string()
            .contains("nothing is flown after 1000 s")
    );
}
