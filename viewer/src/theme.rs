//! The colours, panels and forms of words that everything written on the screen shares.

use bevy_egui::egui::{self, Align2, Color32};

pub(crate) const TEXT: Color32 = Color32::from_gray(245);
pub(crate) const FAINT: Color32 = Color32::from_gray(190);
pub(crate) const GOOD: Color32 = Color32::from_rgb(120, 225, 130);
pub(crate) const CAUTION: Color32 = Color32::from_rgb(255, 200, 80);
pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 115, 100);
pub(crate) const MARGIN: f32 = 12.0;
/// A panel's opacities.
pub(crate) const FOR_READING: u8 = 243;
pub(crate) const FOR_GLANCING: u8 = 210;

/// Of whatever is chosen, and of the button that is the usual way on.
pub(crate) const ACCENT: Color32 = Color32::from_rgb(30, 104, 184);
pub(crate) const BACKDROP: Color32 = Color32::from_rgb(14, 18, 25);
pub(crate) const TRACK: Color32 = Color32::from_rgb(40, 47, 58);

/// Words, with their size and colour.
pub(crate) type Line = (String, (f32, Color32));

/// What panels are made of.
pub(crate) fn backing(opacity: u8) -> Color32 {
    Color32::from_rgb(12, 16, 22).gamma_multiply_u8(opacity)
}

/// Dresses egui's own widgets to match.
pub(crate) fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        use egui::TextStyle::{Body, Button, Heading, Small};
        for (text, size) in [(Small, 12.0), (Body, 14.5), (Button, 14.5), (Heading, 24.0)] {
            style.text_styles.insert(text, egui::FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        let visuals = &mut style.visuals;
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT, TEXT);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        let lit = TRACK.lerp_to_gamma(TEXT, 0.12);
        for (state, fill) in
            [(&mut widgets.inactive, TRACK), (&mut widgets.hovered, lit), (&mut widgets.active, lit)]
        {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, TEXT);
            state.corner_radius = 5.into();
        }
    });
}

/// At that `place` in `room`.
pub(crate) fn panel(
    context: &egui::Context,
    room: egui::Rect,
    place: Align2,
    contents: impl FnOnce(&mut egui::Ui),
) {
    let opacity = if place.x() == egui::Align::Center { FOR_READING } else { FOR_GLANCING };
    // Advice sits below the corner panels, which can be wide.
    let below = if place == Align2::CENTER_TOP { 44.0 } else { 0.0 };
    egui::Area::new(egui::Id::new(place))
        .anchor(place, -MARGIN * place.to_sign() + egui::vec2(0.0, below))
        .constrain_to(room)
        .interactable(false)
        .fade_in(false)
        .show(context, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            egui::Frame::new()
                .fill(backing(opacity))
                .corner_radius(8)
                .inner_margin(egui::Margin::symmetric(12, 8))
                .show(ui, contents);
        });
}

/// Text that may be long, such as a device's trouble and its remedy.
pub(crate) fn paragraph(ui: &mut egui::Ui, text: &str, colour: Color32) {
    let width = (ui.ctx().content_rect().width() - 6.0 * MARGIN).min(620.0);
    let laid_out = ui.painter().layout(text.to_owned(), egui::FontId::proportional(15.0), colour, width);
    ui.label(laid_out);
}

/// With a capital letter.
pub(crate) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn minutes_and_seconds(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
