//! `tipstall import`.

use std::fs;

use tempfile::TempDir;
use tipstall_airframe::Airframe;
use tipstall_store::{Kind, Library};

use crate::rig::tipstall;

const PLANK: &str = "Plank\n0\n0 0 0\n2400 20 120\n4 0 0\nSURFACE\nWing\n8 1\nYDUPLICATE\n0\nNOWAKE\n\
    SECTION\n0 0 0 20 0\nSECTION\n0 60 0 20 0\n";

#[test]
fn it_writes_an_aircraft_and_replaces_one_only_when_forced() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("plank.avl"), PLANK).unwrap();
    let run = |options: &[&str]| {
        let output = tipstall(&home).args(["import", "plank.avl"]).args(options).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    let span_mm = || {
        let file = Library::stock().find(Kind::Aircraft, home.path().join("plank.toml").to_str().unwrap());
        (Airframe::read(&file.unwrap()).unwrap().span_m() * 1e3).round()
    };

    let (succeeded, log) = run(&["--unit", "cm"]);
    assert!(succeeded && log.contains("plank.avl:11: NOWAKE is not modelled"), "{log}");
    let (succeeded, log) = run(&["--out", "plank.toml"]);
    assert!(!succeeded && log.contains("--force"), "{log}");
    assert_eq!(span_mm(), 1200.0);
    assert!(run(&["--force"]).0);
    assert_eq!(span_mm(), 3048.0);
}
