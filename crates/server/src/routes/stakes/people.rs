//! Reputation, rankings and experts.

use assize_record::Topic;
use assize_service::stakes::{BestChallengers, BestVoters, ExpertList, Reputation};
use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};

use crate::{
    App,
    access::{Admin, Member},
    failure::Reply,
};

/// The asker's reputation, and what it lets them do.
#[utoipa::path(get, path = "/api/v1/me/reputation", tag = "stakes", security(("bearer" = ["member"])),
    responses((status = OK, body = Reputation)))]
pub async fn get_reputation(State(app): State<App>, Member(sender): Member) -> Reply<Json<Reputation>> {
    Ok(Json(app.service.stakes().await?.reputation(&sender.caller).await?))
}

/// The members who have won the most challenges.
#[utoipa::path(get, path = "/api/v1/leaderboard/challengers", tag = "stakes",
    responses((status = OK, body = BestChallengers)))]
pub async fn rank_challengers(State(app): State<App>) -> Reply<Json<BestChallengers>> {
    Ok(Json(app.service.stakes().await?.best_challengers().await?))
}

/// The members whose votes won most often.
#[utoipa::path(get, path = "/api/v1/leaderboard/voters", tag = "stakes",
    responses((status = OK, body = BestVoters)))]
pub async fn rank_voters(State(app): State<App>) -> Reply<Json<BestVoters>> {
    Ok(Json(app.service.stakes().await?.best_voters().await?))
}

/// The verified experts.
#[utoipa::path(get, path = "/api/v1/experts", tag = "stakes",
    responses((status = OK, body = ExpertList)))]
pub async fn list_experts(State(app): State<App>) -> Reply<Json<ExpertList>> {
    Ok(Json(app.service.stakes().await?.experts().await?))
}

/// Verifies a member as an expert in a topic.
#[utoipa::path(put, path = "/api/v1/experts/{person}/{topic}", tag = "stakes", security(("bearer" = ["admin"])),
    params(("person" = String, Path), ("topic" = Topic, Path)), responses((status = NO_CONTENT)))]
pub async fn verify_expert(
    State(app): State<App>,
    Admin(sender): Admin,
    Path((person, topic)): Path<(String, Topic)>,
) -> Reply<StatusCode> {
    app.service.stakes().await?.set_expert(&sender.caller, &person, topic, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes back an expert's verification.
#[utoipa::path(delete, path = "/api/v1/experts/{person}/{topic}", tag = "stakes", security(("bearer" = ["admin"])),
    params(("person" = String, Path), ("topic" = Topic, Path)), responses((status = NO_CONTENT)))]
pub async fn remove_expert(
    State(app): State<App>,
    Admin(sender): Admin,
    Path((person, topic)): Path<(String, Topic)>,
) -> Reply<StatusCode> {
    app.service.stakes().await?.set_expert(&sender.caller, &person, topic, false).await?;
    Ok(StatusCode::NO_CONTENT)
}
