//! Air loads: a vortex lattice with section polars and a lagged stall, and the loads on bodies.
//!
//! While its flow runs aft, each strip carries two bound vortices, coupled to every other strip's.
//! As the flow turns broadside or reverses they fade, and the strip becomes a lone flat plate.
//! Nothing is divided by the airspeed, so the model holds at every angle and at rest.
//!
//! Every state is marched in time from the last. Past the stall there are many steady solutions,
//! so iterating to one would pick it at random.
//!
//! Strips are worked on in groups, one to each lane of a vector, in single precision.

mod bodies;
mod element;
mod flap;
mod ground;
mod insight;
mod inverse;
mod lanes;
mod lattice;
mod matrix;
mod panel;
mod polar;
mod propwash;
mod rebuild;
mod section;
mod shape;
mod tunnel;
mod vector;
mod vortex;

use std::sync::Arc;

use educe::Educe;
use glam::DVec3;
use multiversion::multiversion;

use self::element::{Encounter, Onset};
use self::ground::Cushion;
pub(crate) use self::ground::Plane;
use self::lanes::{
    Airflows, Group, Lanes, ONE, TINY, Vectors, WIDTH, Wrenches, ZERO, flushed, lag_share, lane,
};
use self::matrix::Column;
pub(crate) use self::polar::Sections;
use self::propwash::Tube;
pub(crate) use self::rebuild::Rebuild;
pub(crate) use self::section::usual_peak_lift;
use self::shape::Shape;
pub use self::tunnel::{SectionPoint, section_polar};
use crate::Wrench;
use crate::mechanics::Airflow;
use crate::piece::Piece;
use crate::power::Slipstream;
use crate::scratch::Scratch;

/// Chords of travel for the circulation to build (Wagner's lag), and for a stall to set in.
const CIRCULATION_LAG_CHORDS: f32 = 0.5;
const SEPARATION_LAG_CHORDS: f32 = 3.0;
/// Lags run at least this fast, so that they decay at rest.
const SLOWEST_LAG_M_S: f32 = 0.5;

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Aero {
    shape: Arc<Shape>,
    /// For each group of the shape's strips.
    states: Vec<State>,
    /// At the two samples: what the vortices that are not in a wake make there.
    near_downwash_m_s: [Column; 2],
    /// Of the two vortices, and then of both together.
    circulation_m2_s: [Column; 2],
    strip_circulation_m2_s: Column,
    /// Each strip's speed squared, and that times the loading that it would settle to.
    votes: [Column; 2],
    /// For each panel: the share of its strips that act as plates.
    stalled: Vec<f32>,
    tubes: Scratch<Tube>,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// These three lag behind what causes them.
    loading: Lanes,
    wake_downwash_m_s: [Lanes; 2],
    propwash_m_s: Vectors,
    /// These three are this tick's.
    cushion_m_s: Vectors,
    met: Encounter,
    lift_n: Lanes,
}

/// All that the air's loads depend on in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Conditions<'a> {
    pub(crate) airflow: Airflow,
    pub(crate) rates_body_rad_s: DVec3,
    pub(crate) ground: Option<Plane>,
    pub(crate) servos_rad: &'a [f64],
    pub(crate) slipstreams: &'a [Slipstream],
}

impl Aero {
    pub(crate) fn new(piece: &Piece, sections: Sections) -> Self {
        Self::at_rest(piece, Shape::new(piece, sections))
    }

    fn at_rest(piece: &Piece, shape: Shape) -> Self {
        let zeros = || Column::zeros(shape.strips.len());
        Self {
            states: vec![State::default(); shape.elements.len()],
            near_downwash_m_s: [zeros(), zeros()],
            circulation_m2_s: [zeros(), zeros()],
            strip_circulation_m2_s: zeros(),
            votes: [zeros(), zeros()],
            stalled: vec![0.0; shape.panels.len()],
            tubes: Scratch::with_capacity(piece.airframe.drives.len()),
            shape: Arc::new(shape),
        }
    }

    /// Takes up the flow round `old`. If its strips are not these, `like` names the one that each follows.
    pub(crate) fn carry_on_from(&mut self, old: &Self, like: impl Fn(usize) -> Option<usize>) {
        let is_alike = self.shape.strips.len() == old.shape.strips.len();
        self.take_flow(old, |index| if is_alike { Some(index) } else { like(index) });
        self.stalled.iter_mut().zip(&old.stalled).for_each(|(stalled, old)| *stalled = *old);
    }

    fn take_flow(&mut self, old: &Self, source: impl Fn(usize) -> Option<usize>) {
        let groups = Group::all(self.shape.strips.len()).enumerate();
        for (index, group) in groups.clone() {
            let sources = group.each(&source);
            let taken = |of: &dyn Fn(usize) -> Lanes| {
                Lanes::from_array(
                    sources.map(|source| source.map_or(0.0, |it| of(it / WIDTH).as_array()[it % WIDTH])),
                )
            };
            let carried = |of: fn(&State) -> Lanes| taken(&|group| of(&old.states[group]));
            let state = &mut self.states[index];
            (state.loading, state.lift_n) = (carried(|it| it.loading), carried(|it| it.lift_n));
            state.wake_downwash_m_s =
                [carried(|it| it.wake_downwash_m_s[0]), carried(|it| it.wake_downwash_m_s[1])];
            state.propwash_m_s = Vectors {
                x: carried(|it| it.propwash_m_s.x),
                y: carried(|it| it.propwash_m_s.y),
                z: carried(|it| it.propwash_m_s.z),
            };
            state.met.speed_m_s = carried(|it| it.met.speed_m_s);
            state.met.coefficients.attached = carried(|it| it.met.coefficients.attached);
            self.set_circulation(
                index,
                old.circulation_m2_s.each_ref().map(|column| taken(&|group| column.get(group))),
            );
        }
        for (index, group) in groups {
            for (sample, column) in self.near_downwash_m_s.iter_mut().enumerate() {
                column.set(
                    index,
                    group.number(|at| self.shape.lattice.near_downwash(at, sample, &self.circulation_m2_s)),
                );
            }
        }
    }

    /// Advances the flow round a free body by `dt`, and adds its loads to each segment's.
    pub(crate) fn step(&mut self, conditions: &Conditions<'_>, dt: f64, loads: &mut [Wrench]) {
        let density_kg_m3 = self.shape.stable_density(&conditions.airflow, conditions.rates_body_rad_s, dt);
        step_widely(self, density_kg_m3, conditions, dt, loads);
    }

    /// The same for a body that is held to its motion, where no step is too long.
    pub(crate) fn step_held(&mut self, conditions: &Conditions<'_>, dt: f64, loads: &mut [Wrench]) {
        step_widely(self, conditions.airflow.density_kg_m3, conditions, dt, loads);
    }

    /// The force on the bound vortices alone as of the last step, whose drag is the induced drag.
    pub(crate) fn bound_force_n(&self, airflow: &Airflow) -> DVec3 {
        let in_group = |(index, group): (usize, Group)| {
            let force_n = self.bound_load(index, &Airflows::new(airflow)).force_n;
            (0..group.count).map(move |strip| force_n.lane(strip))
        };
        Group::all(self.shape.strips.len()).enumerate().flat_map(in_group).sum::<DVec3>()
            * airflow.density_kg_m3
    }

    /// The loads are those of air of `density_kg_m3`.
    #[inline(always)]
    fn step_in(&mut self, density_kg_m3: f64, conditions: &Conditions<'_>, dt: f64, loads: &mut [Wrench]) {
        let (mut airflow, airflows, dt) = (conditions.airflow, Airflows::new(&conditions.airflow), dt as f32);
        self.tubes.clear();
        self.tubes.extend(conditions.slipstreams.iter().map(|stream| Tube::new(*stream, &airflow)));
        for group in 0..self.states.len() {
            let onset = self.onset(group, &airflows, dt);
            let downwash_m_s = self.downwash_m_s(group, conditions.ground.as_ref(), dt);
            let (elements, state) = (&self.shape.elements[group], &mut self.states[group]);
            state.met = elements.meet(&airflows, &onset, downwash_m_s, state.loading, conditions.servos_rad);
        }
        self.follow_circulation(dt);
        self.follow_loading(dt);
        self.add_loads(&airflows, density_kg_m3, loads);
        airflow.density_kg_m3 = density_kg_m3;
        self.shape.bodies.add_loads(&airflow, conditions.rates_body_rad_s, conditions.servos_rad, loads);
    }

    #[inline(always)]
    fn onset(&mut self, group: usize, airflow: &Airflows, dt: f32) -> Onset {
        let (round, state) = (&self.shape.neighbours[group], &mut self.states[group]);
        let mut blown = Vectors::default();
        for tube in self.tubes.iter() {
            blown = blown + tube.over(&round.stations, round.body_m2);
        }
        let travel_m = (state.met.speed_m_s + blown.length()).at_least(SLOWEST_LAG_M_S) * dt;
        let change = (blown - state.propwash_m_s) * lag_share(travel_m, round.propwash_lag_m);
        state.propwash_m_s = (state.propwash_m_s + change).flushed();

        let mut lost = ZERO;
        if self.stalled.iter().any(|stalled| *stalled > 0.0) {
            let middle = self.shape.elements[group].point(0.5);
            let air = airflow.at(middle) + state.propwash_m_s;
            let downwind = air * (1.0 / air.length().at_least(TINY));
            let panels = self.shape.panels.iter().zip(&self.stalled).zip(&round.blankets);
            for ((panel, stalled), reaches) in panels.filter(|((_, stalled), _)| **stalled > 0.0) {
                lost = lost.at_least(*stalled * *reaches * panel.wake_loss(middle, downwind));
            }
        }
        Onset { unsheltered: 1.0 - lost, propwash_m_s: state.propwash_m_s }
    }

    /// From the wing's own vortices, from the wakes of those ahead, and from the ground.
    #[inline(always)]
    fn downwash_m_s(&mut self, group: usize, plane: Option<&Plane>, dt: f32) -> [Lanes; 2] {
        let (elements, state) = (&self.shape.elements[group], &mut self.states[group]);
        if let Some((coming_m_s, length_m)) = self.shape.lattice.wake(group, &self.circulation_m2_s) {
            let share = lag_share(state.travel_m(dt), length_m);
            for (here, coming) in state.wake_downwash_m_s.iter_mut().zip(coming_m_s) {
                *here = flushed(*here + share * (coming - *here));
            }
        }
        let place = (elements.quarter_chord, elements.chord_m);
        let cushion =
            plane.and_then(|it| self.shape.images.cushion(group, place, it, &self.strip_circulation_m2_s));
        let Cushion { downwash_m_s: ground, tilting_m_s } = cushion.unwrap_or_default();
        state.cushion_m_s = tilting_m_s;
        let (near, own) = (
            pair(&self.near_downwash_m_s, group),
            elements.own_downwash(pair(&self.circulation_m2_s, group)),
        );
        let at =
            |sample: usize| near[sample] - own[sample] + state.wake_downwash_m_s[sample] + ground[sample];
        [at(0), at(1)]
    }

    #[inline(always)]
    fn follow_circulation(&mut self, dt: f32) {
        for (group, (elements, state)) in self.shape.elements.iter().zip(&self.states).enumerate() {
            let (wanted, now) = (state.met.wanted_m2_s, pair(&self.circulation_m2_s, group));
            let missing = elements.own_downwash([wanted[0] - now[0], wanted[1] - now[1]]);
            let share = lag_share(state.travel_m(dt), CIRCULATION_LAG_CHORDS * elements.chord_m);
            for (near, missing) in self.near_downwash_m_s.iter_mut().zip(missing) {
                near.set(group, near.get(group) + share * missing);
            }
        }
        for group in 0..self.states.len() {
            self.set_circulation(group, self.shape.lattice.circulation(group, &self.near_downwash_m_s));
        }
    }

    #[inline(always)]
    fn follow_loading(&mut self, dt: f32) {
        // Faster air counts for more, so that a strip in the propwash is not stalled by idle neighbours.
        for (group, State { met, .. }) in self.states.iter().enumerate() {
            // Flushed here, or a vote could outlast the weight that it is divided by.
            let weight = flushed(met.speed_m_s * met.speed_m_s);
            self.votes[0].set(group, weight);
            self.votes[1].set(group, weight * met.coefficients.loading);
        }
        for (group, (elements, state)) in self.shape.elements.iter().zip(&mut self.states).enumerate() {
            let alongside = |votes| self.shape.alongside.times(group, votes)[0];
            let wanted = alongside(&self.votes[1]) / alongside(&self.votes[0]).at_least(TINY);
            let share = lag_share(state.travel_m(dt), SEPARATION_LAG_CHORDS * elements.chord_m);
            state.loading = flushed(state.loading + share * (wanted - state.loading));
        }
        self.stalled.fill(0.0);
        if self.states.iter().any(|state| state.met.coefficients.attached.is_under(ONE).any()) {
            let plate = |strip: usize| {
                1.0 - lane(self.states[strip / WIDTH].met.coefficients.attached, strip % WIDTH)
            };
            for (panel, stalled) in self.shape.panels.iter().zip(&mut self.stalled) {
                let strips = panel.strips.clone().zip(&panel.area_shares);
                *stalled = strips.map(|(strip, share)| plate(strip) * share).sum::<f64>() as f32;
            }
        }
    }

    #[inline(always)]
    fn set_circulation(&mut self, group: usize, [front, rear]: [Lanes; 2]) {
        self.circulation_m2_s[0].set(group, front);
        self.circulation_m2_s[1].set(group, rear);
        self.strip_circulation_m2_s.set(group, front + rear);
    }

    #[inline(always)]
    fn add_loads(&mut self, airflow: &Airflows, density_kg_m3: f64, loads: &mut [Wrench]) {
        for (group, strips) in self.shape.strips.chunks(WIDTH).enumerate() {
            let (elements, mut load) = (&self.shape.elements[group], self.bound_load(group, airflow));
            load +=
                elements.viscous_load(airflow, &self.states[group].met, pair(&self.circulation_m2_s, group));
            self.states[group].lift_n = load.force_n.dot(elements.normal) * density_kg_m3 as f32;
            for (lane, strip) in strips.iter().enumerate() {
                loads[strip.segment] += load.lane(lane) * density_kg_m3;
            }
        }
    }

    #[inline(always)]
    fn bound_load(&self, group: usize, airflow: &Airflows) -> Wrenches {
        let state = &self.states[group];
        let tilting_m_s =
            self.shape.lattice.tilting_velocity(group, &self.strip_circulation_m2_s) + state.cushion_m_s;
        self.shape.elements[group].bound_load(
            airflow,
            &state.met,
            pair(&self.circulation_m2_s, group),
            tilting_m_s,
        )
    }
}

/// Compiled twice, with all that is inlined into it. A processor that has AVX2 takes half as many instructions.
#[multiversion(targets("x86_64+avx2"))]
fn step_widely(
    aero: &mut Aero,
    density_kg_m3: f64,
    conditions: &Conditions<'_>,
    dt: f64,
    loads: &mut [Wrench],
) {
    aero.step_in(density_kg_m3, conditions, dt, loads);
}

impl State {
    /// How far the air travels in `dt`.
    #[inline(always)]
    fn travel_m(&self, dt: f32) -> Lanes {
        self.met.speed_m_s.at_least(SLOWEST_LAG_M_S) * dt
    }
}

#[inline(always)]
fn pair([front, rear]: &[Column; 2], group: usize) -> [Lanes; 2] {
    [front.get(group), rear.get(group)]
}

#[cfg(test)]
mod tests;
