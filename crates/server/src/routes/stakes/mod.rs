//! Challenges, votes, markets and the treasury.

mod challenges;
mod markets;
mod money;
mod people;

use std::{borrow::Cow, convert::Infallible};

use axum::{extract::FromRequestParts, http::request::Parts};
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(challenges::get_stake_rules))
        .routes(routes!(challenges::get_verdict_stakes))
        .routes(routes!(challenges::list_challenges, challenges::open_challenge))
        .routes(routes!(challenges::get_challenge))
        .routes(routes!(challenges::cast_vote))
        .routes(routes!(challenges::list_own_challenges))
        .routes(routes!(challenges::list_voted_challenges))
        .routes(routes!(markets::list_markets))
        .routes(routes!(markets::get_market))
        .routes(routes!(markets::place_bet))
        .routes(routes!(markets::resolve_market))
        .routes(routes!(markets::list_own_bets))
        .routes(routes!(money::get_treasury))
        .routes(routes!(money::get_treasury_history))
        .routes(routes!(money::get_balance))
        .routes(routes!(money::get_own_ledger))
        .routes(routes!(people::get_reputation))
        .routes(routes!(people::rank_challengers))
        .routes(routes!(people::rank_voters))
        .routes(routes!(people::list_experts))
        .routes(routes!(people::verify_expert, people::remove_expert))
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct Retry {
    /// The same request with the same key has its effect once. Another request with that key is refused.
    #[param(rename = "Idempotency-Key")]
    key: Option<String>,
}

impl FromRequestParts<App> for Retry {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let key = parts.headers.get("idempotency-key").map(|key| String::from_utf8_lossy(key.as_bytes()));
        Ok(Self { key: key.map(Cow::into_owned) })
    }
}
