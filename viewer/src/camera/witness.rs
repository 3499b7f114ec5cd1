//! The camera for a scenario: a witness who stands where each shot says, and frames its aircraft.

use bevy::prelude::*;
use tipstall_protocol::{Frame, Programme};

use crate::axes;
use crate::camera::gaze::Gaze;
use crate::camera::{EYE_HEIGHT_M, View};
use crate::connection::Session;

/// The room that is left round each aircraft, in spans.
const ROOM_SPANS: f32 = 1.25;
const CLOSE_UP_ROOM_SPANS: f32 = 0.65;
/// From the first of these distances to the second, the picture lets go of one that is leaving the chief aircraft.
const AIRCRAFT_REACH_M: (f32, f32) = (40.0, 80.0);
const DEBRIS_REACH_M: (f32, f32) = (2.5, 8.0);
const FIELD_LIMITS_DEG: (f32, f32) = (0.3, 85.0);
/// The share of the picture that they may fill, which leaves its edges to the captions.
const FILL: f32 = 0.8;

/// The aircraft that are being watched in `frame`, the chief one first.
pub(crate) fn watched(programme: &Programme, frame: &Frame) -> Vec<usize> {
    let aircraft = &frame.snapshot.aircraft;
    let is_present = |index: &usize| aircraft.get(*index).is_some_and(|state| !state.away && !state.ghost);
    match programme.shot_at(frame.snapshot.time_s).filter(|shot| !shot.watch.is_empty()) {
        Some(shot) => shot.watch.iter().copied().filter(is_present).collect(),
        None => (0..aircraft.len()).filter(is_present).collect(),
    }
}

/// The aircraft that is followed: the pilot's own, or the first that a scenario's shot watches.
pub(crate) fn chief(session: &Session, frame: &Frame) -> Option<usize> {
    session.programme.as_ref().map_or(Some(0), |programme| watched(programme, frame).first().copied())
}

/// `aspect` is the picture's width over its height.
pub(crate) fn view(
    session: &Session,
    programme: &Programme,
    frame: &Frame,
    close_up: bool,
    aspect: f32,
) -> View {
    let eyes_ned_m = programme.shot_at(frame.snapshot.time_s).and_then(|shot| shot.eyes_ned_m);
    let eye =
        eyes_ned_m.map_or(axes::vector(session.field.pilot_ned_m) + Vec3::Y * EYE_HEIGHT_M, axes::vector);
    let mut subjects = subjects(session, frame, &watched(programme, frame));
    if close_up {
        subjects.truncate(1);
        subjects.iter_mut().for_each(|(_, radius_m)| *radius_m *= CLOSE_UP_ROOM_SPANS / ROOM_SPANS);
    }
    if subjects.is_empty() {
        subjects.push((Vec3::ZERO, session.field.strip.width_m as f32));
    }
    framing(eye, &subjects, aspect)
}

/// The middle and radius of each ball that must be in the picture.
fn subjects(session: &Session, frame: &Frame, watched: &[usize]) -> Vec<(Vec3, f32)> {
    let mut subjects: Vec<(Vec3, f32)> = Vec::new();
    let mut debris = Vec::new();
    for &index in watched {
        let Some(airframe) = session.airframes.get(index) else { continue };
        let position = axes::vector(frame.snapshot.aircraft[index].position_ned_m);
        let chief = subjects.first().map_or(position, |(chief, _)| *chief);
        let held = tethered(chief, position, AIRCRAFT_REACH_M);
        subjects.push((held, ROOM_SPANS * airframe.span_m() as f32));
        for body in frame.bodies.iter().filter(|body| body.aircraft == index) {
            let Some(segment) = body.segments.first().and_then(|flex| airframe.segments.get(flex.segment))
            else {
                continue;
            };
            let piece = axes::vector(body.datum_ned_m + body.world_from_body * segment.mass.centre);
            debris.push((held - position + tethered(position, piece, DEBRIS_REACH_M), 0.0));
        }
    }
    subjects.extend(debris);
    subjects
}

/// `point`, drawn back to `anchor` as it gets out of reach, so that the picture never jumps.
fn tethered(anchor: Vec3, point: Vec3, (near_m, far_m): (f32, f32)) -> Vec3 {
    point.lerp(
        anchor,
        EaseFunction::SmoothStep.sample_clamped((point.distance(anchor) - near_m) / (far_m - near_m)),
    )
}

/// `subjects` has at least one.
fn framing(eye: Vec3, subjects: &[(Vec3, f32)], aspect: f32) -> View {
    let chief = subjects[0].0 - eye;
    let toward_chief = facing(chief);
    // The bearings, right and up from the chief, that hold them all.
    let mut bounds = Rect::EMPTY;
    for (middle, radius_m) in subjects {
        let seen = toward_chief.inverse() * (*middle - eye);
        let bearing = Vec2::new(seen.x.atan2(-seen.z), seen.y.atan2(seen.xz().length()));
        bounds =
            bounds.union(Rect::from_center_half_size(bearing, Vec2::splat(radius_m.atan2(seen.length()))));
    }
    let [narrowest, widest] =
        [FIELD_LIMITS_DEG.0, FIELD_LIMITS_DEG.1].map(|deg| (deg.to_radians() / 2.0).tan());
    let needed = bounds.half_size().min(Vec2::splat(1.5)).map(f32::tan) / Vec2::new(aspect, 1.0) / FILL;
    let half_height = needed.max_element().clamp(narrowest, widest);
    // When they cannot all fit, the chief stays in.
    let leeway = (Vec2::new(aspect, 1.0) * half_height * FILL).map(f32::atan);
    let aim = bounds.center().min(leeway).max(-leeway);
    let rotation = facing(toward_chief * Quat::from_euler(EulerRot::YXZ, -aim.x, aim.y, 0.0) * Vec3::NEG_Z);
    View { eye, rotation, field_rad: 2.0 * half_height.atan(), distance_m: chief.length(), ..default() }
}

/// With the horizon level.
fn facing(way: Vec3) -> Quat {
    Gaze::along(way).rotation()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ASPECT: f32 = 16.0 / 9.0;

    /// From -1 to 1 each way.
    fn on_screen(point: Vec3, view: &View) -> Vec2 {
        let seen = view.rotation.inverse() * (point - view.eye);
        assert!(seen.z < 0.0, "it is behind the camera");
        seen.xy() / -seen.z / (view.field_rad / 2.0).tan() / Vec2::new(ASPECT, 1.0)
    }

    #[test]
    fn a_pair_is_framed_tightly_from_near_or_far() {
        for (distance_m, apart) in [(15.0, Vec3::X * 20.0), (30.0, Vec3::Y * 12.0), (900.0, Vec3::splat(9.0))]
        {
            let first = Vec3::new(3.0, 8.0, -distance_m);
            let view = framing(Vec3::Y, &[(first, 1.0), (first + apart, 1.0)], ASPECT);
            for point in [first, first + apart] {
                let from_middle = on_screen(point, &view).abs().max_element();
                assert!((0.5..0.85).contains(&from_middle), "{distance_m} m: {from_middle}");
            }
        }
    }

    #[test]
    fn with_one_behind_the_witness_the_chief_stays_in_the_picture() {
        let chief = Vec3::NEG_Z * 10.0;
        let view = framing(Vec3::ZERO, &[(chief, 1.0), (Vec3::new(1.0, 0.0, 10.0), 1.0)], ASPECT);
        assert!(on_screen(chief, &view).abs().max_element() < 0.85);
        assert!(framing(Vec3::ZERO, &[(Vec3::ZERO, 0.0)], ASPECT).rotation.is_finite());
    }
}
