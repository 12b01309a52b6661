//! Answering the court when it waits.

use assize_service::{CaseView, InterventionRequest, PredictionRequest};
use axum::{
    Json,
    extract::{Path, State},
};

use crate::{App, asker::Asker, body::Sent, failure::Reply};

/// Takes the person's turn between two rounds.
#[utoipa::path(post, path = "/api/v1/cases/{id}/interventions", tag = "pauses", params(("id" = String, Path)),
    request_body = InterventionRequest, responses((status = OK, body = CaseView)))]
pub async fn intervene(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
    Sent(turn): Sent<InterventionRequest>,
) -> Reply<Json<CaseView>> {
    Ok(Json(app.service.intervene(&sender.caller, &id, turn).await?))
}

/// Locks the person's call. A second one is 409.
#[utoipa::path(post, path = "/api/v1/cases/{id}/prediction", tag = "pauses", params(("id" = String, Path)),
    request_body = PredictionRequest, responses((status = OK, body = CaseView)))]
pub async fn predict(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
    Sent(call): Sent<PredictionRequest>,
) -> Reply<Json<CaseView>> {
    Ok(Json(app.service.predict(&sender.caller, &id, Some(call)).await?))
}

/// Goes on with no prediction.
#[utoipa::path(delete, path = "/api/v1/cases/{id}/prediction", tag = "pauses", params(("id" = String, Path)),
    responses((status = OK, body = CaseView)))]
pub async fn skip_prediction(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<Json<CaseView>> {
    Ok(Json(app.service.predict(&sender.caller, &id, None).await?))
}

/// Starts the pause's time again.
#[utoipa::path(post, path = "/api/v1/cases/{id}/extension", tag = "pauses", params(("id" = String, Path)),
    responses((status = OK, body = CaseView)))]
pub async fn extend_pause(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<Json<CaseView>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.extend(&sender.caller, &id).await?))
}
