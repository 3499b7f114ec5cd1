//! The daemon's side of the viewer link, driven by a bare client.

use std::collections::BTreeMap;

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_link::{Peer, connect};
use tipstall_protocol::{Command, Desk, Frame, Keys, Launch, Link, Snapshot, ToViewer};
use tipstall_store::{Kind, Library};
use tipstall_world::World;

use crate::rig::Daemon;

/// The daemon's flight, with no daemon or viewer anywhere near it.
pub(crate) fn unwatched_air_launch(field: &str) -> World {
    let stock = |kind, name| Library::stock().find(kind, name).unwrap();
    let mut world = World::new(Field::read(&stock(Kind::Field, field)).unwrap(), 1000.try_into().unwrap());
    world.spawn(Airframe::read(&stock(Kind::Aircraft, "trainer")).unwrap(), Launch::Air);
    world
}

/// Holds `keys` until a frame satisfies `done`.
async fn hold_until(peer: &Peer, keys: Keys, done: impl Fn(&Snapshot) -> bool) -> Snapshot {
    let mut updates = peer.updates();
    loop {
        peer.update(&Desk::from(keys)).unwrap();
        let frame: Frame = updates.next().await.unwrap();
        assert!(frame.clock_s < 120.0, "gave up waiting: {frame:?}");
        if done(&frame.snapshot) {
            return frame.snapshot;
        }
    }
}

#[tokio::test]
async fn a_viewers_keys_fly_with_autotrim_on_and_its_leaving_gives_failsafe() {
    let daemon = Daemon::start(&["--input", "keyboard"]);
    let peer = connect(daemon.address).await.unwrap();
    let ToViewer::Welcome(welcome) = peer.receive().await.unwrap() else { panic!("no welcome") };
    assert!(welcome.aircraft[0].text.contains("[parts.wing]"));
    let status = loop {
        if let ToViewer::Controls(status) = peer.receive().await.unwrap() {
            break status;
        }
    };
    assert_eq!(status.keys[0].keys, "left / right");

    let rolling =
        hold_until(&peer, Keys::default().with("w"), |now| now.aircraft[0].airspeed_m_s > 3.0).await;
    assert!(rolling.aircraft[0].autotrim && rolling.aircraft[0].link == Link::Ok);
    hold_until(&peer, Keys::default().with("g"), |now| now.aircraft[0].sticks.retracts == 1.0).await;
    peer.send(&Command::Reset).await.unwrap();
    let is_ready_again = |now: &Snapshot| {
        let ours = &now.aircraft[0];
        ours.resets == 1 && ours.power.armed && ours.sticks.retracts == 0.0
    };
    hold_until(&peer, Keys::default(), is_ready_again).await;
    drop(peer);
    daemon.until("failsafe", |ours| ours["link"] == "failsafe");
}

#[tokio::test]
async fn viewers_that_come_and_go_leave_the_flight_as_it_would_have_been() {
    let watched = Daemon::start(&["--input", "keyboard", "--launch", "air"]);
    let mut seen = BTreeMap::new();
    while seen.len() < 200 {
        let peer = connect(watched.address).await.unwrap();
        let mut updates = peer.updates();
        for _ in 0..40 {
            peer.update(&Desk::default()).unwrap();
            let Frame { snapshot, .. } = updates.next().await.unwrap();
            seen.insert(snapshot.tick, snapshot);
        }
    }

    let mut world = unwatched_air_launch("club");
    let mut frame = Frame::default();
    world.observe(&mut frame);
    for (tick, snapshot) in seen {
        while frame.snapshot.tick < tick {
            world.step(&[]);
            world.observe(&mut frame);
        }
        assert_eq!(frame.snapshot, snapshot);
    }
}
