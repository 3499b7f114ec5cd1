//! Struts and wires, by the force method.
//!
//! With every brace cut the joints are a tree, whose loads are known. The cut ends would then move
//! apart, and the tensions that close them again come from one small linear system. So the answer
//! is exact at any stiffness.

use glam::DVec3;

use super::framework::pass_inward;
use super::member::Member;
use crate::Wrench;
use crate::piece::Piece;

/// As many as an airframe may have.
const MOST: usize = u32::BITS as usize;

/// One bit for each wire that is slack. It is kept between ticks only to start the search there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slack(u32);

#[derive(Debug)]
pub(super) struct Braces {
    braces: Vec<Cut>,
    /// Row by row: how far each cut closes for a newton in each brace.
    closing_m_n: Vec<f64>,
}

#[derive(Debug)]
struct Cut {
    /// The member that is the brace itself.
    member: usize,
    is_wire: bool,
    give_m_n: f64,
    /// What a newton of tension puts into each member round its loop.
    round_loop: Vec<(usize, Wrench)>,
}

impl Braces {
    /// Those whose ends are both in the piece. Each gives its own member its strength.
    pub(super) fn new(piece: &Piece, members: &mut [Member]) -> Self {
        let mut braces = Vec::new();
        for brace in piece.airframe.braces.iter().take(MOST) {
            let own = piece.place(brace.segment).and_then(|place| place.checked_sub(1));
            let (Some(member), Some(far)) = (own, piece.place(brace.to_segment)) else { continue };
            let compression_n = brace.compression_strength_n.unwrap_or(f64::INFINITY);
            members[member].set_axial_strengths(brace.tension_strength_n, compression_n);

            let [foot, tip] = brace.ends;
            let pull = Wrench::at(foot, (tip - foot).normalize_or_zero());
            let mut loads = vec![Wrench::default(); piece.segments.len()];
            loads[members[member].parent] += pull;
            loads[far] += pull * -1.0;
            pass_inward(members, &mut loads);
            let round_loop = loads.into_iter().skip(1).enumerate();
            braces.push(Cut {
                member,
                is_wire: brace.compression_strength_n.is_none(),
                give_m_n: 1.0 / brace.stiffness_n_m,
                round_loop: round_loop.filter(|(_, load)| load.force_n != DVec3::ZERO).collect(),
            });
        }
        let closing = |row: &Cut, column: &Cut| {
            let own_m_n = if row.member == column.member { row.give_m_n } else { 0.0 };
            own_m_n + row.closing_m(members, |member| column.moment_in(member))
        };
        let closing_m_n = braces.iter().flat_map(|row| braces.iter().map(move |column| closing(row, column)));
        Self { closing_m_n: closing_m_n.collect(), braces }
    }

    /// Turns the members' loads with every brace cut into their loads with the braces whole.
    pub(super) fn share(&self, members: &[Member], loads: &mut [Wrench], slack: &mut Slack) {
        if self.braces.is_empty() {
            return;
        }
        let gaps_m = self.gaps_m(members, |member| loads[member].moment_nm);
        for (brace, tension_n) in self.braces.iter().zip(self.tensions_n(&gaps_m, slack)) {
            brace.round_loop.iter().for_each(|(member, load)| loads[*member] += *load * tension_n);
            loads[brace.member].force_n.x += tension_n;
        }
    }

    /// Whether any member that `is_in_beam` is round a brace's loop.
    pub(super) fn hold(&self, is_in_beam: impl Fn(usize) -> bool) -> bool {
        self.braces.iter().any(|brace| brace.round_loop.iter().any(|(member, _)| is_in_beam(*member)))
    }

    /// The share of a beam's give that is left with every brace taut. Under the moments in its members, their work
    /// with no brace is `alone`.
    pub(super) fn give_left(
        &self,
        members: &[Member],
        alone: f64,
        moment_in: impl Fn(usize) -> DVec3,
    ) -> f64 {
        if alone <= 0.0 {
            return 1.0;
        }
        let gaps_m = self.gaps_m(members, moment_in);
        let taken: f64 = self.solve(&gaps_m, Slack(0)).iter().zip(gaps_m).map(|(it, gap)| it * gap).sum();
        (1.0 - taken / alone).max(0.0)
    }

    /// A brace's tension comes as fast as the beams that it holds can bend.
    pub(super) fn follow_their_beams(&self, members: &mut [Member]) {
        for brace in &self.braces {
            let beams = brace.round_loop.iter().map(|(member, _)| members[*member].slowness_s2.0.y);
            members[brace.member].slowness_s2.1 = beams.fold(0.0, f64::max);
        }
    }

    fn gaps_m(&self, members: &[Member], moment_in: impl Fn(usize) -> DVec3) -> [f64; MOST] {
        let gap_m = |brace: &Cut| -brace.closing_m(members, &moment_in);
        std::array::from_fn(|index| self.braces.get(index).map_or(0.0, gap_m))
    }

    /// Murty's rule: change the first wire that is pushing, or is slack though stretched, until
    /// none is. It always ends, and from the last tick's answer it seldom takes a second round.
    fn tensions_n(&self, gaps_m: &[f64; MOST], slack: &mut Slack) -> [f64; MOST] {
        let mut tensions_n = self.solve(gaps_m, *slack);
        // Bounded, as rounding could flip a wire with no load for ever.
        for _ in 0..4 * self.braces.len() {
            let closed_m = |wire| self.row(wire).iter().zip(tensions_n).map(|(a, b)| a * b).sum::<f64>();
            let is_wrong = |wire: &usize| match slack.has(*wire) {
                true => closed_m(*wire) < gaps_m[*wire],
                false => self.braces[*wire].is_wire && tensions_n[*wire] < 0.0,
            };
            let Some(wire) = (0..self.braces.len()).find(is_wrong) else { break };
            slack.0 ^= 1 << wire;
            tensions_n = self.solve(gaps_m, *slack);
        }
        tensions_n
    }

    /// Gaussian elimination on the stack. The matrix is positive definite, so it needs no pivots.
    fn solve(&self, gaps_m: &[f64; MOST], slack: Slack) -> [f64; MOST] {
        let count = self.braces.len();
        let taut = |from: usize| (from..count).filter(move |index| !slack.has(*index));
        let (mut rows, mut gaps_m, mut tensions_n) = ([[0.0; MOST]; MOST], *gaps_m, [0.0; MOST]);
        taut(0).for_each(|row| rows[row][..count].copy_from_slice(self.row(row)));
        for pivot in taut(0) {
            let (above, below) = rows.split_at_mut(pivot + 1);
            let source = &above[pivot][pivot..count];
            for row in taut(pivot + 1) {
                let target = &mut below[row - pivot - 1][pivot..count];
                let factor = target[0] / source[0];
                target.iter_mut().zip(source).for_each(|(target, source)| *target -= factor * source);
                gaps_m[row] -= factor * gaps_m[pivot];
            }
        }
        for row in taut(0).rev() {
            let closed_m: f64 = (row + 1..count).map(|column| rows[row][column] * tensions_n[column]).sum();
            tensions_n[row] = (gaps_m[row] - closed_m) / rows[row][row];
        }
        tensions_n
    }

    fn row(&self, brace: usize) -> &[f64] {
        &self.closing_m_n[brace * self.braces.len()..][..self.braces.len()]
    }
}

impl Cut {
    /// By virtual work: how far its ends come together when the members bend under these moments.
    fn closing_m(&self, members: &[Member], moment_in: impl Fn(usize) -> DVec3) -> f64 {
        let work = |(member, unit): &(usize, Wrench)| {
            unit.moment_nm.dot(moment_in(*member) * members[*member].give_rad_nm)
        };
        self.round_loop.iter().map(work).sum()
    }

    fn moment_in(&self, member: usize) -> DVec3 {
        self.round_loop.iter().find(|(it, _)| *it == member).map_or(DVec3::ZERO, |(_, load)| load.moment_nm)
    }
}

impl Slack {
    fn has(self, wire: usize) -> bool {
        self.0 >> wire & 1 == 1
    }
}
