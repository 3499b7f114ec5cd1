//! How an aircraft stands on level ground.

use glam::{DQuat, DVec3};
use tipstall_flight::Craft;

/// Tips the aircraft from level until its centre of mass gets no lower, so that a taildragger
/// starts on its tail and a glider on a wing tip. Returns that attitude and the height of the centre of mass.
pub(super) fn resting_pose(craft: &Craft) -> (DQuat, f64) {
    const STEP_RAD: f64 = 0.002;
    const MOST_STEPS: u32 = 250;
    let airframe = craft.airframe();
    let corners =
        craft.colliding_segments().flat_map(|segment| airframe.segments[segment].hulls.iter().flatten());
    let wheels = airframe.wheels.iter().map(|wheel| (wheel.hub, wheel.radius_m));
    let supports: Vec<(DVec3, f64)> = corners.map(|corner| (*corner, 0.0)).chain(wheels).collect();
    let height_m = |attitude: DQuat| {
        let down = attitude.inverse() * DVec3::Z;
        let depth_m = |(point, radius): &(DVec3, f64)| (*point - craft.mass().centre).dot(down) + radius;
        supports.iter().map(depth_m).fold(0.0, f64::max)
    };
    let mut attitude = DQuat::IDENTITY;
    for way in [DVec3::Y, DVec3::NEG_Y, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y] {
        let step = DQuat::from_axis_angle(way, STEP_RAD);
        for _ in 0..MOST_STEPS {
            if height_m(step * attitude) >= height_m(attitude) {
                break;
            }
            attitude = step * attitude;
        }
    }
    (attitude, height_m(attitude))
}
