//! Appeals, retrials, the public record and the review queue.

use assize_service::appeals::{
    AppealRequest, InstallRecord, RecordPart, ReportAppeals, Retrial, ReviewDecision, ReviewDecisionLog,
    ReviewDecisionRequest, ReviewQueue, ReviewerTopics, ReviewerTopicsChange,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde::Deserialize;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    App,
    access::{Admin, Player, Reviewer},
    body::Sent,
    failure::Reply,
};

const PAGE: u8 = 20;

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_appeals, make_appeal))
        .routes(routes!(get_retrial))
        .routes(routes!(get_install_record))
        .routes(routes!(list_reviews))
        .routes(routes!(decide_review))
        .routes(routes!(list_decisions))
        .routes(routes!(get_signed_decision))
        .routes(routes!(list_reviewers))
        .routes(routes!(set_reviewer_topics))
}

/// Appeals against a published verdict. The claim is tried again: follow that at `/api/v1/retrials/{id}`.
#[utoipa::path(post, path = "/api/v1/reports/{id}/appeals", tag = "appeals", params(("id" = String, Path)),
    request_body = AppealRequest, security(("bearer" = ["player"])), responses((status = CREATED, body = Retrial)))]
async fn make_appeal(
    State(app): State<App>,
    Player(sender): Player,
    Path(id): Path<String>,
    Sent(request): Sent<AppealRequest>,
) -> Reply<(StatusCode, Json<Retrial>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.appeal(&sender.caller, &id, request).await?)))
}

/// The appeals against a published report.
#[utoipa::path(get, path = "/api/v1/reports/{id}/appeals", tag = "appeals", params(("id" = String, Path)),
    responses((status = OK, body = ReportAppeals)))]
async fn list_appeals(State(app): State<App>, Path(id): Path<String>) -> Reply<Json<ReportAppeals>> {
    Ok(Json(app.service.appeals_against(&id).await?))
}

/// An appeal, or the retrial of the challenge with this id.
#[utoipa::path(get, path = "/api/v1/retrials/{id}", tag = "appeals", params(("id" = String, Path)),
    responses((status = OK, body = Retrial)))]
async fn get_retrial(State(app): State<App>, Path(id): Path<String>) -> Reply<Json<Retrial>> {
    Ok(Json(app.service.retrial(&id).await?))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RecordPage {
    part: RecordPart,
    offset: u32,
}

/// This install's record of verdicts, appeals and corrections, with 20 entries of one part.
#[utoipa::path(get, path = "/api/v1/record", tag = "appeals",
    params(("part" = inline(Option<RecordPart>), Query), ("offset" = Option<u32>, Query)),
    responses((status = OK, body = InstallRecord)))]
async fn get_install_record(
    State(app): State<App>,
    Query(page): Query<RecordPage>,
) -> Reply<Json<InstallRecord>> {
    Ok(Json(app.service.install_record(page.part, page.offset, PAGE).await?))
}

/// The matters that the caller may decide.
#[utoipa::path(get, path = "/api/v1/reviews", tag = "appeals", security(("bearer" = ["reviewer"])),
    responses((status = OK, body = ReviewQueue)))]
async fn list_reviews(State(app): State<App>, Reviewer(sender): Reviewer) -> Reply<Json<ReviewQueue>> {
    Ok(Json(app.service.review_queue(&sender.caller).await?))
}

/// Decides a matter of the queue. The decision is signed and logged.
#[utoipa::path(post, path = "/api/v1/reviews/{id}/decision", tag = "appeals", params(("id" = String, Path)),
    request_body = ReviewDecisionRequest, security(("bearer" = ["reviewer"])),
    responses((status = CREATED, body = ReviewDecision)))]
async fn decide_review(
    State(app): State<App>,
    Reviewer(sender): Reviewer,
    Path(id): Path<String>,
    Sent(request): Sent<ReviewDecisionRequest>,
) -> Reply<(StatusCode, Json<ReviewDecision>)> {
    Ok((StatusCode::CREATED, Json(app.service.decide_review(&sender.caller, &id, request).await?)))
}

#[derive(Deserialize)]
struct LogPage {
    before: Option<u32>,
}

/// The log of reviewers' decisions: the 20 before the one of that number.
#[utoipa::path(get, path = "/api/v1/decisions", tag = "appeals", params(("before" = Option<u32>, Query)),
    responses((status = OK, body = ReviewDecisionLog)))]
async fn list_decisions(
    State(app): State<App>,
    Query(page): Query<LogPage>,
) -> Reply<Json<ReviewDecisionLog>> {
    Ok(Json(app.service.review_decisions(page.before, PAGE).await?))
}

/// A decision with its signature, which `assize audit` checks.
#[utoipa::path(get, path = "/api/v1/decisions/{number}", tag = "appeals", params(("number" = u32, Path)),
    responses((status = OK, body = Object)))]
async fn get_signed_decision(State(app): State<App>, Path(number): Path<u32>) -> Reply<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, "application/json")], app.service.signed_decision(number).await?))
}

/// Every reviewer, with their topics.
#[utoipa::path(get, path = "/api/v1/reviewers", tag = "appeals", security(("bearer" = ["admin"])),
    responses((status = OK, body = Vec<ReviewerTopics>)))]
async fn list_reviewers(State(app): State<App>, Admin(sender): Admin) -> Reply<Json<Vec<ReviewerTopics>>> {
    Ok(Json(app.service.reviewers(&sender.caller).await?))
}

/// Sets a reviewer's topics.
#[utoipa::path(put, path = "/api/v1/reviewers/{id}/topics", tag = "appeals", params(("id" = String, Path)),
    request_body = ReviewerTopicsChange, security(("bearer" = ["admin"])), responses((status = OK, body = ReviewerTopics)))]
async fn set_reviewer_topics(
    State(app): State<App>,
    Admin(sender): Admin,
    Path(id): Path<String>,
    Sent(change): Sent<ReviewerTopicsChange>,
) -> Reply<Json<ReviewerTopics>> {
    Ok(Json(app.service.set_reviewer_topics(&sender.caller, &id, change).await?))
}
