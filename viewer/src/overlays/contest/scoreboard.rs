//! How a race or a fight stands, in a card at the left.

use bevy_egui::egui::{Align2, Color32, Vec2, vec2};
use tipstall_protocol::{Programme, Standing};

use crate::overlays::{Edges, Moment, Subject, legend};
use crate::theme::{CAUTION, DANGER, FAINT, GOOD, TEXT};

const WIDTH: f32 = 290.0;
const ROW: f32 = 19.0;
/// More would fill the picture.
const MOST_LISTED: usize = 8;

pub(crate) fn show(edges: &mut Edges, moment: &Moment) {
    let Some((programme, ours)) = moment.subject.standing() else { return };
    let rows = rows(&moment.subject, programme, ours);
    let Some(card) = edges.card(vec2(WIDTH, ROW * rows.len() as f32), Align2::LEFT_TOP, Vec2::DOWN) else {
        return;
    };
    for (order, (words, colour)) in rows.iter().enumerate() {
        let at = card.left_top() + Vec2::DOWN * ROW * (order as f32 + 0.5);
        legend::line(&edges.painter, at, words, (14.0, *colour), WIDTH);
    }
}

fn rows(subject: &Subject, programme: &Programme, ours: &Standing) -> Vec<(String, Color32)> {
    let contest = &subject.frame.contest;
    let verdict = contest.is_won.map(|is_won| match is_won {
        true => ("WON. R plays it again.".to_owned(), GOOD),
        false => ("LOST. R plays it again.".to_owned(), DANGER),
    });
    let is_hunted = contest.standings.iter().any(|other| other.locked_on == Some(subject.index));
    let heat = subject.state.power.heat;
    let notes = [
        verdict,
        (!programme.gates.is_empty()).then(|| (progress(programme, ours), TEXT)),
        ours.best_lap_s.map(|lap_s| (format!("Best lap {lap_s:.1} s"), TEXT)),
        (heat > 0.0).then(|| (format!("Boost heat {:.0}%", 100.0 * heat), CAUTION)),
        (ours.rounds > 0).then(|| (format!("{} paintballs", ours.rounds), TEXT)),
        (is_hunted && !ours.is_out).then(|| ("IN SOMEONE'S SIGHTS".to_owned(), DANGER)),
    ];
    let mut order: Vec<usize> = (0..contest.standings.len().min(programme.labels.len())).collect();
    let merit = |index: &usize| {
        let Standing { gates_passed, split_s, downed, hits, .. } = contest.standings[*index];
        (std::cmp::Reverse((gates_passed, downed, hits)), split_s.to_bits())
    };
    order.sort_by_key(merit);
    // However far down it is, ours is listed.
    let listed =
        order.into_iter().zip(1..).filter(|(index, place)| *place <= MOST_LISTED || *index == subject.index);
    let table = listed.map(|(index, place)| {
        let colour = if index == subject.index { TEXT } else { FAINT };
        (format!("{place}. {}", entry(programme, index, &contest.standings[index])), colour)
    });
    notes.into_iter().flatten().chain(table).collect()
}

fn progress(programme: &Programme, ours: &Standing) -> String {
    let (gates, passed) = (programme.gates.len() as u32, ours.gates_passed);
    let split =
        ours.behind_s.filter(|_| passed > 1).map(|behind_s| format!(" ({behind_s:+.1})")).unwrap_or_default();
    match passed / gates {
        _ if passed == 0 => "The clock starts at the first gate".to_owned(),
        done if done >= programme.laps => format!("Finished in {:.1} s{split}", ours.race_s),
        done => format!(
            "Lap {} of {}, gate {} of {gates}: {:.1} s{split}",
            done + 1,
            programme.laps,
            passed % gates + 1,
            ours.race_s
        ),
    }
}

fn entry(programme: &Programme, index: usize, standing: &Standing) -> String {
    let (label, out) = (&programme.labels[index], if standing.is_out { ", out" } else { "" });
    match programme.teams.get(index).and_then(Option::as_ref) {
        Some(team) => format!("{label} ({team}): downed {}, hits {}{out}", standing.downed, standing.hits),
        None if programme.gates.is_empty() || standing.gates_passed == 0 => format!("{label}{out}"),
        None => format!("{label}: gate {} in {:.1} s{out}", standing.gates_passed, standing.split_s),
    }
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::Gate;

    use super::*;

    #[test]
    fn progress_names_the_lap_and_the_gate_ahead_and_then_the_time() {
        let (mut programme, mut ours) = (Programme::default(), Standing::default());
        (programme.gates, programme.laps) = (vec![Gate::default(); 3], 2);
        (ours.gates_passed, ours.race_s, ours.behind_s) = (4, 21.04, Some(-0.52));
        assert_eq!(progress(&programme, &ours), "Lap 2 of 2, gate 2 of 3: 21.0 s (-0.5)");
        ours.gates_passed = 6;
        assert_eq!(progress(&programme, &ours), "Finished in 21.0 s (-0.5)");
    }
}
