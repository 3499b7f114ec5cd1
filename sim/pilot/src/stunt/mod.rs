//! Flying a manoeuvre, step by step.

mod figures;

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use tipstall_protocol::{GRAVITY_M_S2, Manoeuvre, Sticks};

use self::figures::Step;
use crate::rates::{Rates, Rudder};
use crate::{Autopilot, Holds, Instruments, within};

/// A step that the aircraft cannot finish in this time is given up.
const LONGEST_STEP_S: f64 = 9.0;
const PULL_G: f64 = 4.0;
const FASTEST_PULL_RAD_S: f64 = 2.0;
const FASTEST_ROLL_RAD_S: f64 = 4.5;
const ATTITUDE_GAIN_PER_S: f64 = 5.0;
/// The rate at the end of a pull, which keeps it from creeping up to its mark.
const LEAST_RATE_RAD_S: f64 = 0.5;
/// A stall turn's climb leans this far the way that it is to fall.
const PIVOT_LEAN_RAD: f64 = 0.1;
const DOWN_LINE_S: f64 = 1.5;
/// The sine of the dive for speed.
const DIVE_SLOPE: f64 = 0.35;
/// A manoeuvre is broken off when the ground is this little time below.
const BREAK_OFF_S: f64 = 1.2;

#[derive(Clone, Debug)]
pub(crate) struct Stunt {
    pub(crate) manoeuvre: Manoeuvre,
    steps: &'static [Step],
    heading_rad: f64,
    /// Square to the manoeuvre's plane, where the right wing should point.
    right_ned: DVec3,
    in_step_s: f64,
    /// What it has turned through in this step: about its own axes, and about the vertical.
    turned_rad: DVec3,
    spun_rad: f64,
    /// The pitch at which this step began.
    from_pitch_rad: f64,
}

impl Stunt {
    pub(crate) fn new(manoeuvre: Manoeuvre, now: &Instruments) -> Self {
        let heading_rad = now.attitude.yaw_rad;
        Self {
            manoeuvre,
            steps: figures::steps(manoeuvre),
            heading_rad,
            right_ned: DVec2::from_angle(heading_rad).perp().extend(0.0),
            in_step_s: 0.0,
            turned_rad: DVec3::ZERO,
            spun_rad: 0.0,
            from_pitch_rad: now.attitude.pitch_rad,
        }
    }

    pub(crate) fn to_be_marked(manoeuvre: Manoeuvre, now: &Instruments) -> Self {
        Self { steps: figures::steps_to_be_marked(manoeuvre), ..Self::new(manoeuvre, now) }
    }

    /// None once it is over.
    pub(crate) fn fly(&mut self, autopilot: &mut Autopilot, now: &Instruments, dt: f64) -> Option<Sticks> {
        let is_near_the_ground = now.height_m < -BREAK_OFF_S * now.climb_m_s();
        if is_near_the_ground && !matches!(self.steps, [Step::Recover] | [Step::Pull(_), ..]) {
            self.steps = &[Step::Recover];
        }
        self.in_step_s += dt;
        self.turned_rad += now.rates_body_rad_s * dt;
        self.spun_rad += (now.attitude.world_from_body * now.rates_body_rad_s).z * dt;
        loop {
            let (step, rest) = self.steps.split_first()?;
            let sticks = (self.in_step_s < LONGEST_STEP_S).then(|| self.take(*step, autopilot, now, dt));
            if let Some(sticks) = sticks.flatten() {
                return Some(sticks);
            }
            if matches!(step, Step::Roll(halves) if halves % 2 == 1) {
                self.right_ned = -self.right_ned;
            }
            if matches!(step, Step::Pivot | Step::Unspin) {
                autopilot.forget();
            }
            (self.steps, self.from_pitch_rad) = (rest, now.attitude.pitch_rad);
            (self.in_step_s, self.turned_rad, self.spun_rad) = (0.0, DVec3::ZERO, 0.0);
        }
    }

    /// None once this step is done.
    fn take(&self, step: Step, autopilot: &mut Autopilot, now: &Instruments, dt: f64) -> Option<Sticks> {
        let (handling, pitch_rad) = (*autopilot.handling(), now.attitude.pitch_rad);
        let straight = Holds::level().heading(self.heading_rad);
        let kicked = |rudder: f64| Sticks::idle().with(autopilot.rates.rigging.yaw_stick, rudder);
        match step {
            Step::GainSpeed(over_stall) => {
                let lacking_m_s = over_stall * handling.stall_m_s - now.airspeed_m_s;
                let slope = (0.1 * lacking_m_s - autopilot.surplus_g() + 0.1).clamp(0.0, DIVE_SLOPE);
                let holds = straight.climb(-slope * now.airspeed_m_s).throttle(1.0);
                (lacking_m_s > 0.0 || now.attitude.roll_rad.abs() > 0.1)
                    .then(|| autopilot.fly(&holds, now, dt))
            }
            Step::Pull(to_rad) => {
                let left_rad = to_rad - self.from_pitch_rad - self.turned_rad.y;
                (left_rad > 0.0).then(|| self.pull(left_rad, autopilot, now, dt))
            }
            Step::Roll(halves) => {
                let left_rad = f64::from(halves) * PI - self.turned_rad.x;
                (left_rad > 0.1).then(|| self.roll(left_rad, autopilot, now, dt))
            }
            Step::Climb => (now.airspeed_m_s > handling.stall_m_s && now.climb_m_s() > 0.0).then(|| {
                let leaning_rad_s = -ATTITUDE_GAIN_PER_S * (now.down_body().y + PIVOT_LEAN_RAD);
                autopilot.rates.fly(self.belly_forward(leaning_rad_s, now), now, dt).throttle(0.3)
            }),
            // A burst of power gives the rudder something to work in.
            Step::Pivot => (pitch_rad > -1.1).then(|| {
                let sticks = autopilot.rates.fly(self.belly_forward(-FASTEST_ROLL_RAD_S, now), now, dt);
                sticks.throttle(if pitch_rad > 0.0 { 0.55 } else { 0.0 })
            }),
            Step::Dive => (self.in_step_s < DOWN_LINE_S).then(|| {
                autopilot.rates.fly(self.belly_forward(ATTITUDE_GAIN_PER_S * now.down_body().y, now), now, dt)
            }),
            Step::Slow => (now.airspeed_m_s > 1.15 * handling.stall_m_s)
                .then(|| autopilot.fly(&straight.climb(0.5).throttle(0.0).no_slower_than(0.0), now, dt)),
            Step::Autorotate(by_rad) => (-self.spun_rad < by_rad).then(|| kicked(-1.0).elevator(1.0)),
            Step::Unspin => (now.alpha_rad > handling.stall_alpha_rad || now.rates_body_rad_s.z < -0.5)
                .then(|| kicked(1.0).elevator(-0.3)),
            Step::Recover => {
                let is_level = now.attitude.roll_rad.abs() < 0.08 && now.rates_body_rad_s.length() < 0.3;
                let is_done = is_level && now.climb_m_s().abs() < 0.2 * now.airspeed_m_s;
                (!is_done).then(|| autopilot.fly(&Holds::level().urgently(1.5), now, dt))
            }
        }
    }

    fn pull(&self, left_rad: f64, autopilot: &mut Autopilot, now: &Instruments, dt: f64) -> Sticks {
        let hardest_rad_s = GRAVITY_M_S2 * (PULL_G - now.down_body().z) / now.airspeed_m_s.max(1.0);
        let pitch_rad_s =
            (LEAST_RATE_RAD_S + ATTITUDE_GAIN_PER_S * left_rad).min(hardest_rad_s).min(FASTEST_PULL_RAD_S);
        let rates = Rates::balanced(self.squaring_rad_s(now), pitch_rad_s);
        let is_fast_and_diving =
            now.airspeed_m_s > 2.4 * autopilot.handling().stall_m_s && now.down_body().x > 0.2;
        autopilot.rates.fly(rates, now, dt).throttle(if is_fast_and_diving { 0.0 } else { 1.0 })
    }

    /// The elevator keeps the nose from falling, whichever way up it is.
    fn roll(&self, left_rad: f64, autopilot: &mut Autopilot, now: &Instruments, dt: f64) -> Sticks {
        let drooped_rad = self.from_pitch_rad.min(0.0) - now.attitude.pitch_rad;
        let rates = Rates::balanced(
            (LEAST_RATE_RAD_S + ATTITUDE_GAIN_PER_S * left_rad).min(FASTEST_ROLL_RAD_S),
            ATTITUDE_GAIN_PER_S * drooped_rad.max(0.0) * now.down_body().z,
        );
        autopilot.rates.fly(rates, now, dt).throttle(1.0)
    }

    /// On a vertical line, the rates that keep its underside toward the way that it came in heading.
    fn belly_forward(&self, yaw_rad_s: f64, now: &Instruments) -> Rates {
        let forward_body =
            now.attitude.world_from_body.inverse() * DVec2::from_angle(self.heading_rad).extend(0.0);
        let turn_rad_s = ATTITUDE_GAIN_PER_S * DVec3::Z.cross(forward_body);
        Rates { roll_rad_s: turn_rad_s.x, pitch_rad_s: turn_rad_s.y, rudder: Rudder::Swing(yaw_rad_s) }
    }

    /// The roll that keeps the wings square to the manoeuvre's plane.
    fn squaring_rad_s(&self, now: &Instruments) -> f64 {
        let right_body = now.attitude.world_from_body.inverse() * self.right_ned;
        within(ATTITUDE_GAIN_PER_S * libm::atan2(right_body.z, right_body.y), FASTEST_ROLL_RAD_S)
    }
}
