//! Gathering the flaps of neighbouring panels into the stretches that one servo moves.

use std::ops::Range;

use crate::Control;
use crate::avl::Model;
use crate::draft::{Names, slug};
use crate::geometry::{Gain, Layout, Panel, Wing};
use crate::sticks::Throws;

/// An aircraft file's limits.
const MOST_A_WING: usize = 16;
const NARROWEST_M: f64 = 0.0081;
const LEAST_CHORD_SHARE: f64 = 0.05;
/// How far a flap's gain or chord may be from its stretch's, as a share of it. The looser ones are
/// for a wing that would otherwise have too many stretches.
const TOLERANCES: [f64; 3] = [0.02, 0.2, f64::INFINITY];

pub(crate) struct Stretch {
    pub(crate) name: String,
    /// Indices into its wing's panels.
    pub(crate) panels: Range<usize>,
    pub(crate) chord_shares: [f64; 2],
    pub(crate) gains: Vec<Gain>,
    pub(crate) throws: Throws,
}

/// Each wing's stretches, as yet on no stick.
pub(crate) fn of(layout: &Layout, warnings: &mut Vec<String>) -> Vec<Vec<Stretch>> {
    let of_wing = |wing: &Wing| {
        let mut tries = TOLERANCES.into_iter().map(|tolerance| stretches(wing, tolerance));
        let mut found =
            tries.find(|found| found.len() <= MOST_A_WING).unwrap_or_else(|| stretches(wing, 0.0));
        found.retain(|stretch| {
            let is_wide = span_m(&wing.panels[stretch.panels.clone()]) >= NARROWEST_M;
            if !is_wide {
                warnings
                    .push(format!("`{}` on `{}` is under 8 mm wide, and is fixed", stretch.name, wing.name));
            }
            is_wide
        });
        let mut names = Names::default();
        found.iter_mut().for_each(|stretch| stretch.name = names.unique(&stretch.name));
        found
    };
    layout.wings.iter().map(of_wing).collect()
}

/// The servos that each of the model's control variables moves.
pub(crate) fn reference(model: &Model, layout: &Layout, stretches: &[Vec<Stretch>]) -> Vec<Control> {
    let mut controls: Vec<Control> = Vec::new();
    for hinge in model.surfaces.iter().flat_map(|it| &it.sections).flat_map(|section| &section.hinges) {
        if controls.iter().all(|control| control.name != hinge.control) {
            controls.push(Control { name: hinge.control.clone(), servos: Vec::new() });
        }
    }
    for (wing, stretches) in layout.wings.iter().zip(stretches) {
        for (stretch, gain) in stretches.iter().flat_map(|it| it.gains.iter().map(move |gain| (it, gain))) {
            let side = match (wing.mirrored, gain.left) {
                (false, _) => "",
                (true, false) => "right ",
                (true, true) => "left ",
            };
            let servo = (format!("{side}{} {}", wing.name, stretch.name), gain.ratio);
            if let Some(control) = controls.iter_mut().find(|control| control.name == gain.control) {
                control.servos.push(servo);
            }
        }
    }
    controls
}

pub(crate) fn span_m(panels: &[Panel]) -> f64 {
    panels.iter().map(Panel::span_m).sum()
}

fn stretches(wing: &Wing, tolerance: f64) -> Vec<Stretch> {
    let mut found: Vec<Stretch> = Vec::new();
    for index in 0..wing.panels.len() {
        let last = found.last().filter(|last| last.panels.end == index);
        let longer = last.and_then(|last| over(wing, last.panels.start..index + 1, tolerance));
        if longer.is_some() {
            found.pop();
        }
        found.extend(longer.or_else(|| over(wing, index..index + 1, tolerance)));
    }
    found
}

/// One stretch over `range`, if its panels' flaps are near enough alike.
fn over(wing: &Wing, range: Range<usize>, tolerance: f64) -> Option<Stretch> {
    let panels = &wing.panels[range.clone()];
    let flaps = panels.iter().map(|panel| panel.flap.as_ref()).collect::<Option<Vec<_>>>()?;
    let chord_shares = [flaps.first()?.chord_shares[0], flaps.last()?.chord_shares[1]];
    let area_m2: f64 = panels.iter().map(Panel::area_m2).sum();
    let is_near = |own: f64, shared: f64| (own - shared).abs() <= tolerance * shared.abs().max(1e-9);

    let mut gains = flaps[0].gains.clone();
    for gain in &mut gains {
        let is_it = |other: &&Gain| other.control == gain.control && other.left == gain.left;
        let ratios: Vec<f64> =
            flaps.iter().map(|it| Some(it.gains.iter().find(is_it)?.ratio)).collect::<Option<_>>()?;
        gain.ratio =
            ratios.iter().zip(panels).map(|(ratio, panel)| ratio * panel.area_m2()).sum::<f64>() / area_m2;
        // A sliver cannot have a servo of its own, and matters little.
        ratios
            .iter()
            .zip(panels)
            .all(|(own, it)| it.span_m() < NARROWEST_M || is_near(*own, gain.ratio))
            .then_some(())?;
    }
    let share_at = |rib: usize| {
        chord_shares[0] + (chord_shares[1] - chord_shares[0]) * span_m(&panels[..rib]) / span_m(panels)
    };
    let is_alike = flaps.iter().enumerate().all(|(index, flap)| {
        flap.gains.len() == gains.len()
            && (0..2).all(|end| is_near(flap.chord_shares[end], share_at(index + end)))
    });
    let names: Vec<&str> = gains.iter().filter(|gain| !gain.left).map(|gain| gain.control.as_str()).collect();
    (is_alike || panels.len() == 1).then_some(Stretch {
        name: slug(&names.join(" "), "control"),
        panels: range,
        chord_shares: chord_shares.map(|share| share.max(LEAST_CHORD_SHARE)),
        gains,
        throws: Throws::default(),
    })
}
