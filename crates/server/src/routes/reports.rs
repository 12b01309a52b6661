//! Reports: as files, and published.

use assize_service::{CaseEvent, Export, ExportFormat, Publication, PublishedReport};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde::Deserialize;

use crate::{
    App,
    asker::{Asker, Sender},
    failure::Reply,
};

/// A card is an image that previews show. Anything else is saved, and never runs as a page of this site.
pub(super) fn download(
    Export { name, media_type, bytes }: Export,
    format: ExportFormat,
) -> impl IntoResponse {
    let manner = if format == ExportFormat::Png { "inline" } else { "attachment" };
    let disposition = format!(r#"{manner}; filename="{name}""#);
    ([(header::CONTENT_TYPE, media_type.to_owned()), (header::CONTENT_DISPOSITION, disposition)], bytes)
}

/// A finished case as a file.
#[utoipa::path(get, path = "/api/v1/cases/{id}/export/{format}", tag = "reports",
    params(("id" = String, Path), ("format" = ExportFormat, Path)),
    responses((status = OK, description = "The file, in its format's media type", content_type = "*/*")))]
pub async fn export_case(
    State(app): State<App>,
    Asker(sender): Asker,
    Path((id, format)): Path<(String, ExportFormat)>,
) -> Reply<impl IntoResponse> {
    app.limits.chores.count(&sender).await?;
    Ok(download(app.service.export_case(&sender.caller, &id, format).await?, format))
}

/// Publishes a finished case. Asking again gives the same.
#[utoipa::path(post, path = "/api/v1/cases/{id}/publication", tag = "reports", params(("id" = String, Path)),
    responses((status = CREATED, body = Publication)))]
pub async fn publish(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<(StatusCode, Json<Publication>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.publish(&sender.caller, &id).await?)))
}

/// Withdraws a case's published report.
#[utoipa::path(delete, path = "/api/v1/cases/{id}/publication", tag = "reports", params(("id" = String, Path)),
    responses((status = NO_CONTENT)))]
pub async fn unpublish(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<StatusCode> {
    app.service.unpublish(&sender.caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize)]
pub struct AtRevision {
    revision: Option<u32>,
}

/// A published report, at its latest revision or an earlier one.
#[utoipa::path(get, path = "/api/v1/reports/{id}", tag = "reports",
    params(("id" = String, Path), ("revision" = Option<u32>, Query)),
    responses((status = OK, body = PublishedReport)))]
pub async fn get_report(
    State(app): State<App>,
    sender: Sender,
    Path(id): Path<String>,
    Query(at): Query<AtRevision>,
) -> Reply<Json<PublishedReport>> {
    let published = match at.revision {
        Some(revision) => app.service.report_at(&sender.caller, &id, revision).await?,
        None => app.service.report(&sender.caller, &id).await?,
    };
    app.service.note_reading(&sender.caller, &published.report).await?;
    Ok(Json(published))
}

/// Withdraws a report, for its publisher, the holder of its token or the operator.
#[utoipa::path(delete, path = "/api/v1/reports/{id}", tag = "reports", params(("id" = String, Path)),
    security(("bearer" = [])), responses((status = NO_CONTENT)))]
pub async fn withdraw_report(
    State(app): State<App>,
    sender: Sender,
    Path(id): Path<String>,
) -> Reply<StatusCode> {
    app.service.withdraw(&sender.caller, &id, sender.token.as_deref()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The events that replay a published report's case.
#[utoipa::path(get, path = "/api/v1/reports/{id}/events", tag = "reports",
    params(("id" = String, Path), ("revision" = Option<u32>, Query)),
    responses((status = OK, body = Vec<CaseEvent>)))]
pub async fn replay_report(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(at): Query<AtRevision>,
) -> Reply<impl IntoResponse> {
    let events = match at.revision {
        Some(revision) => app.service.replay_at(&id, revision).await?,
        None => app.service.replay(&id).await?,
    };
    Ok(([(header::CONTENT_TYPE, "application/json")], events))
}

/// A published report as a file of any format but `case`.
#[utoipa::path(get, path = "/api/v1/reports/{id}/export/{format}", tag = "reports",
    params(("id" = String, Path), ("format" = ExportFormat, Path)),
    responses((status = OK, description = "The file, in its format's media type", content_type = "*/*")))]
pub async fn export_report(
    State(app): State<App>,
    sender: Sender,
    Path((id, format)): Path<(String, ExportFormat)>,
) -> Reply<impl IntoResponse> {
    app.limits.chores.count(&sender).await?;
    Ok(download(app.service.export_report(&sender.caller, &id, format).await?, format))
}
