//! Starting, showing, keeping and forgetting cases.

use assize_record::Report;
use assize_service::{CaseChange, CaseRequest, CaseSummary, CaseView, ExhibitInContext};
use axum::{
    Json,
    extract::{Path, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{App, asker::Asker, body::Sent, failure::Reply};

#[derive(Serialize, ToSchema)]
pub struct NewCase {
    /// For a guest, it is the key to the case.
    id: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    ids: Vec<String>,
}

/// Hears a case and gives its report. None of its words are stored.
#[utoipa::path(post, path = "/api/v1/verify", tag = "cases", request_body = CaseRequest,
    responses((status = OK, body = Report)))]
pub async fn verify(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(request): Sent<CaseRequest>,
) -> Reply<Json<Report>> {
    let order = app.service.order(&sender.caller, request).await?;
    app.limits.cases.count(&sender).await?;
    Ok(Json(app.service.verify(&sender.caller, order).await?))
}

/// Starts a case.
#[utoipa::path(post, path = "/api/v1/cases", tag = "cases", request_body = CaseRequest,
    responses((status = CREATED, body = NewCase)))]
pub async fn start_case(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(request): Sent<CaseRequest>,
) -> Reply<impl IntoResponse> {
    let order = app.service.order(&sender.caller, request).await?;
    app.limits.cases.count(&sender).await?;
    let id = app.service.open_case(&sender.caller, order).await?;
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/api/v1/cases/{id}"))], Json(NewCase { id })))
}

/// Those of these cases that still exist, and all of the caller's own, the newest first.
#[utoipa::path(post, path = "/api/v1/cases/lookup", tag = "cases", request_body = Lookup,
    responses((status = OK, body = Vec<CaseSummary>)))]
pub async fn look_up_cases(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(lookup): Sent<Lookup>,
) -> Reply<Json<Vec<CaseSummary>>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.look_up(&sender.caller, &lookup.ids).await?))
}

/// A case as it stands.
#[utoipa::path(get, path = "/api/v1/cases/{id}", tag = "cases", params(("id" = String, Path)),
    responses((status = OK, body = CaseView)))]
pub async fn get_case(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<Json<CaseView>> {
    Ok(Json(app.service.case(&sender.caller, &id).await?))
}

/// Saves a finished case, or sets its editor's note.
#[utoipa::path(patch, path = "/api/v1/cases/{id}", tag = "cases", params(("id" = String, Path)),
    request_body = CaseChange, responses((status = OK, body = CaseView)))]
pub async fn change_case(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
    Sent(change): Sent<CaseChange>,
) -> Reply<Json<CaseView>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.change(&sender.caller, &id, change).await?))
}

/// Stops a case, forgets it, and withdraws its published report.
#[utoipa::path(delete, path = "/api/v1/cases/{id}", tag = "cases", params(("id" = String, Path)),
    responses((status = NO_CONTENT)))]
pub async fn delete_case(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<StatusCode> {
    app.service.forget(&sender.caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// An admitted exhibit, and its source's text on each side.
#[utoipa::path(get, path = "/api/v1/cases/{id}/exhibits/{exhibit}", tag = "cases",
    params(("id" = String, Path), ("exhibit" = String, Path)), responses((status = OK, body = ExhibitInContext)))]
pub async fn get_exhibit(
    State(app): State<App>,
    Asker(sender): Asker,
    Path((id, exhibit)): Path<(String, String)>,
) -> Reply<Json<ExhibitInContext>> {
    Ok(Json(app.service.exhibit(&sender.caller, &id, &exhibit).await?))
}
