//! Where and how a flight starts.

use glam::{DQuat, DVec3};
use tipstall_field::Field;
use tipstall_flight::{Craft, Motion, Trim};
use tipstall_protocol::Launch;

/// The take-off run starts this far before the middle of the strip, near the pilot.
const RUN_UP_M: f64 = 20.0;
const AIR_HEIGHT_M: f64 = 100.0;
/// An air start is this far before the middle and beyond the strip, so that it passes in view.
const AIR_OFFSET_M: (f64, f64) = (-90.0, 70.0);
const HAND_HEIGHT_M: f64 = 2.0;
/// A firm throw, slightly upward.
const HAND_SPEED_M_S: f64 = 11.0;
const HAND_CLIMB_RAD: f64 = 0.12;

pub(crate) struct Start {
    pub(crate) craft: Craft,
    pub(crate) motion: Motion,
}

impl Start {
    pub(crate) fn new(launch: Launch, trim: &Trim, field: &Field) -> Self {
        let strip = &field.strip;
        let threshold = strip.point(-RUN_UP_M.min(0.4 * strip.length_m), 0.0);
        let fresh = || Craft::new(trim.craft.airframe().clone());
        let (craft, heading_north, centre_ned_m) = match launch {
            Launch::Air => {
                let away_from_pilot = -strip.locate(field.pilot_ned_m).y.signum();
                let below = strip.point(AIR_OFFSET_M.0, AIR_OFFSET_M.1 * away_from_pilot);
                (trim.craft.clone(), trim.motion, below - DVec3::Z * AIR_HEIGHT_M)
            }
            Launch::Hand => {
                let thrown = Motion {
                    world_from_body: DQuat::from_rotation_y(HAND_CLIMB_RAD) * trim.motion.world_from_body,
                    velocity_body_m_s: trim.motion.velocity_body_m_s.clamp_length_max(HAND_SPEED_M_S),
                    ..trim.motion
                };
                (fresh(), thrown, threshold - DVec3::Z * HAND_HEIGHT_M)
            }
            _ => {
                let craft = fresh();
                let (world_from_body, height_m) = resting_pose(&craft);
                (craft, Motion { world_from_body, ..Motion::default() }, threshold - DVec3::Z * height_m)
            }
        };
        let world_from_body = DQuat::from_rotation_z(strip.heading_rad) * heading_north.world_from_body;
        let datum_ned_m = centre_ned_m - world_from_body * craft.mass().centre;
        Self { craft, motion: Motion { datum_ned_m, world_from_body, ..heading_north } }
    }
}

/// Tips the aircraft from level until its centre of mass gets no lower, so that a taildragger
/// starts on its tail. Returns that attitude and the height of the centre of mass.
fn resting_pose(craft: &Craft) -> (DQuat, f64) {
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
