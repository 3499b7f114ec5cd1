//! Which requests are let in, and as whose.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::{Query, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use tipstall_club::{Denial, Pass, host_name};
use tipstall_protocol::Role;

use super::Refusal;
use super::api::Parameter;
use crate::Services;
use crate::access::Caller;

/// Nothing may come from elsewhere, and no other site may put the page in a frame to have it clicked.
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/// The other end of one connection.
#[derive(Clone)]
pub(super) struct Visitor {
    pub(super) address: IpAddr,
    pub(super) pass: Arc<Pass>,
}

/// A request that has been let in.
pub(super) struct Asked {
    pub(super) services: Arc<Services>,
    pub(super) visitor: Visitor,
    pub(super) caller: Caller,
    query: BTreeMap<String, String>,
}

impl Asked {
    /// Refuses whoever is less than `least`.
    pub(super) fn of(
        request: &Parts,
        services: Arc<Services>,
        visitor: Visitor,
        least: Role,
    ) -> Result<Self, Refusal> {
        let Query(mut query) = Query::<BTreeMap<String, String>>::try_from_uri(&request.uri)
            .map_err(|why| Refusal::new(StatusCode::BAD_REQUEST, why))?;
        let in_the_query = query.remove("code");
        let bearer = text(&request.headers, header::AUTHORIZATION).and_then(|it| Some(it.split_once(' ')?.1));
        let code = bearer.or(in_the_query.as_deref());
        let role = services.premises.door.role_of(visitor.address, code, Instant::now()).map_err(denied)?;
        if role < least {
            return Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "only the instructor may read that: give the instructor code",
            ));
        }
        let caller = Caller { role, seat: None, is_locked: false, is_local: visitor.address.is_loopback() };
        Ok(Self { services, visitor, caller, query })
    }

    /// The value of the one key that its query may have.
    pub(super) fn parameter<T: std::str::FromStr>(
        &self,
        (key, meaning): Parameter,
    ) -> Result<Option<T>, Refusal> {
        let refusal =
            || Refusal::new(StatusCode::BAD_REQUEST, format!("write ?{key}=N, where N is {meaning}"));
        match self.query.keys().all(|given| given == key) {
            true => self.query.get(key).map(|value| value.parse().map_err(|_| refusal())).transpose(),
            false => Err(refusal()),
        }
    }
}

fn denied(why: Denial) -> Refusal {
    let is_about_the_code = matches!(why, Denial::NoCode | Denial::WrongCode);
    Refusal::new(
        if is_about_the_code { StatusCode::UNAUTHORIZED } else { StatusCode::TOO_MANY_REQUESTS },
        why,
    )
}

/// Every request goes through this, the page's own files too.
pub(super) async fn screen(
    State(services): State<Arc<Services>>,
    Extension(visitor): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    services.premises.door.count_request(visitor.address, Instant::now()).map_err(denied)?;
    if is_from_another_site(&request, visitor.address) {
        let why = "other sites' pages may not call the daemon: call its own address from a program";
        return Err(Refusal::new(StatusCode::FORBIDDEN, why));
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    Ok(response)
}

/// Any web page can make a browser call the daemon. Such a call carries that page's origin, or says that it is
/// from another site, or, if the page has pointed its own name at us, has that name as its host.
fn is_from_another_site(request: &Request, from: IpAddr) -> bool {
    let [host, origin] = [header::HOST, header::ORIGIN].map(|name| text(request.headers(), name));
    let is_our_origin = |origin: &str| host.is_some() && origin.strip_prefix("http://") == host;
    // A link to the page itself may be anywhere.
    let is_foreign = text(request.headers(), "sec-fetch-site").is_some_and(|site| site.ends_with("-site"));
    (is_foreign && request.uri().path() != "/")
        || !host.is_none_or(|host| names_us(host, from))
        || !origin.is_none_or(is_our_origin)
}

fn names_us(host: &str, from: IpAddr) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']).to_lowercase();
        match name.parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback() == from.is_loopback(),
            Err(_) if from.is_loopback() => name == "localhost",
            Err(_) => name.trim_end_matches(".local") == host_name().to_lowercase(),
        }
    })
}

/// One that is not text is there all the same.
fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
