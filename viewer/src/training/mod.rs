//! What the viewer does for training besides drawing it: its keys, its settings, and its news.

mod keys;
mod news;
pub(crate) mod replay;

use bevy::prelude::*;
use tipstall_field::Field;
use tipstall_protocol::{AircraftState, Fault, FaultsState};

pub(crate) use self::news::{Cue, News, Topic, count};
use crate::Stage;
use crate::connection::Session;
use crate::settings::Form;

/// About as long as a pilot takes to hear a warning and begin to turn.
const FOREWARNING_S: f64 = 1.0;

pub(crate) fn plugin(app: &mut App) {
    let systems = (news::gather, keys::hold_rewind, keys::press).chain().run_if(resource_exists::<Session>);
    app.init_resource::<News>().add_systems(Update, systems.after(Stage::Receive).before(Stage::Clear));
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TrainingSettings {
    pub(crate) guide: bool,
    pub(crate) no_fly_line: bool,
}

impl Default for TrainingSettings {
    fn default() -> Self {
        Self { guide: true, no_fly_line: false }
    }
}

impl TrainingSettings {
    pub(crate) fn describe(&mut self, form: &mut dyn Form) {
        form.switch("training.guide", "Guide in the sky (I)", &mut self.guide);
        form.switch("training.no_fly_line", "Warn at the no-fly line", &mut self.no_fly_line);
    }
}

/// How a model stands to the no-fly line, from better to worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trespass {
    #[default]
    None,
    Nearing,
    Behind,
}

impl Trespass {
    pub(crate) fn of(state: &AircraftState, field: &Field) -> Self {
        let is_behind_after = |seconds: f64| {
            let position_ned_m = state.position_ned_m + state.velocity_ned_m_s * seconds;
            field.behind_the_line_m(position_ned_m).is_some_and(|behind_m| behind_m > 0.0)
        };
        match (is_behind_after(0.0), is_behind_after(FOREWARNING_S)) {
            _ if state.on_ground || state.in_hand || state.crashed || state.away => Self::None,
            (true, _) => Self::Behind,
            (false, true) => Self::Nearing,
            (false, false) => Self::None,
        }
    }

    pub(crate) const fn words(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Nearing => Some("Turn away from the pits"),
            Self::Behind => Some("Behind the line"),
        }
    }
}

/// Whether the pilot may have a failure to find. It says nothing of whether that has come yet.
pub(crate) fn is_being_tested(faults: &FaultsState) -> bool {
    faults.planned > 0 || faults.drill.is_some()
}

/// Whether showing the signs of `fault` could give it away.
pub(crate) fn may_be_hidden(fault: Fault, faults: &FaultsState) -> bool {
    is_being_tested(faults) && !faults.known.contains(&fault)
}
