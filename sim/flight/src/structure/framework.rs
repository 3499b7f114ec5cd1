//! A piece's joints and braces, and the steady load in each.
//!
//! A joint carries all that hangs from it: the outside loads, less what it takes to accelerate
//! those segments with the rigid body. Gravity pulls on all alike, so it appears nowhere.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DMat3, DVec3};
use tipstall_airframe::Mass;

use super::braces::{Braces, Slack};
use super::member::Member;
use super::oscillator::Step;
use crate::Wrench;
use crate::piece::Piece;

/// Loads are listed by their segments' places in the piece. The root is first and has no joint,
/// so member `i` holds place `i + 1`.
#[derive(Debug)]
pub(super) struct Framework {
    pub(super) members: Vec<Member>,
    braces: Braces,
    /// The last that were asked for. A crowd of one model then shares them, and fits the processor's cache better.
    steps: Mutex<Steps>,
}

/// The length of a tick, and for each member what that does to its forces and its moments.
pub(super) type Steps = (f64, Arc<[[Step; 2]]>);

impl Framework {
    pub(super) fn new(piece: &Piece) -> Self {
        let member = |segment: &usize| {
            let joint = piece.joint(*segment)?;
            Some(Member::new(*segment, piece.place(joint.parent)?, joint))
        };
        let mut members: Vec<Member> = piece.segments.iter().filter_map(member).collect();
        let braces = Braces::new(piece, &mut members);
        let mut framework = Self { members, braces, steps: Mutex::default() };
        framework.find_frequencies(piece);
        framework
    }

    pub(super) fn steps(&self, dt: f64) -> Steps {
        let last = || self.steps.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last().clone();
        if known.0 == dt {
            return known;
        }
        let of =
            |member: &Member| [member.force_slowness_s2(), member.slowness_s2.0].map(|it| Step::new(it, dt));
        let steps = (dt, self.members.iter().map(of).collect());
        last().clone_from(&steps);
        steps
    }

    /// Turns the outside load on each segment into the load in its joint.
    pub(super) fn carry(&self, piece: &Piece, loads: &mut [Wrench], rates: DVec3, slack: &mut Slack) {
        relieve_inertia(piece, loads, rates);
        pass_inward(&self.members, loads);
        self.braces.share(&self.members, &mut loads[1..], slack);
    }

    /// The members between the segment at `place` and the root, from the outside in.
    pub(super) fn path(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(place.checked_sub(1), |member| self.members[*member].parent.checked_sub(1))
    }

    /// Dunkerley's rule: one over a beam's first frequency squared is the sum, over its joints, of
    /// the inertia that each swings over its stiffness. Braces take their share of that away.
    fn find_frequencies(&mut self, piece: &Piece) {
        let segments = &piece.airframe.segments;
        let mut held: Vec<Mass> = piece.segments.iter().map(|segment| segments[*segment].mass).collect();
        let mut swung = vec![DVec3::ZERO; self.members.len()];
        for (index, member) in self.members.iter().enumerate().rev() {
            swung[index] = member.swung(|at| held[index + 1].inertia_about(at));
            held[member.parent] = [held[member.parent], held[index + 1]].into_iter().sum();
        }
        let parts: Vec<usize> = self.members.iter().map(|member| segments[member.segment].part).collect();
        for (first, part) in parts.iter().enumerate().filter(|(index, part)| !parts[..*index].contains(part))
        {
            let beam = || (first..parts.len()).filter(|index| parts[*index] == *part);
            let alone: DVec3 = beam().map(|index| swung[index] * self.members[index].give_rad_nm).sum();
            let left_about = |axis: DVec3| {
                let moment_in = |index: usize| swung[index] * axis * f64::from(parts[index] == *part);
                let work =
                    |index: usize| moment_in(index).dot(moment_in(index) * self.members[index].give_rad_nm);
                self.braces.give_left(&self.members, beam().map(work).sum(), moment_in)
            };
            let is_braced = self.braces.hold(|index| parts[index] == *part);
            let left = if is_braced { DVec3::AXES.map(left_about) } else { [1.0; 3] };
            beam().for_each(|index| self.members[index].slowness_s2.0 = alone * DVec3::from(left));
        }
        self.braces.follow_their_beams(&mut self.members);
    }
}

/// Sums a balanced set of loads from the tips to the root.
pub(super) fn pass_inward(members: &[Member], loads: &mut [Wrench]) {
    for (index, member) in members.iter().enumerate().rev() {
        let held = loads[index + 1];
        loads[member.parent] += held;
        loads[index + 1] = member.load(held);
    }
}

/// Takes from each segment the load that accelerates it with the rigid body.
fn relieve_inertia(piece: &Piece, loads: &mut [Wrench], rates: DVec3) {
    let (total, body) = (Wrench::total(loads), &piece.mass);
    let acceleration = total.force_n / body.kg;
    let turning =
        piece.inverse_inertia * (total.moment_about(body.centre) - rates.cross(body.inertia_kg_m2 * rates));
    // Of a point, for each metre that it is from the centre.
    let [x, y, z] = DVec3::AXES.map(|arm| turning.cross(arm) + rates.cross(rates.cross(arm)));
    let per_m = DMat3::from_cols(x, y, z);
    let at_datum = acceleration - per_m * body.centre;
    for (segment, load) in piece.segments.iter().zip(loads) {
        let Mass { kg, centre, inertia_kg_m2, .. } = piece.airframe.segments[*segment].mass;
        let force = kg * (at_datum + per_m * centre);
        let couple = inertia_kg_m2 * turning + rates.cross(inertia_kg_m2 * rates);
        *load = *load - Wrench::at(centre, force) - Wrench::couple(couple);
    }
}
