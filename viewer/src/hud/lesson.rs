//! A lesson's task, and then its verdict.

use bevy_egui::egui::{Align2, Color32, Vec2};
use tipstall_protocol::{Briefing, Reason, Verdict};

use crate::overlays::{Edges, Moment};
use crate::theme::{CAUTION, DANGER, FAINT, GOOD, Line, TEXT, sentence};

/// The debrief has them all.
const MOST_REASONS: usize = 6;

pub(super) fn show(edges: &mut Edges, moment: &Moment) {
    let (Some(programme), Some((briefing, state))) = (moment.subject.scenario, moment.subject.lesson())
    else {
        return;
    };
    let kind = if briefing.is_demonstration { "Demonstration: " } else { "" };
    let title = (format!("{kind}{}", programme.name).to_uppercase(), (11.0, FAINT));
    let mut write = |lines: Vec<Line>| {
        edges.write(
            [title.clone()].into_iter().chain(lines),
            Edges::COLUMN_WIDTH,
            Align2::LEFT_TOP,
            Vec2::DOWN,
        )
    };
    if let Some(verdict) = &state.verdict {
        let is_replayed = moment.subject.frame.snapshot.training.replay_s.is_some();
        let next = (!is_replayed).then(|| (what_next(briefing, verdict).to_owned(), (13.0, FAINT)));
        // Short of room, it leaves out the last reasons.
        let listed = (0..=MOST_REASONS).rev().map(|count| verdict_lines(verdict, count));
        _ = listed.map(|lines| lines.chain(next.clone()).collect()).any(write);
    } else if let Some(task) = briefing.tasks.get(state.task) {
        let place = format!("Task {} of {}", state.task + 1, briefing.tasks.len());
        let place = (briefing.tasks.len() > 1).then_some((place, (12.0, FAINT)));
        write([(task.instruction.clone(), (17.0, TEXT))].into_iter().chain(place).collect());
    }
}

fn what_next(briefing: &Briefing, verdict: &Verdict) -> &'static str {
    match (briefing.is_demonstration, verdict.passed) {
        (true, _) => "R shows it again. To try it, press Esc.",
        (false, true) => "U opens the debrief, and the next lesson. R flies it again.",
        (false, false) => "R tries again. U opens the debrief.",
    }
}

/// The outcome, and its first `most` reasons.
pub(crate) fn verdict_lines(verdict: &Verdict, most: usize) -> impl Iterator<Item = Line> {
    let (outcome, colour) = if verdict.passed { ("Passed", GOOD) } else { ("Not passed", DANGER) };
    let reasons =
        verdict.reasons.iter().take(most).map(reason).map(|(words, colour)| (words, (14.0, colour)));
    let others = verdict.reasons.len().checked_sub(most).filter(|count| *count > 0);
    let others = others.map(|count| (format!("And {count} more"), (13.0, FAINT)));
    [(format!("{outcome}: {} out of 100", verdict.score), (21.0, colour))]
        .into_iter()
        .chain(reasons)
        .chain(others)
}

fn reason(reason: &Reason) -> (String, Color32) {
    match reason.marks_lost {
        _ if reason.fails => (format!("Fail: {}", reason.text), DANGER),
        0 => (sentence(&reason.text), TEXT),
        marks => (format!("{} (\u{2212}{marks})", sentence(&reason.text)), CAUTION),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn it_gives_the_task_and_then_the_verdict_with_as_many_reasons_as_fit() {
        let mut bench = Bench::flying("trainer", "flat");
        bench.begin_lesson().tasks.push(Default::default());
        assert_eq!(bench.draw(show).texts(), ["FIGURE EIGHT", "Fly the line", "Task 1 of 2"]);

        let (mut verdict, mut reason) = (Verdict::default(), Reason::default());
        (reason.text, reason.marks_lost) = ("crossed 18 m left of centre".to_owned(), 12);
        (verdict.score, verdict.reasons) = (40, vec![reason; 8]);
        verdict.reasons[0].fails = true;
        bench.frame.snapshot.training.lesson.as_mut().unwrap().verdict = Some(verdict);
        let texts = bench.draw(show).texts();
        let reasons = ["Fail: crossed 18 m left of centre", "Crossed 18 m left of centre (\u{2212}12)"];
        assert!(texts[1] == "Not passed: 40 out of 100" && texts[2..4] == reasons, "{texts:?}");
        assert_eq!(texts[8..], ["And 2 more", "R tries again. U opens the debrief."]);
        bench.window.y = 160.0;
        let squeezed = bench.draw(show);
        assert!(
            squeezed.says("Fail: crossed")
                && squeezed.says("R tries")
                && squeezed.texts().len() < texts.len()
        );
    }
}
