//! A group of strips in the air: the circulation that each asks for, and the load that it then carries.

use std::f32::consts::PI;

use glam::DVec3;
use tipstall_airframe::{Flap, Strip};

use super::lanes::{Airflows, Group, Lanes, ONE, TINY, Vectors, WIDTH, Wrenches, ZERO, ease, flushed, sign};
use super::polar::{self, Attachment, Coefficients, Flow, Polar, Sections};
use super::section::Section;
use super::vortex::{self, Horseshoe};
use crate::mechanics::AIR_VISCOSITY_PA_S;
use crate::smoothstep;

/// A leading edge swept between these angles starts to roll its separated flow into a vortex.
const VORTEX_SWEEPS_DEG: (f64, f64) = (40.0, 54.0);
/// The vortex bursts from the trailing edge forward over this range of angle of attack.
const BURSTING_DEG: f64 = 26.0;
/// The nose that holds its suction all the way to the stall: that of a NACA 0011.
const ROUND_NOSE: f32 = 0.035;

const VORTICES: [f32; 2] = [vortex::VORTICES[0] as f32, vortex::VORTICES[1] as f32];
const SAMPLES: [f32; 2] = [vortex::SAMPLES[0] as f32, vortex::SAMPLES[1] as f32];

/// One strip, with what its place on the aircraft makes of it.
pub(super) struct Placed<'a> {
    pub(super) strip: &'a Strip,
    pub(super) section: Section,
    /// What the fuselage adds to the air here, for unit airflow toward the right.
    pub(super) crossflow: DVec3,
    /// Its share of the way to the right tip, where that way is along the span.
    pub(super) outward: f64,
}

/// What stays the same about a group of strips.
#[derive(Debug)]
pub(super) struct Elements {
    pub(super) quarter_chord: Vectors,
    pub(super) chord_m: Lanes,
    pub(super) normal: Vectors,
    forward: Vectors,
    area_m2: Lanes,
    polar: Polar,
    /// Along each of the two vortices.
    bounds: [Vectors; 2],
    /// Where each of the two legs lies on the wing, and the chord there.
    legs: [(Vectors, Lanes); 2],
    crossflow: Vectors,
    outward: Lanes,
    flaps: [Option<Flap>; WIDTH],
    /// None if no strip has one.
    spoilers: Option<[Option<Flap>; WIDTH]>,
    swept_edge: Option<SweptEdge>,
}

/// Leading edges of which some are swept enough to shed a vortex.
#[derive(Debug)]
struct SweptEdge {
    strength: Lanes,
    cos_sweep: Lanes,
    /// Sines of the angles of attack at which the vortex starts to burst, and has gone.
    bursting: (Lanes, Lanes),
}

/// The air that reaches a strip, before its own vortices and its neighbours' turn it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Onset {
    /// The share of the airflow that gets past stalled surfaces upwind.
    pub(super) unsheltered: Lanes,
    pub(super) propwash_m_s: Vectors,
}

/// How the air met each strip this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Encounter {
    unsheltered: Lanes,
    added_m_s: Vectors,
    pub(super) speed_m_s: Lanes,
    running_aft: Lanes,
    /// The share of the leading edge's suction that has become vortex lift.
    suction_lost: Lanes,
    pub(super) coefficients: Coefficients,
    /// What its two vortices would settle to in this air.
    pub(super) wanted_m2_s: [Lanes; 2],
}

impl Elements {
    pub(super) fn new(group: Group, all: &[Placed<'_>], sections: Sections) -> Self {
        let strip = |at: usize| all[at].strip;
        let across = |at: usize, share: f64| {
            let [start, end] = Horseshoe::new(strip(at), share).ends;
            end - start
        };
        let leg = |edge: usize| {
            let chord_m = |at: usize| strip(at).end_chords_m[edge];
            (group.vector(|at| strip(at).ends[edge] - DVec3::X * 0.35 * chord_m(at)), group.number(chord_m))
        };
        let flap_share = |at: usize| strip(at).flap.map_or(0.0, |flap| flap.chord_share);
        let cos_sweep = |at: usize| across(at, 0.0).normalize().with_x(0.0).length();
        Self {
            quarter_chord: group.vector(|at| strip(at).quarter_chord),
            chord_m: group.number(|at| strip(at).chord_m),
            normal: group.vector(|at| strip(at).normal),
            forward: group.vector(|at| strip(at).forward),
            area_m2: group.number(|at| strip(at).area_m2()),
            polar: Polar::new(group, |at| (all[at].section, flap_share(at)), sections),
            bounds: vortex::VORTICES.map(|share| group.vector(|at| across(at, share))),
            legs: [leg(0), leg(1)],
            crossflow: group.vector(|at| all[at].crossflow),
            outward: group.number(|at| all[at].outward),
            flaps: group.each(|at| strip(at).flap),
            spoilers: Some(group.each(|at| strip(at).spoiler)).filter(|all| all.iter().any(Option::is_some)),
            swept_edge: SweptEdge::new(group, cos_sweep).filter(|_| sections != Sections::Ideal),
        }
    }

    /// On each strip's sample line, at `share` of the chord.
    #[inline(always)]
    pub(super) fn point(&self, share: impl Into<Lanes>) -> Vectors {
        self.quarter_chord.ahead((0.25 - share.into()) * self.chord_m)
    }

    /// The downwash at each strip's own samples from its own two vortices, in two dimensions.
    #[inline(always)]
    pub(super) fn own_downwash(&self, [front, rear]: [Lanes; 2]) -> [Lanes; 2] {
        let unit = |sample, vortex| vortex::own_downwash(sample, vortex) as f32;
        let per_m = 1.0 / self.chord_m;
        [(front * unit(0, 0) + rear * unit(0, 1)) * per_m, (front * unit(1, 0) + rear * unit(1, 1)) * per_m]
    }

    /// `downwash_m_s` is at the two samples, without the strip's own two-dimensional share, which the
    /// polar holds already. `loading` is the lagged one.
    #[inline(always)]
    pub(super) fn meet(
        &self,
        airflow: &Airflows,
        onset: &Onset,
        downwash_m_s: [Lanes; 2],
        loading: Lanes,
        servos_rad: &[f64],
    ) -> Encounter {
        let free = |sample: usize| airflow.at(self.point(SAMPLES[sample])) * onset.unsheltered;
        let (free_front, free_rear) = (free(0), free(1));
        let added_m_s = onset.propwash_m_s + self.crossflow * free_front.y;
        let (front, rear) = (free_front + added_m_s, free_rear + added_m_s);
        let aft = -0.5 * (front + rear).dot(self.forward);
        let up = [front.dot(self.normal), rear.dot(self.normal)];

        let (_, sin_onset, cos_onset) = direction(aft, at_three_quarters(up));
        let running_aft = polar::running_aft(cos_onset);
        let up = [up[0] - running_aft * downwash_m_s[0], up[1] - running_aft * downwash_m_s[1]];
        let (speed_m_s, sin_alpha, cos_alpha) = direction(aft, at_three_quarters(up));
        let flap_rad = |flap: &Flap| servos_rad[flap.servo] * flap.hinge_cosine;
        let spoiler_height = |it: &Flap| it.chord_share * libm::sin(-servos_rad[it.servo]).max(0.0);
        let flow = Flow {
            leeward: front.y * self.outward / front.length().at_least(TINY),
            sin_alpha,
            cos_alpha,
            reynolds: airflow.density_kg_m3 / AIR_VISCOSITY_PA_S as f32 * speed_m_s * self.chord_m,
            flap_rad: settings(&self.flaps, flap_rad),
            spoiler_height: self
                .spoilers
                .as_ref()
                .map_or(ZERO, |spoilers| settings(spoilers, spoiler_height)),
        };
        let vortex = self.swept_edge.as_ref().map_or(ZERO, |edge| edge.intact(sin_onset));
        let coefficients = self.polar.at(&flow, &Attachment { loading, running_aft, vortex });

        // A stalled strip still sheds a wake, so while the flow runs aft the plate's lift is bound too.
        let Coefficients { attached, lift, moment, plate_lift, plate_centre, .. } = coefficients;
        let lift_m_s = speed_m_s * (lift + running_aft * plate_lift);
        // Flow that curves along the chord, from pitching or from downwash, acts as camber.
        let curving_m_s = (up[1] - up[0]) * (SAMPLES[1] - SAMPLES[0]).recip();
        let moment_m_s = speed_m_s * (moment - running_aft * plate_lift * (plate_centre - 0.25))
            - PI / 8.0 * attached * curving_m_s;
        let rear_m_s = (lift_m_s * (0.25 - VORTICES[0]) - moment_m_s) * (VORTICES[1] - VORTICES[0]).recip();

        let suction_lost = self.swept_edge.as_ref().map_or(ZERO, |_| {
            let held =
                ((self.polar.section.nose / ROUND_NOSE).at_most(ONE) / loading.at_least(TINY)).at_most(ONE);
            vortex * (1.0 - held * held)
        });
        Encounter {
            unsheltered: onset.unsheltered,
            added_m_s,
            speed_m_s,
            running_aft,
            suction_lost,
            coefficients,
            wanted_m2_s: [0.5 * self.chord_m * (lift_m_s - rear_m_s), 0.5 * self.chord_m * rear_m_s],
        }
    }

    /// The load on the two vortices in air of unit density, by Kutta and Joukowski. Each force is
    /// square to the air where it acts, so only `tilting_m_s` does work: that is the induced drag.
    #[inline(always)]
    pub(super) fn bound_load(
        &self,
        airflow: &Airflows,
        met: &Encounter,
        circulation_m2_s: [Lanes; 2],
        tilting_m_s: Vectors,
    ) -> Wrenches {
        let mut load = Wrenches::default();
        for vortex in 0..2 {
            let at = self.point(VORTICES[vortex]);
            let air = met.air(airflow, at) + tilting_m_s * met.running_aft;
            load += Wrenches::at(at, air.cross(self.bounds[vortex]) * circulation_m2_s[vortex]);
        }
        if let Some(edge) = &self.swept_edge {
            load += self.vortex_lift(edge, airflow, met, load.force_n);
        }
        load
    }

    /// The rest of the load in air of unit density.
    #[inline(always)]
    pub(super) fn viscous_load(
        &self,
        airflow: &Airflows,
        met: &Encounter,
        [front, rear]: [Lanes; 2],
    ) -> Wrenches {
        if self.polar.is_ideal() {
            return Wrenches::default();
        }
        let Coefficients { attached, drag, plate_lift, plate_drag, plate_centre, .. } = met.coefficients;
        let at = self.point(plate_centre + attached * (0.25 - plate_centre));
        let air = met.air(airflow, at);
        let (forward, up) = (air.dot(self.forward), air.dot(self.normal));
        let plate_lift = plate_lift * (1.0 - met.running_aft);
        let plate = self.forward * (forward * plate_drag + up * plate_lift)
            + self.normal * (up * plate_drag - forward * plate_lift);
        let mut load =
            Wrenches::at(at, (air * (drag * air.length()) + plate * met.speed_m_s) * (0.5 * self.area_m2));

        // The legs lie on the wing as far as its trailing edge. A sideslip lifts on them, which rolls
        // even a flat, straight wing.
        let strength = front * (1.0 - VORTICES[0]) + rear * (1.0 - VORTICES[1]);
        for ((at, chord_m), strength) in self.legs.iter().zip([strength, -strength]) {
            let air = met.air(airflow, *at);
            load += Wrenches::at(*at, Vectors { x: ZERO, y: air.z, z: -air.y } * (strength * *chord_m));
        }
        load
    }

    /// Polhamus's analogy: the suction that a swept edge cannot hold turns square to the wing.
    #[inline(always)]
    fn vortex_lift(&self, edge: &SweptEdge, airflow: &Airflows, met: &Encounter, force: Vectors) -> Wrenches {
        let (at, thrust) = (self.point(VORTICES[0]), force.dot(self.forward));
        let lost = thrust.is_over(ZERO).select(met.suction_lost, ZERO);
        let suction = (force - self.normal * force.dot(self.normal)) * lost;
        let side = sign(met.air(airflow, at).dot(self.normal));
        Wrenches::at(at, self.normal * (side * thrust * lost / edge.cos_sweep) - suction)
    }
}

impl Encounter {
    #[inline(always)]
    fn air(&self, airflow: &Airflows, point: Vectors) -> Vectors {
        airflow.at(point) * self.unsheltered + self.added_m_s
    }
}

impl SweptEdge {
    fn new(group: Group, cos_sweep: impl Fn(usize) -> f64) -> Option<Self> {
        let sweep_deg = |at: usize| libm::acos(cos_sweep(at).min(1.0)).to_degrees();
        let strength = group.number(|at| smoothstep(VORTEX_SWEEPS_DEG.0, VORTEX_SWEEPS_DEG.1, sweep_deg(at)));
        // An estimate: breakdown reaches the trailing edge at 13 degrees for a sweep of 56, and 29 for 76.
        let starts_deg = |at: usize| 0.8 * (sweep_deg(at).min(80.0) - VORTEX_SWEEPS_DEG.0);
        let sine = |later_deg: f64| group.number(|at| libm::sin((starts_deg(at) + later_deg).to_radians()));
        strength.is_over(ZERO).any().then(|| Self {
            strength,
            cos_sweep: group.number(|at| cos_sweep(at).max(0.1)),
            bursting: (sine(0.0), sine(BURSTING_DEG)),
        })
    }

    #[inline(always)]
    fn intact(&self, sin_alpha: Lanes) -> Lanes {
        let (starts, gone) = self.bursting;
        self.strength * (1.0 - ease((sin_alpha.abs() - starts) / (gone - starts)))
    }
}

/// Zero for a strip with no such surface.
#[inline(always)]
fn settings(surfaces: &[Option<Flap>; WIDTH], setting: impl Fn(&Flap) -> f64) -> Lanes {
    let mut lanes = [0.0; WIDTH];
    for (lane, surface) in lanes.iter_mut().zip(surfaces) {
        *lane = surface.as_ref().map_or(0.0, &setting) as f32;
    }
    flushed(Lanes::from_array(lanes))
}

/// A thin section lifts as the flow at three quarters of its chord says.
#[inline(always)]
fn at_three_quarters([front, rear]: [Lanes; 2]) -> Lanes {
    front + (rear - front) * ((0.75 - SAMPLES[0]) / (SAMPLES[1] - SAMPLES[0]))
}

/// The speed, and the sine and cosine of the angle of attack.
#[inline(always)]
fn direction(aft_m_s: Lanes, up_m_s: Lanes) -> (Lanes, Lanes, Lanes) {
    let speed_m_s = (aft_m_s * aft_m_s + up_m_s * up_m_s).sqrt();
    let (is_moving, per_speed) = (speed_m_s.is_over(Lanes::splat(TINY)), 1.0 / speed_m_s.at_least(TINY));
    (speed_m_s, is_moving.select(up_m_s * per_speed, ZERO), is_moving.select(aft_m_s * per_speed, ONE))
}
