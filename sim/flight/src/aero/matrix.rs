//! Matrices for the tick: single precision, and summed in a fixed order that vectorises.

const LANES: usize = 8;

/// A vector that a [`Matrix`] can multiply, padded with zeros to whole lanes.
#[derive(Clone, Debug)]
pub(super) struct Column(Vec<f32>);

impl Column {
    pub(super) fn zeros(length: usize) -> Self {
        Self(vec![0.0; length.next_multiple_of(LANES)])
    }

    /// The two entries of one strip, in a column that has two for each.
    pub(super) fn pair(&self, strip: usize) -> [f64; 2] {
        [self.0[2 * strip].into(), self.0[2 * strip + 1].into()]
    }

    pub(super) fn set_pair(&mut self, strip: usize, [front, rear]: [f64; 2]) {
        self.set(2 * strip, front);
        self.set(2 * strip + 1, rear);
    }

    pub(super) fn set(&mut self, index: usize, value: f64) {
        // Denormal numbers are very slow, and every lag decays through them at rest.
        self.0[index] = if value.abs() < 1e-20 { 0.0 } else { value as f32 };
    }
}

#[derive(Debug)]
pub(super) struct Matrix {
    stride: usize,
    values: Vec<f32>,
}

impl Matrix {
    /// Has `N` rows for each of `groups`, whose entries in one column come from one call.
    pub(super) fn new<const N: usize>(
        groups: usize,
        columns: usize,
        entries: impl Fn(usize, usize) -> [f64; N],
    ) -> Self {
        let stride = columns.next_multiple_of(LANES);
        let mut values = vec![0.0; groups * N * stride];
        for (group, column) in (0..groups).flat_map(|group| (0..columns).map(move |column| (group, column))) {
            for (row, entry) in (group * N..).zip(entries(group, column)) {
                values[row * stride + column] = if entry.abs() < 1e-12 { 0.0 } else { entry as f32 };
            }
        }
        Self { stride, values }
    }

    pub(super) fn entries<const N: usize>(&self, group: usize, column: usize) -> [f64; N] {
        std::array::from_fn(|row| self.values[(group * N + row) * self.stride + column].into())
    }

    /// The products of one group's rows with `column`.
    pub(super) fn times<const N: usize>(&self, group: usize, column: &Column) -> [f64; N] {
        std::array::from_fn(|row| {
            let row = &self.values[(group * N + row) * self.stride..][..self.stride];
            let mut sums = [0.0; LANES];
            for (entries, values) in row.as_chunks::<LANES>().0.iter().zip(column.0.as_chunks::<LANES>().0) {
                sums = std::array::from_fn(|lane| sums[lane] + entries[lane] * values[lane]);
            }
            let [a, b, c, d]: [f32; 4] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
            f64::from((a + c) + (b + d))
        })
    }
}
