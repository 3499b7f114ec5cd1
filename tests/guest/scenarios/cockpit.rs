//! Several devices as one pilot's controls.

use std::fs;

use super::STICK_STEP;
use crate::hardware::Axis::{Rz, Slider, X, Y, Z};
use crate::hardware::Direction::Down;
use crate::hardware::{Model, VirtualDevice, models};
use crate::host::in_guest;
use crate::rig::{Daemon, printed, sticks, sticks_near, wait_for};
use crate::{pilot, udev};

fn plug_in(model: &Model, daemon: &Daemon) -> VirtualDevice {
    let device = model.plug_in();
    daemon.process.wait_until_reading(&device.hidraw_node);
    device.report();
    device
}

#[test]
fn a_stick_a_throttle_pedals_and_a_button_box_merge_under_the_shipped_udev_rule() {
    in_guest(|| {
        udev::install_rules("70-tipstall.rules", include_str!("../../../packaging/70-tipstall.rules"));
        let home = pilot::home();
        let profile =
            "format = 1\nname = 'Box'\ndevice = 'usb'\nusb_id = '231d:0201'\nretracts.hold = 'button 128'";
        fs::write(home.path().join("box.toml"), profile).unwrap();
        let daemon = pilot::daemon_in(home, &["--profile", "box.toml", "--launch", "air"]);
        daemon.command("pause");
        let box_model = Model { usb_id: (0x231d, 0x0201), ..models::button_box() };
        let [mut stick, mut throttle, mut pedals, mut buttons] =
            [models::flight_stick(), models::throttle(), models::pedals(), box_model]
                .map(|it| plug_in(&it, &daemon));

        stick.move_axes(&[(X, 16383), (Y, 0), (Rz, 255), (Slider, 255)]);
        throttle.move_axes(&[(Z, 0)]);
        pedals.move_axes(&[(Z, 0)]);
        buttons.press(128);
        daemon.until("all four", |ours| {
            sticks(ours) == [1.0, -1.0, 1.0, -1.0] && ours["sticks"]["retracts"] == 1.0
        });
        stick.point_hat(1, Some(Down));
        let trimmed = (-0.99 / STICK_STEP).round() * STICK_STEP;
        daemon.until("a click of trim", |ours| sticks(ours)[1] == trimmed);

        drop(pedals);
        daemon.until("flight with no pedals", |ours| ours["link"] == "ok" && sticks(ours)[2..] == [1.0, 0.0]);
        drop(throttle);
        assert_eq!(sticks(&daemon.until("failsafe", |ours| ours["link"] == "failsafe")), [0.0; 4]);
        daemon.until_notice("TWCS Throttle (044f:b687) is unplugged");
        let mut throttle = plug_in(&models::throttle(), &daemon);
        throttle.move_axes(&[(Z, 0)]);
        daemon.until("flight again", |ours| sticks(ours) == [1.0, trimmed, 1.0, 0.0]);
    });
}

#[test]
fn twins_are_set_up_keep_their_roles_by_port_are_asked_about_and_can_be_swapped() {
    in_guest(|| {
        udev::allow_hidraw();
        let daemon = pilot::daemon(&[]);
        let twin = |phys| plug_in(&Model { phys, ..models::flight_stick() }, &daemon);
        let until_listed = |count: usize| {
            wait_for("devices", || {
                (daemon.get("devices")["devices"].as_array().unwrap().len() == count).then_some(())
            });
        };
        let (mut right, mut left) = (twin("usb-1/input0"), twin("usb-2/input0"));
        until_listed(2);
        daemon.command("start_setup");
        daemon.answer_setup("start");
        for (step, is_right, axis, counts) in [
            ("throttle.high", false, Slider, 0),
            ("throttle.low", false, Slider, 255),
            ("aileron.high", true, X, 16383),
            ("aileron.low", true, X, 0),
            ("aileron.centre", true, X, 8192),
        ] {
            daemon.until_setup_asks(step);
            if is_right { &mut right } else { &mut left }.move_axes(&[(axis, counts)]);
        }
        daemon.until_setup_asks("elevator.high");
        ["skip", "skip", "save"].into_iter().for_each(|choice| daemon.answer_setup(choice));
        daemon.command("pause");

        // One is held right with its slider closed, and the other left with its slider open.
        let replug = |old: (VirtualDevice, VirtualDevice), ports: [&'static str; 2]| {
            drop(old);
            until_listed(0);
            let [mut first, mut second] = ports.map(twin);
            first.move_axes(&[(X, 16383), (Slider, 255)]);
            second.move_axes(&[(X, 0), (Slider, 0)]);
            (first, second)
        };
        let (first_flies, second_flies) = ([1.0, 0.0, 1.0, 0.0], [-1.0, 0.0, 0.0, 0.0]);
        let until_flying =
            |what, wanted| daemon.until(what, |ours| ours["link"] == "ok" && sticks_near(ours, wanted));
        let twins = replug((right, left), ["usb-2/input0", "usb-1/input0"]);
        until_flying("roles by port", second_flies);
        daemon.command("swap_twins");
        until_flying("the swap", first_flies);
        printed(pilot::tipstall(&daemon.home).args(["devices", "swap"]));
        until_flying("the swap back", second_flies);

        drop(twins);
        until_listed(0);
        let [mut first, mut second] = ["usb-7/input0", "usb-8/input0"].map(twin);
        daemon.until_notice("Move or press the one that works the aileron");
        first.move_axes(&[(X, 16383)]);
        until_flying("the answer", [1.0, 0.0, 0.0, 0.0]);
        second.move_axes(&[(Slider, 0)]);
        until_flying("the other twin", first_flies);
    });
}
