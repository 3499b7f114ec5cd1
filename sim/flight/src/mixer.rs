//! From sticks to channels, as the aircraft's file mixes them.

use tipstall_airframe::{Airframe, Servo};
use tipstall_protocol::{Channels, Function, Sticks};

pub(crate) fn mix(airframe: &Airframe, sticks: &Sticks, channels: &mut Channels) {
    let position = |servo: &Servo| servo.mix.angle_rad(sticks) / servo.travel_rad.max(f64::MIN_POSITIVE);
    channels.servos.clear();
    channels.servos.extend(airframe.servos.iter().map(position));
    channels.throttle = sticks.throttle;
    channels.brake = sticks.brake;
    channels.reverse = sticks.is_on(Function::Reverse);
    channels.throttle_cut = sticks.is_on(Function::ThrottleCut);
}
