//! Wheels: a spring and damper against the ground, and a tyre that grips.
//!
//! The tyre is a bristle that bends before it slips, so a parked model holds still without
//! creep and a rolling one corners in proportion to its slip angle.

use educe::Educe;
use glam::{DVec2, DVec3};
use tipstall_airframe::Wheel;
use tipstall_field::Ground;
use tipstall_protocol::WheelState;

use crate::piece::Piece;
use crate::{Motion, Wrench};

/// Wire legs have little of their own; most comes from the tyres scrubbing on grass.
const DAMPING_RATIO: f64 = 0.35;
/// Side force for each radian of slip, as a multiple of the load. An estimate for grass.
const CORNERING: f64 = 5.0;
/// How stiff a spring or damper may be against the mass that it moves, for a step to be stable.
const STIFFEST: f64 = 0.25;
/// A retract that has swung this far folds under any weight.
const UNLOCKED_RAD: f64 = 0.1;

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Gear {
    tyres: Vec<Tyre>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tyre {
    state: WheelState,
    /// How far the bristle is bent: along the wheel, then across it.
    bend_m: DVec2,
}

/// Where and how a wheel meets the ground, in the body frame.
struct Contact {
    point: DVec3,
    depth_m: f64,
    up: DVec3,
    along: DVec3,
    across: DVec3,
}

impl Gear {
    pub(crate) fn new(piece: &Piece) -> Self {
        Self { tyres: vec![Tyre::default(); piece.airframe.wheels.len()] }
    }

    pub(crate) fn step(
        &mut self,
        piece: &Piece,
        motion: &Motion,
        ground: &Ground,
        (servos_rad, brake): (&[f64], f64),
        dt: f64,
        loads: &mut [Wrench],
    ) {
        let wheels = &piece.airframe.wheels;
        for (wheel, tyre) in wheels.iter().zip(&mut self.tyres) {
            let steer_rad = wheel.steering.map_or(0.0, |servo| servos_rad[servo]);
            let carries = is_down(piece, wheel, servos_rad);
            let contact = carries.then(|| Contact::find(wheel, steer_rad, motion, ground)).flatten();
            let Some(contact) = contact else {
                *tyre = Tyre::default();
                continue;
            };
            let least_kg = 1.0 / piece.greatest_mobility(contact.point);
            let spring = wheel.spring_n_m.min(STIFFEST * least_kg / (dt * dt));
            let critical = 2.0 * (spring * piece.mass.kg / wheels.len() as f64).sqrt();
            let damper = (DAMPING_RATIO * critical).min(STIFFEST * least_kg / dt);
            let braking = if wheel.braked { brake.clamp(0.0, 1.0) } else { 0.0 };
            let rolling = ground.rolling_resistance + braking * (ground.grip - ground.rolling_resistance);
            let friction = DVec2::new(rolling, ground.grip);
            let force =
                tyre.push(&contact, motion.velocity_at(contact.point), friction, (spring, damper), dt);
            loads[wheel.segment] += Wrench::at(contact.point, force);
        }
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = WheelState> {
        self.tyres.iter().map(|tyre| tyre.state)
    }
}

pub(crate) fn is_down(piece: &Piece, wheel: &Wheel, servos_rad: &[f64]) -> bool {
    let is_locked = wheel.retract.is_none_or(|retract| servos_rad[retract.servo] < UNLOCKED_RAD);
    is_locked && piece.joint(wheel.segment).is_some()
}

impl Contact {
    fn find(wheel: &Wheel, steer_rad: f64, motion: &Motion, ground: &Ground) -> Option<Self> {
        let hub_height_m = (motion.position_of(wheel.hub) - ground.point_ned_m).dot(ground.normal_ned);
        if hub_height_m >= wheel.radius_m {
            return None;
        }
        let up = motion.world_from_body.inverse() * ground.normal_ned;
        let axle = DVec2::from_angle(steer_rad).perp().extend(0.0);
        let along = up.cross(axle).normalize_or(DVec3::X);
        let lowest = axle.cross(along).normalize_or_zero() * -wheel.radius_m;
        let depth_m = -hub_height_m - lowest.dot(up);
        let point = wheel.hub + lowest + up * depth_m;
        (depth_m > 0.0).then(|| Self { point, depth_m, up, along, across: along.cross(up) })
    }
}

impl Tyre {
    /// `friction` holds the coefficients along the wheel and across it.
    fn push(
        &mut self,
        contact: &Contact,
        velocity: DVec3,
        friction: DVec2,
        (spring, damper): (f64, f64),
        dt: f64,
    ) -> DVec3 {
        let load_n = (spring * contact.depth_m - damper * velocity.dot(contact.up)).max(0.0);
        self.state.compression_m = contact.depth_m;
        self.state.load_n = load_n;

        let slide = DVec2::new(velocity.dot(contact.along), velocity.dot(contact.across));
        let limit_n = load_n * friction;
        let mut bend_m = self.bend_m + slide * dt;
        // Rolling lays down fresh, unbent tread.
        let relaxation_m = (CORNERING * load_n / spring).max(f64::MIN_POSITIVE);
        bend_m.y *= relaxation_m / (relaxation_m + slide.x.abs() * dt);
        let grip_n = (spring * bend_m + damper * (bend_m - self.bend_m) / dt).clamp(-limit_n, limit_n);
        self.bend_m = bend_m.clamp(-limit_n / spring, limit_n / spring);
        contact.up * load_n - contact.along * grip_n.x - contact.across * grip_n.y
    }
}
