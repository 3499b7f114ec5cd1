//! What a flight controller's sensors read, with seeded noise, bias and delay.
//!
//! The figures are estimates for the usual MEMS parts and a single-band GPS, once calibrated.

mod inertial;
mod noise;

use std::collections::VecDeque;

use glam::DVec3;
use tipstall_field::Place;
use tipstall_protocol::Sensor;

use self::inertial::Inertial;
use self::noise::Noise;
use crate::Truth;

/// Each sample's standard deviation, and that of the bias which is drawn once.
const GYRO_RAD_S: (f64, f64) = (0.002, 0.001);
const ACCELEROMETER_M_S2: (f64, f64) = (0.04, 0.02);
const COMPASS_GAUSS: (f64, f64) = (0.001, 0.002);
const BAROMETER_PA: (f64, f64) = (1.5, 10.0);
const PITOT_PA: (f64, f64) = (0.5, 0.3);
const BATTERY: (f64, f64) = (0.01, 0.01);
const GPS_M_S: f64 = 0.04;
/// The error in position wanders by this much, over about this long.
const GPS_WANDER: (f64, f64) = (0.4, 60.0);
const GPS_INTERVAL_S: f64 = 0.2;
const GPS_DELAY_S: f64 = 0.1;
/// Of the barometer and the pitot, whose chips average.
const AIR_DELAY_S: f64 = 0.02;
/// At the equator, of a dipole on the Earth's axis.
const EARTH_GAUSS: f64 = 0.3;
const SEA_LEVEL_KG_M3: f64 = 1.225;

/// One sample of them all. Vectors are forward, right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Readings {
    /// The mean since the last sample.
    pub gyro_rad_s: DVec3,
    /// Likewise the specific force: (0, 0, -9.8) at rest.
    pub accelerometer_m_s2: DVec3,
    /// The field points to true north.
    pub compass_gauss: DVec3,
    /// Static pressure.
    pub pressure_pa: f64,
    /// The pitot's pressure, above that. Near a standstill it may be negative.
    pub pitot_pa: f64,
    /// None with no fix.
    pub gps: Option<Fix>,
    /// Whether that has changed since the last sample, or would have.
    pub gps_is_new: bool,
    /// The pack's.
    pub battery_v: f64,
    /// Drawn from it.
    pub current_a: f64,
}

/// What a satellite receiver says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// Where it is.
    pub place: Place,
    /// How it moves.
    pub velocity_ned_m_s: DVec3,
}

impl Readings {
    /// What perfect sensors would read.
    pub fn of(truth: &Truth<'_>) -> Self {
        let (state, place) = (truth.state, truth.place());
        let (sin, cos) = libm::sincos(place.latitude_rad);
        let head_on_m_s =
            state.airspeed_m_s * libm::cos(state.angle_of_attack_rad) * libm::cos(state.sideslip_rad);
        let indicated_m_s = truth.indicated(head_on_m_s.max(0.0));
        Self {
            gyro_rad_s: state.rates_body_rad_s,
            accelerometer_m_s2: state.specific_force_body_m_s2,
            compass_gauss: truth.to_body(EARTH_GAUSS * DVec3::new(cos, 0.0, 2.0 * sin)),
            pressure_pa: truth.pressure_pa(),
            pitot_pa: 0.5 * SEA_LEVEL_KG_M3 * indicated_m_s * indicated_m_s,
            gps: Some(Fix { place, velocity_ned_m_s: state.velocity_ned_m_s }),
            gps_is_new: true,
            battery_v: state.power.battery_v,
            current_a: state.power.current_a,
        }
    }

    /// As the pitot indicates it.
    pub fn airspeed_m_s(&self) -> f64 {
        (2.0 * self.pitot_pa.max(0.0) / SEA_LEVEL_KG_M3).sqrt()
    }
}

/// One set. The same seed and the same flight give the same readings.
pub struct Sensors {
    noise: Noise,
    biases: Readings,
    inertial: Inertial,
    /// Perfect ones with their times, oldest first, for as long as the longest delay.
    past: VecDeque<(f64, Readings)>,
    wander_ned_m: DVec3,
    next_fix_s: f64,
    last: Readings,
}

impl Sensors {
    /// Draws their biases.
    pub fn new(seed: u64) -> Self {
        let mut noise = Noise::new(seed);
        let biases = noise.of_each(|(_, bias)| bias);
        let (inertial, past, wander_ned_m, last) = Default::default();
        Self { noise, biases, inertial, past, wander_ned_m, next_fix_s: 0.0, last }
    }

    /// Of those that have `failed`, the GPS loses its fix, the pitot reads nothing, and any other sticks.
    pub fn read(&mut self, truth: &Truth<'_>, failed: &[Sensor]) -> Readings {
        let (mut now, time_s) = (Readings::of(truth), truth.time_s);
        match self.inertial.since_the_last(truth) {
            Some(mean) => (now.gyro_rad_s, now.accelerometer_m_s2) = mean,
            None => self.past.clear(),
        }
        self.past.push_back((time_s, now));
        while self.past.get(1).is_some_and(|(at_s, _)| *at_s <= time_s - GPS_DELAY_S) {
            self.past.pop_front();
        }
        let air = self.as_of(time_s - AIR_DELAY_S);
        (now.pressure_pa, now.pitot_pa) = (air.pressure_pa, air.pitot_pa);
        now.gps_is_new = time_s >= self.next_fix_s;
        now.gps = if now.gps_is_new { self.fix(time_s) } else { self.last.gps };
        for error in [self.biases, self.noise.of_each(|(each, _)| each)] {
            now.gyro_rad_s += error.gyro_rad_s;
            now.accelerometer_m_s2 += error.accelerometer_m_s2;
            now.compass_gauss += error.compass_gauss;
            now.pressure_pa += error.pressure_pa;
            now.pitot_pa += error.pitot_pa;
            (now.battery_v, now.current_a) =
                (now.battery_v + error.battery_v, now.current_a + error.current_a);
        }
        for sensor in failed {
            match sensor {
                Sensor::Accelerometer => now.accelerometer_m_s2 = self.last.accelerometer_m_s2,
                Sensor::Gyro => now.gyro_rad_s = self.last.gyro_rad_s,
                Sensor::Compass => now.compass_gauss = self.last.compass_gauss,
                Sensor::Barometer => now.pressure_pa = self.last.pressure_pa,
                Sensor::Pitot => now.pitot_pa = 0.0,
                Sensor::Gps => now.gps = None,
                Sensor::Battery => {
                    (now.battery_v, now.current_a) = (self.last.battery_v, self.last.current_a)
                }
                _ => {}
            }
        }
        self.last = now;
        now
    }

    fn as_of(&self, time_s: f64) -> Readings {
        let then = self.past.iter().rfind(|(at_s, _)| *at_s <= time_s + 1e-9).or(self.past.front());
        then.map(|(_, readings)| *readings).unwrap_or_default()
    }

    fn fix(&mut self, time_s: f64) -> Option<Fix> {
        self.next_fix_s = ((time_s / GPS_INTERVAL_S + 1e-6).floor() + 1.0) * GPS_INTERVAL_S - 1e-9;
        // A first-order Gauss-Markov process.
        let kept = libm::exp(-GPS_INTERVAL_S / GPS_WANDER.1);
        self.wander_ned_m =
            kept * self.wander_ned_m + self.noise.vector(GPS_WANDER.0 * (1.0 - kept * kept).sqrt());
        let Fix { place, velocity_ned_m_s } = self.as_of(time_s - GPS_DELAY_S).gps?;
        Some(Fix {
            place: place.offset(self.wander_ned_m),
            velocity_ned_m_s: velocity_ned_m_s + self.noise.vector(GPS_M_S),
        })
    }
}

impl Noise {
    /// An error for each sensor, whose size `pick` takes from its pair of figures.
    fn of_each(&mut self, pick: fn((f64, f64)) -> f64) -> Readings {
        Readings {
            gyro_rad_s: self.vector(pick(GYRO_RAD_S)),
            accelerometer_m_s2: self.vector(pick(ACCELEROMETER_M_S2)),
            compass_gauss: self.vector(pick(COMPASS_GAUSS)),
            pressure_pa: self.normal(pick(BAROMETER_PA)),
            pitot_pa: self.normal(pick(PITOT_PA)),
            battery_v: self.normal(pick(BATTERY)),
            current_a: self.normal(pick(BATTERY)),
            ..Readings::default()
        }
    }
}
