//! The shadow tells a pilot the height in a landing, so one shadow map is kept on the thin slice of
//! the view that it falls in. The other three share the rest.

use bevy::light::{CascadeShadowConfig, DirectionalLightShadowMap};
use bevy::prelude::*;
use tipstall_field::Field;

use super::daylight::Daylight;
use super::landform;
use super::light::Sun;
use crate::camera::{Borrowed, View};
use crate::connection::{Session, Shown};
use crate::quality::Quality;
use crate::{Stage, axes};

const NEAREST_M: f32 = 0.02;
/// A shadow that is farther than this from its model is no guide to anything.
const LONGEST_THROW_M: f32 = 150.0;
/// The slice moves by steps of this share of its distance, or every shadow's edge would crawl.
const STEP: f32 = 0.02;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ModelShadow>()
        .add_systems(Update, (find.run_if(resource_exists::<Session>), focus).chain().in_set(Stage::Dress));
}

/// Where the shadow of the model that matters most falls, while that is low.
#[derive(Resource, Default)]
pub(super) struct ModelShadow(pub(super) Option<Ball>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    pub(super) middle: Vec3,
    pub(super) radius_m: f32,
}

pub(super) fn find(
    session: Res<Session>,
    shown: Res<Shown>,
    view: Res<View>,
    daylight: Res<Daylight>,
    mut shadow: ResMut<ModelShadow>,
) {
    let count = if session.scenario.is_some() { usize::MAX } else { 1 };
    let states = shown.frame.iter().flat_map(|frame| &frame.snapshot.aircraft);
    let models = states.zip(&session.airframes).take(count).filter(|(state, _)| !state.away && !state.ghost);
    let models = models.map(|(state, airframe)| (axes::vector(state.position_ned_m), airframe));
    // The view does not say which it follows, but does say how far away that is.
    let miss_m = |middle: &Vec3| (middle.distance(view.eye) - view.distance_m).abs();
    shadow.0 = models.min_by(|a, b| miss_m(&a.0).total_cmp(&miss_m(&b.0))).and_then(|(middle, airframe)| {
        cast(&session.field, Ball { middle, radius_m: 0.7 * airframe.span_m() as f32 }, daylight.to_light)
    });
}

/// What holds the shadow of `model` on the ground or the sea.
fn cast(field: &Field, model: Ball, to_light: Vec3) -> Option<Ball> {
    let mut middle = model.middle;
    while middle.distance(model.middle) < LONGEST_THROW_M {
        let height_m = middle.y - landform::surface_m(field, middle.xz());
        if height_m < 0.02 {
            // A low sun draws out the shadow of the fin and the fuselage.
            return Some(Ball { middle, radius_m: model.radius_m * (0.7 + 0.3 / to_light.y) });
        }
        // Short enough not to pass through the steepest hill.
        middle -= to_light * 0.5 * height_m;
    }
    None
}

fn focus(
    view: Res<View>,
    borrowed: Res<Borrowed>,
    shadow: Res<ModelShadow>,
    quality: Res<Quality>,
    mut map: ResMut<DirectionalLightShadowMap>,
    mut config: Single<&mut CascadeShadowConfig, With<Sun>>,
) {
    let (view, shadow) = borrowed.0.as_ref().map_or((&*view, shadow.0), |view| (view, None));
    let bounds = bounds(view, shadow, quality.shadow_reach_m);
    if config.bounds != bounds {
        **config = cascades(bounds);
    }
    if map.size != quality.shadow_texels {
        map.size = quality.shadow_texels;
    }
}

fn cascades(bounds: [f32; 4]) -> CascadeShadowConfig {
    CascadeShadowConfig { bounds: bounds.into(), overlap_proportion: 0.01, minimum_distance: NEAREST_M }
}

/// How deep into the view each shadow map reaches.
fn bounds(view: &View, shadow: Option<Ball>, reach_m: f32) -> [f32; 4] {
    let depth_m = |ball: Ball| (ball.middle - view.eye).dot(view.rotation * Vec3::NEG_Z);
    let model = (view.distance_m, 2.0);
    // With none in front of the camera, the slice goes to the shadows on the model itself.
    let ahead = shadow.map(|ball| (depth_m(ball), ball.radius_m)).filter(|(m, radius_m)| m + radius_m > 0.0);
    let (middle_m, radius_m) = ahead.unwrap_or(model);
    let stepped = |m: f32, round: fn(f32) -> f32| (1.0 + STEP).powf(round(m.log(1.0 + STEP)));
    let near_m = stepped((middle_m - radius_m).max(1.0), f32::floor);
    let far_m = stepped((middle_m + radius_m).max(3.0), f32::ceil);
    let reach_m = reach_m.max(1.5 * far_m);
    // The spare one splits whichever side needs it more.
    let past_model_m = stepped(model.0 + model.1, f32::ceil);
    if 2.0 * past_model_m < near_m {
        [past_model_m, near_m, far_m, reach_m]
    } else if near_m / 10.0 > reach_m / far_m {
        [near_m / 3.0, near_m, far_m, reach_m]
    } else {
        [near_m, far_m, (far_m * reach_m).sqrt(), reach_m]
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use bevy::light::Cascades;
    use bevy::light::cascade::build_directional_light_cascades;

    use super::*;
    use crate::scenery::test_field;

    /// 45 degrees up, in the south.
    const TO_LIGHT: Vec3 = Vec3::new(0.0, std::f32::consts::FRAC_1_SQRT_2, std::f32::consts::FRAC_1_SQRT_2);
    const HILL: &str =
        "hills = [{ north_m = 300, height_m = 60, length_m = 100, width_m = 400, face_m = 90 }]";

    fn model_at(middle: Vec3) -> Ball {
        Ball { middle, radius_m: 1.0 }
    }

    /// Of the coarsest of Bevy's own shadow maps that any of `shadow` falls in, at 2048 texels a side.
    fn texel_m(view: &View, shadow: Ball) -> f32 {
        let bounds = bounds(view, Some(shadow), 600.0);
        assert!(bounds.is_sorted_by(|a, b| a < b), "{bounds:?}");
        let mut world = World::new();
        world.insert_resource(DirectionalLightShadowMap { size: 2048 });
        let pose = Transform::from_translation(view.eye).with_rotation(view.rotation);
        let lens = PerspectiveProjection { fov: view.field_rad, aspect_ratio: 16.0 / 9.0, ..default() };
        let camera =
            world.spawn((Camera::default(), Projection::from(lens), GlobalTransform::from(pose))).id();
        let light = DirectionalLight { shadow_maps_enabled: true, ..default() };
        let sun = world.spawn((light, cascades(bounds))).id();
        world.run_system_once(build_directional_light_cascades).unwrap();
        let deepest_m = (shadow.middle - view.eye).dot(*pose.forward()) + shadow.radius_m;
        let map = bounds.iter().position(|bound| deepest_m <= *bound).unwrap();
        world.get::<Cascades>(sun).unwrap().cascades[&camera][map].texel_size
    }

    #[test]
    fn the_shadow_falls_along_the_light_on_level_ground_and_on_a_hill() {
        let field = test_field(HILL);
        let level = cast(&field, model_at(Vec3::Y * 10.0), TO_LIGHT).unwrap();
        assert!(level.middle.distance(Vec3::NEG_Z * 10.0) < 0.05);
        // Half way up the near face, which is 30 m high at 205 m north.
        let face = cast(&field, model_at(Vec3::new(0.0, 50.0, -185.0)), TO_LIGHT).unwrap();
        assert!(face.middle.distance(Vec3::new(0.0, 30.0, -205.0)) < 0.05, "{face:?}");
        assert!(cast(&field, model_at(Vec3::Y * 400.0), TO_LIGHT).is_none());
    }

    #[test]
    fn a_texel_of_the_shadow_is_little_more_than_a_pixel_in_every_view() {
        let field = test_field(HILL);
        let pilot = Vec3::Y * 1.7;
        for (name, eye, model, field_deg) in [
            ("at the pilot's feet", pilot, Vec3::new(0.0, 0.2, -4.0), 40.0),
            ("on the strip", pilot, Vec3::new(20.0, 1.0, -11.0), 20.0),
            ("far away", pilot, Vec3::new(200.0, 3.0, 0.0), 7.0),
            ("far away, with no zoom", pilot, Vec3::new(200.0, 3.0, 0.0), 60.0),
            ("over the hill", pilot, Vec3::new(0.0, 35.0, -200.0), 14.0),
            ("chased", Vec3::new(900.0, 13.0, 4.0), Vec3::new(900.0, 12.0, 0.0), 60.0),
            ("onboard", Vec3::new(-500.0, 6.0, 0.1), Vec3::new(-500.0, 6.0, 0.0), 85.0),
        ] {
            let mut view = View::default();
            (view.eye, view.field_rad, view.distance_m) =
                (eye, f32::to_radians(field_deg), eye.distance(model));
            view.rotation = Transform::from_translation(eye).looking_at(model, Vec3::Y).rotation;
            let shadow = cast(&field, model_at(model), TO_LIGHT).unwrap();
            let pixel_m = eye.distance(shadow.middle) * 2.0 * (view.field_rad / 2.0).tan() / 1080.0;
            let texel_m = texel_m(&view, shadow);
            assert!(texel_m < 1.6 * pixel_m, "{name}: {texel_m} m to a texel, {pixel_m} m to a pixel");
        }
    }
}
