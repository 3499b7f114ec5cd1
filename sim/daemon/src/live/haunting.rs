//! Keeping a ghost in step with the pilot: it waits at its start until they set off.

use std::sync::Arc;

use tipstall_protocol::Frame;
use tipstall_recording::Ghost;

pub(crate) struct Haunting {
    ghost: Arc<Ghost>,
    /// Its place among the welcome's aircraft.
    index: usize,
    /// The pilot's count of resets, and the time at which they set off after the last.
    set_off: Option<(u32, f64)>,
}

impl Haunting {
    pub(crate) fn new(ghost: Arc<Ghost>, index: usize) -> Self {
        Self { ghost, index, set_off: None }
    }

    pub(super) fn appear(&mut self, frame: &mut Frame) {
        let (time_s, Some(ours)) = (frame.snapshot.time_s, frame.snapshot.aircraft.first()) else { return };
        let still_so = self.set_off.filter(|(resets, at_s)| *resets == ours.resets && *at_s <= time_s);
        self.set_off = still_so.or(Ghost::has_set_off(ours).then_some((ours.resets, time_s)));
        self.ghost.haunt(frame, self.index, self.set_off.map_or(0.0, |(_, at_s)| time_s - at_s));
    }
}
