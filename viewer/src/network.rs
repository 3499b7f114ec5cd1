//! The thread that holds the link, so that a slow frame cannot stall it.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use bevy::prelude::Resource;
use tipstall_link::{LinkError, Peer, connect};
use tipstall_protocol::{
    Catalogue, Club, Command, ControlsStatus, Debrief, Desk, Event, Frame, Progress, Timing, ToViewer,
    Welcome,
};
use tokio::sync::{mpsc, watch};

use crate::playback::Playback;
use crate::session::Mismatch;

const RETRY: Duration = Duration::from_millis(300);
/// The daemon takes half a second without keys as a lost keyboard.
const DESK_INTERVAL: Duration = Duration::from_millis(50);
/// A window that is not being drawn takes none.
const MOST_EVENTS_WAITING: usize = 256;
/// Several seconds of a slider being dragged.
const MOST_COMMANDS_WAITING: usize = 256;

#[derive(Resource)]
pub(crate) struct Network {
    pub(crate) address: SocketAddr,
    inbox: Arc<Mutex<Inbox>>,
    commands: mpsc::Sender<Command>,
    desk: watch::Sender<Desk>,
}

/// What has come from the daemon.
#[derive(Default)]
pub(crate) struct Inbox {
    /// The newest, until it is taken.
    pub(crate) welcome: Option<Welcome>,
    /// Whether the session is this daemon's, and not an earlier one's.
    pub(crate) is_welcomed: bool,
    pub(crate) catalogue: Option<Catalogue>,
    pub(crate) club: Option<Club>,
    pub(crate) progress: Option<Progress>,
    pub(crate) debrief: Option<Debrief>,
    pub(crate) warning: Option<String>,
    pub(crate) events: Vec<Event>,
    pub(crate) refusal: Option<String>,
    pub(crate) controls: ControlsStatus,
    pub(crate) playback: Playback,
    /// With the link's round trip as it came.
    pub(crate) timing: Option<(Timing, Duration)>,
    /// Why there is no daemon, once that is known.
    pub(crate) trouble: Option<Trouble>,
}

/// Why there is no flight to show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trouble {
    /// No daemon has been reached yet.
    Absent(String),
    /// One had been.
    Lost,
    /// This viewer cannot show the one that is there. The text has the remedy.
    Mismatch(String),
}

impl Network {
    /// With a `seat`, this is that seat's screen.
    pub(crate) fn start(address: SocketAddr, seat: Option<usize>) -> io::Result<Self> {
        let inbox = Arc::<Mutex<Inbox>>::default();
        let ((commands, to_send), (desk, held)) =
            (mpsc::channel(MOST_COMMANDS_WAITING), watch::channel(Desk::default()));
        let link = Link { address, seat, inbox: inbox.clone(), commands: to_send, desk: held };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        thread::Builder::new().name("link".to_owned()).spawn(move || runtime.block_on(link.run()))?;
        Ok(Self { address, inbox, commands, desk })
    }

    pub(crate) fn inbox(&self) -> MutexGuard<'_, Inbox> {
        lock(&self.inbox)
    }

    /// With no daemon, the command is dropped.
    pub(crate) fn send(&self, command: Command) {
        self.commands.try_send(command).ok();
    }

    pub(crate) fn send_all(&self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.send(command));
    }

    pub(crate) fn hold(&self, desk: Desk) {
        self.desk.send_if_modified(|held| std::mem::replace(held, desk) != desk);
    }
}

struct Link {
    address: SocketAddr,
    seat: Option<usize>,
    inbox: Arc<Mutex<Inbox>>,
    commands: mpsc::Receiver<Command>,
    desk: watch::Receiver<Desk>,
}

impl Link {
    async fn run(mut self) {
        let mut was_joined = false;
        while !self.commands.is_closed() {
            let Err(why) = self.session(&mut was_joined).await;
            let trouble = match why {
                why if why.is_mismatch() => Trouble::Mismatch(Mismatch::Release.to_string()),
                why if why.is_parting() => Trouble::Absent(why.to_string()),
                _ if was_joined => Trouble::Lost,
                why => Trouble::Absent(why.to_string()),
            };
            *lock(&self.inbox) = Inbox { trouble: Some(trouble), ..Inbox::default() };
            tokio::time::sleep(RETRY).await;
        }
    }

    async fn session(&mut self, was_joined: &mut bool) -> Result<Infallible, LinkError> {
        let peer = connect(self.address).await?;
        *was_joined = true;
        // A reset pressed long ago must not hit the flight that is running now.
        while self.commands.try_recv().is_ok() {}
        if let Some(pilot_seat) = self.seat {
            peer.send(&Command::SitAt { pilot_seat }).await?;
        }
        tokio::select! {
            ended = take_messages(&peer, &self.inbox) => ended,
            ended = take_frames(&peer, &self.inbox) => ended,
            ended = send_input(&peer, &mut self.commands, &mut self.desk) => ended,
        }
    }
}

async fn take_messages(peer: &Peer, inbox: &Mutex<Inbox>) -> Result<Infallible, LinkError> {
    loop {
        let message = peer.receive().await?;
        let mut inbox = lock(inbox);
        match message {
            ToViewer::Welcome(welcome) => (inbox.welcome, inbox.trouble) = (Some(*welcome), None),
            ToViewer::Controls(status) => inbox.controls = status,
            ToViewer::Catalogue(catalogue) => inbox.catalogue = Some(catalogue),
            ToViewer::Club(club) => inbox.club = Some(*club),
            ToViewer::Events { events } => {
                let room = MOST_EVENTS_WAITING - inbox.events.len();
                inbox.events.extend(events.into_iter().take(room));
            }
            ToViewer::Progress(progress) => inbox.progress = Some(*progress),
            ToViewer::Debrief(debrief) => inbox.debrief = Some(*debrief),
            ToViewer::Warning { why } => inbox.warning = why,
            ToViewer::Timing(timing) => inbox.timing = Some((timing, peer.round_trip())),
            ToViewer::Refused { why } => inbox.refusal = Some(why),
            _ => {}
        }
    }
}

async fn take_frames(peer: &Peer, inbox: &Mutex<Inbox>) -> Result<Infallible, LinkError> {
    let mut updates = peer.updates();
    loop {
        let mut frame: Frame = updates.next().await?;
        frame.fill_in();
        lock(inbox).playback.push(Instant::now(), frame);
    }
}

async fn send_input(
    peer: &Peer,
    commands: &mut mpsc::Receiver<Command>,
    desk: &mut watch::Receiver<Desk>,
) -> Result<Infallible, LinkError> {
    loop {
        tokio::select! {
            Some(command) = commands.recv() => peer.send(&command).await?,
            Ok(()) = desk.changed() => {}
            () = tokio::time::sleep(DESK_INTERVAL) => {}
        }
        peer.update(&*desk.borrow())?;
    }
}

fn lock(inbox: &Mutex<Inbox>) -> MutexGuard<'_, Inbox> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}
