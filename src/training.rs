//! The options of a flight that are for teaching and learning.

use std::path::PathBuf;

use clap::Args;
use tipstall_daemon::{FaultSpec, Options};
use tipstall_protocol::{BuddySettings, MainControl};

#[derive(Args)]
pub(crate) struct Training {
    /// Start with a lesson, by name or path
    #[arg(long, value_name = "NAME")]
    #[arg(conflicts_with_all = ["scenario", "aircraft", "field", "launch", "auto_reset", "wind", "seed"])]
    lesson: Option<String>,
    /// Have a computer pilot fly the lesson
    #[arg(long, requires = "lesson")]
    demonstration: bool,
    /// Fly beside a recorded flight: a recording's name or path, or `last`
    #[arg(long, value_name = "FILE")]
    ghost: Option<PathBuf>,
    /// How many seconds into that recording the flight is
    #[arg(long, value_name = "SECONDS", default_value_t = 0, requires = "ghost")]
    ghost_from: u32,
    /// Make something fail, as in dead-stick@30, stuck-servo:elevator, random@20-90 or maiden (repeatable)
    #[arg(long = "fail", value_name = "SPEC", conflicts_with_all = ["scenario", "lesson"])]
    faults: Vec<FaultSpec>,
    /// Switch the buddy box on. Give part of the name or port of the instructor's device
    /// [default: the one in control]
    #[arg(long, value_name = "INSTRUCTOR")]
    buddy: Option<Option<String>>,
    /// Let the instructor take over by moving a stick, too
    #[arg(long, requires = "buddy")]
    buddy_stick: bool,
    /// The controls that stay the instructor's, as in throttle,rudder
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = main_control, requires = "buddy")]
    buddy_keep: Vec<MainControl>,
    /// Add the instructor's sticks to the student's
    #[arg(long, requires = "buddy")]
    buddy_blend: bool,
    /// The disk space for recordings that are not kept, past which the oldest go; 0 records nothing
    #[arg(long, value_name = "MB", default_value_t = Options::USUAL_RECORDINGS_MB)]
    recordings_mb: u32,
}

impl Training {
    /// Whether it says what to fly.
    pub(crate) fn is_chosen(&self) -> bool {
        self.lesson.is_some()
    }

    pub(crate) fn give_to(self, options: &mut Options) {
        (options.lesson, options.demonstration) = (self.lesson, self.demonstration);
        options.ghost = self.ghost.map(|recording| (recording, self.ghost_from.into()));
        (options.faults, options.recordings_mb) = (self.faults, self.recordings_mb);
        options.buddy = self.buddy.map(|instructor| {
            let mut buddy = BuddySettings::default();
            (buddy.instructor, buddy.kept) = (instructor, self.buddy_keep);
            (buddy.stick_takes_over, buddy.blend) = (self.buddy_stick, self.buddy_blend);
            buddy
        });
    }
}

fn main_control(text: &str) -> Result<MainControl, &'static str> {
    let named = MainControl::ALL.into_iter().find(|control| control.name().eq_ignore_ascii_case(text.trim()));
    named.ok_or("use aileron, elevator, throttle or rudder, with commas between")
}
