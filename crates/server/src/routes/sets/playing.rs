//! Playing sets, alone and against friends.

use assize_community::sets::PlayStage;
use assize_record::Language;
use assize_service::sets::{FriendChallengeRequest, SetCall, SetHub, SetPlay, SetView};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{App, access::Player, asker::Asker, body::Sent, failure::Reply};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Tongue {
    /// `it` gives the practice sets in Italian, and any other in English.
    #[param(value_type = Option<String>)]
    language: Option<Language>,
}

impl Tongue {
    pub fn language(&self) -> Language {
        self.language.unwrap_or(Language::EN)
    }
}

/// All that the caller can play.
#[utoipa::path(get, path = "/api/v1/sets", tag = "sets",
    params(Tongue),
    responses((status = OK, body = SetHub)))]
pub async fn list_sets(
    State(app): State<App>,
    Asker(sender): Asker,
    Query(tongue): Query<Tongue>,
) -> Reply<Json<SetHub>> {
    Ok(Json(app.service.set_hub(&sender.caller, tongue.language()).await?))
}

/// A set, with the caller's calls.
#[utoipa::path(get, path = "/api/v1/sets/{id}", tag = "sets",
    params(("id" = String, Path), Tongue),
    responses((status = OK, body = SetView)))]
pub async fn get_set(
    State(app): State<App>,
    Asker(sender): Asker,
    Path(id): Path<String>,
    Query(tongue): Query<Tongue>,
) -> Reply<Json<SetView>> {
    Ok(Json(app.service.set_view(&sender.caller, &id, tongue.language()).await?))
}

/// A case, as far as the caller has come with it.
#[utoipa::path(get, path = "/api/v1/sets/{id}/cases/{case}", tag = "sets",
    params(("id" = String, Path), ("case" = String, Path), Tongue),
    responses((status = OK, body = SetPlay)))]
pub async fn get_set_case(
    State(app): State<App>,
    Asker(sender): Asker,
    Path((id, case)): Path<(String, String)>,
    Query(tongue): Query<Tongue>,
) -> Reply<Json<SetPlay>> {
    Ok(Json(app.service.set_play(&sender.caller, &id, &case, tongue.language()).await?))
}

/// Locks a guess on the claim alone, which opens the debate. A second one is 409.
#[utoipa::path(post, path = "/api/v1/sets/{id}/cases/{case}/first-guess", tag = "sets", security(("bearer" = ["player"])),
    params(("id" = String, Path), ("case" = String, Path), Tongue),
    request_body = SetCall, responses((status = OK, body = SetPlay)))]
pub async fn guess_set_case(
    State(app): State<App>,
    Player(sender): Player,
    Path((id, case)): Path<(String, String)>,
    Query(tongue): Query<Tongue>,
    Sent(sent): Sent<SetCall>,
) -> Reply<Json<SetPlay>> {
    Ok(Json(
        app.service
            .call_set_case(&sender.caller, (&id, &case), tongue.language(), PlayStage::Guess, sent)
            .await?,
    ))
}

/// Locks and scores a prediction, which opens the verdict and the answer. A second one is 409.
#[utoipa::path(post, path = "/api/v1/sets/{id}/cases/{case}/prediction", tag = "sets", security(("bearer" = ["player"])),
    params(("id" = String, Path), ("case" = String, Path), Tongue),
    request_body = SetCall, responses((status = OK, body = SetPlay)))]
pub async fn predict_set_case(
    State(app): State<App>,
    Player(sender): Player,
    Path((id, case)): Path<(String, String)>,
    Query(tongue): Query<Tongue>,
    Sent(sent): Sent<SetCall>,
) -> Reply<Json<SetPlay>> {
    Ok(Json(
        app.service
            .call_set_case(&sender.caller, (&id, &case), tongue.language(), PlayStage::Predict, sent)
            .await?,
    ))
}

/// Makes a friend challenge, which is a set for whoever has its link.
#[utoipa::path(post, path = "/api/v1/friend-challenges", tag = "sets", security(("bearer" = ["player"])),
    params(Tongue),
    request_body = FriendChallengeRequest, responses((status = CREATED, body = SetView)))]
pub async fn challenge_friends(
    State(app): State<App>,
    Player(sender): Player,
    Query(tongue): Query<Tongue>,
    Sent(sent): Sent<FriendChallengeRequest>,
) -> Reply<(StatusCode, Json<SetView>)> {
    let limit = if sent.starts_a_case() { &app.limits.cases } else { &app.limits.chores };
    limit.count(&sender).await?;
    Ok((
        StatusCode::CREATED,
        Json(app.service.challenge_friends(&sender.caller, sent, tongue.language()).await?),
    ))
}

/// Takes a friend challenge up.
#[utoipa::path(post, path = "/api/v1/sets/{id}/players", tag = "sets", security(("bearer" = ["player"])),
    params(("id" = String, Path), Tongue),
    responses((status = OK, body = SetView)))]
pub async fn join_friend_challenge(
    State(app): State<App>,
    Player(sender): Player,
    Path(id): Path<String>,
    Query(tongue): Query<Tongue>,
) -> Reply<Json<SetView>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.join_challenge(&sender.caller, &id, tongue.language()).await?))
}
