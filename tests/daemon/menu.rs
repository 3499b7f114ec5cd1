//! The menu, the cameras and the overlays, worked by mouse and keys under Xvfb.

use std::fs;
use std::net::{SocketAddr, TcpListener};

use serde_json::json;
use tempfile::TempDir;

use crate::rig::{Daemon, Process, number, wait_for};
use crate::screen::{Screen, User, pixels_changed};

/// Not on 127.0.0.1, where another test might take the port first.
fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.2:0").unwrap().local_addr().unwrap()
}

/// `tipstall`, with nothing said of what to fly.
fn launch(screen: &Screen, home: TempDir) -> (User<'_>, Daemon) {
    let (mut fly, address) = (screen.tipstall(&home), free_address());
    fly.args(["--input", "keyboard", "--rate", "250", "--listen", &address.to_string()]);
    let (user, process) = User::opens(screen, &mut fly);
    (user, Daemon { process, address, home })
}

pub(crate) fn view<'a>(screen: &'a Screen, daemon: &Daemon) -> (User<'a>, Process) {
    User::opens(screen, screen.tipstall(&daemon.home).args(["view", &daemon.address.to_string()]))
}

#[test]
fn a_newcomer_clicks_through_aircraft_field_and_weather_to_flying_and_finds_it_all_the_next_evening() {
    let screen = Screen::start();
    let (user, mut daemon) = launch(&screen, TempDir::new().unwrap());
    let flight = |daemon: &Daemon| {
        let mut flight = daemon.get("flight");
        // Each evening has its own.
        flight["recording"].take();
        flight
    };
    user.clicks("Biplane");
    wait_for("the biplane", || (flight(&daemon)["aircraft"] == "biplane").then_some(()));
    assert_eq!(daemon.get("state")["paused"], true);
    user.clicks("Field");
    user.clicks("Flat field");
    wait_for("the flat field", || (flight(&daemon)["field"] == "flat").then_some(()));
    for label in ["Weather", "Breeze", "Aids", "Forgiving crashes", "Display", "Imperial", "Fly"] {
        user.clicks(label);
    }
    assert!(!user.sees("Hangar"));
    user.does(&["keydown", "w"]);
    let flying = daemon.until("the take-off", |ours| number(&ours["airspeed_m_s"]) > 12.0);
    assert!(flying["damage"]["forgiving"] == true && number(&flying["wind_ned_m_s"][0]) < -0.1, "{flying}");
    user.does(&["keyup", "w"]);
    user.presses("Escape");
    let chosen = flight(&daemon);
    user.clicks_to_leave("Quit");
    assert!(daemon.process.ended().success());

    let (user, daemon) = launch(&screen, daemon.home);
    assert_eq!((flight(&daemon), &daemon.ours()["damage"]["forgiving"]), (chosen, &true.into()));
    assert!(!user.sees("Hangar"));
    let settings = fs::read_to_string(daemon.home.path().join("settings/viewer.toml")).unwrap();
    assert!(settings.contains("units = \"imperial\""), "{settings}");
}

#[test]
fn a_scenario_is_chosen_from_the_menu_and_left_again() {
    let (screen, daemon) =
        (Screen::start(), Daemon::start(&["--input", "keyboard", "--rate", "250", "--field", "flat"]));
    let (user, _viewer) = view(&screen, &daemon);
    let aircraft = || daemon.get("state")["aircraft"].as_array().unwrap().len();
    user.presses("Escape");
    user.clicks("Scenarios");
    user.clicks("Circuit");
    wait_for("the scenario's menu", || user.sees("Watch").then_some(()));
    assert!(!user.sees("Hangar") && aircraft() == 1);
    user.clicks("Free flight");
    wait_for("the hangar", || user.sees("Hangar").then_some(()));
}

#[test]
fn a_viewer_rejoins_a_daemon_that_comes_back_with_another_flight() {
    let (screen, first) = (Screen::start(), Daemon::start(&["--input", "keyboard", "--field", "flat"]));
    let (user, _viewer) = view(&screen, &first);
    user.presses("Escape");
    user.clicks("Launch");
    wait_for("the launches", || user.sees("Runway").then_some(()));

    let Daemon { process, address, home } = first;
    drop(process);
    wait_for("the loss to show", || (!user.sees("Runway")).then_some(()));
    let mut serve = screen.tipstall(&home);
    serve.args([
        "serve",
        "--input",
        "keyboard",
        "--aircraft",
        "foamie",
        "--field",
        "hall",
        "--listen",
        &address.to_string(),
    ]);
    let second = Daemon { process: Process(serve.spawn().unwrap()), address, home };
    user.clicks("Hand");
    second.until("the click", |ours| ours["start"]["launch"] == "hand");
}

#[test]
fn each_camera_and_each_overlay_is_reached_by_its_key_and_changes_the_picture() {
    let screen = Screen::start();
    let daemon = Daemon::start(&[
        "--input", "keyboard", "--rate", "250", "--field", "flat", "--launch", "air", "--wind", "3",
    ]);
    daemon.command("pause");
    let (user, _viewer) = view(&screen, &daemon);
    let settings = || fs::read_to_string(daemon.home.path().join("settings/viewer.toml")).unwrap_or_default();
    let press = |key: &str, setting: &str, least_pixels| {
        let before = screen.picture();
        user.presses(key);
        wait_for(setting, || settings().contains(setting).then_some(()));
        wait_for(setting, || (pixels_changed(&before, &screen.picture()).len() > least_pixels).then_some(()));
    };
    user.waits_frames(4);
    let still = screen.picture();
    user.waits_frames(4);
    assert!(pixels_changed(&still, &screen.picture()).len() < 20, "a paused flight is not still");

    press("shift+v", "inset = ", 200);
    for view in ["chase", "onboard", "free", "pilot", "chase"] {
        press("c", &format!("view = \"{view}\""), 2000);
    }
    // So that there is a trail, and a time to show.
    daemon.command("resume");
    daemon.let_ticks_pass(250);
    user.waits_frames(3);
    daemon.command("pause");
    user.waits_frames(8);
    let overlays =
        ["sticks", "readings", "instruments", "timer", "trail", "lift", "balance", "joints", "air", "radar"];
    for (key, overlay) in "1234567890".chars().zip(overlays) {
        press(&key.to_string(), &format!("{overlay} = "), 100);
        // So small a window has no room for them all at once.
        user.presses(&key.to_string());
    }
    press("F10", "lighting_gauge = true", 500);
}

#[test]
fn the_pilot_walks_picks_the_model_up_and_throws_it_and_the_tuning_panel_leaves_the_keys_alone() {
    let screen = Screen::start();
    let daemon =
        Daemon::start(&["--input", "keyboard", "--rate", "250", "--field", "flat", "--launch", "hand"]);
    // The thrower stands out of the pilot's reach.
    let [north_m, east_m] = [0, 1].map(|way| number(&daemon.ours()["position_ned_m"][way]));
    daemon.send(&json!({ "type": "stand", "north_m": north_m - 1.0, "east_m": east_m, "heading_deg": 0 }));
    let (user, _viewer) = view(&screen, &daemon);
    let spot = daemon.ours()["pilot_ned_m"].take();
    user.presses("shift+g");
    user.presses("e");
    daemon.until("the model to be picked up", |ours| ours["carried"] == true);
    user.does(&["keydown", "s"]);
    daemon.until("a step back", |ours| ours["pilot_ned_m"] != spot);
    user.does(&["keyup", "s", "keydown", "space"]);
    user.does(&["keyup", "space"]);
    daemon.until("the throw", |ours| ours["in_hand"] == false);

    user.presses("F8");
    let is_panel = |y| screen.picture()[(636, y)].0.iter().all(|channel| *channel < 45);
    wait_for("the panel", || [4, 180, 356].into_iter().all(is_panel).then_some(()));
    user.presses("Tab");
    user.presses("r");
    daemon.until("the reset key", |ours| ours["resets"] == 1);
}
