//! Signing up and in, one's own account, and the admin's routes.

mod admin;
mod entry;
mod own;

use utoipa_axum::{router::OpenApiRouter, routes};

pub(super) use self::entry::{SignedIn, signed_in};
use crate::App;

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(entry::become_guest))
        .routes(routes!(entry::sign_up))
        .routes(routes!(entry::sign_in, entry::sign_out))
        .routes(routes!(entry::reset_password))
        .routes(routes!(entry::begin_oidc))
        .routes(routes!(entry::finish_oidc))
        .routes(routes!(own::describe_me, own::rename_me))
        .routes(routes!(own::change_password))
        .routes(routes!(own::list_sessions, own::end_other_sessions))
        .routes(routes!(own::end_session))
        .routes(routes!(own::list_tokens, own::add_token))
        .routes(routes!(own::revoke_token))
        .routes(routes!(own::claim_cases))
        .routes(routes!(own::list_own_reports))
        .routes(routes!(own::export_own_data))
        .routes(routes!(own::delete_own_data))
        .routes(routes!(admin::complaint))
        .routes(routes!(admin::moderation_queue, admin::moderate))
        .routes(routes!(admin::find_people, admin::invite_person))
        .routes(routes!(admin::change_person))
        .routes(routes!(admin::reset_person))
}
