//! States, events and commands over a WebSocket.

use std::time::{Duration, Instant};

use axum::extract::ws::{self, WebSocket, WebSocketUpgrade};
use axum::extract::{FromRequestParts, Request};
use axum::http::StatusCode;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;
use tipstall_protocol::Snapshot;
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::api::Parameter;
use super::guard::Asked;
use super::orders::{self, Done};
use super::{PATIENCE, Refusal};
use crate::events::Told;
use crate::viewers::RewindKey;

pub(super) const RATE: Parameter =
    ("rate", "states a second: 0 to 250, or to 50 from another machine, and 20 if left out");
const USUAL_RATE_HZ: u32 = 20;
const EVENT_INTERVAL: Duration = Duration::from_millis(10);
/// Writing a state takes time from everyone's frames, so another machine's stream waits this many times as long.
const RESTS_TO_A_WRITE: u32 = 50;

/// What the daemon sends.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Message {
    /// The newest.
    State(Box<Snapshot>),
    /// One that has happened since the stream was opened.
    Event(Box<Told>),
    /// A command has taken effect.
    Done(Done),
    /// A command was not carried out.
    Refused(Refusal),
}

pub(super) async fn open(asked: Asked, request: Request) -> Result<Response, Refusal> {
    let rate_hz = asked.parameter(RATE)?.unwrap_or(USUAL_RATE_HZ);
    if rate_hz > if asked.caller.is_local { 250 } else { 50 } {
        return Err(Refusal::new(StatusCode::BAD_REQUEST, format!("the rate is {}", RATE.1)));
    }
    let upgrade = WebSocketUpgrade::from_request_parts(&mut request.into_parts().0, &()).await;
    let upgrade = upgrade
        .map_err(|why| Refusal::new(why.status(), format!("open this route as a WebSocket: {why}")))?;
    let upgrade = upgrade.max_message_size(orders::LONGEST_BYTES).max_frame_size(orders::LONGEST_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| _ = run(socket, asked, rate_hz).await))
}

/// Until the other end goes, or has long stopped reading.
async fn run(mut socket: WebSocket, asked: Asked, rate_hz: u32) -> Option<()> {
    let (services, _pass) = (&asked.services, &asked.visitor.pass);
    let [mut states, mut looks] = [Duration::from_secs(1) / rate_hz.max(1), EVENT_INTERVAL].map(interval);
    [&mut states, &mut looks]
        .into_iter()
        .for_each(|timer| timer.set_missed_tick_behavior(MissedTickBehavior::Skip));
    let (mut cursor, mut rested) = (services.events.since(u64::MAX).1, Instant::now());
    let mut rewind_key = RewindKey::new(services);
    loop {
        let messages = tokio::select! {
            _ = states.tick(), if rate_hz > 0 && Instant::now() >= rested => {
                vec![Message::State(services.latest.borrow().frame.snapshot.clone().into())]
            }
            _ = looks.tick() => {
                let page = services.events.page(cursor, services.welcome.borrow().labels());
                cursor = page.cursor;
                page.events.into_iter().map(Box::new).map(Message::Event).collect()
            }
            heard = socket.recv() => {
                services.premises.door.count_request(asked.visitor.address, Instant::now()).ok()?;
                let ws::Message::Text(json) = heard?.ok()? else { continue };
                let notice = |command: &_| _ = rewind_key.is_news(asked.caller, command);
                vec![orders::carry_out(&asked, json.as_bytes(), notice).await.map_or_else(Message::Refused, Message::Done)]
            }
        };
        for message in messages {
            let began = Instant::now();
            let json = serde_json::to_string(&message).ok()?;
            if !asked.caller.is_local {
                rested = rested.max(began + RESTS_TO_A_WRITE * began.elapsed());
            }
            timeout(PATIENCE, socket.send(ws::Message::Text(json.into()))).await.ok()?.ok()?;
        }
    }
}
