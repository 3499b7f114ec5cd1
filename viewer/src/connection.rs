//! Turns what the daemon has sent into the resources that the other plugins draw from.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use tipstall_protocol::{
    AircraftState, Catalogue, Club, Command, ControlsStatus, Debrief, Event, Frame, Progress,
};

use crate::delay::Delay;
use crate::network::{Network, Trouble};
pub(crate) use crate::session::{Session, field_is_new, fleet_is_new};
use crate::{Stage, training};

/// Meshes and textures take a frame or two to reach the screen, and the overlay one to lay out.
pub(crate) const FRAMES_TO_SETTLE: u32 = 4;
/// Long enough to read a cause and a remedy.
const REFUSAL_SHOWN: Duration = Duration::from_secs(8);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Shown>().add_systems(Update, (take_welcome, receive).chain().in_set(Stage::Receive));
}

/// The moment being drawn.
#[derive(Resource, Default)]
pub(crate) struct Shown {
    pub(crate) frame: Option<Frame>,
    pub(crate) controls: ControlsStatus,
    /// What has happened since the last frame was drawn.
    pub(crate) events: Vec<Event>,
    pub(crate) catalogue: Catalogue,
    pub(crate) club: Club,
    pub(crate) progress: Progress,
    /// Of the last flight, and whether it has come since the last frame was drawn.
    pub(crate) debrief: Option<Debrief>,
    pub(crate) debrief_is_new: bool,
    /// What is wrong with the daemon that does not stop the flight.
    pub(crate) warning: Option<String>,
    /// Why a command of ours was lately refused, and when that was heard.
    pub(crate) refusal: Option<(String, Instant)>,
    /// Once the daemon has said how it keeps time.
    pub(crate) delay: Option<Delay>,
    /// Why there is no frame, once that is known.
    pub(crate) trouble: Option<Trouble>,
}

impl Shown {
    /// The local pilot's aircraft.
    pub(crate) fn ours(&self) -> Option<&AircraftState> {
        self.frame.as_ref()?.snapshot.aircraft.first()
    }
}

fn take_welcome(mut commands: Commands, network: Res<Network>, session: Option<Res<Session>>) {
    let Some(welcome) = network.inbox().welcome.take() else { return };
    match Session::read(welcome, session.as_deref()) {
        Ok(session) => {
            commands.insert_resource(session);
            network.inbox().is_welcomed = true;
        }
        Err(why) => {
            tracing::error!("{why}");
            network.inbox().trouble = Some(Trouble::Mismatch(why.to_string()));
        }
    }
}

fn receive(
    network: Res<Network>,
    session: Option<Res<Session>>,
    time: Res<Time<Real>>,
    mut shown: ResMut<Shown>,
) {
    let (mut inbox, now) = (network.inbox(), Instant::now());
    let is_replay = session.as_ref().is_some_and(|session| session.replay.is_some());
    // A frame means nothing without the session that it belongs to.
    let staging = session.filter(|_| inbox.is_welcomed && inbox.trouble.is_none()).map(|it| it.staging);
    shown.frame = inbox.playback.at(now).filter(|frame| Some(frame.staging) == staging);
    shown.delay = inbox.timing.zip(inbox.playback.behind_s(now)).map(|((timing, round_trip), behind_s)| {
        Delay::new(timing, round_trip, behind_s, time.delta()).after(shown.delay, time.delta())
    });
    shown.events = std::mem::take(&mut inbox.events);
    shown.trouble.clone_from(&inbox.trouble);
    if shown.controls != inbox.controls {
        shown.controls.clone_from(&inbox.controls);
    }
    // A replay has no use for a profile's keys, and needs some of them for itself.
    if is_replay {
        shown.controls.bound_keys.clear();
    }
    if let Some(catalogue) = inbox.catalogue.take() {
        shown.catalogue = catalogue;
    }
    if let Some(club) = inbox.club.take() {
        shown.club = club;
    }
    if let Some(progress) = inbox.progress.take() {
        shown.progress = progress;
    }
    shown.debrief_is_new = inbox.debrief.is_some();
    shown.debrief = inbox.debrief.take().or(shown.debrief.take());
    shown.warning.clone_from(&inbox.warning);
    let fresh = inbox.refusal.take().map(|why| (why, now));
    shown.refusal = fresh.or(shown.refusal.take()).filter(|(_, heard)| now - *heard < REFUSAL_SHOWN);
}

/// Once, when a scenario or a replay has first been drawn.
pub(crate) fn start_again(
    session: Res<Session>,
    shown: Res<Shown>,
    network: Res<Network>,
    mut frames_drawn: Local<u32>,
) {
    if !session.is_flown()
        && !shown.club.is_visit
        && shown.frame.is_some()
        && *frames_drawn < FRAMES_TO_SETTLE
    {
        *frames_drawn += 1;
        if *frames_drawn == FRAMES_TO_SETTLE {
            let is_replay = session.replay.is_some();
            network.send_all(if is_replay {
                training::replay::from_the_start()
            } else {
                vec![Command::Reset]
            });
        }
    }
}
