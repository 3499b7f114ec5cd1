//! One strip in the air: the circulation that it asks for, and the load that it then carries.

use std::f64::consts::PI;

use glam::DVec3;
use tipstall_airframe::Strip;

use super::polar::{self, Attachment, Coefficients, Flow, Polar, Sections};
use super::vortex::{self, Horseshoe, SAMPLES, VORTICES};
use crate::mechanics::{AIR_VISCOSITY_PA_S, Airflow};
use crate::{Wrench, smoothstep};

/// A leading edge swept between these angles starts to roll its separated flow into a vortex.
const VORTEX_SWEEPS_DEG: (f64, f64) = (40.0, 54.0);
/// The vortex bursts from the trailing edge forward over this range of angle of attack.
const BURSTING_DEG: f64 = 26.0;
/// The nose that holds its suction all the way to the stall: that of a NACA 0011.
const ROUND_NOSE: f64 = 0.035;

/// What stays the same about a strip.
#[derive(Debug)]
pub(super) struct Element {
    pub(super) strip: Strip,
    polar: Polar,
    /// Along each of its two vortices.
    bounds: [DVec3; 2],
    area_m2: f64,
    /// What the fuselage adds to the air here, for unit airflow toward the right.
    crossflow: DVec3,
    swept_edge: Option<SweptEdge>,
    /// Along the span toward the right, and as long as its share of the way to that tip.
    outward: DVec3,
}

/// A leading edge that is swept enough to shed a vortex.
#[derive(Debug)]
struct SweptEdge {
    strength: f64,
    cos_sweep: f64,
    /// Sines of the angles of attack at which the vortex starts to burst, and has gone.
    bursting: (f64, f64),
}

/// The air that reaches a strip, before its own vortices and its neighbours' turn it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Onset {
    /// The share of the airflow that gets past stalled surfaces upwind.
    pub(super) unsheltered: f64,
    pub(super) propwash_m_s: DVec3,
}

/// How the air met a strip this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Encounter {
    unsheltered: f64,
    added_m_s: DVec3,
    pub(super) speed_m_s: f64,
    running_aft: f64,
    /// The share of the leading edge's suction that has become vortex lift.
    suction_lost: f64,
    pub(super) coefficients: Coefficients,
    /// What its two vortices would settle to in this air.
    pub(super) wanted_m2_s: [f64; 2],
}

impl Element {
    pub(super) fn new(strip: Strip, crossflow: DVec3, outward: DVec3, sections: Sections) -> Self {
        let across = |share: f64| {
            let [start, end] = Horseshoe::new(&strip, share).ends;
            end - start
        };
        let cos_sweep = across(0.0).normalize().with_x(0.0).length();
        Self {
            polar: Polar::new(&strip.airfoil, strip.flap.map_or(0.0, |flap| flap.chord_share), sections),
            bounds: VORTICES.map(across),
            area_m2: strip.area_m2(),
            crossflow,
            outward,
            swept_edge: SweptEdge::new(cos_sweep).filter(|_| sections != Sections::Ideal),
            strip,
        }
    }

    /// `downwash_m_s` is at its two samples, without its own two-dimensional share, which the
    /// polar holds already. `loading` is the lagged one.
    pub(super) fn meet(
        &self,
        airflow: &Airflow,
        onset: &Onset,
        downwash_m_s: [f64; 2],
        loading: f64,
        servos_rad: &[f64],
    ) -> Encounter {
        let strip = &self.strip;
        let free = SAMPLES.map(|x| airflow.at(vortex::point(strip, x)) * onset.unsheltered);
        let added_m_s = onset.propwash_m_s + self.crossflow * free[0].y;
        let aft = -(free[0].midpoint(free[1]) + added_m_s).dot(strip.forward);
        let up = free.map(|air| (air + added_m_s).dot(strip.normal));

        let (_, sin_onset, cos_onset) = direction(aft, at_three_quarters(up));
        let running_aft = polar::running_aft(cos_onset);
        let up = [0, 1].map(|sample| up[sample] - running_aft * downwash_m_s[sample]);
        let (speed_m_s, sin_alpha, cos_alpha) = direction(aft, at_three_quarters(up));
        let air = free[0] + added_m_s;
        let flow = Flow {
            leeward: air.dot(self.outward) / air.length().max(f64::MIN_POSITIVE),
            sin_alpha,
            cos_alpha,
            reynolds: airflow.density_kg_m3 * speed_m_s * strip.chord_m / AIR_VISCOSITY_PA_S,
            flap_rad: strip.flap.map_or(0.0, |flap| servos_rad[flap.servo] * flap.hinge_cosine),
            spoiler_height: strip
                .spoiler
                .map_or(0.0, |it| it.chord_share * libm::sin(-servos_rad[it.servo]).max(0.0)),
        };
        let vortex = self.swept_edge.as_ref().map_or(0.0, |edge| edge.intact(sin_onset));
        let coefficients = self.polar.at(&flow, &Attachment { loading, running_aft, vortex });

        // A stalled strip still sheds a wake, so while the flow runs aft the plate's lift is bound too.
        let Coefficients { attached, lift, moment, plate_lift, plate_centre, .. } = coefficients;
        let lift_m_s = speed_m_s * (lift + running_aft * plate_lift);
        // Flow that curves along the chord, from pitching or from downwash, acts as camber.
        let curving_m_s = (up[1] - up[0]) / (SAMPLES[1] - SAMPLES[0]);
        let moment_m_s = speed_m_s * (moment - running_aft * plate_lift * (plate_centre - 0.25))
            - attached * PI / 8.0 * curving_m_s;
        let rear_m_s = (lift_m_s * (0.25 - VORTICES[0]) - moment_m_s) / (VORTICES[1] - VORTICES[0]);

        let held = (self.polar.section.nose / ROUND_NOSE).min(1.0) / loading.max(f64::MIN_POSITIVE);
        Encounter {
            unsheltered: onset.unsheltered,
            added_m_s,
            speed_m_s,
            running_aft,
            suction_lost: vortex * (1.0 - held.min(1.0) * held.min(1.0)),
            coefficients,
            wanted_m2_s: [lift_m_s - rear_m_s, rear_m_s].map(|share| 0.5 * strip.chord_m * share),
        }
    }

    /// The load on its two vortices in air of unit density, by Kutta and Joukowski. Each force is
    /// square to the air where it acts, so only `tilting_m_s` does work: that is the induced drag.
    pub(super) fn bound_load(
        &self,
        airflow: &Airflow,
        met: &Encounter,
        circulation_m2_s: [f64; 2],
        tilting_m_s: DVec3,
    ) -> Wrench {
        let [front, rear] = [0, 1].map(|vortex| {
            let at = vortex::point(&self.strip, VORTICES[vortex]);
            let air = met.air(airflow, at) + met.running_aft * tilting_m_s;
            Wrench::at(at, circulation_m2_s[vortex] * air.cross(self.bounds[vortex]))
        });
        front + rear + self.vortex_lift(airflow, met, front.force_n + rear.force_n)
    }

    /// The rest of its load in air of unit density.
    pub(super) fn viscous_load(
        &self,
        airflow: &Airflow,
        met: &Encounter,
        circulation_m2_s: [f64; 2],
    ) -> Wrench {
        if self.polar.is_ideal() {
            return Wrench::default();
        }
        let (strip, Coefficients { attached, drag, plate_lift, plate_drag, plate_centre, .. }) =
            (&self.strip, met.coefficients);
        let at = vortex::point(strip, plate_centre + attached * (0.25 - plate_centre));
        let air = met.air(airflow, at);
        let (forward, up) = (air.dot(strip.forward), air.dot(strip.normal));
        let (downwind, lifting) =
            (strip.forward * forward + strip.normal * up, strip.forward * up - strip.normal * forward);
        let plate = downwind * plate_drag + lifting * plate_lift * (1.0 - met.running_aft);
        let force = 0.5 * self.area_m2 * (drag * air.length() * air + met.speed_m_s * plate);
        Wrench::at(at, force) + self.leg_load(airflow, met, circulation_m2_s)
    }

    /// The legs lie on the wing as far as its trailing edge. A sideslip lifts on them, which
    /// rolls even a flat, straight wing.
    fn leg_load(&self, airflow: &Airflow, met: &Encounter, [front, rear]: [f64; 2]) -> Wrench {
        let strength = front * (1.0 - VORTICES[0]) + rear * (1.0 - VORTICES[1]);
        let [start, end] = [0, 1].map(|edge| {
            let chord_m = self.strip.end_chords_m[edge];
            let at = self.strip.ends[edge] - DVec3::X * 0.35 * chord_m;
            Wrench::at(at, strength * chord_m * met.air(airflow, at).cross(DVec3::X))
        });
        start - end
    }

    /// Polhamus's analogy: the suction that a swept edge cannot hold turns square to the wing.
    fn vortex_lift(&self, airflow: &Airflow, met: &Encounter, force: DVec3) -> Wrench {
        let Some(edge) = &self.swept_edge else { return Wrench::default() };
        let (strip, at) = (&self.strip, vortex::point(&self.strip, VORTICES[0]));
        let thrust = force.dot(strip.forward).max(0.0) * met.suction_lost;
        let suction = force.reject_from_normalized(strip.normal) * thrust
            / force.dot(strip.forward).max(f64::MIN_POSITIVE);
        let side = met.air(airflow, at).dot(strip.normal).signum();
        Wrench::at(at, strip.normal * side * thrust / edge.cos_sweep - suction)
    }
}

impl Encounter {
    fn air(&self, airflow: &Airflow, point: DVec3) -> DVec3 {
        airflow.at(point) * self.unsheltered + self.added_m_s
    }
}

impl SweptEdge {
    fn new(cos_sweep: f64) -> Option<Self> {
        let sweep_deg = libm::acos(cos_sweep.min(1.0)).to_degrees();
        // An estimate: breakdown reaches the trailing edge at 13 degrees for a sweep of 56, and 29 for 76.
        let starts_deg = 0.8 * (sweep_deg.min(80.0) - VORTEX_SWEEPS_DEG.0);
        let [starts, gone] = [starts_deg, starts_deg + BURSTING_DEG].map(|deg| libm::sin(deg.to_radians()));
        (sweep_deg > VORTEX_SWEEPS_DEG.0).then(|| Self {
            strength: smoothstep(VORTEX_SWEEPS_DEG.0, VORTEX_SWEEPS_DEG.1, sweep_deg),
            cos_sweep: cos_sweep.max(0.1),
            bursting: (starts, gone),
        })
    }

    fn intact(&self, sin_alpha: f64) -> f64 {
        self.strength * (1.0 - smoothstep(self.bursting.0, self.bursting.1, sin_alpha.abs()))
    }
}

/// A thin section lifts as the flow at three quarters of its chord says.
fn at_three_quarters([front, rear]: [f64; 2]) -> f64 {
    front + (rear - front) * (0.75 - SAMPLES[0]) / (SAMPLES[1] - SAMPLES[0])
}

/// The speed, and the sine and cosine of the angle of attack.
fn direction(aft_m_s: f64, up_m_s: f64) -> (f64, f64, f64) {
    let speed_m_s = (aft_m_s * aft_m_s + up_m_s * up_m_s).sqrt();
    if speed_m_s > 0.0 { (speed_m_s, up_m_s / speed_m_s, aft_m_s / speed_m_s) } else { (0.0, 0.0, 1.0) }
}
