//! What motors and engines share: a line of thrust, a source, and a shaft for a rotor to go on.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use tipstall_store::{Table, Units};

use super::degrees;
use crate::assembly::Site;
use crate::{Airframe, Drive, Machine, Rotor, Segment, Spindle};

/// A motor or engine that has been built, and waits for its propeller or fan.
#[derive(Clone, Copy)]
pub(crate) struct Shaft {
    pub(super) machine: Machine,
    pub(super) segment: usize,
    pub(super) axis: DVec3,
    /// Of the machine's own turning parts.
    pub(super) inertia_kg_m2: f64,
}

impl Shaft {
    /// Adds the drive that this makes with `rotor`, and the rotor's `segment`.
    pub(super) fn carry(
        self,
        rotor: Rotor,
        spindle: Spindle,
        inertia_kg_m2: f64,
        segment: Segment,
        airframe: &mut Airframe,
    ) {
        airframe.drives.push(Drive {
            machine: self.machine,
            machine_segment: self.segment,
            // Found once every part has been built.
            source: 0,
            rotor,
            rotor_segment: airframe.segments.len(),
            spindle,
            inertia_kg_m2: self.inertia_kg_m2 + inertia_kg_m2,
        });
        airframe.segments.push(segment);
    }
}

impl Spindle {
    /// `count` directions out from it, evenly spaced.
    pub(super) fn spokes(self, count: u32) -> impl Iterator<Item = DVec3> {
        let turn =
            move |step: u32| DQuat::from_axis_angle(self.axis, TAU * f64::from(step) / f64::from(count));
        (0..count).map(move |step| turn(step) * self.axis.any_orthonormal_vector())
    }
}

impl Site {
    /// The index and spindle of the drive whose rotor was built here.
    pub(super) fn drive(&self, airframe: &Airframe) -> Option<(usize, Spindle)> {
        let index = airframe.drives.iter().position(|drive| self.segments.contains(&drive.rotor_segment))?;
        Some((index, airframe.drives[index].spindle))
    }
}

/// Which way a rotor turns.
pub(super) struct Rotation {
    handedness: f64,
    /// Whether a mirrored copy turns the other way.
    counter_rotating: bool,
}

impl Rotation {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let senses = [("clockwise", 1.0), ("anticlockwise", -1.0)];
        Self {
            handedness: table.choice("rotation", &senses).or(None).unwrap_or(1.0),
            counter_rotating: table.flag("counter_rotating").or(true),
        }
    }

    pub(super) fn spindle(&self, site: &Site, shaft: &Shaft) -> Spindle {
        let handedness = self.handedness * if self.counter_rotating { site.side } else { 1.0 };
        Spindle { hub: site.origin, axis: shaft.axis, handedness }
    }
}

/// What turns the right-hand copy from straight ahead to its line of thrust. One that is swung round to push stays upright.
pub(super) fn read_aim(table: &mut Table<'_>) -> DQuat {
    let [down, right] = ["down_thrust", "right_thrust"]
        .map(|way| table.measure(way, Units::ANGLE, degrees(-180.0, 180.0)).or(0.0));
    DQuat::from_rotation_z(right) * DQuat::from_rotation_y(-down)
}

/// The name of the battery or tank to draw on.
pub(super) fn read_source(table: &mut Table<'_>, key: &str) -> Option<String> {
    table.text(key).optional().map(|name| name.to_lowercase())
}
