//! The routes that a classroom does not have.

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};

use crate::{App, failure::Reply};

/// A route with any of these in its path belongs to markets or to stakes.
const STAKED: [&str; 13] = [
    "balance",
    "bets",
    "challengers",
    "challenges",
    "disputes",
    "experts",
    "ledger",
    "markets",
    "solana",
    "stakes",
    "treasury",
    "voted",
    "voters",
];

fn is_staked(path: &str) -> bool {
    path.split('/').any(|part| STAKED.contains(&part))
}

pub async fn keep_out_stakes(State(app): State<App>, request: Request, next: Next) -> Reply<Response> {
    if request.uri().path().strip_prefix("/api/").is_some_and(is_staked) {
        app.service.outside_classroom("Betting or staking")?;
    }
    Ok(next.run(request).await)
}
