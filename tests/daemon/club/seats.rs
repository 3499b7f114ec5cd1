//! Pilots coming, flying and going.

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;
use tipstall_protocol::Sticks;
use tipstall_store::{Kind, Library};

use super::rig::{
    AT_REST, Guest, INSTRUCTOR_CODE, Laptop, PILOT_CODE, club, hello, named, stock_aircraft, until_flown,
};
use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, number, printed, sticks_near, tipstall, wait_for};

fn aileron(glance: &Value) -> f64 {
    number(&glance["sticks"][0])
}

#[test]
fn radios_on_one_machine_each_fly_their_own_aircraft_and_can_be_handed_on() {
    let radios = [(); 3].map(|()| Receiver::new());
    let [own, anna, ben] = radios.each_ref().map(Receiver::spec);
    let daemon =
        Daemon::start(&["--input", &own, "--seat", &format!("Anna={anna}"), "--seat", &format!("Ben={ben}")]);
    for (radio, stick) in radios.iter().zip([CENTRE, LOW, HIGH]) {
        radio.hold([stick, CENTRE, LOW, CENTRE]);
    }
    for (pilot, stick) in [("Host's radio", 0.0), ("Anna", -1.0), ("Ben", 1.0)] {
        until_flown(&daemon, pilot, |it| it["link"] == "ok" && (aileron(it) - stick).abs() < 0.01);
    }

    let resets = || {
        daemon.get("state")["aircraft"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| number(&it["resets"]))
            .collect::<Vec<_>>()
    };
    let before = resets();
    daemon.send(&json!({ "type": "reset", "seat": 2 }));
    assert_eq!(resets(), [before[0], before[1], before[2] + 1.0]);

    daemon.send(&json!({ "type": "set_pilot", "name": "Cara", "seat": 1 }));
    assert_eq!(until_flown(&daemon, "Cara", |it| aileron(it) < -0.99)["seat"], 1);
    assert!(
        daemon
            .refusal(&json!({ "type": "set_pilot", "name": "BEN", "seat": 1 }))
            .contains("has a seat already")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_latecomers_own_aircraft_reaches_the_others_and_their_flight_is_logged_and_verifies() {
    let host = club(&["--launch", "air", "--field", "park"]);
    let anna = Laptop::join(host.address, "Anna", PILOT_CODE);
    anna.relay.until("her sticks", |ours| ours["link"] == "ok");

    let (home, mut design) = (TempDir::new().unwrap(), stock_aircraft("sport"));
    design.text.push_str("\n# Built by Ben.\n");
    Library::at(home.path()).save(Kind::Aircraft, "bens-own", &design.text).unwrap();
    let ben = Laptop::join_from(
        home,
        host.address,
        &["--pilot", "Ben", "--code", PILOT_CODE, "--aircraft", "bens-own"],
    );
    ben.radio.hold([CENTRE + 164, CENTRE, LOW, CENTRE]);
    ben.relay.until("his own aircraft to come first", |ours| sticks_near(ours, [0.2, 0.0, 0.0, 0.0]));
    assert!(sticks_near(&anna.relay.ours(), [0.0; 4]));
    let spectator = Guest::join(host.address, "").await;
    assert!(spectator.welcome.aircraft.iter().any(|file| file.text.contains("Built by Ben")));
    assert_eq!(spectator.welcome.field.text, Library::stock().find(Kind::Field, "park").unwrap().text());

    // Even after the rewind, well past the three seconds that make a flight.
    host.let_ticks_pass(5000);
    host.send(&json!({ "type": "rewind", "seconds": 1 }));
    wait_for("the countdown to end", || (host.get("state")["paused"] == false).then_some(()));
    anna.relay.send(&json!({ "type": "set_aircraft", "name": "foamie" }));
    assert_eq!(anna.relay.get("flight")["aircraft"], "foamie");
    let bens_home = ben.relay.stop(Signal::SIGTERM);
    wait_for("his seat to be freed", || {
        named(&host.get("club")["seats"], "pilot", "Ben").is_none().then_some(())
    });
    wait_for("his aircraft to go", || (anna.relay.get("state")["aircraft"][2]["away"] == true).then_some(()));
    host.let_ticks_pass(500);

    let home = host.stop(Signal::SIGTERM);
    let answer = |home, arguments: &[&str]| {
        serde_json::from_str::<Value>(&printed(tipstall(home).args(arguments).arg("--json"))).unwrap()
    };
    let verified = answer(&home, &["replay", "last", "--verify"]);
    assert!(verified["first_difference"].is_null() && number(&verified["ticks"]) > 3500.0, "{verified}");
    assert!(number(&answer(&home, &["logbook", "--pilot", "Ben"])["flights"]) >= 1.0);
    assert_eq!(
        [answer(&home, &["logbook"]), answer(&bens_home, &["logbook", "--pilot", "Ben"])]
            .map(|it| number(&it["flights"])),
        [0.0; 2]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dropped_pilot_goes_into_failsafe_and_only_they_regain_the_seat() {
    let host = club(&["--launch", "air"]);
    let anna = Guest::join(host.address, "Anna").await;
    let mut grip = tipstall_protocol::Grip::default();
    (grip.sticks, grip.link) = (Sticks::idle().aileron(0.5), tipstall_protocol::Link::Ok);
    let resets = wait_for("her sticks", || {
        anna.peer.update(&grip).unwrap();
        Some(host.get("state")["aircraft"][1].take())
            .filter(|hers| hers["link"] == "ok")
            .map(|hers| number(&hers["resets"]))
    });
    drop(anna);
    assert_eq!(aileron(&until_flown(&host, "Anna", |it| it["link"] == "failsafe")), 0.0);

    let mut impostor = hello("anna");
    impostor.ticket = "another".to_owned();
    assert!(Guest::refusal(host.address, impostor).await.contains("has a seat already"));
    let again = Guest::join(host.address, "Anna").await;
    assert_eq!(again.club.seat, Some(1));
    assert_eq!(f64::from(again.frame_where(|_| true).await.snapshot.aircraft[0].resets), resets);

    host.send(&json!({ "type": "dismiss", "seat": 1 }));
    assert!(again.sent_away().await.contains("freed by the instructor"));
}

#[test]
fn the_buddy_box_works_between_two_machines() {
    let host = club(&["--launch", "air"]);
    let (student, instructor) =
        (Laptop::join(host.address, "Anna", PILOT_CODE), Laptop::join(host.address, "Ivy", INSTRUCTOR_CODE));
    let instruct =
        |switch| instructor.radio.hold_all(&[CENTRE - 82, CENTRE, LOW, CENTRE, LOW, LOW, LOW, switch]);
    student.radio.hold([CENTRE + 164, CENTRE, LOW, CENTRE]);
    instruct(LOW);
    instructor.relay.send(&json!({ "type": "set_buddy", "seat": 1, "buddy": { "instructor_seat": 2 } }));
    let both_see = |stick: f64, holder: &str| {
        for laptop in [&student, &instructor] {
            laptop.relay.until(holder, |ours| sticks_near(ours, [stick, 0.0, 0.0, 0.0]));
            assert_eq!(laptop.relay.get("state")["training"]["buddy"]["holder"], holder);
        }
    };
    both_see(-0.1, "instructor");
    assert_eq!(
        host.get("club")["aircraft"].as_array().unwrap().len(),
        1,
        "the instructor's own is off the field"
    );
    instruct(HIGH);
    both_see(0.2, "student");

    student.radio.repeat(Vec::new());
    both_see(-0.1, "instructor");
    student.radio.hold(AT_REST);
    instructor.relay.process.signal(Signal::SIGKILL);
    wait_for("a pause", || (student.relay.get("state")["paused"] == true).then_some(()));
}

#[test]
fn a_daemon_joins_and_leaves_by_command_and_comes_home_when_it_is_sent_away() {
    let (host, own) =
        (club(&["--field", "park"]), Daemon::start(&["--input", "keyboard", "--field", "flat"]));
    let join = |code| json!({ "type": "join", "address": host.address, "code": code, "pilot": "Anna" });
    let until_at = |field: &str| wait_for(field, || (own.get("flight")["field"] == field).then_some(()));
    assert!(own.refusal(&json!({ "type": "join", "address": own.address })).contains("this very daemon"));
    assert!(own.refusal(&join("000000")).contains("that code is wrong"));
    own.send(&join(PILOT_CODE));
    until_at("park");
    own.command("leave");
    until_at("flat");
    wait_for("her seat to be freed", || (host.get("club")["seats"] == json!([])).then_some(()));

    own.send(&join(PILOT_CODE));
    until_at("park");
    host.send(&json!({ "type": "dismiss", "seat": 1 }));
    until_at("flat");
    own.let_ticks_pass(10);
    wait_for("the reason", || {
        own.get("flight")["warnings"].to_string().contains("freed by the instructor").then_some(())
    });
}

#[test]
fn a_club_machine_with_no_radio_of_its_own_remembers_its_field() {
    let host = club(&["--remember"]);
    host.send(&json!({ "type": "set_field", "name": "park" }));
    let again = Daemon::start_in(host.stop(Signal::SIGTERM), &["--lan", "--input", "keyboard", "--remember"]);
    assert_eq!(again.get("flight")["field"], "park");
}
