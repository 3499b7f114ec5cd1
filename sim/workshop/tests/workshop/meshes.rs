//! Parts from glTF files: one from Blender, and others that are written here.

use std::fs;
use std::path::Path;

use glam::DVec3;
use tempfile::TempDir;
use tipstall_airframe::{Airframe, Strip};
use tipstall_store::{Document, Library};
use tipstall_workshop::{Design, Edit, Entry, Hand, Value};

use crate::rig::*;

const FROM_BLENDER: &[u8] = include_bytes!("../../../../examples/parts/winged-pod.glb");
const PACK: &str = "[parts.pack]\nkind = 'battery'\ncells = 2\ncapacity_mah = 500\nlength_mm = 50\nwidth_mm = 20\nheight_mm = 10";

pub(crate) fn pod() -> Hand {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/parts/winged-pod.toml");
    let mut hand = Hand::of(&Entry::read(&Library::stock().open(&path).unwrap()).unwrap());
    hand.grip = hand.grips().into_iter().find(|grip| grip.point == "nose");
    hand
}

/// An aircraft of a battery and the mesh in `name`, with `more` keys.
fn with_mesh(name: &str, files: &[(&str, &[u8])], more: &str) -> Result<Airframe, String> {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let text = format!(
        "format = 1\nname = 'Test'\n{PACK}\n[parts.own]\nkind = 'mesh'\non = 'pack'\nfile = '{name}'\n{more}"
    );
    fs::write(folder.path().join("test.toml"), text).unwrap();
    Airframe::read(&Library::stock().open(&folder.path().join("test.toml")).unwrap())
        .map_err(|why| why.to_string())
}

/// A right tetrahedron of 100 mm, whose sparse morph target takes its apex to 200. Its buffer is `corner.bin`.
fn tetrahedron(more_nodes: &str) -> (String, Vec<u8>) {
    let places =
        [0.0, 0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 0.1, 0.0, 0.1, 0.0_f32].map(f32::to_le_bytes);
    let buffer = [places.as_flattened(), &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 2]].concat();
    let children: Vec<usize> = (1..=more_nodes.matches("name").count()).collect();
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0, "children": {children:?}}}{more_nodes}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1, "targets": [{{"POSITION": 2}}]}}]}}],
        "buffers": [{{"uri": "corner.bin", "byteLength": 73}}], "bufferViews": [{{"buffer": 0, "byteLength": 73}}],
        "accessors": [
            {{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [0.1, 0.1, 0.1]}},
            {{"bufferView": 0, "byteOffset": 60, "componentType": 5121, "count": 12, "type": "SCALAR"}},
            {{"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {{"count": 1,
              "indices": {{"bufferView": 0, "byteOffset": 72, "componentType": 5121}}, "values": {{"bufferView": 0, "byteOffset": 48}}}}}}]}}"#
    );
    (json, buffer)
}

fn of_json(json: &str, more: &str) -> Result<Airframe, String> {
    with_mesh("Corner.GLTF", &[("corner.gltf", json.as_bytes()), ("corner.bin", &tetrahedron("").1)], more)
}

#[test]
fn blenders_empties_are_points_and_corners_and_its_shape_keys_are_tweaks() {
    let design = Design::default()
        .put(&pod(), from_above(0.0, 0.0))
        .put(&take("Battery, 2S 800"), from_the_right(200.0, 0.0));
    let names: Vec<String> = design.tweaks("pod").unwrap().into_iter().map(|it| it.name).collect();
    assert_eq!(names.len(), 2);
    let area_m2 = |design: &Design| design.assemble().unwrap().strips.iter().map(Strip::area_m2).sum::<f64>();
    assert_near(design.point("pod", "top"), at(100.0, 0.0, 25.0), 0.01);
    assert!((area_m2(&design) - 0.12 * 0.06).abs() < 1e-6);

    let morphed = design.tweak("pod", "long", 1.0).tweak("pod", "wide-span", 0.5);
    assert_near(morphed.point("pod", "tail"), at(300.0, 0.0, 0.0), 0.01);
    assert_near(morphed.point("battery", "front"), at(300.0, 0.0, 0.0), 0.1);
    assert!((area_m2(&morphed) / (0.18 * 0.09) - 1.0).abs() < 0.01);
    let airframe = morphed.assemble().unwrap();
    assert!(
        airframe
            .strips
            .iter()
            .all(|it| it.quarter_chord.y > 0.02 && it.normal.abs_diff_eq(DVec3::NEG_Z, 1e-6))
    );
    assert!(airframe.segments[0].hulls.len() > 1);
}

#[test]
fn a_mesh_travels_in_the_aircrafts_own_text_and_leaves_with_its_last_part() {
    let design = stock("trainer").put(&pod(), from_above(330.0, 300.0)).put(&pod(), from_above(330.0, 500.0));
    assert_eq!(design.text().matches("[meshes.").count(), 1);
    let (here, elsewhere) =
        (design.assemble().unwrap(), Airframe::read(&Document::new("sent", design.text())).unwrap());
    let sideways = |it: &Airframe| it.mass().kg * it.mass().centre.y;
    assert!(
        here.mass() == elsewhere.mass()
            && (sideways(&here) - sideways(&stock("trainer").assemble().unwrap())).abs() < 1e-9
            && here.strips.len() > 40
    );
    let bare = ["pod", "pod-2"].into_iter().fold(design, |it, part| it.after(Edit::delete(part)));
    assert_eq!(bare.text(), stock("trainer").text());
    assert!(stock("trainer").edited(&Edit::set("wing", "kind", Value::Text("mesh".into()))).is_err());
}

#[test]
fn a_tetrahedron_has_its_textbook_mass_when_blended_scaled_and_mirrored() {
    let airframe =
        of_json(&tetrahedron("").0, "mirror = true\nscale_percent = 200\ntweaks = { target-1_percent = 50 }")
            .unwrap();
    let ([a, b, c], own) = ([0.2, 0.3, 0.2], &airframe.segments[1..]);
    let skin_m2 = (a * b + b * c + c * a + DVec3::new(a * b, b * c, c * a).length()) / 2.0;
    for segment in own {
        assert!((segment.mass.kg / (40.0 * a * b * c / 6.0 + 0.09 * skin_m2) - 1.0).abs() < 1e-6);
    }
    // glTF's +X is to the left, +Y up and +Z ahead.
    assert!(own[0].hulls[0].iter().any(|it| it.abs_diff_eq(at(0.0, -200.0, 0.0), 1e-6)));
    assert!(own[1].hulls[0].iter().any(|it| it.abs_diff_eq(at(0.0, 0.0, 300.0), 1e-6)));
}

#[test]
fn what_is_wrong_with_a_mesh_is_said_with_its_remedy() {
    let empty =
        |name: &str, x: f64, z: f64| format!(r#", {{"name": "{name}", "translation": [{x}, 0, {z}]}}"#);
    let backwards = [
        ("root leading", 0.0, 0.0),
        ("root trailing", 0.0, 0.1),
        ("tip leading", 0.1, 0.0),
        ("tip trailing", 0.1, 0.1),
    ];
    let backwards: String = backwards.map(|(name, x, z)| empty(&format!("Lift {name}"), x, z)).concat();
    let (plain, huge) = (tetrahedron("").0, tetrahedron("").0.replace("\"count\": 12", "\"count\": 900000"));
    let crowd: String =
        (0..60).map(|it| format!("[parts.p{it}]\nkind = 'mesh'\non = 'pack'\nfile = 'pod.glb'\n")).collect();
    let refusals = [
        (
            of_json(&tetrahedron(&empty("lift_tip_leading", 0.0, 0.0)).0, ""),
            "add an empty called `lift root leading`",
        ),
        (of_json(&tetrahedron(&empty("lift.corner", 0.0, 0.0)).0, ""), "names no corner"),
        (of_json(&tetrahedron(&backwards).0, ""), "the nose is toward +Z"),
        (of_json(&tetrahedron(&backwards.replace("[0.1,", "[9,")).0, ""), "far beyond the mesh"),
        (with_mesh("pod.glb", &[("pod.glb", FROM_BLENDER)], &crowd), "over 20000 triangles"),
        (of_json(&plain, "scale_percent = 10000"), "glTF is in metres"),
        (of_json(&plain, "tweaks = { taget-1_percent = 5 }"), "did you mean `target-1_percent`"),
        (of_json(&plain.replace("\"children\": []", "\"children\": [0]"), ""), "the limit"),
        (of_json(&huge, ""), "over 5000 triangles"),
        (with_mesh("corner.gltf", &[("corner.gltf", plain.as_bytes())], ""), "there is no `corner.bin`"),
        (with_mesh("pod.glb", &[("pod.glb", &FROM_BLENDER[..3000])], ""), "cut short"),
        (with_mesh("pod.stl", &[], ""), "name a .glb or .gltf file"),
    ];
    for (outcome, words) in refusals {
        let why = outcome.map(drop).expect_err(words);
        assert!(why.contains(words), "{why}");
    }
}

#[test]
fn no_number_in_a_gltf_file_and_no_spoilt_byte_causes_a_panic() {
    let json = tetrahedron("").0;
    let is_digit = |at: usize| json.as_bytes()[at].is_ascii_digit();
    let (mut read, mut refused) = (0, 0);
    let mut count = |outcome: Result<Airframe, String>| match outcome {
        Ok(airframe) => {
            read += usize::from(airframe.mass().kg.is_finite() && !airframe.appearance().skins.is_empty())
        }
        Err(_) => refused += 1,
    };
    for start in (1..json.len()).filter(|at| is_digit(*at) && !is_digit(at - 1)) {
        let end = (start..).find(|at| !is_digit(*at)).unwrap();
        for number in ["0", "1", "2", "5", "77", "5125", "4294967295", "18446744073709551615", "1e39"] {
            count(of_json(&[&json[..start], number, &json[end..]].concat(), ""));
        }
    }
    for at in (0..24).chain((24..FROM_BLENDER.len()).step_by(61)) {
        let mut bytes = FROM_BLENDER.to_vec();
        bytes[at] = [0, b'9', 0x7f, 0xff][at % 4];
        count(with_mesh("pod.glb", &[("pod.glb", &bytes)], ""));
    }
    assert!(read > 100 && refused > 100, "{read} read and {refused} refused");
}
