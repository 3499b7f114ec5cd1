//! PX4's hardware-in-the-loop messages, in MAVLink.

use mavlink::dialects::common::{
    HEARTBEAT_DATA, HIL_GPS_DATA, HIL_SENSOR_DATA, HilSensorUpdatedFlags, MavAutopilot, MavMessage,
    MavModeFlag, RC_CHANNELS_DATA,
};

use super::{Outputs, Radio};
use crate::Truth;
use crate::mavlink_frames::Frames;
use crate::sensors::Readings;
use crate::truth::{course_deg, pressure_altitude_m};

/// PX4 takes a sensor only if all of its bits are set. These are all of them all.
const EVERY_SENSOR: u32 = 0x1fff;
const IN_LOCKSTEP: u64 = 1;

/// One connection.
#[derive(Default)]
pub struct Link {
    frames: Frames,
    next_heartbeat_s: f64,
}

/// What PX4 has said.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "nearly all are of the large kind")]
pub enum Heard {
    /// Its outputs.
    #[non_exhaustive]
    Actuators {
        /// That of the sample which they answer.
        time_us: u64,
        /// A servo's are from -1 to 1, but a motor's from 0 to 1. None while it is disarmed.
        outputs: Option<Outputs>,
        /// Whether it waits for each sample.
        is_in_lockstep: bool,
    },
    /// That it is there.
    #[non_exhaustive]
    Heartbeat {
        /// Whether it is PX4 at all.
        is_px4: bool,
    },
}

impl Link {
    /// The bytes that give it one sample.
    pub fn sample(&mut self, truth: &Truth<'_>, readings: &Readings, radio: Option<&Radio>) -> Vec<u8> {
        let time_usec = (truth.time_s * 1e6).round() as u64;
        let is_due = truth.time_s >= self.next_heartbeat_s;
        self.next_heartbeat_s = if is_due { truth.time_s + 1.0 } else { self.next_heartbeat_s };
        let heartbeat = HEARTBEAT_DATA {
            autopilot: MavAutopilot::MAV_AUTOPILOT_INVALID,
            mavlink_version: 3,
            ..Default::default()
        };
        let messages = [
            is_due.then_some(MavMessage::HEARTBEAT(heartbeat)),
            readings.gps_is_new.then(|| gps(time_usec, readings)),
            radio.map(|radio| channels(time_usec, radio)),
            // Last, since this is what moves its clock.
            Some(sensors(time_usec, truth, readings)),
        ];
        self.frames.write(messages.into_iter().flatten())
    }

    /// All that `bytes` complete.
    pub fn read(&mut self, bytes: &[u8]) -> Vec<Heard> {
        let heard = |(_, message)| match message {
            MavMessage::HEARTBEAT(beat) => {
                Some(Heard::Heartbeat { is_px4: beat.autopilot == MavAutopilot::MAV_AUTOPILOT_PX4 })
            }
            MavMessage::HIL_ACTUATOR_CONTROLS(all) => Some(Heard::Actuators {
                time_us: all.time_usec,
                outputs: (all.mode.contains(MavModeFlag::MAV_MODE_FLAG_SAFETY_ARMED))
                    .then(|| all.controls.map(|it| it.is_finite().then(|| f64::from(it).clamp(-1.0, 1.0)))),
                is_in_lockstep: all.flags.bits() & IN_LOCKSTEP != 0,
            }),
            _ => None,
        };
        self.frames.read(bytes).into_iter().filter_map(heard).collect()
    }
}

fn sensors(time_usec: u64, truth: &Truth<'_>, readings: &Readings) -> MavMessage {
    let [[xacc, yacc, zacc], [xgyro, ygyro, zgyro], [xmag, ymag, zmag]] =
        [readings.accelerometer_m_s2, readings.gyro_rad_s, readings.compass_gauss]
            .map(|it| it.as_vec3().to_array());
    MavMessage::HIL_SENSOR(HIL_SENSOR_DATA {
        time_usec,
        xacc,
        yacc,
        zacc,
        xgyro,
        ygyro,
        zgyro,
        xmag,
        ymag,
        zmag,
        abs_pressure: readings.pressure_pa as f32 / 100.0,
        diff_pressure: readings.pitot_pa as f32 / 100.0,
        pressure_alt: pressure_altitude_m(readings.pressure_pa) as f32,
        temperature: (truth.temperature_k() - 273.15) as f32,
        fields_updated: HilSensorUpdatedFlags::from_bits_truncate(EVERY_SENSOR),
    })
}

fn gps(time_usec: u64, readings: &Readings) -> MavMessage {
    let Some(fix) = readings.gps else {
        return MavMessage::HIL_GPS(HIL_GPS_DATA { time_usec, ..Default::default() });
    };
    let velocity = (100.0 * fix.velocity_ned_m_s).round();
    MavMessage::HIL_GPS(HIL_GPS_DATA {
        time_usec,
        lat: (1e7 * fix.place.latitude_rad.to_degrees()).round() as i32,
        lon: (1e7 * fix.place.longitude_rad.to_degrees()).round() as i32,
        alt: (1000.0 * fix.place.altitude_m).round() as i32,
        eph: 60,
        epv: 80,
        vel: velocity.truncate().length() as u16,
        vn: velocity.x as i16,
        ve: velocity.y as i16,
        vd: velocity.z as i16,
        cog: (100.0 * course_deg(velocity)) as u16,
        fix_type: 3,
        satellites_visible: 12,
    })
}

fn channels(time_usec: u64, radio: &Radio) -> MavMessage {
    let mut all = RC_CHANNELS_DATA {
        time_boot_ms: (time_usec / 1000) as u32,
        chancount: 16,
        rssi: 254,
        ..Default::default()
    };
    [
        all.chan1_raw,
        all.chan2_raw,
        all.chan3_raw,
        all.chan4_raw,
        all.chan5_raw,
        all.chan6_raw,
        all.chan7_raw,
        all.chan8_raw,
        ..,
    ] = *radio;
    [
        ..,
        all.chan9_raw,
        all.chan10_raw,
        all.chan11_raw,
        all.chan12_raw,
        all.chan13_raw,
        all.chan14_raw,
        all.chan15_raw,
        all.chan16_raw,
    ] = *radio;
    MavMessage::RC_CHANNELS(all)
}
