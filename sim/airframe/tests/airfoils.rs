//! Sections from names, figures and coordinate files.
#![cfg(test)]

use std::f64::consts::PI;
use std::fs;

use proptest::prelude::*;
use tipstall_airframe::{Airfoil, Airframe, Outline};
use tipstall_store::{Document, Kind, Library};

type Points = Vec<(f64, f64)>;

/// The upper and lower surfaces, from the nose, of a 12% section with 4% of parabolic camber.
fn surfaces() -> [Points; 2] {
    let point = |step: u32, side: f64| {
        let x = (1.0 - libm::cos(PI * f64::from(step) / 20.0)) / 2.0;
        (x, 0.16 * x * (1.0 - x) + side * (0.06 * 1.5 * 3_f64.sqrt() * x.sqrt() * (1.0 - x) + 0.001 * x))
    };
    [1.0, -1.0].map(|side| (0..=20).map(|step| point(step, side)).collect())
}

fn selig() -> Points {
    let [upper, lower] = surfaces();
    upper.into_iter().rev().chain(lower.into_iter().skip(1)).collect()
}

fn rows(points: impl IntoIterator<Item = (f64, f64)>, row: impl Fn(f64, f64) -> String) -> String {
    points.into_iter().map(|(x, y)| row(x, y) + "\n").collect()
}

fn plain(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    rows(points, |x, y| format!(" {x:.6} {y:.6}"))
}

fn section(text: &str) -> Result<Airfoil, String> {
    Outline::parse(text)?.airfoil()
}

/// The mean of the mean line's slope times `weight`, over the angle of thin-airfoil theory.
fn weighted_slope(airfoil: &Airfoil, weight: fn(f64) -> f64) -> f64 {
    let x = |theta: f64| (1.0 - libm::cos(theta)) / 2.0;
    let term = |step: u32| {
        let [from, to] = [step, step + 1].map(|edge| PI * f64::from(edge) / 400.0);
        let slope = (airfoil.mean_line(x(to)) - airfoil.mean_line(x(from))) / (x(to) - x(from));
        slope * weight(from.midpoint(to)) / 400.0
    };
    (0..400).map(term).sum()
}

fn zero_lift_deg(airfoil: &Airfoil) -> f64 {
    weighted_slope(airfoil, |theta| 1.0 - libm::cos(theta)).to_degrees()
}

fn moment(airfoil: &Airfoil) -> f64 {
    weighted_slope(airfoil, |theta| PI / 2.0 * (libm::cos(2.0 * theta) - libm::cos(theta)))
}

fn aircraft(wing: &str) -> String {
    format!(
        "format = 1\nname = 'Plank'\n[parts.battery]\nkind = 'battery'\ncells = 2\ncapacity_mah = 500\n\
         length_mm = 50\nwidth_mm = 20\nheight_mm = 10\n[parts.wing]\nkind = 'wing'\non = 'battery'\n\
         chord_mm = 200\n{wing}\n"
    )
}

fn read(text: &str) -> Result<Airframe, String> {
    Airframe::read(&Document::new("model.toml", text)).map_err(|problems| problems.to_string())
}

#[test]
fn naca_sections_have_their_published_shapes() {
    // Ordinates and thin-airfoil angles from Abbott and von Doenhoff, Theory of Wing Sections.
    let symmetric = Airfoil::named("NACA-0012").unwrap();
    for (x, half) in [(0.0125, 0.01894), (0.05, 0.03555), (0.3, 0.06002), (0.95, 0.00807)] {
        assert!((symmetric.half_thickness(x) - half).abs() < 4e-5, "{x}");
    }
    assert!((zero_lift_deg(&Airfoil::named("naca 2412").unwrap()) + 2.077).abs() < 0.01);
    let five = Airfoil::named("naca 23012").unwrap();
    assert!((zero_lift_deg(&five) + 1.09).abs() < 0.01);
    assert!((five.camber - 0.01838).abs() < 1e-4 && (five.camber_at - 0.15).abs() < 0.005);
    let reflexed = Airfoil::named("naca 23112").unwrap();
    assert!((reflexed.camber_at - 0.15).abs() < 0.005);
    // The reflexed lines were designed to have no pitching moment.
    assert!(moment(&five) < -0.012 && moment(&reflexed).abs() < 0.002);
}

#[test]
fn a_file_reads_alike_however_it_is_laid_out() {
    let [upper, lower] = surfaces();
    let (top, bottom) = (plain(upper.clone()), plain(lower.clone()));
    let table = rows(upper.clone(), |x, y| format!("{x} {y} {}", 0.32 * x * (1.0 - x) - y));
    let turned = |x: f64, y: f64| format!("{} {}", 0.96 * x + 0.28 * y, 0.96 * y - 0.28 * x);
    let layouts = [
        ("no title", plain(selig())),
        ("clockwise", plain(selig().into_iter().rev())),
        ("Lednicer", format!("Mine\n 21.  21.\n\n{top}\n{bottom}")),
        ("wrong counts", format!("Mine\n 20 20\nUpper\n{top}Lower\n{bottom}")),
        ("from the nose", format!("{top}{}", plain(lower.into_iter().rev()))),
        ("numeric title", format!("4412 12\n{}", plain(selig()))),
        ("bounds", format!("Mine\n-2.0 3.0 -2.6 3.4\n{}", plain(selig()))),
        ("prose", format!("Mine 12%\n{}\nSee\n1.35 with 10 of flap\n2 3\n", plain(selig()))),
        ("mean line after", format!("{}Camber line\n0 0\n0.5 0.04\n1 0\n", plain(selig()))),
        ("gaps", format!("Mine\n1.0 ......\n1.0 (0.0)\n{}1.0 0.0", plain(selig()))),
        ("millimetres", rows(selig(), |x, y| format!("{},{},0", 250.0 * x + 40.0, 250.0 * y - 7.0))),
        ("decimal commas", rows(selig(), |x, y| format!("{x:.6}\t{y:.6}").replace('.', ","))),
        ("Fortran", rows(selig(), |x, y| format!("{x:e} {y:e}").replace('e', "D").replace(" -", "-"))),
        ("side by side", table),
        ("rotated", rows(selig(), turned)),
    ];
    for (layout, text) in layouts {
        let airfoil = section(&text).unwrap_or_else(|fault| panic!("{layout}: {fault}"));
        assert!((airfoil.thickness - 0.1207).abs() < 3e-4, "{layout}: {}", airfoil.thickness);
        assert!((airfoil.camber - 0.04).abs() < 1e-3, "{layout}: {}", airfoil.camber);
        // A parabola's angle is twice its camber.
        let zero_lift = zero_lift_deg(&airfoil);
        assert!((zero_lift + 0.08_f64.to_degrees()).abs() < 0.1, "{layout}: {zero_lift}");
    }
}

#[test]
fn angles_stay_measured_from_the_files_axis() {
    let raised = section(&plain(selig().into_iter().map(|(x, y)| (x, y + 0.03 * (1.0 - x))))).unwrap();
    assert!((zero_lift_deg(&raised) + 0.11_f64.to_degrees()).abs() < 0.1);
}

#[test]
fn degenerate_shapes_are_refused_by_name() {
    let [upper, _] = surfaces();
    let shapes = [
        ("Just words".to_owned(), "0 points"),
        (plain(upper), "stops at 0%"),
        (plain(selig().into_iter().take(32)), "stops at 58%"),
        (rows(selig(), |x, _| format!("{x} 0")), "0.0% thick"),
        (rows(selig(), |x, y| format!("{y} {x}")), "no longer than it is high"),
        (rows(selig(), |x, y| format!("{x} {}", y * (1.0 - 2.0 * x))), "cross"),
        (plain(selig()).repeat(2), "doubles back"),
    ];
    for (text, cause) in shapes {
        let fault = section(&text).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn sections_and_twist_are_lofted_with_straight_lines() {
    let wing = "airfoil = { thickness_percent = 16, camber_percent = -3 }\n\
        panels = [{ span_mm = 600, tip_chord_mm = 100, sweep_deg = 2.385944, washout_deg = 4, \
        tip_airfoil = 'naca 0012', tip_thickness_percent = 8 }]";
    for strip in read(&aircraft(wing)).unwrap().strips {
        let out = strip.quarter_chord.y / 0.6;
        assert!((strip.airfoil.thickness * strip.chord_m - (0.032 - 0.024 * out)).abs() < 2e-5);
        assert!((strip.airfoil.camber * strip.chord_m + 0.006 * (1.0 - out)).abs() < 2e-5);
        assert!((strip.forward.z * strip.chord_m - 0.1 * libm::sin(4_f64.to_radians()) * out).abs() < 2e-5);
    }
}

#[test]
fn an_aircraft_carries_its_coordinate_files_with_it() {
    let home = tempfile::tempdir().unwrap();
    let (path, root) = (home.path().join("plank.toml"), home.path().join("ROOT.DAT"));
    fs::create_dir(home.path().join("airfoils")).unwrap();
    fs::write(&root, [b"Profil \xe9pais\r\n", plain(selig()).as_bytes()].concat()).unwrap();
    fs::write(home.path().join("airfoils/tip.dat"), rows(selig(), |x, y| format!("{x} {}", y / 2.0)))
        .unwrap();
    let library = Library::at(home.path());
    let wing = aircraft("airfoil = 'Root.dat'\npanels = [{ span_mm = 600, tip_airfoil = 'tip.dat' }]");
    for text in [wing.clone(), format!("Airfoils = {{}}\n{wing}")] {
        fs::write(&path, text).unwrap();
        let here = Airframe::read(&library.find(Kind::Aircraft, path.to_str().unwrap()).unwrap()).unwrap();
        let there = read(&here.text).unwrap();
        assert!(here.strips.iter().zip(&there.strips).all(|(a, b)| a.airfoil == b.airfoil));
        assert!(
            here.strips[0].airfoil.thickness > 0.11 && here.strips.last().unwrap().airfoil.thickness < 0.07
        );
    }
    assert!((Airfoil::find(&library, "TIP.dat").unwrap().thickness - 0.06).abs() < 0.001);
    assert!(Airfoil::find(&library, "none.dat").unwrap_err().to_string().contains("there is no `none.dat`"));

    let sent = aircraft(&format!("airfoil = '{}'\npanels = [{{ span_mm = 600 }}]", root.display()));
    assert!(read(&sent).unwrap_err().contains("cannot be opened for text that is not in a file"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_finite_section(
        damage in prop::collection::vec((0..41_usize, -2..12, -3..3), 0..6),
        kept in 0..=41_usize,
    ) {
        let mut points = selig();
        for (index, x, y) in damage {
            points[index] = (f64::from(x) / 10.0, f64::from(y) / 20.0);
        }
        for text in [plain(points.clone()), plain(points.into_iter().take(kept))] {
            if let Ok(airfoil) = section(&text) {
                prop_assert!((zero_lift_deg(&airfoil) + airfoil.camber + airfoil.half_thickness(0.01)).is_finite());
            }
        }
    }
}

#[test]
fn a_6_series_name_is_not_mistaken_for_a_five_digit_one() {
    for name in ["naca 64-012", "NACA 63012", "naca 64a010", "naca 65-2-215"] {
        assert!(Airfoil::named(name).unwrap_err().contains(".dat"), "{name}");
    }
    assert!(Airfoil::named("naca 6409").is_ok());
}
