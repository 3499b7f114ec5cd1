//! Races, fights, lessons and crowds, with many at once.

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tipstall_protocol::{Command, Frame, Sticks};

use super::rig::{Guest, Laptop, PILOT_CODE, club, hello, until_flown};
use crate::receiver::{CENTRE, HIGH};
use crate::rig::{number, printed, tipstall, wait_for};

#[tokio::test(flavor = "multi_thread")]
async fn sixteen_race_and_fight_on_one_scoreboard_and_a_seventeenth_may_only_watch() {
    let host = club(&[]);
    let pilots: Vec<String> = (1..=16).map(|number| format!("Pilot {number}")).collect();
    for (pilot, order) in pilots[..15].iter().zip(1..) {
        Guest::join(host.address, pilot).await.carry_on(Sticks::idle().rudder(f64::from(order) / 16.0));
    }
    let last = Guest::join(host.address, &pilots[15]).await;
    assert!(Guest::refusal(host.address, hello("Late")).await.contains("all 16 seats are taken"));

    host.send(&json!({ "type": "set_scenario", "name": "slalom" }));
    for (pilot, order) in pilots[..15].iter().zip(1..) {
        until_flown(&host, pilot, |it| {
            it["standing"].is_object() && number(&it["sticks"][3]) == f64::from(order) / 16.0
        });
    }
    last.ask(Command::Reset, None).await.unwrap();
    let seen = last
        .frame_where(|frame| frame.contest.standings.len() == 18 && frame.snapshot.aircraft[0].resets == 1)
        .await;
    assert!(seen.snapshot.aircraft[1..16].iter().all(|other| other.resets == 0), "only their own is reset");

    host.send(&json!({ "type": "set_scenario", "name": "paintball" }));
    let spectator = Guest::join(host.address, "").await;
    let programme = spectator.welcome.programme.as_ref().unwrap();
    assert_eq!(programme.labels[..16], pilots);
    let on = |team: &str| programme.teams[..16].iter().filter(|it| it.as_deref() == Some(team)).count();
    assert_eq!([on("Blue"), on("Red")], [8, 8]);
    let frame = spectator.frame_where(|frame| frame.staging == spectator.welcome.staging).await;
    assert!(frame.contest.standings[..16].iter().all(|standing| standing.rounds == 400));
}

#[test]
fn a_lesson_is_flown_by_the_chosen_student_while_the_others_watch() {
    let host = club(&[]);
    let [anna, ben] = ["Anna", "Ben"].map(|pilot| Laptop::join(host.address, pilot, PILOT_CODE));
    host.send(&json!({ "type": "set_lesson", "name": "level-flight", "seat": 2 }));
    assert_eq!(host.get("club")["aircraft"][0]["seat"], 2);
    wait_for("her to be watching", || (anna.relay.get("club")["watching"] == "Ben").then_some(()));
    assert!(anna.relay.refusal(&json!({ "type": "reset" })).contains("no aircraft in this flight"));
    ben.relay.command("reset");

    host.send(&json!({ "type": "set_scenario", "name": null }));
    ["Anna", "Ben"].into_iter().for_each(|pilot| _ = until_flown(&host, pilot, |it| it["link"] == "ok"));
}

#[tokio::test(flavor = "multi_thread")]
async fn sixteen_clients_and_a_stalled_spectator_leave_the_state_hash_as_it_would_have_been() {
    let host = club(&["--scenario", "club-16"]);
    let _stalled = Guest::join(host.address, "").await;
    for _ in 0..16 {
        Guest::join(host.address, "").await.carry_on(Sticks::idle().aileron(1.0));
    }
    host.let_ticks_pass(4000);
    host.command("pause");
    let watched = host.get("club");
    let seconds = (number(&watched["tick"]) / 1000.0).to_string();
    let alone: Value = serde_json::from_str(&printed(tipstall(&host.home).args([
        "run",
        "club-16",
        "--json",
        "--seconds",
        &seconds,
    ])))
    .unwrap();
    assert_eq!((&watched["tick"], &watched["state_hash"]), (&alone["ticks"], &alone["state_hash"]));
}

#[tokio::test(flavor = "multi_thread")]
async fn three_hundred_aircraft_can_be_chosen_and_watched() {
    let host = club(&[]);
    host.send(&json!({ "type": "set_scenario", "name": "swarm-300" }));
    let spectator = Guest::join(host.address, "").await;
    assert_eq!(spectator.welcome.aircraft.len(), 300);
    host.let_ticks_pass(100);
    assert_eq!(host.get("stats")["rate_hz"], 250);
    host.command("pause");

    let (state, seen) = (host.get("state"), spectator.frame_where(|frame| frame.snapshot.paused).await);
    assert_eq!((seen.snapshot.aircraft.len(), seen.bodies.len()), (300, 300));
    for (seen, flown) in seen.snapshot.aircraft.iter().zip(state["aircraft"].as_array().unwrap()) {
        assert!(
            (0..3).all(
                |axis| (seen.position_ned_m[axis] - number(&flown["position_ned_m"][axis])).abs() < 0.001
            )
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn sixteen_pilots_race_while_a_stalled_spectator_is_dropped_and_it_flies_again_to_the_same_bits() {
    let host = club(&["--rate", "250"]);
    let stalled = Guest::join(host.address, "").await;
    Guest::join(host.address, "First").await.carry_on(Sticks::idle());
    // In the front row, with nobody parked ahead of her.
    let anna = Laptop::join(host.address, "Anna", PILOT_CODE);
    for order in 3..=16 {
        Guest::join(host.address, &format!("Pilot {order}"))
            .await
            .carry_on(Sticks::idle().rudder(f64::from(order) / 16.0));
    }
    host.send(&json!({ "type": "set_scenario", "name": "slalom" }));
    until_flown(&host, "Anna", |it| it["armed"] == true);
    anna.radio.hold([CENTRE, CENTRE, HIGH, CENTRE]);
    until_flown(&host, "Anna", |it| number(&it["airspeed_m_s"]) > 7.0);
    anna.relay.send(&json!({ "type": "set_levelling", "on": true }));
    host.send(&json!({ "type": "rewind", "seconds": 1 }));
    assert_eq!(
        host.get("state")["aircraft"][1]["aids"]["levelling"],
        true,
        "a rewind keeps everyone's switches"
    );
    anna.relay.command("reset");

    let mut updates = stalled.peer.updates();
    let why = loop {
        match updates.next::<Frame>().await {
            Ok(frame) => assert!(frame.clock_s < 240.0, "it is never dropped"),
            Err(why) => break why,
        }
    };
    assert!(why.to_string().contains("messages are not being read"), "{why}");
    host.command("pause");
    let (hash, home) = (host.get("club")["state_hash"].take(), host.stop(Signal::SIGTERM));
    let again: Value =
        serde_json::from_str(&printed(tipstall(&home).args(["replay", "last", "--verify", "--json"])))
            .unwrap();
    assert_eq!((&again["first_difference"], &again["state_hash"]), (&Value::Null, &hash));
}
