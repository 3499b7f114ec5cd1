//! What a flight controller knows the world by.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of its sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sensor {
    /// Specific force.
    Accelerometer,
    /// Rates of turn.
    Gyro,
    /// The Earth's field.
    Compass,
    /// Static pressure.
    Barometer,
    /// Airspeed.
    Pitot,
    /// Position and velocity.
    Gps,
    /// Voltage and current.
    Battery,
}
