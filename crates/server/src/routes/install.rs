//! The install itself, and the kit.

use assize_kit::{Kit, Request as KitRequest};
use assize_service::{Install, fresh_secret};
use axum::{Json, extract::State, response::IntoResponse};
use serde_json::Value;

use crate::{
    App,
    asker::{Asker, BROWSER_COOKIE},
    body::Sent,
    failure::Reply,
};

/// This document.
#[utoipa::path(get, path = "/api/v1/openapi.json", tag = "install", responses((status = OK, body = Object)))]
pub async fn describe_api() -> Json<&'static Value> {
    Json(crate::openapi())
}

/// What is on offer to the caller.
#[utoipa::path(get, path = "/api/v1/install", tag = "install", responses((status = OK, body = Install)))]
pub async fn describe_install(State(app): State<App>, Asker(sender): Asker) -> Reply<impl IntoResponse> {
    let name = sender.browser.is_none().then(fresh_secret).transpose()?;
    let install = app.service.install(&sender.caller, app.settings.upload_bytes).await?;
    Ok((name.map(|name| sender.cookie(BROWSER_COOKIE, &name, None)), Json(install)))
}

/// A guide to checking a claim oneself.
#[utoipa::path(post, path = "/api/v1/kit", tag = "kit", request_body = KitRequest, responses((status = OK, body = Kit)))]
pub async fn make_kit(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(body): Sent<Value>,
) -> Reply<Json<Kit>> {
    let request = KitRequest::from_json(&body)?;
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.kit(request).await?))
}
