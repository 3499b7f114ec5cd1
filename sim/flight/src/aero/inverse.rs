//! Inverting a matrix a few rows at a time, so that the work after a break can be spread over several ticks.
//!
//! This is Gauss-Jordan elimination in place. `nalgebra`'s LU cannot be stopped part of the way.

use nalgebra::DMatrix;

#[derive(Clone, Debug)]
pub(super) struct Inversion {
    matrix: DMatrix<f64>,
    /// For each row that is done, the column that was swapped in for its pivot.
    swaps: Vec<usize>,
}

impl Inversion {
    /// Of a square `matrix`.
    pub(super) fn new(matrix: DMatrix<f64>) -> Self {
        Self { swaps: Vec::with_capacity(matrix.nrows()), matrix }
    }

    /// Goes on until this share of the rows is done.
    pub(super) fn advance_to(&mut self, share: f64) {
        let (Self { matrix, swaps }, mut pivots) = (self, Vec::new());
        let size = matrix.nrows();
        for row in swaps.len()..size.min((share * size as f64) as usize) {
            let size_of = |column: &usize| matrix[(row, *column)].abs();
            let largest = (row..size).max_by(|a, b| size_of(a).total_cmp(&size_of(b))).unwrap_or(row);
            matrix.swap_columns(row, largest);
            swaps.push(largest);
            let scale = std::mem::replace(&mut matrix[(row, row)], 1.0).recip();
            pivots.clear();
            pivots.extend(matrix.column(row).iter().map(|entry| entry * scale));
            for column in matrix.as_mut_slice().chunks_exact_mut(size) {
                let factor = column[row];
                column.iter_mut().zip(&pivots).for_each(|(entry, pivot)| *entry -= factor * pivot);
                column[row] = -factor * scale;
            }
            matrix.column_mut(row).copy_from_slice(&pivots);
        }
    }

    /// Does whatever is left. None if the matrix is singular.
    pub(super) fn finish(mut self) -> Option<DMatrix<f64>> {
        self.advance_to(1.0);
        let Self { mut matrix, swaps } = self;
        swaps.into_iter().enumerate().rev().for_each(|(row, other)| matrix.swap_rows(row, other));
        matrix.as_slice().iter().all(|entry| entry.is_finite()).then_some(matrix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_lu_even_with_nothing_on_the_diagonal() {
        for size in [0, 2, 7, 40] {
            let entry = |row: usize, column: usize| {
                f64::from(row != column) * libm::sin((row * row + 3 * column * column * row + column) as f64)
            };
            let matrix = DMatrix::from_fn(size, size, entry);
            let mut inversion = Inversion::new(matrix.clone());
            inversion.advance_to(0.4);
            let (ours, theirs) = (inversion.finish().unwrap(), matrix.lu().try_inverse().unwrap());
            assert!((&ours - &theirs).norm() <= 1e-10 * theirs.norm(), "{size}");
        }
    }

    #[test]
    fn a_singular_matrix_has_none() {
        assert_eq!(Inversion::new(DMatrix::from_row_slice(2, 2, &[1.0, 2.0, 2.0, 4.0])).finish(), None);
    }
}
