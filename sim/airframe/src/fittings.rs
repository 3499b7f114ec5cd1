//! What the parts contribute to flight, as plain figures. Each names the segment that carries it.

use glam::DVec3;

use crate::Airfoil;

/// A slice of a lifting surface.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Strip {
    /// Index into [`crate::Airframe::segments`].
    pub segment: usize,
    /// Shared by strips whose surfaces join, such as the two halves of a wing.
    pub surface: usize,
    /// The ends of its quarter-chord line, ordered so that along it, crossed with `forward`,
    /// is `normal`.
    pub ends: [DVec3; 2],
    /// The chords at those ends.
    pub end_chords_m: [f64; 2],
    /// Where on that line its lift acts.
    pub quarter_chord: DVec3,
    /// Straight behind, where its angle of attack is felt.
    pub three_quarter_chord: DVec3,
    /// Along its chord, toward the leading edge.
    pub forward: DVec3,
    /// Out of the upper surface.
    pub normal: DVec3,
    /// Measured along `forward`.
    pub chord_m: f64,
    /// Its section.
    pub airfoil: Airfoil,
    /// Its control surface, if it has one.
    pub flap: Option<Flap>,
    /// The blade on its upper surface, if it has one. A negative angle raises it.
    pub spoiler: Option<Flap>,
}

impl Strip {
    /// Measured square to the body's forward axis.
    pub fn width_m(&self) -> f64 {
        (self.ends[1] - self.ends[0]).with_x(0.0).length()
    }

    /// Area of one side.
    pub fn area_m2(&self) -> f64 {
        self.width_m() * self.chord_m
    }
}

/// The hinged rear of a strip. A positive angle lowers it, adding lift.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Flap {
    /// Index into [`crate::Airframe::servos`].
    pub servo: usize,
    /// Its share of the chord.
    pub chord_share: f64,
    /// Of the hinge line's sweep: the share of the servo's angle that the air meets.
    pub hinge_cosine: f64,
}

/// A body that only drags.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bluff {
    /// Where the drag acts.
    pub at: DVec3,
    /// Drag coefficient times area, for flow along each body axis.
    pub drag_area_m2: DVec3,
    /// Whether it is inside its parent, and so feels no air until it comes loose.
    pub enclosed: bool,
}

/// A length of fuselage, which the air must go round.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Barrel {
    /// Its middle.
    pub centre: DVec3,
    /// Its length, width and height.
    pub size_m: DVec3,
}

/// A wheel on a sprung leg.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wheel {
    /// Index into [`crate::Airframe::segments`].
    pub segment: usize,
    /// Where the leg meets the airframe.
    pub mount: DVec3,
    /// The axle, with no weight on it.
    pub hub: DVec3,
    /// The tyre's radius.
    pub radius_m: f64,
    /// Leg and tyre together.
    pub spring_n_m: f64,
    /// Index into [`crate::Airframe::servos`]. A positive angle steers it to the right.
    pub steering: Option<usize>,
    /// Whether it has a brake.
    pub braked: bool,
    /// How it is raised, if it can be.
    pub retract: Option<Retract>,
}

/// A leg that swings about its mount to lie inside the part that carries it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Retract {
    /// Index into [`crate::Airframe::servos`]. It is down at no angle, and stowed at full travel.
    pub servo: usize,
    /// What the leg turns about.
    pub axis: DVec3,
}

/// A lithium-polymer pack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Battery {
    /// Index into [`crate::Airframe::segments`].
    pub segment: usize,
    /// Cells in series.
    pub cells: u32,
    /// Charge when full.
    pub capacity_c: f64,
}

/// A motor and the propeller on its shaft.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drive {
    /// What turns.
    pub motor: Motor,
    /// What pulls.
    pub propeller: Propeller,
}

/// A brushless outrunner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Motor {
    /// Index into [`crate::Airframe::segments`].
    pub segment: usize,
    /// The direction of thrust.
    pub axis: DVec3,
    /// Unloaded speed for each volt.
    pub kv_rad_s_v: f64,
    /// Of the windings.
    pub resistance_ohm: f64,
    /// The current that its own losses take.
    pub no_load_a: f64,
    /// Of the bell and its magnets, about the shaft.
    pub inertia_kg_m2: f64,
}

/// A fixed-pitch propeller.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Propeller {
    /// Index into [`crate::Airframe::segments`].
    pub segment: usize,
    /// The middle of the disc.
    pub hub: DVec3,
    /// Half the diameter.
    pub radius_m: f64,
    /// Advance in one turn.
    pub pitch_m: f64,
    /// How many blades it has.
    pub blades: u32,
    /// 1 if it turns clockwise seen from behind, and -1 if not.
    pub handedness: f64,
    /// About the shaft.
    pub inertia_kg_m2: f64,
}

impl Propeller {
    /// A blade's chord at `share` of the radius. An estimate of the thin electric planform,
    /// widest at 40% and narrow at the tip.
    pub fn chord_m(&self, share: f64) -> f64 {
        let from_widest = (share - 0.4) / if share < 0.4 { 0.42 } else { 0.66 };
        self.radius_m * 0.2 * (1.0 - from_widest * from_widest)
    }

    /// A blade's angle to the disc at `share` of the radius.
    pub fn blade_angle_rad(&self, share: f64) -> f64 {
        libm::atan2(self.pitch_m, std::f64::consts::TAU * share * self.radius_m)
    }
}
