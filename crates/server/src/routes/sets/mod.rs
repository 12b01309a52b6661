//! The challenge hub.

mod curating;
mod playing;

use utoipa_axum::{router::OpenApiRouter, routes};

pub use self::playing::Tongue;
use crate::App;

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(playing::list_sets, curating::begin_set))
        .routes(routes!(playing::get_set, curating::change_set, curating::delete_set))
        .routes(routes!(playing::get_set_case, curating::change_set_case, curating::delete_set_case))
        .routes(routes!(playing::guess_set_case))
        .routes(routes!(playing::predict_set_case))
        .routes(routes!(playing::challenge_friends))
        .routes(routes!(playing::join_friend_challenge))
        .routes(routes!(curating::get_set_draft))
        .routes(routes!(curating::add_set_case))
        .routes(routes!(curating::publish_set))
}
