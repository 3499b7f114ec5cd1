//! How a part that has no angles of its own is turned about its origin.

use glam::{DMat3, DQuat, DVec3, EulerRot};
use tipstall_store::{Table, Units};

use super::degrees;

/// None leaves every figure of a part that is not turned exact.
#[derive(Clone, Copy, Default)]
pub(super) struct Attitude(Option<DQuat>);

impl Attitude {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let [pitch, yaw, roll] = ["pitch", "yaw", "roll"]
            .map(|key| table.measure(key, Units::ANGLE, degrees(-180.0, 180.0)).or(0.0));
        Self(([pitch, yaw, roll] != [0.0; 3]).then(|| DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll)))
    }

    pub(super) fn rotation(self) -> DQuat {
        self.0.unwrap_or_default()
    }

    pub(super) fn is_square(self) -> bool {
        self.0.is_none()
    }

    pub(super) fn turn(self, vector: DVec3) -> DVec3 {
        self.0.map_or(vector, |rotation| rotation * vector)
    }

    /// Figures for flow along each of the part's axes, as figures for the body's. The flow along an axis
    /// goes as a cosine, its force as the square, and that force's share along the flow as the cube.
    pub(super) fn in_the_flow(self, along_each: DVec3) -> DVec3 {
        self.0.map_or(along_each, |rotation| {
            let cubed =
                DMat3::from_quat(rotation).to_cols_array().map(|cosine| (cosine * cosine * cosine).abs());
            DMat3::from_cols_array(&cubed) * along_each
        })
    }
}
