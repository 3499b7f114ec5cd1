//! `tipstall analyze`, as a user or a script runs it.
#![cfg(test)]

mod avl;

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

fn analyze(arguments: &[&str]) -> Output {
    let home = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tipstall"));
    command.env("TIPSTALL_HOME", home.path()).arg("analyze").args(arguments).output().unwrap()
}

fn json(arguments: &[&str]) -> Value {
    let output = analyze(&[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_subject_prints_a_table_and_draws_a_plot() {
    let folder = TempDir::new().unwrap();
    let plot = folder.path().join("plot.svg");
    for (arguments, printed, drawn) in [
        (["aircraft", "trainer"], "Static margin", "Glide ratio"),
        (["airfoil", "NACA 2412"], "12.0% thick, with 2.0% camber at 40%", "Moment coefficient"),
        (["prop", "10X4,7"], "10x4.7 propeller at 6000 rpm", "Efficiency"),
    ] {
        let output = analyze(&[&arguments[..], &["--plot", plot.to_str().unwrap()]].concat());
        assert!(String::from_utf8_lossy(&output.stdout).contains(printed), "{output:?}");
        assert!(std::fs::read_to_string(&plot).unwrap().contains(drawn));
    }
}

#[test]
fn the_json_has_the_documented_keys_and_ranges() {
    let airfoil = json(&["airfoil", "naca0012", "--re", "100k"]);
    let alphas: Vec<f64> =
        airfoil["points"].as_array().unwrap().iter().map(|it| number(&it["alpha_deg"])).collect();
    assert!(
        (number(&airfoil["thickness"]) - 0.12).abs() < 1e-3 && alphas.len() == 721 && alphas[720] == 180.0
    );

    let propeller = json(&["prop", "10x7", "--family", "sport", "--rpm", "7,000"]);
    let points = propeller["points"].as_array().unwrap();
    assert!(number(&points[0]["j"]) == 0.0 && number(&points[points.len() - 1]["ct"]) < 0.0);

    let glider = json(&["aircraft", "thermal-glider", "--alpha", "-2"]);
    assert!(glider["envelope"]["top_speed_m_s"].is_null() && glider["trim"]["unbalanced"].is_null());
    assert!(number(&glider["controls"]["elevator"]["Cm"]) > 0.0 && number(&glider["alpha_deg"]) == -2.0);
}

#[test]
fn bad_input_is_refused_with_its_remedy() {
    let folder = TempDir::new().unwrap();
    let brick = folder.path().join("brick.toml");
    let parts =
        "{ kind = 'battery', cells = 1, capacity_mah = 90, length_mm = 9, width_mm = 9, height_mm = 9 }";
    std::fs::write(&brick, format!("format = 1\nname = 'Brick'\nparts.battery = {parts}")).unwrap();
    for (arguments, remedy) in [
        (&["aircraft", "concorde"][..], "use one of aerobat, biplane"),
        (&["aircraft", brick.to_str().unwrap()], "has no wing"),
        (&["aircraft", "trainer", "--alpha", "nan"], "from -90 to 90"),
        (&["airfoil", "clark"], "naca 2412"),
        (&["prop", "10"], "as in 10x4.7"),
        (&["prop", "100x7"], "diameter"),
        (&["prop", "10x7", "--plot", "notes.txt"], "ends in .svg"),
    ] {
        let output = analyze(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(remedy), "{arguments:?}: {message}");
    }
}
