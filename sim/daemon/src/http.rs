//! The HTTP routes, for scripts.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Map, Value, json};
use tipstall_protocol::{Catalogue, Command, ControlsStatus, Progress, Snapshot, Timing};
use tipstall_recording::Stored;
use tokio::task::spawn_blocking;

use crate::commands::CommandError;
use crate::{Services, events};

const LONGEST_BODY_BYTES: usize = 64 * 1024;

/// A status, with the cause and the remedy.
struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

impl From<CommandError> for Refusal {
    fn from(why: CommandError) -> Self {
        let status = match why {
            CommandError::Flood => StatusCode::TOO_MANY_REQUESTS,
            CommandError::Cut(_) => StatusCode::SERVICE_UNAVAILABLE,
            CommandError::Lineup(_) | CommandError::Books(_) => StatusCode::UNPROCESSABLE_ENTITY,
            CommandError::Controls(_)
            | CommandError::NoPilot
            | CommandError::InALesson
            | CommandError::Replaying
            | CommandError::NotNow(_) => StatusCode::CONFLICT,
        };
        Self(status, why.to_string())
    }
}

pub(crate) fn routes(services: Arc<Services>) -> Router {
    let list = "use GET /api/v1/state, /events, /flight, /catalogue, /stats, /controls, /devices, /progress, /debrief or /recordings, or POST /api/v1/command";
    Router::new()
        .route("/api/v1/state", get(state))
        .route("/api/v1/events", get(events))
        .route("/api/v1/flight", get(flight))
        .route("/api/v1/catalogue", get(catalogue))
        .route("/api/v1/stats", get(timing))
        .route("/api/v1/controls", get(controls))
        .route("/api/v1/devices", get(devices))
        .route("/api/v1/progress", get(progress))
        .route("/api/v1/debrief", get(debrief))
        .route("/api/v1/recordings", get(recordings))
        .route("/api/v1/command", post(command))
        .fallback(async move || Refusal(StatusCode::NOT_FOUND, format!("no such route: {list}")))
        .method_not_allowed_fallback(async move || {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, format!("wrong method: {list}"))
        })
        .layer(DefaultBodyLimit::max(LONGEST_BODY_BYTES))
        .layer(middleware::from_fn(refuse_other_sites))
        .with_state(services)
}

async fn state(State(services): State<Arc<Services>>) -> Json<Snapshot> {
    Json(services.latest.borrow().frame.snapshot.clone())
}

async fn events(State(services): State<Arc<Services>>, uri: Uri) -> Result<Json<events::Page>, Refusal> {
    let query = uri.query().filter(|query| !query.is_empty());
    let after =
        query.map_or(Some(0), |query| query.strip_prefix("after=")?.parse().ok()).ok_or_else(|| {
            Refusal(
                StatusCode::BAD_REQUEST,
                "write ?after=N, where N is the last answer's `cursor`".to_owned(),
            )
        })?;
    Ok(Json(services.events.page(after, services.welcome.borrow().labels())))
}

async fn flight(State(services): State<Arc<Services>>) -> Json<Value> {
    let welcome = services.welcome.borrow();
    Json(json!({
        "aircraft": welcome.aircraft_name,
        "field": welcome.field_name,
        "fingerprint": format!("{:016x}", welcome.fingerprint),
        "weather": welcome.weather,
        "tuning": welcome.tuning,
        "lesson": welcome.programme.as_ref().and_then(|programme| programme.lesson.as_ref()),
        "ghost": welcome.ghost,
        "replay": welcome.replay,
        "recording": services.books.current(),
        "warnings": Vec::from_iter(services.books.warnings.borrow().values()),
    }))
}

async fn catalogue(State(services): State<Arc<Services>>) -> Result<Json<Catalogue>, Refusal> {
    Ok(Json(services.list_files().await?))
}

async fn timing(State(services): State<Arc<Services>>) -> Json<Timing> {
    Json(services.stats.report())
}

async fn controls(State(services): State<Arc<Services>>) -> Json<ControlsStatus> {
    Json(services.controls.status())
}

async fn devices(State(services): State<Arc<Services>>) -> Json<Value> {
    Json(json!({ "devices": services.controls.devices() }))
}

async fn progress(State(services): State<Arc<Services>>) -> Result<Json<Progress>, Refusal> {
    let progress = spawn_blocking(move || services.books.progress()).await.map_err(CommandError::from)?;
    Ok(Json(progress.map_err(CommandError::from)?))
}

async fn debrief(State(services): State<Arc<Services>>) -> Json<Value> {
    Json(json!({ "debrief": *services.books.debrief.borrow() }))
}

async fn recordings(State(services): State<Arc<Services>>) -> Result<Json<Value>, Refusal> {
    let all = spawn_blocking(move || services.books.recordings()).await.map_err(CommandError::from)?;
    let line = |it: Stored| json!({ "name": it.name, "bytes": it.bytes, "is_kept": it.is_kept });
    Ok(Json(json!({ "recordings": Vec::from_iter(all.into_iter().map(line)) })))
}

/// Answers once a state that shows the command's effect can be read.
async fn command(
    State(services): State<Arc<Services>>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, Refusal> {
    let body = body
        .map_err(|why| Refusal(why.status(), format!("send a body of at most {LONGEST_BODY_BYTES} bytes")))?;
    let command = parse(&body).map_err(|why| {
        Refusal(StatusCode::BAD_REQUEST, format!("{why}. Send JSON such as {{\"type\": \"reset\"}}"))
    })?;
    let tick = services.until_carried_out(services.obey(command).await?).await.ok_or_else(|| {
        Refusal(StatusCode::SERVICE_UNAVAILABLE, "the simulation has stopped: restart the daemon".to_owned())
    })?;
    Ok(Json(json!({ "tick": tick })))
}

/// Refuses keys that the command does not have: a later release may give them a meaning.
fn parse(body: &[u8]) -> Result<Command, serde_json::Error> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let (given, command): (Map<String, Value>, Command) =
        (serde_json::from_slice(body)?, serde_json::from_slice(body)?);
    let understood = serde_json::to_value(&command)?;
    match given.keys().find(|key| understood.get(key).is_none()) {
        Some(key) => Err(serde::de::Error::custom(format!("this command has no `{key}`"))),
        None => Ok(command),
    }
}

/// Any web page can make a browser call loopback. Such a call carries that page's origin, or,
/// if the page has pointed its own name at us, that name as its host.
async fn refuse_other_sites(request: Request, next: Next) -> Result<Response, Refusal> {
    let [host, origin] = [header::HOST, header::ORIGIN]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default()));
    let is_our_origin = |origin: &str| host.is_some() && origin.strip_prefix("http://") == host;
    if host.is_none_or(names_loopback) && origin.is_none_or(is_our_origin) {
        Ok(next.run(request).await)
    } else {
        Err(Refusal(
            StatusCode::FORBIDDEN,
            "other sites' pages may not call the daemon: call 127.0.0.1 from a program".to_owned(),
        ))
    }
}

fn names_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    })
}
