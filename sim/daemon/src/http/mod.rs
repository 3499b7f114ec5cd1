//! The HTTP side: the API for scripts and gauges, and the instructor's page.

mod answers;
mod api;
mod guard;
mod orders;
mod overview;
mod page;
mod stream;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::net::TcpListener;

use crate::Services;
use crate::commands::CommandError;

/// For a request's head, and between two requests.
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_HEAD_BYTES: usize = 16 * 1024;
/// Another machine's connection is then closed, in case it has stopped reading. A WebSocket stays.
const LONGEST_CONNECTION: Duration = Duration::from_secs(600);

/// Why a request was not carried out.
#[derive(Serialize, JsonSchema)]
struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    /// The cause and the remedy.
    error: String,
}

impl Refusal {
    fn new(status: StatusCode, why: impl ToString) -> Self {
        Self { status, error: why.to_string() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

impl<T: Into<CommandError>> From<T> for Refusal {
    fn from(why: T) -> Self {
        let why = why.into();
        let status = match why {
            CommandError::Flood => StatusCode::TOO_MANY_REQUESTS,
            CommandError::Forbidden(_) => StatusCode::FORBIDDEN,
            CommandError::Cut(_) => StatusCode::SERVICE_UNAVAILABLE,
            CommandError::Lineup(_) | CommandError::Books(_) => StatusCode::UNPROCESSABLE_ENTITY,
            CommandError::Controls(_)
            | CommandError::NoPilot
            | CommandError::NoAircraft
            | CommandError::InALesson
            | CommandError::Replaying
            | CommandError::NotNow(_) => StatusCode::CONFLICT,
        };
        Self::new(status, why)
    }
}

pub(crate) async fn serve(listener: TcpListener, services: &Arc<Services>) -> Infallible {
    let routes = api::routes(services).merge(page::routes());
    let routes = routes.layer(middleware::from_fn_with_state(services.clone(), guard::screen));
    loop {
        let Ok((socket, address)) = listener.accept().await else {
            // The process is out of files, most likely.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let address = address.ip().to_canonical();
        let Some(pass) = services.premises.door.open_for(address, Instant::now()) else { continue };
        socket.set_nodelay(true).ok();
        let service = routes.clone().layer(Extension(guard::Visitor { address, pass: pass.into() }));
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LONGEST_HEAD_BYTES);
            let connection = http.serve_connection(TokioIo::new(socket), TowerToHyperService::new(service));
            let longest = if address.is_loopback() { Duration::MAX } else { LONGEST_CONNECTION };
            tokio::time::timeout(longest, connection.with_upgrades()).await.ok();
        });
    }
}
