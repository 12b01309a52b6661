//! The treasury, and the asker's money.

use assize_community::stakes::Currency;
use assize_service::stakes::{Balance, LedgerPage, Paging, Treasury};
use axum::{
    Json,
    extract::{Query, State},
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{App, access::Member, failure::Reply};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CurrencyQuery {
    /// By default, `play`.
    #[param(inline)]
    currency: Option<Currency>,
}

impl CurrencyQuery {
    fn currency(&self) -> Currency {
        self.currency.unwrap_or(Currency::Play)
    }
}

/// What the treasury holds, and has set aside.
#[utoipa::path(get, path = "/api/v1/treasury", tag = "stakes",
    params(CurrencyQuery), responses((status = OK, body = Treasury)))]
pub async fn get_treasury(
    State(app): State<App>,
    Query(query): Query<CurrencyQuery>,
) -> Reply<Json<Treasury>> {
    Ok(Json(app.service.stakes().await?.treasury(query.currency()).await?))
}

/// How the treasury's available money has moved, newest first.
#[utoipa::path(get, path = "/api/v1/treasury/history", tag = "stakes",
    params(CurrencyQuery, Paging), responses((status = OK, body = LedgerPage)))]
pub async fn get_treasury_history(
    State(app): State<App>,
    Query(query): Query<CurrencyQuery>,
    Query(paging): Query<Paging>,
) -> Reply<Json<LedgerPage>> {
    Ok(Json(app.service.stakes().await?.treasury_history(query.currency(), paging).await?))
}

/// The asker's money.
#[utoipa::path(get, path = "/api/v1/me/balance", tag = "stakes", security(("bearer" = ["member"])),
    params(CurrencyQuery), responses((status = OK, body = Balance)))]
pub async fn get_balance(
    State(app): State<App>,
    Member(sender): Member,
    Query(query): Query<CurrencyQuery>,
) -> Reply<Json<Balance>> {
    Ok(Json(app.service.stakes().await?.own_balance(&sender.caller, query.currency()).await?))
}

/// How the asker's money has moved, newest first.
#[utoipa::path(get, path = "/api/v1/me/ledger", tag = "stakes", security(("bearer" = ["member"])),
    params(CurrencyQuery, Paging), responses((status = OK, body = LedgerPage)))]
pub async fn get_own_ledger(
    State(app): State<App>,
    Member(sender): Member,
    Query(query): Query<CurrencyQuery>,
    Query(paging): Query<Paging>,
) -> Reply<Json<LedgerPage>> {
    Ok(Json(app.service.stakes().await?.own_ledger(&sender.caller, query.currency(), paging).await?))
}
