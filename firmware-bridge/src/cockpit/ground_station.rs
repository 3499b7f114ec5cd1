//! MAVLink telemetry, as from an aeroplane with no autopilot, for QGroundControl and Mission Planner.

use mavlink::dialects::common::{
    ATTITUDE_DATA, COMMAND_ACK_DATA, GLOBAL_POSITION_INT_DATA, GPS_RAW_INT_DATA, GpsFixType, HEARTBEAT_DATA,
    MISSION_COUNT_DATA, MavAutopilot, MavMessage, MavModeFlag, MavParamType, MavResult, MavState, MavType,
    PARAM_VALUE_DATA, SYS_STATUS_DATA, VFR_HUD_DATA,
};

use crate::Truth;
use crate::mavlink_frames::{Frames, SYSTEM};
use crate::truth::course_deg;

/// One station's link.
#[derive(Default)]
pub struct Telemetry {
    frames: Frames,
    next_heartbeat_s: f64,
}

impl Telemetry {
    /// One datagram. Once a second it has the heartbeat, the battery and the GPS too.
    pub fn report(&mut self, truth: &Truth<'_>) -> Vec<u8> {
        let (state, place, time_boot_ms) = (truth.state, truth.place(), (truth.time_s * 1000.0) as u32);
        let (rates, velocity, attitude) =
            (state.rates_body_rad_s.as_vec3(), state.velocity_ned_m_s, state.attitude);
        let [lat, lon] =
            [place.latitude_rad, place.longitude_rad].map(|rad| (1e7 * rad.to_degrees()).round() as i32);
        let (alt, [vx, vy, vz]) = (
            (1000.0 * place.altitude_m).round() as i32,
            (100.0 * velocity).round().to_array().map(|it| it as i16),
        );
        let (relative_alt, hdg) = (
            (-1000.0 * state.position_ned_m.z).round() as i32,
            (100.0 * truth.heading_deg()).round() as u16 % 36_000,
        );
        let mut messages = Vec::new();
        if truth.time_s >= self.next_heartbeat_s || truth.time_s < self.next_heartbeat_s - 2.0 {
            self.next_heartbeat_s = truth.time_s.floor() + 1.0;
            let gps = GPS_RAW_INT_DATA {
                time_usec: (truth.time_s * 1e6) as u64,
                lat,
                lon,
                alt,
                eph: 100,
                epv: 100,
                vel: (100.0 * velocity.truncate().length()).round() as u16,
                cog: (100.0 * course_deg(velocity)) as u16,
                fix_type: GpsFixType::GPS_FIX_TYPE_3D_FIX,
                satellites_visible: 12,
            };
            messages.extend([heartbeat(truth), battery(truth), MavMessage::GPS_RAW_INT(gps)]);
        }
        messages.extend([
            MavMessage::ATTITUDE(ATTITUDE_DATA {
                time_boot_ms,
                roll: attitude.roll_rad as f32,
                pitch: attitude.pitch_rad as f32,
                yaw: attitude.yaw_rad as f32,
                rollspeed: rates.x,
                pitchspeed: rates.y,
                yawspeed: rates.z,
            }),
            MavMessage::GLOBAL_POSITION_INT(GLOBAL_POSITION_INT_DATA {
                time_boot_ms,
                lat,
                lon,
                alt,
                relative_alt,
                vx,
                vy,
                vz,
                hdg,
            }),
            MavMessage::VFR_HUD(VFR_HUD_DATA {
                airspeed: truth.indicated(state.airspeed_m_s) as f32,
                groundspeed: velocity.truncate().length() as f32,
                alt: place.altitude_m as f32,
                climb: -velocity.z as f32,
                heading: (hdg / 100) as i16,
                throttle: (100.0 * state.sticks.throttle).round() as u16,
            }),
        ]);
        self.frames.write(messages)
    }

    /// The answers to what the station has sent. It would otherwise wait for ever for parameters and a mission.
    pub fn answer(&mut self, datagram: &[u8]) -> Vec<u8> {
        let answers = self.frames.read(datagram).into_iter().filter_map(|(from, message)| match message {
            MavMessage::PARAM_REQUEST_LIST(_) | MavMessage::PARAM_REQUEST_READ(_) => {
                Some(MavMessage::PARAM_VALUE(PARAM_VALUE_DATA {
                    param_value: SYSTEM.into(),
                    param_count: 1,
                    param_index: 0,
                    param_id: "SYSID_THISMAV".into(),
                    param_type: MavParamType::MAV_PARAM_TYPE_REAL32,
                }))
            }
            MavMessage::MISSION_REQUEST_LIST(_) => Some(MavMessage::MISSION_COUNT(MISSION_COUNT_DATA {
                count: 0,
                target_system: from.system_id.try_into().unwrap_or_default(),
                target_component: from.component_id,
            })),
            MavMessage::COMMAND_LONG(asked) if asked.target_system == SYSTEM => {
                Some(MavMessage::COMMAND_ACK(COMMAND_ACK_DATA {
                    command: asked.command,
                    result: MavResult::MAV_RESULT_UNSUPPORTED,
                }))
            }
            _ => None,
        });
        self.frames.write(answers)
    }
}

fn heartbeat(truth: &Truth<'_>) -> MavMessage {
    let mut base_mode = MavModeFlag::MAV_MODE_FLAG_MANUAL_INPUT_ENABLED;
    base_mode.set(MavModeFlag::MAV_MODE_FLAG_SAFETY_ARMED, truth.state.power.armed);
    MavMessage::HEARTBEAT(HEARTBEAT_DATA {
        custom_mode: 0,
        mavtype: MavType::MAV_TYPE_FIXED_WING,
        autopilot: MavAutopilot::MAV_AUTOPILOT_GENERIC,
        base_mode,
        system_status: MavState::MAV_STATE_ACTIVE,
        mavlink_version: 3,
    })
}

fn battery(truth: &Truth<'_>) -> MavMessage {
    let power = &truth.state.power;
    MavMessage::SYS_STATUS(SYS_STATUS_DATA {
        voltage_battery: (1000.0 * power.battery_v).round() as u16,
        current_battery: (100.0 * power.current_a).round() as i16,
        battery_remaining: (100.0 * power.charge_left).round() as i8,
        ..Default::default()
    })
}
