//! Challenges and votes.

use assize_community::stakes::{ChallengeStatus, Settings};
use assize_service::stakes::{
    Challenge, ChallengeList, ChallengeRequest, Paging, VerdictStakes, VoteRequest,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Retry;
use crate::{App, access::Member, asker::Asker, body::Sent, failure::Reply};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ChallengeQuery {
    /// By default, any.
    #[param(inline)]
    status: Option<ChallengeStatus>,
}

/// The numbers of this install's challenges, votes and markets.
#[utoipa::path(get, path = "/api/v1/stakes/rules", tag = "stakes",
    responses((status = OK, body = Settings)))]
pub async fn get_stake_rules(State(app): State<App>) -> Reply<Json<Settings>> {
    Ok(Json(app.service.stakes().await?.rules()))
}

/// What is staked on a published claim, what the asker may stake, and why not.
#[utoipa::path(get, path = "/api/v1/reports/{id}/claims/{claim}/stakes", tag = "stakes",
    params(("id" = String, Path), ("claim" = String, Path)), responses((status = OK, body = VerdictStakes)))]
pub async fn get_verdict_stakes(
    State(app): State<App>,
    Asker(sender): Asker,
    Path((id, claim)): Path<(String, String)>,
) -> Reply<Json<VerdictStakes>> {
    Ok(Json(app.service.stakes().await?.verdict(&sender.caller, &id, &claim).await?))
}

/// Staked challenges, newest first.
#[utoipa::path(get, path = "/api/v1/challenges", tag = "stakes",
    params(ChallengeQuery, Paging), responses((status = OK, body = ChallengeList)))]
pub async fn list_challenges(
    State(app): State<App>,
    Asker(sender): Asker,
    Query(query): Query<ChallengeQuery>,
    Query(paging): Query<Paging>,
) -> Reply<Json<ChallengeList>> {
    Ok(Json(app.service.stakes().await?.challenges(&sender.caller, query.status, paging).await?))
}

/// Challenges a published verdict, with a stake in play money.
#[utoipa::path(post, path = "/api/v1/challenges", tag = "stakes", security(("bearer" = ["member"])),
    params(Retry), request_body = ChallengeRequest, responses((status = CREATED, body = Challenge)))]
pub async fn open_challenge(
    State(app): State<App>,
    Member(sender): Member,
    retry: Retry,
    Sent(request): Sent<ChallengeRequest>,
) -> Reply<(StatusCode, Json<Challenge>)> {
    Ok((
        StatusCode::CREATED,
        Json(app.service.stakes().await?.open(&sender.caller, &request, retry.key.as_deref()).await?),
    ))
}

/// A challenge and its vote.
#[utoipa::path(get, path = "/api/v1/challenges/{id}", tag = "stakes",
    params(("id" = String, Path)), responses((status = OK, body = Challenge)))]
pub async fn get_challenge(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<Json<Challenge>> {
    Ok(Json(app.service.stakes().await?.challenge(&sender.caller, &id).await?))
}

/// Votes on a challenge.
#[utoipa::path(post, path = "/api/v1/challenges/{id}/votes", tag = "stakes", security(("bearer" = ["member"])),
    params(("id" = String, Path), Retry), request_body = VoteRequest, responses((status = CREATED, body = Challenge)))]
pub async fn cast_vote(
    State(app): State<App>,
    Member(sender): Member,
    retry: Retry,
    Path(id): Path<String>,
    Sent(request): Sent<VoteRequest>,
) -> Reply<(StatusCode, Json<Challenge>)> {
    Ok((
        StatusCode::CREATED,
        Json(app.service.stakes().await?.vote(&sender.caller, &id, &request, retry.key.as_deref()).await?),
    ))
}

/// The challenges that the asker opened.
#[utoipa::path(get, path = "/api/v1/me/challenges", tag = "stakes", security(("bearer" = ["member"])),
    params(Paging), responses((status = OK, body = ChallengeList)))]
pub async fn list_own_challenges(
    State(app): State<App>,
    Member(sender): Member,
    Query(paging): Query<Paging>,
) -> Reply<Json<ChallengeList>> {
    Ok(Json(app.service.stakes().await?.own_challenges(&sender.caller, paging).await?))
}

/// The challenges on which the asker voted.
#[utoipa::path(get, path = "/api/v1/me/voted", tag = "stakes", security(("bearer" = ["member"])),
    params(Paging), responses((status = OK, body = ChallengeList)))]
pub async fn list_voted_challenges(
    State(app): State<App>,
    Member(sender): Member,
    Query(paging): Query<Paging>,
) -> Reply<Json<ChallengeList>> {
    Ok(Json(app.service.stakes().await?.voted_challenges(&sender.caller, paging).await?))
}
