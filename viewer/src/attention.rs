//! Who has the keys, the pointer and the window: the scene, or something that is drawn over it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::input::EguiWantsInput;

use crate::connection::{Session, Shown};
use crate::keyboard;
use crate::menu::{self, Menu};
use crate::tuning::{self, TuningOpen};

#[derive(SystemParam)]
pub(crate) struct Attention<'w> {
    session: Option<Res<'w, Session>>,
    shown: Res<'w, Shown>,
    menu: Res<'w, Menu>,
    tuning: Res<'w, TuningOpen>,
    egui: Res<'w, EguiWantsInput>,
}

impl Attention<'_> {
    /// Whether the menu or the wizard is up.
    pub(crate) fn is_elsewhere(&self) -> bool {
        self.menu.is_open() || self.shown.controls.setup.is_some()
    }

    /// Whether the tuning panel is up. A scenario's or a replay's aircraft are not the viewer's to tune.
    pub(crate) fn is_tuning(&self) -> bool {
        let is_free = self.session.as_ref().is_some_and(|session| session.can_be_tuned());
        self.tuning.0 && is_free && !self.is_elsewhere()
    }

    /// Whether the pointer is wanted for widgets, even while it is on its way to them.
    pub(crate) fn is_pointing(&self) -> bool {
        self.menu.is_open() || self.is_tuning()
    }

    pub(crate) fn has_keys(&self) -> bool {
        !self.is_elsewhere() && !self.egui.wants_keyboard_input()
    }

    pub(crate) fn has_pointer(&self) -> bool {
        !self.is_elsewhere() && !self.egui.wants_any_pointer_input()
    }

    /// The wizard is the daemon's, and listens for keys to bind. A replay's keys must not work the flight that waits.
    pub(crate) fn lets_keys_through(&self) -> bool {
        let is_replay = self.session.as_ref().is_some_and(|session| session.replay.is_some());
        (self.has_keys() && !is_replay) || self.shown.controls.setup.is_some()
    }

    /// What the menu or the tuning panel leaves of `window`.
    pub(crate) fn room(&self, window: egui::Rect) -> egui::Rect {
        if self.menu.is_open() {
            window.with_min_x(menu::dock(window).right().min(window.right()))
        } else if self.is_tuning() {
            window.with_max_x(tuning::dock(window).left())
        } else {
            window
        }
    }
}

/// The viewer's own keys, which give way to the pilot's profile too. It holds no [`Attention`], so
/// that a key can open the tuning panel.
#[derive(SystemParam)]
pub(crate) struct Hotkeys<'w> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    shown: Res<'w, Shown>,
    menu: Res<'w, Menu>,
    egui: Res<'w, EguiWantsInput>,
}

impl Hotkeys<'_> {
    pub(crate) fn just_pressed(&self, key: KeyCode) -> bool {
        self.keys.just_pressed(key) && self.is_ours(key)
    }

    pub(crate) fn all_just_pressed(&self) -> impl Iterator<Item = KeyCode> {
        self.keys.get_just_pressed().copied().filter(|key| self.is_ours(*key))
    }

    pub(crate) fn is_down(&self, key: KeyCode) -> bool {
        keyboard::is_down(&self.keys, key) && self.is_ours(key)
    }

    fn is_ours(&self, key: KeyCode) -> bool {
        let controls = &self.shown.controls;
        !(self.menu.is_open() || controls.setup.is_some() || self.egui.wants_keyboard_input())
            && (keyboard::is_shifted(&self.keys) || !controls.bound_keys.contains(&keyboard::name(key)))
    }
}
