//! The one list of things that happen in a case, and who may see each.

use assize_record::{
    Absence, Advice, Answer, Argument, Ballot, Claim, ClaimReport, Depth, Ending, Error, Exhibit, Finder,
    Intervention, Prediction, Rubric, Search, Side, Warning,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{EffectId, Notes, Opening, Return, Task};

/// Something that happened in a case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are named for what they hold")]
pub enum Event {
    /// The case opened. Always the first event.
    Opened { opening: Box<Opening> },
    /// A claim, or the question, came before the court.
    TrialOpened { claim: Claim, depth: Depth, may_deepen: bool },
    /// A stage began: these tasks are now due.
    Called { tasks: Vec<Task> },
    /// An effect returned. It counts once its whole stage has.
    Returned {
        #[schema(value_type = Object)]
        effect: EffectId,
        #[schema(value_type = Object)]
        result: Box<Return>,
    },
    /// Something that the reader should know.
    Warned { warning: Warning },
    /// A source was asked.
    Searched { by: Finder, search: Search },
    /// Finds entered one part of the record.
    Filed { by: Finder, exhibits: Vec<Exhibit> },
    /// Exhibits became public. `disclosed` marks those held back to the end of the debate.
    Admitted { exhibits: Vec<Exhibit>, disclosed: bool },
    /// The specialist spoke.
    Advised { advice: Advice },
    /// An advocate spoke.
    Argued { argument: Argument },
    /// An argument, by its place in the transcript, was marked.
    Scored { argument: usize, rubric: Rubric },
    /// A juror's lean after an argument.
    Leaned { juror: String, argument: usize, lean: u8 },
    /// A juror's notes.
    Noted {
        juror: String,
        #[schema(value_type = Object)]
        notes: Notes,
    },
    /// The person took their turn.
    Intervened { intervention: Intervention },
    /// The debate ended.
    DebateEnded { reason: Ending },
    /// The evidence conflicts, so the trial goes deeper.
    Deepened { depth: Depth },
    /// The person made their call, or made none. Only now may jurors vote.
    PredictionLocked { prediction: Option<Prediction> },
    /// A ballot was unsealed.
    Ballot { ballot: Ballot },
    /// A juror did not answer.
    JurorAbsent { absence: Absence },
    /// An effect ended with nothing to enter.
    Skipped,
    /// A claim was decided, failed or was left untried. Its part of the record is gone.
    Concluded { report: Box<ClaimReport> },
    /// The question was answered.
    Answered { answer: Box<Answer> },
    /// The case as a whole failed or was abandoned.
    Failed { error: Error },
    /// The record was purged. Always the last event.
    Purged,
}

/// Who may see an event.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Audience {
    /// The case's owner and every seat. These events last as long as the report.
    Public,
    /// One advocate.
    Advocate(Side),
    /// One juror, by name.
    Juror(String),
    /// Nobody: it is the court's own bookkeeping.
    Court,
}

impl Event {
    /// Who may see it. All but public events go with the purge.
    pub fn audience(&self) -> Audience {
        match self {
            Self::Returned { .. } | Self::Skipped => Audience::Court,
            Self::Searched { by, .. } | Self::Filed { by, .. } => match by {
                Finder::Prosecution => Audience::Advocate(Side::Prosecution),
                Finder::Defence => Audience::Advocate(Side::Defence),
                Finder::Investigator | Finder::Person if matches!(self, Self::Searched { .. }) => {
                    Audience::Public
                }
                Finder::Investigator | Finder::Person => Audience::Court,
            },
            Self::Noted { juror, .. } => Audience::Juror(juror.clone()),
            Self::Opened { .. }
            | Self::TrialOpened { .. }
            | Self::Called { .. }
            | Self::Warned { .. }
            | Self::Admitted { .. }
            | Self::Advised { .. }
            | Self::Argued { .. }
            | Self::Scored { .. }
            | Self::Leaned { .. }
            | Self::Intervened { .. }
            | Self::DebateEnded { .. }
            | Self::Deepened { .. }
            | Self::PredictionLocked { .. }
            | Self::Ballot { .. }
            | Self::JurorAbsent { .. }
            | Self::Concluded { .. }
            | Self::Answered { .. }
            | Self::Failed { .. }
            | Self::Purged => Audience::Public,
        }
    }

    /// Whether it disposes of the next returned effect of the stage.
    pub(crate) fn settles(&self) -> bool {
        matches!(
            self,
            Self::Filed { .. }
                | Self::Argued { .. }
                | Self::Scored { .. }
                | Self::Noted { .. }
                | Self::Intervened { .. }
                | Self::PredictionLocked { .. }
                | Self::Ballot { .. }
                | Self::JurorAbsent { .. }
                | Self::Skipped
        )
    }
}
