//! The strip under the picture: how the design will fly, and what to do about it.

use bevy_egui::egui::{RichText, ScrollArea, Ui};
use tipstall_workshop::Figures;

use super::Workshop;
use crate::menu::{figure, trace_place};
use crate::settings::{Quantity, Units};
use crate::theme::{CAUTION, DANGER, GOOD, sentence};

const UNKNOWN: &str = "–";
/// The width that each figure gets, against the others'.
const WIDTHS: [[f32; 4]; 2] = [[0.8, 1.0, 1.25, 1.15], [0.8, 1.0, 2.4, 0.0]];

/// The mass follows at once. The rest is dimmed while it is of an earlier design.
pub(super) fn show(ui: &mut Ui, workshop: &Workshop, units: Units) {
    let report = workshop.report.as_deref();
    let figures =
        in_words(workshop.bench.shown().layout().mass().kg, report.and_then(|it| it.figures.as_ref()), units);
    let share = ui.available_width() / WIDTHS[0].iter().sum::<f32>();
    if workshop.is_behind() {
        ui.multiply_opacity(0.7);
    } else {
        trace_place(
            ui,
            if report.is_some_and(|it| it.advice.is_empty()) { "no advice" } else { "advice" },
            ui.max_rect().center(),
        );
    }
    for (row, widths) in figures.chunks(4).zip(WIDTHS) {
        ui.horizontal(|ui| {
            for ((title, value), width) in row.iter().zip(widths) {
                ui.vertical(|ui| {
                    ui.set_width(width * share - 6.0);
                    ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
                    figure(ui, title, value);
                });
            }
        });
    }
    let Some(report) = report else { return };
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for advice in &report.advice {
            ui.label(RichText::new(&advice.words).color(if advice.is_grave { DANGER } else { CAUTION }));
        }
        if report.advice.is_empty() {
            ui.label(RichText::new("It is balanced, stable and strong enough. Go and fly it.").color(GOOD));
        }
    });
}

fn in_words(mass_kg: f64, figures: Option<&Figures>, units: Units) -> [(&'static str, String); 7] {
    let read = |quantity, si| units.read(quantity, si).to_string();
    let known = |words: &dyn Fn(&Figures) -> Option<String>| {
        figures.and_then(words).unwrap_or_else(|| UNKNOWN.to_owned())
    };
    let balance = |it: &Figures| {
        let ahead_m = (it.balance_point - it.neutral_point).x;
        let side = if ahead_m < 0.0 { "behind" } else { "ahead" };
        Some(format!("{} {side}, {:.0}%", read(Quantity::Length, ahead_m.abs()), 100.0 * it.static_margin))
    };
    [
        ("Mass", read(Quantity::Mass, mass_kg)),
        ("Wing loading", known(&|it| Some(read(Quantity::WingLoading, it.wing_loading_kg_m2)))),
        ("Balance to neutral point", known(&balance)),
        (
            "Thrust to weight",
            known(&|it| Some(it.thrust_to_weight.map_or("Glider".to_owned(), |ratio| format!("{ratio:.2}")))),
        ),
        ("Stall speed", known(&|it| Some(read(Quantity::Speed, it.stall_speed_m_s?)))),
        ("Stall starts at", known(&|it| it.stall_start.as_ref().map(|(place, _)| sentence(&place.name)))),
        (
            "Weakest joint",
            known(&|it| {
                it.weakest_joint.as_ref().map(|(joint, g)| format!("{}, {g:.1} g", sentence(&joint.name)))
            }),
        ),
    ]
}
