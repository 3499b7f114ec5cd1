//! The pilot's choices for one viewer.

mod display;
mod file;
mod form;
mod text;
mod units;

use bevy::prelude::*;
use bevy::window::ExitSystems;

pub(crate) use self::display::DisplaySettings;
pub(crate) use self::file::SettingsFile;
pub(crate) use self::form::Form;
pub(crate) use self::units::{Quantity, Reading, Units, compass_point};
use crate::camera::CameraSettings;
use crate::overlays::OverlaySettings;
use crate::quality::GraphicsSettings;
use crate::sound::SoundSettings;
use crate::training::TrainingSettings;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(display::plugin).add_systems(Last, file::keep.after(ExitSystems));
}

/// Any system may change it, and the change is remembered.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) camera: CameraSettings,
    pub(crate) display: DisplaySettings,
    pub(crate) graphics: GraphicsSettings,
    pub(crate) overlays: OverlaySettings,
    pub(crate) sound: SoundSettings,
    pub(crate) training: TrainingSettings,
}

impl Settings {
    fn describe(&mut self, form: &mut dyn Form) {
        self.camera.describe(form);
        self.display.describe(form);
        self.graphics.describe(form);
        self.overlays.describe(form);
        self.sound.describe(form);
        self.training.describe(form);
    }
}
