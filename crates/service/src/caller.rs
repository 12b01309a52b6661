//! Who is asking, and what is theirs.

use assize_community::{Person, Role};
use assize_record::{Error, ErrorCode, Result, sha256_hex};
use assize_store::StoredCase;

use crate::{Service, secret, state};

const OPERATOR: &str = "operator";

/// Who is asking, and from where.
#[derive(Debug, Clone)]
pub struct Caller {
    /// Whether they showed the operator's key.
    pub is_operator: bool,
    /// Who they are signed in as, which may be a guest.
    pub person: Option<Person>,
    /// Their network address, by which open cases are counted. It is never stored.
    pub address: String,
    /// The origin by which others can reach this install, if one is known.
    pub site: Option<String>,
}

impl Caller {
    /// Whoever is playing: a guest, a pupil or a member.
    pub fn player(&self) -> Result<&Person> {
        match &self.person {
            None => Err(Error::new(ErrorCode::Unauthorized, "Sign in first, or play as a guest.")),
            Some(person) if person.is_banned => {
                Err(Error::new(ErrorCode::Forbidden, "This account is banned."))
            }
            Some(person) => Ok(person),
        }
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

    /// The owner of what they begin. A guest's things have none: whoever holds the id may have them.
    pub(crate) fn owner(&self) -> Option<String> {
        self.is_operator.then(|| OPERATOR.to_owned())
    }

    pub(crate) fn may_have(&self, owner: Option<&str>) -> bool {
        owner.is_none_or(|owner| self.owner().as_deref() == Some(owner))
    }

    /// Refuses a visitor what visitors are not `allowed`.
    pub(crate) fn permit(&self, allowed: bool, refusal: &str) -> Result<()> {
        (allowed || self.is_operator).then_some(()).ok_or_else(|| Error::new(ErrorCode::Forbidden, refusal))
    }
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
