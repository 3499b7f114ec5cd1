//! The workshop, worked by mouse and keys under Xvfb.

use std::fs;

use serde_json::json;
use tipstall_airframe::Airframe;
use tipstall_store::{Kind, Library};

use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, Process, number, printed, tipstall, wait_for};
use crate::screen::{Screen, User, pixels_changed};

fn at_the_bench<'a>(screen: &'a Screen, daemon: &Daemon) -> (User<'a>, Process) {
    let mut view = screen.tipstall(&daemon.home);
    User::opens(screen, view.args(["view", &daemon.address.to_string(), "--open", "workshop"]))
}

fn daemon() -> Daemon {
    Daemon::start(&["--input", "keyboard", "--rate", "250", "--field", "flat"])
}

fn text_of(daemon: &Daemon, path: &str) -> String {
    fs::read_to_string(daemon.home.path().join(path)).unwrap_or_default()
}

#[test]
fn an_aircraft_is_built_from_an_empty_bench_with_the_mouse_and_the_autopilot_flies_it() {
    let (screen, daemon) = (Screen::start(), daemon());
    let (user, viewer) = at_the_bench(&screen, &daemon);
    let steps = [
        ["Files", "Start an empty bench"].as_slice(),
        &["Fuselage", "the bench"],
        &["Wings", "Wing", "middle of fuselage"],
        &["Tails", "Tailplane", "tail of fuselage", "Fin", "tail of fuselage"],
        &["Power", "Motor, 250 W", "nose of fuselage"],
        &["Propellers", "Propeller 10x6", "shaft of motor"],
        &["Side", "Batteries and tanks", "Battery, 3S 2200"],
    ];
    steps.concat().into_iter().for_each(|label| user.clicks(label));
    user.clicks_between(["nose of fuselage", "middle of fuselage"]);
    ["Top", "Controls", "Aileron", "skin of wing"].into_iter().for_each(|label| user.clicks(label));

    let draft = || text_of(&daemon, "workshop/unsaved-1.toml");
    let span_mm = |text: &str| text.split("span_mm = ").nth(1)?.split(',').next()?.parse::<f64>().ok();
    let built = wait_for("the ailerons", || Some(draft()).filter(|text| text.contains("aileron_deg")));
    user.drags("knob tip span", [15, 0]);
    let stretched = wait_for("a longer wing", || Some(draft()).filter(|text| span_mm(text) > Some(630.0)));
    user.drags("knob tip trailing edge", [0, 10]);
    wait_for("a wider tip", || (draft() != stretched).then_some(()));
    user.clicks("Undo");
    user.clicks("Save");
    let saved = wait_for("the file", || {
        Some(text_of(&daemon, "aircraft/new-aircraft.toml")).filter(|it| !it.is_empty())
    });
    assert_eq!((&saved, span_mm(&built)), (&stretched, Some(600.0)));
    wait_for("a clean report", || user.sees("no advice").then_some(()));
    drop(viewer);

    let scenario = "format = 1\nname = 'Maiden'\nfield = 'flat'\nlength_s = 90\nrate_hz = 250
        [[aircraft]]\nmodel = 'new-aircraft'\nlaunch = 'hand'\npilot = { task = 'circuit', height_m = 25 }";
    fs::write(daemon.home.path().join("maiden.toml"), scenario).unwrap();
    printed(tipstall(&daemon.home).args(["run", "maiden.toml", "--csv", "maiden.csv"]));
    let mut table = csv::Reader::from_path(daemon.home.path().join("maiden.csv")).unwrap();
    let rows: Vec<std::collections::BTreeMap<String, String>> =
        table.deserialize().map(Result::unwrap).collect();
    let column =
        |name: &'static str| rows[rows.len() / 3..].iter().map(move |row| row[name].parse::<f64>().unwrap());
    assert!(
        column("height_m").all(|height_m| (18.0..32.0).contains(&height_m))
            && column("damaged").all(|it| it == 0.0)
    );
    let quarters: std::collections::BTreeSet<_> =
        column("heading_deg").map(|it| (it.rem_euclid(360.0) / 90.0) as u8).collect();
    assert_eq!(quarters.len(), 4, "it did not fly a whole circuit");
}

#[test]
fn one_key_flies_it_from_where_the_pilot_stands_a_text_editor_changes_it_and_work_outlives_a_kill() {
    let (screen, daemon) = (Screen::start(), daemon());
    daemon.send(&json!({ "type": "stand", "north_m": -30, "east_m": 12, "heading_deg": 0 }));
    let (user, viewer) = at_the_bench(&screen, &daemon);
    let flown = |words: &str| wait_for(words, || (daemon.get("flight")["aircraft"] == words).then_some(()));
    user.clicks("skin of wing");
    user.types("Span", "0,8e3 mm");
    wait_for("the draft", || {
        text_of(&daemon, "workshop/trainer.toml").contains("span_mm = 763.6").then_some(())
    });
    drop(viewer);

    let (user, _viewer) = at_the_bench(&screen, &daemon);
    user.clicks("Save");
    let saved =
        Airframe::read(&Library::at(daemon.home.path()).find(Kind::Aircraft, "trainer-2").unwrap()).unwrap();
    assert!((saved.span_m() - 1.6).abs() < 0.02);
    user.presses("f");
    flown("trainer-2");
    daemon.until("the pilot's place", |ours| number(&ours["pilot_ned_m"][1]) == 12.0);
    assert!(!user.sees("Save"));

    let without_gear = saved.text.split("[parts.nose-wheel]").next().unwrap();
    fs::write(daemon.home.path().join("aircraft/trainer-2.toml"), without_gear).unwrap();
    daemon.until("the reload", |ours| ours["gear"] == json!([]));
    user.presses("Tab");
    wait_for("the bench", || (user.sees("skin of wing") && !user.sees("skin of nose-wheel")).then_some(()));
    user.clicks("Undo");
    wait_for("the wheels", || user.sees("skin of nose-wheel").then_some(()));
    user.clicks("Fly it  (F)");
    flown("trainer-3");
}

#[test]
fn the_rudder_on_the_bench_follows_the_radio() {
    let (screen, receiver) = (Screen::start(), Receiver::new());
    let daemon = Daemon::start(&["--input", &receiver.spec(), "--rate", "250", "--field", "flat"]);
    let (user, _viewer) = at_the_bench(&screen, &daemon);
    let with_rudder = |count: u16, stick: f64| {
        receiver.hold([CENTRE, CENTRE, LOW, count]);
        daemon.until("the stick", |ours| (number(&ours["sticks"]["rudder"]) - stick).abs() < 0.01);
        user.waits_frames(4);
        screen.picture()
    };
    user.clicks("Top");
    wait_for("the report", || user.sees("no advice").then_some(()));
    let centred = with_rudder(CENTRE, 0.0);
    let [left, right] = [(LOW, -1.0), (HIGH, 1.0)].map(|(count, stick)| {
        let picture = with_rudder(count, stick);
        // It is red, and its shadow is not.
        let mut moved = pixels_changed(&centred, &picture);
        moved.retain(|&[x, y]| picture[(x, y)][0] / 2 > picture[(x, y)][2]);
        assert!(moved.len() > 5, "only {} pixels changed", moved.len());
        moved.iter().map(|[x, _]| f64::from(*x)).sum::<f64>() / moved.len() as f64
    });
    // From above, with the nose up the screen, its trailing edge goes the way of the stick.
    assert!(left + 1.0 < right, "{left} is not left of {right}");
    assert!(pixels_changed(&centred, &with_rudder(CENTRE, 0.0)).is_empty());
}
