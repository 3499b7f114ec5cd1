//! The instructor's page. Its files are built in, hold no secret, and need nothing from elsewhere.

use axum::Router;
use axum::http::header;
use axum::routing::get;

const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: [(&str, &str, &str); 8] = [
    ("/", "text/html; charset=utf-8", include_str!("../../page/index.html")),
    ("/page.css", "text/css; charset=utf-8", include_str!("../../page/page.css")),
    ("/api.js", SCRIPT, include_str!("../../page/api.js")),
    ("/controls.js", SCRIPT, include_str!("../../page/controls.js")),
    ("/dom.js", SCRIPT, include_str!("../../page/dom.js")),
    ("/main.js", SCRIPT, include_str!("../../page/main.js")),
    ("/map.js", SCRIPT, include_str!("../../page/map.js")),
    ("/pilots.js", SCRIPT, include_str!("../../page/pilots.js")),
];

pub(super) fn routes() -> Router {
    FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    })
}
