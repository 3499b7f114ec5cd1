//! Finding where a surface is held, which AVL has no need to know.

use glam::DVec3;

use super::Wing;
use super::panel::{NEAR_M, Panel, Rib};

/// The one or two wings that run out from the root of `surface`. `others` may hold it, and
/// `height_m` is roughly the fuselage's.
pub(super) fn split(surface: &Wing, others: &[&Wing], height_m: f64) -> Vec<Wing> {
    let (index, share) = root(surface, others, height_m);
    let (mut before, mut after) = (surface.panels[..index].to_vec(), surface.panels[index + 1..].to_vec());
    let panel = &surface.panels[index];
    if share * panel.span_m() < NEAR_M {
        after.insert(0, panel.clone());
    } else if (1.0 - share) * panel.span_m() < NEAR_M {
        before.push(panel.clone());
    } else {
        let [first, second] = panel.cut(share);
        before.push(first);
        after.insert(0, second);
    }
    let before = before.into_iter().rev().map(Panel::reversed).collect();
    let halves = [after, before].into_iter().filter(|panels: &Vec<Panel>| !panels.is_empty());
    halves.map(|panels| Wing::new(&surface.name, panels)).collect()
}

/// A panel's index and a share of its span.
fn root(surface: &Wing, others: &[&Wing], height_m: f64) -> (usize, f64) {
    let panels = || surface.panels.iter().enumerate();
    let ribs = || panels().flat_map(|(index, it)| [((index, 0.0), &it.ribs[0]), ((index, 1.0), &it.ribs[1])]);
    let least = |measure: &dyn Fn(&Rib) -> f64| {
        ribs().min_by(|a, b| measure(a.1).total_cmp(&measure(b.1))).map_or((0, 0.0), |(place, _)| place)
    };
    if !surface.is_upright() {
        let crossing = panels().find_map(|(index, panel)| {
            let [from, to] = panel.ribs.each_ref().map(|rib| rib.leading_edge.y);
            (from * to < 0.0).then(|| (index, from / (from - to)))
        });
        return crossing.unwrap_or_else(|| least(&|rib| rib.leading_edge.y.abs()));
    }
    // A fin is held by the wing or tailplane that it meets, unless it is what holds a T-tail.
    let level = || others.iter().filter(|other| !other.is_upright()).flat_map(|other| &other.panels);
    let heights_m = [surface.root(), surface.tip()].map(|end| end.leading_edge.z);
    let is_t_tail = |at: DVec3| {
        at.y.abs() < NEAR_M && heights_m.iter().any(|end_m| (end_m - at.z).abs() < 0.1 * surface.span_m())
    };
    let held = panels().find_map(|(index, panel)| {
        let [from, to] = panel.ribs.each_ref().map(|rib| rib.leading_edge);
        let mut shares = level().filter_map(|other| panel.crossed_by(other));
        Some((index, shares.find(|share| !is_t_tail(from.lerp(to, *share)))?))
    });
    // Failing that it is held where it is widest, and of equals, nearest to the fuselage.
    held.unwrap_or_else(|| least(&|rib| 1e-6 * (rib.leading_edge.z - height_m).abs() - rib.chord_m))
}
