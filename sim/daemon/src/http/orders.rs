//! Commands as JSON.

use std::borrow::Cow;

use axum::extract::Request;
use axum::http::StatusCode;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::Error;
use serde_json::{Map, Value, json};
use tipstall_protocol::Command;
use tokio::time::timeout;

use super::guard::Asked;
use super::{PATIENCE, Refusal};

pub(super) const LONGEST_BYTES: usize = 64 * 1024;

/// A command, and the seat that it is for.
pub(super) struct Order(Command, Option<usize>);

/// A command has taken effect.
#[derive(Serialize, JsonSchema)]
pub(super) struct Done {
    /// The first whose state shows that.
    tick: u64,
}

pub(super) async fn post(asked: Asked, request: Request) -> Result<Done, Refusal> {
    let body = timeout(PATIENCE, axum::body::to_bytes(request.into_body(), LONGEST_BYTES)).await;
    let body = body.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body was left unfinished"))?;
    let too_long = |_| {
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("send a body of at most {LONGEST_BYTES} bytes"))
    };
    carry_out(&asked, &body.map_err(too_long)?, |_| {}).await
}

/// Answers once a state that shows the command's effect can be read. `notice` is shown it first.
pub(super) async fn carry_out(
    Asked { services, caller, .. }: &Asked,
    json: &[u8],
    notice: impl FnOnce(&Command),
) -> Result<Done, Refusal> {
    let Order(command, seat) = Order::parse(json).map_err(|why| {
        Refusal::new(StatusCode::BAD_REQUEST, format!("{why}. Send JSON such as {{\"type\": \"reset\"}}"))
    })?;
    notice(&command);
    let stopped =
        || Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the simulation has stopped: restart the daemon");
    let (tick, _) =
        services.until_carried_out(services.obey(*caller, seat, command).await?).await.ok_or_else(stopped)?;
    Ok(Done { tick })
}

impl Order {
    /// Refuses keys that the command does not have: a later release may give them a meaning.
    fn parse(json: &[u8]) -> Result<Self, serde_json::Error> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let mut given: Map<String, Value> = serde_json::from_slice(json)?;
        let seat = given.remove("seat").map(serde_json::from_value).transpose();
        let seat = seat.map_err(|_| Error::custom("`seat` is a seat's number"))?.flatten();
        let command: Command = serde_json::from_value(given.clone().into())?;
        let understood = serde_json::to_value(&command)?;
        match given.keys().find(|key| understood.get(key).is_none()) {
            Some(key) => Err(Error::custom(format!("this command has no `{key}`"))),
            None => Ok(Self(command, seat)),
        }
    }
}

impl JsonSchema for Order {
    fn schema_name() -> Cow<'static, str> {
        "Command".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Command::json_schema(generator);
        let seat = json!({ "type": "integer", "minimum": 0, "description": "Whose aircraft or controls it is for, in a shared flight." });
        for command in schema.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten() {
            command["properties"]["seat"] = seat.clone();
        }
        schema
    }
}
