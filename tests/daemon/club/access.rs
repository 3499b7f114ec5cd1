//! What each role is refused. Those rules that hang on an address are tested in `lan`.

use serde_json::json;
use tipstall_link::connect;
use tipstall_protocol::{Command, ToViewer};

use super::rig::{Guest, INSTRUCTOR_CODE, PILOT_CODE, club, hello};
use crate::rig::Daemon;

fn command(json: serde_json::Value) -> Command {
    serde_json::from_value(json).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pilot_commands_only_their_own_aircraft_and_a_spectator_none() {
    let host = club(&[]);
    let (anna, _ben, spectator) = (
        Guest::join(host.address, "Anna").await,
        Guest::join(host.address, "Ben").await,
        Guest::join(host.address, "").await,
    );
    assert!(anna.club.invitation.is_none(), "the codes are not a pilot's to read");
    assert_eq!(anna.ask(Command::Reset, None).await, Ok(()));
    assert!(anna.ask(Command::Reset, Some(2)).await.unwrap_err().contains("only their own aircraft"));
    for about_time in [
        Command::Pause,
        Command::TogglePause,
        Command::Rewind { seconds: 1.0 },
        Command::HoldRewind { held: true },
    ] {
        assert!(anna.ask(about_time, None).await.unwrap_err().contains("are the instructor's"));
    }
    let instructors = [
        json!({ "type": "set_weather", "wind_m_s": 9 }),
        json!({ "type": "set_field", "name": "park" }),
        json!({ "type": "set_lesson", "name": "landing" }),
        json!({ "type": "set_buddy", "buddy": { "instructor_seat": 2 } }),
        json!({ "type": "mend" }),
        json!({ "type": "dismiss" }),
        json!({ "type": "save_tuning" }),
        json!({ "type": "start_setup" }),
    ];
    for json in instructors {
        assert!(anna.ask(command(json), None).await.unwrap_err().contains("only the instructor"));
    }
    assert!(spectator.ask(Command::Reset, Some(1)).await.unwrap_err().contains("a pilot who has a seat"));
    let state = host.get("state");
    assert_eq!(
        [&state["paused"], &state["aircraft"][1]["resets"], &state["aircraft"][2]["resets"]],
        [&json!(false), &json!(1), &json!(0)]
    );

    let mut ivy = hello("");
    ivy.code = Some(INSTRUCTOR_CODE.to_owned());
    let ivy = Guest::knock(host.address, ivy).await.unwrap();
    assert_eq!(
        (ivy.ask(Command::Reset, Some(2)).await, ivy.ask(Command::Pause, None).await),
        (Ok(()), Ok(()))
    );
    assert!(ivy.ask(Command::FindClubs, None).await.unwrap_err().contains("this machine's own programs"));
}

#[test]
fn the_pilot_code_reads_the_flight_but_no_logbook_and_commands_nothing() {
    let (host, bearer) = (club(&[]), format!("Bearer {PILOT_CODE}"));
    let status = |route, body| host.http(route, body, ("authorization", &bearer)).0;
    assert_eq!(["state", "events", "club", "map", "stats"].map(|route| status(route, None)), [200; 5]);
    let private = [
        "flight",
        "catalogue",
        "invitation",
        "controls",
        "devices",
        "progress",
        "debrief",
        "recordings",
        "sheet",
    ];
    assert_eq!(private.map(|route| status(route, None)), [403; 9]);
    assert_eq!(status("command", Some(r#"{"type": "reset", "seat": 0}"#)), 403);
    assert!(host.http("club", None, ("authorization", &bearer)).1["invitation"]["instructor_code"].is_null());
}

#[test]
fn another_sites_page_can_neither_read_nor_command_nor_open_the_stream() {
    let host = club(&[]);
    for header in [
        ("origin", "http://example.test"),
        ("origin", "null"),
        ("host", "example.test:7470"),
        ("sec-fetch-site", "cross-site"),
    ] {
        let asked = [("state", None), ("stream", None), ("command", Some(r#"{"type": "pause"}"#))];
        assert_eq!(asked.map(|(route, body)| host.http(route, body, header).0), [403; 3], "{header:?}");
    }
    assert_eq!(host.get("state")["paused"], false);
}

#[tokio::test(flavor = "multi_thread")]
async fn no_request_opens_a_path_on_the_daemons_disk() {
    let host = club(&[]);
    let [aircraft, airfoil] = ["secret.toml", "secret.dat"].map(|name| host.home.path().join(name));
    std::fs::write(&aircraft, super::rig::stock_aircraft("sport").text).unwrap();
    std::fs::write(&airfoil, "a secret").unwrap();
    let _anna = Guest::join(host.address, "Anna").await;
    for kind in ["set_aircraft", "set_field", "set_scenario", "set_lesson"] {
        assert!(
            host.refusal(&json!({ "type": kind, "name": aircraft, "seat": 1 }))
                .contains("nothing that is installed")
        );
    }

    let mut hello = hello("Ben");
    let text = &mut hello.aircraft.as_mut().unwrap().text;
    let line = text.lines().find(|line| line.starts_with("airfoil")).unwrap().to_owned();
    *text = text.replacen(&line, &format!("airfoil = {airfoil:?}"), 1);
    assert!(
        Guest::refusal(host.address, hello).await.contains("cannot be opened for text that is not in a file")
    );

    Guest::join(host.address, "../../Cara").await.ask(Command::Reset, None).await.unwrap();
    host.send(&json!({ "type": "set_career", "on": true, "seat": 2 }));
    assert!(host.home.path().join("pilots/cara/logbook.sqlite").exists());
    assert!(
        host.refusal(&json!({ "type": "set_career", "on": true, "seat": 9 })).contains("nobody is in seat 9")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_kiosks_screen_may_fly_and_pause_but_change_nothing() {
    let host = Daemon::start(&["--input", "keyboard", "--kiosk"]);
    let screen = connect(host.address).await.unwrap();
    let choices = [
        json!({ "type": "set_aircraft", "name": "sport" }),
        json!({ "type": "set_weather", "wind_m_s": 9 }),
        json!({ "type": "start_setup" }),
    ];
    for command in [Command::Reset, Command::Pause].into_iter().chain(choices.map(command)) {
        screen.send(&command).await.unwrap();
    }
    let (mut refusals, mut is_locked) = (0, false);
    while refusals < 3 || !is_locked {
        match screen.receive().await.unwrap() {
            ToViewer::Club(club) => is_locked = club.is_locked,
            ToViewer::Refused { why } => {
                assert!(why.contains("its settings are locked"), "{why}");
                refusals += 1;
            }
            _ => {}
        }
    }
    host.send(&json!({ "type": "set_weather", "wind_m_s": 3 }));
    assert_eq!((host.ours()["resets"].take(), host.get("state")["paused"].take()), (json!(1), json!(true)));
    assert_eq!(host.get("flight")["aircraft"], "trainer");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_students_screen_has_only_that_students_rights() {
    let host = Daemon::start(&["--input", "keyboard", "--seat", "Anna=keyboard", "--seat", "Ben=keyboard"]);
    let screen = connect(host.address).await.unwrap();
    let (sit, watch) = (|pilot_seat| Command::SitAt { pilot_seat }, Command::Watch { pilot_seat: 2 });
    for command in [sit(1), watch, sit(0), Command::Reset, Command::Pause] {
        screen.send(&command).await.unwrap();
    }
    while !matches!(screen.receive().await.unwrap(), ToViewer::Refused { why } if why.contains("are the instructor's"))
    {
    }
    host.command("list_files");
    let state = host.get("state");
    assert_eq!([&state["aircraft"][1]["resets"], &state["aircraft"][2]["resets"]], [1, 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_thirty_third_spectator_and_the_thirty_third_viewer_are_told_that_there_is_no_room() {
    let (host, mut kept) = (club(&["--rate", "250"]), Vec::new());
    for _ in 0..32 {
        let viewer = connect(host.address).await.unwrap();
        viewer.receive::<ToViewer>().await.unwrap();
        Guest::join(host.address, "").await.carry_on(Default::default());
        kept.push(tokio::spawn(async move { while viewer.receive::<ToViewer>().await.is_ok() {} }));
    }
    assert!(Guest::refusal(host.address, hello("")).await.contains("all the spectators"));
    let viewer = connect(host.address).await.unwrap();
    assert!(viewer.receive::<ToViewer>().await.unwrap_err().to_string().contains("all the 32 viewers"));
    Guest::join(host.address, "Anna").await;
}
