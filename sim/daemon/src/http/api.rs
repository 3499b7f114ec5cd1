//! The routes. Each is listed once, and that makes both the router and its OpenAPI description.

use std::sync::Arc;

use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::response::{Html, IntoResponse};
use axum::routing::{MethodFilter, on};
use axum::{Extension, Json, Router};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Map, Value, json};
use tipstall_protocol::Role::{self, Instructor, Pilot};

use super::guard::{Asked, Visitor};
use super::{Refusal, answers, orders, overview, stream};
use crate::Services;

const ROOT: &str = "/api/v1";

/// A key that a route's query may have, and what its whole number means.
pub(super) type Parameter = (&'static str, &'static str);

pub(super) fn routes(services: &Arc<Services>) -> Router {
    let mut api = Api::new(services);
    api.read("state", Pilot, "Every aircraft, at the newest tick.", None, answers::state);
    api.read("events", Pilot, "The last 1000 events.", Some(answers::AFTER), answers::events);
    api.read("club", Pilot, "Who is here, and how each aircraft stands, in brief.", None, overview::club);
    api.read("map", Pilot, "The field, and any gates, from above.", None, overview::map);
    api.read("stats", Pilot, "How well the daemon keeps time.", None, answers::timing);
    api.read("flight", Instructor, "What is being flown, and where.", None, answers::flight);
    api.read("catalogue", Instructor, "What there is to fly.", None, answers::catalogue);
    api.read(
        "invitation",
        Instructor,
        "How a pilot joins, if the daemon is shared.",
        None,
        overview::invitation,
    );
    api.read(
        "controls",
        Instructor,
        "What is flying, and what is wrong with it.",
        Some(answers::SEAT),
        answers::controls,
    );
    api.read(
        "devices",
        Instructor,
        "Each device, with its raw positions.",
        Some(answers::SEAT),
        answers::devices,
    );
    api.read("progress", Instructor, "A pilot's logbook, summed up.", Some(answers::SEAT), answers::progress);
    api.read("debrief", Instructor, "A pilot's last flight.", Some(answers::SEAT), answers::debrief);
    api.read("recordings", Instructor, "The recordings, oldest first.", None, answers::recordings);

    let html = json!({ "200": { "description": "A page.", "content": { "text/html": {} } } });
    let sheet = api.describe(Instructor, "A pilot's progress sheet, to print.", Some(answers::SEAT), html);
    api.add(Method::GET, "sheet", Instructor, sheet, async |asked, _| answers::sheet(asked).await.map(Html));

    let done = json!({ "200": api.json::<orders::Done>("It has taken effect.") });
    let mut command =
        api.describe(Instructor, "Gives a command, and answers once the state shows its effect.", None, done);
    command["requestBody"] = api.json::<orders::Order>("The command.");
    command["requestBody"]["required"] = true.into();
    api.add(Method::POST, "command", Pilot, command, async |asked, request| {
        orders::post(asked, request).await.map(Json)
    });

    let messages =
        json!({ "101": api.json::<stream::Message>("Each text message that the daemon then sends.") });
    let summary = "A WebSocket of states and events. Each text message that is sent to it is a command, and is answered in order.";
    let socket = api.describe(Pilot, summary, Some(stream::RATE), messages);
    api.add(Method::GET, "stream", Pilot, socket, stream::open);
    api.finish()
}

struct Api<'a> {
    services: &'a Arc<Services>,
    router: Router,
    paths: Map<String, Value>,
    schemas: SchemaGenerator,
}

impl<'a> Api<'a> {
    fn new(services: &'a Arc<Services>) -> Self {
        let settings =
            SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
        Self { services, router: Router::new(), paths: Map::new(), schemas: settings.into_generator() }
    }

    /// Adds a route that answers with JSON, of the type that `answer` gives.
    fn read<T, F>(
        &mut self,
        name: &str,
        least: Role,
        summary: &str,
        parameter: Option<Parameter>,
        answer: fn(Asked) -> F,
    ) where
        T: Serialize + JsonSchema + 'static,
        F: Future<Output = Result<T, Refusal>> + Send + 'static,
    {
        let responses = json!({ "200": self.json::<T>(summary) });
        let operation = self.describe(least, summary, parameter, responses);
        self.add(Method::GET, name, least, operation, move |asked, _| async move {
            answer(asked).await.map(Json)
        });
    }

    fn add<R, F>(
        &mut self,
        method: Method,
        name: &str,
        least: Role,
        mut operation: Value,
        answer: impl Fn(Asked, Request) -> F + Clone + Send + Sync + 'static,
    ) where
        R: IntoResponse,
        F: Future<Output = Result<R, Refusal>> + Send,
    {
        let (path, services) = (format!("{ROOT}/{name}"), self.services.clone());
        let handler = async move |Extension(visitor): Extension<Visitor>, request: Request| {
            let (head, body) = request.into_parts();
            let asked = Asked::of(&head, services, visitor, least)?;
            answer(asked, Request::from_parts(head, body)).await.map(IntoResponse::into_response)
        };
        let filter = if method == Method::POST { MethodFilter::POST } else { MethodFilter::GET };
        self.router = std::mem::take(&mut self.router).route(&path, on(filter, handler));
        operation["operationId"] = name.into();
        self.paths.insert(path, json!({ method.as_str().to_lowercase(): operation }));
    }

    fn describe(
        &mut self,
        least: Role,
        summary: &str,
        parameter: Option<Parameter>,
        mut responses: Value,
    ) -> Value {
        responses["default"] = self.json::<Refusal>("It was refused.");
        let code = if least == Instructor { "the instructor code" } else { "either code" };
        let parameters = parameter.map(|(name, meaning)| {
            json!({ "name": name, "in": "query", "description": format!("It is {meaning}."), "schema": { "type": "integer", "minimum": 0 } })
        });
        json!({
            "summary": summary,
            "description": format!("From another machine, it needs {code}."),
            "parameters": Vec::from_iter(parameters),
            "responses": responses,
        })
    }

    fn json<T: JsonSchema>(&mut self, description: &str) -> Value {
        json!({ "description": description, "content": { "application/json": { "schema": self.schemas.subschema_for::<T>() } } })
    }

    fn finish(mut self) -> Router {
        let names: Vec<&str> = self
            .paths
            .keys()
            .filter_map(|path| path.strip_prefix(ROOT))
            .filter(|name| !["/state", "/command"].contains(name))
            .collect();
        let list =
            format!("use GET {ROOT}/state, {} or /openapi.json, or POST {ROOT}/command", names.join(", "));
        let description = Json(json!({
            "openapi": "3.1.0",
            "info": { "title": "Tipstall", "version": "1", "description": "Objects may gain keys in later releases." },
            "servers": [{ "url": format!("http://{}", tipstall_protocol::DEFAULT_ADDRESS) }],
            "security": [{}, { "header": [] }, { "query": [] }],
            "paths": self.paths,
            "components": {
                "schemas": self.schemas.take_definitions(true),
                "securitySchemes": {
                    "header": { "type": "http", "scheme": "bearer" },
                    "query": { "type": "apiKey", "in": "query", "name": "code" },
                },
            },
        }));
        let refuse = |status, why: String| async move || Refusal::new(status, why);
        self.router
            .route(&format!("{ROOT}/openapi.json"), on(MethodFilter::GET, async move || description))
            .fallback(refuse(StatusCode::NOT_FOUND, format!("no such route: {list}")))
            .method_not_allowed_fallback(refuse(
                StatusCode::METHOD_NOT_ALLOWED,
                format!("wrong method: {list}"),
            ))
    }
}
