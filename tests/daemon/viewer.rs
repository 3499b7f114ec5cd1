//! The real viewer, under Xvfb with a software renderer.

use image::Rgb;
use nix::sys::signal::Signal;
use serde_json::Value;
use tempfile::TempDir;
use tipstall_protocol::Frame;

use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, Process, number, sticks_near, tipstall, wait_for};
use crate::run::home_with;
use crate::screen::Screen;
use crate::viewers::unwatched_air_launch;
use crate::watching::{showing, until_the_end};

/// The trainer's trim is the only strong red in the scene.
fn is_trainer_red(Rgb([red, green, blue]): &Rgb<u8>) -> bool {
    *red > 100 && red / 2 > *green.max(blue)
}

#[test]
fn a_trainer_flown_off_by_crsf_is_in_the_screenshot_above_the_horizon() {
    let (screen, receiver) = (Screen::start(), Receiver::new());
    let daemon = Daemon::start(&["--input", &receiver.spec(), "--field", "flat"]);
    receiver.hold([CENTRE, CENTRE, LOW, CENTRE]);
    daemon.until("the motor to arm", |ours| ours["power"]["armed"] == true);
    receiver.hold([CENTRE, CENTRE - 120, HIGH, CENTRE]);
    daemon.until("the climb", |ours| number(&ours["height_above_ground_m"]) > 4.0);
    daemon.command("pause");
    assert_eq!(daemon.ours()["damaged"], false);

    let picture = screen.screenshot(&daemon, &[]);
    let (width, height) = picture.dimensions();
    let red: Vec<(u32, u32)> = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| is_trainer_red(pixel))
        .map(|(x, y, _)| (x, y))
        .collect();
    let is_grass = |y: &u32| matches!(picture[(width / 2, *y)], Rgb([red, green, blue]) if green > red && green > blue.saturating_add(20));
    let horizon = (0..height).find(is_grass).expect("the ground is out of view");
    assert!(red.len() > 100, "only {} red pixels", red.len());
    assert!(red.iter().all(|(x, y)| x.abs_diff(width / 2) < width / 8 && *y < horizon), "{red:?}");
    assert!(
        matches!(picture[(width / 4, height / 4)], Rgb([red, _, blue]) if blue >= red && blue > 180),
        "no sky"
    );
}

#[test]
fn the_witness_frames_the_late_aircraft_that_its_shot_names_beside_a_pole() {
    let screen = Screen::start();
    let daemon = showing(
        "format = 1
        name = 'Witness'
        length_s = 0.02
        poles = [{ north_m = 300, east_m = 201.5, height_m = 12, diameter_mm = 100 }]
        shots = [{ at_s = 0.01, title = 'Far away', watch = 'late', stand = { north_m = 280, east_m = 200 } }]
        aircraft = [
            { model = 'trainer' },
            { model = 'trainer', label = 'late', appears_s = 0.01, start = { north_m = 300, east_m = 200, height_m = 9, heading_deg = 270 } },
        ]",
    );
    until_the_end(&daemon);
    let picture = screen.screenshot(&daemon, &[]);
    let (width, height) = picture.dimensions();
    // The captions are above and below this.
    let across = |is_it: fn(&Rgb<u8>) -> bool| -> Vec<u32> {
        let middle = picture.enumerate_pixels().filter(|(_, y, _)| y.abs_diff(height / 2) < height / 4);
        middle.filter(|(.., pixel)| is_it(pixel)).map(|(x, ..)| x).collect()
    };
    let (red, yellow) =
        (across(is_trainer_red), across(|Rgb([red, green, blue])| *blue < red.min(green) / 2));
    assert!(red.len() > 200 && red.iter().all(|x| x.abs_diff(width / 2) < width / 6), "{red:?}");
    assert!(yellow.iter().filter(|x| **x > width * 6 / 10).count() > 500, "no pole to its right");
}

#[test]
fn one_command_opens_a_viewer_whose_keys_fly_and_whose_death_ends_its_daemon() {
    let (screen, home) = (Screen::start(), TempDir::new().unwrap());
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut fly = screen.tipstall(&home);
    fly.args([
        "--size",
        "160x90",
        "--input",
        "keyboard",
        "--set=sound.mute=on",
        "--field",
        "flat",
        "--listen",
        &address.to_string(),
    ])
    .env("RUST_LOG", "error");
    let daemon = Daemon { process: Process(fly.spawn().unwrap()), address, home };

    screen.focus_small_window();
    screen.xdotool(&["keydown", "w"]);
    daemon.until("the throttle key", |ours| number(&ours["airspeed_m_s"]) > 1.0);
    screen.xdotool(&["keyup", "w", "key", "r"]);
    daemon.until("the reset key", |ours| ours["resets"] == 1);
    screen.xdotool(&["key", "F7"]);
    daemon.until("the forgiving key", |ours| ours["damage"]["forgiving"] == true);
    screen.xdotool(&["key", "p"]);
    wait_for("the pause key", || (daemon.get("state")["paused"] == true).then_some(()));

    drop(daemon);
    wait_for("the daemon to end", || std::net::TcpStream::connect(address).err());
}

#[test]
fn one_command_shows_a_scenario_from_its_start_once_the_window_can_draw_it() {
    let screen = Screen::start();
    let home = home_with(
        "format = 1
        name = 'Puff'
        length_s = 0.01
        aircraft = [{ model = 'trainer', start = { height_m = 9 } }]
        events = [{ at_s = 0, kind = 'blast', east_m = 2, height_m = 9, impulse_pa_s = 3 }]",
    );
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut watch = screen.tipstall(&home);
    watch.args(["--scenario", "mine", "--listen", &address.to_string()]).env("RUST_LOG", "error");
    let daemon = Daemon { process: Process(watch.spawn().unwrap()), address, home };
    screen.focus_small_window();
    wait_for("the second blast", || (daemon.get("events")["cursor"] == 2).then_some(()));
}

#[test]
fn a_viewer_that_joins_freezes_and_is_killed_does_not_change_the_flight() {
    let screen = Screen::start();
    let daemon = Daemon::start(&["--input", "keyboard", "--field", "flat", "--launch", "air"]);
    let viewer =
        Process(screen.tipstall(&daemon.home).args(["view", &daemon.address.to_string()]).spawn().unwrap());
    screen.focus_small_window();
    // With no pilot the switch does nothing, but it shows that the viewer has joined.
    screen.xdotool(&["key", "t"]);
    daemon.until("the viewer to join", |ours| ours["autotrim"] == true);
    for signal in [Signal::SIGSTOP, Signal::SIGCONT, Signal::SIGKILL] {
        viewer.signal(signal);
        daemon.let_ticks_pass(1000);
    }

    let state = daemon.get("state");
    let (mut world, mut frame) = (unwatched_air_launch("flat"), Frame::default());
    (0..state["tick"].as_u64().unwrap()).for_each(|_| world.step(&[]));
    world.observe(&mut frame);
    // Both go through text, which may round the last bit.
    let unwatched: Value =
        serde_json::to_string(&frame.snapshot.aircraft[0].position_ned_m).unwrap().parse().unwrap();
    assert_eq!(state["aircraft"][0]["position_ned_m"], unwatched);
}

#[test]
fn the_mouse_flies_and_the_wizard_is_worked_by_keys() {
    let screen = Screen::start();
    let daemon = Daemon::start(&["--input", "keyboard", "--profile", "mouse", "--field", "flat"]);
    let _viewer =
        Process(screen.tipstall(&daemon.home).args(["view", &daemon.address.to_string()]).spawn().unwrap());
    screen.focus_small_window();
    screen.xdotool(&["key", "p"]);
    wait_for("the viewer to join", || (daemon.get("state")["paused"] == true).then_some(()));

    // Full travel is 36 pixels from the middle of this window.
    screen.xdotool(&["search", "--name", "Tipstall", "mousemove", "--window", "%1", "116", "9"]);
    daemon.until("right and down", |ours| sticks_near(ours, [1.0, -1.0, 0.0, 0.3]));
    screen.xdotool(&["click", "4"]);
    daemon.until("the wheel", |ours| number(&ours["sticks"]["throttle"]) > 0.0);
    screen.xdotool(&["click", "2"]);
    daemon.until("the middle button", |ours| {
        ours["sticks"]["aileron"] == 0.0 && ours["sticks"]["elevator"] == 0.0
    });

    screen.xdotool(&["key", "F4"]);
    daemon.until_setup_asks("welcome");
    // A key means nothing until the viewer has the page.
    let press_until = |key: &str, step: Value| {
        wait_for(key, || {
            (screen.xdotool(&["key", key]) && daemon.get("controls")["setup"]["step"] == step).then_some(())
        });
    };
    press_until("Return", "throttle.high".into());
    press_until("Escape", Value::Null);
}

#[test]
fn with_no_display_it_says_what_runs_without_one() {
    let output = tipstall(&TempDir::new().unwrap()).arg("view").output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("tipstall serve"));
}

#[test]
fn with_no_graphics_driver_it_says_so_and_does_not_panic() {
    let (screen, daemon) = (Screen::start(), Daemon::start(&["--input", "keyboard"]));
    let mut view = screen.tipstall(&daemon.home);
    view.args(["view", &daemon.address.to_string()])
        .env("VK_ICD_FILENAMES", "none.json")
        .env("WGPU_BACKEND", "vulkan");
    let output = view.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && said.contains("needs a Vulkan driver") && !said.contains("panicked"),
        "{said}"
    );
}

#[test]
fn a_wrong_setting_or_page_is_told_the_right_ones() {
    for (option, value, remedy) in [
        ("--set", "camera.view=sideways", "use one of pilot, chase, onboard, free"),
        ("--set", "camera.veiw=chase", "camera.view"),
        ("--open", "garage", "use one of hangar, workshop, field"),
    ] {
        let output = tipstall(&TempDir::new().unwrap()).args(["view", option, value]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(remedy), "{said}");
    }
}
