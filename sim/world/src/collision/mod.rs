//! Moving every body through one tick, and dealing with whatever it hits on the way.
//!
//! Rapier steps the bodies that are near anything, and holds those that rest or slide. Anything faster is a
//! blow, which is found ahead of time and dealt first, because a joint may fail part of the way through it.
//! Round a blow the tick is cut into slices of the same length at any tick rate, so a crash goes the same way.

mod blast;
mod blow;
mod impact;
mod survey;
mod water;

use tipstall_field::Field;
use tipstall_meter::Job;

pub(crate) use self::blast::Blast;
use self::survey::Survey;
use crate::aircraft::Aircraft;
use crate::physics::Physics;

const LONGEST_SLICE_S: f64 = 0.0005;
/// A contact that closes more slowly than this is no blow.
pub(crate) const GENTLE_M_S: f64 = 0.5;
/// For each aircraft in one slice: several for every joint that it could have. Only a body that is
/// wedged gets there, and is then left to rapier.
const MOST_BLOWS: usize = 300;

/// An aircraft's index, and the index among its bodies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BodyId {
    aircraft: usize,
    piece: usize,
}

/// Only working space.
#[derive(Default)]
pub(crate) struct Collisions {
    survey: Survey,
}

impl Clone for Collisions {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Collisions {
    pub(crate) fn advance(&mut self, fleet: &mut [Aircraft], field: &Field, physics: &mut Physics, dt: f64) {
        let mut slices_left = (dt / LONGEST_SLICE_S).ceil();
        let slice_s = dt / slices_left;
        while slices_left > 0.0 {
            self.survey.look_ahead(fleet, field, &physics.obstacles, slices_left * slice_s);
            let slices = (self.survey.clear_for_s() / slice_s).floor().clamp(1.0, slices_left);
            for _ in 0..MOST_BLOWS * fleet.len() {
                let Some(meeting) = self.survey.first_within(slice_s) else { break };
                blow::deal(&meeting, fleet);
                self.survey.look_again(&meeting, fleet, field, &physics.obstacles, slice_s);
            }
            self.survey.near().for_each(|id| id.of_mut(fleet).come_near());
            step(fleet, physics, slices * slice_s);
            slices_left -= slices;
        }
        if field.sea_down_m.is_some() {
            let bodies = fleet.iter_mut().flat_map(|aircraft| &mut aircraft.pieces);
            bodies.for_each(|body| water::drag(body, field, dt));
        }
    }
}

fn step(fleet: &mut [Aircraft], physics: &mut Physics, dt: f64) {
    for (index, aircraft) in fleet.iter_mut().enumerate() {
        aircraft.pieces.iter_mut().for_each(|body| body.begin_step(physics, index, dt));
    }
    physics.step(dt);
    Job::Collisions.begin();
    for aircraft in fleet {
        aircraft.pieces.iter_mut().for_each(|body| body.end_step(physics, dt));
    }
}
