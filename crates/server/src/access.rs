//! Who may use a route. These refuse before the path or the body is read.
//!
//! A route names the same access in its `security`, and a test holds every route to what it declares.

use assize_community::Role;
use assize_service::Caller;
use axum::{extract::FromRequestParts, http::request::Parts};

use crate::{
    App,
    asker::{Asker, Sender},
    failure::{Failure, Reply},
};

macro_rules! access {
    ($($(#[$meta:meta])* $name:ident = $check:expr;)+) => {$(
        $(#[$meta])*
        pub struct $name(pub Sender);

        impl FromRequestParts<App> for $name {
            type Rejection = Failure;

            async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
                let Asker(sender) = Asker::from_request_parts(parts, app).await?;
                let check: fn(&Caller) -> assize_record::Result<()> = $check;
                check(&sender.caller)?;
                Ok(Self(sender))
            }
        }
    )+};
}

access! {
    /// `person`: anybody who is signed in, even if they are banned.
    Somebody = |caller| caller.somebody().map(drop);
    /// `player`: a guest, a pupil or a member.
    Player = |caller| caller.player().map(drop);
    /// `member`.
    Member = |caller| caller.acting_as(Role::Member).map(drop);
    /// `teacher`.
    Teacher = |caller| caller.acting_as(Role::Teacher).map(drop);
    /// `reviewer`.
    Reviewer = |caller| caller.acting_as(Role::Reviewer).map(drop);
    /// `admin`.
    Admin = |caller| caller.acting_as(Role::Admin).map(drop);
}
