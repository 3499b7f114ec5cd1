//! How an aircraft stands on level ground.

use glam::{DQuat, DVec3};
use tipstall_flight::Craft;

/// Tips the aircraft from level until its centre of mass gets no lower, so that a taildragger
/// starts on its tail. Returns that attitude and the height of the centre of mass.
pub(super) fn resting_pose(craft: &Craft) -> (DQuat, f64) {
    const STEP_RAD: f64 = 0.002;
    let airframe = craft.airframe();
    let corners =
        craft.colliding_segments().flat_map(|segment| airframe.segments[segment].hulls.iter().flatten());
    let wheels = airframe.wheels.iter().map(|wheel| (wheel.hub, wheel.radius_m));
    let supports: Vec<(DVec3, f64)> = corners.map(|corner| (*corner, 0.0)).chain(wheels).collect();
    let height_m = |pitch: f64| {
        let down = DQuat::from_rotation_y(-pitch) * DVec3::Z;
        supports
            .iter()
            .map(|(point, radius)| (*point - craft.mass().centre).dot(down) + radius)
            .fold(0.0, f64::max)
    };
    let step = if height_m(STEP_RAD) < height_m(0.0) { STEP_RAD } else { -STEP_RAD };
    let mut pitch: f64 = 0.0;
    while pitch.abs() < 0.5 && height_m(pitch + step) < height_m(pitch) {
        pitch += step;
    }
    (DQuat::from_rotation_y(pitch), height_m(pitch))
}
