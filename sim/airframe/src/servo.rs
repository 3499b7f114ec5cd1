//! Servos, and the mixes that give them their angles.

use glam::DVec3;
use tipstall_protocol::{Axis, Function, Sticks};

use crate::{Airframe, Socket, Strip};

/// A servo, with the linkage to its surface or wheel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Servo {
    /// Its part's name and then its own, such as "right wing aileron".
    pub name: String,
    /// Index into [`Airframe::segments`].
    pub segment: usize,
    /// What it follows.
    pub mix: Mix,
    /// The angle at either end of its channel.
    pub travel_rad: f64,
    /// How fast the surface can move.
    pub speed_rad_s: f64,
    /// What it follows in direct mode.
    pub socket: Socket,
    /// The socket that its file asks for, if any.
    pub(crate) channel: Option<usize>,
}

impl Servo {
    /// It is given its socket once the whole aircraft is built.
    pub(crate) fn new(name: String, segment: usize, mix: Mix, travel_rad: f64, speed_rad_s: f64) -> Self {
        Self { name, segment, mix, travel_rad, speed_rad_s, socket: Socket::default(), channel: None }
    }
}

/// The angle that each control adds at its full travel. Elevons, flaperons, V-tails and crow
/// brakes are all just several of these at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mix {
    /// For aileron, elevator and rudder.
    pub sticks_rad: [f64; 3],
    /// For the flap lever.
    pub flaps_rad: f64,
    /// For the spoiler lever.
    pub spoilers_rad: f64,
    /// For the retract switch.
    pub retracts_rad: f64,
    /// For a closed throttle, fading to nothing at half: a glider's brake on its spare stick.
    pub low_throttle_rad: f64,
    /// The share of the aileron's throw that is taken from the surface that goes down.
    pub differential: f64,
}

impl Mix {
    /// The angle that `sticks` ask for.
    pub fn angle_rad(&self, sticks: &Sticks) -> f64 {
        let [aileron, elevator, rudder] =
            Axis::ALL.map(|axis| self.sticks_rad[axis as usize] * sticks.on(axis));
        aileron - self.differential * aileron.max(0.0)
            + elevator
            + rudder
            + self.flaps_rad * sticks.flaps
            + self.spoilers_rad * sticks.spoilers
            + self.retracts_rad * f64::from(sticks.is_on(Function::Retracts))
            + self.low_throttle_rad * (1.0 - 2.0 * sticks.throttle).max(0.0)
    }

    /// What a surface with this mix is called, after the sticks that move it most.
    pub(crate) fn surface_name(&self) -> &'static str {
        let [aileron, elevator, rudder] = self.sticks_rad.map(f64::abs);
        if aileron > 0.0 && elevator > 0.0 {
            "elevon"
        } else if elevator > 0.0 && rudder > 0.0 {
            "ruddervator"
        } else if elevator > 0.0 {
            "elevator"
        } else if rudder > 0.0 && rudder >= aileron {
            "rudder"
        } else if aileron > self.flaps_rad.abs() {
            "aileron"
        } else {
            "flap"
        }
    }

    /// The most that all its controls together can ask for.
    pub(crate) fn reach_rad(&self) -> f64 {
        let levers = [self.flaps_rad, self.spoilers_rad, self.retracts_rad, self.low_throttle_rad];
        self.sticks_rad.iter().chain(&levers).map(|angle| angle.abs()).sum()
    }
}

/// Reverses each stick's share in each mix that would turn the aircraft against that stick, as a
/// builder does before the first flight. This is what makes ailerons oppose, and a canard work.
pub(crate) fn sense(airframe: &mut Airframe) {
    let centre = airframe.mass().centre;
    let mut moments = vec![DVec3::ZERO; airframe.servos.len()];
    for strip in &airframe.strips {
        if let Some(flap) = strip.flap {
            moments[flap.servo] += flap_moment(strip, flap.chord_share, centre);
        }
    }
    for wheel in &airframe.wheels {
        if let Some(servo) = wheel.steering {
            moments[servo] += (wheel.hub - centre).cross(DVec3::Y);
        }
    }
    for (servo, moment) in airframe.servos.iter_mut().zip(moments) {
        // A rudder on the aileron stick banks the model by yawing it.
        let banking = if moment.z.abs() > moment.x.abs() { moment.z } else { moment.x };
        for (angle, turning) in servo.mix.sticks_rad.iter_mut().zip([banking, moment.y, moment.z]) {
            *angle *= turning.signum();
        }
    }
}

fn flap_moment(strip: &Strip, chord_share: f64, centre: DVec3) -> DVec3 {
    // Thin-airfoil theory puts the added lift at mid-chord for a tab, and at a quarter if all moves.
    let aft_m = 0.25 * (1.0 - chord_share) * strip.chord_m;
    (strip.quarter_chord - strip.forward * aft_m - centre).cross(strip.normal) * strip.area_m2()
}
