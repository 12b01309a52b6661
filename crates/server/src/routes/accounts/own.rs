//! The caller's own account and data.

use assize_community::Person;
use assize_service::accounts::{
    AccountDeletion, Me, NameChange, NewToken, OwnData, OwnReport, PasswordChange, SignInView, TokenRequest,
};
use axum::{
    Json,
    extract::{Path, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    App,
    access::{Member, Player, Somebody},
    asker::{Asker, SESSION_COOKIE},
    body::Sent,
    failure::Reply,
};

/// Cases that were started before signing in.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CasesToOwn {
    ids: Vec<String>,
}

/// Who the caller is, if anybody, and the ways to sign in.
#[utoipa::path(get, path = "/api/v1/me", tag = "accounts", responses((status = OK, body = Me)))]
pub async fn describe_me(State(app): State<App>, Asker(sender): Asker) -> Reply<Json<Me>> {
    Ok(Json(app.service.me(&sender.caller).await?))
}

/// Changes the caller's name.
#[utoipa::path(patch, path = "/api/v1/me", tag = "accounts", security(("bearer" = ["member"])),
    request_body = NameChange, responses((status = OK, body = Person)))]
pub async fn rename_me(
    State(app): State<App>,
    Member(sender): Member,
    Sent(change): Sent<NameChange>,
) -> Reply<Json<Person>> {
    Ok(Json(app.service.rename(&sender.caller, change).await?))
}

/// Changes the password, and ends every other sign-in and every API token.
#[utoipa::path(post, path = "/api/v1/me/password", tag = "accounts", security(("bearer" = ["member"])),
    request_body = PasswordChange, responses((status = NO_CONTENT)))]
pub async fn change_password(
    State(app): State<App>,
    Member(sender): Member,
    Sent(change): Sent<PasswordChange>,
) -> Reply<StatusCode> {
    app.service.change_password(&sender.caller, change).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The browsers in which the caller is signed in.
#[utoipa::path(get, path = "/api/v1/me/sessions", tag = "accounts", security(("bearer" = ["member"])),
    responses((status = OK, body = Vec<SignInView>)))]
pub async fn list_sessions(State(app): State<App>, Member(sender): Member) -> Reply<Json<Vec<SignInView>>> {
    Ok(Json(app.service.sessions(&sender.caller).await?))
}

/// Signs every other browser out.
#[utoipa::path(delete, path = "/api/v1/me/sessions", tag = "accounts", security(("bearer" = ["member"])),
    responses((status = NO_CONTENT)))]
pub async fn end_other_sessions(State(app): State<App>, Member(sender): Member) -> Reply<StatusCode> {
    app.service.end_other_sessions(&sender.caller).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Signs one browser out.
#[utoipa::path(delete, path = "/api/v1/me/sessions/{id}", tag = "accounts", security(("bearer" = ["member"])),
    params(("id" = String, Path)), responses((status = NO_CONTENT)))]
pub async fn end_session(
    State(app): State<App>,
    Member(sender): Member,
    Path(id): Path<String>,
) -> Reply<StatusCode> {
    app.service.revoke(&sender.caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The caller's API tokens, without their secrets.
#[utoipa::path(get, path = "/api/v1/me/tokens", tag = "accounts", security(("bearer" = ["member"])),
    responses((status = OK, body = Vec<SignInView>)))]
pub async fn list_tokens(State(app): State<App>, Member(sender): Member) -> Reply<Json<Vec<SignInView>>> {
    Ok(Json(app.service.tokens(&sender.caller).await?))
}

/// Makes an API token. It is shown this once.
#[utoipa::path(post, path = "/api/v1/me/tokens", tag = "accounts", security(("bearer" = ["member"])),
    request_body = TokenRequest, responses((status = CREATED, body = NewToken)))]
pub async fn add_token(
    State(app): State<App>,
    Member(sender): Member,
    Sent(request): Sent<TokenRequest>,
) -> Reply<(StatusCode, Json<NewToken>)> {
    Ok((StatusCode::CREATED, Json(app.service.add_token(&sender.caller, request).await?)))
}

/// Revokes an API token.
#[utoipa::path(delete, path = "/api/v1/me/tokens/{id}", tag = "accounts", security(("bearer" = ["member"])),
    params(("id" = String, Path)), responses((status = NO_CONTENT)))]
pub async fn revoke_token(app: State<App>, member: Member, id: Path<String>) -> Reply<StatusCode> {
    end_session(app, member, id).await
}

/// Makes cases that have no owner the caller's own, so that their ids no longer open them. A guest's stay as they are.
#[utoipa::path(post, path = "/api/v1/me/cases", tag = "accounts", security(("bearer" = ["player"])),
    request_body = CasesToOwn, responses((status = NO_CONTENT)))]
pub async fn claim_cases(
    State(app): State<App>,
    Player(sender): Player,
    Sent(cases): Sent<CasesToOwn>,
) -> Reply<StatusCode> {
    app.limits.chores.count(&sender).await?;
    app.service.claim_cases(&sender.caller, &cases.ids).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The reports that the caller has published, the newest first.
#[utoipa::path(get, path = "/api/v1/me/reports", tag = "accounts", security(("bearer" = ["player"])),
    responses((status = OK, body = Vec<OwnReport>)))]
pub async fn list_own_reports(State(app): State<App>, Player(sender): Player) -> Reply<Json<Vec<OwnReport>>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.own_reports(&sender.caller).await?))
}

/// All that is kept of the caller, as a file.
#[utoipa::path(get, path = "/api/v1/me/export", tag = "accounts", security(("bearer" = ["person"])),
    responses((status = OK, body = OwnData)))]
pub async fn export_own_data(State(app): State<App>, Somebody(sender): Somebody) -> Reply<impl IntoResponse> {
    let data = app.service.export_own_data(&sender.caller).await?;
    Ok(([(header::CONTENT_DISPOSITION, r#"attachment; filename="assize-my-data.json""#)], Json(data)))
}

/// Deletes the caller with their cases and results, and withdraws their reports.
#[utoipa::path(post, path = "/api/v1/me/deletion", tag = "accounts", security(("bearer" = ["person"])),
    request_body = AccountDeletion, responses((status = NO_CONTENT)))]
pub async fn delete_own_data(
    State(app): State<App>,
    Somebody(sender): Somebody,
    Sent(deletion): Sent<AccountDeletion>,
) -> Reply<impl IntoResponse> {
    app.service.delete_own_data(&sender.caller, deletion).await?;
    Ok((StatusCode::NO_CONTENT, sender.cookie(SESSION_COOKIE, "", Some(0))))
}
