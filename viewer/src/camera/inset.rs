//! The zoom inset: a second camera, which shows the model large while it is small in the picture.

use bevy::camera::Viewport;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::moment::close_up_field_rad;
use super::rig::Rig;
use super::{Borrowed, View, lens, point};
use crate::attention::Attention;
use crate::hud::HelpOpen;
use crate::settings::{Quantity, Settings};
use crate::theme::{FOR_GLANCING, MARGIN, TEXT, backing};

/// It opens when the model is under the first of these shares of the picture's height, and shuts over the second.
const OPENS_AND_SHUTS: (f32, f32) = (0.065, 0.085);
/// Its width and height, in the window's shorter side.
pub(crate) const INSET_SIZE: Vec2 = Vec2::new(0.36, 0.27);
/// Below the help tab.
const TOP_POINTS: f32 = 44.0 + 2.0 * FRAME_POINTS;
const FRAME_POINTS: f32 = 3.0;
pub(crate) const INSET_CAPTION_POINTS: f32 = 18.0;
/// Any less would show no more than the picture does.
const FEWEST_PIXELS: u32 = 48;
/// A model is wider than it is high, so it can be drawn a little larger than in a close-up.
const TIGHTNESS: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(EguiPrimaryContextPass, draw_frame);
}

#[derive(Component)]
pub(super) struct Inset {
    /// As egui last had it.
    pixels_per_point: f32,
}

/// All that wants the inset out of its way, since it is drawn over everything else.
#[derive(SystemParam)]
pub(super) struct Rivals<'w> {
    settings: Res<'w, Settings>,
    borrowed: Res<'w, Borrowed>,
    help: Res<'w, HelpOpen>,
    attention: Attention<'w>,
}

impl Rivals<'_> {
    fn allow_it(&self) -> bool {
        let is_covered = self.borrowed.0.is_some() || self.help.0 || self.attention.is_elsewhere();
        self.settings.camera.inset && !self.settings.display.instruments_only && !is_covered
    }
}

fn spawn(mut commands: Commands) {
    let camera = Camera { order: 1, is_active: false, ..default() };
    commands.spawn((Inset { pixels_per_point: 1.0 }, Camera3d::default(), camera, lens()));
}

pub(super) fn aim(
    rivals: Rivals,
    rig: Res<Rig>,
    view: Res<View>,
    window: Single<&Window, With<PrimaryWindow>>,
    inset: Single<(&Inset, &mut Camera, &mut Transform, &mut Projection)>,
) {
    let (inset, mut camera, transform, projection) = inset.into_inner();
    let target =
        rig.target().filter(|(_, size_m)| rivals.allow_it() && is_small(*size_m, &view, camera.is_active));
    let (size, scale) = (window.physical_size(), inset.pixels_per_point);
    let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size.x as f32, size.y as f32) / scale);
    let room = size.with_x((rivals.attention.room(whole).right() * scale).round() as u32);
    let shown = target.zip(place(room, scale));
    if camera.is_active != shown.is_some() {
        camera.is_active = shown.is_some();
    }
    let Some(((centre, size_m), place)) = shown else { return };
    if camera.viewport.as_ref().map(bounds) != Some(place) {
        camera.viewport =
            Some(Viewport { physical_position: place.min, physical_size: place.size(), ..default() });
    }
    point(&zoomed_in(&view, centre, size_m), transform, projection);
}

fn is_small(size_m: f32, view: &View, is_open: bool) -> bool {
    let picture_m = 2.0 * view.distance_m * (view.field_rad / 2.0).tan();
    size_m < picture_m * if is_open { OPENS_AND_SHUTS.1 } else { OPENS_AND_SHUTS.0 }
}

/// From the same eye and the same way up, so that the attitude reads the same in both.
fn zoomed_in(view: &View, centre: Vec3, size_m: f32) -> View {
    let rotation = Transform::from_translation(view.eye).looking_at(centre, view.rotation * Vec3::Y).rotation;
    View { rotation, field_rad: TIGHTNESS * close_up_field_rad(size_m, view.distance_m), ..*view }
}

/// In pixels, if the window has room.
fn place(window: UVec2, pixels_per_point: f32) -> Option<URect> {
    let size = (INSET_SIZE * window.min_element() as f32).as_uvec2();
    let [right, top] = [MARGIN + FRAME_POINTS, TOP_POINTS].map(|points| (points * pixels_per_point) as u32);
    let corner = UVec2::new(window.x.checked_sub(right + size.x)?, top);
    (size.y >= FEWEST_PIXELS && top + size.y < window.y).then(|| URect::from_corners(corner, corner + size))
}

fn bounds(viewport: &Viewport) -> URect {
    URect::from_corners(viewport.physical_position, viewport.physical_position + viewport.physical_size)
}

fn draw_frame(
    mut contexts: EguiContexts,
    view: Res<View>,
    settings: Res<Settings>,
    inset: Single<(&mut Inset, &Camera)>,
) -> Result {
    let (context, (mut inset, camera)) = (&*contexts.ctx_mut()?, inset.into_inner());
    inset.pixels_per_point = context.pixels_per_point();
    let Some(place) = camera.viewport.as_ref().filter(|_| camera.is_active).map(bounds) else {
        return Ok(());
    };
    let corners =
        [place.min, place.max].map(|it| egui::pos2(it.x as f32, it.y as f32) / inset.pixels_per_point);
    let mut frame = egui::Rect::from_min_max(corners[0], corners[1]).expand(FRAME_POINTS);
    frame.max.y += INSET_CAPTION_POINTS;
    let painter = context.layer_painter(egui::LayerId::background());
    painter.rect_filled(frame, 5, backing(FOR_GLANCING));
    let range = settings.display.units.read(Quantity::Distance, view.distance_m.into());
    let caption = frame.center_bottom() - egui::vec2(0.0, INSET_CAPTION_POINTS + FRAME_POINTS) / 2.0;
    painter.text(caption, egui::Align2::CENTER_CENTER, range, egui::FontId::proportional(13.0), TEXT);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_opens_for_a_small_model_and_does_not_flicker_at_the_limit() {
        // The picture is 20 m high at the model.
        let view = View { distance_m: 10.0, field_rad: 90_f32.to_radians(), ..default() };
        let verdicts =
            [1.0, 1.5, 2.0].map(|size_m| [false, true].map(|is_open| is_small(size_m, &view, is_open)));
        assert_eq!(verdicts, [[true, true], [false, true], [false, false]]);
    }

    #[test]
    fn it_is_at_the_top_right_of_any_window_that_has_room() {
        for (width, height, scale) in [(1280, 720, 1.0), (3840, 2160, 5.0), (400, 1600, 1.0), (640, 360, 1.0)]
        {
            let place = place(UVec2::new(width, height), scale).unwrap();
            assert!(place.min.x > width / 2 && place.max.x < width && place.max.y < height / 2);
            assert!(place.min.y as f32 >= 44.0 * scale);
        }
        for (width, height, scale) in [(0, 0, 1.0), (160, 90, 1.0), (200, 200, 12.0)] {
            assert_eq!(place(UVec2::new(width, height), scale), None);
        }
    }
}
