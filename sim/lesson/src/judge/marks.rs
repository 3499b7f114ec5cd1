//! From what was measured to a score, and the reasons for it.

use std::cmp::Reverse;

use tipstall_protocol::{Reason, Verdict};

use super::card::Card;
use crate::Lesson;
use crate::measure::Measure;
use crate::task::Task;

const FULL_MARKS: f64 = 100.0;
/// The share of a measure's marks that are lost at its limit.
const LOST_AT_THE_LIMIT: f64 = 0.4;
/// What being behind the no-fly line costs, where that is allowed at all.
const TRESPASS_MARKS: f64 = 10.0;
/// An attempt that fails loses at least this, and so scores less than any pass.
const FAILING_MARKS: f64 = 60.0;
/// Measures that cost nothing are told only to make up this many reasons for a pass.
const FEWEST_REASONS: usize = 5;

pub(super) struct Sheet<'a> {
    pub(super) lesson: &'a Lesson,
    /// Of each task that was reached.
    pub(super) cards: &'a [Card],
    pub(super) is_last_done: bool,
    pub(super) behind_m: f64,
    /// What stopped it, other than a limit or the line.
    pub(super) ending: Option<String>,
}

struct Line {
    text: String,
    marks: f64,
    fails: bool,
}

impl Sheet<'_> {
    pub(super) fn verdict(self) -> Verdict {
        let (tasks, last) = (&self.lesson.tasks, self.cards.len() - 1);
        let task_marks = FULL_MARKS / tasks.len() as f64;
        let mut lines: Vec<Line> = self.trespass().into_iter().collect();

        let mut unearned =
            task_marks * (tasks.len() - self.cards.len() + usize::from(!self.is_last_done)) as f64;
        for (index, (task, card)) in tasks.iter().zip(self.cards).enumerate() {
            for (measure, worst, limit) in
                card.entries(task).filter(|(it, worst, _)| it.as_told(*worst) > 0.0)
            {
                let line = mark(measure, worst, limit, task_marks / task.limits.len() as f64);
                unearned -= if index == last && !self.is_last_done { line.marks } else { 0.0 };
                lines.push(Line { text: self.within(index, &line.text), ..line });
            }
        }
        // After any limit that was broken on the way to it.
        lines.extend(self.ending.as_ref().map(|why| Line {
            text: self.within(last, why),
            marks: 0.0,
            fails: true,
        }));
        lines.sort_by_key(|line| !line.fails);
        let lost: f64 = lines.iter().map(|line| line.marks).sum();
        if let Some(first) = lines.first_mut().filter(|first| first.fails) {
            first.marks += unearned.max(FAILING_MARKS - lost).min(FULL_MARKS - lost);
        }

        let mut verdict = Verdict::default();
        verdict.reasons = in_whole_marks(lines);
        verdict.reasons.sort_by_key(|it| (!it.fails, Reverse(if it.fails { 0 } else { it.marks_lost })));
        let telling = verdict.reasons.iter().filter(|it| it.fails || it.marks_lost > 0).count();
        verdict.passed = !verdict.reasons.iter().any(|it| it.fails);
        verdict.reasons.truncate(if verdict.passed { telling.max(FEWEST_REASONS) } else { telling });
        verdict.score =
            (FULL_MARKS as u32).saturating_sub(verdict.reasons.iter().map(|it| it.marks_lost).sum());
        verdict
    }

    fn trespass(&self) -> Option<Line> {
        (self.behind_m > 0.0).then(|| Line {
            text: format!("flew {} m behind the no-fly line", self.behind_m.ceil()),
            marks: TRESPASS_MARKS,
            fails: self.behind_m > self.lesson.behind_the_line_m,
        })
    }

    /// `text`, saying which task it is about if there are several.
    fn within(&self, index: usize, text: &str) -> String {
        let tasks = &self.lesson.tasks;
        let title = tasks[index].exercise.title();
        let alike = |tasks: &[Task]| tasks.iter().filter(|it| it.exercise.title() == title).count();
        match (tasks.len(), alike(tasks)) {
            (1, _) => text.to_owned(),
            (_, 1) => format!("{title}: {text}"),
            _ => format!("{title} {}: {text}", alike(&tasks[..=index])),
        }
    }
}

/// `marks` are all that this measure can lose.
fn mark(measure: &Measure, worst: f64, limit: f64, marks: f64) -> Line {
    let (size, most) = (measure.as_told(worst), measure.as_told(limit));
    if size > most {
        let text = format!("{} (the limit is {})", measure.tell(worst), measure.amount(limit));
        return Line { text, marks, fails: true };
    }
    let excess = (size / most - measure.free_share).max(0.0) / (1.0 - measure.free_share);
    Line { text: measure.tell(worst), marks: marks * LOST_AT_THE_LIMIT * excess, fails: false }
}

/// Rounds the running total, so that small losses add up as they should.
fn in_whole_marks(lines: Vec<Line>) -> Vec<Reason> {
    let mut total: f64 = 0.0;
    let reason = |line: Line| {
        let (mut reason, before) = (Reason::default(), total.round());
        total += line.marks.max(0.0);
        (reason.text, reason.fails) = (line.text, line.fails);
        reason.marks_lost = (total.round().min(FULL_MARKS) - before).max(0.0) as u32;
        reason
    };
    lines.into_iter().map(reason).collect()
}
