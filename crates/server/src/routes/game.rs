//! The game: first guesses, boards, a person's own results, and the install's counts.

use assize_service::{
    CaseView, PredictionRequest,
    game::{Dashboard, Impact, Leaderboard, LeaderboardQuery},
};
use axum::{
    Json,
    extract::{Path, Query, State},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, access::Player, asker::Asker, body::Sent, failure::Reply};

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(guess_first, skip_first_guess))
        .routes(routes!(get_leaderboard))
        .routes(routes!(get_dashboard))
        .routes(routes!(get_impact))
}

/// Locks the person's first guess. A second one, or one after any evidence was shown, is 409.
#[utoipa::path(post, path = "/api/v1/cases/{id}/first-guess", tag = "pauses", params(("id" = String, Path)),
    request_body = PredictionRequest, responses((status = OK, body = CaseView)))]
async fn guess_first(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
    Sent(guess): Sent<PredictionRequest>,
) -> Reply<Json<CaseView>> {
    Ok(Json(app.service.guess_first(&sender.caller, &id, Some(guess)).await?))
}

/// Goes on with no first guess.
#[utoipa::path(delete, path = "/api/v1/cases/{id}/first-guess", tag = "pauses", params(("id" = String, Path)),
    responses((status = OK, body = CaseView)))]
async fn skip_first_guess(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
) -> Reply<Json<CaseView>> {
    Ok(Json(app.service.guess_first(&sender.caller, &id, None).await?))
}

/// A page of a board, with the rank of whoever is signed in.
#[utoipa::path(get, path = "/api/v1/leaderboard", tag = "game", params(LeaderboardQuery),
    responses((status = OK, body = Leaderboard)))]
async fn get_leaderboard(
    State(app): State<App>,
    Asker(sender): Asker,
    Query(query): Query<LeaderboardQuery>,
) -> Reply<Json<Leaderboard>> {
    Ok(Json(app.service.leaderboard(&sender.caller, query).await?))
}

/// The caller's points, badges, literacy score and weak spots.
#[utoipa::path(get, path = "/api/v1/me/dashboard", tag = "game", security(("bearer" = ["player"])),
    responses((status = OK, body = Dashboard)))]
async fn get_dashboard(State(app): State<App>, Player(sender): Player) -> Reply<Json<Dashboard>> {
    Ok(Json(app.service.dashboard(&sender.caller).await?))
}

/// What this install has done.
#[utoipa::path(get, path = "/api/v1/impact", tag = "game", responses((status = OK, body = Impact)))]
async fn get_impact(State(app): State<App>) -> Reply<Json<Impact>> {
    Ok(Json(app.service.impact().await?))
}
