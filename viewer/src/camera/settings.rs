//! What the pilot can choose about the camera.

use bevy::prelude::*;

use super::head::Tracking;
use crate::settings::Form;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Viewpoint {
    #[default]
    Pilot,
    Chase,
    Onboard,
    Free,
}

const VIEWPOINTS: [(Viewpoint, &str, &str); 4] = [
    (Viewpoint::Pilot, "pilot", "Pilot"),
    (Viewpoint::Chase, "chase", "Chase"),
    (Viewpoint::Onboard, "onboard", "Onboard"),
    (Viewpoint::Free, "free", "Free"),
];

impl Viewpoint {
    /// The one that is `steps` along, round and round in either direction.
    pub(super) fn stepped(self, steps: i32) -> Self {
        let index = (self as i64 + i64::from(steps)).rem_euclid(VIEWPOINTS.len() as i64);
        VIEWPOINTS[index as usize].0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CameraSettings {
    pub(crate) view: Viewpoint,
    /// At none, the pilot's view has the fixed field.
    pub(super) zoom_percent: f32,
    pub(super) keep_ground: bool,
    pub(crate) inset: bool,
    /// From side to side, so that screens join whatever their shape.
    pub(super) field_deg: f32,
    pub(super) chase_spans: f32,
    pub(super) tilt_deg: f32,
    /// How this screen is turned from the view: right, up, and right side down.
    pub(super) yaw_deg: f32,
    pub(super) pitch_deg: f32,
    pub(super) roll_deg: f32,
    /// How it is moved: right, up and forward.
    pub(super) shift_m: Vec3,
    pub(super) head_tracking: Tracking,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self {
            view: Viewpoint::Pilot,
            zoom_percent: 100.0,
            keep_ground: true,
            inset: true,
            field_deg: 85.0,
            chase_spans: 1.8,
            tilt_deg: 0.0,
            yaw_deg: 0.0,
            pitch_deg: 0.0,
            roll_deg: 0.0,
            shift_m: Vec3::ZERO,
            head_tracking: Tracking::Off,
        }
    }
}

impl CameraSettings {
    pub(crate) fn describe(&mut self, form: &mut dyn Form) {
        form.choice("camera.view", "View", &VIEWPOINTS, &mut self.view);
        form.slider("camera.zoom_percent", "Auto-zoom", 0.0..=100.0, &mut self.zoom_percent);
        form.switch("camera.keep_ground", "Keep the ground in view", &mut self.keep_ground);
        form.switch("camera.inset", "Inset of a distant model", &mut self.inset);
        form.slider("camera.field_deg", "Width of view", 20.0..=130.0, &mut self.field_deg);
        form.slider("camera.chase_spans", "Chase distance", 1.0..=10.0, &mut self.chase_spans);
        form.slider("camera.tilt_deg", "Onboard tilt, up", -90.0..=45.0, &mut self.tilt_deg);
        let sources = [
            (Tracking::Off, "off", "Off"),
            (Tracking::ThisMachine, "local", "This machine"),
            (Tracking::Network, "network", "Network"),
        ];
        form.choice(
            "camera.head_tracking",
            "Head tracking, from opentrack",
            &sources,
            &mut self.head_tracking,
        );
        form.slider("camera.yaw_deg", "This screen: turn right", -180.0..=180.0, &mut self.yaw_deg);
        form.slider("camera.pitch_deg", "This screen: turn up", -90.0..=90.0, &mut self.pitch_deg);
        form.slider("camera.roll_deg", "This screen: bank right", -180.0..=180.0, &mut self.roll_deg);
        form.slider("camera.right_m", "This screen: move right", -5.0..=5.0, &mut self.shift_m.x);
        form.slider("camera.up_m", "This screen: move up", -5.0..=5.0, &mut self.shift_m.y);
        form.slider("camera.forward_m", "This screen: move forward", -5.0..=5.0, &mut self.shift_m.z);
    }

    /// From the bottom to the top of a picture that is `aspect` times as wide as it is high.
    pub(super) fn fixed_field_rad(&self, aspect: f32) -> f32 {
        2.0 * ((self.field_deg.to_radians() / 2.0).tan() / aspect).atan()
    }
}
