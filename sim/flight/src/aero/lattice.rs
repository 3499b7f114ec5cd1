//! How each strip's two vortices move the air at every strip. Nothing here depends on airspeed.
//!
//! The unknown that is marched in time is not the circulation but the downwash that it makes. A
//! plain lag on circulation is unstable at narrow tip strips; a lag on downwash is not, and gives
//! the circulation back in one product.

use glam::DVec3;
use nalgebra::{DMatrix, DVector};
use tipstall_airframe::Strip;

use super::matrix::{Column, Matrix};
use super::panel::Panel;
use super::vortex::{self, Horseshoe, SAMPLES, VORTICES};

#[derive(Debug)]
pub(super) struct Lattice {
    /// Downwash at each sample for each vortex, from the surfaces that are not ahead of it.
    near: Matrix,
    /// The inverse of `near`.
    circulation: Matrix,
    /// The same as `near`, from the surfaces that are wholly ahead.
    wake: Matrix,
    /// How far that wake has come, for the strips that are in one.
    wake_lengths_m: Vec<Option<f64>>,
    /// The velocity that tilts each strip's lift, for each strip's whole circulation.
    tilt: Matrix,
}

impl Lattice {
    pub(super) fn new(strips: &[Strip], panels: &[Panel]) -> Self {
        let count = strips.len();
        let downwash = DMatrix::from_fn(2 * count, 2 * count, |sample, from| {
            let at = &strips[sample / 2];
            let horseshoe = Horseshoe::new(&strips[from / 2], VORTICES[from % 2]);
            -horseshoe
                .velocity(vortex::point(at, SAMPLES[sample % 2]), vortex::least_core_m(at))
                .dot(at.normal)
        });
        let tails_x: Vec<f64> =
            panels.iter().flat_map(|panel| panel.strips.clone().map(|_| panel.tail_x_m)).collect();
        let is_ahead = |at: usize, from: usize| tails_x[from] > vortex::point(&strips[at], 0.0).x;
        let wake = downwash
            .map_with_location(|at, from, entry| if is_ahead(at / 2, from / 2) { entry } else { 0.0 });
        let (near, circulation) = invert(downwash - &wake, strips);

        let wake_length_m = |at: usize| {
            let weights = || (0..count).map(|from| (from, wake[(2 * at, 2 * from)].abs()));
            let distance_m = |from: usize| strips[from].quarter_chord.x - strips[at].quarter_chord.x;
            let total: f64 = weights().map(|(_, weight)| weight).sum();
            (total > 0.0)
                .then(|| weights().map(|(from, weight)| weight * distance_m(from)).sum::<f64>() / total)
        };
        let in_pairs = |matrix: &DMatrix<f64>| {
            Matrix::new(count, 2 * count, |at, from| [matrix[(2 * at, from)], matrix[(2 * at + 1, from)]])
        };
        Self {
            near: in_pairs(&near),
            circulation: in_pairs(&circulation),
            wake: in_pairs(&wake),
            wake_lengths_m: (0..count).map(wake_length_m).collect(),
            tilt: Matrix::new(count, count, |at, from| {
                Horseshoe::new(&strips[from], 0.25).tilting_velocity(&strips[at]).to_array()
            }),
        }
    }

    pub(super) fn near_downwash(&self, strip: usize, circulation: &Column) -> [f64; 2] {
        self.near.times(strip, circulation)
    }

    pub(super) fn circulation(&self, strip: usize, near_downwash: &Column) -> [f64; 2] {
        self.circulation.times(strip, near_downwash)
    }

    /// The downwash that is on its way to `strip`, and how far it has to come.
    pub(super) fn wake(&self, strip: usize, circulation: &Column) -> Option<([f64; 2], f64)> {
        self.wake_lengths_m[strip].map(|length_m| (self.wake.times(strip, circulation), length_m))
    }

    pub(super) fn tilting_velocity(&self, strip: usize, strip_circulation: &Column) -> DVec3 {
        self.tilt.times(strip, strip_circulation).into()
    }
}

/// The matrix and its inverse. Surfaces that cross or lie on each other have no sound solution
/// together, so then each strip is made to feel more and more of itself until they do.
fn invert(downwash: DMatrix<f64>, strips: &[Strip]) -> (DMatrix<f64>, DMatrix<f64>) {
    let own = DMatrix::from_fn(downwash.nrows(), downwash.ncols(), |sample, from| {
        let unit = [[1.0, 0.0], [0.0, 1.0]][from % 2];
        f64::from(sample / 2 == from / 2) * vortex::own_downwash(unit, strips[from / 2].chord_m)[sample % 2]
    });
    let attempt = |added: f64| {
        let stiffened = &downwash + &own * added;
        let inverse = stiffened.clone().lu().try_inverse().filter(|inverse| dies_away(inverse, &own))?;
        Some((stiffened, inverse))
    };
    [0.0, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0].into_iter().find_map(attempt).unwrap_or((&own * 0.0, &own * 0.0))
}

/// Whether a disturbance fades when every strip is stalled and the step is long, which is the
/// hardest case for the lag.
fn dies_away(circulation: &DMatrix<f64>, own: &DMatrix<f64>) -> bool {
    let start = DVector::from_fn(own.nrows(), |sample, _| libm::sin((sample * sample + 1) as f64));
    let after = |steps: u32, downwash: DVector<f64>| {
        (0..steps).fold(downwash, |now, _| &now - own * (circulation * &now))
    };
    let early = after(15, start);
    after(15, early.clone()).norm() <= early.norm()
}
