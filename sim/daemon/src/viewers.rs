//! Letting clients in, and this machine's own viewers: their commands and keys, and the state of the controls.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tipstall_link::{Client, Incoming, LinkError, Listener, Peer};
use tipstall_protocol::{Command, Seat, ToViewer};
use tokio::sync::{Semaphore, watch};
use tokio::time::sleep;

use crate::access::Caller;
use crate::commands::CommandError;
use crate::company::Standpoint;
use crate::feed::{self, Feed, Pictures};
use crate::{Services, guests, stats};

/// Of viewers, and of guests who only watch.
const MOST_WATCHING: usize = 32;
/// Short enough for the wizard's bars to look live.
const STATUS_INTERVAL: Duration = Duration::from_millis(25);
const TIMING_INTERVAL: Duration = Duration::from_millis(200);
const _: () = assert!(TIMING_INTERVAL.as_millis() < stats::RECENT.as_millis(), "a long tick could go unseen");

pub(crate) async fn serve(listener: &Listener, services: &Arc<Services>) {
    let pictures = watch::Sender::default();
    let admit = async {
        // Apart, so that the network cannot shut out this machine's own screen.
        let places = Arc::new([(); 2].map(|()| Semaphore::new(MOST_WATCHING)));
        while let Some(incoming) = listener.accept().await {
            let Some(pass) = services.premises.door.open_for(incoming.address(), Instant::now()) else {
                continue;
            };
            let (services, pictures, places) = (services.clone(), pictures.subscribe(), places.clone());
            tokio::spawn(async move {
                let ended = receive(incoming, &services, pictures, &places).await;
                ended.unwrap_or_else(|why| tracing::debug!("a client left: {why}"));
                drop(pass);
            });
        }
    };
    tokio::select! {
        () = admit => {}
        never = feed::take_pictures(services, &pictures) => match never {},
    }
}

async fn receive(
    incoming: Incoming,
    services: &Arc<Services>,
    pictures: Pictures,
    [for_viewers, for_spectators]: &[Semaphore; 2],
) -> Result<(), LinkError> {
    let address = incoming.address();
    match incoming.establish().await? {
        Client::Viewer(peer) if !address.is_loopback() => {
            peer.part("a viewer must be on the daemon's own machine: use `tipstall join`")
        }
        Client::Viewer(peer) => match for_viewers.try_acquire() {
            Ok(_place) => match attend(&peer, services, pictures).await? {},
            Err(_) => peer.part(&format!("it has all the {MOST_WATCHING} viewers that it can take")),
        },
        Client::Guest(peer) => guests::attend(&peer, address, services, pictures, for_spectators).await,
        _ => {}
    }
    Ok(())
}

async fn attend(peer: &Peer, services: &Arc<Services>, pictures: Pictures) -> Result<Infallible, LinkError> {
    let caller = Caller::radio(Seat::OWN, services.premises.is_kiosk);
    let standpoint = &watch::Sender::new(Standpoint { caller, watching: None });
    let feed = Feed { peer, services, standpoint };
    tokio::select! {
        // So that the welcome comes first.
        biased;
        ended = feed.run(pictures) => ended,
        ended = send_timing(peer, services) => ended,
        ended = send_status(&feed) => ended,
        ended = take_commands(&feed) => ended,
        ended = take_keys(&feed) => ended,
    }
}

/// That of the controls which this viewer goes with.
fn station(feed: &Feed<'_>) -> usize {
    feed.standpoint.borrow().caller.seat.unwrap_or(Seat::OWN)
}

async fn send_timing(peer: &Peer, services: &Services) -> Result<Infallible, LinkError> {
    loop {
        sleep(TIMING_INTERVAL).await;
        peer.send(&ToViewer::Timing(services.timing())).await?;
    }
}

async fn send_status(feed: &Feed<'_>) -> Result<Infallible, LinkError> {
    let mut sent = None;
    loop {
        sleep(STATUS_INTERVAL).await;
        let status = feed.services.stations[station(feed)].status();
        if sent.as_ref() != Some(&status) {
            feed.peer.send(&ToViewer::Controls(status.clone())).await?;
            sent = Some(status);
        }
    }
}

async fn take_commands(&Feed { peer, services, standpoint }: &Feed<'_>) -> Result<Infallible, LinkError> {
    let mut rewind_key = RewindKey::new(services);
    loop {
        let (command, caller): (Command, _) = (peer.receive().await?, standpoint.borrow().caller);
        match command {
            Command::Watch { pilot_seat } if services.visit().is_none() => {
                standpoint.send_modify(|standpoint| standpoint.watching = Some(pilot_seat))
            }
            Command::SitAt { pilot_seat }
                if caller.seat == Some(Seat::OWN) && pilot_seat < services.stations.len() =>
            {
                standpoint
                    .send_modify(|standpoint| standpoint.caller = Caller::radio(pilot_seat, caller.is_locked))
            }
            // It takes a second or two, in which other commands should not wait.
            Command::FindClubs => _ = tokio::spawn(obeyed(services.clone(), caller, command)),
            command if rewind_key.is_news(caller, &command) => {
                match services.obey(caller, None, command).await {
                    // The wizard shows its own failures, and a key that a scenario has no use for is no news.
                    Ok(_)
                    | Err(
                        CommandError::Controls(_)
                        | CommandError::NoPilot
                        | CommandError::InALesson
                        | CommandError::Replaying,
                    ) => {}
                    Err(why) => peer.send(&ToViewer::Refused { why: why.to_string() }).await?,
                }
            }
            _ => {}
        }
    }
}

async fn obeyed(services: Arc<Services>, caller: Caller, command: Command) {
    services.obey(caller, None, command).await.ok();
}

/// A client that goes with its key down must not hold the flight for ever.
pub(crate) struct RewindKey<'a> {
    services: &'a Arc<Services>,
    held_by: Option<Caller>,
}

impl<'a> RewindKey<'a> {
    pub(crate) fn new(services: &'a Arc<Services>) -> Self {
        Self { services, held_by: None }
    }

    /// Takes note of `command`. Letting go of a key that this client was not holding is no news.
    pub(crate) fn is_news(&mut self, caller: Caller, command: &Command) -> bool {
        let Command::HoldRewind { held } = *command else { return true };
        std::mem::replace(&mut self.held_by, held.then_some(caller)).is_some() || held
    }
}

impl Drop for RewindKey<'_> {
    fn drop(&mut self) {
        if let Some(caller) = self.held_by {
            tokio::spawn(obeyed(self.services.clone(), caller, Command::HoldRewind { held: false }));
        }
    }
}

async fn take_keys(feed: &Feed<'_>) -> Result<Infallible, LinkError> {
    let (mut updates, mut plugged_in) = (feed.peer.updates(), None);
    loop {
        let (desk, seat) = (updates.next().await?, station(feed));
        plugged_in.take_if(|(at, _)| *at != seat);
        plugged_in.get_or_insert_with(|| (seat, feed.services.stations[seat].keyboard())).1.report(desk);
    }
}
