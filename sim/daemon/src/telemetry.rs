//! What the model's sensors would send back to the pilot's radio.

use std::convert::Infallible;
use std::time::Duration;

use tipstall_field::Place;
use tipstall_hal::Telemetry;
use tipstall_protocol::{AircraftState, Link};

use crate::Services;

const INTERVAL: Duration = Duration::from_millis(50);

pub(crate) async fn keep_fresh(services: &Services) -> Infallible {
    loop {
        let origin = services.welcome.borrow().origin.into();
        for (seat, controls) in services.stations.iter().enumerate() {
            controls.set_telemetry(of(&services.flown_from(seat), origin));
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

fn of(ours: &AircraftState, origin: Place) -> Telemetry {
    let AircraftState { power, attitude, velocity_ned_m_s: velocity, .. } = ours;
    let (place, mut it) = (origin.offset(ours.position_ned_m), Telemetry::default());
    (it.battery_v, it.current_a) = (power.battery_v, power.current_a);
    (it.used_mah, it.charge_left) = (power.used_mah, power.charge_left);
    (it.latitude_deg, it.longitude_deg) = (place.latitude_rad.to_degrees(), place.longitude_rad.to_degrees());
    (it.altitude_m, it.height_m) = (place.altitude_m, -ours.position_ned_m.z);
    (it.ground_speed_m_s, it.course_rad) = (velocity.truncate().length(), velocity.truncate().to_angle());
    (it.climb_m_s, it.airspeed_m_s) = (-velocity.z, ours.airspeed_m_s);
    (it.roll_rad, it.pitch_rad, it.yaw_rad) = (attitude.roll_rad, attitude.pitch_rad, attitude.yaw_rad);
    it.mode = match ours.link {
        _ if ours.crashed => "CRASHED",
        Link::Failsafe => "FAILSAFE",
        _ if !power.armed => "DISARMED",
        _ if ours.sticks.direct.is_some() => "DIRECT",
        _ if ours.autotrim => "AUTOTRIM",
        _ => "MANUAL",
    };
    it
}
