//! Random morphs, against closed forms and rulers.

use std::f64::consts::PI;

use glam::DVec3;
use proptest::prelude::*;
use tempfile::TempDir;
use tipstall_airframe::{Airframe, Strip};
use tipstall_protocol::Axis;
use tipstall_store::{Kind, Library};
use tipstall_workshop::{Bench, Design, Edit, Handle, Reach, Value};

use crate::rig::*;

const BODY: &str = "[parts.body]\nkind = 'fuselage'\nstations = [
    { aft_mm = 0, width_mm = 40, height_mm = 50 }, { aft_mm = 200, width_mm = 80, height_mm = 100 },
    { aft_mm = 800, width_mm = 16, height_mm = 20 }]
    [parts.pack]\nkind = 'battery'\non = 'body'\naft_mm = 200\ncells = 2\ncapacity_mah = 500
    length_mm = 50\nwidth_mm = 20\nheight_mm = 10";
const WING: &str =
    "[parts.wing]\nkind = 'wing'\non = 'body'\nmirror = true\naft_mm = 200\nairfoil = 'naca 0012'
    chord_in = 8\npanels = [{ span_mm = 600 }]";
/// A four-digit section's area, over its chord and thickness (NACA Report 460's polynomial, integrated).
const SECTION_AREA: f64 = 0.685;

#[derive(Clone, Copy, Debug)]
struct Wing {
    span_m: f64,
    chords_m: [f64; 2],
    thicknesses: [f64; 2],
    sweep_rad: f64,
    twist_rad: f64,
    curve_rad: f64,
}

prop_compose! {
    fn wings()(
        span_m in 0.25..1.2, chords_m in [0.12..0.35, 0.06..0.3], thicknesses in [0.06..0.16, 0.06..0.16],
        sweep_rad in -0.3..0.7, twist_rad in -0.06..0.08, curve_rad in prop_oneof![Just(0.0), -0.9..1.2],
    ) -> Wing {
        Wing { span_m, chords_m, thicknesses, sweep_rad, twist_rad, curve_rad }
    }
}

impl Wing {
    fn given_to(&self, design: &Design) -> Design {
        let Self { chords_m: [root_m, tip_m], thicknesses: [root, tip], .. } = *self;
        let tweaks = [
            ("curve", self.curve_rad),
            ("root chord", root_m),
            ("span", self.span_m),
            ("root thickness", root),
            ("tip chord", tip_m),
            ("tip thickness", tip),
            ("sweep", self.sweep_rad),
            ("twist", self.twist_rad),
        ];
        tweaks.into_iter().fold(design.clone(), |design, (name, value)| design.tweak("wing", name, value))
    }
}

fn kg_of(airframe: &Airframe, entry: usize) -> f64 {
    airframe.segments.iter().filter(|it| it.entry == entry).map(|it| it.mass.kg).sum()
}

/// A part's mass is its density times its volume, plus its skin's times its area. Two materials tell those apart.
fn volume_and_area(design: &Design, part: &str) -> (f64, f64) {
    let [foam, depron] = ["foam", "depron"].map(|material| {
        let airframe =
            design.after(Edit::set(part, "material", Value::Text(material.to_owned()))).assemble().unwrap();
        kg_of(&airframe, design.layout().find(part).unwrap())
    });
    let scale = 40.0 * 0.012 - 36.0 * 0.09;
    ((0.012 * foam - 0.09 * depron) / scale, (40.0 * depron - 36.0 * foam) / scale)
}

/// Any edit of a stock aircraft, from three numbers between 0 and 1.
fn any_edit(design: &Design, [part, which, amount]: [f64; 3], kind: u8) -> Edit {
    let pick = |share: f64, count: usize| (share * count as f64) as usize;
    let member = &design.layout().members[pick(part, design.layout().members.len())];
    let (name, tweaks, handles) =
        (member.name.clone(), design.tweaks(&member.name).unwrap(), Handle::all_of(member));
    match kind {
        0 | 1 if let Some(it) = tweaks.get(pick(which, tweaks.len())) => {
            Edit::tweak(&name, &it.name, it.usual.start() + amount * (it.usual.end() - it.usual.start()))
        }
        2 => Edit::turn(&name, Axis::ALL[pick(which, 3)], amount - 0.5),
        3 => Edit::shift(&name, DVec3::AXES[pick(which, 3)] * (amount - 0.5) / 10.0),
        4 if member.carrier.is_some() => Edit::delete(&name),
        _ => {
            let reach = if kind.is_multiple_of(2) { Reach::Direct } else { Reach::Relative };
            Edit::drag(&name, &handles[pick(which, handles.len())].name, (amount - 0.3) / 20.0, reach)
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(12),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::with_cases(40)
    })]

    #[test]
    fn a_wing_has_the_area_mass_and_tip_of_its_tweaks(wing in wings()) {
        let design = wing.given_to(&design(&format!("{BODY}\n{WING}")));
        let (airframe, Wing { span_m, chords_m: [root_m, tip_m], thicknesses: [root, tip], .. }) = (design.assemble().unwrap(), wing);
        let plan_m2 = span_m * (root_m + tip_m);
        let strips_m2: f64 = airframe.strips.iter().map(Strip::area_m2).sum();
        prop_assert!((strips_m2 / plan_m2 - 1.0).abs() < 0.01, "{strips_m2} m2 of strips for {plan_m2}");

        // Chord and depth each run straight from root to tip, so Simpson's rule is exact.
        let section_m2 = |share: f64| {
            SECTION_AREA * (root_m + (tip_m - root_m) * share) * (root * root_m + (tip * tip_m - root * root_m) * share)
        };
        let closed_m3 = 2.0 * span_m * (section_m2(0.0) + 4.0 * section_m2(0.5) + section_m2(1.0)) / 6.0;
        let (volume_m3, _) = volume_and_area(&design, "wing");
        prop_assert!((volume_m3 / closed_m3 - 1.0).abs() < 0.03, "{volume_m3} m3 for {closed_m3}");
        prop_assert!((design.layout().mass().kg / airframe.mass().kg - 1.0).abs() < 1e-9);

        // The chord of a circular arc, which the flat facets follow to within 0.3%.
        let half_rad = wing.curve_rad / 2.0;
        let across_m = if half_rad == 0.0 { span_m } else { span_m * libm::sin(half_rad) / half_rad };
        let aft_m = 0.2 + span_m * libm::tan(wing.sweep_rad);
        let tip_at = DVec3::new(-aft_m, across_m * libm::cos(half_rad), -across_m * libm::sin(half_rad));
        let quarter_chord = design.part("wing").origin() + design.part("wing").slices()[1].toward(DVec3::X / 2.0);
        assert_near(quarter_chord, tip_at - DVec3::X * tip_m / 4.0, 0.5 + 3.0 * span_m);
    }

    #[test]
    fn a_fuselage_has_the_volume_and_skin_of_its_cones(length_m in 0.4..1.6, width_m in 0.04..0.2) {
        let design = design(BODY).tweak("body", "length", length_m).tweak("body", "width", width_m).tweak("body", "height", width_m);
        let cones = [(0.25, 0.5, 1.0), (0.75, 1.0, 0.2)].map(|(run, a, b)| (run * length_m, a * width_m / 2.0, b * width_m / 2.0));
        let closed_m3: f64 = cones.iter().map(|(run, a, b)| PI * run * (a * a + a * b + b * b) / 3.0).sum();
        let ends_m2 = PI * (cones[0].1 * cones[0].1 + cones[1].2 * cones[1].2);
        let closed_m2: f64 = ends_m2 + cones.iter().map(|(run, a, b)| PI * (a + b) * libm::hypot(*run, a - b)).sum::<f64>();
        let (volume_m3, area_m2) = volume_and_area(&design, "body");
        prop_assert!((volume_m3 / closed_m3 - 1.0).abs() < 0.012 && (area_m2 / closed_m2 - 1.0).abs() < 0.006);
    }

    #[test]
    fn hulls_follow_the_mesh(wing in wings(), size_m in [0.4..1.6, 0.04..0.2, 0.04..0.2], turn_rad in [-1.0..1.0, -1.0..1.0]) {
        let mut design = wing.given_to(&design(&format!("{BODY}\n{WING}")));
        for (name, value) in ["length", "width", "height"].into_iter().zip(size_m) {
            design = design.tweak("body", name, value);
        }
        for (part, key, by_rad) in [("body", "pitch_deg", turn_rad[0]), ("body", "yaw_deg", turn_rad[1]), ("pack", "roll_deg", turn_rad[0])] {
            design = design.after(Edit::set(part, key, Value::Number(f64::to_degrees(by_rad))));
        }
        // Hulls are within 2 mm of the plain shape. A fuselage is faired from that by up to 4 mm each way, and
        // the corners of a wing's tip are rounded off.
        let airframe = design.assemble().unwrap();
        for (entry, most_m) in [(0, [0.0065, 0.0065]), (1, [1e-6, 1e-6]), (2, [0.0025, 0.022])] {
            let errors_m = hull_errors_m(&airframe, entry);
            prop_assert!(errors_m[0] < most_m[0] && errors_m[1] < most_m[1], "{entry}: {errors_m:?}");
        }
    }

    #[test]
    fn a_blended_mesh_keeps_its_hulls_and_what_is_on_it(long in -0.5..1.5, wide in -0.5..1.5, aft_mm in 20.0..180.0, up_mm in -10.0..10.0) {
        let mut weight = take("Ballast");
        weight.grip = weight.grips().into_iter().find(|grip| grip.point == "right side");
        let design = Design::default()
            .put(&crate::meshes::pod(), from_above(0.0, 0.0))
            .put(&weight, looking(DVec3::Y, at(aft_mm, 0.0, up_mm)))
            .put(&take("Battery, 2S 800"), from_the_right(200.0, 0.0));
        let blended = design.tweak("pod", "long", long).tweak("pod", "wide-span", wide);
        let (airframe, held) = (blended.assemble().unwrap(), blended.point("ballast", "right side"));
        prop_assert!(hull_errors_m(&airframe, 0).iter().all(|error_m| *error_m < 0.0025));
        prop_assert!(gap_m(&triangles(&airframe, 0), held) < 0.0015);
        prop_assert!((held.x + aft_mm / 1e3 * (1.0 + long / 2.0)).abs() < 0.002);
    }

    #[test]
    fn children_stay_on_the_surface(wing in wings(), size_m in [0.5..1.4_f64, 0.05..0.2, 0.05..0.2], place in [0.15..0.8_f64, 0.1..0.85]) {
        let weight = |point: &str| {
            let mut hand = take("Ballast");
            hand.grip = hand.grips().into_iter().find(|grip| grip.point == point);
            hand
        };
        let mut design = design(&format!("{BODY}\n{WING}"))
            .put(&weight("bottom"), from_above(200.0 + 203.0 * place[0], 600.0 * place[1]))
            .put(&weight("left side"), from_the_right(450.0 + 300.0 * place[0], 8.0 * place[1]))
            .put(&take("Winglet"), from_above(200.0, 600.0));
        design = wing.given_to(&design);
        for (name, value) in ["length", "width", "height"].into_iter().zip(size_m) {
            design = design.tweak("body", name, value);
        }
        let (airframe, on_the_wing) = (design.assemble().unwrap(), design.point("ballast", "bottom"));
        let gap_mm = 1e3 * gap_m(&triangles(&airframe, 2), on_the_wing);
        prop_assert!(gap_mm < 2.0, "{gap_mm} mm");
        prop_assert!(gap_m(&triangles(&airframe, 0), design.point("ballast-2", "left side")) < 0.001);
        assert_near(design.part("winglet").origin(), design.point("wing", "tip leading edge"), 0.5);
        assert_near(design.part("pack").origin(), at(250.0 * size_m[0], 0.0, 0.0), 0.2);
        if wing.curve_rad == 0.0 {
            prop_assert!((on_the_wing.y / wing.span_m - place[1]).abs() < 0.01);
        }
    }

    #[test]
    fn undo_restores_exactly_and_what_is_saved_loads_the_same(
        which in any::<prop::sample::Index>(),
        edits in prop::collection::vec(([0.0..1.0, 0.0..1.0, 0.0..1.0], 0..7_u8), 1..10),
    ) {
        let home = TempDir::new().unwrap();
        let library = Library::at(home.path());
        let mut bench = Bench::open(&library, which.get::<String>(&library.names(Kind::Aircraft))).unwrap();
        let look = |design: &Design| (design.text().to_owned(), design.layout().mass(), design.layout().bounds());
        let mut steps = vec![look(bench.settled())];
        bench.apply(&Edit::tweak(&bench.settled().layout().members[0].name.clone(), "length", 1.111)).unwrap();
        steps.push(look(bench.settled()));
        let count = edits.len();
        for (shares, kind) in edits {
            if bench.apply(&any_edit(bench.settled(), shares, kind)).is_ok() && bench.settled().text() != steps[steps.len() - 1].0 {
                steps.push(look(bench.settled()));
            }
            prop_assert_eq!(&look(bench.shown()), steps.last().unwrap());
        }
        prop_assert!(steps.len() >= 2 + count / 3, "only {} of {count} edits were taken", steps.len() - 2);
        for step in steps.iter().rev().skip(1) {
            bench.undo().unwrap();
            prop_assert_eq!(&look(bench.shown()), step);
        }
        for step in &steps[1..] {
            bench.redo().unwrap();
            prop_assert_eq!(&look(bench.shown()), step);
        }
        let path = bench.save().unwrap();
        let loaded = Design::read(Library::stock().open(&path).unwrap()).unwrap();
        prop_assert_eq!(&look(&loaded), steps.last().unwrap());
    }
}

#[test]
fn a_direct_handle_goes_where_it_is_pulled_and_leaves_the_tip_alone() {
    let before = stock("thermal-glider");
    let handles = |design: &Design| Handle::all_of(design.part("wing"));
    for (index, handle) in handles(&before).iter().enumerate().filter(|(_, it)| !it.name.starts_with("tip")) {
        let by_m = if handle.name.ends_with("thickness") { 0.002 } else { 0.012 };
        let after = before.after(Edit::drag("wing", &handle.name, by_m, Reach::Direct));
        let moved = handles(&after)[index].at - handle.at;
        assert!((moved.dot(handle.axis) - by_m).abs() < 0.0005, "{} moved by {moved}", handle.name);
        assert_near(after.point("wing", "tip trailing edge"), before.point("wing", "tip trailing edge"), 2.0);
    }
}

#[test]
fn a_relative_handle_changes_the_whole_part_in_proportion() {
    let (before, pull) =
        (stock("trainer"), |part: &str, name: &str, by_m| Edit::drag(part, name, by_m, Reach::Relative));
    let text = before
        .after(pull("wing", "tip span", 0.176))
        .after(pull("wing", "root trailing edge", 0.045))
        .text()
        .to_owned();
    for expected in ["chord_mm = 270\n", "span_mm = 840,", "span_mm = 40, tip_chord_mm = 198,"] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
    let longer = before.after(pull("fuselage", "tail", 0.101));
    assert_near(longer.part("tailplane").origin(), at(895.0 * 1.1, 0.0, 20.0), 0.1);
    assert_near(longer.part("propeller").offset, at(-32.0, 0.0, 0.0), 0.0);
}

#[test]
fn a_pinned_strut_follows_the_wing_and_a_propeller_its_motor() {
    let biplane = stock("biplane");
    let wings = biplane.layout().members.iter().filter(|it| it.kind == "wing" && it.placements.len() == 2);
    let morphed = wings.fold(biplane.clone(), |design, wing| {
        design.tweak(&wing.name, "dihedral", 0.2).tweak(&wing.name, "sweep", 0.25)
    });
    assert_eq!(morphed.assemble().unwrap().braces.len(), biplane.assemble().unwrap().braces.len());

    let plain =
        design(&format!("{BODY}\n{WING}")).put(&take("Motor, 250 W"), looking(DVec3::NEG_X, DVec3::ZERO));
    let powered = plain.put(&take("Propeller 10x6"), from_above(-42.0, 0.0));
    let turned = powered.after(Edit::turn("motor", Axis::Pitch, -0.5));
    let spindle = turned.assemble().unwrap().drives[0].spindle;
    assert_near(spindle.axis, DVec3::new(libm::cos(0.5), 0.0, libm::sin(0.5)), 0.2);
    // It turns about its back, which stays on the nose. The hub is a can and a stub of 0.35 diameters ahead.
    assert_near(spindle.hub, spindle.axis * (0.03 + 0.35 * 0.035), 0.3);
}

#[test]
fn a_weighed_part_is_as_dense_in_its_new_shape() {
    let kg = |design: &Design| design.part("wing").weighed_kg.unwrap();
    let sport = stock("sport");
    let span_m = sport.tweaks("wing").unwrap()[0].value;
    // The ribs at the ends of its bays keep it from being exact.
    assert!((kg(&sport.tweak("wing", "span", 2.0 * span_m)) / kg(&sport) - 2.0).abs() < 0.1);
    assert_eq!(kg(&sport.after(Edit::set("wing", "colour", Value::Text("#102030".to_owned())))), kg(&sport));
    assert!(kg(&sport.after(Edit::add_row("wing", "panels", 9, "{ span_mm = 100 }"))) > 1.05 * kg(&sport));
}
