//! ArduPilot's JSON backend: it sends its outputs in a datagram, and waits for the next state.

use std::fmt::{Display, from_fn};

use super::{Outputs, Radio, finite, position};
use crate::Truth;
use crate::sensors::Readings;

/// The first two bytes of a datagram with 16 channels and of one with 32, and each one's length.
const KINDS: [(u16, usize); 2] = [(18458, 40), (29569, 72)];
/// How many may overtake a datagram: at the start, and ever. A count that is lower by more, or nearer to nought
/// than to the last, is a new start.
const MOST_OVERTAKEN: (u32, u32) = (8, 1000);

/// One datagram.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// From 0.
    pub count: u32,
    /// The first sixteen.
    pub outputs: Outputs,
}

/// What to do about one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// The firmware has just started, or been met: reset the aircraft, and then step.
    Start,
    /// Step, and answer.
    Step,
    /// The answer was lost: send the same again.
    Repeat,
    /// It has been overtaken: ignore it.
    Stale,
}

impl Request {
    /// None unless it is one.
    pub fn read(datagram: &[u8]) -> Option<Self> {
        let (&[m0, m1, _, _, c0, c1, c2, c3], pulses) = datagram.split_first_chunk()?;
        KINDS.contains(&(u16::from_le_bytes([m0, m1]), datagram.len())).then(|| Self {
            count: u32::from_le_bytes([c0, c1, c2, c3]),
            outputs: std::array::from_fn(|index| {
                position(u16::from_le_bytes(pulses.as_chunks().0[index]).into())
            }),
        })
    }

    /// `last` is the count of the last that was stepped for.
    pub fn turn(&self, last: Option<u32>) -> Turn {
        match last.map(|last| last.checked_sub(self.count)) {
            None => Turn::Start,
            Some(None) => Turn::Step,
            Some(Some(0)) => Turn::Repeat,
            Some(Some(behind))
                if behind <= self.count.clamp(MOST_OVERTAKEN.0, MOST_OVERTAKEN.1) && self.count > 0 =>
            {
                Turn::Stale
            }
            Some(Some(_)) => Turn::Start,
        }
    }
}

/// The firmware makes its own GPS, barometer and compass from the true position and attitude.
///
/// Its parser looks for each key anywhere in the text and steps a fixed way past it, so there may be no spaces,
/// and a key must come before any longer one that it begins. Text that it rejects, it never recovers from.
pub fn answer(truth: &Truth<'_>, readings: &Readings, radio: Option<&Radio>) -> String {
    let (state, [x, y, z, w]) = (truth.state, truth.state.attitude.world_from_body.to_array());
    let rc = radio.map(|radio| {
        let channels: Vec<String> =
            (1..=12).zip(radio).map(|(number, us)| format!("\"rc_{number}\":{us}")).collect();
        format!("\"rc\":{{{}}},", channels.join(","))
    });
    format!(
        "\n{{\"timestamp\":{:.7},\"imu\":{{\"gyro\":{},\"accel_body\":{}}},\"position\":{},\"quaternion\":{},\"velocity\":{},\
         \"airspeed\":{:.7},{}\"battery\":{{\"voltage\":{:.7},\"current\":{:.7}}}}}\n",
        finite(truth.time_s),
        list(readings.gyro_rad_s.to_array()),
        list(readings.accelerometer_m_s2.to_array()),
        list(state.position_ned_m.to_array()),
        list([w, x, y, z]),
        list(state.velocity_ned_m_s.to_array()),
        finite(readings.airspeed_m_s()),
        rc.unwrap_or_default(),
        finite(readings.battery_v),
        finite(readings.current_a),
    )
}

fn list<const N: usize>(numbers: [f64; N]) -> impl Display {
    from_fn(move |out| write!(out, "[{}]", numbers.map(|number| format!("{:.7}", finite(number))).join(",")))
}
