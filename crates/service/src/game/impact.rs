//! What this install has done. Each count moves in the update that it counts, and names nobody.

use assize_record::{Result, Verdict};
use assize_store::Update;
use serde::Serialize;
use utoipa::ToSchema;

use crate::Service;

const VERDICTS: &str = "verdicts";
const FALSE_VERDICTS: &str = "false_verdicts";
const PLAYERS: &str = "players";
const PREDICTIONS: &str = "predictions";

/// The install's counts.
#[derive(Debug, Serialize, ToSchema)]
pub struct Impact {
    /// Trials that ended with a verdict.
    verdicts: i64,
    /// Those whose verdict is `false`, after corrections.
    false_verdicts: i64,
    /// People who have made a prediction.
    players: i64,
    /// Their predictions.
    predictions: i64,
}

pub(super) async fn count_verdict(update: &mut Update, verdict: Verdict) -> Result<()> {
    update.add_impact(VERDICTS, 1).await?;
    recount_verdict(update, Verdict::Unverifiable, verdict).await
}

pub(super) async fn recount_verdict(update: &mut Update, before: Verdict, after: Verdict) -> Result<()> {
    update
        .add_impact(FALSE_VERDICTS, i64::from(after == Verdict::False) - i64::from(before == Verdict::False))
        .await
}

pub(super) async fn count_prediction(update: &mut Update, is_their_first: bool) -> Result<()> {
    update.add_impact(PREDICTIONS, 1).await?;
    update.add_impact(PLAYERS, is_their_first.into()).await
}

/// Two players turned out to be one.
pub(super) async fn count_one_player_less(update: &mut Update) -> Result<()> {
    update.add_impact(PLAYERS, -1).await
}

impl Service {
    /// What this install has done.
    pub async fn impact(&self) -> Result<Impact> {
        let counts = self.parts.store.read().await?.impact().await?;
        // A case that ended before there were counts may be corrected since.
        let count = |wanted: &str| counts.iter().find(|(name, _)| name == wanted).map_or(0, |it| it.1.max(0));
        Ok(Impact {
            verdicts: count(VERDICTS),
            false_verdicts: count(FALSE_VERDICTS),
            players: count(PLAYERS),
            predictions: count(PREDICTIONS),
        })
    }
}
