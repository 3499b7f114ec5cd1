//! Flying a recording's inputs again, and comparing every step.

use serde::{Deserialize, Serialize};
use tipstall_protocol::Frame;
use tipstall_scenario::StateHash;
use tipstall_sortie::{Setup, Sortie};

use crate::input::Steps;
use crate::topics::Topic;
use crate::{Ending, Recording, RecordingError};

/// How flying it again went.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How many were flown, with any that were rewound.
    pub ticks: u64,
    /// Of the last state that was flown.
    pub state_hash: String,
    /// Why there were no more.
    pub ending: Ending,
    /// None if every tick was the same to the last bit.
    pub first_difference: Option<Difference>,
}

/// The first tick that is not as it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// As the state counts them.
    pub tick: u64,
    /// How far into the recording it is.
    pub at_s: f64,
}

impl Recording {
    /// Flies it again from its own files and inputs. `progress` is told the time into it, now and then.
    pub fn verify(&mut self, mut progress: impl FnMut(f64)) -> Result<Verification, RecordingError> {
        if self.opening.is_continued {
            return Err(
                self.unsuitable("its flight began in an earlier file, so it can be played but not verified")
            );
        }
        let illegible = |why| format!("its inputs cannot be read, so it can only be played: {why}");
        let setup = Setup::deserialize(&self.opening.setup).map_err(|why| self.unsuitable(illegible(why)))?;
        let sortie = setup.build().map_err(|why| self.unsuitable(why))?;
        let outcome = Verification { ending: self.ending(), ..Verification::default() };
        let mut again = Again { sortie, frame: Frame::default(), outcome };
        for block in 0..self.blocks.len() {
            for message in self.messages(block)? {
                let flown = match message.topic {
                    Topic::Inputs => {
                        serde_json::from_slice(&message.json).map_err(illegible).map(|it| again.fly(&it))
                    }
                    Topic::Changes => (serde_json::from_slice(&message.json).map_err(illegible))
                        .and_then(|change| again.sortie.redo(&change).map_err(|why| why.to_string())),
                    _ => Ok(()),
                };
                flown.map_err(|why| self.unsuitable(why))?;
                if again.outcome.first_difference.is_some() {
                    return Ok(again.outcome);
                }
            }
            progress(again.at_s());
        }
        if again.outcome.ticks == 0 || again.at_s() < self.length_s() - 1e-6 {
            let at_s = again.at_s();
            return Err(
                self.unsuitable(format!("it has no inputs after {at_s:.1} s, so it can only be played"))
            );
        }
        Ok(again.outcome)
    }
}

struct Again {
    sortie: Sortie,
    frame: Frame,
    outcome: Verification,
}

impl Again {
    fn fly(&mut self, steps: &Steps) {
        let mut others = steps.of_the_others();
        let is_alike = steps.each().all(|(input, check)| {
            let held = others.iter_mut().filter_map(Iterator::next);
            held.zip(1..).for_each(|(input, aircraft)| self.sortie.hold(aircraft, input.flown()));
            self.outcome.ticks += u64::from(self.sortie.step(input.flown()));
            self.sortie.observe(&mut self.frame);
            Some(StateHash::of(&self.frame).bits() as u16) == check
        });
        self.outcome.state_hash = StateHash::of(&self.frame).to_string();
        if !is_alike || self.outcome.state_hash != steps.hash {
            self.outcome.first_difference =
                Some(Difference { tick: self.frame.snapshot.tick, at_s: self.at_s() });
        }
    }

    fn at_s(&self) -> f64 {
        self.outcome.ticks as f64 / f64::from(self.sortie.rate_hz().get())
    }
}
