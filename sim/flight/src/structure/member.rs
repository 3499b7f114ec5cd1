//! One joint as the structure sees it: how far it gives, and what breaks it.

use glam::{DMat3, DVec3};
use tipstall_airframe::Joint;
use tipstall_protocol::Failure;

use crate::Wrench;

/// A joint's load is a [`Wrench`] along and about its own axes.
#[derive(Clone, Debug)]
pub(super) struct Member {
    /// The airframe's segment that it holds.
    pub(super) segment: usize,
    /// The place in the piece of the segment that it hangs from.
    pub(super) parent: usize,
    at: DVec3,
    joint_from_body: DMat3,
    /// About each of its axes.
    pub(super) give_rad_nm: DVec3,
    /// One over the square of the frequency at which it follows a load about each axis, and then
    /// one along its length.
    pub(super) slowness_s2: (DVec3, f64),
    /// One over its strength about each axis.
    per_nm: DVec3,
    /// The same along each axis: in tension, and then in compression.
    per_n: [DVec3; 2],
}

/// A joint that has failed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fracture {
    /// The segment that it held.
    pub segment: usize,
    /// The kind of load that took most of its strength.
    pub failure: Failure,
    /// What it was asked to carry of that kind.
    pub load: f64,
    /// What it could carry of that kind, beside its other loads.
    pub limit: f64,
}

impl Member {
    pub(super) fn new(segment: usize, parent: usize, joint: &Joint) -> Self {
        Self {
            segment,
            parent,
            at: joint.at,
            joint_from_body: joint.body_from_joint.transpose(),
            give_rad_nm: joint.stiffness_nm_rad.recip(),
            slowness_s2: (DVec3::ZERO, 0.0),
            per_nm: joint.strength_nm.recip(),
            per_n: [DVec3::splat(joint.shear_strength_n).with_x(joint.axial_strength_n).recip(); 2],
        }
    }

    pub(super) fn set_axial_strengths(&mut self, tension_n: f64, compression_n: f64) {
        (self.per_n[0].x, self.per_n[1].x) = (tension_n.recip(), compression_n.recip());
    }

    /// From the sum of all that it holds, about the datum in the body frame.
    pub(super) fn load(&self, held: Wrench) -> Wrench {
        Wrench {
            force_n: self.joint_from_body * held.force_n,
            moment_nm: self.joint_from_body * held.moment_about(self.at),
        }
    }

    /// Of an inertia about the joint, the part that swings about each of its axes.
    pub(super) fn swung(&self, inertia_about: impl FnOnce(DVec3) -> DMat3) -> DVec3 {
        (self.joint_from_body * inertia_about(self.at) * self.joint_from_body.transpose()).diagonal()
    }

    /// How far a moment turns it: axis times angle, in the body frame.
    pub(super) fn rotation(&self, moment_nm: DVec3) -> DVec3 {
        self.joint_from_body.mul_transpose_vec3(moment_nm * self.give_rad_nm)
    }

    /// The slowness of each force, which follows the bend that it causes.
    pub(super) fn force_slowness_s2(&self) -> DVec3 {
        let (turning, along) = self.slowness_s2;
        DVec3::new(along, turning.z, turning.y)
    }

    /// The share of its strength that `load` takes. Loads of different kinds add as squares.
    pub(super) fn usage(&self, load: Wrench) -> f64 {
        self.usage_squared(load).sqrt()
    }

    /// Whether `load` takes more than this share of its strength.
    #[inline]
    pub(super) fn is_past(&self, load: Wrench, share: f64) -> bool {
        self.usage_squared(load) > share * share
    }

    #[inline]
    fn usage_squared(&self, load: Wrench) -> f64 {
        let (forces, moments) = self.shares(load);
        forces.length_squared() + moments.length_squared()
    }

    /// What to say of a `load` that is `overload` times too much.
    pub(super) fn fracture(&self, load: Wrench, overload: f64) -> Fracture {
        let (forces, moments) = self.shares(load);
        let across = |vector: DVec3| vector.with_x(0.0).length();
        let axial = if load.force_n.x > 0.0 { Failure::Tension } else { Failure::Compression };
        let kinds = [
            (across(moments), Failure::Bending, across(load.moment_nm)),
            (moments.x.abs(), Failure::Torsion, load.moment_nm.x.abs()),
            (across(forces), Failure::Shear, across(load.force_n)),
            (forces.x.abs(), axial, load.force_n.x.abs()),
        ];
        let (_, failure, load) = kinds.into_iter().fold(kinds[0], |a, b| if b.0 > a.0 { b } else { a });
        Fracture { segment: self.segment, failure, load, limit: load / overload }
    }

    fn shares(&self, load: Wrench) -> (DVec3, DVec3) {
        (load.force_n * self.per_n[usize::from(load.force_n.x <= 0.0)], load.moment_nm * self.per_nm)
    }
}
