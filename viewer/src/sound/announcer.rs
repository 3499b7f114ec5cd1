//! Gives each cue to the voice or to the synthesizer.

use tipstall_sound::Signal;

use super::settings::Hints;
use super::voice::{PROGRAMS, Voice};
use crate::training::Cue;

#[derive(Default)]
pub(super) struct Announcer {
    /// Started when there is first something to say.
    voice: Option<Voice>,
    was_speaking: bool,
}

impl Announcer {
    /// Returns what the synthesizer should begin to play. A hand-over comes before any hint.
    pub(super) fn announce(&mut self, cues: &[Cue], hints: Hints, volume_percent: f32) -> Option<Signal> {
        let is_speaking = hints == Hints::Speech && volume_percent > 0.0;
        if std::mem::replace(&mut self.was_speaking, is_speaking) && !is_speaking {
            self.voice.iter().for_each(Voice::hush);
        }
        let (mut signal, mut tone) = (None, self.voice.as_mut().and_then(Voice::unspoken));
        for cue in cues {
            match cue {
                Cue::Signal(it) => signal = Some(*it),
                Cue::Words(words, its_tone) => match self.voice_if(is_speaking) {
                    Some(voice) => voice.say(words, *its_tone, volume_percent),
                    None => tone = Some(*its_tone),
                },
            }
        }
        signal.or(tone.filter(|_| hints != Hints::Off).map(Signal::Hint))
    }

    fn voice_if(&mut self, is_wanted: bool) -> Option<&Voice> {
        if is_wanted && self.voice.is_none() {
            self.voice = Voice::start(PROGRAMS).ok();
        }
        self.voice.as_ref().filter(|_| is_wanted)
    }
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::{Holder, Tone};

    use super::*;

    #[test]
    fn a_hand_over_is_always_sounded_and_nothing_is_spoken_unless_it_is_wanted() {
        let (mut announcer, taken) = (Announcer::default(), Signal::HandedTo(Holder::Instructor));
        let cues = [Cue::Signal(taken), Cue::Words("higher".to_owned(), Tone::Up)];
        assert_eq!(announcer.announce(&cues, Hints::Off, 90.0), Some(taken));
        assert_eq!(announcer.announce(&cues, Hints::Tones, 90.0), Some(taken));
        assert_eq!(announcer.announce(&cues[1..], Hints::Off, 90.0), None);
        assert_eq!(announcer.announce(&cues[1..], Hints::Tones, 90.0), Some(Signal::Hint(Tone::Up)));
        announcer.announce(&cues, Hints::Speech, 0.0);
        assert!(announcer.voice.is_none());
    }
}
