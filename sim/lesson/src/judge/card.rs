//! What has been measured in one task.

use crate::measure::Measure;
use crate::task::Task;

/// As many as any task has.
const MOST_MEASURES: usize = 7;

/// In the order of the task's limits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Card([Entry; MOST_MEASURES]);

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    worst: f64,
    /// If it is over its limit: how many others were already.
    broke_after: Option<usize>,
}

impl Card {
    /// Gives the measure's limit, if `task` has it.
    pub(super) fn note(&mut self, task: &Task, measure: &Measure, value: f64) -> Option<f64> {
        let broken = self.0.iter().filter(|entry| entry.broke_after.is_some()).count();
        let mut entries = task.limits.iter().zip(&mut self.0);
        let ((_, limit), entry) = entries.find(|((its, _), _)| std::ptr::eq(*its, measure))?;
        if value.abs() > entry.worst.abs() {
            entry.worst = value;
        }
        if measure.as_told(value) > measure.as_told(*limit) {
            entry.broke_after.get_or_insert(broken);
        }
        Some(*limit)
    }

    /// Each measure, with its worst value and its limit. The first to break comes first, as the
    /// likely cause of the rest.
    pub(super) fn entries(&self, task: &Task) -> impl Iterator<Item = (&'static Measure, f64, f64)> {
        let mut entries: Vec<_> = task.limits.iter().zip(self.0).collect();
        entries.sort_by_key(|(_, entry)| entry.broke_after.unwrap_or(usize::MAX));
        entries.into_iter().map(|((measure, limit), entry)| (*measure, entry.worst, *limit))
    }

    /// Whether anything is over this multiple of its limit.
    pub(super) fn is_over(&self, task: &Task, times: f64) -> bool {
        let mut entries = task.limits.iter().zip(self.0);
        entries
            .any(|((measure, limit), entry)| measure.as_told(entry.worst) > times * measure.as_told(*limit))
    }
}
