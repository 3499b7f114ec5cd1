//! An aircraft as parts.
//!
//! Each part has one shape, and everything else follows from it: the mesh that is drawn, the
//! hulls that collide, the strips that lift, the mass, and the stiffness of its joints.
//!
//! Positions are in the body frame (forward, right, down), from the file's datum.

mod airfoil;
mod appearance;
mod assembly;
mod brace;
mod bracing;
mod file;
mod fittings;
mod hull;
mod joint;
mod layout;
mod loom;
mod mass;
mod material;
mod mesh;
mod mould;
mod overrides;
mod parts;
mod power;
mod propeller;
mod section;
mod servo;
mod sizing;
mod socket;
mod soundness;
mod wiring;

use std::sync::Arc;

use glam::DVec3;
use tipstall_store::{Document, Problems};

pub use airfoil::{Airfoil, AirfoilError, Outline};
pub use appearance::{Appearance, Coat, Finish, Movement, Paint, Patch, Place, Skin, Vertex};
pub use brace::Brace;
pub use fittings::{Barrel, Bluff, Flap, Retract, Strip, Wheel};
pub use joint::Joint;
pub use layout::{Edge, Layout, Member, Mock, Placement, Point, Slice, Spot};
pub use mass::Mass;
pub use material::Surface;
pub use power::{Battery, Drive, Engine, Fan, Machine, Motor, Rotor, Spindle, Tank};
pub use propeller::{Family, Propeller};
pub use servo::{Mix, Servo};
pub use socket::Socket;

/// An assembled aircraft.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Airframe {
    /// What its file calls it.
    pub name: String,
    /// Its file, with any coordinate files that it names written in, which is enough to build it anywhere.
    pub text: String,
    /// Rigid pieces. The first is the root, and each comes after the one that carries it.
    pub segments: Vec<Segment>,
    /// The struts and wires that are held at both ends.
    pub braces: Vec<Brace>,
    /// The lifting surfaces, cut across the span.
    pub strips: Vec<Strip>,
    /// One for each control surface, spoiler, steered wheel and retract.
    pub servos: Vec<Servo>,
    /// The undercarriage.
    pub wheels: Vec<Wheel>,
    /// Each motor or engine, with its propeller or fan.
    pub drives: Vec<Drive>,
    /// What feeds the motors and servos.
    pub batteries: Vec<Battery>,
    /// What feeds the engines.
    pub tanks: Vec<Tank>,
    plans: Arc<appearance::Plans>,
    loom: loom::Loom,
}

impl Airframe {
    /// A mirrored pair counts as one.
    pub const MOST_PARTS: usize = 250;

    /// Reads an aircraft file and assembles its parts.
    pub fn read(document: &Document) -> Result<Self, Problems> {
        file::read(document)
    }

    /// The whole aircraft's mass properties.
    pub fn mass(&self) -> Mass {
        self.segments.iter().map(|segment| segment.mass).sum()
    }

    /// What a crash report calls the joint that holds `segment`, such as "right wing root".
    pub fn joint_name(&self, segment: usize) -> String {
        self.segments[segment].joint_name.clone()
    }

    /// Width from tip to tip.
    pub fn span_m(&self) -> f64 {
        let corners = self.segments.iter().flat_map(|segment| segment.hulls.iter().flatten());
        2.0 * corners.map(|corner| corner.y.abs()).fold(0.0, f64::max)
    }
}

/// A piece that flexes and breaks off as one: a small part, one bay of a wing, the control
/// surface on that bay, or the nose, centre or tail of a fuselage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Segment {
    /// The name of its part or its control, with "left" or "right" before a mirrored one.
    pub name: String,
    /// Which of the file's parts it was built from, counting from 0.
    pub entry: usize,
    /// Shared by the segments that bend as one beam, such as the bays of one side of a wing. It is
    /// the index of the first of them.
    pub part: usize,
    /// What holds it on. The root has none.
    pub joint: Option<Joint>,
    joint_name: String,
    /// Whether it is a control surface.
    pub is_hinged: bool,
    /// Its share of the aircraft's mass.
    pub mass: Mass,
    /// Sets of points whose convex hulls collide.
    pub hulls: Vec<Vec<DVec3>>,
    /// What those hulls are like to hit.
    pub surface: Surface,
    /// Its drag, other than that of strips.
    pub bluffs: Vec<Bluff>,
    /// What it puts in the way of the air round the wings.
    pub barrels: Vec<Barrel>,
}
