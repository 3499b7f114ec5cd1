//! Speaks through the system's own program for it, from a thread of its own.

use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use bevy::platform::cell::SyncCell;
use tipstall_protocol::Tone;

const MOST_LETTERS: usize = 200;
/// Longer than those letters take to say, so a program that is still running has hung.
const PATIENCE: Duration = Duration::from_secs(25);
/// A line has this long to finish once the next has come, since a late hint is a wrong one.
const GRACE: Duration = Duration::from_millis(700);
const LOOK: Duration = Duration::from_millis(20);

/// How to run one, at a volume in percent, so that it ends when it has spoken.
pub(super) type Program = fn(f32) -> Command;

/// In order of preference. Speech Dispatcher has whichever voice the user has chosen.
pub(super) const PROGRAMS: &[Program] = if cfg!(target_os = "macos") {
    &[|_| Command::new("say")]
} else {
    &[
        |percent| program("spd-say", &["--wait", "--volume", &format!("{:.0}", 2.0 * percent - 100.0)]),
        |percent| program("espeak-ng", &["-a", &format!("{percent:.0}")]),
        |percent| program("espeak", &["-a", &format!("{percent:.0}")]),
    ]
};

fn program(name: &str, options: &[&str]) -> Command {
    let mut command = Command::new(name);
    command.args(options);
    command
}

struct Line {
    words: String,
    tone: Tone,
    volume_percent: f32,
}

/// It says one line at a time, and of those that are waiting only the latest.
pub(super) struct Voice {
    /// None asks for silence.
    lines: Sender<Option<Line>>,
    unspoken: SyncCell<Receiver<Tone>>,
}

impl Voice {
    pub(super) fn start(programs: &'static [Program]) -> std::io::Result<Self> {
        let ((lines, orders), (give_back, unspoken)) = (mpsc::channel(), mpsc::channel());
        let mouth = Mouth { programs, orders, next: None };
        thread::Builder::new().name("voice".to_owned()).spawn(move || mouth.run(&give_back))?;
        Ok(Self { lines, unspoken: SyncCell::new(unspoken) })
    }

    pub(super) fn say(&self, words: &str, tone: Tone, volume_percent: f32) {
        self.lines.send(Some(Line { words: speakable(words), tone, volume_percent })).ok();
    }

    pub(super) fn hush(&self) {
        self.lines.send(None).ok();
    }

    /// The tone of the latest line that no program could say.
    pub(super) fn unspoken(&mut self) -> Option<Tone> {
        self.unspoken.get().try_iter().last()
    }
}

/// Words come from a lesson's file, and these programs obey what is written in brackets or after a `!`.
fn speakable(words: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || ".,:;?'/%°-".contains(letter);
    words.chars().take(MOST_LETTERS).map(|letter| if is_plain(letter) { letter } else { ' ' }).collect()
}

struct Mouth {
    /// One that fails is not tried again.
    programs: &'static [Program],
    orders: Receiver<Option<Line>>,
    next: Option<Line>,
}

impl Mouth {
    fn run(mut self, give_back: &Sender<Tone>) {
        while let Ok(order) = self.next.take().map_or_else(|| self.orders.recv(), |line| Ok(Some(line))) {
            if let Some(line) = self.orders.try_iter().last().unwrap_or(order)
                && !self.speak(&line)
            {
                give_back.send(line.tone).ok();
            }
        }
    }

    fn speak(&mut self, line: &Line) -> bool {
        while let [program, others @ ..] = self.programs {
            let mut command = program(line.volume_percent);
            command
                .arg("--")
                .arg(&line.words)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            if command.spawn().is_ok_and(|child| self.see_out(child)) {
                return true;
            }
            self.programs = others;
            if others.is_empty() {
                tracing::info!(
                    "hints are given as tones: for speech, install speech-dispatcher or espeak-ng"
                );
            }
        }
        false
    }

    /// Returns whether the program works.
    fn see_out(&mut self, mut child: Child) -> bool {
        let (start, mut cut_off) = (Instant::now(), None);
        let works = loop {
            match child.try_wait() {
                Ok(Some(status)) => return status.success(),
                Ok(None) if cut_off.is_some_and(|then| Instant::now() >= then) => break true,
                Ok(None) if start.elapsed() < PATIENCE => {}
                _ => break false,
            }
            match self.orders.recv_timeout(LOOK) {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Some(line)) => {
                    (self.next, cut_off) = (Some(line), cut_off.or(Some(Instant::now() + GRACE)))
                }
                Ok(None) | Err(RecvTimeoutError::Disconnected) => {
                    self.next = None;
                    break true;
                }
            }
        };
        child.kill().ok();
        child.wait().ok();
        works
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::fs;
    use std::path::PathBuf;
    use std::sync::OnceLock;

    use super::*;

    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    const MISSING: Program = |_| Command::new("/nowhere/say");
    const BROKEN: Program = |_| Command::new("false");
    /// It writes its arguments down, and goes on speaking until it is cut off.
    const SCRIBE: Program = |_| {
        let script = r#"printf '%s|' "$@" >>said; exec sleep 60"#;
        let mut command = program("sh", &["-c", script, "sh"]);
        command.current_dir(FOLDER.get().unwrap());
        command
    };

    fn wait_for<T>(mut probe: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            match probe() {
                Some(found) => return found,
                None => assert!(start.elapsed() < PATIENCE),
            }
            thread::sleep(LOOK);
        }
    }

    #[test]
    fn the_first_program_that_works_is_given_plain_words_and_hints_do_not_pile_up() {
        let folder = tempfile::tempdir().unwrap();
        FOLDER.set(folder.path().to_owned()).unwrap();
        let said = |lines: usize| {
            wait_for(|| {
                fs::read_to_string(folder.path().join("said"))
                    .ok()
                    .filter(|it| it.matches('|').count() >= 2 * lines)
            })
        };
        let mut voice = Voice::start(&[MISSING, BROKEN, SCRIBE]).unwrap();
        voice.say("-w $(x) [[y]]", Tone::Next, 50.0);
        said(1);
        ["higher", "lower"].into_iter().for_each(|words| voice.say(words, Tone::Up, 50.0));
        assert_eq!(said(2), "--|-w   x    y  |--|lower|");
        assert_eq!(voice.unspoken(), None);
    }

    #[test]
    fn with_no_program_that_works_each_line_comes_back_as_its_tone() {
        let mut voice = Voice::start(&[MISSING, BROKEN]).unwrap();
        for tone in [Tone::Up, Tone::Bad] {
            voice.say("anything", tone, 50.0);
            assert_eq!(wait_for(|| voice.unspoken()), tone);
        }
    }
}
