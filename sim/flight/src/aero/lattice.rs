//! How each strip's two vortices move the air at every strip. Nothing here depends on airspeed.
//!
//! The unknown that is marched in time is not the circulation but the downwash that it makes. A
//! plain lag on circulation is unstable at narrow tip strips; a lag on downwash is not, and gives
//! the circulation back in one product.

use glam::DVec3;
use nalgebra::{DMatrix, DVector};
use tipstall_airframe::Strip;

use super::inverse::Inversion;
use super::lanes::{Group, Lanes, Vectors};
use super::matrix::{Column, Coupling, Matrix};
use super::panel::Panel;
use super::vortex::{self, Horseshoe, SAMPLES, VORTICES};

#[derive(Debug)]
pub(super) struct Lattice {
    /// What the rest are made from, kept so that a piece need not work it out again.
    influences: Influences,
    /// Downwash at each sample for each vortex, from the surfaces that are not ahead of it.
    near: DMatrix<f64>,
    /// The inverse of `near`.
    circulation: Coupling,
    /// The same as `near`, from the surfaces that are wholly ahead.
    wake: Coupling,
    /// For each group that is in a wake: how far that has come.
    wake_lengths_m: Vec<Option<Lanes>>,
    /// The velocity that tilts each strip's lift, for each strip's whole circulation.
    tilt: Matrix<3>,
}

/// What each strip does to each, with those that it is done to running fastest.
#[derive(Clone, Debug)]
pub(super) struct Influences {
    strips: usize,
    all: Vec<Influence>,
}

#[derive(Clone, Copy, Debug)]
struct Influence {
    /// At each sample, from each vortex.
    downwash: [[f64; 2]; 2],
    tilt: DVec3,
}

impl Influences {
    pub(super) fn new(strips: &[Strip]) -> Self {
        Self::with(strips.len(), |at, from| Influence::between(&strips[at], &strips[from]))
    }

    fn with(strips: usize, between: impl Fn(usize, usize) -> Influence) -> Self {
        Self {
            strips,
            all: (0..strips * strips).map(|index| between(index % strips, index / strips)).collect(),
        }
    }

    fn between(&self, at: usize, from: usize) -> &Influence {
        &self.all[from * self.strips + at]
    }

    /// Samples and vortices are numbered two to a strip.
    fn downwash(&self, at: usize, from: usize) -> f64 {
        self.between(at / 2, from / 2).downwash[at % 2][from % 2]
    }
}

impl Influence {
    fn between(at: &Strip, from: &Strip) -> Self {
        let (horseshoes, core_m) =
            (VORTICES.map(|share| Horseshoe::new(from, share)), vortex::least_core_m(at));
        let downwash =
            SAMPLES.map(|x| horseshoes.map(|it| -it.velocity(vortex::point(at, x), core_m).dot(at.normal)));
        Self { downwash, tilt: Horseshoe::new(from, 0.25).tilting_velocity(at) }
    }
}

/// A lattice whose matrix is still being inverted.
#[derive(Clone, Debug)]
pub(super) struct Unsolved {
    influences: Influences,
    /// Of each strip: how far forward its own leading edge is, and its panel's trailing edge.
    edges_x_m: Vec<(f64, f64)>,
    near: DMatrix<f64>,
    pub(super) inversion: Inversion,
}

impl Unsolved {
    pub(super) fn new(strips: &[Strip], panels: &[Panel], influences: Influences) -> Self {
        let edges_of = |panel: &Panel| {
            let tail_x_m = panel.tail_x_m;
            strips[panel.strips.clone()].iter().map(move |strip| (vortex::point(strip, 0.0).x, tail_x_m))
        };
        let edges_x_m: Vec<(f64, f64)> = panels.iter().flat_map(edges_of).collect();
        let near =
            |at, from| if is_ahead(&edges_x_m, at, from) { 0.0 } else { influences.downwash(at, from) };
        let near = DMatrix::from_fn(2 * strips.len(), 2 * strips.len(), near);
        Self { inversion: Inversion::new(near.clone()), near, edges_x_m, influences }
    }
}

/// Whether the vortex `from` is on a panel that is wholly ahead of the sample `at`.
fn is_ahead(edges_x_m: &[(f64, f64)], at: usize, from: usize) -> bool {
    edges_x_m[from / 2].1 > edges_x_m[at / 2].0
}

impl Lattice {
    pub(super) fn new(
        strips: &[Strip],
        Unsolved { influences, edges_x_m, near, inversion }: Unsolved,
    ) -> Self {
        let count = strips.len();
        let wake =
            |at, from| if is_ahead(&edges_x_m, at, from) { influences.downwash(at, from) } else { 0.0 };
        let (near, circulation) = solve(near, inversion, strips);

        let wake_length_m = |at: usize| {
            let weights = || (0..count).map(|from| (from, wake(2 * at, 2 * from).abs()));
            let distance_m = |from: usize| strips[from].quarter_chord.x - strips[at].quarter_chord.x;
            let total: f64 = weights().map(|(_, weight)| weight).sum();
            (total > 0.0)
                .then(|| weights().map(|(from, weight)| weight * distance_m(from)).sum::<f64>() / total)
        };
        let wake_lengths_m = |group: Group| {
            let lengths_m = group.each(wake_length_m);
            lengths_m
                .iter()
                .any(Option::is_some)
                .then(|| Lanes::from_array(lengths_m.map(|it| it.unwrap_or(0.0) as f32)))
        };
        Self {
            near,
            circulation: Coupling::new(count, |at, from| circulation[(at, from)]),
            wake: Coupling::new(count, wake),
            wake_lengths_m: Group::all(count).map(wake_lengths_m).collect(),
            tilt: Matrix::new(count, |at, from| influences.between(at, from).tilt.to_array()),
            influences,
        }
    }

    /// Those between `strips`. For each that is one of this lattice's, unchanged, `source` says which.
    pub(super) fn influences_among(
        &self,
        strips: &[Strip],
        source: impl Fn(usize) -> Option<usize>,
    ) -> Influences {
        Influences::with(strips.len(), |at, from| match source(at).zip(source(from)) {
            Some((at, from)) => *self.influences.between(at, from),
            None => Influence::between(&strips[at], &strips[from]),
        })
    }

    /// At one of the two samples of `strip`. It is needed only to take up another lattice's flow.
    pub(super) fn near_downwash(&self, strip: usize, sample: usize, circulation: &[Column; 2]) -> f64 {
        let row = self.near.row(2 * strip + sample);
        row.iter().enumerate().map(|(from, entry)| entry * circulation[from % 2].of_strip(from / 2)).sum()
    }

    #[inline(always)]
    pub(super) fn circulation(&self, group: usize, near_downwash: &[Column; 2]) -> [Lanes; 2] {
        self.circulation.times(group, near_downwash)
    }

    /// The downwash that is on its way to `group`, and how far it has to come.
    #[inline(always)]
    pub(super) fn wake(&self, group: usize, circulation: &[Column; 2]) -> Option<([Lanes; 2], Lanes)> {
        self.wake_lengths_m[group].map(|length_m| (self.wake.times(group, circulation), length_m))
    }

    #[inline(always)]
    pub(super) fn tilting_velocity(&self, group: usize, strip_circulation: &Column) -> Vectors {
        let [x, y, z] = self.tilt.times(group, strip_circulation);
        Vectors { x, y, z }
    }
}

/// The matrix and its inverse. Surfaces that cross or lie on each other have no sound solution
/// together, so then each strip is made to feel more and more of itself until they do.
fn solve(downwash: DMatrix<f64>, inversion: Inversion, strips: &[Strip]) -> (DMatrix<f64>, DMatrix<f64>) {
    let sound = |inversion: Inversion| inversion.finish().filter(|inverse| dies_away(inverse, strips));
    if let Some(inverse) = sound(inversion) {
        return (downwash, inverse);
    }
    let attempt = |added: f64| {
        let mut stiffened = downwash.clone();
        own(strips).for_each(|(at, entry)| stiffened[at] += added * entry);
        sound(Inversion::new(stiffened.clone())).map(|inverse| (stiffened, inverse))
    };
    let none = || DMatrix::zeros(downwash.nrows(), downwash.ncols());
    [0.1, 0.3, 1.0, 3.0, 10.0, 100.0].into_iter().find_map(attempt).unwrap_or_else(|| (none(), none()))
}

/// The entries for what each strip's vortices do at its own samples, in two dimensions.
fn own(strips: &[Strip]) -> impl Iterator<Item = ((usize, usize), f64)> {
    strips.iter().enumerate().flat_map(|(index, strip)| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(sample, from)| {
            ((2 * index + sample, 2 * index + from), vortex::own_downwash(sample, from) / strip.chord_m)
        })
    })
}

/// Whether a disturbance fades when every strip is stalled and the step is long, which is the
/// hardest case for the lag.
fn dies_away(circulation: &DMatrix<f64>, strips: &[Strip]) -> bool {
    let start = DVector::from_fn(circulation.nrows(), |sample, _| libm::sin((sample * sample + 1) as f64));
    let step = |mut downwash: DVector<f64>, _| {
        let bound = circulation * &downwash;
        own(strips).for_each(|((sample, from), entry)| downwash[sample] -= entry * bound[from]);
        downwash
    };
    let after = |steps: u32, downwash: DVector<f64>| (0..steps).fold(downwash, step);
    let early = after(15, start);
    after(15, early.clone()).norm() <= early.norm()
}
