//! Signals, slow motion and ghosts.

use glam::DVec3;
use tipstall_protocol::{Holder, Speed, Tone};
use tipstall_sound::Signal;

use crate::analysis::{Track, assert_near};
use crate::rig::{Cue, Rig, SOUND_M_S};

/// In a pause, when nothing else sounds.
fn signalled(signal: Signal, gain: f32) -> Track {
    Rig { rate_hz: 16_000, ..Rig::stock("trainer") }.left(1.2, |cue| {
        (cue.snapshot.paused, cue.mix.gain) = (true, gain);
        cue.signal = Some(signal).filter(|_| cue.time_s == 0.0);
    })
}

/// Of each note, in semitones from concert A.
fn tune(signal: Signal) -> Vec<i32> {
    let sound = signalled(signal, 1.0);
    let notes = (0..6).map(|beat| 0.18 * f64::from(beat)).map(|at_s| sound.during(at_s + 0.08..at_s + 0.13));
    let pitches_hz = notes.filter(|note| note.rms() > 0.03).map(|note| note.strongest_hz(200.0..1500.0));
    pitches_hz.map(|hz| (12.0 * libm::log2(hz / 440.0)).round() as i32).collect()
}

#[test]
fn each_signal_has_its_own_tune_which_goes_the_way_that_it_asks() {
    let hints = [Tone::Up, Tone::Down, Tone::Good, Tone::Bad, Tone::Next, Tone::Warning].map(Signal::Hint);
    let others = [Signal::HandedTo(Holder::Student), Signal::HandedTo(Holder::Instructor), Signal::Countdown];
    let tunes: Vec<Vec<i32>> = hints.into_iter().chain(others).map(tune).collect();
    assert!(tunes[0].len() == 3 && tunes[0].is_sorted_by(|a, b| a < b), "{tunes:?}");
    assert!(tunes[1].len() == 3 && tunes[1].is_sorted_by(|a, b| a > b), "{tunes:?}");
    for (index, tune) in tunes.iter().enumerate() {
        assert!(!tune.is_empty() && !tunes[..index].contains(tune), "{tunes:?}");
    }
}

#[test]
fn a_signal_ends_and_a_muted_one_is_not_heard() {
    assert!(signalled(Signal::Countdown, 1.0).during(0.6..1.2).peak() < 1e-5);
    assert_eq!(signalled(Signal::Countdown, 0.0).peak(), 0.0);
}

#[test]
fn in_slow_motion_a_motor_keeps_its_note_and_is_shifted_by_the_speed_that_is_seen() {
    let sound = Rig::stock("trainer").steady(|cue| {
        cue.run(9000.0).travel(DVec3::X * 60.0, DVec3::NEG_X * 10.0);
        (cue.ours().velocity_ned_m_s.x, cue.snapshot.training.speed) = (-20.0, Speed::HALF);
    });
    // Two blades at 150 turns a second, from a source that closes at 10 m/s.
    assert_near(sound.strongest_hz(250.0..350.0), 300.0 * SOUND_M_S / (SOUND_M_S - 10.0), 1.0);
}

#[test]
fn a_ghost_is_silent() {
    let heard =
        |is_ghost| Rig::stock("trainer").steady(|cue: &mut Cue| cue.run(9000.0).ours().ghost = is_ghost);
    assert!(heard(false).peak() > 0.01 && heard(true).peak() == 0.0);
}
