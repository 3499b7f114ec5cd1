//! Which of the receiver's sockets each servo is plugged into, for a radio that does its own mixing.
//!
//! The order is the usual one: aileron, elevator, throttle, rudder, gear, flaps, spoilers. Servos
//! that follow one control share its socket, as on a Y-lead. A servo that follows several takes
//! the first of their sockets that is free, or else a spare, and runs the way that control does. A file may
//! name any other socket for a servo.

use tipstall_protocol::{Axis, Function, Sticks};

use crate::{Airframe, Mix, Servo};

const FIRST_SPARE: usize = 5;
/// Wheels come up past here, so a channel that is left in the middle keeps them down.
const RAISED: f64 = 0.3;

/// Where a servo gets its channel in direct mode.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Socket {
    /// From 1. Any beyond [`Sticks::CHANNELS`] gets no signal.
    pub number: usize,
    /// The servo's angle with the channel at -100%.
    pub low_rad: f64,
    /// Its angle with the channel at +100%.
    pub high_rad: f64,
    /// The one function that the servo follows, if it is on that function's own socket.
    function: Option<Function>,
}

impl Socket {
    /// The angle that `sticks` ask for in direct mode. A servo with no channel rests, and a retract
    /// has only two positions.
    pub fn angle_rad(&self, sticks: &Sticks) -> f64 {
        let share = match (self.function, self.channel(sticks)) {
            (Some(Function::Retracts), _) => f64::from(sticks.is_on(Function::Retracts)),
            (_, Some(position)) => position.midpoint(1.0),
            (_, None) => return 0.0,
        };
        self.low_rad + (self.high_rad - self.low_rad) * share
    }

    fn channel(&self, sticks: &Sticks) -> Option<f64> {
        *sticks.direct.as_ref()?.get(self.number.checked_sub(1)?)?
    }
}

impl Airframe {
    /// In direct mode, gives each function that has a socket the position of its channel, so that
    /// the wheels can be kept down on the ground and the flaps held in failsafe.
    pub fn read_functions(&self, sticks: Sticks) -> Sticks {
        let sockets = self.servos.iter().map(|servo| servo.socket).take_while(|_| sticks.direct.is_some());
        sockets.fold(sticks, |sticks, socket| {
            match (socket.function, socket.channel(&sticks).unwrap_or(-1.0)) {
                (Some(Function::Retracts), position) => {
                    sticks.set(Function::Retracts, f64::from(position > RAISED))
                }
                (Some(function), position) => sticks.set(function, position.midpoint(1.0)),
                (None, _) => sticks,
            }
        })
    }
}

pub(crate) fn plug_in(servos: &mut [Servo]) {
    let mut taken: Vec<usize> = servos.iter().filter_map(|servo| servo.channel).collect();
    for servo in servos.iter_mut() {
        if let [only] = followed(&servo.mix)[..] {
            servo.socket = Socket { number: servo.channel.unwrap_or(only.number), ..only };
            taken.push(servo.socket.number);
        }
    }
    // Ailerons choose before the flaps that help them.
    let mut mixed: Vec<&mut Servo> = servos.iter_mut().filter(|servo| servo.socket.number == 0).collect();
    mixed.sort_by_key(|servo| is_mainly_on_a_lever(&servo.mix));
    for index in 0..mixed.len() {
        let servo = &mixed[index];
        let twin = mixed[..index].iter().find(|other| other.mix == servo.mix && other.channel.is_none());
        mixed[index].socket = match (servo.channel, twin) {
            (Some(number), _) => Socket { number, ..own_socket(servo, &[]) },
            (None, Some(twin)) => twin.socket,
            (None, None) => own_socket(servo, &taken),
        };
        taken.push(mixed[index].socket.number);
    }
}

fn own_socket(servo: &Servo, taken: &[usize]) -> Socket {
    let is_free = |number: &usize| !taken.contains(number);
    let mut usual = followed(&servo.mix);
    usual.retain(|socket| socket.number < FIRST_SPARE || is_mainly_on_a_lever(&servo.mix));
    let spare = Socket {
        number: (FIRST_SPARE..).find(is_free).unwrap_or_default(),
        ..usual.first().copied().unwrap_or_default()
    };
    let Socket { number, high_rad, .. } =
        usual.into_iter().find(|socket| is_free(&socket.number)).unwrap_or(spare);
    let high_rad = servo.travel_rad.copysign(high_rad);
    Socket { number, low_rad: -high_rad, high_rad, function: None }
}

fn is_mainly_on_a_lever(mix: &Mix) -> bool {
    let largest = followed(mix).into_iter().max_by(|a, b| a.high_rad.abs().total_cmp(&b.high_rad.abs()));
    largest.is_none_or(|socket| socket.number >= FIRST_SPARE)
}

/// The usual socket of each control that moves a servo, as if it were the only one.
fn followed(mix: &Mix) -> Vec<Socket> {
    let [aileron, elevator, rudder] = mix.sticks_rad;
    let spoilers = if mix.spoilers_rad == 0.0 { mix.low_throttle_rad } else { mix.spoilers_rad };
    let stick = |axis: Axis, high_rad: f64| Socket {
        number: axis.usual_channel(),
        low_rad: -high_rad,
        high_rad,
        function: None,
    };
    let lever =
        |number, function, high_rad| Socket { number, low_rad: 0.0, high_rad, function: Some(function) };
    let sockets = [
        stick(Axis::Roll, aileron),
        // A radio sends a high value for stick forward, which is nose down.
        stick(Axis::Pitch, -elevator),
        stick(Axis::Yaw, rudder),
        lever(5, Function::Retracts, mix.retracts_rad),
        lever(6, Function::Flaps, mix.flaps_rad),
        lever(7, Function::Spoilers, spoilers),
    ];
    sockets.into_iter().filter(|socket| socket.high_rad != 0.0).collect()
}
