//! Rewind, failures, lessons, the debrief and replays, worked by mouse and keys under Xvfb.

use crate::menu::view;
use crate::rig::{Daemon, number, wait_for};
use crate::screen::Screen;

fn aloft() -> Daemon {
    Daemon::start(&["--input", "keyboard", "--rate", "250", "--field", "flat", "--launch", "air"])
}

#[test]
fn a_pilot_rewinds_slows_down_sets_a_drill_and_replays_the_flight_from_its_debrief() {
    let (screen, daemon) = (Screen::start(), aloft());
    daemon.command("pause");
    let (user, _viewer) = view(&screen, &daemon);
    let training = || daemon.get("state")["training"].take();
    daemon.command("resume");
    wait_for("a flight to log", || (number(&daemon.get("state")["time_s"]) > 12.0).then_some(()));

    user.does(&["keydown", "BackSpace"]);
    wait_for("the rewind", || training()["rewind"]["back_s"].as_f64().filter(|back_s| *back_s > 0.0));
    // Its pause is not the pilot's, so the flight goes on when the menu is shut again.
    user.presses("Escape");
    user.does(&["keyup", "BackSpace"]);
    user.presses("Escape");
    wait_for("the flight to go on", || (daemon.get("state")["paused"] == false).then_some(()));
    user.presses("y");
    wait_for("slow motion", || (training()["speed"] == 0.5).then_some(()));
    user.presses("period");
    wait_for("real time", || (training()["speed"] == 1.0).then_some(()));
    daemon.let_ticks_pass(250 * 10);

    user.presses("Escape");
    for label in ["Training", "Failures", "Engine out"] {
        user.clicks(label);
    }
    daemon.until("the drill", |ours| ours["faults"]["drill"] == "engine_out");
    user.clicks("Mend it all");
    daemon.until("the end of it", |ours| ours["faults"]["drill"].is_null());
    user.presses("Escape");

    // The drill's reset has ended the first flight.
    user.presses("u");
    user.clicks("Replay");
    user.clicks("Pause");
    user.clicks("0.25×");
    wait_for("the replay's speed", || (training()["speed"] == 0.25).then_some(()));
    user.clicks("Scrubber");
    let middle_s = number(&training()["replay_s"]);
    user.presses("Left");
    wait_for("the jump", || ((number(&training()["replay_s"]) - (middle_s - 5.0)).abs() < 0.1).then_some(()));
    user.clicks("Leave");
    wait_for("free flight", || training()["replay_s"].is_null().then_some(()));
}

#[test]
fn the_next_lesson_is_watched_and_then_tried_and_left_from_the_menu() {
    let (screen, daemon) = (Screen::start(), aloft());
    let (user, _viewer) = view(&screen, &daemon);
    let is_in_a_lesson = || daemon.get("state")["training"]["lesson"].is_object();
    user.presses("Escape");
    user.clicks("Training");
    user.clicks("Watch it");
    wait_for("the demonstration", || {
        (is_in_a_lesson() && daemon.get("state")["paused"] == false).then_some(())
    });
    user.presses("Escape");
    wait_for("the demonstration's menu", || user.sees("Watch").then_some(()));
    assert!(!user.sees("Hangar") && !user.sees("Controls"));
    user.clicks("Try it");
    user.presses("Escape");
    wait_for("the lesson's menu", || (user.sees("Fly") && user.sees("Controls")).then_some(()));
    user.clicks("Leave lesson");
    wait_for("free flight", || (!is_in_a_lesson()).then_some(()));
}
