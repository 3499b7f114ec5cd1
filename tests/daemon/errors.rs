//! Bad input is refused, with its cause and its remedy.

use std::fs;
use std::net::{TcpListener, UdpSocket};

use tempfile::TempDir;

use crate::receiver::{CENTRE, HIGH, LOW, Receiver, frame};
use crate::rig::{Daemon, tipstall};

#[track_caller]
fn assert_refused(home: &TempDir, arguments: &[&str], expected: &[&str]) {
    let output = tipstall(home).args(arguments).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && expected.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn every_fault_in_every_file_is_reported_at_once() {
    let home = TempDir::new().unwrap();
    let trainer = include_str!("../../configs/aircraft/trainer.toml");
    let line = |text: &str| {
        format!("mine.toml:{}:", 1 + trainer.lines().position(|line| line.contains(text)).unwrap())
    };
    let broken = trainer
        .replace("kv_rpm_v", "kv_rmp_v")
        .replace("pitch_in", "pitch_ft")
        .replace("cells = 3", "cells = 0");
    fs::write(home.path().join("mine.toml"), broken).unwrap();
    fs::write(home.path().join("park.toml"), "format = 1").unwrap();
    let expected = [
        "has 3 problems",
        &line("kv_rpm_v"),
        &line("pitch_in"),
        &line("cells = 3"),
        "park.toml:1: `strip` is missing",
        "none of the profiles is called `mode9`",
    ];
    assert_refused(
        &home,
        &[
            "serve",
            "--aircraft",
            "mine.toml",
            "--field",
            "park.toml",
            "--profile",
            "mode9",
            "--listen",
            "127.0.0.1:0",
        ],
        &expected,
    );
}

#[test]
fn an_address_that_is_taken_or_not_loopback_says_what_to_do() {
    let home = TempDir::new().unwrap();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for taken in [tcp.local_addr().unwrap(), udp.local_addr().unwrap()] {
        assert_refused(
            &home,
            &["serve", "--input", "keyboard", "--listen", &taken.to_string()],
            &["it is taken", "--listen"],
        );
    }
    assert_refused(
        &home,
        &["serve", "--input", "keyboard", "--listen", "0.0.0.0:0"],
        &["without --lan", "use a loopback address"],
    );
}

#[test]
fn a_port_that_is_busy_or_is_no_port_says_what_to_do() {
    let receiver = Receiver::new();
    let holder = Daemon::start(&["--input", &receiver.spec()]);
    let refused = |spec: &str, expected| {
        assert_refused(&holder.home, &["serve", "--listen", "127.0.0.1:0", "--input", spec], &[expected])
    };
    refused(&receiver.spec(), "is busy: close the program");
    fs::write(holder.home.path().join("plain"), "").unwrap();
    refused("crsf:plain", "name one such as /dev/ttyUSB0");
}

#[test]
fn a_bad_request_is_told_why_and_another_sites_page_is_turned_away() {
    let daemon = Daemon::start(&["--input", "keyboard"]);
    let (plain, reset) = (("accept", "*/*"), Some(r#"{"type": "reset"}"#));
    for (route, body, header, status, expected) in [
        ("command", Some(r#"{"type": "rest"}"#), plain, 400, "`reset`"),
        ("command", Some("reset"), plain, 400, "Send JSON"),
        ("command", Some(r#"{"type": "reset", "aircraft": 3}"#), plain, 400, "has no `aircraft`"),
        ("command", Some(r#"{"type": "answer_setup", "choice": "save"}"#), plain, 409, "start_setup"),
        ("command", Some(r#"{"type": "swap_twins"}"#), plain, 409, "plug both in"),
        ("command", None, plain, 405, "POST /api/v1/command"),
        ("status", None, plain, 404, "GET /api/v1/state"),
        ("command", reset, ("origin", "http://example.invalid"), 403, "other sites"),
        ("state", None, ("host", "example.invalid"), 403, "other sites"),
    ] {
        let (got, reply) = daemon.http(route, body, header);
        assert!(got == status && reply["error"].as_str().unwrap().contains(expected), "{got} {reply}");
    }
    assert_eq!(daemon.ours()["resets"], 0);
}

#[test]
fn decode_prints_the_good_frames_and_says_when_there_are_none() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("capture"), [vec![0xc8, 60], frame([HIGH, CENTRE, LOW, CENTRE])].concat())
        .unwrap();
    let output =
        tipstall(&home).args(["devices", "decode", "--as", "crsf", "capture", "--json"]).output().unwrap();
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .starts_with(r#"{"channels_us":[2011.875,1500.0,987.5,1500.0,"#)
    );
    assert_refused(
        &home,
        &["devices", "decode", "--as", "hid", "capture"],
        &["holds no reports", "hid-recorder"],
    );
    assert_refused(&home, &["devices", "decode", "--as", "sbus", "capture"], &["no SBUS channel frames"]);
    assert_refused(&home, &["devices", "decode", "--as", "ppm", "capture"], &["uncompressed WAV"]);
    assert_refused(&home, &["devices", "decode", "--as", "hid", "nothing"], &["cannot read nothing"]);
}
