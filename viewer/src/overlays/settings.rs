//! Which overlays are on, and the keys that switch them.

use bevy::prelude::*;

use super::radar::RadarSettings;
use crate::attention::Hotkeys;
use crate::settings::{Form, Settings};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OverlaySettings {
    pub(crate) sticks: bool,
    pub(crate) readings: bool,
    /// They show all that the readings do, and take their place.
    pub(crate) instruments: bool,
    pub(crate) timer: bool,
    pub(crate) trail: bool,
    pub(crate) lift: bool,
    pub(crate) balance: bool,
    pub(crate) joints: bool,
    pub(crate) air: bool,
    pub(crate) radar: bool,
    pub(crate) timing: bool,
    pub(crate) scopes: RadarSettings,
}

impl Default for OverlaySettings {
    fn default() -> Self {
        Self {
            sticks: true,
            readings: true,
            instruments: false,
            timer: false,
            trail: false,
            lift: false,
            balance: false,
            joints: false,
            air: false,
            radar: false,
            timing: false,
            scopes: RadarSettings::default(),
        }
    }
}

impl OverlaySettings {
    pub(crate) fn describe(&mut self, form: &mut dyn Form) {
        self.switches().into_iter().for_each(|(_, key, label, is_on)| form.switch(key, label, is_on));
        self.scopes.describe(form);
    }

    /// Each one's hotkey, its key in the file, and its label.
    pub(super) fn switches(&mut self) -> [(KeyCode, &'static str, &'static str, &mut bool); 11] {
        [
            (KeyCode::Digit1, "overlays.sticks", "Sticks (1)", &mut self.sticks),
            (KeyCode::Digit2, "overlays.readings", "Small readings (2)", &mut self.readings),
            (KeyCode::Digit3, "overlays.instruments", "Instruments (3)", &mut self.instruments),
            (KeyCode::Digit4, "overlays.timer", "Flight timer (4)", &mut self.timer),
            (KeyCode::Digit5, "overlays.trail", "Trail (5)", &mut self.trail),
            (KeyCode::Digit6, "overlays.lift", "Lift and stall (6)", &mut self.lift),
            (KeyCode::Digit7, "overlays.balance", "Centre of gravity (7)", &mut self.balance),
            (KeyCode::Digit8, "overlays.joints", "Loads in the joints (8)", &mut self.joints),
            (KeyCode::Digit9, "overlays.air", "Wind and thermals (9)", &mut self.air),
            (KeyCode::Digit0, "overlays.radar", "Radar (0)", &mut self.radar),
            (KeyCode::Minus, "overlays.timing", "Delay and overruns (-)", &mut self.timing),
        ]
    }
}

pub(super) fn switch_by_key(hotkeys: Hotkeys, mut settings: ResMut<Settings>) {
    // A copy, as the settings are saved whenever they are touched.
    let mut wanted = settings.overlays.clone();
    wanted.switches().into_iter().for_each(|(hotkey, .., is_on)| *is_on ^= hotkeys.just_pressed(hotkey));
    settings.reborrow().map_unchanged(|settings| &mut settings.overlays).set_if_neq(wanted);
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use bevy_egui::input::EguiWantsInput;

    use super::*;
    use crate::connection::Shown;
    use crate::menu::Menu;

    #[test]
    fn a_digit_flips_its_own_overlay_and_no_other() {
        let (mut world, mut keys) = (World::new(), ButtonInput::<KeyCode>::default());
        [KeyCode::Digit1, KeyCode::Digit0].into_iter().for_each(|key| keys.press(key));
        world.insert_resource(keys);
        world.init_resource::<Shown>();
        world.init_resource::<Menu>();
        world.init_resource::<EguiWantsInput>();
        world.init_resource::<Settings>();
        world.run_system_once(switch_by_key).unwrap();
        let expected = OverlaySettings { sticks: false, radar: true, ..default() };
        assert_eq!(world.resource::<Settings>().overlays, expected);
    }
}
