//! Packages that are as they should be.

use std::fs;

use serde_json::{Value, json};
use tipstall_store::Kind;

use super::club::{Machine, serve, stock};
use crate::rig::{Daemon, number};

/// With `site/` for what the club publishes.
fn author() -> Machine {
    let author = Machine::new();
    let pod = "\n[parts.pod]\nkind = 'mesh'\non = 'fuselage'\naft_mm = 200\nup_mm = -90\nfile = 'winged-pod.glb'\nscale_percent = 40\n";
    author.write(
        "work/Cub.toml",
        stock(Kind::Aircraft, "trainer").replace("\"Trainer\"", "\"Club Cub\"") + pod,
    );
    author.write("work/winged-pod.glb", include_bytes!("../../../examples/parts/winged-pod.glb"));
    author.write("work/winged-pod.toml", include_bytes!("../../../examples/parts/winged-pod.toml"));
    author.write("work/meadow.toml", stock(Kind::Field, "flat").replace("Flat field", "Meadow"));
    author.write(
        "work/cub-landing.toml",
        stock(Kind::Lesson, "landing").replace("\"trainer\"", "\"cub\"").replace("\"club\"", "\"meadow\""),
    );
    author
}

#[test]
fn a_package_goes_from_pack_through_an_index_into_a_clean_home_and_flies() {
    let (author, pilot) = (author(), Machine::new());
    author
        .json("pack work/meadow.toml work/winged-pod.toml --name site --version 1.2 --index site/index.toml");
    author.refuses(
        "pack work/Cub.toml work/cub-landing.toml --index site/index.toml",
        "`meadow` cannot be opened",
    );
    author.json("packages install site/site-1.2.0.zip");
    author.json("pack work/Cub.toml work/cub-landing.toml --needs site@1.1 --index site/index.toml");
    let (address, _) = serve(&author.path("site"));
    assert_eq!(
        pilot.json(&format!("packages list --index {address}/index.toml"))["packages"][0]["name"],
        "cub"
    );

    let outcome = pilot.json(&format!("packages install Cub --index {address}/index.toml"));
    assert_eq!(
        (&outcome["installed"][1]["parts"], pilot.installed()),
        (&json!(["winged-pod"]), vec!["cub 1.0.0".to_owned(), "site 1.2.0".to_owned()])
    );
    let mass =
        |machine: &Machine, name: &str| machine.json(&format!("analyze aircraft {name}"))["mass_kg"].clone();
    assert!(mass(&pilot, "cub").is_number() && mass(&pilot, "cub") == mass(&author, "work/Cub.toml"));
    let parts = tipstall_store::Library::at(pilot.0.path()).names(Kind::Part);
    assert!(parts.contains(&"winged-pod".to_owned()));

    let daemon = Daemon::start_in(
        pilot.0,
        &["--input", "keyboard", "--aircraft", "cub", "--field", "meadow", "--launch", "air"],
    );
    let catalogue = daemon.get("catalogue");
    let package_of = |kind: &str, name: &str| {
        let listings = catalogue[kind].as_array().unwrap().iter().map(|it| it.get("listing").unwrap_or(it));
        listings.filter(|it| it["name"] == name).map(|it| it["package"].clone()).collect::<Vec<Value>>()
    };
    assert_eq!(
        [package_of("aircraft", "cub"), package_of("fields", "meadow"), package_of("lessons", "cub-landing")],
        [["cub"], ["site"], ["cub"]]
    );
    daemon.let_ticks_pass(2000);
    let ours = daemon.ours();
    assert!(
        number(&ours["airspeed_m_s"]) > 9.0
            && number(&ours["height_above_ground_m"]) > 80.0
            && ours["damaged"] == false
    );
    daemon.send(&json!({ "type": "set_lesson", "name": "cub-landing" }));
}

#[test]
fn an_update_takes_the_newest_versions_that_go_together_and_a_removal_leaves_nothing_needed_behind() {
    let (author, pilot) = (author(), Machine::new());
    let publish = |words: &str| author.json(&format!("pack {words} --index site/index.toml"));
    publish("work/meadow.toml --version 1");
    publish("work/Cub.toml --needs meadow@1");
    let (address, _) = serve(&author.path("site"));
    pilot.json(&format!("packages install cub --index {address}/index.toml"));

    ["work/meadow.toml --version 1.10", "work/meadow.toml --version 1.9", "work/meadow.toml --version 2"]
        .into_iter()
        .for_each(|words| _ = publish(words));
    publish("work/Cub.toml --version 1.1 --needs nowhere");
    pilot.json("packages update");
    assert_eq!(pilot.installed(), ["cub 1.0.0", "meadow 1.10.0"]);
    pilot.refuses(
        "packages install meadow@2",
        "cub 1.0.0 needs `meadow` ^1, which does not go with meadow 2.0.0",
    );
    pilot.refuses("packages install cub@1.1", "cub 1.1.0 needs `nowhere`, which no index offers");
    publish("work/Cub.toml --version 2 --needs meadow@2");
    pilot.json("packages update cub");
    assert_eq!(pilot.installed(), ["cub 2.0.0", "meadow 2.0.0"]);
    assert_eq!(pilot.json("packages update"), json!({ "installed": [], "removed": [] }));

    pilot.refuses("packages remove meadow", "cub 2.0.0 needs `meadow` ^2: remove both");
    pilot.refuses("packages remove club", "no package called `club`");
    pilot.json("packages remove Meadow cub");
    assert!(pilot.files().keys().all(|path| !path.to_string_lossy().contains("cub")));
    pilot.refuses("analyze aircraft cub", "cub");
    author
        .refuses("pack work/Cub.toml --version 2 --index site/index.toml", "give this one a later --version");
}

#[test]
fn one_from_a_file_or_an_address_is_updated_from_there_and_a_damaged_one_is_mended() {
    let (author, pilot) = (author(), Machine::new());
    let sum = author.json("pack work/Cub.toml --out site/cub.zip")["sha256"].take();
    assert_eq!(author.json("pack work/Cub.toml --out again.zip")["sha256"], sum);
    let (address, _) = serve(&author.path("site"));
    pilot.json(&format!(
        "packages install {address}/cub.zip --sha256 {}",
        sum.as_str().unwrap().to_uppercase()
    ));
    author.json("pack work/Cub.toml --version 1.0.1 --out site/cub.zip");
    pilot.json("packages update");
    assert_eq!(pilot.installed(), ["cub 1.0.1"]);

    for lost in ["cub.toml", "package.toml"] {
        fs::remove_file(pilot.files().into_keys().find(|path| path.ends_with(lost)).unwrap()).unwrap();
        pilot.json(&format!("packages install {}", author.path("site/cub.zip").display()));
        assert!(pilot.installed() == ["cub 1.0.1"] && pilot.json("analyze aircraft cub").is_object());
    }
}

#[test]
fn a_package_stays_with_the_index_that_it_came_from_and_is_mended_from_there() {
    let (author, pilot) = (author(), Machine::new());
    author.json("pack work/Cub.toml --index ours/index.toml");
    author.json("pack sport --name cub --version 9 --index theirs/index.toml");
    author.json("pack work/meadow.toml --index theirs/index.toml");
    let install = |name: &str, club: &str| {
        pilot.json(&format!("packages install {name} --index {}/index.toml", author.path(club).display()))
    };
    install("cub", "ours");
    install("meadow", "theirs");
    fs::write(pilot.files().into_keys().find(|path| path.ends_with("cub.toml")).unwrap(), "spoilt").unwrap();
    pilot.json("packages install cub");
    assert!(pilot.json("analyze aircraft cub").is_object());

    fs::remove_dir_all(author.path("ours")).unwrap();
    pilot.json("packages update");
    assert_eq!(pilot.installed(), ["cub 1.0.0", "meadow 1.0.0"]);
    install("cub", "theirs");
    assert_eq!(pilot.installed(), ["cub 9.0.0", "meadow 1.0.0"]);
}
