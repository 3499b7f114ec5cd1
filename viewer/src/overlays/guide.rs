//! A lesson's line in the sky, and the name over a ghost.

use bevy_egui::egui::{Align2, Color32, Pos2, Stroke, Vec2};
use glam::DVec3;

use super::canvas::Canvas;
use super::{Subject, ink};

/// Seen against sky, cloud and trees, and unlike the trail.
const COLOUR: Color32 = Color32::from_rgb(255, 215, 40);
const GHOST: Color32 = Color32::from_rgb(215, 175, 255);
/// A path is followed in steps of this, or of more if it would need too many.
const STEP_M: f64 = 1.0;
const MOST_STEPS: f64 = 2000.0;
const STEPS_PER_ARROW: usize = 12;
const STEPS_PER_POST: usize = 3 * STEPS_PER_ARROW;
/// On the screen: an arrow's length, and the least room between two.
const ARROW: f32 = 9.0;
const ARROW_GAP: f32 = 34.0;
/// The line leaves a gap round the model of a span, or of this much of the screen.
const LEAST_CLEARANCE: f32 = 16.0;

/// The task in hand is bold, with arrows, and the next is faint.
pub(super) fn draw(canvas: &Canvas, subject: &Subject) {
    let Some((briefing, state)) = subject.lesson() else { return };
    if state.verdict.is_some() || (briefing.is_test && !briefing.is_demonstration) {
        return;
    }
    let mut paths = briefing.tasks.iter().skip(state.task).map(|task| evenly(&task.path_ned_m));
    let (path, next) = (paths.next().unwrap_or_default(), paths.next().unwrap_or_default());
    let hides_the_model = hider(canvas, subject);
    for stretch in next.split(&hides_the_model) {
        canvas.line(stretch.iter().copied(), Stroke::new(1.5, COLOUR.gamma_multiply(0.45)));
    }
    // Posts show how far away it is, and how high.
    for top in path.iter().step_by(STEPS_PER_POST).filter(|top| !hides_the_model(top)) {
        canvas.line(
            [*top, subject.field.surface_at(*top).point_ned_m],
            Stroke::new(1.2, COLOUR.gamma_multiply(0.6)),
        );
    }
    for stretch in path.split(&hides_the_model) {
        canvas.bold_line(stretch.iter().copied(), Stroke::new(2.5, COLOUR));
    }
    let steps = path.array_windows().skip(STEPS_PER_ARROW / 2).step_by(STEPS_PER_ARROW);
    draw_arrows(canvas, steps.filter(|[from, _]| !hides_the_model(from)));
    if let Some(at) = path.first().filter(|it| !hides_the_model(it)).and_then(|start| canvas.point(*start)) {
        ink::Symbol::Ring.draw(canvas.painter, at, 6.0, COLOUR);
        ink::tag(canvas.painter, at + Vec2::UP * 10.0, Align2::CENTER_BOTTOM, "START".to_owned(), COLOUR);
    }
}

/// They are all of one size on the screen, so that they can be read at any range.
fn draw_arrows<'a>(canvas: &Canvas, steps: impl Iterator<Item = &'a [DVec3; 2]>) {
    let mut last = None::<Pos2>;
    for (from, to) in steps.filter_map(|[from, to]| canvas.point(*from).zip(canvas.point(*to))) {
        if from != to && last.is_none_or(|last| last.distance(from) >= ARROW_GAP) {
            let (back, tip) = ((from - to).normalized() * ARROW, *last.insert(from));
            let barb = 0.7 * back.rot90();
            ink::edged_line(
                canvas.painter,
                vec![tip + back + barb, tip, tip + back - barb],
                Stroke::new(2.5, COLOUR),
            );
        }
    }
}

/// Whether a point is on the line of sight to the model.
fn hider(canvas: &Canvas, subject: &Subject) -> impl Fn(&DVec3) -> bool + use<> {
    let (eye, model) = (canvas.lens.eye_ned_m, subject.state.position_ned_m);
    let clearance_m = subject.airframe.span_m().max((LEAST_CLEARANCE / canvas.points_per_m(model)).into());
    let (sight, range_m) = (model - eye).normalize_and_length();
    let least_cosine = range_m / libm::hypot(range_m, clearance_m);
    move |point| (*point - eye).normalize_or_zero().dot(sight) > least_cosine
}

/// The same line, through points that are evenly spaced along it.
fn evenly(path: &[DVec3]) -> Vec<DVec3> {
    let length_m: f64 = path.array_windows().map(|[from, to]| from.distance(*to)).sum();
    if !length_m.is_finite() {
        return Vec::new();
    }
    let (step_m, mut ahead_m, mut points) = (STEP_M.max(length_m / MOST_STEPS), 0.0, Vec::new());
    for [from, to] in path.array_windows() {
        let leg_m = from.distance(*to);
        while ahead_m < leg_m {
            points.push(from.lerp(*to, ahead_m / leg_m));
            ahead_m += step_m;
        }
        ahead_m -= leg_m;
    }
    points.extend(path.last());
    points
}

/// Far off, one that can be seen through looks like any other.
pub(super) fn name_ghosts(canvas: &Canvas, subject: &Subject) {
    for ghost in subject.frame.snapshot.aircraft.iter().filter(|state| state.ghost && !state.away) {
        if let Some(at) = canvas.point(ghost.position_ned_m) {
            let above = (0.6 * canvas.points_per_m(ghost.position_ned_m)).clamp(12.0, 120.0);
            ink::tag(canvas.painter, at + Vec2::UP * above, Align2::CENTER_BOTTOM, "GHOST".to_owned(), GHOST);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    /// A line due north through the model, seen from the east, where a metre is a point.
    fn on_the_line() -> Bench {
        let mut bench = Bench::flying("trainer", "flat");
        let at = |north_m| DVec3::new(north_m, 0.0, -Bench::HEIGHT_M);
        bench.begin_lesson().tasks[0].path_ned_m = vec![at(-200.0), at(30.0), at(200.0)];
        bench.look_from(DVec3::Y * Bench::FOCAL_LENGTH);
        bench
    }

    #[test]
    fn it_runs_from_end_to_end_with_arrows_and_leaves_the_model_clear() {
        let (scene, middle) = (on_the_line().scene(), Bench::WINDOW.to_pos2() / 2.0);
        let (arrows, line): (Vec<_>, Vec<_>) =
            scene.lines(|colour| colour == COLOUR).into_iter().partition(|it| it.height() > 1.0);
        let ends: Vec<f32> =
            line.iter().flat_map(|it| [it.left(), it.right()]).map(|x| x - middle.x).collect();
        assert!(
            ends.iter().zip([-200.0, -16.0, 16.0, 200.0]).all(|(x, near)| (x - near).abs() < 2.5),
            "{ends:?}"
        );
        assert!(ends.len() == 4 && arrows.len() >= 9 && scene.says("START"));
        // The first has its tip 6 m along, and its barbs behind that.
        assert!((arrows[0].right() - middle.x + 194.0).abs() < 0.5 && arrows[0].width() > 8.0, "{arrows:?}");
    }

    #[test]
    fn a_test_has_none_unless_it_is_being_demonstrated_and_it_can_be_switched_off() {
        let mut bench = on_the_line();
        let is_drawn = |bench: &Bench| !bench.scene().lines(|colour| colour == COLOUR).is_empty();
        bench.briefing().is_test = true;
        assert!(!is_drawn(&bench));
        bench.briefing().is_demonstration = true;
        assert!(is_drawn(&bench));
        bench.settings.training.guide = false;
        assert!(!is_drawn(&bench));
    }
}
