//! Rewind, slow motion, ghosts, failures, lessons and the logbook, through the real daemon.

use std::fs;

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, number, printed, sticks_near, tipstall, wait_for};

const ALOFT: [&str; 8] = ["--input", "keyboard", "--rate", "250", "--field", "flat", "--launch", "air"];

#[track_caller]
fn until_state(daemon: &Daemon, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
    wait_for(what, || Some(daemon.get("state")).filter(&holds))
}

#[test]
fn a_switch_on_the_radio_goes_back_through_a_crash_and_counts_down_showing_the_sticks_to_match() {
    let (home, radio) = (TempDir::new().unwrap(), Receiver::new());
    let profile = "format = 1\nname = 'Mine'\ndevice = 'receiver'\naileron.input = 'ch1'
        elevator = { input = 'ch2', reverse = true }\nthrottle.input = 'ch3'\nrudder.input = 'ch4'
        actions.rewind = 'ch5'";
    fs::write(home.path().join("mine.toml"), profile).unwrap();
    radio.hold([CENTRE, CENTRE, LOW, CENTRE]);
    let options = ["--input", &radio.spec(), "--profile", "mine.toml", "--rate", "250", "--field", "flat"];
    let daemon = Daemon::start_in(home, &options);
    daemon.until("the radio", |ours| ours["link"] == "ok");
    daemon.send(&json!({ "type": "set_launch", "launch": "final" }));
    // Nothing before a change of weather can be gone back to.
    daemon.send(&json!({ "type": "set_weather", "wind_m_s": 1 }));
    daemon.let_ticks_pass(100);
    radio.hold([CENTRE, HIGH, HIGH, CENTRE]);
    daemon.until("a break", |ours| ours["damaged"] == true);

    radio.hold_all(&[HIGH, CENTRE, CENTRE, CENTRE, HIGH]);
    let back = until_state(&daemon, "the start", |state| state["training"]["rewind"]["left_s"] == 0.0);
    assert!(back["paused"] == true && back["aircraft"][0]["damaged"] == false);
    radio.hold([HIGH, CENTRE, CENTRE, CENTRE]);
    let counting =
        until_state(&daemon, "a countdown", |state| state["training"]["rewind"]["countdown_s"].is_f64());
    let held = json!({ "sticks": counting["training"]["rewind"]["held"] });
    assert!(sticks_near(&counting["aircraft"][0], [0.0; 4]) && sticks_near(&held, [1.0, 0.0, 0.5, 0.0]));

    let on = until_state(&daemon, "the flight to go on", |state| state["paused"] == false);
    assert!(on["training"]["rewind"].is_null() && on["aircraft"][0]["power"]["armed"] == true);
    assert!(daemon.get("events").to_string().contains("rewound"));
}

#[test]
fn slow_motion_takes_a_step_in_so_many_ticks_of_the_clock() {
    let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let output = format!("json:udp://{}@250", socket.local_addr().unwrap());
    let daemon = Daemon::start(&[&ALOFT[..], &["--output", &output]].concat());
    assert!(daemon.refusal(&json!({ "type": "set_speed", "speed": 2 })).contains("only a replay"));
    assert!(daemon.refusal(&json!({ "type": "rewind", "seconds": 61 })).contains("0 to 60"));
    daemon.send(&json!({ "type": "set_speed", "speed": 0.25 }));
    let mut buffer = vec![0; 65_536];
    let states = std::iter::repeat_with(|| {
        let length = socket.recv(&mut buffer).unwrap();
        serde_json::from_slice::<Value>(&buffer[..length]).unwrap()
    });
    let slowed = states.filter(|state| state["training"]["speed"] == 0.25);
    let ticks: Vec<Value> = slowed.map(|mut state| state["tick"].take()).take(500).collect();
    // A busy machine skips some states, but can never add one.
    assert_eq!(ticks.chunk_by(|a, b| a == b).map(<[_]>::len).max(), Some(4));
}

#[test]
fn a_logged_flight_is_debriefed_and_can_be_replayed_and_flown_against() {
    let pilot = "=Jo \"<b>\" O'Neil";
    let daemon = Daemon::start(&[&ALOFT[..], &["--pilot", pilot]].concat());
    daemon.let_ticks_pass(1000);
    daemon.command("reset");
    let debrief = wait_for("a debrief", || daemon.get("debrief")["debrief"].as_object().cloned());
    let (flight, progress) = (&debrief["flight"], daemon.get("progress"));
    assert!(number(&flight["airtime_s"]) > 3.9 && flight["field"] == "Flat field", "{flight}");
    assert!(progress["pilot"] == pilot && progress["flights"] == 1, "{progress}");
    let excerpt = &flight["recording"];
    let with =
        |kind: &str| json!({ "type": kind, "recording": excerpt["name"], "from_s": excerpt["from_s"] });

    daemon.send(&with("set_ghost"));
    daemon.let_ticks_pass(25);
    daemon.command("pause");
    let fleet = daemon.get("state")["aircraft"].take();
    // Nobody touched the sticks then or now, so the two fly as one.
    let apart_m = |axis: usize| {
        (number(&fleet[0]["position_ned_m"][axis]) - number(&fleet[1]["position_ned_m"][axis])).abs()
    };
    assert!(fleet[1]["ghost"] == true && (0..3).all(|axis| apart_m(axis) < 1.0), "{fleet}");

    daemon.send(&json!({ "type": "set_drill", "drill": "engine_out" }));
    daemon.send(&with("replay"));
    daemon.send(&json!({ "type": "seek", "to_s": 2 }));
    let state = daemon.get("state");
    assert!(state["training"]["replay_s"] == 2.0 && (number(&state["time_s"]) - 2.0).abs() < 1e-6, "{state}");
    assert!(
        daemon
            .refusal(&json!({ "type": "replay", "recording": "../logbook.sqlite" }))
            .contains("no recording")
    );
    daemon.send(&json!({ "type": "set_scenario", "name": null }));
    assert!(
        daemon.get("state")["training"]["replay_s"].is_null() && daemon.get("flight")["ghost"].is_object()
    );
    assert_eq!(daemon.ours()["faults"]["drill"], "engine_out");
    daemon.send(&json!({ "type": "set_field", "name": "park" }));
    assert!(
        daemon.get("flight")["ghost"].is_null() && daemon.refusal(&with("set_ghost")).contains("Flat field")
    );
    daemon.send(&json!({ "type": "set_field", "name": "flat" }));
    daemon.send(&json!({ "type": "set_ghost", "recording": null }));
    assert_eq!(daemon.get("state")["aircraft"].as_array().unwrap().len(), 1);

    let home = daemon.stop(Signal::SIGTERM);
    let outcome = printed(tipstall(&home).args([
        "replay",
        excerpt["name"].as_str().unwrap(),
        "--verify",
        "--pilot",
        pilot,
    ]));
    assert!(outcome.contains("the same to the last bit"));
}

#[test]
fn a_failure_is_checked_against_the_aircraft_and_a_career_locks_the_hangar() {
    let daemon = Daemon::start(&ALOFT);
    daemon.command("pause");
    daemon.send(&json!({ "type": "fail", "fault": "dead_stick" }));
    wait_for("news of it in the pause", || {
        (daemon.get("events")["events"][0]["type"] == "failed").then_some(())
    });
    daemon.until("the failure", |ours| ours["faults"]["known"] == json!(["dead_stick"]));
    assert!(
        daemon
            .refusal(&json!({ "type": "fail", "fault": "stuck_servo", "part": "oar" }))
            .contains("elevator")
    );

    let warbird = json!({ "type": "set_aircraft", "name": "Warbird" });
    daemon.send(&json!({ "type": "set_career", "on": true }));
    assert!(daemon.refusal(&warbird).contains("needs the rating"));
    daemon.send(&json!({ "type": "set_career", "on": false }));
    daemon.send(&warbird);
    daemon.send(&json!({ "type": "set_aircraft", "name": "thermal-glider" }));
    daemon.refusal(&json!({ "type": "set_drill", "drill": "engine_out" }));
}

#[test]
fn a_test_refuses_every_help_and_a_failed_lesson_goes_in_the_logbook_and_verifies() {
    let radio = Receiver::new();
    radio.hold([CENTRE, CENTRE, LOW, CENTRE]);
    let daemon = Daemon::start(&["--input", &radio.spec(), "--rate", "250", "--lesson", "solo-test"]);
    for help in [json!({ "type": "toggle_levelling" }), json!({ "type": "rewind", "seconds": 1 })] {
        assert!(daemon.refusal(&help).contains("as at the field"));
    }
    daemon.send(&json!({ "type": "set_lesson", "name": "level-flight" }));
    daemon.until("the motor to arm", |ours| ours["link"] == "ok" && ours["power"]["armed"] == true);
    radio.hold([HIGH, HIGH, HIGH, CENTRE]);
    let debrief = wait_for("a verdict", || {
        Some(daemon.get("debrief")["debrief"].take()).filter(|it| it["verdict"].is_object())
    });
    assert!(debrief["verdict"]["passed"] == false && debrief["verdict"]["reasons"][0]["fails"] == true);
    assert_eq!(daemon.get("progress")["lessons"][0]["name"], "level-flight");
    let home = daemon.stop(Signal::SIGTERM);
    assert!(
        printed(tipstall(&home).args(["replay", "last", "--verify"])).contains("the same to the last bit")
    );
}
