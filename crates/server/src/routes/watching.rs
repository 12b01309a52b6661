//! What a load balancer and Prometheus ask, and the count of requests.

use std::time::Instant;

use axum::{
    Json,
    extract::{MatchedPath, Request, State},
    http::header,
    middleware::Next,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, access::Admin, failure::Reply};

/// A client can make up any other method, and each would be a new series.
const METHODS: [&str; 6] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(health)).routes(routes!(ready)).routes(routes!(metrics))
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
    version: &'static str,
}

/// Whether the server answers.
#[utoipa::path(get, path = "/health", tag = "install", responses((status = OK, body = Health)))]
async fn health() -> Json<Health> {
    Json(Health { status: "ok", version: env!("CARGO_PKG_VERSION") })
}

/// Whether it can hear a case now. If not, the answer is 503 and names the cause.
#[utoipa::path(get, path = "/ready", tag = "install", responses((status = OK, body = Health)))]
async fn ready(State(app): State<App>) -> Reply<Json<Health>> {
    app.service.check_ready().await?;
    Ok(health().await)
}

/// This process's metrics, for Prometheus.
#[utoipa::path(get, path = "/metrics", tag = "install", security(("bearer" = ["admin"])),
    responses((status = OK, body = String, content_type = "application/openmetrics-text")))]
async fn metrics(State(app): State<App>, _: Admin) -> Reply<impl IntoResponse> {
    let metrics = assize_observe::metrics(app.service.load().await?);
    Ok(([(header::CONTENT_TYPE, assize_observe::METRICS_TYPE)], metrics))
}

pub async fn count(request: Request, next: Next) -> Response {
    let (began, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let method = METHODS.into_iter().find(|known| request.method() == *known).unwrap_or("other");
    let response = next.run(request).await;
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    assize_observe::count_request(method, route, response.status().as_u16(), began.elapsed());
    response
}
