//! The pilot's choices of sound.

use tipstall_sound::{Mix, Vario};

use crate::settings::Form;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SoundSettings {
    pub(crate) is_muted: bool,
    pub(super) volume_percent: f32,
    pub(super) hints: Hints,
    vario: Vario,
    vario_volume_percent: f32,
}

/// How a lesson's hints and the no-fly warning are heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hints {
    /// As tones, where the system cannot speak.
    Speech,
    Tones,
    Off,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self {
            is_muted: false,
            volume_percent: 90.0,
            hints: Hints::Speech,
            vario: Vario::Auto,
            vario_volume_percent: 70.0,
        }
    }
}

impl SoundSettings {
    pub(crate) fn describe(&mut self, form: &mut dyn Form) {
        form.slider("sound.volume_percent", "Volume", 0.0..=100.0, &mut self.volume_percent);
        form.switch("sound.mute", "Mute (F9)", &mut self.is_muted);
        let hints = [
            (Hints::Speech, "speech", "Spoken"),
            (Hints::Tones, "tones", "Tones"),
            (Hints::Off, "off", "Silent"),
        ];
        form.choice("sound.hints", "Hints and warnings", &hints, &mut self.hints);
        let varios =
            [(Vario::Auto, "auto", "For gliders"), (Vario::On, "on", "On"), (Vario::Off, "off", "Off")];
        form.choice("sound.vario", "Vario (beeps in a climb)", &varios, &mut self.vario);
        form.slider(
            "sound.vario_volume_percent",
            "Vario volume",
            0.0..=100.0,
            &mut self.vario_volume_percent,
        );
    }

    pub(super) fn mix(&self) -> Mix {
        // Squared, so that a slider's travel is about even to the ear.
        let gain = |percent: f32| (percent / 100.0).powi(2);
        let mut mix = Mix::default();
        mix.gain = if self.is_muted { 0.0 } else { gain(self.volume_percent) };
        (mix.vario, mix.vario_gain) = (self.vario, gain(self.vario_volume_percent));
        mix
    }
}
