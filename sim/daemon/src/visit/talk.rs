//! The task that talks to the host, and calls it again whenever the link drops.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tipstall_club::Allowance;
use tipstall_link::{LinkError, Peer};
use tipstall_protocol::{Catalogue, Frame, Grip, Hello, ToHost, ToViewer, Welcome};
use tokio::sync::{mpsc, watch};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};
use triple_buffer::Input;

use super::Request;
use super::host::{Failure, Host};
use super::relay::Ends;
use crate::books::Subject;
use crate::{Services, catalogue};

const RETRY: Duration = Duration::from_millis(300);
/// Sticks that are still are sent this often, so that many in a row may be lost before a failsafe.
const STILL_STICKS: Duration = Duration::from_millis(20);
/// A little over the rate of most radios, so that none of their frames waits.
const MOST_GRIPS_A_SECOND: f64 = 270.0;
/// For the goodbye to leave.
const FAREWELL: Duration = Duration::from_millis(50);

pub(super) struct Talk {
    pub(super) services: Arc<Services>,
    pub(super) host: Host,
    pub(super) ends: Ends,
    pub(super) asked: mpsc::Receiver<Request>,
    pub(super) is_leaving: watch::Receiver<bool>,
    pub(super) round_trip: watch::Sender<Duration>,
}

impl Talk {
    /// Until this daemon leaves, or else returns why the host has sent it away.
    pub(super) async fn run(mut self, mut peer: Peer, mut welcome: Welcome) -> Option<String> {
        let mut is_leaving = self.is_leaving.clone();
        let visit = async {
            loop {
                let Err(why) = self.converse(&peer, welcome).await;
                if let Failure::Refused(why) = self.host.failure(&why) {
                    return why;
                }
                (peer, welcome) = match self.call_again().await {
                    Ok(again) => again,
                    Err(why) => return why,
                };
            }
        };
        tokio::select! {
            why = visit => return Some(why),
            _ = is_leaving.wait_for(|is_leaving| *is_leaving) => {}
        }
        peer.part("goodbye");
        sleep(FAREWELL).await;
        None
    }

    async fn call_again(&mut self) -> Result<(Peer, Welcome), String> {
        let warning = "The link to the club is lost, and your aircraft is in failsafe. Trying again.";
        self.services.books.warn(Subject::Network, Some(warning.to_owned()));
        let call = async {
            loop {
                match self.host.call().await {
                    Ok(again) => return Ok(again),
                    Err(Failure::Refused(why)) => return Err(why),
                    Err(Failure::Unreachable(..)) => sleep(RETRY).await,
                }
            }
        };
        // A reset that was pressed long ago must not hit the flight later.
        let drop_requests = async {
            while self.asked.recv().await.is_some() {}
            std::future::pending().await
        };
        let again = tokio::select! {
            again = call => again,
            never = drop_requests => never,
        };
        self.services.books.warn(Subject::Network, None);
        again
    }

    async fn converse(&mut self, peer: &Peer, welcome: Welcome) -> Result<Infallible, LinkError> {
        let (services, Ends { grips, frames, events }) = (&*self.services, &mut self.ends);
        let (answers, answered) = mpsc::channel(1);
        let take_messages = async {
            let (mut message, mut last) = (ToViewer::Welcome(welcome.into()), Arc::default());
            loop {
                match message {
                    ToViewer::Welcome(mut welcome) => {
                        welcome.restore(&last);
                        last = Arc::from(welcome);
                        services.welcome.send_replace(Arc::clone(&last));
                    }
                    ToViewer::Events { events: all } => {
                        all.into_iter().for_each(|event| _ = events.try_send(event))
                    }
                    ToViewer::Done { clock_s } => _ = answers.try_send(Ok(clock_s)),
                    ToViewer::Refused { why } => _ = answers.try_send(Err(why)),
                    news => pass_on(news, services).await,
                }
                message = peer.receive().await?;
            }
        };
        let has_a_seat = self.host.hello.aircraft.is_some();
        tokio::select! {
            ended = take_messages => ended,
            ended = take_frames(peer, frames, &self.round_trip) => ended,
            ended = send_grips(peer, grips), if has_a_seat => ended,
            ended = send_requests(peer, &mut self.asked, answered, &mut self.host.hello) => ended,
        }
    }
}

/// To this daemon's own viewers.
async fn pass_on(news: ToViewer, services: &Services) {
    match news {
        ToViewer::Club(mut club) => services.company.send_modify(|company| {
            (club.is_visit, club.neighbours) = (true, company.club.neighbours.take());
            company.club = *club;
        }),
        ToViewer::Catalogue(theirs) => {
            let library = services.library.clone();
            let ours = spawn_blocking(move || catalogue::of(&library)).await.unwrap_or_default();
            services.catalogue.send_replace(with_our_aircraft(theirs, ours));
        }
        ToViewer::Progress(progress) => services.books.write("", |page| page.progress = Some(*progress)),
        ToViewer::Debrief(debrief) => services.books.write("", |page| page.debrief = Some(*debrief)),
        ToViewer::Warning { why } => services.books.warn(Subject::Network, why),
        _ => {}
    }
}

fn with_our_aircraft(mut theirs: Catalogue, ours: Catalogue) -> Catalogue {
    theirs.aircraft.retain(|listing| ours.aircraft.iter().all(|own| own.name != listing.name));
    theirs.aircraft.extend(ours.aircraft);
    theirs.aircraft.sort_by_cached_key(|listing| listing.title.to_lowercase());
    theirs
}

async fn take_frames(
    peer: &Peer,
    frames: &mut Input<Frame>,
    round_trip: &watch::Sender<Duration>,
) -> Result<Infallible, LinkError> {
    let mut updates = peer.updates();
    loop {
        let mut frame: Frame = updates.next().await?;
        frame.fill_in();
        frames.write(frame);
        round_trip.send_replace(peer.round_trip());
    }
}

async fn send_grips(peer: &Peer, grips: &mut watch::Receiver<Grip>) -> Result<Infallible, LinkError> {
    let mut allowance = Allowance::new(2.0, MOST_GRIPS_A_SECOND, Instant::now());
    loop {
        peer.update(&*grips.borrow_and_update())?;
        allowance.spend(1.0, Instant::now());
        timeout(STILL_STICKS, grips.changed()).await.ok();
        // Even a sleep of no length would last to the next millisecond.
        if let Some(wait) = Some(allowance.wait(Instant::now())).filter(|wait| !wait.is_zero()) {
            sleep(wait).await;
        }
    }
}

/// One at a time.
async fn send_requests(
    peer: &Peer,
    asked: &mut mpsc::Receiver<Request>,
    mut answered: mpsc::Receiver<Result<f64, String>>,
    hello: &mut Hello,
) -> Result<Infallible, LinkError> {
    while let Some((message, asker)) = asked.recv().await {
        peer.send(&message).await?;
        let Some(answer) = answered.recv().await else { break };
        if let (ToHost::Bring(file), Ok(_)) = (message, &answer) {
            hello.aircraft = Some(file);
        }
        asker.send(answer).ok();
    }
    std::future::pending().await
}
