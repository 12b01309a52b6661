//! Wallets, and stakes in SOL. Where SOL is off, all but the first of these routes give 404 and say so.

use assize_service::{
    solana::{
        SolBooks, SolDraft, SolOffer, SolStake, SolWalletPage, WalletNonce, WalletNonceRequest, WalletProof,
    },
    stakes::ChallengeRequest,
};
use axum::{
    Json,
    extract::{FromRequestParts, Path, State},
    http::{StatusCode, request::Parts},
    response::IntoResponse,
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::accounts::{SignedIn, signed_in};
use crate::{
    App,
    access::{Admin, Member},
    asker::{Asker, addressed},
    body::Sent,
    failure::{Failure, Reply},
};

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(describe_sol))
        .routes(routes!(make_wallet_nonce))
        .routes(routes!(sign_in_with_wallet))
        .routes(routes!(get_wallet, connect_wallet, disconnect_wallet))
        .routes(routes!(order_sol_stake))
        .routes(routes!(get_sol_stake))
        .routes(routes!(draft_sol_transfer))
        .routes(routes!(get_sol_books))
}

/// The origin that wallets sign for. Where others can connect it is never taken from `Host`, since another site
/// could then have its visitors sign under its own name, and sign in here as them.
struct Site(Option<String>);

impl FromRequestParts<App> for Site {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        let settings = &app.settings;
        let is_private = settings.listen.0.ip().is_loopback() && settings.proxies.is_empty();
        let local = addressed(parts, settings).filter(|origin| is_private && !origin.is_shareable());
        Ok(Self(settings.public_url.clone().or(local).map(|origin| origin.to_string())))
    }
}

/// Says whether SOL can be staked here.
#[utoipa::path(get, path = "/api/v1/solana", tag = "solana", responses((status = OK, body = SolOffer)))]
async fn describe_sol(State(app): State<App>) -> Json<SolOffer> {
    Json(app.service.sol_offer())
}

/// Gives a message for a wallet to sign.
#[utoipa::path(post, path = "/api/v1/solana/nonces", tag = "solana", request_body = WalletNonceRequest,
    responses((status = CREATED, body = WalletNonce)))]
async fn make_wallet_nonce(
    State(app): State<App>,
    Asker(sender): Asker,
    Site(site): Site,
    Sent(request): Sent<WalletNonceRequest>,
) -> Reply<(StatusCode, Json<WalletNonce>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.wallet_nonce(&sender.caller, site.as_deref(), request).await?)))
}

/// Signs in with a wallet. One that has no account gets one.
#[utoipa::path(post, path = "/api/v1/solana/session", tag = "solana", request_body = WalletProof,
    responses((status = OK, body = SignedIn)))]
async fn sign_in_with_wallet(
    State(app): State<App>,
    Asker(sender): Asker,
    Site(site): Site,
    Sent(proof): Sent<WalletProof>,
) -> Reply<impl IntoResponse> {
    app.limits.chores.count(&sender).await?;
    Ok(signed_in(&sender, app.service.sign_in_with_wallet(&sender.caller, site.as_deref(), &proof).await?))
}

/// The caller's wallet, with its latest transfers and payouts.
#[utoipa::path(get, path = "/api/v1/solana/wallet", tag = "solana", security(("bearer" = ["member"])),
    responses((status = OK, body = SolWalletPage)))]
async fn get_wallet(State(app): State<App>, Member(sender): Member) -> Reply<Json<SolWalletPage>> {
    Ok(Json(app.service.wallet_page(&sender.caller).await?))
}

/// Connects a wallet to the caller's account, with the answer to a nonce whose purpose is `connect`.
#[utoipa::path(put, path = "/api/v1/solana/wallet", tag = "solana", security(("bearer" = ["member"])),
    request_body = WalletProof, responses((status = OK, body = SolWalletPage)))]
async fn connect_wallet(
    State(app): State<App>,
    Member(sender): Member,
    Site(site): Site,
    Sent(proof): Sent<WalletProof>,
) -> Reply<Json<SolWalletPage>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.connect_wallet(&sender.caller, site.as_deref(), &proof).await?))
}

/// Disconnects the caller's wallet.
#[utoipa::path(delete, path = "/api/v1/solana/wallet", tag = "solana", security(("bearer" = ["member"])),
    responses((status = NO_CONTENT)))]
async fn disconnect_wallet(State(app): State<App>, Member(sender): Member) -> Reply<StatusCode> {
    app.service.disconnect_wallet(&sender.caller).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Checks a challenge whose stake is in SOL, and says what transfer will open it.
#[utoipa::path(post, path = "/api/v1/solana/stakes", tag = "solana", security(("bearer" = ["member"])),
    request_body = ChallengeRequest, responses((status = CREATED, body = SolStake)))]
async fn order_sol_stake(
    State(app): State<App>,
    Member(sender): Member,
    Sent(request): Sent<ChallengeRequest>,
) -> Reply<(StatusCode, Json<SolStake>)> {
    app.limits.chores.count(&sender).await?;
    Ok((StatusCode::CREATED, Json(app.service.order_sol_stake(&sender.caller, request).await?)))
}

/// What has come of a stake.
#[utoipa::path(get, path = "/api/v1/solana/stakes/{id}", tag = "solana", security(("bearer" = ["member"])),
    params(("id" = String, Path)), responses((status = OK, body = SolStake)))]
async fn get_sol_stake(
    State(app): State<App>,
    Member(sender): Member,
    Path(id): Path<String>,
) -> Reply<Json<SolStake>> {
    Ok(Json(app.service.sol_stake(&sender.caller, &id).await?))
}

/// Checks a stake's challenge again, and gives its transfer for the wallet to sign and send.
#[utoipa::path(post, path = "/api/v1/solana/stakes/{id}/transaction", tag = "solana",
    security(("bearer" = ["member"])), params(("id" = String, Path)), responses((status = OK, body = SolDraft)))]
async fn draft_sol_transfer(
    State(app): State<App>,
    Member(sender): Member,
    Path(id): Path<String>,
) -> Reply<Json<SolDraft>> {
    app.limits.chores.count(&sender).await?;
    Ok(Json(app.service.draft_sol_transfer(&sender.caller, &id).await?))
}

/// What the treasury holds and owes.
#[utoipa::path(get, path = "/api/v1/solana/books", tag = "solana", security(("bearer" = ["admin"])),
    responses((status = OK, body = SolBooks)))]
async fn get_sol_books(State(app): State<App>, Admin(sender): Admin) -> Reply<Json<SolBooks>> {
    Ok(Json(app.service.sol_books(&sender.caller).await?))
}
