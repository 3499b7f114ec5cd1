//! X-Plane's datarefs, as INAV's desktop program uses them: it subscribes to the state, and writes the controls.

use std::collections::BTreeMap;

use tipstall_protocol::GRAVITY_M_S2;

use super::{Outputs, Radio, finite, position};
use crate::Truth;
use crate::sensors::Readings;
use crate::truth::course_deg;

/// As many as fit in the 1024 bytes that it reads.
const MOST_SUBSCRIPTIONS: usize = 127;
const PA_AN_INCH_OF_MERCURY: f64 = 3386.389;
/// What it writes as its first four outputs.
const CONTROLS: [&str; 4] = [
    "sim/joystick/yoke_roll_ratio",
    "sim/joystick/yoke_pitch_ratio",
    "sim/cockpit2/engine/actuators/throttle_ratio_all",
    "sim/joystick/yoke_heading_ratio",
];
const THROTTLE: usize = 2;
/// The joystick's axis for each of the radio's channels. Those from 57 are levers, which go from 0 to 1.
const AXES: [usize; 8] = [2, 1, 57, 3, 58, 59, 60, 61];

/// One firmware's subscriptions and outputs.
#[derive(Default)]
pub struct Link {
    names: BTreeMap<i32, String>,
    outputs: Outputs,
}

/// What a datagram was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heard {
    /// It subscribes only as it starts.
    Subscription,
    /// It writes the controls once for each answer.
    Control,
}

impl Link {
    /// None unless it is either.
    pub fn read(&mut self, datagram: &[u8]) -> Option<Heard> {
        let name =
            |padded: &[u8]| Some(str::from_utf8(padded.split(|byte| *byte == 0).next()?).ok()?.to_owned());
        match *datagram {
            [b'R', b'R', b'E', b'F', _, _, _, _, _, i0, i1, i2, i3, ref padded @ ..]
                if padded.len() == 400 =>
            {
                if self.names.len() == MOST_SUBSCRIPTIONS {
                    self.names.clear();
                }
                self.names.insert(i32::from_le_bytes([i0, i1, i2, i3]), name(padded)?);
                Some(Heard::Subscription)
            }
            [b'D', b'R', b'E', b'F', _, v0, v1, v2, v3, ref padded @ ..] if padded.len() == 500 => {
                let (name, value) = (name(padded)?, f64::from(f32::from_le_bytes([v0, v1, v2, v3])));
                if let Some(index) = CONTROLS.iter().position(|control| *control == name) {
                    self.outputs[index] = position(if index == THROTTLE {
                        1000.0 + 1000.0 * value
                    } else {
                        1500.0 + 500.0 * value
                    });
                }
                Some(Heard::Control)
            }
            _ => None,
        }
    }

    /// As it last wrote them.
    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    /// One datagram, with each dataref that it has subscribed to and that is known here.
    pub fn answer(&self, truth: &Truth<'_>, readings: &Readings, radio: &Radio) -> Vec<u8> {
        let pairs = self.names.iter().filter_map(|(id, name)| {
            let value = dataref(name, truth, readings).or_else(|| joystick(name, radio))?;
            Some([id.to_le_bytes(), (finite(value) as f32).to_le_bytes()].concat())
        });
        b"RREF,".iter().copied().chain(pairs.flatten()).collect()
    }
}

fn dataref(name: &str, truth: &Truth<'_>, readings: &Readings) -> Option<f64> {
    let (state, place, velocity) = (truth.state, truth.place(), truth.state.velocity_ned_m_s);
    let (g, rates) = (-readings.accelerometer_m_s2 / GRAVITY_M_S2, readings.gyro_rad_s.map(f64::to_degrees));
    Some(match name.trim_start_matches("sim/flightmodel/") {
        "position/latitude" => place.latitude_rad.to_degrees(),
        "position/longitude" => place.longitude_rad.to_degrees(),
        "position/elevation" => place.altitude_m,
        "position/y_agl" => state.height_above_ground_m,
        "position/local_vx" => velocity.y,
        "position/local_vy" => -velocity.z,
        "position/local_vz" => -velocity.x,
        "position/groundspeed" => velocity.truncate().length(),
        "position/true_airspeed" => readings.airspeed_m_s(),
        "position/phi" => state.attitude.roll_rad.to_degrees(),
        "position/theta" => state.attitude.pitch_rad.to_degrees(),
        "position/psi" => truth.heading_deg(),
        "position/hpath" => course_deg(velocity),
        "position/P" => rates.x,
        "position/Q" => rates.y,
        "position/R" => rates.z,
        "forces/g_axil" => g.x,
        "forces/g_side" => g.y,
        "forces/g_nrml" => g.z,
        "sim/weather/barometer_current_inhg" => readings.pressure_pa / PA_AN_INCH_OF_MERCURY,
        "sim/joystick/has_joystick" => 1.0,
        _ => return None,
    })
}

fn joystick(name: &str, radio: &Radio) -> Option<f64> {
    let axis: usize =
        name.strip_prefix("sim/joystick/joy_mapped_axis_value[")?.strip_suffix(']')?.parse().ok()?;
    let pulse_us = f64::from(radio[AXES.iter().position(|it| *it == axis)?]);
    Some(if axis >= AXES[THROTTLE] { (pulse_us - 1000.0) / 1000.0 } else { (pulse_us - 1500.0) / 500.0 })
}
