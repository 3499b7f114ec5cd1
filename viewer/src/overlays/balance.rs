//! The centre of gravity and the neutral point, and the margin between them.

use bevy_egui::egui::{Color32, vec2};
use glam::DVec3;
use tipstall_protocol::Fault;

use super::Moment;
use super::canvas::Canvas;
use super::ink::{self, NEUTRAL, Symbol};
use super::legend::Legend;
use crate::settings::Quantity;
use crate::theme::{CAUTION, DANGER, TEXT};
use crate::training::may_be_hidden;

const KEYS: &[(Symbol, Color32, &str)] =
    &[(Symbol::Quartered, CAUTION, "centre of gravity"), (Symbol::Diamond, NEUTRAL, "neutral point")];

struct Balance {
    neutral_ned_m: DVec3,
    /// How far that is behind the centre of gravity.
    behind_m: f64,
    /// The same, as a share of the mean chord.
    margin: f64,
}

/// The error says why there is none.
fn balance(moment: &Moment) -> Result<Balance, &'static str> {
    let state = moment.subject.state;
    let figures = moment.notes.study.as_ref().and_then(|study| study.figures);
    match figures.zip(moment.subject.body()) {
        _ if may_be_hidden(Fault::TailHeavy, &state.faults) => Err("For you to find out"),
        _ if state.damaged => Err("Unknown: parts are lost"),
        None => Err("Working it out"),
        Some((figures, _)) if !figures.neutral_point_m.is_finite() => Err("It has no wing"),
        Some((figures, body)) => {
            let neutral_ned_m = body.datum_ned_m + body.world_from_body * figures.neutral_point_m;
            let behind_m = (state.position_ned_m - neutral_ned_m).dot(body.world_from_body * DVec3::X);
            Ok(Balance { neutral_ned_m, behind_m, margin: behind_m / figures.mean_chord_m })
        }
    }
}

pub(super) fn draw(canvas: &Canvas, moment: &Moment) {
    if may_be_hidden(Fault::TailHeavy, &moment.subject.state.faults) {
        return;
    }
    // The diamond is the larger, so that it shows round the other when they are close.
    let neutral = balance(moment).ok().map(|it| (it.neutral_ned_m, KEYS[1], "NP", 10.0, vec2(38.0, 52.0)));
    let centre = (moment.subject.state.position_ned_m, KEYS[0], "CG", 5.5, vec2(-38.0, 52.0));
    for (point, (symbol, colour, _), name, radius, offset) in neutral.into_iter().chain([centre]) {
        if let Some(at) = canvas.point(point) {
            symbol.draw(canvas.painter, at, radius, colour);
            ink::callout(canvas.painter, at, offset, name.to_owned(), colour);
        }
    }
}

pub(super) fn legend(moment: &Moment) -> Legend {
    let Balance { behind_m, margin, .. } = match balance(moment) {
        Ok(balance) => balance,
        Err(why) => return Legend::new("BALANCE", why.to_owned(), KEYS),
    };
    // Rules of thumb, with the same outer limits as the warnings of `tipstall analyze`.
    let (verdict, colour) = match margin {
        ..0.0 => ("Unstable", DANGER),
        ..0.03 => ("Twitchy", CAUTION),
        ..0.1 => ("Lively", TEXT),
        ..0.35 => ("Stable", TEXT),
        _ => ("Nose heavy", CAUTION),
    };
    let (gap, side) =
        (moment.read(Quantity::Length, behind_m.abs()), if margin < 0.0 { "behind" } else { "ahead of" });
    let legend = Legend::new("BALANCE", format!("{verdict}, {:.0}% margin", 100.0 * margin), KEYS);
    legend.coloured(colour).noting(format!("CG is {gap} {side} the neutral point"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn the_neutral_point_is_the_predicted_margin_behind_the_centre_of_gravity() {
        let mut bench = Bench::flying("trainer", "flat");
        bench.settings.overlays.balance = true;
        bench.look_from(DVec3::Y * 2.0);
        assert!(bench.legends().says("Working it out") && bench.scene().texts() == ["CG"]);

        let margin = bench.predict().static_margin;
        assert!(bench.legends().says(&format!("Stable, {:.0}% margin", 100.0 * margin)));
        // Its wing's chord is 225 mm, and its nose is to the right.
        let expected = (margin * 0.225 * Bench::FOCAL_LENGTH / 2.0) as f32;
        let diamond = bench.scene().lines(|colour| colour == NEUTRAL)[0].center();
        assert!((Bench::WINDOW.x / 2.0 - diamond.x - expected).abs() < 0.3, "{diamond}");

        bench.state().position_ned_m.x -= (margin + 0.1) * 0.225;
        assert!(bench.legends().says("Unstable, -10% margin") && bench.legends().says("mm behind"));
        bench.state().damaged = true;
        assert!(bench.legends().says("parts are lost") && bench.scene().texts() == ["CG"]);
    }
}
