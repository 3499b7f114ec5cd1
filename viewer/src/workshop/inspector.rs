//! The panel on the right: what is in hand, or the chosen part, or else the keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{CollapsingHeader, Grid, Id, RichText, ScrollArea, Ui};
use tipstall_workshop::{Design, Edit, Page, Report, Section};

use super::widgets::{as_a_heading, button, choose, heading, note, switch, text_box};
use super::{Workshop, keys, rows};
use crate::menu::clicked;
use crate::theme::{CAUTION, FAINT};

const PAGES: [(Page, &str, &str); 4] = [
    (Page::Shape, "Shape", "Sizes and materials"),
    (Page::Place, "Place", "Where it is, and what it is on"),
    (Page::Wiring, "Wiring", "What feeds it; its controls, mixes and channels"),
    (Page::Paint, "Paint", "Colours and marks"),
];

/// `device` is what the pilot flies with.
pub(super) fn show(ui: &mut Ui, workshop: &mut Workshop, device: Option<&str>) {
    if workshop.hand.is_some() {
        return hand(ui, workshop);
    }
    let Some((name, kind)) = workshop.chosen_member().map(|it| (it.name.clone(), it.kind)) else {
        return help(ui);
    };
    head(ui, workshop, &name, kind);
    ui.add_space(4.0);
    ui.horizontal(|ui| choose(ui, &PAGES, &mut workshop.page));

    let (sheet, page, mut edit) = (sheet_of(ui, workshop.bench.shown(), &name), workshop.page, None);
    ScrollArea::vertical().id_salt((&name, page)).auto_shrink(false).show(ui, |ui| {
        let mut sections = sheet.iter().filter(|section| section.page == page).peekable();
        if sections.peek().is_none() {
            note(
                ui,
                if kind == "wing" {
                    "Fit a surface to it from Controls, in the catalogue."
                } else {
                    "It has nothing of this kind."
                },
            );
        }
        sections.for_each(|it| edit = section(ui, Id::new((&name, &it.title)), it).or(edit.take()));
        if let Some(report) = workshop.report.as_ref().filter(|_| page == Page::Wiring) {
            channels(ui, report, device);
        }
    });
    edit.into_iter().for_each(|edit| _ = workshop.try_out(&edit));
}

fn head(ui: &mut Ui, workshop: &mut Workshop, name: &str, kind: &str) {
    ui.horizontal(|ui| {
        if let Some(wanted) = text_box(ui, Id::new(("name", name)), "The part's name", name, 170.0) {
            let index = workshop.bench.settled().layout().find(name);
            workshop.work(|bench| bench.apply(&Edit::rename(name, &wanted)));
            let renamed = index.and_then(|index| workshop.bench.settled().layout().members.get(index));
            workshop.chosen = renamed.map(|member| (member.name.clone(), 0));
        }
        let grams = workshop
            .chosen_member()
            .map_or(0.0, |it| it.placements.iter().map(|copy| it.mass(copy).kg).sum())
            * 1e3;
        ui.label(RichText::new(format!("{kind}, {grams:.0} g")).color(FAINT));
    });
    ui.horizontal(|ui| {
        let deeds: [(_, _, fn(&mut Workshop)); 4] = [
            ("Lift", "G. Take it off, to put it somewhere else", Workshop::lift),
            ("Copy", "D. With all that it carries", Workshop::copy),
            ("Mirror", "M. Give it a twin on the other side, or take that away", Workshop::mirror),
            ("Delete", "With all that it carries", Workshop::delete),
        ];
        deeds
            .into_iter()
            .filter(|(label, hint, _)| button(ui, label, hint, true))
            .for_each(|(.., deed)| deed(workshop));
    });
}

/// It is made again only when the design or the part is another.
fn sheet_of(ui: &Ui, design: &Design, part: &str) -> Arc<Vec<Section>> {
    let (id, wanted) = (Id::new("sheet"), Id::new((design.text(), part)));
    let known = ui.data(|data| data.get_temp::<(Id, Arc<Vec<Section>>)>(id)).filter(|(of, _)| *of == wanted);
    let sheet = known.map_or_else(|| design.sheet(part).unwrap_or_default().into(), |(_, sheet)| sheet);
    ui.data_mut(|data| data.insert_temp(id, (wanted, sheet.clone())));
    sheet
}

fn section(ui: &mut Ui, id: Id, section: &Section) -> Option<Edit> {
    let title = as_a_heading(&section.title);
    let shown =
        CollapsingHeader::new(title).id_salt(id).default_open(!section.is_detail).show_unindented(ui, |ui| {
            let edit = section.rows.iter().filter_map(|row| rows::show(ui, id.with(&row.name), row)).last();
            let deed = ui.horizontal_wrapped(|ui| {
                section.actions.iter().filter(|(label, _)| button(ui, label, "", true)).last()
            });
            edit.or(deed.inner.map(|(_, edit)| edit.clone()))
        });
    clicked(ui, &section.title, &shown.header_response);
    shown.body_returned.flatten()
}

fn channels(ui: &mut Ui, report: &Report, device: Option<&str>) {
    heading(ui, "The radio");
    if report.servos().is_empty() {
        return note(
            ui,
            "Surfaces follow your sticks here once it has a battery, and every motor has a propeller.",
        );
    }
    note(
        ui,
        &device.map_or("Plug in your radio, and the surfaces follow it here.".to_owned(), |it| {
            format!("Move the sticks of {it}, and the surfaces follow.")
        }),
    );
    note(ui, "A radio that does its own mixing, in direct mode, has the throttle on channel 3 and these:");
    let mut sockets: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    report
        .servos()
        .iter()
        .for_each(|servo| sockets.entry(servo.socket.number).or_default().push(&servo.name));
    sockets
        .into_iter()
        .for_each(|(number, servos)| _ = ui.label(format!("{number}   {}", servos.join(", "))));
}

fn hand(ui: &mut Ui, workshop: &mut Workshop) {
    let Some((title, hand)) = &mut workshop.hand else { return };
    ui.label(RichText::new(&*title).size(18.0));
    let entry = workshop.catalogue.entries.iter().find(|entry| entry.title == *title);
    entry.into_iter().for_each(|entry| note(ui, &entry.description));
    let grips = hand.grips();
    if !grips.is_empty() {
        ui.add_space(4.0);
        hand.mirror ^= switch(ui, "As a mirrored pair", "M", hand.mirror);
        heading(ui, "Hold it by");
        if switch(ui, "Whatever suits", "", hand.grip.is_none()) {
            hand.grip = None;
        }
    }
    ScrollArea::vertical().max_height(ui.available_height() - 40.0).show(ui, |ui| {
        for of_one in grips.chunk_by(|a, b| a.part == b.part) {
            note(ui, &of_one[0].part);
            ui.horizontal_wrapped(|ui| {
                let taken = of_one
                    .iter()
                    .filter(|grip| switch(ui, &grip.point, "", hand.grip.as_ref() == Some(grip)))
                    .last();
                hand.grip = taken.cloned().or(hand.grip.take());
            });
        }
    });
    ui.add_space(8.0);
    if button(ui, "Put it down", "Esc", true) {
        workshop.put_down();
    }
}

fn help(ui: &mut Ui) {
    ui.label(RichText::new("Workshop").size(18.0));
    note(ui, "Take a part from the catalogue, and click where it goes. Click any part to reshape it.");
    ui.add_space(6.0);
    Grid::new("keys").spacing([12.0, 5.0]).show(ui, |ui| {
        for (keys, effect) in keys::HELP {
            ui.label(RichText::new(keys).color(CAUTION));
            ui.label(effect);
            ui.end_row();
        }
    });
}
