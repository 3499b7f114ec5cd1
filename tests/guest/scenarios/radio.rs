//! An EdgeTX radio on a USB lead.

use std::net::UdpSocket;

use serde_json::Value;

use super::STICK_STEP;
use crate::hardware::Axis::{Rx, X, Y, Z};
use crate::hardware::{Model, VirtualDevice, models};
use crate::host::in_guest;
use crate::rig::{number, sticks, sticks_near, wait_for};
use crate::{pilot, udev};

/// Aileron, elevator, throttle and rudder, in counts.
fn hold(radio: &mut VirtualDevice, [aileron, elevator, throttle, rudder]: [i32; 4]) {
    radio.move_axes(&[(X, aileron), (Y, elevator), (Z, throttle), (Rx, rudder)]);
}

fn is_armed(aircraft: &Value) -> bool {
    aircraft["power"]["armed"] == true
}

fn current_a(aircraft: &Value) -> f64 {
    number(&aircraft["power"]["current_a"])
}

#[test]
fn every_one_of_its_2048_steps_arrives() {
    in_guest(|| {
        udev::allow_hidraw();
        let mut radio = models::radio().plug_in();
        // Thousands of HTTP requests would be slow under emulation.
        let stream = UdpSocket::bind("127.0.0.1:0").unwrap();
        stream.set_nonblocking(true).unwrap();
        let daemon =
            pilot::daemon(&["--output", &format!("json:udp://{}@250", stream.local_addr().unwrap())]);
        daemon.command("pause");
        let mut buffer = [0; 8192];
        let mut newest = || {
            let length = std::iter::from_fn(|| stream.recv(&mut buffer).ok()).last()?;
            Some(serde_json::from_slice::<Value>(&buffer[..length]).unwrap()["aircraft"][0].take())
        };

        let mut seen: Vec<[f64; 4]> = Vec::new();
        for step in 0..2048 {
            hold(&mut radio, [step; 4]);
            let is_new = |ours: &Value| ours["link"] == "ok" && seen.last() != Some(&sticks(ours));
            let ours = wait_for(&format!("step {step}"), || newest().filter(is_new));
            seen.push(sticks(&ours));
        }

        assert_eq!(seen[0], [-1.0, 1.0, 0.0, -1.0]);
        assert_eq!(seen[1024], [0.0, 0.0, 0.5, 0.0]);
        assert_eq!(seen[2047], [1.0, -1.0, 1.0, 1.0]);
        // A high channel is stick forward, so the elevator falls.
        let one_step = [1.0, -1.0, 0.5, 1.0].map(|half_travel| half_travel / 1024.0);
        for (step, (before, after)) in (1..).zip(seen.iter().zip(&seen[1..])) {
            let error = |stick: usize| (after[stick] - before[stick] - one_step[stick]).abs();
            let is_even = |stick: usize| error(stick) < 0.002 * one_step[stick].abs() + STICK_STEP;
            assert!((0..4).all(is_even), "step {step} went from {before:?} to {after:?}");
        }
    });
}

#[test]
fn until_it_has_sent_something_the_link_waits_and_the_motor_is_unarmed() {
    in_guest(|| {
        udev::allow_hidraw();
        let radio = models::radio().plug_in();
        let daemon = pilot::daemon(&[]);
        daemon.process.wait_until_reading(&radio.hidraw_node);
        // Long enough for reads to time out, and for a second search for devices.
        daemon.let_ticks_pass(250);
        let ours = daemon.ours();
        assert!(ours["link"] == "waiting" && !is_armed(&ours), "{ours}");

        radio.report();
        daemon.until("the motor to arm", |ours| ours["link"] == "ok" && is_armed(ours));
    });
}

#[test]
fn unplugging_in_flight_gives_failsafe_and_another_port_resumes() {
    in_guest(|| {
        udev::allow_hidraw();
        let mut radio = models::radio().plug_in();
        // A slow guest may leave it to fly into the ground.
        let daemon = pilot::daemon(&["--launch", "air", "--forgiving"]);
        radio.report();
        daemon.until("the motor to arm", is_armed);
        hold(&mut radio, [1030, 1024, 2047, 1024]);
        let flying = daemon.until("power", |ours| sticks(ours)[2] == 1.0 && current_a(ours) > 5.0);

        drop(radio);
        let lost = daemon.until("failsafe", |ours| ours["link"] == "failsafe");
        assert_eq!(sticks(&lost), [0.0; 4]);
        daemon.until("the motor to stop", |ours| current_a(ours) == 0.0);

        // The throttle is still open, so this would not arm a motor that had been disarmed.
        let mut radio = Model { phys: "usb-9/input0", ..models::radio() }.plug_in();
        hold(&mut radio, [1030, 1024, 2047, 1024]);
        let resumed = daemon.until("power again", |ours| ours["link"] == "ok" && current_a(ours) > 5.0);
        assert_eq!((sticks(&resumed), &resumed["resets"]), (sticks(&flying), &flying["resets"]));
    });
}

#[test]
fn with_its_hidraw_node_denied_it_flies_through_evdev() {
    in_guest(|| {
        let mut radio = models::radio().plug_in();
        let daemon = pilot::daemon(&[]);
        daemon.process.wait_until_reading(&radio.event_node);
        // Evdev tells of changes only, so the throttle has to move before it is known.
        hold(&mut radio, [2047, 2047, 2047, 2047]);
        let open = daemon.until("the sticks", |ours| sticks_near(ours, [1.0, -1.0, 1.0, 1.0]));
        assert!(open["link"] == "ok" && !is_armed(&open), "{open}");
        hold(&mut radio, [0; 4]);
        daemon.until("the motor to arm", |ours| sticks_near(ours, [-1.0, 1.0, 0.0, -1.0]) && is_armed(ours));

        // Within the dead zone that gilrs would add if it were allowed to.
        hold(&mut radio, [1075, 1024, 1075, 1024]);
        daemon.until("a small move", |ours| sticks_near(ours, [0.05, 0.0, 0.525, 0.0]));
        daemon.until("thrust", |ours| number(&ours["power"]["thrust_n"]) > 1.0);
        assert!(!daemon.process.has_open(&radio.hidraw_node));
    });
}
