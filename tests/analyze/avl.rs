//! The lattice against AVL 3.52 (Drela and Youngren). Beside each shape in `avl/` is what AVL gave
//! for it. The lattice's form was chosen with those in `chosen/` in view, and not those in `unseen/`.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tipstall_plot::Chart;

use crate::{json, number};

const DERIVATIVES: [&str; 10] = ["CL", "CLa", "CYb", "Clb", "Cnb", "Clp", "Cnp", "Cmq", "Clr", "Cnr"];
const CONTROLS: [(&str, &str); 4] =
    [("aileron", "Cl"), ("aileron", "Cn"), ("elevator", "Cm"), ("rudder", "Cn")];
/// Smaller figures are judged against this, and those under two fifths of it only by the worst case.
const FLOOR: f64 = 0.05;

fn shapes(set: &str) -> Vec<PathBuf> {
    let folder =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/analyze/avl").join(set)).unwrap();
    let mut paths: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "avl");
    paths.sort();
    paths
}

#[test]
fn the_derivatives_are_as_close_to_avls_as_the_docs_say() {
    compare("chosen", (127, 129), 0.165, 0.0085);
    compare("unseen", (146, 154), 0.215, 0.0105);
}

fn compare(set: &str, (least_close, count): (usize, usize), most_error: f64, most_neutral: f64) {
    // Each is AVL's figure, and our error as a share of it.
    let (mut errors, mut drags, mut neutral) = (Vec::new(), Vec::new(), 0.0_f64);
    for path in shapes(set) {
        let theirs: Value =
            serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
        let ours = json(&[
            "aircraft",
            path.to_str().unwrap(),
            "--inviscid",
            "--alpha",
            &theirs["alpha_deg"].to_string(),
        ]);
        let controls = CONTROLS.map(|(name, axis)| format!("/controls/{name}/{axis}"));
        for key in DERIVATIVES.map(|name| format!("/{name}")).iter().chain(&controls) {
            let Some(wanted) = theirs.pointer(key).map(number) else { continue };
            let error =
                (number(ours.pointer(key).unwrap()) - wanted) * wanted.signum() / wanted.abs().max(FLOOR);
            errors.push((wanted.abs(), error));
        }
        let drag = number(&theirs["CDi_near_field"]);
        drags.push((drag, number(&ours["CDi"]) / drag - 1.0));
        let off_m = number(&ours["neutral_point_x_m"]) - number(&theirs["neutral_point_x"]);
        neutral = neutral.max(off_m.abs() / number(&theirs["chord_m"]));
    }
    let worst = errors.iter().chain(&drags).map(|(_, error)| error.abs()).fold(0.0, f64::max);
    errors.retain(|(size, _)| *size > 0.4 * FLOOR);
    let sizes: Vec<f64> = errors.iter().chain(&drags).map(|(_, error)| error.abs()).collect();
    let (close, mean) =
        (sizes.iter().filter(|size| **size <= 0.1).count(), sizes.iter().sum::<f64>() / sizes.len() as f64);
    let [mean, worst_percent, neutral_percent] = [mean, worst, neutral].map(|share| 100.0 * share);
    println!(
        "{close} of {} within 10%, mean {mean:.1}%, worst {worst_percent:.0}%, neutral point {neutral_percent:.1}%",
        sizes.len()
    );
    assert!(sizes.len() == count && close >= least_close && worst <= most_error && neutral <= most_neutral);

    if let Some(folder) = std::env::var_os("TIPSTALL_PLOTS").filter(|_| set == "unseen") {
        let chart = |label, points: &[(f64, f64)], scale: fn(f64) -> f64| {
            Chart::new(label, "Error (%)")
                .dots("", points.iter().map(|(size, error)| (scale(*size), 100.0 * error)))
        };
        let charts = [
            chart("Size of AVL's derivative (power of ten)", &errors, libm::log10),
            chart("AVL's induced drag coefficient", &drags, |size| size),
        ];
        let page = tipstall_plot::svg("The twelve unseen shapes against AVL", &charts).unwrap();
        std::fs::write(Path::new(&folder).join("avl.svg"), page).unwrap();
    }
}
