//! Turning parts, against the rotation of a solid.

use glam::{DQuat, DVec3};
use tipstall_airframe::Member;
use tipstall_protocol::Axis;
use tipstall_workshop::{Design, Edit, Value};

use crate::rig::*;

const BODY: &str = "[parts.body]\nkind = 'fuselage'
    stations = [{ aft_mm = 0, width_mm = 80, height_mm = 80 }, { aft_mm = 800, width_mm = 40, height_mm = 40 }]
    [parts.tank]\nkind = 'tank'\non = 'body'\naft_mm = 200\ncapacity_ml = 200";
/// It is a pair, with a nacelle and a pack, and a propeller on each machine.
const NACELLE: &str = "[parts.pod]\nkind = 'fuselage'\non = 'body'\nmirror = true\naft_mm = 200\nright_mm = 300
    floats = true
    stations = [{ aft_mm = 0, width_mm = 60, height_mm = 60 }, { aft_mm = 400, width_mm = 40, height_mm = 40 }]
    [parts.engine]\nkind = 'engine'\non = 'pod'\naft_mm = -40\nup_mm = 8\ndisplacement_cu_in = 0.46
    right_thrust_deg = 4\ndown_thrust_deg = 3\ncylinder_deg = 90
    [parts.tractor]\nkind = 'propeller'\non = 'engine'\naft_mm = -60\ndiameter_in = 11\npitch_in = 6
    [parts.motor]\nkind = 'motor'\non = 'pod'\naft_mm = 420\nright_thrust_deg = 180\ndiameter_mm = 28\nlength_mm = 26
    kv_rpm_v = 1400\nresistance_mohm = 90\nno_load_a = 0.6
    [parts.pusher]\nkind = 'propeller'\non = 'motor'\naft_mm = 30\ndiameter_in = 7\npitch_in = 5
    [parts.pack]\nkind = 'battery'\non = 'pod'\naft_mm = 150\nup_mm = 30\nyaw_deg = 20\ncells = 2\ncapacity_mah = 500
    length_mm = 50\nwidth_mm = 20\nheight_mm = 10";

fn rotation(axis: Axis, by_rad: f64) -> DQuat {
    DQuat::from_axis_angle(DVec3::AXES[axis as usize], by_rad)
}

fn line(design: &Design, part: &str, [from, to]: [&str; 2]) -> DVec3 {
    (design.point(part, to) - design.point(part, from)).normalize()
}

const SPAN: [&str; 2] = ["root leading edge", "tip leading edge"];
const CHORD: [&str; 2] = ["root trailing edge", "root leading edge"];

#[test]
fn a_turn_is_right_handed_about_the_aircrafts_axes_whatever_the_part() {
    let glider = glider().put(&take("Boom"), from_the_right(900.0, 10.0));
    let twin = design(&format!("{BODY}\n{NACELLE}"));
    let cases = [
        (&glider, "boom", ["tail", "nose"], Axis::Pitch),
        (&glider, "boom", ["tail", "nose"], Axis::Yaw),
        (&glider, "battery", ["middle", "top"], Axis::Roll),
        (&glider, "tailplane", SPAN, Axis::Roll),
        (&glider, "tailplane", SPAN, Axis::Yaw),
        (&glider, "tailplane", CHORD, Axis::Pitch),
        (&glider, "fin", CHORD, Axis::Yaw),
        (&glider, "fin", SPAN, Axis::Pitch),
        (&twin, "engine", ["middle", "shaft"], Axis::Yaw),
        (&twin, "motor", ["middle", "shaft"], Axis::Yaw),
        (&twin, "motor", ["middle", "shaft"], Axis::Pitch),
    ];
    for (design, part, ends, axis) in cases {
        let turned = design.after(Edit::turn(part, axis, 0.2));
        assert_near(line(&turned, part, ends), rotation(axis, 0.2) * line(design, part, ends), 5.0);
    }
}

#[test]
fn a_nacelle_turns_as_one_solid_with_all_that_it_carries() {
    let before = design(&format!("{BODY}\n{NACELLE}"));
    // Each right-hand part's centre of mass and spindle, from the nacelle's nose. An engine's mass shows where its cylinder is.
    let measured = |design: &Design| {
        let (nose, airframe) = (design.point("pod", "nose"), design.assemble().unwrap());
        let centres = ["pod", "engine", "tractor", "motor", "pusher", "pack"]
            .map(|name| design.part(name).mass(&design.part(name).placements[0]).centre - nose);
        let spindles = airframe.drives.iter().map(|it| it.spindle).filter(|it| it.hub.y > 0.0);
        let mut all: Vec<DVec3> = spindles.flat_map(|it| [it.hub - nose, it.axis]).collect();
        all.extend(centres.into_iter().chain([line(design, "pack", ["back", "front"])]));
        all
    };
    assert_eq!(measured(&before).len(), 11);
    for (axis, by_rad) in Axis::ALL.into_iter().flat_map(|axis| [(axis, 0.3), (axis, -0.1)]) {
        let after = measured(&before.after(Edit::turn("pod", axis, by_rad)));
        for (found, was) in after.into_iter().zip(measured(&before)) {
            assert_near(found, rotation(axis, by_rad) * was, 0.5);
        }
    }
}

#[test]
fn a_tail_tilts_with_its_boom() {
    let boom = fuselage().put(&take("Boom"), from_the_right(900.0, 10.0));
    let tail = || from_the_right(1500.0, 10.0);
    let pitched = |design: &Design| design.after(Edit::turn("boom", Axis::Pitch, 0.1));
    let quarter_chord = |design: &Design, part: &str| {
        design.point(part, CHORD[1]).lerp(design.point(part, CHORD[0]), 0.25) - design.point("boom", "nose")
    };

    let cross = boom.put(&take("Tailplane"), tail()).put(&take("Fin"), tail());
    for (part, ends) in [("tailplane", CHORD), ("fin", SPAN)] {
        assert_near(
            line(&pitched(&cross), part, ends),
            rotation(Axis::Pitch, 0.1) * line(&cross, part, ends),
            1.0,
        );
        assert_near(
            quarter_chord(&pitched(&cross), part),
            rotation(Axis::Pitch, 0.1) * quarter_chord(&cross, part),
            0.2,
        );
    }
    // Each half of a V at 36 degrees meets the air at only cos 36 of the angle.
    let vee = pitched(&boom.put(&take("V-tail"), tail()));
    assert!((libm::acos(line(&vee, "tail", CHORD).x) - 0.1 * 0.809).abs() < 0.0005);

    let rolled = cross.after(Edit::turn("boom", Axis::Roll, 0.3));
    assert_near(line(&rolled, "fin", SPAN), rotation(Axis::Roll, 0.3) * line(&cross, "fin", SPAN), 1.0);
    assert_near(line(&rolled, "tailplane", SPAN), line(&cross, "tailplane", SPAN), 0.0);
}

#[test]
fn a_wing_takes_a_motor_with_it_in_pitch_but_not_in_sweep_or_by_a_typed_angle() {
    let glider = glider();
    let edge_mm = -glider.point("wing", SPAN[0]).lerp(glider.point("wing", SPAN[1]), 0.5).x * 1e3;
    let twin = glider.put(&take("Motor, 100 W"), from_above(edge_mm, 300.0));
    let thrust = |design: &Design| line(design, "motor", ["middle", "shaft"]);
    let pitched = twin.after(Edit::turn("wing", Axis::Pitch, 0.1));
    assert_near(thrust(&pitched), rotation(Axis::Pitch, 0.1) * thrust(&twin), 0.5);
    assert!(
        gap_m(
            &triangles(&pitched.after(Edit::delete("motor")).assemble().unwrap(), 1),
            pitched.point("motor", "back")
        ) < 0.001
    );
    for edit in [Edit::turn("wing", Axis::Yaw, 0.3), Edit::set("wing", "incidence_deg", Value::Number(6.0))] {
        assert_near(thrust(&twin.after(edit)), thrust(&twin), 0.0);
    }
}

#[test]
fn an_upper_wing_swings_on_the_lower_one_that_carries_it() {
    let wing = |name: &str, place: &str| {
        format!(
            "[parts.{name}]\nkind = 'wing'\n{place}\nairfoil = 'naca 2412'\nchord_mm = 200\npanels = [{{ span_mm = 400 }}]\n"
        )
    };
    let wings = wing("lower", "on = 'body'\nmirror = true")
        + &wing("upper", "on = 'lower'\naft_mm = -40\nup_mm = 200");
    let before = design(&format!("{BODY}\n{wings}"));
    let stagger = |design: &Design| design.point("upper", CHORD[1]) - design.point("lower", CHORD[1]);
    let after = before.after(Edit::turn("lower", Axis::Pitch, 0.17));
    assert_near(stagger(&after), rotation(Axis::Pitch, 0.17) * stagger(&before), 0.5);
}

#[test]
fn a_pair_stays_together_on_a_body_that_is_rolled_or_yawed() {
    let trainer = stock("trainer");
    let body = &trainer.layout().members[0].name;
    for (axis, key) in [(Axis::Roll, "roll_deg"), (Axis::Yaw, "yaw_deg")] {
        for edit in [Edit::turn(body, axis, -0.2), Edit::set(body, key, Value::Number(12.0))] {
            let turned = trainer.after(edit);
            for pair in ["wing", "tailplane"] {
                assert!(turned.part(pair).origin().y.abs() < 1e-4, "the {pair} has come apart");
            }
        }
    }
}

#[test]
fn an_engine_takes_its_load_with_it_and_stays_upright_as_a_pusher() {
    for right_deg in [0, 90, 175, 180] {
        let before = design(&format!(
            "{BODY}\n[parts.engine]\nkind = 'engine'\non = 'body'\ndisplacement_cu_in = 0.46\nright_thrust_deg = {right_deg}
            [parts.lead]\nkind = 'ballast'\non = 'engine'\nup_mm = 90\nright_mm = 20\nlength_mm = 30\nwidth_mm = 9\nheight_mm = 9"
        ));
        // The engine is at the datum, and its cylinder draws its centre of mass from there.
        let measured = |design: &Design| {
            let engine = design.part("engine");
            let cylinder = engine.mass(&engine.placements[0]).centre.normalize();
            [cylinder, design.part("lead").origin() * 10.0, line(design, "lead", ["back", "front"])]
        };
        assert!(measured(&before)[0].z < -0.5, "it is not upright at {right_deg} degrees");
        for axis in Axis::ALL.into_iter().filter(|axis| right_deg % 180 == 0 || *axis == Axis::Yaw) {
            let after = measured(&before.after(Edit::turn("engine", axis, 0.3)));
            for (found, was) in after.into_iter().zip(measured(&before)) {
                assert_near(found, rotation(axis, 0.3) * was, 1.0);
            }
        }
    }
}

#[test]
fn braces_stay_pinned_and_a_turn_too_far_is_refused() {
    let biplane = stock("biplane");
    let pitched = |part: &str, by_rad| biplane.edited(&Edit::turn(part, Axis::Pitch, by_rad));
    let body = &biplane.layout().members[0].name;
    let after = pitched(body, 0.2).unwrap();
    let braces: Vec<_> = biplane.layout().members.iter().filter(|it| it.pinned_to().is_some()).collect();
    assert!(!braces.is_empty());
    for Member { name, .. } in braces {
        let expected = rotation(Axis::Pitch, 0.2) * biplane.point(name, "tip");
        assert_near(after.point(name, "tip"), expected, 3.0);
        assert!(pitched(name, 0.2).unwrap_err().to_string().contains("turn what holds it"));
    }
    assert!(pitched(body, 1.0).unwrap_err().to_string().contains("incidence"));
}
