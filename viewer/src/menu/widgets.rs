//! What the menu's pages are made of. Whatever is chosen is marked by shape as well as by colour.

use std::ops::RangeInclusive;

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{
    Align, Align2, Button, Color32, FontId, Id, Label, Layout, Pos2, Rect, Response, RichText, Sense, Slider,
    SliderClamping, Stroke, TextWrapMode, Ui, pos2, vec2,
};
use tipstall_protocol::Command;

use super::Page;
use crate::connection::Session;
use crate::settings::{Form, Quantity, Units};
use crate::theme::{ACCENT, FAINT, Line, TEXT, TRACK};

/// How long a slider shows what the pilot set, before it goes back to what the daemon says.
const ANSWER_TIME_S: f64 = 1.0;
/// For the end of a setting's key.
const UNIT_NAMES: [(&str, &str); 3] = [("_percent", "%"), ("_deg", "°"), ("_s", " s")];

/// A page being filled.
pub(super) struct Sheet<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) units: Units,
    session: Option<&'a Session>,
    pub(super) sent: Vec<Command>,
    /// Whether the menu should now give way to the flight.
    pub(super) has_started: bool,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(ui: &'a mut Ui, units: Units, session: Option<&'a Session>) -> Self {
        Self { ui, units, session, sent: Vec::new(), has_started: false }
    }

    /// Whether to offer something that only some flights allow.
    pub(super) fn can(&self, allows: impl FnOnce(&Session) -> bool) -> bool {
        self.session.is_none_or(allows)
    }

    pub(super) fn send(&mut self, command: Command) {
        self.sent.push(command);
    }

    /// For what is meant to be flown or watched at once.
    pub(super) fn start(&mut self, command: Command) {
        self.sent.extend([command, Command::Resume]);
        self.has_started = true;
    }

    pub(super) fn write(&mut self, lines: impl IntoIterator<Item = Line>) {
        for (words, (size, colour)) in lines {
            self.ui.label(RichText::new(words).size(size).color(colour));
        }
    }

    /// Titles over their values, three to a row.
    pub(super) fn figures(&mut self, figures: &[(&str, String)]) {
        for row in figures.chunks(3) {
            self.ui.columns(3, |columns| {
                columns.iter_mut().zip(row).for_each(|(ui, (title, value))| figure(ui, title, value));
            });
            self.ui.add_space(4.0);
        }
    }

    /// Scrolls to what has been added below `top`, once for each `name` in turn.
    pub(super) fn bring_into_view(&mut self, name: &str, top: Pos2) {
        let (id, name) = (self.ui.id().with("in view"), Id::new(name));
        if self.ui.data_mut(|data| data.get_temp_mut_or(id, None).replace(name)) != Some(name) {
            let added = Rect::from_min_max(top, self.ui.cursor().min);
            self.ui.scroll_to_rect_animation(added, None, ScrollAnimation::none());
        }
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.ui.add_space(10.0);
        self.ui.label(RichText::new(text.to_uppercase()).small().extra_letter_spacing(1.0).color(FAINT));
    }

    pub(super) fn note(&mut self, text: &str) {
        self.ui.label(RichText::new(text).size(13.0).color(FAINT));
    }

    /// One of a list. Returns whether it was clicked.
    pub(super) fn option(&mut self, title: &str, detail: &str, is_chosen: bool) -> bool {
        const INDENT: f32 = 34.0;
        let (painter, ui) = (self.ui.painter().clone(), &mut *self.ui);
        let width = ui.available_width();
        let text = |text: &str, size, colour| {
            painter.layout(text.to_owned(), FontId::proportional(size), colour, width - INDENT - 8.0)
        };
        let lines = [text(title, 15.5, TEXT), text(detail, 12.5, if is_chosen { TEXT } else { FAINT })];
        let below = if detail.is_empty() { 0.0 } else { lines[1].size().y + 2.0 };
        let (area, response) =
            ui.allocate_exact_size(vec2(width, lines[0].size().y + below + 14.0), Sense::click());
        painter.rect_filled(area, 6, fill(&response, is_chosen, TRACK.gamma_multiply(0.55)));
        let mark = area.min + vec2(17.0, 16.0);
        painter.circle_stroke(mark, 6.5, Stroke::new(1.3, if is_chosen { TEXT } else { FAINT }));
        painter.circle_filled(mark, if is_chosen { 3.5 } else { 0.0 }, TEXT);
        let mut corner = area.min + vec2(INDENT, 7.0);
        for line in lines {
            let height = line.size().y;
            painter.galley(corner, line, TEXT);
            corner.y += height + 2.0;
        }
        clicked(ui, title, &response)
    }

    /// Returns its new position, if it was flipped.
    pub(super) fn toggle(&mut self, label: &str, is_on: bool) -> Option<bool> {
        let (area, response) =
            self.ui.allocate_exact_size(vec2(self.ui.available_width(), 28.0), Sense::click());
        let (painter, font) = (self.ui.painter(), FontId::proportional(14.5));
        painter.text(area.left_center(), Align2::LEFT_CENTER, label, font, TEXT);
        let slot = Rect::from_center_size(area.right_center() - vec2(19.0, 0.0), vec2(38.0, 20.0));
        painter.rect_filled(slot, 10, fill(&response, is_on, TRACK));
        painter.circle_filled(slot.center() + vec2(if is_on { 9.0 } else { -9.0 }, 0.0), 7.5, TEXT);
        let word = if is_on { "On" } else { "Off" };
        painter.text(
            slot.left_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            word,
            FontId::proportional(13.0),
            FAINT,
        );
        clicked(self.ui, label, &response).then_some(!is_on)
    }

    /// A slider for a value that the daemon holds. Returns where it has been moved to.
    pub(super) fn dial(&mut self, dial: &Dial, value: f64, in_words: impl Fn(f64) -> String) -> Option<f64> {
        let (id, now_s) = (self.ui.id().with(dial.label), self.ui.input(|input| input.time));
        let asked = self.ui.data(|data| data.get_temp::<(f64, f64)>(id));
        let before = asked.filter(|(_, at_s)| now_s - at_s < ANSWER_TIME_S).map_or(value, |(asked, _)| asked);
        let moved = self.slide(dial, before, in_words)?;
        self.ui.data_mut(|data| data.insert_temp(id, (moved, now_s)));
        Some(moved)
    }

    fn slide(&mut self, dial: &Dial, before: f64, in_words: impl Fn(f64) -> String) -> Option<f64> {
        let ui = &mut *self.ui;
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.label(dial.label);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(in_words(before)).color(FAINT))
            });
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let mut value = before;
        let slider = Slider::new(&mut value, dial.range.clone()).show_value(false).step_by(dial.step);
        let response = ui.add(slider.clamping(SliderClamping::Edits));
        clicked(ui, dial.label, &response);
        (response.changed() && value != before).then_some(value)
    }

    /// A row of buttons, of which one may be chosen. Returns the one that was clicked.
    pub(super) fn buttons<'l>(
        &mut self,
        labels: impl IntoIterator<Item = &'l str>,
        chosen: Option<usize>,
    ) -> Option<usize> {
        let mut picked = None;
        self.ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 5.0);
            for (index, label) in labels.into_iter().enumerate() {
                let is_chosen = chosen == Some(index);
                let outline = Stroke::new(1.5, if is_chosen { TEXT } else { Color32::TRANSPARENT });
                let button = Button::new(label).selected(is_chosen).stroke(outline);
                let response = ui.add(button.wrap_mode(TextWrapMode::Extend));
                picked = picked.or(clicked(ui, label, &response).then_some(index));
            }
        });
        picked
    }

    /// A button for each, with its label.
    pub(super) fn commands<'l>(&mut self, all: impl IntoIterator<Item = (&'l str, Command)>) {
        let (labels, mut commands): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        if !labels.is_empty()
            && let Some(index) = self.buttons(labels, None)
        {
            self.send(commands.swap_remove(index));
        }
    }

    /// A button for each value, with its label.
    pub(super) fn choose<T: Copy + PartialEq>(&mut self, options: &[(T, &str)], value: &mut T) {
        let chosen = options.iter().position(|(option, _)| option == value);
        if let Some(index) = self.buttons(options.iter().map(|(_, label)| *label), chosen) {
            *value = options[index].0;
        }
    }
}

pub(crate) fn figure(ui: &mut Ui, title: &str, value: &str) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.label(RichText::new(title.to_uppercase()).size(11.0).color(FAINT));
    ui.label(RichText::new(value).size(18.0).color(TEXT));
}

/// A page on its own, for a test to read and click.
#[cfg(test)]
pub(super) fn visit(
    mut page: impl FnMut(&mut Sheet),
) -> crate::overlays::bench::Desk<impl FnMut(&mut Ui) -> Vec<Command>> {
    crate::overlays::bench::Desk::new(vec2(1000.0, 1200.0), move |ui| {
        ui.set_max_width(312.0);
        let mut sheet = Sheet::new(ui, Units::Metric, None);
        page(&mut sheet);
        sheet.sent
    })
}

/// What a slider is called, and where it can go.
pub(super) struct Dial<'a> {
    pub(super) label: &'a str,
    pub(super) range: RangeInclusive<f64>,
    pub(super) step: f64,
}

impl Form for Sheet<'_> {
    fn switch(&mut self, _: &str, label: &str, is_on: &mut bool) {
        *is_on = self.toggle(label, *is_on).unwrap_or(*is_on);
    }

    fn slider(&mut self, key: &str, label: &str, range: RangeInclusive<f32>, value: &mut f32) {
        let unit = UNIT_NAMES.iter().find(|(end, _)| key.ends_with(end)).map_or("", |(_, name)| name);
        let (decimals, step) = if range.end() - range.start() < 20.0 { (2, 0.01) } else { (0, 1.0) };
        let dial = Dial { label, range: f64::from(*range.start())..=f64::from(*range.end()), step };
        let (units, length) = (self.units, if decimals == 0 { Quantity::Distance } else { Quantity::Length });
        let moved = self.slide(&dial, f64::from(*value), |value| match key.ends_with("_m") {
            true => units.read(length, value).to_string(),
            false => format!("{value:.decimals$}{unit}"),
        });
        *value = moved.map_or(*value, |moved| moved as f32);
    }

    fn pick(&mut self, _: &str, label: &str, options: &[(&str, &str)], chosen: &mut usize) {
        self.ui.add_space(4.0);
        self.ui.label(label);
        *chosen = self.buttons(options.iter().map(|(_, label)| *label), Some(*chosen)).unwrap_or(*chosen);
        self.ui.add_space(4.0);
    }
}

pub(crate) fn main_button(ui: &mut Ui, label: &str, height: f32) -> bool {
    let button = Button::new(RichText::new(label).size(0.45 * height + 2.0).color(TEXT)).fill(ACCENT);
    let response = ui.add_sized(vec2(ui.available_width(), height), button);
    clicked(ui, label, &response)
}

pub(crate) fn tab(ui: &mut Ui, label: &str, is_chosen: bool, height: f32) -> bool {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let painter = ui.painter();
    let is_lit = is_chosen || response.hovered() || response.has_focus();
    painter.rect_filled(area, 5, if is_lit { TRACK } else { Color32::TRANSPARENT });
    if is_chosen {
        painter.rect_filled(area.with_max_x(area.left() + 3.0).shrink2(vec2(0.0, 4.0)), 1, TEXT);
    }
    let (start, font) = (
        pos2(area.left() + 12.0, area.center().y),
        FontId::proportional((height - 2.5).round().clamp(8.0, 15.5)),
    );
    painter.text(start, Align2::LEFT_CENTER, label, font, if is_chosen { TEXT } else { FAINT });
    clicked(ui, label, &response)
}

/// The titles of a group's pages, side by side. Returns the one that is chosen.
pub(super) fn headings(ui: &mut Ui, pages: &[(Page, &str)], mut chosen: Page) -> Page {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        for (page, title) in pages {
            let text = RichText::new(*title).size(21.0).color(if *page == chosen {
                TEXT
            } else {
                FAINT.gamma_multiply(0.8)
            });
            let response = ui.add(Label::new(text).sense(Sense::click()));
            let line = if *page == chosen { TEXT } else { fill(&response, false, TRACK) };
            ui.painter().hline(response.rect.x_range(), response.rect.bottom() + 2.0, Stroke::new(2.5, line));
            if clicked(ui, title, &response) {
                chosen = *page;
            }
        }
    });
    ui.add_space(5.0);
    chosen
}

fn fill(response: &Response, is_chosen: bool, usual: Color32) -> Color32 {
    let is_pointed_at = response.hovered() || response.has_focus();
    (if is_chosen { ACCENT } else { usual }).lerp_to_gamma(TEXT, if is_pointed_at { 0.12 } else { 0.0 })
}

/// Says where something is, in pixels, for whatever works the viewer by script.
pub(crate) fn trace_place(ui: &Ui, label: impl std::fmt::Display, place: Pos2) {
    if ui.clip_rect().contains(place) {
        let pixels = place * ui.pixels_per_point();
        tracing::trace!("{label} is at {:.0} {:.0}", pixels.x, pixels.y);
    }
}

/// It also traces the widget's place.
pub(crate) fn clicked(ui: &Ui, label: &str, response: &Response) -> bool {
    trace_place(ui, label, response.rect.center());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.clicked()
}
