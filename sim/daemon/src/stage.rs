//! What the tick thread works on: a sortie that is being flown, a recording, or another daemon's flight.

use std::num::NonZeroU32;
use std::sync::Arc;

use tipstall_protocol::{Command, Frame, NamedText, Seat, Welcome};
use tipstall_sortie::Boarding;
use tipstall_world::Model;
use tokio::sync::watch;

use crate::events;
use crate::flightline::{Hands, Pair};
use crate::live::{Haunting, Live};
use crate::notes::Notes;
use crate::replay::Playing;
use crate::visit::Relay;

/// What the tick thread is given to do between ticks. Reading, building and trimming are done already.
pub(crate) enum Order {
    /// Only to be counted.
    Nothing,
    /// For the aircraft at this index, if it is about one.
    Command(usize, Command),
    /// Bring these aircraft on or take them off, and have this buddy box.
    Reseat { boardings: Vec<(Boarding, Option<Model>)>, pair: Option<Box<Pair>> },
    /// Put this in place of the present stage.
    Restage { stage: Stage, staging: u32 },
    /// Fly on with this model, built from this file, in place of the pilot's.
    Refit(Box<Model>, NamedText),
    /// Start again beside this ghost, or beside none.
    Haunt { ghost: Option<Haunting>, staging: u32 },
}

pub(crate) enum Stage {
    Live(Box<Live>),
    Replay(Box<Playing>),
    Relay(Box<Relay>),
}

/// Where the tick thread leaves all but its frames.
pub(crate) struct Outlets {
    pub(crate) events: events::Sender,
    pub(crate) notes: Notes,
    /// Only a replay touches this, since it takes a lock.
    pub(crate) welcome: watch::Sender<Arc<Welcome>>,
}

impl Stage {
    pub(crate) fn rate_hz(&self) -> NonZeroU32 {
        match self {
            Self::Live(live) => live.sortie().rate_hz(),
            Self::Replay(playing) => playing.rate_hz,
            Self::Relay(relay) => relay.rate_hz,
        }
    }

    /// Those whose controls it needs.
    pub(crate) fn seats(&self) -> &[usize] {
        match self {
            Self::Live(live) => live.seats(),
            Self::Replay(_) => &[],
            Self::Relay(_) => &[Seat::OWN],
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        match self {
            Self::Live(live) => live.sortie().is_paused(),
            Self::Replay(playing) => playing.is_paused,
            Self::Relay(_) => false,
        }
    }

    /// Before anything else is done to it on the tick thread.
    pub(crate) fn begin(&mut self, outlets: &mut Outlets) {
        outlets.notes.begin(match self {
            Self::Live(live) => live.heading.take(),
            Self::Replay(_) | Self::Relay(_) => None,
        });
    }

    pub(crate) fn apply(&mut self, aircraft: usize, command: &Command, outlets: &mut Outlets) {
        match self {
            Self::Live(live) => live.apply(aircraft, command, outlets),
            Self::Replay(playing) => playing.apply(command),
            Self::Relay(_) => {}
        }
    }

    /// Leaves in `order` whatever it has replaced, to be freed by another thread.
    pub(crate) fn carry_out(&mut self, order: &mut Order, outlets: &mut Outlets) {
        match (order, self) {
            (Order::Command(aircraft, command), stage) => stage.apply(*aircraft, command, outlets),
            (Order::Reseat { boardings, .. }, Self::Live(live)) => boardings
                .iter_mut()
                .for_each(|(boarding, model)| live.board(std::mem::take(boarding), model, outlets)),
            (Order::Restage { stage: next, .. }, stage) => {
                std::mem::swap(stage, next);
                stage.begin(outlets);
                if next.is_paused() {
                    stage.apply(0, &Command::Pause, outlets);
                }
            }
            (Order::Refit(model, file), Self::Live(live)) => live.refit(model, std::mem::take(file), outlets),
            (Order::Haunt { ghost, .. }, Self::Live(live)) => {
                std::mem::swap(&mut live.ghost, ghost);
                live.apply(0, &Command::Reset, outlets);
            }
            (Order::Nothing, _) | (_, Self::Replay(_) | Self::Relay(_)) => {}
        }
    }

    /// One tick of the clock, whose state is written into `frame`. Returns whether a flight here has moved on.
    pub(crate) fn tick(
        &mut self,
        hands: &Hands,
        may_step: bool,
        frame: &mut Frame,
        outlets: &mut Outlets,
    ) -> bool {
        match self {
            Self::Live(live) => return live.tick(hands, may_step, frame, outlets),
            Self::Replay(playing) => playing.tick(frame, outlets),
            Self::Relay(relay) => relay.tick(hands, frame, outlets),
        }
        false
    }

    /// The state before the first tick.
    pub(crate) fn first_frame(&mut self) -> Frame {
        let mut frame = Frame::default();
        match self {
            Self::Live(live) => live.sortie().observe(&mut frame),
            Self::Replay(playing) => playing.observe(&mut frame),
            Self::Relay(_) => {}
        }
        frame
    }
}
