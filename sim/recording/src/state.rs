//! A frame as a recording holds it: rounded to what can be seen or plotted, and with no loads.

use glam::{DQuat, DVec3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tipstall_protocol::{BodyPose, Frame, SegmentFlex, Snapshot, Standing};

const MILLIRADIANS: f32 = 1000.0;

/// What a viewer needs beyond the state that follows it.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Scene {
    /// Every aircraft and every piece of debris.
    bodies: Vec<Body>,
    /// Each aircraft's part in a race or a fight.
    standings: Vec<Standing>,
    /// North, east and down of each paintball in turn.
    pellets_ned_m: Vec<f32>,
    /// Whether the first aircraft has met the objective, once that is settled.
    is_won: Option<bool>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Body {
    /// The aircraft that it is or came from.
    aircraft: usize,
    /// The point that its file measures from.
    datum_ned_m: [f64; 3],
    /// A unit quaternion, written x, y, z, w.
    world_from_body: [f64; 4],
    /// Those of the airframe that it holds.
    segments: Vec<usize>,
    /// Three numbers for each of those: how it is turned about its joint.
    flex_mrad: Vec<i16>,
}

impl Scene {
    pub(crate) fn of(frame: &Frame) -> Self {
        let body = |pose: &BodyPose| Body {
            aircraft: pose.aircraft,
            datum_ned_m: pose.datum_ned_m.to_array(),
            world_from_body: pose.world_from_body.to_array(),
            segments: pose.segments.iter().map(|flex| flex.segment).collect(),
            flex_mrad: (pose.segments.iter().flat_map(|flex| flex.rotation_body_rad.to_array()))
                .map(|rad| (rad * MILLIRADIANS).round() as i16)
                .collect(),
        };
        Self {
            bodies: frame.bodies.iter().map(body).collect(),
            standings: frame.contest.standings.clone(),
            pellets_ned_m: frame.contest.pellets_ned_m.iter().flat_map(Vec3::to_array).collect(),
            is_won: frame.contest.is_won,
        }
    }

    pub(crate) fn with(self, snapshot: Snapshot) -> Frame {
        let mut frame = Frame::default();
        frame.snapshot = snapshot;
        for aircraft in &mut frame.snapshot.aircraft {
            aircraft.attitude.world_from_body = unit(aircraft.attitude.world_from_body);
        }
        let known = self.bodies.into_iter().filter(|body| body.aircraft < frame.snapshot.aircraft.len());
        frame.bodies = known.map(Body::into_pose).collect();
        (frame.contest.standings, frame.contest.is_won) = (self.standings, self.is_won);
        frame.contest.pellets_ned_m =
            self.pellets_ned_m.as_chunks().0.iter().copied().map(Vec3::from).collect();
        frame
    }
}

impl Body {
    fn into_pose(self) -> BodyPose {
        let mut pose = BodyPose::default();
        (pose.aircraft, pose.datum_ned_m) = (self.aircraft, self.datum_ned_m.into());
        pose.world_from_body = unit(DQuat::from_array(self.world_from_body));
        let flexes = self.segments.into_iter().zip(self.flex_mrad.as_chunks::<3>().0);
        let turn_rad = |mrad: &[i16; 3]| DVec3::from(mrad.map(f64::from)) / f64::from(MILLIRADIANS);
        pose.segments = flexes.map(|(segment, mrad)| SegmentFlex::new(segment, turn_rad(mrad))).collect();
        pose
    }
}

fn unit(rounded: DQuat) -> DQuat {
    Some(rounded.normalize()).filter(|unit| unit.is_normalized()).unwrap_or_default()
}

/// As JSON, without the digits that are only noise to a plot and would be most of the file.
pub(crate) fn rounded(value: &impl Serialize) -> serde_json::Result<Value> {
    let mut value = serde_json::to_value(value)?;
    round(&mut value, "");
    Ok(value)
}

fn round(value: &mut Value, key: &str) {
    match value {
        Value::Object(object) => object.iter_mut().for_each(|(key, value)| round(value, key)),
        Value::Array(values) => values.iter_mut().for_each(|value| round(value, key)),
        Value::Number(number) if number.is_f64() => {
            let to_a_unit = match key {
                // It is seen from a camera on board.
                "world_from_body" => 1e4,
                _ if key.ends_with("_rpm") || key.ends_with("_mah") => 1.0,
                _ if ["_m_s", "_m_s2", "_n", "_a", "_v"].iter().any(|unit| key.ends_with(unit)) => 1e2,
                _ => 1e3,
            };
            *value = ((number.as_f64().unwrap_or_default() * to_a_unit).round() / to_a_unit + 0.0).into();
        }
        _ => {}
    }
}
