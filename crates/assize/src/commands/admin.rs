//! `assize admin`: accounts, their roles, and the data. Whoever can open the database may use it, also while a server runs.

use assize_community::{Person, Role};
use assize_record::{Error, ErrorCode, Result};
use assize_render::{Page, Tone};
use assize_service::accounts::{PasswordReset, PersonChange, Roster};
use clap::Subcommand;
use serde_json::json;

use super::backup::{self, DataCommand};
use crate::app::App;

#[derive(Debug, Subcommand)]
pub enum AdminCommand {
    #[command(flatten)]
    Account(AccountCommand),
    #[command(flatten)]
    Data(DataCommand),
}

#[derive(Debug, Subcommand)]
pub enum AccountCommand {
    /// Make an admin's account, and print the link with which its owner chooses a password
    Add {
        /// The name to sign in with
        name: String,
        /// Give this role instead: member, teacher or reviewer. Repeatable
        #[arg(long, default_value = "admin", hide_default_value = true)]
        role: Vec<Role>,
    },
    /// Give an account a role
    Grant {
        /// The account's name
        name: String,
        /// teacher, reviewer or admin
        role: Role,
    },
    /// Take a role from an account
    Revoke {
        /// The account's name
        name: String,
        /// teacher, reviewer or admin
        role: Role,
    },
    /// Remove an account's password, sign it out everywhere, and print a link that sets a new password
    Reset {
        /// The account's name
        name: String,
    },
    /// Stop an account from taking part
    Ban {
        /// The account's name
        name: String,
        /// What its owner is told
        #[arg(long)]
        reason: Option<String>,
    },
    /// Lift a ban
    Unban {
        /// The account's name
        name: String,
    },
    /// List the accounts, those with a role first
    List {
        /// Part of a name
        search: Option<String>,
    },
}

pub async fn run(app: &App, command: &AdminCommand) -> Result<()> {
    let command = match command {
        AdminCommand::Account(command) => command,
        AdminCommand::Data(command) => return backup::run(app, command).await,
    };
    app.make_data_dir()?;
    let database = app.database().await?;
    let roster = Roster(database.open().await?);
    database.hide();
    let outcome = act(app, &roster, command).await;
    roster.0.close().await;
    outcome
}

async fn act(app: &App, roster: &Roster, command: &AccountCommand) -> Result<()> {
    let (person, change) = match command {
        AccountCommand::List { search } => {
            return list(app, roster, search.as_deref().unwrap_or_default()).await;
        }
        AccountCommand::Add { name, role } => {
            let (person, reset) = roster.add(name, role.clone()).await.map_err(|error| match error.code {
                ErrorCode::Conflict => {
                    Error::validation("that name is taken; `assize admin grant` gives its account a role")
                }
                _ => error,
            })?;
            return hand_over(app, &person, &reset);
        }
        AccountCommand::Reset { name } => {
            let person = roster.named(name).await?;
            return hand_over(app, &person, &roster.reset(&person.id).await?);
        }
        AccountCommand::Revoke { role: Role::Member, .. } => {
            return Err(Error::validation("every account is a member; `assize admin ban` shuts one out"));
        }
        AccountCommand::Grant { name, role } | AccountCommand::Revoke { name, role } => {
            let person = roster.named(name).await?;
            let others = person.roles.iter().copied().filter(|held| held != role);
            let granted = matches!(command, AccountCommand::Grant { .. }).then_some(*role);
            let roles = Some(others.chain(granted).collect());
            (person, PersonChange { roles, ..PersonChange::default() })
        }
        AccountCommand::Ban { name, reason } => (
            roster.named(name).await?,
            PersonChange { is_banned: Some(true), ban_reason: reason.clone(), roles: None },
        ),
        AccountCommand::Unban { name } => {
            (roster.named(name).await?, PersonChange { is_banned: Some(false), ..PersonChange::default() })
        }
    };
    let changed = roster.change(&person.id, change).await?;
    app.console.result(&changed, |page| describe(page, &changed.person))
}

async fn list(app: &App, roster: &Roster, search: &str) -> Result<()> {
    let found = roster.find(search, i64::MAX).await?;
    app.console.result(&found, |page| {
        found.iter().for_each(|managed| describe(page, &managed.person));
        if found.is_empty() {
            page.line(0, Tone::Plain, "No account was found. `assize admin add NAME` makes an admin.");
        }
    })
}

fn describe(page: &mut Page, person: &Person) {
    let roles = person.roles.iter().map(|role| role.as_str());
    let kind = person.roles.is_empty().then(|| person.kind.as_str());
    let told: Vec<_> = roles.chain(kind).chain(person.is_banned.then_some("banned")).collect();
    let name = format!("{}:", person.name.as_ref().unwrap_or(&person.id));
    page.labelled(0, (Tone::Strong, &name), (Tone::Plain, &told.join(", ")));
}

fn hand_over(app: &App, person: &Person, reset: &PasswordReset) -> Result<()> {
    let server = &app.config.server;
    let site = server.public_url.as_ref().map_or_else(|| server.listen.url(), ToString::to_string);
    let url = format!("{site}{}", reset.path);
    app.console.result(&json!({"person": person, "url": url, "expires_at": reset.expires_at}), |page| {
        describe(page, person);
        let advice = "This link sets the password. It works once, within a day, while `assize serve` runs:";
        page.gap().line(0, Tone::Quiet, advice);
    })?;
    // A page would break a long link across lines.
    if app.console.json { Ok(()) } else { app.console.print(format_args!("{url}\n")) }
}
