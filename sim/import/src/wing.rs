//! Writing a wing's part.

use std::f64::consts::TAU;

use crate::controls::{Stretch, span_m};
use crate::draft::{Keys, Part, Role};
use crate::geometry::{Panel, Rib, Wing};

pub(crate) fn part(wing: &Wing, stretches: &[Stretch], material: &str) -> Part {
    let root = wing.root();
    let mut keys = Keys::default().text("material", material).text("airfoil", &root.shape.name);
    if wing.panels.iter().any(|panel| panel.inverted && panel.is_cambered()) {
        keys = keys.flag("inverted");
    }
    let mut dihedral_rad = wing.panels[0].run().to_angle();
    let panels = wing.panels.iter().enumerate().map(|(index, panel)| {
        // Each starts where the last ended, so that rounding in the model cannot add up.
        let inner = index.checked_sub(1).map_or(root, |before| &wing.panels[before].ribs[1]);
        let panel = Panel { ribs: [inner.clone(), panel.ribs[1].clone()], ..panel.clone() };
        let turn_rad = panel.run().to_angle() - dihedral_rad;
        dihedral_rad += turn_rad - TAU * (turn_rad / TAU).round();
        panel_keys(&panel.ribs, panel.span_m(), dihedral_rad)
    });
    let keys = (keys.length("chord", root.chord_m).angle_unless_zero("incidence", root.incidence_rad))
        .list("panels", panels)
        .list("controls", stretches.iter().map(|stretch| control_keys(wing, stretch)))
        .painted();
    let role = Role::Wing { area_m2: wing.area_m2() };
    Part {
        on: wing.on.clone(),
        mirrored: wing.mirrored,
        ..Part::new(&wing.name, role, root.leading_edge, keys)
    }
}

fn panel_keys([inner, outer]: &[Rib; 2], span_m: f64, dihedral_rad: f64) -> Keys {
    let keys = Keys::default()
        .length("span", span_m)
        .length("tip_chord", outer.chord_m)
        .angle_unless_zero("sweep", libm::atan2(outer.leading_edge.x - inner.leading_edge.x, span_m))
        .number("dihedral_deg", dihedral_rad.to_degrees())
        .angle_unless_zero("washout", inner.incidence_rad - outer.incidence_rad);
    if outer.shape == inner.shape { keys } else { keys.text("tip_airfoil", &outer.shape.name) }
}

fn control_keys(wing: &Wing, stretch: &Stretch) -> Keys {
    let percent = |rib: usize| 100.0 * span_m(&wing.panels[..rib]) / wing.span_m();
    let [inner, outer] = stretch.chord_shares;
    let mut keys = Keys::default()
        .text("name", &stretch.name)
        .number("from_percent", percent(stretch.panels.start))
        .number("to_percent", percent(stretch.panels.end))
        .number("chord_percent", 100.0 * inner);
    if outer != inner {
        keys = keys.number("tip_chord_percent", 100.0 * outer);
    }
    stretch.mix_deg(wing).fold(keys, |keys, (key, angle)| keys.number(key, (angle * 10.0).round() / 10.0))
}
