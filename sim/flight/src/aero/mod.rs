//! Air loads: a lifting line with section polars and a lagged stall, and the drag of bodies.
//!
//! Each strip's load is a blend of two models. While its flow is attached it carries a bound
//! vortex, coupled to every other strip's. As it separates, or its flow stops running aft, the
//! vortex fades and it becomes a lone flat plate. Nothing is divided by the airspeed, so the
//! model holds at every angle and at rest.

mod fuselage;
mod lattice;
mod polar;

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec3;
use tipstall_airframe::{Barrel, Bluff, Strip};

use self::lattice::Lattice;
use self::polar::{Flow, Polar};
use crate::piece::Piece;
use crate::power::Slipstream;
use crate::{Motion, Wrench, lag_share, smoothstep};

/// Chords of travel for the circulation to build (Wagner's lag), and for a stall to set in.
const CIRCULATION_LAG_CHORDS: f64 = 0.5;
const SEPARATION_LAG_CHORDS: f64 = 3.0;
/// Lags run at least this fast, so that they decay at rest.
const SLOWEST_LAG_M_S: f64 = 0.5;
/// An explicit step is stable while the air's damping rate times the step is under 2.
const STIFFEST_DAMPING: f64 = 1.5;

#[derive(Clone, Debug)]
pub(crate) struct Aero {
    shape: Arc<Shape>,
    /// For each of the shape's strips.
    circulation_m2_s: Vec<f64>,
    /// For each of the shape's strips: 0 attached, 1 fully stalled.
    separation: Vec<f64>,
    scratch: Scratch,
}

/// All that stays the same until something breaks.
#[derive(Debug)]
struct Shape {
    strips: Vec<Strip>,
    polars: Vec<Polar>,
    lattice: Lattice,
    /// What the fuselage adds to the air at each strip, for unit airflow toward the right.
    crossflow: Vec<DVec3>,
    /// Each with its segment.
    bluffs: Vec<(usize, Bluff)>,
    barrels: Vec<(usize, Barrel)>,
    centre: DVec3,
    radius_m: f64,
    /// A bound on how fast the air can damp the piece's motion, for unit density and airspeed.
    damping: f64,
}

/// Working values within one step, kept to save allocating.
#[derive(Clone, Debug)]
struct Scratch {
    /// What propellers and fuselage add to the air at each strip.
    wash: Vec<DVec3>,
    flows: Vec<Flow>,
    past_stall_rad: Vec<f64>,
    shortfall_m2_s: Vec<f64>,
}

impl Aero {
    pub(crate) fn new(piece: &Piece) -> Self {
        let shape = Shape::new(piece);
        let count = shape.strips.len();
        Self {
            shape: Arc::new(shape),
            circulation_m2_s: vec![0.0; count],
            separation: vec![0.0; count],
            scratch: Scratch {
                wash: vec![DVec3::ZERO; count],
                flows: vec![Flow::default(); count],
                past_stall_rad: vec![0.0; count],
                shortfall_m2_s: vec![0.0; count],
            },
        }
    }

    /// The model of a part of this one's piece, carrying on from its present flow.
    pub(crate) fn reduced_to(&self, piece: &Piece) -> Self {
        let kept = |values: &[f64]| {
            let pairs = self.shape.strips.iter().zip(values);
            pairs.filter(|(strip, _)| piece.holds(strip.segment)).map(|(_, value)| *value).collect()
        };
        Self {
            circulation_m2_s: kept(&self.circulation_m2_s),
            separation: kept(&self.separation),
            ..Self::new(piece)
        }
    }

    pub(crate) fn step(
        &mut self,
        motion: &Motion,
        density_kg_m3: f64,
        servos_rad: &[f64],
        slipstreams: &[Slipstream],
        dt: f64,
        loads: &mut [Wrench],
    ) {
        self.sample_flow(motion, servos_rad, slipstreams);
        self.advance_flow(dt);
        let density = self.shape.stable_density(density_kg_m3, motion, dt);
        for (index, strip) in self.shape.strips.iter().enumerate() {
            loads[strip.segment] += self.strip_load(index, motion) * density;
        }
        for (segment, bluff) in &self.shape.bluffs {
            let air = -motion.velocity_at(bluff.at);
            loads[*segment] += Wrench::at(bluff.at, 0.5 * density * air.length() * air * bluff.drag_area_m2);
        }
        for (segment, barrel) in &self.shape.barrels {
            loads[*segment] += fuselage::munk_load(barrel, motion) * density;
        }
    }

    fn sample_flow(&mut self, motion: &Motion, servos_rad: &[f64], slipstreams: &[Slipstream]) {
        let Self { shape, circulation_m2_s, separation, scratch } = self;
        for (index, (strip, polar)) in shape.strips.iter().zip(&shape.polars).enumerate() {
            let slipstream: DVec3 = slipstreams.iter().map(|tube| tube.velocity_over(strip)).sum();
            let velocity = motion.velocity_at(strip.three_quarter_chord);
            let wash = slipstream - shape.crossflow[index] * velocity.y;
            let air = wash - velocity;
            let (aft, up) = (-air.dot(strip.forward), air.dot(strip.normal));
            // The wake is frozen straight aft, which is wrong once the flow is 37 to 60 degrees off that.
            let running_aft = smoothstep(0.5, 0.8, aft / (aft * aft + up * up).sqrt().max(f64::MIN_POSITIVE));
            let attached = (1.0 - separation[index]) * running_aft;
            let downwash = attached * shape.lattice.downwash(index, circulation_m2_s);
            let flap_rad = strip.flap.map_or(0.0, |flap| servos_rad[flap.servo]);
            let flow = Flow::new(aft, up - downwash, flap_rad, attached);

            let target = 0.5 * flow.speed_m_s * strip.chord_m * attached * polar.lift(&flow);
            scratch.shortfall_m2_s[index] = target - circulation_m2_s[index];
            scratch.past_stall_rad[index] = polar.past_stall_rad(&flow);
            scratch.wash[index] = wash;
            scratch.flows[index] = flow;
        }
    }

    /// Marches in time from the last state. Past the stall there are many steady solutions, so
    /// iterating to one would pick it at random.
    fn advance_flow(&mut self, dt: f64) {
        let Self { shape, circulation_m2_s, separation, scratch } = self;
        for (index, (strip, polar)) in shape.strips.iter().zip(&shape.polars).enumerate() {
            let chords = scratch.flows[index].speed_m_s.max(SLOWEST_LAG_M_S) * dt / strip.chord_m;
            let correction = shape.lattice.correction(index, &scratch.shortfall_m2_s);
            circulation_m2_s[index] += lag_share(chords / CIRCULATION_LAG_CHORDS) * correction;
            let stalled = polar.separation(shape.lattice.smoothed(index, &scratch.past_stall_rad));
            separation[index] += lag_share(chords / SEPARATION_LAG_CHORDS) * (stalled - separation[index]);
        }
    }

    /// One strip's load in air of unit density.
    fn strip_load(&self, index: usize, motion: &Motion) -> Wrench {
        let (strip, polar) = (&self.shape.strips[index], &self.shape.polars[index]);
        let (flow, wash) = (&self.scratch.flows[index], self.scratch.wash[index]);
        let bound = strip.ends[1] - strip.ends[0];
        let (chord_m, area_m2) = (strip.chord_m, strip.area_m2());

        // Kutta-Joukowski, in air that includes the induced wash: that tilt is the induced drag.
        let air = wash - motion.velocity_at(strip.quarter_chord);
        let induced = flow.attached * self.shape.lattice.induced(index, &self.circulation_m2_s);
        let lift = self.circulation_m2_s[index] * (air + induced).cross(bound);
        let drag = 0.5 * area_m2 * polar.drag(flow) * air.length() * air;

        // Thin-airfoil theory adds cm = -(pi/4) qc/2V, the only pitch damping that a plank has.
        let pitch_rate = motion.rates_body_rad_s.dot(bound) / strip.width_m();
        let cm_times_speed = polar.moment(flow) * flow.speed_m_s - TAU / 16.0 * pitch_rate * chord_m;
        let couple = 0.5 * flow.attached * flow.speed_m_s * cm_times_speed * chord_m * chord_m * bound;

        let attached_load = Wrench::at(strip.quarter_chord, lift + drag) + Wrench::couple(couple);
        if flow.attached >= 1.0 {
            return attached_load;
        }
        let pressure_centre =
            strip.quarter_chord - strip.forward * chord_m * (polar::pressure_centre(flow) - 0.25);
        let plate = polar.plate_pressure(strip, flow, wash - motion.velocity_at(pressure_centre));
        attached_load + Wrench::at(pressure_centre, plate * area_m2 * (1.0 - flow.attached))
    }
}

impl Shape {
    fn new(piece: &Piece) -> Self {
        let airframe = &piece.airframe;
        let strips: Vec<Strip> =
            airframe.strips.iter().filter(|strip| piece.holds(strip.segment)).cloned().collect();
        let bluffs: Vec<(usize, Bluff)> = (piece.segments.iter())
            .flat_map(|segment| airframe.segments[*segment].bluffs.iter().map(|bluff| (*segment, *bluff)))
            .filter(|(segment, bluff)| !bluff.enclosed || piece.joint(*segment).is_none())
            .collect();

        let barrels: Vec<(usize, Barrel)> = (piece.segments.iter())
            .flat_map(|segment| airframe.segments[*segment].barrels.iter().map(|barrel| (*segment, *barrel)))
            .collect();

        let lifting =
            strips.iter().map(|s| 0.5 * TAU * s.area_m2() * piece.mobility(s.quarter_chord, s.normal));
        let dragging =
            bluffs.iter().map(|(_, b)| b.drag_area_m2.max_element() * piece.greatest_mobility(b.at));
        let points =
            strips.iter().map(|strip| strip.three_quarter_chord).chain(bluffs.iter().map(|(_, b)| b.at));
        Self {
            polars: strips.iter().map(Polar::new).collect(),
            lattice: Lattice::new(&strips),
            crossflow: strips
                .iter()
                .map(|strip| barrels.iter().map(|(_, barrel)| fuselage::crossflow(barrel, strip)).sum())
                .collect(),
            centre: piece.mass.centre,
            radius_m: points.map(|point| point.distance(piece.mass.centre)).fold(0.0, f64::max),
            damping: lifting.chain(dragging).sum(),
            strips,
            bluffs,
            barrels,
        }
    }

    /// Thins the air round a piece so light and fast that a step would overshoot, such as a
    /// loose tailplane. A whole trainer at 1000 Hz would have to pass 200 m/s.
    fn stable_density(&self, density_kg_m3: f64, motion: &Motion, dt: f64) -> f64 {
        let speed =
            motion.velocity_at(self.centre).length() + motion.rates_body_rad_s.length() * self.radius_m;
        density_kg_m3.min(STIFFEST_DAMPING / (self.damping * speed * dt))
    }
}
