//! The ways in and out.

use assize_community::Person;
use assize_record::Error;
use assize_service::accounts::{NameAndPassword, OidcReturn, OidcStart, ResetRequest, Session};
use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{AppendHeaders, IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    App,
    asker::{Asker, OPERATOR_COOKIE, SESSION_COOKIE, Sender, cookie},
    body::Sent,
    failure::Reply,
};

/// It ties a sign-in at the provider to the browser that began it.
const OIDC_COOKIE: &str = "assize_oidc";
const OIDC_SECONDS: u32 = 900;

/// Who the browser now is. The response sets its cookie.
#[derive(Serialize, ToSchema)]
pub struct SignedIn {
    person: Person,
}

pub fn signed_in(sender: &Sender, (person, session): (Person, Session)) -> Response {
    (sender.session_cookie(&session), Json(SignedIn { person })).into_response()
}

fn origin(sender: &Sender) -> Reply<String> {
    let here = sender.origin.as_ref().ok_or_else(|| Error::validation("The request names no host."))?;
    Ok(here.to_string())
}

/// Makes the caller a guest, unless they are somebody already.
#[utoipa::path(post, path = "/api/v1/guests", tag = "accounts", responses((status = CREATED, body = SignedIn)))]
pub async fn become_guest(State(app): State<App>, Asker(sender): Asker) -> Reply<impl IntoResponse> {
    let (person, session) = app.service.become_guest(&sender.caller).await?;
    Ok((StatusCode::CREATED, session.map(|it| sender.session_cookie(&it)), Json(SignedIn { person })))
}

/// Makes an account, and signs in. A guest keeps their points.
#[utoipa::path(post, path = "/api/v1/accounts", tag = "accounts", request_body = NameAndPassword,
    responses((status = CREATED, body = SignedIn)))]
pub async fn sign_up(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(given): Sent<NameAndPassword>,
) -> Reply<(StatusCode, Response)> {
    Ok((StatusCode::CREATED, signed_in(&sender, app.service.sign_up(&sender.caller, given).await?)))
}

/// Signs in. A guest's points join the account's, and no case counts twice.
#[utoipa::path(post, path = "/api/v1/session", tag = "accounts", request_body = NameAndPassword,
    responses((status = OK, body = SignedIn)))]
pub async fn sign_in(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(given): Sent<NameAndPassword>,
) -> Reply<Response> {
    Ok(signed_in(&sender, app.service.sign_in(&sender.caller, given).await?))
}

/// Signs the browser out, as a person and as the operator.
#[utoipa::path(delete, path = "/api/v1/session", tag = "accounts", responses((status = NO_CONTENT)))]
pub async fn sign_out(State(app): State<App>, sender: Sender) -> Reply<impl IntoResponse> {
    app.service.sign_out(&sender.caller).await?;
    let cookies = [OPERATOR_COOKIE, SESSION_COOKIE].map(|name| sender.cookie(name, "", Some(0)));
    Ok((StatusCode::NO_CONTENT, AppendHeaders(cookies.concat())))
}

/// Sets a password with the code of a link from an admin, and signs in.
#[utoipa::path(post, path = "/api/v1/password-reset", tag = "accounts", request_body = ResetRequest,
    responses((status = OK, body = SignedIn)))]
pub async fn reset_password(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(request): Sent<ResetRequest>,
) -> Reply<Response> {
    Ok(signed_in(&sender, app.service.reset_password(&sender.caller, request).await?))
}

/// Begins a sign-in at the OIDC provider, which sends the browser back to `/sign-in/callback`.
#[utoipa::path(post, path = "/api/v1/oidc/authorization", tag = "accounts",
    responses((status = OK, body = OidcStart)))]
pub async fn begin_oidc(State(app): State<App>, Asker(sender): Asker) -> Reply<impl IntoResponse> {
    let (start, secrets) = app.service.begin_oidc(&sender.caller, &origin(&sender)?).await?;
    Ok((sender.cookie(OIDC_COOKIE, &secrets, Some(OIDC_SECONDS)), Json(start)))
}

/// Ends a sign-in at the OIDC provider, in the browser that began it.
#[utoipa::path(post, path = "/api/v1/oidc/session", tag = "accounts", request_body = OidcReturn,
    responses((status = OK, body = SignedIn)))]
pub async fn finish_oidc(
    State(app): State<App>,
    Asker(sender): Asker,
    headers: HeaderMap,
    Sent(back): Sent<OidcReturn>,
) -> Reply<impl IntoResponse> {
    let secrets = cookie(&headers, OIDC_COOKIE).unwrap_or_default();
    let done = app.service.finish_oidc(&sender.caller, &origin(&sender)?, secrets, back).await?;
    Ok((AppendHeaders(sender.cookie(OIDC_COOKIE, "", Some(0))), signed_in(&sender, done)))
}
