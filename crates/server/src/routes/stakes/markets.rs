//! Markets and bets.

use assize_community::stakes::MarketStatus;
use assize_service::stakes::{BetList, BetRequest, Market, MarketList, MarketResolution, Paging, PlacedBet};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Retry;
use crate::{
    App,
    access::{Admin, Member},
    asker::Asker,
    body::Sent,
    failure::Reply,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MarketQuery {
    /// By default, any.
    #[param(inline)]
    status: Option<MarketStatus>,
}

/// The markets on published verdicts, newest first.
#[utoipa::path(get, path = "/api/v1/markets", tag = "stakes",
    params(MarketQuery, Paging), responses((status = OK, body = MarketList)))]
pub async fn list_markets(
    State(app): State<App>,
    Asker(sender): Asker,
    Query(query): Query<MarketQuery>,
    Query(paging): Query<Paging>,
) -> Reply<Json<MarketList>> {
    Ok(Json(app.service.stakes().await?.markets(&sender.caller, query.status, paging).await?))
}

/// A market and its odds.
#[utoipa::path(get, path = "/api/v1/markets/{id}", tag = "stakes",
    params(("id" = String, Path)), responses((status = OK, body = Market)))]
pub async fn get_market(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<Json<Market>> {
    Ok(Json(app.service.stakes().await?.market(&sender.caller, &id).await?))
}

/// Bets play money on a verdict being correct or wrong.
#[utoipa::path(post, path = "/api/v1/markets/{id}/bets", tag = "stakes", security(("bearer" = ["member"])),
    params(("id" = String, Path), Retry), request_body = BetRequest, responses((status = CREATED, body = PlacedBet)))]
pub async fn place_bet(
    State(app): State<App>,
    Member(sender): Member,
    retry: Retry,
    Path(id): Path<String>,
    Sent(request): Sent<BetRequest>,
) -> Reply<(StatusCode, Json<PlacedBet>)> {
    app.limits.chores.count(&sender).await?;
    Ok((
        StatusCode::CREATED,
        Json(app.service.stakes().await?.bet(&sender.caller, &id, &request, retry.key.as_deref()).await?),
    ))
}

/// Settles a market, and leaves its verdict as it is.
#[utoipa::path(post, path = "/api/v1/markets/{id}/resolution", tag = "stakes", security(("bearer" = ["admin"])),
    params(("id" = String, Path)), request_body = MarketResolution, responses((status = OK, body = Market)))]
pub async fn resolve_market(
    State(app): State<App>,
    Admin(sender): Admin,
    Path(id): Path<String>,
    Sent(resolution): Sent<MarketResolution>,
) -> Reply<Json<Market>> {
    Ok(Json(app.service.stakes().await?.resolve_market(&sender.caller, &id, &resolution).await?))
}

/// The asker's bets, newest first.
#[utoipa::path(get, path = "/api/v1/me/bets", tag = "stakes", security(("bearer" = ["member"])),
    params(Paging), responses((status = OK, body = BetList)))]
pub async fn list_own_bets(
    State(app): State<App>,
    Member(sender): Member,
    Query(paging): Query<Paging>,
) -> Reply<Json<BetList>> {
    Ok(Json(app.service.stakes().await?.own_bets(&sender.caller, paging).await?))
}
