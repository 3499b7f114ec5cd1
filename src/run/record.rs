//! `--record`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use tipstall_protocol::{DamageChanges, Frame, PilotInput, WeatherChanges};
use tipstall_recording::{Recorder, STATES_A_SECOND};
use tipstall_scenario::{Run, Scenario, StateHash};
use tipstall_sortie::Setup;
use tipstall_store::Draft;

/// A chunk is what a replay reads at once.
const STATES_A_CHUNK: u64 = 12;

/// A recording that is written whole or not at all.
pub(super) struct Record {
    recorder: Recorder,
    draft: Draft,
    ticks_a_state: u64,
    frame: Frame,
}

impl Record {
    /// `scenario` has been given `weather`, and its run will be given `damage`.
    pub(super) fn create(
        path: &Path,
        scenario: &Scenario,
        weather: WeatherChanges,
        damage: DamageChanges,
    ) -> anyhow::Result<Self> {
        let is_mcap = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("mcap"));
        ensure!(is_mcap, "{} is not named like a recording: end it in .mcap", path.display());
        let draft = Draft::create(path).with_context(|| {
            format!("cannot write {}; name a file in a folder that exists and is yours", path.display())
        })?;
        let (mut setup, mut welcome) = (Setup::of_scenario(scenario, weather), scenario.welcome());
        damage.commands().for_each(|command| setup.prepare(command));
        welcome.weather = scenario.field.weather();
        let ticks_a_state = (scenario.rate_hz.get() / STATES_A_SECOND).into();
        Ok(Self { recorder: Recorder::new(setup, welcome), draft, ticks_a_state, frame: Frame::default() })
    }

    /// Before the first step, and after each.
    pub(super) fn add(&mut self, run: &Run) -> anyhow::Result<()> {
        run.observe(&mut self.frame);
        if run.tick() > 0 {
            self.recorder.step(PilotInput::waiting().into(), StateHash::of(&self.frame), true);
        }
        run.events().iter().for_each(|event| self.recorder.event(event));
        if run.tick().is_multiple_of(self.ticks_a_state) || run.ticks_left() == 0 {
            self.recorder.state(&self.frame);
        }
        if run.tick().is_multiple_of(STATES_A_CHUNK * self.ticks_a_state) {
            let written = self.recorder.take_bytes().and_then(|bytes| self.draft.write_all(&bytes));
            written.with_context(|| failure(self.draft.destination()))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        let failure = failure(self.draft.destination());
        let written = self.recorder.take_last_bytes().and_then(|bytes| self.draft.write_all(&bytes));
        written.and_then(|()| self.draft.finish()).context(failure)
    }
}

fn failure(path: &Path) -> String {
    format!("cannot write {}; check that its disk has room", path.display())
}
