//! The tick thread's part in a visit. Nothing is simulated here, so it may take a lock.

use std::num::NonZeroU32;
use std::sync::mpsc;

use tipstall_protocol::{Event, Frame, Grip};
use tokio::sync::watch;
use triple_buffer::{Input, Output, triple_buffer};

use crate::flightline::Hands;
use crate::stage::Outlets;

pub(crate) struct Relay {
    pub(crate) rate_hz: NonZeroU32,
    grips: watch::Sender<Grip>,
    frames: Output<Frame>,
    events: mpsc::Receiver<Event>,
}

/// The network's ends.
pub(super) struct Ends {
    pub(super) grips: watch::Receiver<Grip>,
    pub(super) frames: Input<Frame>,
    pub(super) events: mpsc::SyncSender<Event>,
}

impl Relay {
    pub(super) fn new(rate_hz: NonZeroU32, mut first: Frame) -> (Self, Ends) {
        const MOST_EVENTS_WAITING: usize = 1024;
        first.fill_in();
        let ((held, grips), (frames, arrived)) = (watch::channel(Grip::default()), triple_buffer(&first));
        let (events, happened) = mpsc::sync_channel(MOST_EVENTS_WAITING);
        (Self { rate_hz, grips: held, frames: arrived, events: happened }, Ends { grips, frames, events })
    }

    pub(crate) fn tick(&mut self, hands: &Hands, frame: &mut Frame, outlets: &mut Outlets) {
        self.grips.send_if_modified(|held| std::mem::replace(held, hands.own) != hands.own);
        self.events.try_iter().for_each(|event| outlets.events.send(&event));
        frame.clone_from(self.frames.read());
        // The host knows of neither.
        let training = &mut frame.snapshot.training;
        training.buddy = training.buddy.or(hands.buddy.map(|(_, buddy)| buddy));
        training.rewind.iter_mut().for_each(|rewind| rewind.held = hands.own.sticks);
    }
}
