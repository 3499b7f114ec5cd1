//! What has been measured in one task.

use crate::measure::Measure;
use crate::task::Task;

/// As many as any task has.
const MOST_MEASURES: usize = 7;

/// The worst of each of a task's measures, in the order of its limits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Card([f64; MOST_MEASURES]);

impl Card {
    /// Gives the measure's limit, if `task` has it.
    pub(super) fn note(&mut self, task: &Task, measure: &Measure, value: f64) -> Option<f64> {
        let mut entries = task.limits.iter().zip(&mut self.0);
        let ((_, limit), worst) = entries.find(|((its, _), _)| std::ptr::eq(*its, measure))?;
        if value.abs() > worst.abs() {
            *worst = value;
        }
        Some(*limit)
    }

    /// Each measure, with its worst value and its limit.
    pub(super) fn entries(&self, task: &Task) -> impl Iterator<Item = (&'static Measure, f64, f64)> {
        task.limits.iter().zip(self.0).map(|((measure, limit), worst)| (*measure, worst, *limit))
    }

    /// Whether anything is over this multiple of its limit.
    pub(super) fn is_over(&self, task: &Task, times: f64) -> bool {
        self.entries(task)
            .any(|(measure, worst, limit)| measure.as_told(worst) > times * measure.as_told(limit))
    }
}
