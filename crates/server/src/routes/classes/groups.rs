//! A class, its code, its sets and its results.

use assize_record::ErrorCode;
use assize_service::{
    ExportFormat,
    classes::{ClassChange, ClassList, ClassRequest, ClassResults, ClassTable, ClassView},
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use qrcode::{QrCode, render::svg};

use crate::{
    App,
    access::{Player, Teacher},
    body::Sent,
    failure::{Failure, Reply},
    routes::{reports::download, sets::Tongue},
};

/// The classes that the caller teaches or has joined.
#[utoipa::path(get, path = "/api/v1/classes", tag = "classes", security(("bearer" = ["player"])),
    responses((status = OK, body = ClassList)))]
pub async fn list_classes(State(app): State<App>, Player(sender): Player) -> Reply<Json<ClassList>> {
    Ok(Json(app.service.classes(&sender.caller).await?))
}

/// Makes a class with a join code.
#[utoipa::path(post, path = "/api/v1/classes", tag = "classes", security(("bearer" = ["teacher"])),
    request_body = ClassRequest, responses((status = CREATED, body = ClassView)))]
pub async fn make_class(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Sent(request): Sent<ClassRequest>,
) -> Reply<(StatusCode, Json<ClassView>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.make_class(&sender.caller, request).await?)))
}

/// A class, for its teacher or one of its pupils.
#[utoipa::path(get, path = "/api/v1/classes/{id}", tag = "classes", security(("bearer" = ["player"])),
    params(("id" = String, Path), Tongue), responses((status = OK, body = ClassView)))]
pub async fn get_class(
    State(app): State<App>,
    Player(sender): Player,
    Path(id): Path<String>,
    Query(tongue): Query<Tongue>,
) -> Reply<Json<ClassView>> {
    Ok(Json(app.service.class(&sender.caller, &id, tongue.language()).await?))
}

/// Renames a class, or opens or closes it to new pupils.
#[utoipa::path(patch, path = "/api/v1/classes/{id}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path)), request_body = ClassChange, responses((status = NO_CONTENT)))]
pub async fn change_class(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path(id): Path<String>,
    Sent(request): Sent<ClassChange>,
) -> Reply<StatusCode> {
    app.limits.chores.count(&sender).await?;
    app.service.change_class(&sender.caller, &id, request).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Deletes a class, and every pupil who has neither an account nor another class.
#[utoipa::path(delete, path = "/api/v1/classes/{id}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path)), responses((status = NO_CONTENT)))]
pub async fn delete_class(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path(id): Path<String>,
) -> Reply<StatusCode> {
    app.service.delete_class(&sender.caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Replaces the join code. Those who have joined stay.
#[utoipa::path(post, path = "/api/v1/classes/{id}/code", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), Tongue), responses((status = OK, body = ClassView)))]
pub async fn renew_class_code(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path(id): Path<String>,
    Query(tongue): Query<Tongue>,
) -> Reply<Json<ClassView>> {
    app.limits.chores.count(&sender).await?;
    app.service.renew_class_code(&sender.caller, &id).await?;
    Ok(Json(app.service.class(&sender.caller, &id, tongue.language()).await?))
}

/// The link for joining, as a QR code.
#[utoipa::path(get, path = "/api/v1/classes/{id}/qr", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path)),
    responses((status = OK, description = "An image", content_type = "image/svg+xml")))]
pub async fn draw_class_code(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path(id): Path<String>,
) -> Reply<impl IntoResponse> {
    let link = app.service.class_link(&sender.caller, &id).await?;
    let code = link.and_then(|link| QrCode::new(link).ok()).ok_or_else(|| {
        Failure::new(ErrorCode::Conflict, "This server knows no address that a phone could reach.")
    })?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color<'_>>().build()))
}

/// Assigns a set.
#[utoipa::path(put, path = "/api/v1/classes/{id}/sets/{set}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), ("set" = String, Path)), responses((status = NO_CONTENT)))]
pub async fn assign_set(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path((id, set)): Path<(String, String)>,
) -> Reply<StatusCode> {
    app.limits.chores.count(&sender).await?;
    app.service.assign_set(&sender.caller, &id, &set).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes a set back.
#[utoipa::path(delete, path = "/api/v1/classes/{id}/sets/{set}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), ("set" = String, Path)), responses((status = NO_CONTENT)))]
pub async fn unassign_set(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path((id, set)): Path<(String, String)>,
) -> Reply<StatusCode> {
    app.service.unassign_set(&sender.caller, &id, &set).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// What each pupil made of the class's sets and paced trials.
#[utoipa::path(get, path = "/api/v1/classes/{id}/results", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), Tongue), responses((status = OK, body = ClassResults)))]
pub async fn get_class_results(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path(id): Path<String>,
    Query(tongue): Query<Tongue>,
) -> Reply<Json<ClassResults>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.class_results(&sender.caller, &id, tongue.language()).await?))
}

/// The results as a sheet.
#[utoipa::path(get, path = "/api/v1/classes/{id}/export/{table}", tag = "classes", security(("bearer" = ["teacher"])),
    params(("id" = String, Path), ("table" = inline(ClassTable), Path), Tongue),
    responses((status = OK, description = "The sheet", content_type = "text/csv")))]
pub async fn export_class(
    State(app): State<App>,
    Teacher(sender): Teacher,
    Path((id, table)): Path<(String, ClassTable)>,
    Query(tongue): Query<Tongue>,
) -> Reply<impl IntoResponse> {
    app.limits.chores.count(&sender).await?;
    let sheet = app.service.export_class(&sender.caller, &id, table, tongue.language()).await?;
    Ok(download(sheet, ExportFormat::Csv))
}
