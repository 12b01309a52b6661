//! What every request passes: the check of its host and origin, and the headers of its response.

use assize_record::ErrorCode;
use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, header, request::Parts},
    middleware::Next,
    response::{IntoResponse, Response},
};
use tower_http::cors::CorsLayer;

use crate::{
    App, Origin, Settings,
    asker::{addressed, peer, text},
    failure::{Failure, in_shape},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
                      img-src 'self' data: blob:; connect-src 'self'; worker-src 'self'; manifest-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    // A case's address is its key.
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
    ("cache-control", "no-store"),
];

/// Other sites get no cookie, so their pages are visitors unless they send a token.
pub fn cors(settings: &Settings) -> CorsLayer {
    let origins = settings.origins.iter().filter_map(|origin| origin.to_string().parse().ok());
    CorsLayer::new()
        .allow_origin(origins.collect::<Vec<HeaderValue>>())
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers([
            header::CONTENT_TYPE,
            header::AUTHORIZATION,
            header::HeaderName::from_static("last-event-id"),
        ])
        .expose_headers([header::RETRY_AFTER, header::CONTENT_DISPOSITION, header::LOCATION])
}

pub async fn pass(State(app): State<App>, request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    let mut response = match refusal(&parts, &app.settings) {
        Some(why) => Failure::new(ErrorCode::Forbidden, why).into_response(),
        None => in_shape(next.run(Request::from_parts(parts, body)).await).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn refusal(parts: &Parts, settings: &Settings) -> Option<&'static str> {
    let here = addressed(parts, settings);
    let is_public =
        |origin: &Origin| settings.public_url.as_ref().is_some_and(|it| it.0.host() == origin.0.host());
    // Any site can point a name of its own at loopback, and so reach a server that was meant to be private.
    let is_foreign =
        |origin: &Origin| origin.0.domain().is_some() && origin.is_shareable() && !is_public(origin);
    if settings.listen.0.ip().is_loopback()
        && !settings.is_proxy(peer(parts))
        && here.as_ref().is_some_and(is_foreign)
    {
        return Some(
            "This server does not answer to that name. Its operator can set it as `server.public_url`.",
        );
    }

    let is_listed = sent_from(parts).is_some_and(|from| settings.origins.contains(&from));
    (is_from_another_site(parts, settings) && !is_listed).then_some(
        "Pages of that site may not call this server. Its operator can add it to `server.origins`.",
    )
}

fn sent_from(parts: &Parts) -> Option<Origin> {
    text(&parts.headers, "origin")?.parse().ok()
}

/// Whether another site's page made the request. Following a link to here does not count.
pub fn is_from_another_site(parts: &Parts, settings: &Settings) -> bool {
    match (text(&parts.headers, "sec-fetch-site"), parts.headers.contains_key(header::ORIGIN)) {
        (Some("same-origin" | "none"), _) | (None, false) => false,
        (Some(_), false) => !parts.method.is_safe(),
        (_, true) => !sent_from(parts).is_some_and(|from| {
            addressed(parts, settings).is_some_and(|here| here.0.authority() == from.0.authority())
                || settings.public_url.as_ref() == Some(&from)
        }),
    }
}
