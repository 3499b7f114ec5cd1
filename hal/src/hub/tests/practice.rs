//! The actions for practice: rewind, slow motion, keeping a recording and a dead stick.

use tipstall_protocol::{Fault, Speed};

use super::*;

#[test]
fn rewind_lasts_as_long_as_its_button_is_down_and_ends_if_the_device_is_lost() {
    let (mut bench, radio) = Bench::with_radio("aileron.input = 'x'\nbuttons.rewind = 'button 1'");
    let [held, let_go] = [true, false].map(|held| vec![Command::HoldRewind { held }]);
    bench.press(radio, Input::Button(1), true);
    bench.hub.restart(false, bench.now);
    bench.wait_ms(1000);
    assert_eq!(bench.commands(), held);
    bench.press(radio, Input::Button(1), false);
    assert_eq!(bench.commands(), let_go);
    bench.press(radio, Input::Button(1), true);
    bench.unplug(radio);
    assert_eq!(bench.commands(), [held, let_go].concat());
}

#[test]
fn slow_motion_follows_a_switch_or_is_flipped_by_a_button_and_the_others_happen_once() {
    let (mut bench, radio) = Bench::with_radio(
        "aileron.input = 'x'\nswitches = { slow_motion = 'axis 5', dead_stick = 'axis 6' }
        buttons = { slow_motion = 'button 1', keep_recording = 'button 2' }",
    );
    [1.0, -1.0].into_iter().for_each(|position| bench.set(radio, 5, position));
    [1, 2].into_iter().for_each(|button| bench.tap(radio, Input::Button(button)));
    let [half, real] = [Speed::HALF, Speed::REAL].map(|speed| Command::SetSpeed { speed });
    let keep = Command::KeepRecording { recording: None, keep: true };
    assert_eq!(bench.commands(), [half, real, Command::ToggleSlowMotion, keep]);

    // A switch that is left on does not stop the next flight's motor.
    bench.set(radio, 6, 1.0);
    bench.hub.restart(true, bench.now);
    assert!(matches!(&bench.commands()[..], [Command::Fail(plan)] if plan.fault == Some(Fault::DeadStick)));
}
