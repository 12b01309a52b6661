//! Making sets. Which role that takes depends on the set's kind, so the service checks it.

use assize_service::sets::{NewSet, NewSetCase, SetCaseChange, SetChange, SetDraft, SetPublishing};
use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};

use crate::{
    App,
    access::{Member, Player},
    body::Sent,
    failure::Reply,
};

/// Begins a draft: a weekly or a themed set for a reviewer, a class set for a teacher.
#[utoipa::path(post, path = "/api/v1/sets", tag = "sets", security(("bearer" = ["member"])),
    request_body = NewSet, responses((status = CREATED, body = SetDraft)))]
pub async fn begin_set(
    State(app): State<App>,
    Member(sender): Member,
    Sent(sent): Sent<NewSet>,
) -> Reply<(StatusCode, Json<SetDraft>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.begin_set(&sender.caller, sent).await?)))
}

/// A set with its answers, for its curator alone.
#[utoipa::path(get, path = "/api/v1/sets/{id}/draft", tag = "sets", security(("bearer" = ["member"])),
    params(("id" = String, Path)),
    responses((status = OK, body = SetDraft)))]
pub async fn get_set_draft(
    State(app): State<App>,
    Member(sender): Member,
    Path(id): Path<String>,
) -> Reply<Json<SetDraft>> {
    Ok(Json(app.service.set_draft(&sender.caller, &id).await?))
}

/// Rewords a set.
#[utoipa::path(patch, path = "/api/v1/sets/{id}", tag = "sets", security(("bearer" = ["member"])),
    params(("id" = String, Path)),
    request_body = SetChange, responses((status = OK, body = SetDraft)))]
pub async fn change_set(
    State(app): State<App>,
    Member(sender): Member,
    Path(id): Path<String>,
    Sent(sent): Sent<SetChange>,
) -> Reply<Json<SetDraft>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.change_set(&sender.caller, &id, sent).await?))
}

/// Deletes a set or a friend challenge, for its maker or an admin.
#[utoipa::path(delete, path = "/api/v1/sets/{id}", tag = "sets", security(("bearer" = ["player"])),
    params(("id" = String, Path)),
    responses((status = NO_CONTENT)))]
pub async fn delete_set(
    State(app): State<App>,
    Player(sender): Player,
    Path(id): Path<String>,
) -> Reply<StatusCode> {
    app.limits.chores.count(&sender).await?;
    app.service.delete_set(&sender.caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Copies a claim of one of the curator's finished cases into a draft.
#[utoipa::path(post, path = "/api/v1/sets/{id}/cases", tag = "sets", security(("bearer" = ["member"])),
    params(("id" = String, Path)),
    request_body = NewSetCase, responses((status = CREATED, body = SetDraft)))]
pub async fn add_set_case(
    State(app): State<App>,
    Member(sender): Member,
    Path(id): Path<String>,
    Sent(sent): Sent<NewSetCase>,
) -> Reply<(StatusCode, Json<SetDraft>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.add_set_case(&sender.caller, &id, sent).await?)))
}

/// Corrects an answer or its explanation.
#[utoipa::path(patch, path = "/api/v1/sets/{id}/cases/{case}", tag = "sets", security(("bearer" = ["member"])),
    params(("id" = String, Path), ("case" = String, Path)),
    request_body = SetCaseChange, responses((status = OK, body = SetDraft)))]
pub async fn change_set_case(
    State(app): State<App>,
    Member(sender): Member,
    Path((id, case)): Path<(String, String)>,
    Sent(sent): Sent<SetCaseChange>,
) -> Reply<Json<SetDraft>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.change_set_case(&sender.caller, (&id, &case), sent).await?))
}

/// Takes a case out of a draft.
#[utoipa::path(delete, path = "/api/v1/sets/{id}/cases/{case}", tag = "sets", security(("bearer" = ["member"])),
    params(("id" = String, Path), ("case" = String, Path)),
    responses((status = OK, body = SetDraft)))]
pub async fn delete_set_case(
    State(app): State<App>,
    Member(sender): Member,
    Path((id, case)): Path<(String, String)>,
) -> Reply<Json<SetDraft>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.delete_set_case(&sender.caller, &id, &case).await?))
}

/// Lets a set be played, or puts a weekly one in line.
#[utoipa::path(post, path = "/api/v1/sets/{id}/publication", tag = "sets", security(("bearer" = ["member"])),
    params(("id" = String, Path)),
    request_body = SetPublishing, responses((status = OK, body = SetDraft)))]
pub async fn publish_set(
    State(app): State<App>,
    Member(sender): Member,
    Path(id): Path<String>,
    Sent(sent): Sent<SetPublishing>,
) -> Reply<Json<SetDraft>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.publish_set(&sender.caller, &id, sent).await?))
}
