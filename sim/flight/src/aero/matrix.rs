//! Matrices for the tick: single precision, with a row in each lane, and summed in a fixed order.

use std::ops::Range;

use educe::Educe;

use super::lanes::{Group, Lanes, WIDTH, ZERO, flushed};

/// A value for each strip, which a [`Matrix`] can multiply.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Column(Vec<[f32; WIDTH]>);

impl Column {
    pub(super) fn zeros(strips: usize) -> Self {
        Self(vec![[0.0; WIDTH]; strips.div_ceil(WIDTH)])
    }

    #[inline(always)]
    pub(super) fn get(&self, group: usize) -> Lanes {
        Lanes::from_array(self.0[group])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, group: usize, values: Lanes) {
        self.0[group] = flushed(values).to_array();
    }

    pub(super) fn of_strip(&self, strip: usize) -> f64 {
        self.0.as_flattened()[strip].into()
    }
}

/// Has `ROWS` rows and one column for each strip.
#[derive(Debug, Default)]
pub(super) struct Matrix<const ROWS: usize> {
    /// For each group: the columns outside which its rows are zero, and where those start among the entries.
    bands: Vec<(Range<usize>, usize)>,
    entries: Vec<[Lanes; ROWS]>,
}

impl<const ROWS: usize> Matrix<ROWS> {
    /// `entries` is given the strip whose rows are wanted, and then the column's.
    pub(super) fn new(strips: usize, entries: impl Fn(usize, usize) -> [f64; ROWS]) -> Self {
        let (groups, mut column) = (strips.div_ceil(WIDTH), Vec::with_capacity(strips));
        let mut matrix =
            Self { bands: Vec::with_capacity(groups), entries: Vec::with_capacity(groups * strips) };
        for group in Group::all(strips) {
            column.clear();
            column.extend((0..strips).map(|from| {
                let lanes = group.each(|at| entries(at, from));
                std::array::from_fn(|row| flushed(Lanes::from_array(lanes.map(|lane| lane[row] as f32))))
            }));
            let counts = |rows: &[Lanes; ROWS]| rows.iter().any(|row| row.differs_from(ZERO).any());
            let first = column.iter().position(counts).unwrap_or(0);
            let band = first..column.iter().rposition(counts).map_or(0, |last| last + 1);
            matrix.bands.push((band.clone(), matrix.entries.len()));
            matrix.entries.extend(&column[band]);
        }
        matrix
    }

    pub(super) fn entries(&self, at: usize, from: usize) -> [f64; ROWS] {
        let (band, start) = &self.bands[at / WIDTH];
        if !band.contains(&from) {
            return [0.0; ROWS];
        }
        self.entries[start + from - band.start].each_ref().map(|row| row.as_array()[at % WIDTH].into())
    }

    /// Adds to `sums` the products of one group's rows with `column`.
    #[inline(always)]
    pub(super) fn add_times(&self, group: usize, column: &Column, mut sums: [Lanes; ROWS]) -> [Lanes; ROWS] {
        let (band, start) = &self.bands[group];
        for (entries, value) in self.entries[*start..].iter().zip(&column.0.as_flattened()[band.clone()]) {
            let value = Lanes::splat(*value);
            sums.iter_mut().zip(entries).for_each(|(sum, entry)| *sum += *entry * value);
        }
        sums
    }

    #[inline(always)]
    pub(super) fn times(&self, group: usize, column: &Column) -> [Lanes; ROWS] {
        self.add_times(group, column, [ZERO; ROWS])
    }
}

/// From two values at each strip to two others: a matrix for the front ones, and one for the rear.
#[derive(Debug)]
pub(super) struct Coupling([Matrix<2>; 2]);

impl Coupling {
    /// `entry` numbers its rows and columns two to a strip.
    pub(super) fn new(strips: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        let of = |side: usize| {
            Matrix::new(strips, |at, from| [0, 1].map(|row| entry(2 * at + row, 2 * from + side)))
        };
        Self([of(0), of(1)])
    }

    #[inline(always)]
    pub(super) fn times(&self, group: usize, [front, rear]: &[Column; 2]) -> [Lanes; 2] {
        self.0[1].add_times(group, rear, self.0[0].times(group, front))
    }
}
