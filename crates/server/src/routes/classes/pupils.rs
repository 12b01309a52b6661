//! Joining a class, coming back to it, and leaving it.

use assize_service::classes::{ClassJoined, ClassJoining, ClassRejoining, PupilChange, ReturnCode};
use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
    response::IntoResponse,
};

use crate::{
    App,
    access::{Player, Teacher},
    asker::Asker,
    body::Sent,
    failure::Reply,
};

/// Joins a class by its code. Somebody with no account becomes a pupil, and is signed in by a cookie.
#[utoipa::path(post, path = "/api/v1/classes/join", tag = "classes",
    request_body = ClassJoining, responses((status = OK, body = ClassJoined)))]
pub async fn join_class(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(request): Sent<ClassJoining>,
) -> Reply<impl IntoResponse> {
    let (joined, session) =
        app.service.join_class(&sender.caller, sender.browser.as_deref(), request).await?;
    Ok((session.map(|session| sender.session_cookie(&session)), Json(joined)))
}

/// Signs a pupil in again with the return code that their teacher gave them.
#[utoipa::path(post, path = "/api/v1/classes/rejoin", tag = "classes",
    request_body = ClassRejoining, responses((status = OK, body = ClassJoined)))]
pub async fn rejoin_class(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(request): Sent<ClassRejoining>,
) -> Reply<impl IntoResponse> {
    let (joined, session) =
        app.service.rejoin_class(&sender.caller, sender.browser.as_deref(), request).await?;
    Ok((sender.session_cookie(&session), Json(joined)))
}

/// Renames a pupil.
#[utoipa::path(patch, path = "/api/v1/classes/{id}/pupils/{pupil}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), ("pupil" = String, Path)),
    request_body = PupilChange,
    responses((status = NO_CONTENT)))]
pub async fn rename_pupil(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path((id, pupil)): Path<(String, String)>,
    Sent(request): Sent<PupilChange>,
) -> Reply<StatusCode> {
    app.limits.chores.count(&sender).await?;
    app.service.rename_pupil(&sender.caller, &id, &pupil, request).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Removes a pupil, for the teacher or for that pupil. One with no account and no other class is deleted.
#[utoipa::path(delete, path = "/api/v1/classes/{id}/pupils/{pupil}", tag = "classes", security(("bearer" = ["player"])),
    params(("id" = String, Path), ("pupil" = String, Path)), responses((status = NO_CONTENT)))]
pub async fn remove_pupil(
    State(app): State<App>,
    Player(sender): Player,
    Path((id, pupil)): Path<(String, String)>,
) -> Reply<StatusCode> {
    app.service.remove_pupil(&sender.caller, &id, &pupil).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Makes a code that signs a pupil with no account in again, once.
#[utoipa::path(post, path = "/api/v1/classes/{id}/pupils/{pupil}/return-code", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), ("pupil" = String, Path)), responses((status = CREATED, body = ReturnCode)))]
pub async fn make_return_code(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path((id, pupil)): Path<(String, String)>,
) -> Reply<(StatusCode, Json<ReturnCode>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.make_return_code(&sender.caller, &id, &pupil).await?)))
}
