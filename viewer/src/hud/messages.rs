//! Messages that pass, and the daemon's warning.

use bevy_egui::egui::{Align2, Color32, Vec2};
use tipstall_protocol::printable;

use crate::overlays::{Edges, Moment};
use crate::theme::{CAUTION, DANGER, TEXT, sentence};
use crate::training::{News, Topic, Trespass};

const WIDTH: f32 = 250.0;
/// A hint wraps at this share of the window's width.
const HINT_SHARE: f32 = 0.45;

/// Low in the middle like a subtitle, where it can be read without losing the model.
pub(super) fn hints(edges: &mut Edges, moment: &Moment, news: &News) {
    let trespass = moment.trespass().and_then(Trespass::words).map(|words| (words.to_owned(), DANGER));
    let hint = news.about(Topic::Hint).map(|hint| (hint.headline.clone(), hint.colour));
    if let Some((words, colour)) = trespass.or(hint) {
        edges.write(
            [(words, (22.0, colour))],
            HINT_SHARE * edges.room().width(),
            Align2::CENTER_BOTTOM,
            Vec2::UP,
        );
    }
}

pub(super) fn warning(edges: &mut Edges, why: &str) {
    aside(edges, "Warning", CAUTION, &[sentence(why)]);
}

/// So that nobody wonders why their sticks do nothing.
pub(super) fn watching(edges: &mut Edges, pilot: &str) {
    aside(edges, &format!("Watching {}", printable(pilot)), TEXT, &[]);
}

pub(super) fn others(edges: &mut Edges, news: &News) {
    for message in [Topic::Fault, Topic::Keeping, Topic::Debrief].into_iter().filter_map(|it| news.about(it))
    {
        aside(edges, &message.headline, message.colour, &message.details);
    }
}

/// Down the right side, or else the left.
fn aside(edges: &mut Edges, headline: &str, colour: Color32, details: &[String]) {
    let details = details.iter().map(|detail| (detail.clone(), (13.0, TEXT)));
    let lines = [(headline.to_owned(), (16.0, colour))].into_iter().chain(details);
    _ = [Align2::RIGHT_TOP, Align2::LEFT_TOP]
        .into_iter()
        .any(|it| edges.write(lines.clone(), WIDTH, it, Vec2::DOWN));
}
