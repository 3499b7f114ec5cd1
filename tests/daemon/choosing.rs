//! Changing the aircraft, the field, the weather and the tuning while the daemon runs.

use std::fs;

use nix::sys::signal::Signal;
use serde_json::json;
use tempfile::TempDir;
use tipstall_link::{Peer, connect};
use tipstall_protocol::{Command, Frame, Happening, ToViewer};

use crate::rig::{Daemon, number};

const LIGHT: [&str; 4] = ["--input", "keyboard", "--rate", "250"];

fn start(home: TempDir, options: &[&str]) -> Daemon {
    Daemon::start_in(home, &[&LIGHT, options].concat())
}

fn flat() -> Daemon {
    start(TempDir::new().unwrap(), &["--field", "flat"])
}

fn stop(mut daemon: Daemon) -> TempDir {
    daemon.process.signal(Signal::SIGTERM);
    assert!(daemon.process.ended().success());
    daemon.home
}

fn choose(daemon: &Daemon, what: &str, name: &str) {
    daemon.send(&json!({ "type": format!("set_{what}"), "name": name }));
}

fn tuned(daemon: &Daemon, key: &str) -> f64 {
    let rows = daemon.get("flight")["tuning"]["rows"].take();
    number(&rows.as_array().unwrap().iter().find(|row| row["key"] == key).unwrap()["value"])
}

async fn until<T>(peer: &Peer, pick: impl Fn(ToViewer) -> Option<T>) -> T {
    loop {
        if let Some(found) = pick(peer.receive().await.unwrap()) {
            return found;
        }
    }
}

#[test]
fn every_listed_aircraft_and_field_can_be_chosen_and_the_aids_and_the_pause_are_kept() {
    let daemon = flat();
    ["pause", "toggle_forgiving", "toggle_auto_reset"]
        .into_iter()
        .for_each(|command| daemon.command(command));
    let catalogue = daemon.get("catalogue");
    for (what, list, least) in [("aircraft", "aircraft", 13), ("field", "fields", 6)] {
        let listings = catalogue[list].as_array().unwrap();
        assert!(listings.len() >= least);
        for listing in listings {
            choose(&daemon, what, listing["name"].as_str().unwrap());
            let (state, ours) = (daemon.get("state"), daemon.ours());
            assert_eq!(daemon.get("flight")[what], listing["name"]);
            assert!(state["paused"] == true && ours["damage"]["forgiving"] == true, "{listing}");
            assert_eq!(ours["start"]["auto_reset_s"], 3.0);
            assert_eq!(ours["in_hand"], ours["gear"].as_array().unwrap().is_empty(), "{listing}");
        }
    }
}

#[test]
fn a_path_a_faulty_file_or_impossible_weather_is_refused_and_the_flight_goes_on() {
    let daemon = flat();
    let (before, folder) = (daemon.get("flight"), daemon.home.path().join("aircraft"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("bent.toml"), "format = 1\nname = 'Bent'\nwings = 2").unwrap();
    fs::write(daemon.home.path().join("loose.toml"), include_str!("../../configs/aircraft/sport.toml"))
        .unwrap();
    for (command, remedy) in [
        (json!({ "type": "set_aircraft", "name": "./loose.toml" }), "use one of bent, aerobat"),
        (json!({ "type": "set_aircraft", "name": "Bent" }), "wings"),
        (json!({ "type": "set_field", "name": "moon" }), "use one of club"),
        (json!({ "type": "set_weather", "wind_m_s": 3, "cloud_percent": 140 }), "give from 0 to 100"),
        (json!({ "type": "set_weather", "rain": 3 }), "no `rain`"),
        (json!({ "type": "tune", "key": "parts.wing.chord_mm", "value": -5 }), "chord"),
        (json!({ "type": "throw", "heading_deg": 0, "pitch_deg": 0, "effort": 1 }), "pick it up first"),
    ] {
        let why = daemon.refusal(&command);
        assert!(why.contains(remedy), "{why}");
    }
    assert_eq!(daemon.get("flight"), before);
    daemon.let_ticks_pass(10);
}

#[test]
fn a_new_wind_blows_at_once_with_no_reset() {
    let daemon = flat();
    daemon.send(&json!({ "type": "set_weather", "wind_m_s": 4, "from_deg": 90, "turbulence_percent": 0, "gusts_percent": 0 }));
    let ours = daemon.until("an east wind", |ours| number(&ours["wind_ned_m_s"][1]) < -1.0);
    assert!(number(&ours["wind_ned_m_s"][0]).abs() < 1e-6 && ours["resets"] == 0, "{ours}");
}

#[tokio::test]
async fn one_viewers_tuning_reaches_another_and_a_refusal_reaches_the_asker() {
    let daemon = flat();
    let (asker, other) = (connect(daemon.address).await.unwrap(), connect(daemon.address).await.unwrap());
    let tune = |value| Command::Tune { key: "parts.battery.aft_mm".to_owned(), value };
    asker.send(&tune(1e9)).await.unwrap();
    let why = until(&asker, |it| if let ToViewer::Refused { why } = it { Some(why) } else { None }).await;
    assert!(why.contains("aft"), "{why}");
    asker.send(&tune(171.0)).await.unwrap();
    let is_tuned = |it| matches!(it, ToViewer::Welcome(it) if it.aircraft[0].text.contains("aft_mm = 171"));
    until(&other, |it| is_tuned(it).then_some(())).await;
}

#[tokio::test]
async fn a_viewer_is_sent_the_new_field_with_frames_to_match_and_then_its_events() {
    let daemon = flat();
    let peer = connect(daemon.address).await.unwrap();
    peer.send(&Command::SetField { name: "club".to_owned() }).await.unwrap();
    let staging = until(&peer, |it| match it {
        ToViewer::Welcome(welcome) if welcome.field_name == "club" => Some(welcome.staging),
        _ => None,
    })
    .await;
    let mut updates = peer.updates();
    while updates.next::<Frame>().await.unwrap().staging != staging {}

    daemon.send(&json!({ "type": "set_launch", "launch": "hand" }));
    daemon.send(&json!({ "type": "throw", "heading_deg": 90, "pitch_deg": -60, "effort": 1 }));
    let events =
        until(&peer, |it| if let ToViewer::Events { events } = it { Some(events) } else { None }).await;
    assert!(matches!(&events[0].what, Happening::Contact(it) if it.against == "ground"), "{events:?}");
}

#[test]
fn tuning_outlasts_a_look_at_another_aircraft_and_once_saved_a_restart() {
    let (daemon, key) = (flat(), "parts.battery.aft_mm");
    daemon.send(&json!({ "type": "tune", "key": key, "value": 171 }));
    choose(&daemon, "aircraft", "sport");
    choose(&daemon, "aircraft", "trainer");
    assert_eq!(tuned(&daemon, key), 171.0);
    daemon.command("revert_tuning");
    assert_eq!(tuned(&daemon, key), 150.0);
    daemon.send(&json!({ "type": "tune", "key": key, "value": 162 }));
    daemon.command("save_tuning");
    assert_eq!(tuned(&start(stop(daemon), &["--field", "flat"]), key), 162.0);
}

#[test]
fn choices_are_remembered_when_asked_and_an_option_given_once_is_not() {
    let daemon = start(TempDir::new().unwrap(), &["--remember", "--forgiving"]);
    choose(&daemon, "aircraft", "sport");
    choose(&daemon, "field", "flat");
    daemon.send(&json!({ "type": "set_weather", "wind_m_s": 4.5, "time_h": 18, "seed": u64::MAX }));
    daemon.send(&json!({ "type": "set_wobble", "power": 0, "wheels": 5 }));
    daemon.send(&json!({ "type": "set_launch", "launch": "final" }));
    daemon.send(&json!({ "type": "set_strength", "strength": null }));
    let chosen = daemon.get("flight");

    let daemon = start(stop(daemon), &["--remember", "--aircraft", "delta", "--field", "club"]);
    assert!(
        daemon.get("flight")["weather"]["wind_m_s"] != 4.5 && daemon.ours()["start"]["launch"] == "runway"
    );
    daemon.command("next_launch");
    daemon.send(&json!({ "type": "set_weather", "wind_m_s": 2 }));
    let daemon = start(stop(daemon), &[]);
    assert_eq!(daemon.get("flight")["aircraft"], "trainer");
    let daemon = start(stop(daemon), &["--remember"]);
    let ours = daemon.ours();
    assert_eq!((daemon.get("flight"), &ours["start"]["launch"]), (chosen, &json!("final")));
    assert!(ours["damage"]["strength"].is_null() && ours["damage"]["forgiving"] == false, "{ours}");
    assert_eq!(ours["damage"]["wobble"], json!({ "air": 1.0, "power": 0.0, "wheels": 5.0, "contacts": 1.0 }));
}

#[test]
fn choices_made_after_starting_on_a_game_are_remembered_and_the_games_own_are_not() {
    let daemon = start(TempDir::new().unwrap(), &["--remember", "--scenario", "slalom"]);
    daemon.send(&json!({ "type": "set_scenario", "name": null }));
    choose(&daemon, "aircraft", "twin");
    daemon.send(&json!({ "type": "set_launch", "launch": "air" }));
    choose(&daemon, "scenario", "slalom");

    let daemon = start(stop(daemon), &["--remember"]);
    assert_eq!(daemon.get("flight")["aircraft"], "twin");
    assert_eq!(daemon.ours()["start"]["launch"], "air");
}

#[test]
fn a_remembered_aircraft_that_has_gone_or_a_spoilt_memory_does_not_stop_a_flight() {
    for (memory, is_kept) in [("format = 1\naircraft = 'sold'\n", false), ("format = 1\naircraft = [", true)]
    {
        let home = TempDir::new().unwrap();
        let path = home.path().join("settings/flight.toml");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, memory).unwrap();
        let daemon = start(home, &["--remember", "--field", "flat"]);
        assert_eq!(daemon.get("flight")["aircraft"], "trainer");
        choose(&daemon, "aircraft", "sport");
        let _home = stop(daemon);
        assert_eq!(fs::read_to_string(&path).unwrap() == memory, is_kept);
    }
}

#[test]
fn a_fault_in_the_users_own_trainer_leaves_them_the_stock_one() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("aircraft")).unwrap();
    fs::write(home.path().join("aircraft/trainer.toml"), "format = 1\nname = [").unwrap();
    assert_eq!(tuned(&start(home, &["--field", "flat"]), "parts.battery.aft_mm"), 150.0);
}

#[test]
fn the_pilot_cannot_stand_in_the_sea_or_outside_a_hall() {
    let daemon = flat();
    for field in ["slope", "hall"] {
        choose(&daemon, "field", field);
        let why = daemon.refusal(&json!({ "type": "stand", "north_m": 400, "east_m": 0, "heading_deg": 0 }));
        assert!(why.contains("cannot stand there"), "{why}");
    }
}

#[test]
fn a_design_is_flown_from_its_text_alone_and_takes_no_installed_aircrafts_name() {
    let daemon = Daemon::start(&["--input", "keyboard", "--field", "flat"]);
    let sport = tipstall_store::Library::stock()
        .find(tipstall_store::Kind::Aircraft, "sport")
        .unwrap()
        .text()
        .to_owned();
    let fly = |text: &str| json!({ "type": "fly_design", "text": text });
    for (text, name) in
        [(sport.clone(), "sport"), (sport.replace("name = \"", "name = \"../My "), "my-sport")]
    {
        daemon.send(&fly(&text));
        assert!(daemon.get("flight")["aircraft"].as_str().unwrap().starts_with(name));
    }
    std::fs::write(daemon.home.path().join("own.dat"), "").unwrap();
    assert!(daemon.refusal(&fly(&sport.replace("\"naca 00", "\"own.dat\" #"))).contains("cannot be opened"));
    assert!(!daemon.home.path().join("aircraft").exists());
}
