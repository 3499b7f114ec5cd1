//! Where each piece of an aircraft is: bent with its structure, and moved by its servos and springs.
//!
//! The structure is rigid segments with a kink at each joint. A skin that bends has three joints:
//! its own segment, and one at each end that it shares with its neighbour there. Blending them
//! draws a cubic through the structure's joints, with no kink. At a break nothing is shared.

use std::f32::consts::TAU;

use bevy::math::Affine3A;
use bevy::prelude::*;
use tipstall_airframe::{Airframe, Drive, Movement, Rotor, Skin, Wheel};
use tipstall_protocol::{AircraftState, BodyPose};

use super::blur;
use crate::axes;

/// A folded blade lies along the nose, which widens behind it.
const FOLDED_RAD: f64 = 1.45;
/// A wheel that has left the ground runs down in about this long. An estimate.
const RUN_DOWN_S: f32 = 1.5;

/// What moves one or more skins.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bone {
    segment: usize,
    beam: Option<usize>,
    movement: Movement,
}

impl Bone {
    pub(super) fn of(skin: &Skin) -> Self {
        Self { segment: skin.segment, beam: skin.beam, movement: skin.movement }
    }

    pub(super) fn joint_count(&self) -> usize {
        if self.beam.is_some() { 3 } else { 1 }
    }

    /// Of its own joint, its inner one and its outer one. Each end's joint moves a point in
    /// proportion to its distance, which makes these quadratics into Hermite's cubics.
    pub(super) fn weights(along: f32) -> Vec3 {
        Vec3::new(2.0 * along * (1.0 - along), (1.0 - along) * (1.0 - along), along * along)
    }
}

/// From the airframe's axes to the world's, for one segment.
#[derive(Clone, Copy)]
struct Placed {
    own: Affine3A,
    inner: Affine3A,
    outer: Affine3A,
    is_held: bool,
}

pub(super) struct Skeleton {
    segments: Vec<Option<Placed>>,
    time_s: f64,
    rotors_rad: Vec<f32>,
    /// How far each wheel has rolled, and how fast it is rolling.
    wheels: Vec<(f32, f32)>,
}

impl Skeleton {
    pub(super) fn new(airframe: &Airframe) -> Self {
        Self {
            segments: vec![None; airframe.segments.len()],
            time_s: 0.0,
            rotors_rad: vec![0.0; airframe.drives.len()],
            wheels: vec![(0.0, 0.0); airframe.wheels.len()],
        }
    }

    /// Unbent, with its datum at `place`.
    pub(super) fn rest_at(&mut self, place: Affine3A) {
        self.segments.fill(Some(Placed { own: place, inner: place, outer: place, is_held: true }));
    }

    /// Where a segment is, unless it is nowhere.
    pub(super) fn place(&self, segment: usize) -> Option<Affine3A> {
        Some(self.segments[segment]?.own)
    }

    /// Turns each segment about its joint, on top of the turns of those that carry it.
    pub(super) fn bend<'a>(&mut self, airframe: &Airframe, bodies: impl Iterator<Item = &'a BodyPose>) {
        self.segments.fill(None);
        for (body, (order, flex)) in
            bodies.flat_map(|body| std::iter::repeat(body).zip(body.segments.iter().enumerate()))
        {
            let Some(segment) = airframe.segments.get(flex.segment) else { continue };
            let Some(joint) = segment.joint.as_ref().filter(|_| order > 0) else {
                let (attitude, datum) =
                    (axes::rotation(body.world_from_body), axes::vector(body.datum_ned_m));
                let own = Affine3A::from_rotation_translation(attitude, datum);
                self.segments[flex.segment] = Some(Placed { own, inner: own, outer: own, is_held: false });
                continue;
            };
            let Some(parent) = &mut self.segments[joint.parent] else { continue };
            let (pivot, turn) = (axes::vector(joint.at), axes::vector(flex.rotation_body_rad.as_dvec3()));
            let (own, mut inner) = (parent.own * turned_about(pivot, turn), parent.own);
            // Two bays share the bend between them. A root is held square to what carries it.
            if airframe.segments[joint.parent].part == segment.part {
                inner = parent.own * turned_about(pivot, turn / 2.0);
                parent.outer = inner;
            }
            self.segments[flex.segment] = Some(Placed { own, inner, outer: own, is_held: true });
        }
    }

    /// Spins the rotors and rolls the wheels, up to this simulated time.
    pub(super) fn turn(&mut self, airframe: &Airframe, state: &AircraftState, time_s: f64) {
        let step_s = (time_s - std::mem::replace(&mut self.time_s, time_s)).clamp(0.0, 1.0) as f32;
        for (index, (turned_rad, drive)) in self.rotors_rad.iter_mut().zip(&airframe.drives).enumerate() {
            let speed_rad_s = (rotor_rad_s(state, index) * drive.spindle.handedness) as f32;
            *turned_rad = (*turned_rad + speed_rad_s * step_s) % TAU;
        }
        let forward_m_s = (state.attitude.world_from_body.inverse() * state.velocity_ned_m_s).x;
        for (index, ((rolled_rad, speed_rad_s), wheel)) in
            self.wheels.iter_mut().zip(&airframe.wheels).enumerate()
        {
            *speed_rad_s = match state.gear.get(index) {
                Some(gear) if gear.load_n > 0.0 => (forward_m_s / wheel.radius_m) as f32,
                _ => *speed_rad_s * (-step_s / RUN_DOWN_S).exp(),
            };
            *rolled_rad = (*rolled_rad + *speed_rad_s * step_s) % TAU;
        }
    }

    /// In the order of [`Bone::weights`]. What is nowhere shrinks to nothing.
    pub(super) fn joints(
        &self,
        airframe: &Airframe,
        state: &AircraftState,
        bone: &Bone,
    ) -> impl Iterator<Item = Affine3A> {
        // A control surface bends with its bay for as long as it is hinged to it.
        let is_held = self.segments[bone.segment].is_some_and(|it| it.is_held);
        let placed = self.segments[bone.beam.filter(|_| is_held).unwrap_or(bone.segment)];
        let places = placed.map_or([Affine3A::ZERO; 3], |it| [it.own, it.inner, it.outer]);
        let moved = self.movement(airframe, state, bone.movement);
        places
            .into_iter()
            .take(bone.joint_count())
            .map(move |place| moved.map_or(place, |moved| place * moved))
    }

    fn movement(&self, airframe: &Airframe, state: &AircraftState, movement: Movement) -> Option<Affine3A> {
        let spun = |drive: usize| {
            let spindle = airframe.drives[drive].spindle;
            turned_about(axes::vector(spindle.hub), axes::vector(spindle.axis) * self.rotors_rad[drive])
        };
        Some(match movement {
            Movement::Hinged { servo, at, axis } => {
                turned_about(axes::vector(at), axes::vector(axis) * servo_rad(state, servo))
            }
            Movement::Rotor(drive) => spun(drive),
            Movement::Blade { drive, outward, folds_at } => {
                let (outward, folds_at) = (axes::vector(outward), folds_at.map(axes::vector));
                spun(drive) * blade(&airframe.drives[drive], outward, folds_at, rotor_rad_s(state, drive))
            }
            Movement::Leg { wheel: index, height_m } => {
                let wheel = &airframe.wheels[index];
                let squash = (1.0 - rise_m(wheel, state, index) / height_m as f32).max(0.05);
                let scale = Mat3::from_diagonal(Vec3::new(1.0, squash, 1.0));
                retraction(wheel, state) * about(axes::vector(wheel.mount), scale)
            }
            Movement::Fork(index) => fork(&airframe.wheels[index], state, index),
            Movement::Tyre(index) => {
                let wheel = &airframe.wheels[index];
                fork(wheel, state, index)
                    * turned_about(axes::vector(wheel.hub), Vec3::NEG_X * self.wheels[index].0)
            }
            _ => return None,
        })
    }
}

pub(super) fn rotor_rad_s(state: &AircraftState, drive: usize) -> f64 {
    state.power.propellers_rpm.get(drive).map_or(0.0, |rpm| rpm * std::f64::consts::TAU / 60.0)
}

/// A slow blade folds back if it can. A fast one thins away, as its disc takes its place.
fn blade(drive: &Drive, outward: Vec3, folds_at: Option<Vec3>, speed_rad_s: f64) -> Affine3A {
    let lengthwise = Mat3::from_cols(outward * outward.x, outward * outward.y, outward * outward.z);
    let blurred = blur::share(speed_rad_s);
    let thinned =
        about(axes::vector(drive.spindle.hub), Mat3::IDENTITY * (1.0 - blurred) + lengthwise * blurred);
    let (Some(hinge), Rotor::Propeller(propeller)) = (folds_at, drive.rotor) else { return thinned };
    let folded_rad = (FOLDED_RAD * (1.0 - propeller.spread(speed_rad_s))) as f32;
    turned_about(hinge, axes::vector(drive.spindle.axis).cross(outward) * folded_rad) * thinned
}

fn fork(wheel: &Wheel, state: &AircraftState, index: usize) -> Affine3A {
    let steered_rad = wheel.steering.map_or(0.0, |servo| servo_rad(state, servo));
    retraction(wheel, state)
        * Affine3A::from_translation(Vec3::Y * rise_m(wheel, state, index))
        * turned_about(axes::vector(wheel.hub), Vec3::NEG_Y * steered_rad)
}

fn retraction(wheel: &Wheel, state: &AircraftState) -> Affine3A {
    wheel.retract.map_or(Affine3A::IDENTITY, |retract| {
        turned_about(axes::vector(wheel.mount), axes::vector(retract.axis) * servo_rad(state, retract.servo))
    })
}

/// How far the wheel is pushed up, short of folding its leg flat.
fn rise_m(wheel: &Wheel, state: &AircraftState, index: usize) -> f32 {
    state
        .gear
        .get(index)
        .map_or(0.0, |gear| gear.compression_m.min(0.9 * (wheel.hub.z - wheel.mount.z)) as f32)
}

fn servo_rad(state: &AircraftState, servo: usize) -> f32 {
    state.servos_rad.get(servo).map_or(0.0, |angle| *angle as f32)
}

/// `turn` is an axis times an angle.
fn turned_about(pivot: Vec3, turn: Vec3) -> Affine3A {
    about(pivot, Mat3::from_quat(Quat::from_scaled_axis(turn)))
}

fn about(pivot: Vec3, matrix: Mat3) -> Affine3A {
    Affine3A::from_mat3_translation(matrix, pivot - matrix * pivot)
}
