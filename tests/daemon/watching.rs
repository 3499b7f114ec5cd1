//! The daemon's events and damage settings, and its showing of a scenario.

use serde_json::{Value, json};
use tipstall_link::connect;
use tipstall_protocol::{Event, Frame, Happening, ToViewer};
use tipstall_scenario::StateHash;

use crate::rig::{Daemon, tipstall, wait_for};
use crate::run::{DIVE, home_with, result};

const ANY: (&str, &str) = ("accept", "*/*");

pub(crate) fn showing(text: &str) -> Daemon {
    Daemon::start_in(home_with(text), &["--scenario", "mine"])
}

/// A scenario pauses at its end.
pub(crate) fn until_the_end(daemon: &Daemon) -> Value {
    wait_for("the end", || Some(daemon.get("state")).filter(|state| state["paused"] == true))
}

#[test]
fn damage_settings_come_from_options_and_commands_and_bad_ones_get_their_remedy() {
    let daemon = Daemon::start(&[
        "--input",
        "keyboard",
        "--wobble",
        "0,5",
        "--strength",
        "Unbreakable",
        "--forgiving",
    ]);
    let half = json!({ "air": 0.5, "power": 0.5, "wheels": 0.5, "contacts": 0.5 });
    assert_eq!(daemon.ours()["damage"], json!({ "wobble": half, "strength": null, "forgiving": true }));

    daemon.send(&json!({ "type": "set_wobble", "air": 0 }));
    daemon.send(&json!({ "type": "set_strength", "strength": 2 }));
    daemon.command("toggle_forgiving");
    daemon.command("reset");
    for (command, words) in [
        (json!({ "type": "set_wobble", "air": 11 }), "from 0 (rigid) to 10"),
        (json!({ "type": "set_wobble", "lift": 1 }), "`air`, `power`"),
        (json!({ "type": "set_strength", "strength": 0 }), "from 0.01 to 100"),
        (json!({ "type": "set_strength" }), "missing field `strength`"),
        (json!({ "type": "set_forgiving" }), "missing field `on`"),
    ] {
        let (status, body) = daemon.http("command", Some(&command.to_string()), ANY);
        assert!(status == 400 && body["error"].as_str().unwrap().contains(words), "{command}: {body}");
    }
    let wobble = json!({ "air": 0.0, "power": 1.0, "wheels": 1.0, "contacts": 1.0 });
    assert_eq!(daemon.ours()["damage"], json!({ "wobble": wobble, "strength": 2.0, "forgiving": false }));
}

#[test]
fn a_scenario_stops_at_its_end_and_a_reset_plays_the_same_events_again() {
    let daemon = showing(DIVE);
    let end = until_the_end(&daemon);
    let first = daemon.get("events");
    assert_eq!((&end["tick"], &first["missed"], &first["overflowed"]), (&json!(500), &json!(0), &json!(0)));
    let events: Vec<Event> = serde_json::from_value(first["events"].clone()).unwrap();
    let report =
        serde_json::from_value(end["aircraft"][0]["crash_report"].clone()).map(Happening::Break).unwrap();
    let index = events.iter().position(|event| event.what == report).unwrap();
    assert!(first["events"][index]["text"].as_str().unwrap().contains("hit the ground"));

    let since = format!("events?after={}", first["cursor"]);
    daemon.command("pause");
    daemon.command("reset");
    let start = daemon.get("state");
    assert!(start["tick"] == 0 && start["aircraft"].as_array().unwrap().len() == 1, "{start}");
    assert_eq!(daemon.get(&since)["events"], json!([]));
    daemon.command("resume");
    assert_eq!(until_the_end(&daemon), end);
    assert_eq!(daemon.get(&since)["events"], first["events"]);

    daemon.send(&json!({ "type": "set_strength", "strength": null }));
    daemon.command("reset");
    assert_eq!(until_the_end(&daemon)["aircraft"][0]["damaged"], false);
    assert_eq!(daemon.http("command", Some(r#"{"type": "next_launch"}"#), ANY).0, 409);
    assert_eq!(daemon.http("events?after=soon", None, ANY).0, 400);
}

#[tokio::test]
async fn the_largest_pile_up_reaches_a_viewer_just_as_tipstall_run_flies_it() {
    let diver = |index| {
        let start = format!("{{ east_m = {}, height_m = 1.5, speed_m_s = 40, climb_deg = -60 }}", 5 * index);
        format!("[[aircraft]]\nmodel = 'biplane'\nstart = {start}\n")
    };
    let pile_up = |count| {
        format!(
            "format = 1\nname = 'Pile-up'\nlength_s = 0.15\n{}",
            (0..count).map(diver).collect::<String>()
        )
    };
    let daemon = showing(&pile_up(32));
    until_the_end(&daemon);

    let peer = connect(daemon.address).await.unwrap();
    let ToViewer::Welcome(welcome) = peer.receive().await.unwrap() else { panic!("no welcome") };
    assert_eq!((welcome.aircraft.len(), welcome.labels()[31].as_str()), (32, "biplane 32"));
    let frame: Frame = peer.updates().next().await.unwrap();
    assert!(frame.bodies.len() > 64 && frame.snapshot.aircraft.iter().all(|it| it.crash_report.is_some()));
    assert_eq!(result(&daemon.home, &[])["state_hash"], StateHash::of(&frame).to_string());

    let output = tipstall(&home_with(&pile_up(501)))
        .args(["serve", "--scenario", "mine", "--listen", "127.0.0.1:0"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("at most 500 can be watched"));
}
