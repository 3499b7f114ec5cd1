//! INAV's hardware-in-the-loop mode, by the MSP_SIMULATOR command of MSP version 2.

use crc::{CRC_8_DVB_S2, Crc};
use glam::DVec3;
use tipstall_protocol::{GRAVITY_M_S2, Sticks};

use super::Radio;
use crate::Truth;
use crate::sensors::Readings;
use crate::truth::course_deg;

/// Its answer is four letters, such as INAV.
pub const FC_VARIANT: u16 = 2;
/// Its answer is three numbers.
pub const FC_VERSION: u16 = 3;
/// What [`radio`] is for.
pub const SET_RAW_RC: u16 = 200;
/// What [`is_calibrating`] reads the answer to.
pub const STATUS: u16 = 0x2000;
/// What [`simulation`] is for, and [`Demands`] the answer to.
pub const SIMULATOR: u16 = 0x201f;

const CHECKSUM: Crc<u8> = Crc::<u8>::new(&CRC_8_DVB_S2);
const HEAD_BYTES: usize = 8;
/// More than any answer has, so that a false length is not waited for.
const LONGEST_PAYLOAD_BYTES: usize = 1024;

const ENABLE: u16 = 1 << 0;
const SIMULATE_BATTERY: u16 = 1 << 1;
const MUTE_BEEPER: u16 = 1 << 2;
const USE_IMU: u16 = 1 << 3;
const NEW_GPS: u16 = 1 << 4;
const VOLTAGE_GIVEN: u16 = 1 << 5;
const AIRSPEED_GIVEN: u16 = 1 << 6;
const MORE_FLAGS: u16 = 1 << 7;
const CURRENT_GIVEN: u16 = 1 << 10;
const RADIO_GIVEN: u16 = 1 << 11;
const RADIO_LOST: u16 = 1 << 13;

/// The bytes of one request.
pub fn request(command: u16, payload: &[u8]) -> Vec<u8> {
    let body = [&[0][..], &command.to_le_bytes(), &(payload.len() as u16).to_le_bytes(), payload].concat();
    [b"$X<", &body[..], &[CHECKSUM.checksum(&body)]].concat()
}

/// Finds the answers in a stream of bytes.
#[derive(Default)]
pub struct Answers(Vec<u8>);

impl Answers {
    /// Each sound one that `bytes` complete: its command, and its payload unless it is a refusal.
    pub fn read(&mut self, bytes: &[u8]) -> Vec<(u16, Option<Vec<u8>>)> {
        self.0.extend(bytes);
        let (mut answers, mut rest) = (Vec::new(), &self.0[..]);
        while let Some(&[dollar, x, way, _, c0, c1, l0, l1]) = rest.first_chunk() {
            let length = usize::from(u16::from_le_bytes([l0, l1]));
            let mut taken = 1;
            if [dollar, x] == *b"$X" && b">!".contains(&way) && length <= LONGEST_PAYLOAD_BYTES {
                let Some([body @ .., checksum]) = rest.get(3..=HEAD_BYTES + length) else { break };
                if CHECKSUM.checksum(body) == *checksum {
                    answers.push((u16::from_le_bytes([c0, c1]), (way == b'>').then(|| body[5..].to_vec())));
                    taken += HEAD_BYTES + length;
                }
            }
            rest = &rest[taken..];
        }
        self.0 = rest.to_vec();
        answers
    }
}

/// Whether it is still calibrating its own sensors. A simulation that starts before that ends can never be armed.
pub fn is_calibrating(status: &[u8]) -> bool {
    status.get(10).is_some_and(|arming_flags| arming_flags & 1 << 1 != 0)
}

/// The payload that gives the pilot's channels to a controller whose receiver type is MSP.
pub fn radio(radio: &Radio) -> Vec<u8> {
    radio.iter().flat_map(|us| us.to_le_bytes()).collect()
}

/// Of MSP_SIMULATOR. Firmware that knows only the second gives an empty answer to the third.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Version {
    /// That of INAV 9.0.
    Two = 2,
    /// It adds the current and the radio.
    Three = 3,
}

/// The payload that gives it one sample. Unless the true attitude `is_imposed`, it works that out for itself.
pub fn simulation(
    version: Version,
    truth: &Truth<'_>,
    readings: &Readings,
    radio: Option<&Radio>,
    is_imposed: bool,
) -> Vec<u8> {
    let flag = |is_set: bool, flag: u16| if is_set { flag } else { 0 };
    let flags = ENABLE | SIMULATE_BATTERY | MUTE_BEEPER | VOLTAGE_GIVEN | AIRSPEED_GIVEN | MORE_FLAGS;
    let flags = flags | flag(!is_imposed, USE_IMU) | flag(readings.gps_is_new, NEW_GPS);
    let mut bytes = vec![version as u8];
    match version {
        Version::Two => bytes.push(flags as u8),
        Version::Three => bytes
            .extend((flags | CURRENT_GIVEN | RADIO_GIVEN | flag(radio.is_none(), RADIO_LOST)).to_le_bytes()),
    }
    let shorts = |numbers: &[f64]| {
        Vec::from_iter(numbers.iter().flat_map(|number| (number.round() as i16).to_le_bytes()))
    };
    let long = |number: f64| (number.round() as i32).to_le_bytes();
    match readings.gps {
        Some(fix) => {
            let (place, velocity) = (fix.place, 100.0 * fix.velocity_ned_m_s);
            bytes.extend([2, 12]);
            bytes.extend(
                [
                    1e7 * place.latitude_rad.to_degrees(),
                    1e7 * place.longitude_rad.to_degrees(),
                    100.0 * place.altitude_m,
                ]
                .map(long)
                .concat(),
            );
            bytes.extend(shorts(&[
                velocity.truncate().length(),
                tenths(course_deg(velocity)),
                velocity.x,
                velocity.y,
                velocity.z,
            ]));
        }
        None => bytes.extend([0; 24]),
    }
    // INAV's body axes are forward, left and up, and its pitch is positive with the nose down.
    let (attitude, left_and_up) = (truth.state.attitude, DVec3::new(1.0, -1.0, -1.0));
    bytes.extend(shorts(&[
        10.0 * attitude.roll_rad.to_degrees(),
        -10.0 * attitude.pitch_rad.to_degrees(),
        tenths(truth.heading_deg()),
    ]));
    bytes.extend(shorts(&(1000.0 / GRAVITY_M_S2 * readings.accelerometer_m_s2 * left_and_up).to_array()));
    bytes.extend(shorts(&(16.0 * readings.gyro_rad_s.map(f64::to_degrees) * left_and_up).to_array()));
    bytes.extend(long(readings.pressure_pa));
    bytes.extend(shorts(&(16_000.0 * readings.compass_gauss.normalize_or_zero() * left_and_up).to_array()));
    bytes.push((10.0 * readings.battery_v).round() as u8);
    bytes.extend(shorts(&[100.0 * readings.airspeed_m_s()]));
    match version {
        Version::Two => bytes.push(0),
        Version::Three => {
            bytes.extend(shorts(&[0.0, 10.0 * readings.current_a.max(0.0)]));
            bytes.extend(&self::radio(radio.unwrap_or(&[1000; Sticks::CHANNELS]))[..16]);
            bytes.extend(flag(radio.is_some(), 1023).to_le_bytes());
        }
    }
    bytes
}

/// The payload that disarms it and gives it back its own sensors. It is answered even if it had them.
pub fn end_of_simulation(version: Version) -> Vec<u8> {
    match version {
        Version::Two => vec![version as u8, 0],
        Version::Three => vec![version as u8, 0, 0],
    }
}

/// From 0 to 3599.
fn tenths(angle_deg: f64) -> f64 {
    (10.0 * angle_deg).round() % 3600.0
}

/// What it asks of the aircraft. These come from before its servo mixer, so they are as a pilot's sticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Demands {
    /// The four main ones.
    pub sticks: Sticks,
    /// Whether it is set up as an aeroplane.
    pub is_an_aeroplane: bool,
}

impl Demands {
    /// None if `payload` is too short, as it is for a version that the firmware does not know.
    pub fn read(payload: &[u8]) -> Option<Self> {
        let (axes, [status, ..]) = payload.split_first_chunk::<8>()? else { return None };
        let [roll, pitch, yaw, throttle] =
            [0, 1, 2, 3].map(|index| f64::from(i16::from_le_bytes(axes.as_chunks().0[index])) / 500.0);
        let sticks =
            Sticks::idle().aileron(roll).elevator(-pitch).rudder(-yaw).throttle(throttle.midpoint(1.0));
        Some(Self { sticks, is_an_aeroplane: status & 0x80 != 0 })
    }
}
