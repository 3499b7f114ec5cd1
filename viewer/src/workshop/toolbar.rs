//! The bar along the top, and the tools that float over the picture.

use bevy_egui::egui::{Align, Layout, RichText, Ui, vec2};
use tipstall_workshop::{Bench, Edit, Reach};

use super::Workshop;
use super::orbit::VIEWS;
use super::state::{Exit, Tool, Tools};
use super::widgets::{button, choose, switch, text_box};
use crate::menu::main_button;
use crate::theme::{CAUTION, FAINT};

const ANGLE_STEPS: [(u8, &str, &str); 4] = [(1, "1°", ""), (5, "5°", ""), (15, "15°", ""), (45, "45°", "")];

pub(super) fn show(ui: &mut Ui, workshop: &mut Workshop) {
    ui.horizontal_centered(|ui| {
        if button(ui, "Menu", "Esc. Nothing is lost: unsaved work is kept for next time", true) {
            workshop.exit = Some(Exit::Menu);
        }
        ui.add_space(8.0);
        let title = &workshop.bench.settled().layout().name;
        if let Some(title) = text_box(ui, "title".into(), "The aircraft's name", title, 190.0) {
            workshop.work(|bench| bench.apply(&Edit::retitle(&title)));
        }
        if button(ui, "Save", "Ctrl+S", true) {
            workshop.save(false);
        }
        ui.add_space(8.0);
        if button(ui, "Undo", "Ctrl+Z", workshop.bench.can_undo()) {
            workshop.work(Bench::undo);
        }
        if button(ui, "Redo", "Ctrl+Y", workshop.bench.can_redo()) {
            workshop.work(Bench::redo);
        }
        ui.add_space(8.0);
        ui.label(standing(&workshop.bench));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.allocate_ui(vec2(120.0, 28.0), |ui| main_button(ui, "Fly it  (F)", 28.0)).inner {
                workshop.exit = Some(Exit::Fly);
            }
            ui.label(RichText::new("Tab brings you back").color(FAINT));
        });
    });
}

fn standing(bench: &Bench) -> RichText {
    let file = bench.file().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
    let (words, colour) = match (file, bench.is_unsaved()) {
        (Some(file), true) => (format!("{file} has unsaved changes"), CAUTION),
        (Some(file), false) => (format!("{file} is saved"), FAINT),
        (None, true) => ("Not saved yet".to_owned(), CAUTION),
        (None, false) => ("Saving makes a file of your own".to_owned(), FAINT),
    };
    RichText::new(words).color(colour)
}

pub(super) fn show_tools(ui: &mut Ui, workshop: &mut Workshop) {
    let Tools { tool, reach, snaps, angle_step_deg, sees_through } = &mut workshop.tools;
    ui.horizontal(|ui| {
        let tools = [
            (Tool::Shape, "Handles", "1. Reshape the chosen part"),
            (Tool::Move, "Move", "2. Slide it along an axis"),
            (Tool::Turn, "Turn", "3. Turn it about an axis"),
        ];
        choose(ui, &tools, tool);
        ui.add_space(10.0);
        let reaches = [
            (Reach::Direct, "Direct", "R. A handle moves its own point, and the rest stays"),
            (Reach::Relative, "Relative", "R. A handle changes the whole part, in proportion"),
        ];
        match tool {
            Tool::Shape => choose(ui, &reaches, reach),
            Tool::Turn if *snaps => choose(ui, &ANGLE_STEPS, angle_step_deg),
            _ => {}
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            *sees_through ^= switch(ui, "See through", "X. Show what is under the covering", *sees_through);
            *snaps ^= switch(ui, "Snap", "S. To points, edges, the centre line and whole steps", *snaps);
        });
    });
    ui.with_layout(Layout::top_down(Align::Max), |ui| {
        for (label, angles) in VIEWS {
            if switch(ui, label, "", workshop.orbit.angles == angles) {
                workshop.orbit.angles = angles;
                workshop.orbit.frame(workshop.bench.settled().layout());
            }
        }
    });
}
