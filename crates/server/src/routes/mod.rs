//! The API's routes, by subject. Each is declared once, for the router and the OpenAPI document alike.

mod accounts;
mod appeals;
mod cases;
pub mod classes;
mod events;
mod game;
mod install;
mod pauses;
mod readings;
mod reports;
mod sets;
mod solana;
mod stakes;
pub mod watching;

use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, openapi::Outline};

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(Outline::openapi())
        .merge(game::all())
        .merge(appeals::all())
        .merge(watching::all())
        .routes(routes!(install::describe_api))
        .routes(routes!(install::describe_install))
        .merge(accounts::all())
        .merge(classes::all())
        .merge(solana::all())
        .routes(routes!(install::make_kit))
        .routes(routes!(readings::read_input))
        .routes(routes!(readings::read_upload))
        .routes(routes!(readings::get_reading, readings::delete_reading))
        .routes(routes!(cases::verify))
        .routes(routes!(cases::start_case))
        .routes(routes!(cases::look_up_cases))
        .routes(routes!(cases::get_case, cases::change_case, cases::delete_case))
        .routes(routes!(cases::get_exhibit))
        .routes(routes!(events::follow_case))
        .routes(routes!(events::follow_case_by_socket))
        .routes(routes!(pauses::intervene))
        .routes(routes!(pauses::predict, pauses::skip_prediction))
        .routes(routes!(pauses::extend_pause))
        .routes(routes!(reports::export_case))
        .routes(routes!(reports::publish, reports::unpublish))
        .routes(routes!(reports::get_report, reports::withdraw_report))
        .routes(routes!(reports::replay_report))
        .routes(routes!(reports::export_report))
        .merge(sets::all())
        .merge(stakes::all())
}
