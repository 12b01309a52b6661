//! Reading without trying.

use assize_record::Error;
use assize_service::{ReadingRequest, TextReading, Upload};
use axum::{
    Json,
    extract::{Path, Request, State},
    http::StatusCode,
};

use crate::{
    App,
    asker::Asker,
    body::{Form, Sent},
    failure::Reply,
};

/// Reads a text or a link.
#[utoipa::path(post, path = "/api/v1/readings", tag = "readings", request_body = ReadingRequest,
    responses((status = CREATED, body = TextReading)))]
pub async fn read_input(
    State(app): State<App>,
    Asker(sender): Asker,
    Sent(request): Sent<ReadingRequest>,
) -> Reply<(StatusCode, Json<TextReading>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.read(&sender.caller, request).await?)))
}

/// Reads an image, a document or a sheet. The file is not stored.
#[utoipa::path(post, path = "/api/v1/uploads", tag = "readings",
    request_body(content = Upload, content_type = "multipart/form-data"),
    responses((status = CREATED, body = TextReading)))]
pub async fn read_upload(
    State(app): State<App>,
    Asker(sender): Asker,
    request: Request,
) -> Reply<(StatusCode, Json<TextReading>)> {
    app.limits.chores.count(&sender).await?;
    let _in_memory = app.uploads.acquire().await;
    let upload = Form::read(request, &app).await?.upload()?;
    let upload = upload.ok_or_else(|| Error::validation("The form has no `file`. Choose one."))?;
    Ok((StatusCode::CREATED, Json(app.service.upload(&sender.caller, upload).await?)))
}

/// A reading again.
#[utoipa::path(get, path = "/api/v1/readings/{id}", tag = "readings", params(("id" = String, Path)),
    responses((status = OK, body = TextReading)))]
pub async fn get_reading(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<Json<TextReading>> {
    Ok(Json(app.service.reading(&sender.caller, &id).await?))
}

/// Forgets a reading.
#[utoipa::path(delete, path = "/api/v1/readings/{id}", tag = "readings", params(("id" = String, Path)),
    responses((status = NO_CONTENT)))]
pub async fn delete_reading(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<StatusCode> {
    app.service.forget_reading(&sender.caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
