//! Who is asking, and what is theirs.

use assize_community::{Person, PersonKind, Role};
use assize_record::{Error, ErrorCode, Result, sha256_hex};
use assize_store::StoredCase;

use crate::{Service, accounts::SignIn, secret, state};

pub(crate) const OPERATOR: &str = "operator";

/// Who is asking, and from where.
#[derive(Debug, Clone, Default)]
pub struct Caller {
    /// Whether they showed the operator's key.
    pub is_operator: bool,
    /// Who they are signed in as, which may be a guest.
    pub person: Option<Person>,
    /// The session or API token by which they are known.
    pub sign_in: Option<SignIn>,
    /// What their browser calls itself.
    pub agent: String,
    /// Their network address, by which cases and attempts are counted. Only a hash is stored, while it counts.
    pub address: String,
    /// The origin by which others can reach this install, if one is known.
    pub site: Option<String>,
}

impl Caller {
    /// Whoever is signed in, even if they are banned.
    pub fn somebody(&self) -> Result<&Person> {
        let nobody = || Error::new(ErrorCode::Unauthorized, "Sign in first, or play as a guest.");
        self.person.as_ref().ok_or_else(nobody)
    }

    /// Whoever is playing: a guest, a pupil or a member.
    pub fn player(&self) -> Result<&Person> {
        self.require_unbanned().and_then(|()| self.somebody())
    }

    pub(crate) fn require_unbanned(&self) -> Result<()> {
        if self.person.as_ref().is_some_and(|person| person.is_banned) { Err(banned()) } else { Ok(()) }
    }

    /// An account that may act in this role.
    pub fn acting_as(&self, role: Role) -> Result<&Person> {
        let person = self.player()?;
        let refusal = match role {
            Role::Member => "This takes an account. Sign up first.".to_owned(),
            role => format!("This takes the role of {role}, which an admin can give."),
        };
        person.is(role).then_some(person).ok_or_else(|| Error::new(ErrorCode::Forbidden, refusal))
    }

    /// The owners that they are. A guest is none: whoever holds the id of a guest's things may have them.
    pub(crate) fn owners(&self) -> Vec<&str> {
        let person = self.person.as_ref().filter(|person| person.kind != PersonKind::Guest);
        person
            .map(|person| person.id.as_str())
            .into_iter()
            .chain(self.is_operator.then_some(OPERATOR))
            .collect()
    }

    /// The owner of what they begin.
    pub(crate) fn owner(&self) -> Option<String> {
        self.owners().first().map(|owner| (*owner).to_owned())
    }

    pub(crate) fn may_have(&self, owner: Option<&str>) -> bool {
        owner.is_none_or(|owner| self.owners().contains(&owner))
    }

    /// Refuses a visitor what visitors are not `allowed`.
    pub(crate) fn permit(&self, allowed: bool, refusal: &str) -> Result<()> {
        (allowed || self.is_operator).then_some(()).ok_or_else(|| Error::new(ErrorCode::Forbidden, refusal))
    }
}

pub(crate) fn banned() -> Error {
    Error::new(ErrorCode::Forbidden, "This account is banned.")
}

pub(crate) fn no_such_case() -> Error {
    Error::new(ErrorCode::NotFound, "There is no such case. It may have expired, or been deleted.")
}

impl Service {
    /// The key that signs the operator in. It lasts until `renew` is set.
    pub async fn operator_key(&self, renew: bool) -> Result<String> {
        self.parts.store.secret(OPERATOR, &secret::fresh()?, renew).await
    }

    /// The caller's case. Another's is no more there than one that has expired.
    pub(crate) async fn find(&self, caller: &Caller, key: &str) -> Result<StoredCase> {
        let found = match secret::is_well_formed(key) {
            true => self.parts.store.case_by_secret(key).await?,
            false => None,
        };
        found
            .filter(|case| caller.may_have(case.owner.as_deref()) && is_current(case))
            .ok_or_else(no_such_case)
    }
}

pub(crate) fn is_current(case: &StoredCase) -> bool {
    case.expires_at.is_none_or(|expiry| expiry > state::now())
}

/// The id by which logs know a case. The secret cannot be had from it.
pub(crate) fn inner_id(key: &str) -> String {
    sha256_hex(key)[..24].to_owned()
}
