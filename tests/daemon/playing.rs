//! Scenarios that the pilot flies in, and the aids.

use serde_json::json;

use crate::rig::Daemon;

fn fleet_size(daemon: &Daemon) -> usize {
    daemon.get("state")["aircraft"].as_array().unwrap().len()
}

#[test]
fn a_scenario_takes_the_place_of_a_flight_which_comes_back_with_its_launch_and_aids() {
    let daemon =
        Daemon::start(&["--input", "keyboard", "--rate", "250", "--field", "flat", "--launch", "air"]);
    daemon.send(&json!({ "type": "set_levelling", "on": true }));
    daemon.send(&json!({ "type": "set_scenario", "name": "Slalom" }));
    let ours = daemon.ours();
    assert!(
        fleet_size(&daemon) == 3 && ours["start"]["launch"] == "runway" && ours["aids"]["levelling"] == true
    );
    assert!(daemon.refusal(&json!({ "type": "set_aircraft", "name": "twin" })).contains("scenario"));
    assert!(
        daemon.refusal(&json!({ "type": "set_scenario", "name": "../slalom.toml" })).contains("use one of")
    );

    daemon.send(&json!({ "type": "set_scenario", "name": null }));
    let ours = daemon.ours();
    assert!(
        fleet_size(&daemon) == 1 && ours["start"]["launch"] == "air" && ours["aids"]["levelling"] == true
    );
    assert_eq!(daemon.get("flight")["field"], "flat");
}

#[test]
fn a_daemon_that_starts_on_a_game_keeps_the_players_switches_through_a_reset_and_can_leave_it() {
    let daemon = Daemon::start(&["--input", "keyboard", "--rate", "250", "--scenario", "drones"]);
    daemon.send(&json!({ "type": "toggle_levelling" }));
    daemon.command("reset");
    assert!(fleet_size(&daemon) == 4 && daemon.ours()["aids"]["levelling"] == true);
    daemon.until("the model to stand on its wheels", |ours| ours["on_ground"] == true);
    assert!(
        daemon.refusal(&json!({ "type": "fly_manoeuvre", "manoeuvre": "loop" })).contains("take off first")
    );
    daemon.send(&json!({ "type": "set_scenario", "name": null }));
    assert_eq!(fleet_size(&daemon), 1);
}
