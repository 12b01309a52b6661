//! Complaints, and what an admin does about reports and people.

use assize_service::accounts::{
    ComplaintRequest, ManagedPerson, ModerationDecision, ModerationItem, PasswordReset, PersonChange,
};
use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    App,
    access::{Admin, Player},
    body::Sent,
    failure::Reply,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PeopleSearch {
    /// Part of a name, or a person's id.
    search: Option<String>,
}

/// Somebody who is to have an account.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AccountInvitation {
    name: String,
}

/// Tells the admins of a published report or a name.
#[utoipa::path(post, path = "/api/v1/complaints", tag = "moderation", security(("bearer" = ["player"])),
    request_body = ComplaintRequest, responses((status = NO_CONTENT)))]
pub async fn complaint(
    State(app): State<App>,
    Player(sender): Player,
    Sent(request): Sent<ComplaintRequest>,
) -> Reply<StatusCode> {
    app.service.complaint(&sender.caller, request).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// What has open complaints, and then what is hidden.
#[utoipa::path(get, path = "/api/v1/admin/moderation", tag = "moderation", security(("bearer" = ["admin"])),
    responses((status = OK, body = Vec<ModerationItem>)))]
pub async fn moderation_queue(
    State(app): State<App>,
    Admin(sender): Admin,
) -> Reply<Json<Vec<ModerationItem>>> {
    Ok(Json(app.service.moderation_queue(&sender.caller).await?))
}

/// Hides or shows a report or a name, and settles the complaints about it.
#[utoipa::path(post, path = "/api/v1/admin/moderation", tag = "moderation", security(("bearer" = ["admin"])),
    request_body = ModerationDecision, responses((status = NO_CONTENT)))]
pub async fn moderate(
    State(app): State<App>,
    Admin(sender): Admin,
    Sent(decision): Sent<ModerationDecision>,
) -> Reply<StatusCode> {
    app.service.moderate(&sender.caller, decision).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Up to a hundred people: those with a role, the banned, and then the newest.
#[utoipa::path(get, path = "/api/v1/admin/people", tag = "moderation", security(("bearer" = ["admin"])),
    params(PeopleSearch), responses((status = OK, body = Vec<ManagedPerson>)))]
pub async fn find_people(
    State(app): State<App>,
    Admin(sender): Admin,
    Query(query): Query<PeopleSearch>,
) -> Reply<Json<Vec<ManagedPerson>>> {
    Ok(Json(app.service.find_people(&sender.caller, &query.search.unwrap_or_default()).await?))
}

/// Makes an account, and gives the link with which its owner chooses a password.
#[utoipa::path(post, path = "/api/v1/admin/people", tag = "moderation", security(("bearer" = ["admin"])),
    request_body = AccountInvitation, responses((status = CREATED, body = PasswordReset)))]
pub async fn invite_person(
    State(app): State<App>,
    Admin(sender): Admin,
    Sent(invitation): Sent<AccountInvitation>,
) -> Reply<(StatusCode, Json<PasswordReset>)> {
    Ok((StatusCode::CREATED, Json(app.service.invite(&sender.caller, &invitation.name).await?)))
}

/// Changes a person's roles, or their ban.
#[utoipa::path(patch, path = "/api/v1/admin/people/{id}", tag = "moderation", security(("bearer" = ["admin"])),
    params(("id" = String, Path)), request_body = PersonChange, responses((status = OK, body = ManagedPerson)))]
pub async fn change_person(
    State(app): State<App>,
    Admin(sender): Admin,
    Path(id): Path<String>,
    Sent(change): Sent<PersonChange>,
) -> Reply<Json<ManagedPerson>> {
    Ok(Json(app.service.change_person(&sender.caller, &id, change).await?))
}

/// Removes a member's password, ends their sign-ins and tokens, and gives a link that sets a new password.
#[utoipa::path(post, path = "/api/v1/admin/people/{id}/reset", tag = "moderation",
    security(("bearer" = ["admin"])), params(("id" = String, Path)),
    responses((status = CREATED, body = PasswordReset)))]
pub async fn reset_person(
    State(app): State<App>,
    Admin(sender): Admin,
    Path(id): Path<String>,
) -> Reply<(StatusCode, Json<PasswordReset>)> {
    Ok((StatusCode::CREATED, Json(app.service.reset_person(&sender.caller, &id).await?)))
}
