//! What is drawn over the model: stack points, the balance point, and the places that the figures speak of.

use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, Ui, vec2};
use glam::DVec3;

use super::Workshop;
use super::scene::Sight;
use crate::menu::trace_place;
use crate::theme::{CAUTION, DANGER, FOR_GLANCING, GOOD, TEXT, backing};

const NEUTRAL: Color32 = Color32::from_rgb(120, 200, 255);
/// A file's faults can run to pages.
const MOST_LINES: usize = 9;

pub(super) fn show(ui: &Ui, workshop: &Workshop, sight: &Sight) {
    let layout = workshop.bench.shown().layout();
    if tracing::enabled!(target: "tipstall_viewer::menu", tracing::Level::TRACE) {
        trace_points(ui, workshop, sight);
    }
    if let Some((_, hand)) = &workshop.hand {
        for place in
            hand.stack_points(workshop.bench.settled()).into_iter().filter_map(|at| sight.place_of(at))
        {
            ui.painter().circle(place, 5.0, GOOD, Stroke::new(1.3, Color32::BLACK));
        }
    }
    let Some(figures) = workshop.report.as_ref().and_then(|report| report.figures.as_ref()) else { return };
    let is_labelled = workshop.chosen.is_none() && workshop.hand.is_none();
    let mark = |at: DVec3, label: &str, colour: Color32, lift: f32| {
        let Some(place) = sight.place_of(at) else { return };
        let corners = [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)].map(|it| place + it);
        if is_labelled {
            let side = if lift < 0.0 { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
            ui.painter().line_segment([place, place - vec2(0.0, lift)], Stroke::new(1.2, colour));
            caption(ui, place - vec2(0.0, lift), side, label, colour);
        }
        ui.painter().add(Shape::convex_polygon(corners.into(), colour, Stroke::new(1.3, Color32::BLACK)));
    };
    if is_labelled {
        figures.stall_start.iter().for_each(|(start, _)| mark(start.at, "Stalls first", DANGER, -104.0));
        figures.weakest_joint.iter().for_each(|(joint, _)| mark(joint.at, "Weakest", TEXT, -72.0));
    }
    if !layout.members.is_empty() && workshop.page != tipstall_workshop::Page::Paint {
        mark(figures.neutral_point, "Neutral point", NEUTRAL, 104.0);
        mark(layout.mass().centre, "Balance", CAUTION, 72.0);
    }
}

/// The middle of each part's skin, and its named points.
fn trace_points(ui: &Ui, workshop: &Workshop, sight: &Sight) {
    trace_place(ui, "the bench", ui.max_rect().center());
    for member in &workshop.bench.settled().layout().members {
        let placement = &member.placements[0];
        let middle = member.mock(placement).bounds.map(|[a, b]| ("skin".to_owned(), a.midpoint(b)));
        for (name, at) in member.points().into_iter().map(|point| (point.name, point.at)).chain(middle) {
            let place = sight.place_of(placement.origin + at);
            place
                .into_iter()
                .for_each(|place| trace_place(ui, format_args!("{name} of {}", member.name), place));
        }
    }
}

pub(super) fn caption(ui: &Ui, place: Pos2, anchor: Align2, words: &str, colour: Color32) {
    let words = words.lines().filter(|line| !line.is_empty()).take(MOST_LINES).collect::<Vec<_>>().join("\n");
    let text = ui.painter().layout(words, FontId::proportional(13.5), colour, ui.max_rect().width() - 48.0);
    let area = anchor.anchor_size(place, text.size() + vec2(14.0, 6.0));
    ui.painter().rect_filled(area, 5, backing(FOR_GLANCING));
    ui.painter().galley(area.min + vec2(7.0, 3.0), text, colour);
}
