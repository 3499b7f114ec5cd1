//! An aircraft's side of its failures: the commands about them, and when they are looked at.

use tipstall_protocol::{Command, Fault};

use super::{Aircraft, CRANKING_S};
use crate::faults::{Faults, Victim};

impl Aircraft {
    /// `occasion` seeds whatever is drawn.
    pub(crate) fn obey_about_faults(&mut self, command: &Command, occasion: [u64; 3]) {
        match command {
            Command::Fail(plan) => self.with_faults(|faults, victim| faults.plan(plan, occasion, victim)),
            Command::SetDrill { drill } => {
                self.faults.set_drill(*drill);
                self.wants_reset = true;
            }
            Command::NameFault { fault } => self.faults.name(*fault, &mut self.news),
            Command::RevealFaults => self.faults.reveal(&mut self.news),
            Command::Mend => {
                // An engine's plug has gone cold.
                if self.faults.has(Fault::DeadStick) {
                    self.cranking_s = CRANKING_S;
                }
                self.faults.mend(&mut self.pieces[0]);
            }
            _ => {}
        }
    }

    /// Follows a reset.
    pub(crate) fn set_faults_afresh(&mut self, occasion: [u64; 3]) {
        self.with_faults(|faults, victim| faults.begin(occasion, victim));
    }

    /// Ends a tick. A crash tells of all that was hidden.
    pub(crate) fn watch_faults(&mut self, dt: f64) {
        if !self.faults.are_at_work() {
            return;
        }
        let has_crashed = self.crash.crashed_for_s().is_some();
        let is_airborne = self.main().is_free() && !self.main().is_on_ground() && !has_crashed;
        self.with_faults(|faults, victim| faults.advance(dt, is_airborne, victim));
        if has_crashed {
            self.faults.reveal(&mut self.news);
        }
    }

    fn with_faults(&mut self, job: impl FnOnce(&mut Faults, &mut Victim)) {
        job(
            &mut self.faults,
            &mut Victim { model: &self.model, pieces: &mut self.pieces, news: &mut self.news },
        );
    }
}
