//! The panel on the left: the catalogue, the design's own parts, and the files that can be opened.

use bevy_egui::egui::{RichText, ScrollArea, Ui};
use tipstall_airframe::Layout;
use tipstall_store::{Kind, Library};
use tipstall_workshop::{Bench, Hand, Unsaved};

use super::Workshop;
use super::widgets::{button, choose, heading, note};
use crate::menu::tab;
use crate::theme::CAUTION;

const ROW_HEIGHT: f32 = 22.0;
const INDENT: f32 = 12.0;
const DEEPEST_INDENT: usize = 5;

#[derive(Default)]
pub(super) struct Shelf {
    tab: Tab,
    /// The one whose entries are listed. With none, it is the first.
    group: Option<String>,
    unsaved: Vec<Unsaved>,
    aircraft: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Tab {
    #[default]
    Catalogue,
    Parts,
    Files,
}

impl Shelf {
    pub(super) fn look_again(&mut self, library: &Library) {
        (self.unsaved, self.aircraft) = (Unsaved::all(library), library.names(Kind::Aircraft));
    }
}

pub(super) fn show(ui: &mut Ui, workshop: &mut Workshop) {
    let before = workshop.shelf.tab;
    let tabs = [(Tab::Catalogue, "Catalogue", ""), (Tab::Parts, "Parts", ""), (Tab::Files, "Files", "")];
    ui.horizontal(|ui| choose(ui, &tabs, &mut workshop.shelf.tab));
    if workshop.shelf.tab != before {
        workshop.shelf.look_again(&workshop.library);
    }
    ui.add_space(4.0);
    ScrollArea::vertical().id_salt(workshop.shelf.tab).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        match workshop.shelf.tab {
            Tab::Catalogue => catalogue(ui, workshop),
            Tab::Parts => parts(ui, workshop),
            Tab::Files => files(ui, workshop),
        }
    });
}

fn catalogue(ui: &mut Ui, workshop: &mut Workshop) {
    let (entries, mut taken) = (&workshop.catalogue.entries, None);
    for group in entries.chunk_by(|a, b| a.group == b.group) {
        let is_open = workshop.shelf.group.as_ref().unwrap_or(&entries[0].group) == &group[0].group;
        if tab(ui, &group[0].group, is_open, ROW_HEIGHT + 4.0) {
            workshop.shelf.group = Some(group[0].group.clone());
        }
        for entry in group.iter().filter(|_| is_open) {
            ui.horizontal(|ui| {
                ui.add_space(INDENT);
                let is_held = workshop.hand.as_ref().is_some_and(|(title, _)| *title == entry.title);
                if super::widgets::switch(ui, &entry.title, &entry.description, is_held) {
                    taken = Some((entry.title.clone(), Hand::of(entry)));
                }
            });
        }
    }
    for fault in &workshop.catalogue.faults {
        ui.add_space(6.0);
        ui.label(RichText::new(fault).size(12.0).color(CAUTION));
    }
    if let Some((title, hand)) = taken {
        workshop.pick_up(title, Ok(hand));
    }
}

fn parts(ui: &mut Ui, workshop: &mut Workshop) {
    let (design, mut clicked) = (workshop.bench.settled(), None);
    if design.layout().members.is_empty() {
        note(ui, "There are none yet.");
    }
    for (depth, name) in tree(design.layout()) {
        ui.horizontal(|ui| {
            ui.add_space(INDENT * depth.min(DEEPEST_INDENT) as f32);
            let is_chosen = workshop.chosen.as_ref().is_some_and(|(chosen, _)| chosen == name);
            clicked = tab(ui, name, is_chosen, ROW_HEIGHT).then(|| (name.to_owned(), 0)).or(clicked.take());
        });
    }
    if clicked.is_some() {
        workshop.put_down();
        workshop.chosen = clicked;
    }
}

/// Each part's depth and name, under the one that carries it.
fn tree(layout: &Layout) -> Vec<(usize, &str)> {
    let line_to = |index| layout.line_of(index).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>();
    let mut lines: Vec<_> =
        layout.members.iter().enumerate().map(|(index, it)| (line_to(index), it.name.as_str())).collect();
    lines.sort();
    lines.into_iter().map(|(line, name)| (line.len() - 1, name)).collect()
}

fn files(ui: &mut Ui, workshop: &mut Workshop) {
    if button(ui, "Start an empty bench", "What is here now is kept under Unsaved work", true) {
        workshop.take_up(Ok(Bench::empty(&workshop.library)));
        workshop.shelf.tab = Tab::Catalogue;
    }
    if button(ui, "Save a copy", "To a new file, which is the one that you then work on", true) {
        workshop.save(true);
    }
    if button(ui, "Discard the changes", "Undo brings them back", workshop.bench.is_unsaved()) {
        workshop.work(Bench::revert);
        workshop.shelf.look_again(&workshop.library);
    }
    let (Shelf { unsaved, aircraft, .. }, mut opened) = (&workshop.shelf, None);
    if !unsaved.is_empty() {
        heading(ui, "Unsaved work");
    }
    for Unsaved { name, title, .. } in unsaved {
        opened = tab(ui, title, false, ROW_HEIGHT).then_some(name).or(opened);
    }
    heading(ui, "Open");
    for name in aircraft {
        opened = tab(ui, name, false, ROW_HEIGHT).then_some(name).or(opened);
    }
    if let Some(name) = opened {
        workshop.take_up(Bench::open(&workshop.library, name));
        workshop.shelf.look_again(&workshop.library);
    }
}
