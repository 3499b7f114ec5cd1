//! What is written over a scenario: its shot's title, its time, and whether it has stopped.

use bevy_egui::egui::{RichText, Ui};
use tipstall_protocol::{Frame, Programme};

use super::gauges::{self, Flag};
use crate::camera::witness;
use crate::theme::{CAUTION, FAINT, TEXT};

pub(super) fn title(ui: &mut Ui, programme: &Programme, frame: &Frame) {
    let time_s = frame.snapshot.time_s;
    let title = programme.shot_at(time_s).and_then(|shot| shot.title.as_ref());
    ui.label(RichText::new(title.unwrap_or(&programme.name)).size(22.0).color(TEXT));
    let name = title.map(|_| format!("{}, ", programme.name)).unwrap_or_default();
    ui.label(RichText::new(format!("{name}{time_s:.1} of {} s", programme.length_s)).size(13.0).color(FAINT));
}

/// The chief aircraft's flags and the showing's, and the aircraft that are being watched.
pub(super) fn flags_and_watched(programme: &Programme, frame: &Frame) -> (Vec<Flag>, Vec<usize>) {
    let (snapshot, watched) = (&frame.snapshot, witness::watched(programme, frame));
    let mut flags = watched
        .first()
        .map(|chief| gauges::damage_flags(snapshot.aircraft[*chief].damage))
        .unwrap_or_default();
    if snapshot.paused && snapshot.training.replay_s.is_none() {
        // It ends on the tick that is nearest to its length.
        let has_ended = snapshot.time_s * (1.0 + 0.5 / snapshot.tick as f64) >= programme.length_s;
        let state = if has_ended { "The end. R plays it again." } else { "Paused. P plays on." };
        flags.push((state.to_owned(), CAUTION));
    }
    (flags, watched)
}
