//! The window, and the size and units of what is written in it.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};
use bevy_egui::EguiContexts;

use super::{Form, Settings, Units};
use crate::connection::{Session, Shown};
use crate::menu::{Menu, Page};
use crate::{Stage, theme};

/// The least room, in points, that the menu and the overlays are laid out for.
const LEAST_POINTS: Vec2 = Vec2::new(640.0, 360.0);
const LEAST_POINTS_TO_BUILD_IN: Vec2 = Vec2::new(1180.0, 660.0);
/// In a taller window, text keeps the share of it that it has in this one.
const USUAL_HEIGHT: f32 = 900.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (fill_screen, scale_text).in_set(Stage::Dress));
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DisplaySettings {
    pub(crate) units: Units,
    pub(crate) text_percent: f32,
    /// Draw no scene: this window is an instrument panel.
    pub(crate) instruments_only: bool,
    pub(crate) full_screen: bool,
    /// Advice, flags and captions, which a film or a side screen is better without.
    pub(crate) messages: bool,
}

impl Default for DisplaySettings {
    fn default() -> Self {
        Self {
            units: Units::Metric,
            text_percent: 100.0,
            instruments_only: false,
            full_screen: false,
            messages: true,
        }
    }
}

impl DisplaySettings {
    pub(crate) fn describe(&mut self, form: &mut dyn Form) {
        let units = [(Units::Metric, "metric", "Metric"), (Units::Imperial, "imperial", "Imperial")];
        form.choice("display.units", "Units", &units, &mut self.units);
        form.slider("display.text_percent", "Text size", 50.0..=250.0, &mut self.text_percent);
        form.switch("display.full_screen", "Full screen", &mut self.full_screen);
        form.switch("display.messages", "Advice and captions", &mut self.messages);
        form.switch("display.instruments_only", "Instruments only", &mut self.instruments_only);
    }
}

fn fill_screen(
    keys: Res<ButtonInput<KeyCode>>,
    shown: Res<Shown>,
    mut settings: ResMut<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    if keys.just_pressed(KeyCode::F11) {
        settings.display.full_screen ^= true;
    }
    let mode = match settings.display.full_screen || shown.club.is_locked {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn scale_text(
    mut contexts: EguiContexts,
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    (menu, session): (Res<Menu>, Option<Res<Session>>),
    mut is_styled: Local<bool>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if !std::mem::replace(&mut *is_styled, true) {
        theme::apply(context);
    }
    // Not while its slider is held, which would then move from under the pointer.
    if !context.egui_is_using_pointer() {
        let is_building = menu.is_at(Page::Workshop, session.as_deref());
        let most = if is_building {
            (window.size() / LEAST_POINTS_TO_BUILD_IN).min_element().max(0.1)
        } else {
            f32::MAX
        };
        context.set_zoom_factor(zoom(settings.display.text_percent, window.size()).min(most));
    }
}

fn zoom(text_percent: f32, window: Vec2) -> f32 {
    let wanted = text_percent / 100.0 * (window.y / USUAL_HEIGHT).max(1.0);
    wanted.min((window / LEAST_POINTS).min_element()).max(0.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_grows_with_the_setting_and_the_window_but_the_menu_always_fits() {
        assert_eq!(zoom(100.0, Vec2::new(1280.0, 720.0)), 1.0);
        assert_eq!(zoom(150.0, Vec2::new(3200.0, 1800.0)), 3.0);
        assert_eq!(zoom(250.0, Vec2::new(1280.0, 720.0)), 2.0);
    }
}
