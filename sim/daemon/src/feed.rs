//! All that goes out to one viewer or guest, from where it stands.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use tipstall_club::Allowance;
use tipstall_link::{LinkError, Peer, Update};
use tipstall_protocol::{Frame, Role, ToViewer, Vantage, Welcome};
use tokio::sync::watch;
use tokio::task::spawn_blocking;
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::Services;
use crate::books::Page;
use crate::company::Standpoint;

/// Short enough that a viewer needs to draw only a few milliseconds behind.
const FRAME_INTERVAL: Duration = Duration::from_millis(4);
/// With more aircraft, even this machine's viewers get only their outlines.
const MOST_SENT_WHOLE: usize = 32;
/// What frames may take, in bytes a second. With a guest's sticks and the rest, that is under 2 Mbit/s.
const TO_A_GUEST: f64 = 160e3;
const TO_A_VIEWER: f64 = 1e6;
/// A guest's screen can show no more.
const MOST_FRAMES_TO_A_GUEST: f64 = 125.0;
/// How often this machine's addresses are looked at.
const LOOK_INTERVAL: Duration = Duration::from_secs(5);

/// The newest frame, which is encoded at most once for all who take it as it is.
#[derive(Default)]
pub(crate) struct Picture {
    frame: Frame,
    whole: OnceLock<Option<Update>>,
}

pub(crate) type Pictures = watch::Receiver<Arc<Picture>>;

pub(crate) async fn take_pictures(services: &Services, pictures: &watch::Sender<Arc<Picture>>) -> Infallible {
    let (mut timer, mut spare) = (interval(FRAME_INTERVAL), Arc::<Picture>::default());
    timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        timer.tick().await;
        if !pictures.is_closed() {
            let mut frame = Arc::into_inner(spare).unwrap_or_default().frame;
            // Copied, so that the publisher is not kept waiting.
            frame.clone_from(&services.latest.borrow().frame);
            spare = pictures.send_replace(Picture { frame, whole: OnceLock::new() }.into());
        }
    }
}

pub(crate) struct Feed<'a> {
    pub(crate) peer: &'a Peer,
    pub(crate) services: &'a Arc<Services>,
    pub(crate) standpoint: &'a watch::Sender<Standpoint>,
}

impl Feed<'_> {
    /// The first message is a welcome.
    pub(crate) async fn run(&self, pictures: Pictures) -> Result<Infallible, LinkError> {
        // None until it has been welcomed.
        let chief = watch::Sender::new(None);
        let once_welcomed = async {
            chief.subscribe().wait_for(Option::is_some).await.ok();
            tokio::select! {
                ended = self.send_frames(pictures, &chief) => ended,
                ended = self.send_events(&chief) => ended,
                ended = self.send_logbook() => ended,
                ended = self.send_catalogue() => ended,
                ended = self.send_warnings() => ended,
            }
        };
        tokio::select! {
            ended = self.send_places(&chief) => ended,
            ended = once_welcomed => ended,
        }
    }

    /// A slow client gets only the newest.
    async fn send_places(&self, chief: &watch::Sender<Option<usize>>) -> Result<Infallible, LinkError> {
        let (mut welcomes, mut companies) =
            (self.services.welcome.subscribe(), self.services.company.subscribe());
        let (mut standpoints, mut sent_welcome, mut sent_club) = (self.standpoint.subscribe(), None, None);
        let mut they_have = Welcome::default();
        loop {
            let (welcome, standpoint) =
                (welcomes.borrow_and_update().clone(), *standpoints.borrow_and_update());
            let company = companies.borrow_and_update().clone();
            let (first, _) = standpoint.chief(&welcome, &company);
            let is_sent =
                sent_welcome.replace(welcome.clone()).is_some_and(|sent| Arc::ptr_eq(&sent, &welcome));
            if !is_sent || *chief.borrow() != Some(first) {
                let theirs = standpoint.welcome(&welcome, &company);
                let sent =
                    if standpoint.caller.is_local { theirs.clone() } else { theirs.abridged(&they_have) };
                self.peer.send(&ToViewer::Welcome(sent.into())).await?;
                they_have = theirs;
                chief.send_replace(Some(first));
            }
            let club = Some(self.services.club_for(&standpoint));
            self.send_if_new(club, &mut sent_club, |club| ToViewer::Club(club.into())).await?;
            tokio::select! {
                _ = welcomes.changed() => {}
                _ = companies.changed() => {}
                _ = standpoints.changed() => {}
                () = sleep(LOOK_INTERVAL) => {}
            }
        }
    }

    async fn send_frames(
        &self,
        mut pictures: Pictures,
        chief: &watch::Sender<Option<usize>>,
    ) -> Result<Infallible, LinkError> {
        let (is_guest, mut frame) = (!self.standpoint.borrow().caller.is_local, Frame::default());
        let mut bytes =
            Allowance::new(2000.0, if is_guest { TO_A_GUEST } else { TO_A_VIEWER }, Instant::now());
        let mut frames = Allowance::new(2.0, MOST_FRAMES_TO_A_GUEST, Instant::now());
        while pictures.changed().await.is_ok() {
            let (picture, chief, now) =
                (pictures.borrow_and_update().clone(), chief.borrow().unwrap_or_default(), Instant::now());
            let snapshot = &picture.frame.snapshot;
            let is_outlined = is_guest || snapshot.aircraft.len() > MOST_SENT_WHOLE;
            if !is_outlined && chief == 0 && snapshot.training.buddy.is_none_or(|buddy| buddy.aircraft == 0) {
                picture
                    .whole
                    .get_or_init(|| encode(&picture.frame))
                    .iter()
                    .try_for_each(|it| self.peer.forward(it))?;
            } else if chief < snapshot.aircraft.len()
                && (!is_outlined || (bytes.wait(now).is_zero() && frames.take(now)))
            {
                frame.clone_from(&picture.frame);
                Vantage::of(chief).turn_frame(&mut frame);
                if is_outlined {
                    frame.outline_the_others();
                }
                let Some(update) = encode(&frame) else { continue };
                bytes.spend(if is_outlined { update.bytes() as f64 } else { 0.0 }, now);
                self.peer.forward(&update)?;
            }
        }
        std::future::pending().await
    }

    async fn send_events(&self, chief: &watch::Sender<Option<usize>>) -> Result<Infallible, LinkError> {
        let (_, mut cursor, _) = self.services.events.since(u64::MAX);
        let frames_apart = if self.standpoint.borrow().caller.is_local { 1 } else { 5 };
        loop {
            sleep(frames_apart * FRAME_INTERVAL).await;
            let mut events;
            (events, cursor, _) = self.services.events.since(cursor);
            if !events.is_empty() {
                let vantage = Vantage::of(chief.borrow().unwrap_or_default());
                events.iter_mut().for_each(|event| vantage.turn_event(event));
                self.peer.send(&ToViewer::Events { events }).await?;
            }
        }
    }

    /// That of its own seat's pilot.
    async fn send_logbook(&self) -> Result<Infallible, LinkError> {
        let (services, mut standpoints) = (self.services, self.standpoint.subscribe());
        let (mut pages, mut companies) = (services.books.pages.subscribe(), services.company.subscribe());
        let (mut sent, mut summed_up) = (Page::default(), None);
        loop {
            let seat = standpoints.borrow_and_update().caller.seat.filter(|_| services.lineup.is_some());
            if let Some(pilot) = seat.map(|seat| services.pilot_in(seat)) {
                if summed_up.replace(pilot.clone()).as_ref() != Some(&pilot) && !pilot.is_empty() {
                    let (books, pilot) = (services.books.clone(), pilot.clone());
                    spawn_blocking(move || books.sum_up(&pilot)).await.ok();
                }
                let Page { progress, debrief } = services.books.page(&pilot);
                self.send_if_new(progress, &mut sent.progress, |it| ToViewer::Progress(it.into())).await?;
                self.send_if_new(debrief, &mut sent.debrief, |it| ToViewer::Debrief(it.into())).await?;
            }
            tokio::select! {
                _ = pages.changed() => {}
                _ = companies.changed() => {}
                _ = standpoints.changed() => {}
            }
        }
    }

    async fn send_catalogue(&self) -> Result<Infallible, LinkError> {
        let (mut catalogues, mut sent) = (self.services.catalogue.subscribe(), Some(Default::default()));
        loop {
            let catalogue = catalogues.borrow_and_update().clone();
            self.send_if_new(Some(catalogue), &mut sent, ToViewer::Catalogue).await?;
            catalogues.changed().await.ok();
        }
    }

    /// They are about this machine, so a guest who cannot act on them is spared them.
    async fn send_warnings(&self) -> Result<Infallible, LinkError> {
        let (mut warnings, mut sent) = (self.services.books.warnings.subscribe(), Some(None));
        let caller = self.standpoint.borrow().caller;
        loop {
            let why =
                warnings.borrow_and_update().values().cloned().reduce(|all, next| format!("{all}\n{next}"));
            let why = why.filter(|_| caller.is_local || caller.role == Role::Instructor);
            self.send_if_new(Some(why), &mut sent, |why| ToViewer::Warning { why }).await?;
            warnings.changed().await.ok();
        }
    }

    async fn send_if_new<T: Clone + PartialEq>(
        &self,
        now: Option<T>,
        sent: &mut Option<T>,
        message: impl FnOnce(T) -> ToViewer,
    ) -> Result<(), LinkError> {
        match now.filter(|now| sent.as_ref() != Some(now)) {
            Some(now) => self.peer.send(&message(sent.insert(now).clone())).await,
            None => Ok(()),
        }
    }
}

fn encode(frame: &Frame) -> Option<Update> {
    Update::new(frame).inspect_err(|why| tracing::debug!("a frame was not sent: {why}")).ok()
}
