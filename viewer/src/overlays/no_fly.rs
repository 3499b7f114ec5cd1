//! The no-fly line, as a fence. From the pilot's spot it is edge on: an upright line that a model must not pass.

use bevy_egui::egui::{Align2, Pos2, Stroke, Vec2};
use glam::DVec3;

use super::canvas::Canvas;
use super::{Moment, ink};
use crate::theme::DANGER;
use crate::training::Trespass;

const HEIGHT_M: f64 = 60.0;
const POSTS_EACH_WAY: i32 = 10;
const POST_GAP_M: f64 = 30.0;

impl Moment<'_> {
    /// None unless the line is shown, which in a test it always is.
    pub(crate) fn trespass(&self) -> Option<Trespass> {
        let is_test = self.subject.lesson().is_some_and(|(briefing, _)| briefing.is_test);
        let is_shown = (self.settings.training.no_fly_line || is_test) && !self.subject.field.is_indoors();
        is_shown.then(|| Trespass::of(self.subject.state, self.subject.field))
    }
}

pub(super) fn draw(canvas: &Canvas, moment: &Moment) {
    let Some(trespass) = moment.trespass() else { return };
    let field = moment.subject.field;
    let pilot = field.strip.locate(field.pilot_ned_m);
    let foot =
        |post: i32| field.surface_at(field.strip.point(pilot.x + POST_GAP_M * f64::from(post), pilot.y));
    // None stands on the pilot's own spot.
    let posts = (-POSTS_EACH_WAY..=POSTS_EACH_WAY).filter(|post| *post != 0);
    let feet: Vec<DVec3> = posts.map(|post| foot(post).point_ned_m).collect();
    let opacity = if trespass == Trespass::None { 0.5 } else { 0.9 };
    for foot in &feet {
        canvas.line([*foot, *foot - DVec3::Z * HEIGHT_M], Stroke::new(1.2, DANGER.gamma_multiply(opacity)));
    }
    canvas.bold_line(feet.iter().copied(), Stroke::new(2.5, DANGER));
    let off_centre = |at: &Pos2| at.distance(canvas.rect.center());
    let in_sight = feet.iter().filter_map(|foot| canvas.point(*foot));
    if let Some(at) = in_sight.min_by(|a, b| off_centre(a).total_cmp(&off_centre(b))) {
        ink::tag(canvas.painter, at + Vec2::DOWN * 6.0, Align2::CENTER_TOP, "NO-FLY LINE".to_owned(), DANGER);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn it_is_shown_if_it_is_asked_for_or_in_a_test_and_warns_only_a_model_in_the_air() {
        // The club's strip runs east, and its pilot stands 11 m south.
        let mut bench = Bench::flying("trainer", "club");
        bench.look_from(DVec3::X * 200.0);
        assert!(!bench.scene().says("NO-FLY LINE"));
        bench.begin_lesson().is_test = true;
        assert!(bench.scene().says("NO-FLY LINE"));

        let mut trespass = |north_m, north_m_s, on_ground| {
            let state = bench.state();
            (state.position_ned_m.x, state.velocity_ned_m_s.x, state.on_ground) =
                (north_m, north_m_s, on_ground);
            Trespass::of(&bench.frame.snapshot.aircraft[0], &bench.field)
        };
        assert_eq!([trespass(0.0, -10.0, false), trespass(-20.0, 0.0, true)], [Trespass::None; 2]);
        assert_eq!(
            [trespass(0.0, -12.0, false), trespass(-12.0, 12.0, false)],
            [Trespass::Nearing, Trespass::Behind]
        );
    }
}
