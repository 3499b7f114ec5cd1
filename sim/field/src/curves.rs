//! Small smooth functions.

/// Rises from 0 at `from` to 1 at `to`, and is level at both.
pub(crate) fn ease(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
