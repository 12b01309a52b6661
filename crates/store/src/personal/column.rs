//! The description of one column that holds a person.

/// A column that holds a person's id. Unless it says otherwise, its rows are exported, deleted with the person,
/// and moved from a guest to their account.
#[derive(Debug, Clone, Copy)]
pub struct PersonalColumn {
    /// Its table.
    pub table: &'static str,
    /// Its name.
    pub name: &'static str,
    /// The columns that an export leaves out. With none given, it leaves out the whole row.
    pub secret: Option<&'static [&'static str]>,
    /// The columns that deletion empties. With none given, it deletes the whole row.
    pub blanked: Option<&'static [&'static str]>,
    pub(super) merge: Merge,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Merge {
    Move,
    OncePer(&'static [&'static str]),
    Drop,
}

pub(super) const fn column(table: &'static str, name: &'static str) -> PersonalColumn {
    PersonalColumn { table, name, secret: Some(&[]), blanked: None, merge: Merge::Move }
}

impl PersonalColumn {
    /// A guest's row is dropped where the account has one that agrees in these columns.
    pub const fn once_per(self, columns: &'static [&'static str]) -> Self {
        Self { merge: Merge::OncePer(columns), ..self }
    }

    /// A guest's rows are dropped.
    pub const fn unmerged(self) -> Self {
        Self { merge: Merge::Drop, ..self }
    }

    /// Deletion leaves the rows, which then point to a person with no name.
    pub const fn kept(self) -> Self {
        self.blanked(&[])
    }

    /// Deletion leaves the rows, and empties these columns.
    pub const fn blanked(self, columns: &'static [&'static str]) -> Self {
        Self { blanked: Some(columns), ..self }
    }

    /// An export leaves these columns out.
    pub const fn secret(self, columns: &'static [&'static str]) -> Self {
        Self { secret: Some(columns), ..self }
    }

    /// An export leaves the rows out, because they are somebody else's words.
    pub const fn unexported(self) -> Self {
        Self { secret: None, ..self }
    }
}
