//! Who checks the checker: appeals, second trials, corrections, the public record and the review queue.
//!
//! The table of verdicts says what stands on each published claim, and a report's revisions say it in words. Only
//! `correction` changes either, and it changes both in one update.

mod close;
mod correction;
mod decisions;
mod filing;
mod hearing;
mod papers;
mod queue;
mod record;
mod replay;
mod retrials;
mod revision;
mod standing;
mod words;

pub use assize_community::appeals::Settings;

pub(crate) use self::{
    correction::{Correction, correct},
    papers::check_links,
    retrials::request_retrial,
    revision::mark_superseded,
    standing::{high_harm, note_publication, standing, standings},
};
pub use self::{
    decisions::{ReviewDecision, ReviewDecisionLog, ReviewDecisionRequest},
    filing::{AppealRequest, ReportAppeals},
    queue::{ReviewQueue, ReviewerTopics, ReviewerTopicsChange},
    record::{InstallRecord, RecordPart},
    retrials::Retrial,
    revision::RevisionNote,
};
