//! Clients that misbehave are told why they are dropped, and the pilot beside them flies on.

use std::io::{Read, Write};
use std::net::TcpStream;

use tipstall_link::visit;
use tipstall_protocol::{Grip, Sticks, ToViewer};

use super::rig::{Guest, club, hello, until_flown};
use crate::rig::number;

#[tokio::test(flavor = "multi_thread")]
async fn malformed_oversized_flooding_silent_and_mismatched_guests_are_sent_away_with_the_reason() {
    let host = club(&[]);
    Guest::join(host.address, "Anna").await.carry_on(Sticks::idle().aileron(0.5));
    let (silent, mut half_asked) =
        (visit(host.address).await.unwrap(), TcpStream::connect(host.address).unwrap());
    half_asked.write_all(b"GET /api/v1/state HTTP/1.1\r\nHo").unwrap();

    let spoilt = |spoil: fn(&mut tipstall_protocol::Hello)| {
        let mut hello = hello("Ben");
        spoil(&mut hello);
        Guest::refusal(host.address, hello)
    };
    assert!(spoilt(|it| it.dialect ^= 1).await.contains("another release"));
    assert!(spoilt(|it| it.pilot = "\u{1b}[2J".to_owned()).await.contains("one line"));
    assert!(
        spoilt(|it| it.aircraft.as_mut().unwrap().text.push_str("\nwings = 3"))
            .await
            .contains("cannot be built")
    );
    assert!(
        spoilt(|it| it.aircraft.as_mut().unwrap().text = "#".repeat(300_000))
            .await
            .contains("at most 256 KiB")
    );
    assert!(spoilt(|it| it.ticket = "#".repeat(700_000)).await.contains("over 640 KiB"));

    for position in [f64::NAN, f64::INFINITY] {
        let (guest, mut grip) =
            (Guest::join(host.address, &format!("Ben {position}")).await, Grip::default());
        grip.sticks.elevator = position;
        guest.peer.update(&grip).unwrap();
        assert!(guest.sent_away().await.contains("not a finite number"));
    }
    let guest = Guest::join(host.address, "").await;
    guest.peer.send(&"nonsense").await.unwrap();
    assert!(guest.sent_away().await.contains("cannot read what was sent"));

    let guest = Guest::join(host.address, "").await;
    let flood = async {
        while guest.peer.update(&(Grip::default(), vec![0_u8; 60_000])).is_ok() {
            tokio::task::yield_now().await;
        }
    };
    assert!(tokio::join!(guest.sent_away(), flood).0.contains("packets a second"));

    assert!(silent.receive::<ToViewer>().await.unwrap_err().to_string().contains("say who it is"));
    half_asked.read_to_end(&mut Vec::new()).unwrap();
    until_flown(&host, "Anna", |it| it["link"] == "ok" && number(&it["sticks"][0]) == 0.5);
    assert_eq!(host.get("state")["aircraft"][1]["resets"], 0);
    assert_eq!(host.get("club")["seats"].as_array().unwrap().len(), 1);
}
