//! A paced trial. Phones ask for it every second or two, so reading and answering count against no rate limit.

use assize_service::{
    CaseEvent,
    classes::{ClassCallRequest, ClassTrialChange, ClassTrialNow, ClassTrialRequest},
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
    response::IntoResponse,
};

use crate::{
    App,
    access::{Player, Teacher},
    body::Sent,
    failure::Reply,
    routes::sets::Tongue,
};

/// Begins a trial, and ends the one that was running.
#[utoipa::path(post, path = "/api/v1/classes/{id}/trials", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), Tongue),
    request_body = ClassTrialRequest,
    responses((status = CREATED, body = ClassTrialNow)))]
pub async fn start_class_trial(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path(id): Path<String>,
    Query(tongue): Query<Tongue>,
    Sent(request): Sent<ClassTrialRequest>,
) -> Reply<(StatusCode, Json<ClassTrialNow>)> {
    app.limits.chores.count(&sender).await?;
    app.service.start_class_trial(&sender.caller, &id, request, tongue.language()).await?;
    Ok((StatusCode::CREATED, Json(app.service.class_trial(&sender.caller, &id).await?)))
}

/// The trial that the class is hearing, if any.
#[utoipa::path(get, path = "/api/v1/classes/{id}/trials/current", tag = "classes", security(("bearer" = ["player"])),
    params(("id" = String, Path)), responses((status = OK, body = ClassTrialNow)))]
pub async fn get_class_trial(
    State(app): State<App>,
    Player(sender): Player,
    Path(id): Path<String>,
) -> Reply<Json<ClassTrialNow>> {
    Ok(Json(app.service.class_trial(&sender.caller, &id).await?))
}

/// Takes a trial forward.
#[utoipa::path(patch, path = "/api/v1/classes/{id}/trials/{trial}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), ("trial" = String, Path)),
    request_body = ClassTrialChange,
    responses((status = OK, body = ClassTrialNow)))]
pub async fn advance_class_trial(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path((id, trial)): Path<(String, String)>,
    Sent(request): Sent<ClassTrialChange>,
) -> Reply<Json<ClassTrialNow>> {
    app.service.advance_class_trial(&sender.caller, &id, &trial, request).await?;
    Ok(Json(app.service.class_trial(&sender.caller, &id).await?))
}

/// Ends a trial. One that has not reached its verdict leaves no results.
#[utoipa::path(delete, path = "/api/v1/classes/{id}/trials/{trial}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), ("trial" = String, Path)), responses((status = NO_CONTENT)))]
pub async fn end_class_trial(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path((id, trial)): Path<(String, String)>,
) -> Reply<StatusCode> {
    app.service.end_class_trial(&sender.caller, &id, &trial).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// What the class has heard so far. Before the verdict it has no leans or marks, and exhibits are neutral.
#[utoipa::path(get, path = "/api/v1/classes/{id}/trials/{trial}/events", tag = "classes", security(("bearer" = ["player"])),
    params(("id" = String, Path), ("trial" = String, Path)), responses((status = OK, body = Vec<CaseEvent>)))]
pub async fn get_class_trial_events(
    State(app): State<App>,
    Player(sender): Player,
    Path((id, trial)): Path<(String, String)>,
) -> Reply<impl IntoResponse> {
    Ok(Json(app.service.class_trial_events(&sender.caller, &id, &trial).await?))
}

/// Locks a pupil's first guess. The same again changes nothing, and another is 409.
#[utoipa::path(post, path = "/api/v1/classes/{id}/trials/{trial}/first-guess", tag = "classes", security(("bearer" = ["player"])),
    params(("id" = String, Path), ("trial" = String, Path)),
    request_body = ClassCallRequest,
    responses((status = OK, body = ClassTrialNow)))]
pub async fn guess_in_class(
    State(app): State<App>,
    Player(sender): Player,
    Path((id, trial)): Path<(String, String)>,
    Sent(request): Sent<ClassCallRequest>,
) -> Reply<Json<ClassTrialNow>> {
    app.service.guess_in_class(&sender.caller, &id, &trial, request).await?;
    Ok(Json(app.service.class_trial(&sender.caller, &id).await?))
}

/// Locks a pupil's prediction. The same again changes nothing, and another is 409.
#[utoipa::path(post, path = "/api/v1/classes/{id}/trials/{trial}/prediction", tag = "classes", security(("bearer" = ["player"])),
    params(("id" = String, Path), ("trial" = String, Path)),
    request_body = ClassCallRequest,
    responses((status = OK, body = ClassTrialNow)))]
pub async fn predict_in_class(
    State(app): State<App>,
    Player(sender): Player,
    Path((id, trial)): Path<(String, String)>,
    Sent(request): Sent<ClassCallRequest>,
) -> Reply<Json<ClassTrialNow>> {
    app.service.predict_in_class(&sender.caller, &id, &trial, request).await?;
    Ok(Json(app.service.class_trial(&sender.caller, &id).await?))
}
