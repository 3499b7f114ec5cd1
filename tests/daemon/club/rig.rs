//! A club's daemon, pilots who join it, and guests that are nothing but the link.

use std::net::SocketAddr;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use tipstall_link::{LinkError, Peer, visit};
use tipstall_protocol::{
    Club, Command, DIALECT, Frame, Grip, Hello, Link, NamedText, Sticks, ToHost, ToViewer, Welcome,
};
use tipstall_store::{Kind, Library};

use crate::receiver::{CENTRE, LOW, Receiver};
use crate::rig::{Daemon, tipstall, wait_for};

pub(super) const PILOT_CODE: &str = "246810";
pub(super) const INSTRUCTOR_CODE: &str = "13579135";
pub(super) const AT_REST: [u16; 4] = [CENTRE, CENTRE, LOW, CENTRE];

pub(super) fn club_home() -> TempDir {
    let home = TempDir::new().unwrap();
    let text = format!(
        "format = 1\nname = 'Mill Lane'\npilot_code = '{PILOT_CODE}'\ninstructor_code = '{INSTRUCTOR_CODE}'\n"
    );
    Library::at(home.path()).save(Kind::Settings, "club", &text).unwrap();
    home
}

/// It has codes, and listens only on loopback.
pub(super) fn club(arguments: &[&str]) -> Daemon {
    Daemon::start_in(club_home(), &[&["--lan", "--input", "keyboard"], arguments].concat())
}

/// `tipstall join`, with a receiver.
pub(super) struct Laptop {
    pub(super) relay: Daemon,
    pub(super) radio: Receiver,
}

impl Laptop {
    pub(super) fn join(address: impl ToString, pilot: &str, code: &str) -> Self {
        Self::join_from(TempDir::new().unwrap(), address, &["--pilot", pilot, "--code", code])
    }

    pub(super) fn join_from(home: TempDir, address: impl ToString, arguments: &[&str]) -> Self {
        let (radio, mut command) = (Receiver::new(), tipstall(&home));
        radio.hold(AT_REST);
        command
            .env("RUST_LOG", "error")
            .args(["join", &address.to_string(), "--input", &radio.spec()])
            .args(arguments);
        Self { relay: Daemon::spawn(command, home), radio }
    }
}

/// What the overview says of `pilot`'s aircraft, once it satisfies `holds`.
#[track_caller]
pub(super) fn until_flown(daemon: &Daemon, pilot: &str, holds: impl Fn(&Value) -> bool) -> Value {
    wait_for(pilot, || named(&daemon.get("club")["aircraft"], "label", pilot).filter(&holds))
}

pub(super) fn named(list: &Value, key: &str, name: &str) -> Option<Value> {
    list.as_array().unwrap().iter().find(|item| item[key] == name).cloned()
}

pub(super) fn stock_aircraft(name: &str) -> NamedText {
    NamedText {
        name: name.to_owned(),
        text: Library::stock().find(Kind::Aircraft, name).unwrap().text().to_owned(),
    }
}

/// With no name, a spectator's.
pub(super) fn hello(pilot: &str) -> Hello {
    let mut hello = Hello::default();
    (hello.dialect, hello.code) = (DIALECT, Some(PILOT_CODE.to_owned()));
    (hello.pilot, hello.ticket) = (pilot.to_owned(), format!("{pilot}'s ticket"));
    hello.aircraft = (!pilot.is_empty()).then(|| stock_aircraft("trainer"));
    hello
}

pub(super) struct Guest {
    pub(super) peer: Peer,
    pub(super) welcome: Welcome,
    pub(super) club: Club,
}

impl Guest {
    pub(super) async fn knock(address: SocketAddr, hello: Hello) -> Result<Self, LinkError> {
        let peer = visit(address).await?;
        peer.send(&ToHost::Hello(hello)).await?;
        let (ToViewer::Welcome(mut welcome), ToViewer::Club(club)) =
            (peer.receive().await?, peer.receive().await?)
        else {
            panic!("not a welcome and a club")
        };
        welcome.restore(&Welcome::default());
        Ok(Self { peer, welcome: *welcome, club: *club })
    }

    pub(super) async fn join(address: SocketAddr, pilot: &str) -> Self {
        Self::knock(address, hello(pilot)).await.unwrap()
    }

    pub(super) async fn refusal(address: SocketAddr, hello: Hello) -> String {
        let why = Self::knock(address, hello).await.err().expect("it was let in");
        assert!(why.is_parting(), "{why}");
        why.to_string()
    }

    pub(super) async fn ask(&self, command: Command, seat: Option<usize>) -> Result<(), String> {
        self.peer.send(&ToHost::Command(command, seat)).await.unwrap();
        loop {
            match self.peer.receive().await.unwrap() {
                ToViewer::Done { .. } => return Ok(()),
                ToViewer::Refused { why } => return Err(why),
                _ => {}
            }
        }
    }

    pub(super) async fn frame_where(&self, holds: impl Fn(&Frame) -> bool) -> Frame {
        let mut updates = self.peer.updates();
        loop {
            let mut frame: Frame = updates.next().await.unwrap();
            frame.fill_in();
            assert!(frame.clock_s < 240.0, "gave up waiting for a frame");
            if holds(&frame) {
                return frame;
            }
        }
    }

    /// Why the daemon ends the link.
    pub(super) async fn sent_away(&self) -> String {
        loop {
            if let Err(why) = self.peer.receive::<ToViewer>().await {
                assert!(why.is_parting(), "{why}");
                return why.to_string();
            }
        }
    }

    /// Holds `sticks` and reads all that comes, until the link or the test ends.
    pub(super) fn carry_on(self, sticks: Sticks) {
        let mut grip = Grip::default();
        (grip.sticks, grip.link) = (sticks, Link::Ok);
        tokio::spawn(async move {
            let hold = async {
                while self.peer.update(&grip).is_ok() {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
            };
            let (read, mut updates) =
                (async { while self.peer.receive::<ToViewer>().await.is_ok() {} }, self.peer.updates());
            tokio::join!(hold, read, async { while updates.next::<Frame>().await.is_ok() {} });
        });
    }
}
