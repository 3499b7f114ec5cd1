//! What a recording's messages are.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tipstall_protocol::{Command, Event, Snapshot, Welcome};

use crate::input::Steps;
use crate::schema;
use crate::state::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// One [`Opening`], before all the rest.
    Setup,
    Inputs,
    Changes,
    Events,
    Scene,
    /// Each follows its scene.
    State,
}

/// How a recording begins.
// A reader leaves the set-up as JSON, so that a recording plays even if that is not understood.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Opening<Setup = Value> {
    /// Whether the flight began in an earlier file, so that it cannot be flown again from this one.
    pub(crate) is_continued: bool,
    /// The tick rate, the weather and every file, for flying it again.
    #[schemars(with = "Opaque")]
    pub(crate) setup: Setup,
    /// What a viewer is told.
    #[schemars(with = "Opaque")]
    pub(crate) welcome: Welcome,
}

type Opaque = std::collections::BTreeMap<String, String>;

impl Topic {
    pub(crate) const ALL: [Self; 6] =
        [Self::Setup, Self::Inputs, Self::Changes, Self::Events, Self::Scene, Self::State];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Setup => "/setup",
            Self::Inputs => "/inputs",
            Self::Changes => "/changes",
            Self::Events => "/events",
            Self::Scene => "/scene",
            Self::State => "/state",
        }
    }

    pub(crate) fn schema(self) -> Value {
        match self {
            Self::Setup => schema::of::<Opening>(),
            Self::Inputs => schema::of::<Steps>(),
            Self::Changes => json!({ "type": "object", "properties": {
                "command": schema::of::<Command>(),
                "refit": schema::of::<Opaque>(),
                "command_to": { "type": "object", "properties": {
                    "aircraft": { "type": "integer" },
                    "command": schema::of::<Command>(),
                }},
                "board": { "type": "object", "properties": {
                    "aircraft": { "type": "integer" },
                    "pilot": { "type": "string", "description": "Who has come or changed aircraft. It is empty if they have gone." },
                }},
                "rewind": { "type": "integer", "description": "The tick gone back to, counted from the set-up." },
            }}),
            Self::Events => schema::of::<Event>(),
            Self::Scene => schema::of::<Scene>(),
            Self::State => schema::of::<Snapshot>(),
        }
    }
}
