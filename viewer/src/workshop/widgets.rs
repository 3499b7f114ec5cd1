//! What the workshop's panels are made of.

use bevy_egui::egui::{self, Button, FontId, Id, RichText, Stroke, TextEdit, Ui, vec2};

use crate::menu::clicked;
use crate::theme::{FAINT, TEXT};

/// Denser than the menu.
pub(super) fn style(ui: &mut Ui) {
    for text in [egui::TextStyle::Body, egui::TextStyle::Button] {
        ui.style_mut().text_styles.insert(text, FontId::proportional(13.5));
    }
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding, spacing.slider_rail_height) =
        (vec2(5.0, 4.0), vec2(8.0, 3.0), 4.0);
}

/// `hint` is shown under the pointer.
pub(super) fn button(ui: &mut Ui, label: &str, hint: &str, is_enabled: bool) -> bool {
    hinted(ui, label, hint, is_enabled, Button::new(label))
}

/// It is outlined when it is on. Returns whether it was clicked.
pub(super) fn switch(ui: &mut Ui, label: &str, hint: &str, is_on: bool) -> bool {
    let outline = Stroke::new(1.0, if is_on { TEXT } else { egui::Color32::TRANSPARENT });
    hinted(ui, label, hint, true, Button::new(label).selected(is_on).stroke(outline))
}

/// A switch for each value, with its label and hint.
pub(super) fn choose<T: Copy + PartialEq>(ui: &mut Ui, options: &[(T, &str, &str)], value: &mut T) {
    for (option, label, hint) in options {
        if switch(ui, label, hint, option == value) {
            *value = *option;
        }
    }
}

fn hinted(ui: &mut Ui, label: &str, hint: &str, is_enabled: bool, button: Button<'_>) -> bool {
    let response = ui.add_enabled(is_enabled, button.wrap_mode(egui::TextWrapMode::Extend));
    let response = if hint.is_empty() { response } else { response.on_hover_text(hint) };
    clicked(ui, label, &response)
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(as_a_heading(text));
}

pub(super) fn as_a_heading(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).size(11.5).extra_letter_spacing(1.0).color(FAINT)
}

pub(super) fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.5).color(FAINT));
}

/// Returns what was typed, once the box is left. Esc leaves it as it was.
pub(super) fn text_box(ui: &mut Ui, id: Id, label: &str, text: &str, width: f32) -> Option<String> {
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| text.to_owned());
    let response = ui
        .add(TextEdit::singleline(&mut typed).id(id).desired_width(width).hint_text("usual").char_limit(200));
    clicked(ui, label, &response);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_given_up = ui.input(|input| input.key_pressed(egui::Key::Escape));
    Some(typed).filter(|typed| typed != text && !is_given_up)
}
