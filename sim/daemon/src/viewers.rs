//! Each viewer's connection: frames and status out, commands and keys in.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tipstall_link::{Incoming, LinkError, Listener, Peer, Update};
use tipstall_protocol::{Command, Frame, ToViewer, Welcome};
use tokio::sync::{Semaphore, watch};
use tokio::time::{MissedTickBehavior, interval};

use crate::books::Books;
use crate::commands::CommandError;
use crate::stage::Order;
use crate::{Services, stats};

const MOST_VIEWERS: usize = 32;
/// Short enough that a viewer needs to draw only a few milliseconds behind.
const FRAME_INTERVAL: Duration = Duration::from_millis(4);
/// Short enough for the wizard's bars to look live.
const STATUS_INTERVAL: Duration = Duration::from_millis(25);
const TIMING_INTERVAL: Duration = Duration::from_millis(200);
const _: () = assert!(TIMING_INTERVAL.as_millis() < stats::RECENT.as_millis(), "a long tick could go unseen");

pub(crate) async fn serve(listener: &Listener, services: &Arc<Services>) {
    let frames = watch::Sender::default();
    tokio::select! {
        () = admit(listener, services, &frames) => {}
        never = encode_frames(services, &frames) => match never {},
    }
}

/// Once, for all viewers.
async fn encode_frames(services: &Services, frames: &watch::Sender<Update>) -> Infallible {
    let (mut timer, mut frame) = (interval(FRAME_INTERVAL), Frame::default());
    timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        timer.tick().await;
        if !frames.is_closed() {
            // Copied, so that the publisher is not kept waiting.
            frame.clone_from(&services.latest.borrow().frame);
            match Update::new(&frame) {
                Ok(update) => _ = frames.send_replace(update),
                Err(why) => tracing::debug!("a frame was not sent: {why}"),
            }
        }
    }
}

async fn admit(listener: &Listener, services: &Arc<Services>, frames: &watch::Sender<Update>) {
    let seats = Arc::new(Semaphore::new(MOST_VIEWERS));
    while let Some(incoming) = listener.accept().await {
        let Ok(seat) = seats.clone().try_acquire_owned() else { continue };
        let (services, frames) = (services.clone(), frames.subscribe());
        tokio::spawn(async move {
            let Err(why) = attend(incoming, &services, frames).await;
            tracing::debug!("a viewer left: {why}");
            drop(seat);
        });
    }
}

async fn attend(
    incoming: Incoming,
    services: &Arc<Services>,
    frames: watch::Receiver<Update>,
) -> Result<Infallible, LinkError> {
    let peer = incoming.establish().await?;
    let (mut welcomes, catalogues) = (services.welcome.subscribe(), services.catalogue.subscribe());
    let welcome = |welcome: &Arc<Welcome>| ToViewer::Welcome(Box::new(Welcome::clone(welcome)));
    let first = welcome(&welcomes.borrow_and_update());
    peer.send(&first).await?;
    tokio::select! {
        ended = send_frames(&peer, frames) => ended,
        ended = send_timing(&peer, services) => ended,
        ended = send_status(&peer, services) => ended,
        ended = send_events(&peer, services) => ended,
        ended = send_changes(&peer, welcomes, |it| Some(welcome(it))) => ended,
        ended = send_changes(&peer, catalogues, |it| Some(ToViewer::Catalogue(it.clone()))) => ended,
        ended = send_books(&peer, &services.books) => ended,
        ended = take_commands(&peer, services) => ended,
        ended = take_keys(&peer, services) => ended,
    }
}

/// A slow viewer gets only the newest.
async fn send_changes<T>(
    peer: &Peer,
    mut watched: watch::Receiver<T>,
    message: impl Fn(&T) -> Option<ToViewer>,
) -> Result<Infallible, LinkError> {
    while watched.changed().await.is_ok() {
        let message = message(&watched.borrow_and_update());
        if let Some(message) = message {
            peer.send(&message).await?;
        }
    }
    std::future::pending().await
}

async fn send_books(peer: &Peer, books: &Books) -> Result<Infallible, LinkError> {
    let (mut progress, mut debriefs) = (books.progress.subscribe(), books.debrief.subscribe());
    let mut warnings = books.warnings.subscribe();
    progress.mark_changed();
    debriefs.mark_changed();
    if !warnings.borrow().is_empty() {
        warnings.mark_changed();
    }
    let in_one =
        |all: &BTreeMap<_, String>| all.values().cloned().reduce(|all, next| format!("{all}\n{next}"));
    tokio::select! {
        ended = send_changes(peer, progress, |it| Some(ToViewer::Progress(it.clone()?.into()))) => ended,
        ended = send_changes(peer, debriefs, |it| Some(ToViewer::Debrief(it.clone()?.into()))) => ended,
        ended = send_changes(peer, warnings, |all| Some(ToViewer::Warning { why: in_one(all) })) => ended,
    }
}

async fn send_events(peer: &Peer, services: &Services) -> Result<Infallible, LinkError> {
    let (_, mut cursor, _) = services.events.since(0);
    loop {
        tokio::time::sleep(FRAME_INTERVAL).await;
        let events;
        (events, cursor, _) = services.events.since(cursor);
        if !events.is_empty() {
            peer.send(&ToViewer::Events { events }).await?;
        }
    }
}

async fn send_frames(peer: &Peer, mut frames: watch::Receiver<Update>) -> Result<Infallible, LinkError> {
    while frames.changed().await.is_ok() {
        peer.forward(&frames.borrow_and_update())?;
    }
    std::future::pending().await
}

async fn send_timing(peer: &Peer, services: &Services) -> Result<Infallible, LinkError> {
    loop {
        tokio::time::sleep(TIMING_INTERVAL).await;
        peer.send(&ToViewer::Timing(services.stats.report())).await?;
    }
}

async fn send_status(peer: &Peer, services: &Services) -> Result<Infallible, LinkError> {
    let mut sent = None;
    loop {
        let status = services.controls.status();
        if sent.as_ref() != Some(&status) {
            peer.send(&ToViewer::Controls(status.clone())).await?;
            sent = Some(status);
        }
        tokio::time::sleep(STATUS_INTERVAL).await;
    }
}

async fn take_commands(peer: &Peer, services: &Arc<Services>) -> Result<Infallible, LinkError> {
    let mut rewind_key = RewindKey { services, is_held: false };
    loop {
        let command = peer.receive().await?;
        if let Command::HoldRewind { held } = command {
            rewind_key.is_held = held;
        }
        match services.obey(command).await {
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
}

/// A viewer that goes with its key down must not hold the flight for ever.
struct RewindKey<'a> {
    services: &'a Services,
    is_held: bool,
}

impl Drop for RewindKey<'_> {
    fn drop(&mut self) {
        if self.is_held {
            self.services.commands.send(Order::Command(Command::HoldRewind { held: false })).ok();
        }
    }
}

async fn take_keys(peer: &Peer, services: &Services) -> Result<Infallible, LinkError> {
    let (mut updates, mut keyboard) = (peer.updates(), services.controls.keyboard());
    loop {
        keyboard.report(updates.next().await?);
    }
}
