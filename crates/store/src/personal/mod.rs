//! Every column that holds a person, and what becomes of its rows when their data is exported, deleted, or
//! moved from a guest to an account. A test fails for a column that is missing here.

mod column;
mod rows;

use self::column::column;
pub use self::{
    column::PersonalColumn,
    rows::{Cell, PersonalRows},
};

/// Cases, readings and reports have an `owner` instead, and are dealt with as wholes.
pub const COLUMNS: &[PersonalColumn] = &[
    column("accounts", "person").secret(&["password_hash", "name_key"]).unmerged(),
    column("sign_ins", "person").secret(&["token_hash"]).unmerged(),
    column("sol_wallets", "person").unmerged(),
    column("sol_stakes", "person").blanked(&["request"]),
    column("identities", "person").secret(&["subject_hash"]),
    column("complaints", "person").once_per(&["kind", "subject"]),
    column("complaints", "named_person").unexported(),
    column("classes", "teacher_person").secret(&["code"]),
    column("class_pupils", "person").secret(&["return_hash"]).once_per(&["class_id"]),
    column("class_calls", "person").once_per(&["trial_id"]),
    column("retrials", "person").secret(&["papers"]).blanked(&["person", "result"]),
    column("reviewer_topics", "person").unmerged(),
    column("review_decisions", "person").blanked(&["reasons"]),
    column("attempts", "person").once_per(&["subject"]),
    column("claims_met", "person").once_per(&["claim"]),
    column("deeds", "person").once_per(&["kind", "subject"]),
    column("standings", "person").unmerged(),
    column("reputation", "person").once_per(&["subject"]),
    column("bets", "person").kept(),
    column("challenges", "person").kept().secret(&["blocs"]),
    column("challenge_votes", "person").kept(),
    column("challenge_arguments", "person"),
    column("vote_reasons", "person"),
    column("experts", "person"),
    column("seniority", "person"),
    column("stake_requests", "person"),
    column("sets", "person").secret(&["trial_key"]).blanked(&["person"]),
    column("set_players", "person").once_per(&["set_id"]),
    column("set_plays", "person").once_per(&["case_id"]),
];

/// What an export also holds: rows that are a person's through an account of the ledger, a wallet or a set.
const LINKED: &[(&str, &str)] = &[
    (
        "ledger",
        "SELECT e.currency, e.amount, e.balance, t.reason, t.subject, t.at FROM ledger_entries e \
         JOIN ledger_transfers t ON t.number = e.transfer WHERE e.account = 'person:' || $1 ORDER BY t.number",
    ),
    (
        "sol_transfers",
        "SELECT * FROM sol_transfers WHERE wallet IN (SELECT address FROM sol_wallets WHERE person = $1 \
         UNION SELECT wallet FROM sol_stakes WHERE person = $1)",
    ),
    (
        "sol_payouts",
        "SELECT id, wallet, lamports, returned, created_at, paid_at FROM sol_payouts WHERE wallet IN \
         (SELECT address FROM sol_wallets WHERE person = $1 UNION SELECT wallet FROM sol_stakes WHERE person = $1)",
    ),
    (
        "set_cases",
        "SELECT set_id, claim, answer, explanation FROM set_cases \
         WHERE set_id IN (SELECT id FROM sets WHERE person = $1 AND kind <> 'friend')",
    ),
    // Whoever sends a challenge may not have called it yet, so its answers stay out.
    (
        "friend_challenges",
        "SELECT set_id, claim FROM set_cases \
         WHERE set_id IN (SELECT id FROM sets WHERE person = $1 AND kind = 'friend')",
    ),
];
