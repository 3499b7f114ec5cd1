//! A short tune for each signal. They differ in shape as well as in pitch, and none is a vario's beep.

use tipstall_protocol::{Holder, Tone};

use crate::Signal;
use crate::dsp::{BLOCK, Harmonics, Stereo, Studio};

/// From the start of one note to the next, and the share of that which sounds.
const BEAT_S: f32 = 0.18;
const SOUNDING_SHARE: f32 = 0.6;
/// A bell's harmonics, at full volume. It must be heard over an engine that is near.
const LEVELS: [f32; 3] = [0.16, 0.05, 0.015];

#[derive(Default)]
pub(super) struct Chime {
    notes_hz: &'static [f32],
    gain: f32,
    played_s: f32,
    tone: Harmonics<3>,
}

impl Chime {
    /// It takes the place of any that is still playing.
    pub(super) fn begin(&mut self, signal: Signal, gain: f32) {
        (self.notes_hz, self.gain, self.played_s) = (notes_hz(signal), gain, 0.0);
    }

    pub(super) fn add(&mut self, studio: &Studio, out: &mut Stereo) {
        let beats = self.played_s / BEAT_S;
        let note_hz = self.notes_hz.get(beats as usize).copied();
        self.played_s += note_hz.map_or(0.0, |_| studio.block_s());
        let levels =
            note_hz.filter(|_| beats.fract() < SOUNDING_SHARE).map(|_| LEVELS.map(|it| it * self.gain));
        let mut tone = [0.0; BLOCK];
        self.tone.add(note_hz.unwrap_or_default(), levels, studio, &mut tone);
        for ear in out {
            ear.iter_mut().zip(tone).for_each(|(sample, tone)| *sample += tone);
        }
    }
}

fn notes_hz(signal: Signal) -> &'static [f32] {
    match signal {
        Signal::Hint(Tone::Up) => &[523.0, 659.0, 784.0],
        Signal::Hint(Tone::Down) => &[784.0, 659.0, 523.0],
        Signal::Hint(Tone::Warning) => &[1175.0; 3],
        Signal::Hint(Tone::Good) => &[784.0, 1047.0],
        Signal::Hint(Tone::Bad) => &[330.0, 247.0],
        Signal::Hint(_) => &[880.0],
        Signal::HandedTo(Holder::Student) => &[440.0, 880.0],
        Signal::HandedTo(_) => &[1319.0, 988.0, 1319.0, 988.0],
        Signal::Countdown => &[587.0],
    }
}
