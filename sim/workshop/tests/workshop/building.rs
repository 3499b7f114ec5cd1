//! Putting parts together by pointing at them.

use glam::DVec3;
use tipstall_airframe::Airframe;
use tipstall_protocol::Sticks;
use tipstall_workshop::{Design, Edit, Field, Hand, Report, Value};

use crate::rig::*;

fn carrier<'a>(design: &'a Design, part: &str) -> &'a str {
    &design.layout().members[design.part(part).carrier.unwrap()].name
}

#[test]
fn parts_snap_to_points_edges_and_the_centre_line_or_go_anywhere_on_a_surface() {
    let design = glider();
    assert_eq!((design.part("wing").offset.y, design.part("wing").placements.len()), (0.0, 2));
    assert_near(design.point("fin", "root trailing edge"), at(900.0, 0.0, 10.0), 0.1);
    assert_near(design.part("battery").origin(), at(80.0, 0.0, -5.0), 0.1);

    let (motor, edge_mm) =
        (take("Motor, 100 W"), -design.part("wing").origin().x * 1e3 + 300.0 * libm::tan(1_f64.to_radians()));
    let aim = |ray, snap_rad| motor.aim(&design, &ray, snap_rad).unwrap();
    assert_eq!(aim(from_above(edge_mm + 6.0, 300.0), SNAP_RAD).words, "on the leading edge of wing");
    let on_the_edge = design.put(&motor, from_above(edge_mm + 6.0, -300.0));
    assert!((on_the_edge.point("motor", "back").x * 1e3 + edge_mm).abs() < 0.5);
    assert_eq!(on_the_edge.part("motor").placements.len(), 2);
    assert_eq!(aim(from_above(edge_mm + 200.0, 300.0), SNAP_RAD).words, "on the trailing edge of wing");
    let unsnapped = aim(from_above(edge_mm + 6.0, 300.0), 0.0);
    assert!(
        unsnapped.words == "on wing"
            && gap_m(&triangles(&design.assemble().unwrap(), 1), unsnapped.at) < 1e-6
    );
    assert!(motor.aim(&design, &from_above(-200.0, 300.0), SNAP_RAD).is_none());
}

#[test]
fn a_single_part_finds_the_tail_behind_the_tip_of_a_tailplane() {
    let design = glider();
    let tips = take("Winglet").stack_points(&design).into_iter().filter(|it| it.y > 0.0);
    let (tail, tip) = (at(900.0, 0.0, 10.0), tips.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap());
    let just_off_the_tail = looking(tail + at(1.0, 0.0, 0.0) - tip, tip);
    let aim = take("Tail wheel").aim(&design, &just_off_the_tail, SNAP_RAD).unwrap();
    assert_eq!(aim.words, "on the tail of fuselage");
}

#[test]
fn a_flying_wing_is_begun_with_its_wing_and_what_is_on_its_centre_line_is_not_doubled() {
    let design = Design::default()
        .put(&take("Swept wing"), from_above(0.0, 0.0))
        .put(&take("Elevon"), from_above(380.0, 400.0))
        .put(&take("Winglet"), from_above(292.0, 550.0))
        .put(&take("Battery, 3S 2200"), from_above(100.0, 4.0));
    assert_eq!(["wing", "winglet", "battery"].map(|it| design.part(it).placements.len()), [2, 2, 1]);
    let report = Report::of(&design);
    assert!(report.advice.iter().all(|it| !it.is_grave) && report.figures.is_some(), "{:?}", report.advice);
}

#[test]
fn a_lifted_part_can_be_held_by_one_that_it_carried_which_then_carries_it() {
    let design = fuselage()
        .put(&take("Boom"), from_the_right(900.0, 10.0))
        .put(&take("Pod"), from_the_right(1500.0, 10.0));
    let mut hand = Hand::lift(&design, "boom").unwrap();
    hand.grip = hand.grips().into_iter().find(|grip| (&*grip.part, &*grip.point) == ("pod", "tail"));
    let moved = design.put(&hand, from_the_right(0.0, 0.0));
    assert_eq!([carrier(&moved, "pod"), carrier(&moved, "boom")], ["fuselage", "pod"]);
    assert_near(moved.point("pod", "tail"), DVec3::ZERO, 0.1);
    assert_near(moved.point("boom", "nose"), at(-920.0, 0.0, 0.0), 0.1);
    assert!(Hand::lift(&design, "fuselage").is_err());
}

#[test]
fn copying_renaming_and_deleting_keep_the_wiring_true() {
    let trainer = stock("trainer");
    let sources = |design: &Design| {
        let airframe = design.assemble().unwrap();
        let name = |source: usize| airframe.segments[airframe.batteries[source].segment].name.clone();
        airframe.drives.iter().map(|drive| name(drive.source)).collect::<Vec<_>>()
    };
    let twins = trainer
        .put(&Hand::copy(&trainer, "motor").unwrap(), from_above(236.0, 250.0))
        .put(&Hand::copy(&trainer, "battery").unwrap(), from_the_right(520.0, 0.0));
    assert_eq!((carrier(&twins, "propeller-2"), sources(&twins)), ("motor-2", vec!["battery".to_owned(); 3]));

    let wired = twins.after(Edit::link("motor-2", "battery", Some("battery-2")));
    let renamed = wired.after(Edit::rename("battery-2", "Rear Pack")).after(Edit::rename("fuselage", "body"));
    assert_eq!(sources(&renamed), ["battery", "rear-pack", "rear-pack"]);
    assert!(renamed.edited(&Edit::rename("wing", "FIN")).is_err());
    assert_eq!(sources(&renamed.after(Edit::delete("battery"))), ["rear-pack"; 3]);
    assert_eq!(sources(&renamed.after(Edit::delete("wing"))), ["battery"]);
}

#[test]
fn controls_get_their_mixes_channels_and_servos_and_follow_the_sticks() {
    let design = glider()
        .put(&take("Aileron"), from_above(320.0, -400.0))
        .put(&take("Flap"), from_above(320.0, 150.0));
    let again = take("Aileron").aim(&design, &from_above(320.0, 400.0), SNAP_RAD).unwrap();
    assert!(design.edited(&again.edit).unwrap_err().to_string().contains("there already"));

    let design =
        [("flaps_deg", 5.0), ("differential_percent", 50.0), ("channel", 1.0), ("left_channel", 9.0)]
            .into_iter()
            .fold(design, |design, (key, value)| {
                design.after(Edit::set("wing", &format!("controls.1.{key}"), Value::Number(value)))
            })
            .put(&take("Servo, standard"), from_the_right(420.0, 0.0))
            .after(Edit::link("servo", "works", Some("tailplane elevator")));
    let report = Report::of(&design);
    let servo = |name: &str| report.servos().iter().find(|it| it.name == name).expect(name);
    assert_eq!(
        ["right wing aileron", "left wing aileron", "left wing flap"].map(|it| servo(it).socket.number),
        [1, 9, 6]
    );
    assert!((servo("left tailplane elevator").speed_rad_s.to_degrees() - 333.0 / 2.0).abs() < 1e-6);

    // The flap is inboard, so its servo comes first. Down is positive, and the right aileron rises to roll right.
    let degrees = |copy| {
        report
            .servo_angles_rad("wing", copy, &Sticks::idle().aileron(1.0))
            .iter()
            .map(|it| it.to_degrees().round())
            .collect::<Vec<_>>()
    };
    assert_eq!([degrees(0), degrees(1)], [[0.0, -18.0], [0.0, 9.0]]);
    assert!(design.after(Edit::delete("tailplane")).assemble().is_ok());
}

#[test]
fn a_wire_finds_a_wing_and_a_strut_is_pinned_to_one() {
    let design = glider()
        .put(&take("Bracing wire"), from_the_right(290.0, -30.0))
        .put(&take("Strut"), from_the_right(330.0, -30.0));
    assert_eq!(design.assemble().unwrap().braces.len(), 2);
    let pinned = design.after(Edit::link("strut", "to", Some("wing"))).assemble().unwrap();
    assert!(
        pinned.braces.len() == 4
            && pinned.braces.iter().all(|it| gap_m(&triangles(&pinned, 1), it.ends[1]) < 0.001)
    );
}

#[test]
fn every_row_and_action_of_every_stock_sheet_does_what_it_says() {
    for design in ["biplane", "thermal-glider", "delta", "warbird"].map(stock) {
        for member in &design.layout().members {
            let sections = design.sheet(&member.name).unwrap();
            for (section, row) in sections.iter().flat_map(|it| it.rows.iter().map(move |row| (it, row))) {
                let value = match &row.field {
                    Field::Number { value: Some(value), .. } => Value::Number(*value),
                    Field::Flag(is_set) => Value::Flag(*is_set),
                    Field::Choice(Some(text), _) | Field::Colour(Some(text)) | Field::Text(Some(text)) => {
                        Value::Text(text.clone())
                    }
                    _ => continue,
                };
                let same = design.edited(&row.edit(value).unwrap());
                let (same, place) = (
                    same.unwrap_or_else(|why| panic!("{}: {why}", row.name)),
                    (&member.name, &section.title, &row.name),
                );
                assert!(
                    (same.layout().mass().kg / design.layout().mass().kg - 1.0).abs() < 1e-3,
                    "{place:?}"
                );
            }
            for (label, edit) in
                sections.iter().flat_map(|it| &it.actions).filter(|(label, _)| label.starts_with("Add"))
            {
                assert!(design.edited(edit).expect(label).text().len() > design.text().len());
            }
        }
    }
}

#[test]
fn the_part_after_the_limit_is_refused_and_the_full_design_assembles() {
    let weight = |number| {
        format!(
            "[parts.w{number}]\nkind = 'ballast'\non = 'fuselage'\naft_mm = 300\nlength_mm = 9\nwidth_mm = 9\nheight_mm = 9\n"
        )
    };
    let weights: String = (glider().layout().members.len()..Airframe::MOST_PARTS).map(weight).collect();
    let full = Design::read(tipstall_store::Document::new("full", &format!("{}{weights}", glider().text())))
        .unwrap();
    assert!(full.layout().members.len() >= 200 && full.assemble().is_ok());
    let one_more = take("Ballast").aim(&full, &from_the_right(500.0, 0.0), SNAP_RAD).unwrap();
    assert!(
        full.edited(&one_more.edit)
            .unwrap_err()
            .to_string()
            .contains("there are 251 parts: list from 1 to 250")
    );
}

#[test]
fn a_file_in_any_style_keeps_its_comments_and_order_through_every_kind_of_edit() {
    let pack = "kind = 'battery', on = 'body', aft_mm = 50, cells = 2, capacity_mah = 500, length_mm = 50, width_mm = 20, height_mm = 9";
    let stations =
        "{ aft_mm = 0, width_mm = 50, height_mm = 50 }, { aft_mm = 500, width_mm = 50, height_mm = 50 }";
    let styles = [
        format!("# Why.\nParts = {{ Body = {{ kind = 'fuselage', stations = [{stations}] }}, Pack = {{ {pack} }} }}"),
        format!("# Why.\n[parts]\nbody.kind = 'fuselage'\nbody.stations = [{stations}]\npack = {{ {pack} }}"),
        format!(
            "[PARTS.Body]\nKind = 'fuselage' # Why.\n[[PARTS.Body.Stations]]\nAft_in = 0\nwidth_cm = 5\nheight_mm = 50
            [[PARTS.Body.Stations]]\nAft_in = 20\nwidth_cm = 5\nheight_mm = 50\n[controller]\n1 = {{ output = 2 }}\n[PARTS.Pack]\n{}",
            pack.replace(", ", "\n")
        ),
    ];
    for style in styles {
        let edited = design(&style)
            .tweak("body", "length", 0.6)
            .put(&take("Wing"), from_above(300.0, 0.0))
            .after(Edit::add_row("body", "stations", 1, "{ aft_mm = 99, width_mm = 60, height_mm = 60 }"))
            .after(Edit::link("pack", "on", Some("wing")))
            .after(Edit::rename("body", "hull"));
        let names: Vec<_> = edited.layout().members.iter().map(|it| it.name.as_str()).collect();
        assert!(names == ["hull", "wing", "pack"] && edited.text().contains("# Why."), "{}", edited.text());
        assert_eq!(edited.text().contains("[controller]"), style.contains("[controller]"));
        assert_near(
            edited.part("pack").origin(),
            at(if style.contains("_in") { 59.1 } else { 60.0 }, 0.0, 0.0),
            0.2,
        );
    }
}
