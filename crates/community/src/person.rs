//! Who somebody is, as far as the rules care.

use assize_record::named_enum;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

named_enum! {
    /// How somebody takes part.
    PersonKind {
        /// Plays without an account, and is on no board.
        Guest = "guest",
        /// Has an account.
        Member = "member",
        /// Joined a class, and is on no public board.
        Pupil = "pupil",
        /// Had their data deleted.
        Deleted = "deleted",
    }
}

named_enum! {
    /// What an account may do.
    Role {
        /// Every account.
        Member = "member",
        /// Makes classes, and sets for them.
        Teacher = "teacher",
        /// Curates public sets, and decides reviews.
        Reviewer = "reviewer",
        /// Has every role, and moderates.
        Admin = "admin",
    }
}

/// Somebody who plays.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Person {
    /// Their id, which is no secret.
    pub id: String,
    /// What others see them as. A guest has none.
    #[schema(required)]
    pub name: Option<String>,
    /// How they take part.
    pub kind: PersonKind,
    /// Their roles beyond that of a member.
    pub roles: Vec<Role>,
    /// When they became what they are: an account's age counts from signing up.
    pub since: Timestamp,
    /// Whether they are banned.
    pub is_banned: bool,
}

impl Person {
    /// Whether they may act in this role.
    pub fn is(&self, role: Role) -> bool {
        let has_role =
            role == Role::Member || self.roles.iter().any(|held| [role, Role::Admin].contains(held));
        self.kind == PersonKind::Member && !self.is_banned && has_role
    }
}
