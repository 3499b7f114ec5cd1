//! A club and its pilots on separate machines.

use std::net::SocketAddr;
use std::time::Instant;

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;
use tipstall_link::connect;
use tipstall_protocol::Sticks;
use tokio::net::UdpSocket;

use super::rig::{Guest, INSTRUCTOR_CODE, Laptop, PILOT_CODE, club_home, named, until_flown};
use crate::namespaces::{CLUB, Machine, on_a_lan};
use crate::receiver::{CENTRE, LOW};
use crate::rig::{Daemon, number, printed, tipstall, wait_for};

fn serve(home: TempDir, arguments: &[&str]) -> Daemon {
    let mut command = tipstall(&home);
    command.env("RUST_LOG", "error").args(["serve", "--input", "keyboard"]).args(arguments);
    Daemon::spawn(command, home)
}

/// The status of a GET from another machine.
fn status(machine: &Machine, route: &str, header: (&str, &str)) -> Result<u16, ureq::Error> {
    let agent =
        ureq::Agent::from(ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build());
    machine.run(|| {
        Ok(agent
            .get(format!("http://{CLUB}:7470{route}"))
            .header(header.0, header.1)
            .call()?
            .status()
            .as_u16())
    })
}

/// What `tipstall join` says as it fails.
fn refusal(machine: &Machine, home: &TempDir, arguments: &[&str]) -> String {
    let output = machine.run(|| {
        tipstall(home).args(["join", CLUB, "--no-viewer", "--watch"]).args(arguments).output().unwrap()
    });
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// Each pilot's aircraft, by name.
fn world(daemon: &Daemon) -> (Value, Vec<(String, Value)>) {
    let (mut state, club) = (daemon.get("state"), daemon.get("club"));
    let of = |glance: &Value| {
        (glance["label"].to_string(), state["aircraft"][number(&glance["index"]) as usize].take())
    };
    let mut aircraft: Vec<_> = club["aircraft"].as_array().unwrap().iter().map(of).collect();
    aircraft.sort_by(|(a, _), (b, _)| a.cmp(b));
    (state["tick"].take(), aircraft)
}

#[test]
fn sixteen_fly_through_loss_and_a_partition_to_the_same_world_on_under_two_megabits_each() {
    on_a_lan(|| {
        let (host, runtime) =
            (serve(club_home(), &["--lan", "--launch", "air"]), tokio::runtime::Runtime::new().unwrap());
        let join = |number: u8| {
            let (machine, pilot) = (Machine::plug_in(number), format!("Laptop {number}"));
            machine.lose(5);
            let laptop = machine.run(|| Laptop::join(CLUB, &pilot, PILOT_CODE));
            (machine, laptop, pilot)
        };
        let laptops = [2, 3, 4].map(join);
        let address: SocketAddr = format!("{CLUB}:7470").parse().unwrap();
        for number in 1..=13 {
            runtime.block_on(async {
                Guest::join(address, &format!("Pilot {number}")).await.carry_on(Sticks::idle())
            });
        }

        // Sticks that never rest are the most that a pilot sends.
        let ((machine, laptop, pilot), began) = (&laptops[0], Instant::now());
        let (bytes, end) = (machine.bytes(), number(&host.get("state")["tick"]) + 4000.0);
        wait_for("four seconds of flight", || {
            let tick = number(&host.get("stats")["ticks"]);
            laptop.radio.hold([CENTRE + tick as u16 % 23, CENTRE, LOW, CENTRE]);
            (number(&host.get("club")["tick"]) > end).then_some(())
        });
        let megabits_s = (machine.bytes() - bytes) as f64 * 8e-6 / began.elapsed().as_secs_f64();
        println!("one of sixteen pilots sends and receives {megabits_s:.2} Mbit/s");
        assert!(megabits_s < 2.0);

        let seat = until_flown(&host, pilot, |it| it["link"] == "ok")["seat"].take();
        machine.lose(100);
        until_flown(&host, pilot, |it| it["link"] == "failsafe");
        host.let_ticks_pass(2500);
        wait_for("the link to be given up", || {
            named(&host.get("club")["seats"], "pilot", pilot).filter(|it| it["is_connected"] == false)
        });
        until_flown(&host, &laptops[1].2, |it| it["link"] == "ok");
        machine.lose(5);
        assert_eq!(until_flown(&host, pilot, |it| it["link"] == "ok")["seat"], seat);
        assert_eq!(host.get("state")["aircraft"][number(&seat) as usize]["resets"], 0);

        host.command("pause");
        let (tick, flown) = world(&host);
        assert_eq!(flown.len(), 16);
        for (machine, laptop, _) in &laptops {
            let (_, seen) = wait_for("the last tick", || {
                Some(machine.run(|| world(&laptop.relay))).filter(|it| it.0 == tick)
            });
            assert_eq!(seen.len(), flown.len());
            for ((name, seen), (pilot, flown)) in seen.iter().zip(&flown) {
                assert_eq!(
                    (name, &seen["damaged"], &seen["resets"]),
                    (pilot, &flown["damaged"], &flown["resets"])
                );
                let apart = |a: &Value, b: &Value| {
                    a.as_array()
                        .unwrap()
                        .iter()
                        .zip(b.as_array().unwrap())
                        .map(|(a, b)| (number(a) - number(b)).abs())
                        .fold(0.0, f64::max)
                };
                assert!(apart(&seen["position_ned_m"], &flown["position_ned_m"]) < 0.001);
                assert!(
                    apart(&seen["attitude"]["world_from_body"], &flown["attitude"]["world_from_body"])
                        < 0.001
                );
            }
        }
    });
}

#[test]
fn only_a_shared_daemon_is_found_or_reached() {
    on_a_lan(|| {
        let (laptop, home) = (Machine::plug_in(2), TempDir::new().unwrap());
        let found = || {
            serde_json::from_str::<Value>(&laptop.run(|| printed(tipstall(&home).args(["join", "--json"]))))
                .unwrap()["clubs"]
                .take()
        };
        let private = serve(club_home(), &[]);
        assert!(status(&laptop, "/", ("accept", "*/*")).is_err());
        assert!(refusal(&laptop, &home, &["--code", PILOT_CODE]).contains("runs with --lan"));
        assert_eq!(found(), json!([]));

        let _shared = serve(private.stop(Signal::SIGTERM), &["--lan"]);
        let club = wait_for("it to be found", || found().get(0).cloned());
        assert_eq!(club, json!({ "name": "Mill Lane", "address": "10.77.0.1:7470" }));
    });
}

#[test]
fn another_machine_needs_a_code_and_may_not_guess_at_it() {
    on_a_lan(|| {
        let (_host, [phone, guesser], home) =
            (serve(club_home(), &["--lan"]), [2, 3].map(Machine::plug_in), TempDir::new().unwrap());
        let with = |machine, code: &str| {
            status(machine, "/api/v1/progress", ("authorization", &format!("Bearer {code}"))).unwrap()
        };
        assert_eq!(["", PILOT_CODE, INSTRUCTOR_CODE].map(|code| with(&phone, code)), [401, 403, 200]);
        assert!(refusal(&phone, &home, &[]).contains("a code is needed"));
        for header in
            [("host", "127.0.0.1:7470"), ("host", "example.test"), ("origin", "http://example.test")]
        {
            assert_eq!(
                status(&phone, &format!("/api/v1/state?code={PILOT_CODE}"), header).unwrap(),
                403,
                "{header:?}"
            );
        }

        assert!(refusal(&guesser, &home, &["--code", "111111"]).contains("that code is wrong"));
        let allowed = (0..50).take_while(|guess| with(&guesser, &format!("{guess:06}")) == 401).count();
        assert!((4..10).contains(&allowed), "{allowed}");
        assert_eq!([&guesser, &phone].map(|machine| with(machine, INSTRUCTOR_CODE)), [429, 200]);
    });
}

#[test]
fn a_certificate_is_pinned_on_first_use_and_the_code_remembered() {
    on_a_lan(|| {
        let (host, machine) = (serve(club_home(), &["--lan"]), Machine::plug_in(2));
        let visit = |home, arguments: &[&str]| {
            machine.run(|| Laptop::join_from(home, CLUB, arguments).relay.stop(Signal::SIGTERM))
        };
        let home = visit(TempDir::new().unwrap(), &["--code", PILOT_CODE]);
        let restarted = serve(host.stop(Signal::SIGTERM), &["--lan"]);
        let home = visit(home, &[]);

        restarted.stop(Signal::SIGTERM);
        let _with_the_same_codes_and_another_key = serve(club_home(), &["--lan"]);
        assert!(
            refusal(&machine, &home, &["--code", PILOT_CODE]).contains("not the one that you first joined")
        );
        assert!(refusal(&machine, &home, &["--trust-anew"]).contains("a code is needed"));
        visit(home, &["--trust-anew", "--code", PILOT_CODE]);
    });
}

#[test]
fn a_viewer_which_needs_no_code_cannot_come_from_the_network() {
    on_a_lan(|| {
        let _host = serve(club_home(), &["--lan"]);
        // A viewer calls only loopback, so its packets are passed on from the LAN's address.
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let near = UdpSocket::bind("127.0.0.1:0").await.unwrap();
            let far = UdpSocket::bind((CLUB, 0)).await.unwrap();
            let (mut up, mut down, mut viewer) = ([0; 2000], [0; 2000], None);
            let pass_on = async {
                loop {
                    tokio::select! {
                        Ok((length, from)) = near.recv_from(&mut up) => {
                            viewer = Some(from);
                            far.send_to(&up[..length], (CLUB, 7470)).await.unwrap();
                        }
                        Ok(length) = far.recv(&mut down) => {
                            near.send_to(&down[..length], viewer.unwrap()).await.unwrap();
                        }
                    }
                }
            };
            let knock = async { connect(near.local_addr().unwrap()).await.unwrap().receive::<Value>().await };
            tokio::select! {
                heard = knock => assert!(heard.unwrap_err().to_string().contains("on the daemon's own machine")),
                () = pass_on => {}
            }
        });
    });
}
