//! What a replay's buttons and keys ask of the daemon.

use tipstall_protocol::{Command, Replay, Snapshot, Speed};

/// The speeds that are offered. A flight goes no faster than 1.
pub(crate) const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// A mark is reached this early, to show what led up to it.
const LEAD_IN_S: f64 = 3.0;
/// Nearer than this to a place, a replay is at it.
const NEAR_S: f64 = 0.05;

/// A replay at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Playing<'a> {
    pub(crate) replay: &'a Replay,
    pub(crate) at_s: f64,
    pub(crate) is_paused: bool,
    pub(crate) speed: Speed,
}

impl<'a> Playing<'a> {
    pub(crate) fn new(replay: &'a Replay, snapshot: &Snapshot) -> Self {
        let training = &snapshot.training;
        Self {
            replay,
            at_s: training.replay_s.unwrap_or_default(),
            is_paused: snapshot.paused,
            speed: training.speed,
        }
    }

    pub(crate) fn seek(&self, to_s: f64) -> Command {
        Command::Seek { to_s: to_s.min(self.replay.length_s).max(0.0) }
    }

    pub(crate) fn next_mark(&self) -> Option<Command> {
        self.lead_ins_s().find(|to_s| *to_s > self.at_s + NEAR_S).map(|to_s| self.seek(to_s))
    }

    /// It passes over one that has only just been gone to, or there would be no getting beyond that.
    pub(crate) fn last_mark(&self) -> Command {
        self.seek(self.lead_ins_s().rfind(|to_s| *to_s < self.at_s - LEAD_IN_S / 2.0).unwrap_or_default())
    }

    fn lead_ins_s(&self) -> impl DoubleEndedIterator<Item = f64> {
        self.replay.marks.iter().map(|(at_s, _)| at_s - LEAD_IN_S)
    }
}

pub(crate) fn from_the_start() -> Vec<Command> {
    vec![Command::Seek { to_s: 0.0 }, Command::Resume]
}

pub(crate) fn set_speed(factor: f64) -> Option<Command> {
    Speed::try_from(factor).ok().map(|speed| Command::SetSpeed { speed })
}

pub(crate) fn slower(now: Speed) -> Option<Command> {
    set_speed(SPEEDS.into_iter().rfind(|factor| *factor < now.factor())?)
}

pub(crate) fn faster(now: Speed) -> Option<Command> {
    set_speed(SPEEDS.into_iter().find(|factor| *factor > now.factor())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_reached_early_from_either_side_and_no_seek_passes_an_end() {
        let mut replay = Replay::default();
        (replay.length_s, replay.marks) = (60.0, vec![(20.0, String::new()), (40.0, String::new())]);
        let at = |at_s| Playing { replay: &replay, at_s, is_paused: true, speed: Speed::REAL };
        let seek = |to_s| Command::Seek { to_s };
        assert_eq!(
            [0.0, 17.0, 37.0].map(|it| at(it).next_mark()),
            [Some(seek(17.0)), Some(seek(37.0)), None]
        );
        assert_eq!([50.0, 37.5, 17.0].map(|it| at(it).last_mark()), [37.0, 17.0, 0.0].map(seek));
        assert_eq!([-5.0, 65.0].map(|to_s| at(0.0).seek(to_s)), [0.0, 60.0].map(seek));
    }

    #[test]
    fn the_speed_steps_from_wherever_it_is_and_stops_at_the_ends() {
        let speed = |factor| Speed::try_from(factor).unwrap();
        assert_eq!([slower(speed(0.7)), faster(speed(0.7))], [0.5, 1.0].map(set_speed));
        assert_eq!([slower(speed(0.1)), faster(speed(4.0))], [None, None]);
    }
}
