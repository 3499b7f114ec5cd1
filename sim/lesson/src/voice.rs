//! What is said to a pilot who cannot look away: one thing at a time, and not too often.

use educe::Educe;
use tipstall_protocol::{Happening, Tone, Verdict};

/// About how long a word takes to say.
const WORD_S: f64 = 0.3;
/// The silence before a correction.
const BREATH_S: f64 = 2.5;
/// Nothing is said again within this time.
const PATIENCE_S: f64 = 10.0;
/// More than can be said in that time.
const REMEMBERED: usize = 12;

/// Something that is worth saying now. It is offered in every tick for as long as that is so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hint {
    words: &'static str,
    tone: Tone,
    urgency: Urgency,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Urgency {
    /// Something is going astray.
    Correction,
    /// It is time for the next move.
    Cue,
    /// It cannot wait for the end of another hint.
    Alarm,
    /// The lesson waits on it, so even an examiner says it.
    Request,
}

impl Hint {
    pub(crate) const fn correction(words: &'static str, tone: Tone) -> Self {
        Self { words, tone, urgency: Urgency::Correction }
    }

    pub(crate) const fn cue(words: &'static str, tone: Tone) -> Self {
        Self { words, tone, urgency: Urgency::Cue }
    }

    /// The same, with no need of a silence before it.
    pub(crate) const fn pressing(self) -> Self {
        Self::cue(self.words, self.tone)
    }

    pub(crate) const fn alarm(words: &'static str, tone: Tone) -> Self {
        Self { words, tone, urgency: Urgency::Alarm }
    }

    pub(crate) const fn request(words: &'static str, tone: Tone) -> Self {
        Self { words, tone, urgency: Urgency::Request }
    }
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Voice {
    is_examiner: bool,
    clock_s: f64,
    busy_until_s: f64,
    /// With when each was said, the latest last.
    said: [(&'static str, f64); REMEMBERED],
    call: Option<(String, Tone)>,
    offered: Option<Hint>,
}

impl Voice {
    pub(crate) fn new(is_examiner: bool) -> Self {
        let said = [("", 0.0); REMEMBERED];
        Self { is_examiner, clock_s: 0.0, busy_until_s: -BREATH_S, said, call: None, offered: None }
    }

    /// Says this at once.
    pub(crate) fn call(&mut self, words: &str, tone: Tone) {
        self.call = Some((words.to_owned(), tone));
    }

    /// The reasons can wait until the pilot is free to read them.
    pub(crate) fn give(&mut self, verdict: &Verdict) {
        self.call = Some(match verdict.passed {
            true => (format!("Passed, with {}", verdict.score), Tone::Good),
            false => ("Not passed".to_owned(), Tone::Bad),
        });
    }

    pub(crate) fn offer(&mut self, hint: Hint) {
        let silence_s = self.clock_s - self.busy_until_s;
        let may_speak = match hint.urgency {
            Urgency::Request => silence_s >= 0.0,
            _ if self.is_examiner => false,
            Urgency::Alarm => true,
            Urgency::Cue => silence_s >= 0.0,
            Urgency::Correction => silence_s >= BREATH_S,
        };
        let is_stale =
            || self.said.iter().any(|(it, at_s)| *it == hint.words && self.clock_s - at_s < PATIENCE_S);
        if may_speak && self.offered.is_none_or(|other| other.urgency < hint.urgency) && !is_stale() {
            self.offered = Some(hint);
        }
    }

    pub(crate) fn is_speaking(&self) -> bool {
        self.call.is_some() || self.clock_s < self.busy_until_s
    }

    /// Ends a tick of `dt` seconds, with the call or else the most urgent hint.
    pub(crate) fn speak(&mut self, dt: f64) -> Option<Happening> {
        self.clock_s += dt;
        let offered = self.offered.take();
        let (words, tone) = self.call.take().or_else(|| {
            let hint = offered?;
            self.said.rotate_left(1);
            self.said[REMEMBERED - 1] = (hint.words, self.clock_s);
            Some((hint.words.to_owned(), hint.tone))
        })?;
        self.busy_until_s = self.clock_s + WORD_S * (1 + words.split_whitespace().count()) as f64;
        Some(Happening::Hint { words, tone })
    }
}
