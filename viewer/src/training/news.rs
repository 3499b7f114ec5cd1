//! What has just happened, as messages that pass and as cues to be heard.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use tipstall_protocol::{Debrief, Happening, Tone};
use tipstall_sound::Signal;

use super::Trespass;
use crate::connection::{Session, Shown};
use crate::keyboard;
use crate::settings::Settings;
use crate::theme::{CAUTION, DANGER, GOOD, TEXT, sentence};

/// How often a model that stays behind the no-fly line is warned.
const NAGGING_S: f64 = 4.0;

/// A countdown that has not moved for this long is waiting on a pause.
const STUCK_S: f64 = 0.5;

/// Each has at most one message, which is the latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Hint,
    Fault,
    Debrief,
    Keeping,
}

impl Topic {
    const fn shown_for_s(self) -> f64 {
        match self {
            Self::Hint | Self::Keeping => 4.0,
            Self::Fault | Self::Debrief => 10.0,
        }
    }
}

pub(crate) struct Message {
    pub(crate) headline: String,
    pub(crate) colour: Color32,
    pub(crate) details: Vec<String>,
    topic: Topic,
    told_s: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cue {
    /// With the tone that stands in for them.
    Words(String, Tone),
    Signal(Signal),
}

#[derive(Resource, Default)]
pub(crate) struct News {
    messages: Vec<Message>,
    /// Those of this frame.
    pub(crate) cues: Vec<Cue>,
    /// Real time.
    now_s: f64,
    /// What is left of a rewind's countdown, and when that last changed.
    countdown: Option<(f64, f64)>,
    /// The last that was warned of, and when.
    warned: Option<(Trespass, f64)>,
}

pub(super) fn gather(
    session: Res<Session>,
    shown: Res<Shown>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut news: ResMut<News>,
) {
    news.follow(&shown, time.elapsed_secs_f64());
    // A lesson speaks for itself, and in a test only the examiner does.
    let is_watchful = settings.training.no_fly_line && session.is_flown() && session.briefing().is_none();
    let is_running = shown.frame.as_ref().is_some_and(|frame| !frame.snapshot.paused);
    if let Some(ours) = shown.ours().filter(|_| is_watchful && is_running) {
        news.warn_of(Trespass::of(ours, &session.field));
    }
}

/// What is called out with this much of a countdown left.
pub(crate) fn count(left_s: f64) -> u32 {
    left_s.ceil().max(1.0) as u32
}

impl News {
    pub(crate) fn about(&self, topic: Topic) -> Option<&Message> {
        self.messages.iter().find(|message| message.topic == topic)
    }

    pub(crate) fn follow(&mut self, shown: &Shown, now_s: f64) {
        self.now_s = now_s;
        self.cues.clear();
        self.messages.retain(|message| now_s - message.told_s < message.topic.shown_for_s());
        // The daemon answers only to refuse.
        if shown.refusal.is_some() {
            self.messages.retain(|message| message.topic != Topic::Keeping);
        }
        shown.events.iter().filter(|event| event.aircraft == 0).for_each(|event| self.hear(&event.what));
        if let Some(debrief) = shown.debrief.as_ref().filter(|_| shown.debrief_is_new) {
            self.tell_of_debrief(debrief, &keyboard::label("U", &shown.controls));
        }
        let countdown_s = shown.frame.as_ref().and_then(|frame| frame.snapshot.training.rewind?.countdown_s);
        let before_s = self.countdown.map(|(left_s, _)| left_s);
        if countdown_s != before_s {
            self.countdown = countdown_s.map(|left_s| (left_s, now_s));
        }
        if countdown_s.is_some() && countdown_s.map(count) != before_s.map(count) {
            self.cues.push(Cue::Signal(Signal::Countdown));
        }
    }

    /// A snapshot cannot say, as it is paused throughout a rewind.
    pub(crate) fn is_countdown_paused(&self) -> bool {
        self.countdown.is_some_and(|(_, changed_s)| self.now_s - changed_s > STUCK_S)
    }

    pub(super) fn tell_of_keeping(&mut self) {
        let detail = "It will never be pruned.".to_owned();
        self.tell(Topic::Keeping, "Keeping this recording".to_owned(), GOOD, vec![detail]);
    }

    fn hear(&mut self, what: &Happening) {
        match what {
            Happening::Hint { words, tone } => {
                let colour = match tone {
                    Tone::Good => GOOD,
                    Tone::Bad => DANGER,
                    Tone::Next => TEXT,
                    _ => CAUTION,
                };
                self.tell(Topic::Hint, sentence(words), colour, Vec::new());
                self.cues.push(Cue::Words(words.clone(), *tone));
            }
            Happening::Failed { fault, detail } => {
                self.tell(Topic::Fault, fault.title().to_owned(), DANGER, vec![sentence(detail)]);
            }
            Happening::NotAtFault { .. } => {
                self.tell(Topic::Fault, sentence(&what.naming(&[]).to_string()), CAUTION, Vec::new());
            }
            Happening::HandedOver { to } => self.cues.push(Cue::Signal(Signal::HandedTo(*to))),
            _ => {}
        }
    }

    fn tell_of_debrief(&mut self, debrief: &Debrief, key: &str) {
        let (headline, colour) = match &debrief.weak_spot {
            Some(weak_spot) => (weak_spot.title.clone(), CAUTION),
            None => ("Flight logged".to_owned(), TEXT),
        };
        let details =
            debrief.awards.iter().map(|award| sentence(award)).chain([format!("{key} opens the debrief.")]);
        self.tell(Topic::Debrief, headline, colour, details.collect());
    }

    /// A warning is given at once if things are worse, and otherwise only now and then.
    fn warn_of(&mut self, trespass: Trespass) {
        let is_due = self.warned.is_none_or(|(last, at_s)| trespass > last || self.now_s - at_s >= NAGGING_S);
        if let Some(words) = trespass.words().filter(|_| is_due) {
            self.warned = Some((trespass, self.now_s));
            self.cues.push(Cue::Words(words.to_owned(), Tone::Warning));
        }
    }

    fn tell(&mut self, topic: Topic, headline: String, colour: Color32, details: Vec<String>) {
        self.messages.retain(|message| message.topic != topic);
        self.messages.push(Message { headline, colour, details, topic, told_s: self.now_s });
    }
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::{Event, Frame, Holder, Rewinding};

    use super::*;

    fn happening(all: impl IntoIterator<Item = Happening>) -> Shown {
        Shown { events: all.into_iter().map(|what| Event::new(0, 0.0, 0, what)).collect(), ..default() }
    }

    fn counting(countdown_s: Option<f64>) -> Shown {
        let mut frame = Frame::default();
        frame.snapshot.training.rewind.insert(Rewinding::default()).countdown_s = countdown_s;
        Shown { frame: Some(frame), ..default() }
    }

    #[test]
    fn the_latest_hint_is_shown_for_a_while_and_each_is_heard_once() {
        let mut news = News::default();
        let hint = |words: &str| Happening::Hint { words: words.to_owned(), tone: Tone::Up };
        news.follow(&happening([hint("climb")]), 0.0);
        news.follow(&happening([hint("higher"), Happening::HandedOver { to: Holder::Student }]), 1.0);
        let heard =
            [Cue::Words("higher".to_owned(), Tone::Up), Cue::Signal(Signal::HandedTo(Holder::Student))];
        assert_eq!(news.cues, heard);
        news.follow(&Shown::default(), 4.5);
        assert!(news.cues.is_empty() && news.about(Topic::Hint).unwrap().headline == "Higher");
        news.follow(&Shown::default(), 5.5);
        assert!(news.about(Topic::Hint).is_none());
    }

    #[test]
    fn a_countdown_is_heard_once_a_second() {
        let mut news = News::default();
        let beeps = [None, Some(3.0), Some(2.4), Some(1.9), Some(0.9), Some(0.0), None].map(|countdown_s| {
            news.follow(&counting(countdown_s), 0.0);
            news.cues.len()
        });
        assert_eq!(beeps, [0, 1, 0, 1, 1, 0, 0]);
    }

    #[test]
    fn a_countdown_that_stands_still_is_known_to_be_paused() {
        let mut news = News::default();
        let paused = [(0.0, 3.0), (0.2, 3.0), (1.0, 3.0), (2.0, 2.9)].map(|(now_s, left_s)| {
            news.follow(&counting(Some(left_s)), now_s);
            news.is_countdown_paused()
        });
        assert_eq!(paused, [false, false, true, false]);
    }

    #[test]
    fn the_no_fly_line_warns_when_things_get_worse_and_then_only_now_and_then() {
        use Trespass::{Behind, Nearing};
        let mut news = News::default();
        let flown = [
            (0.0, Nearing),
            (0.5, Nearing),
            (1.0, Behind),
            (2.0, Behind),
            (5.0, Behind),
            (9.5, Trespass::None),
        ];
        let warnings = flown.map(|(now_s, trespass)| {
            news.follow(&Shown::default(), now_s);
            news.warn_of(trespass);
            news.cues.len()
        });
        assert_eq!(warnings, [1, 0, 1, 0, 1, 0]);
    }
}
