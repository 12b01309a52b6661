//! Hearing a second trial.
//!
//! Nothing of it is written until it ends, and then all at once. If its process dies, it begins again from its
//! papers. If two workers should hear it, the first to end counts.

use assize_community::appeals::{
    AppealOutcome, RetrialFinding, RevisionCause, Standing, is_by_people, is_established, new_exhibits, weigh,
};
use assize_court::Event;
use assize_engine::{Filing, Watcher};
use assize_evidence::Submitted;
use assize_net::Client;
use assize_observe::{Kind, Step};
use assize_record::{
    Claim, ClaimReport, Depth, Document, Error, ErrorCode, Matter, Result, Submission, Tier,
};
use assize_seats::{Paper, Sitting};
use assize_store::{Update, appeals::StoredRetrial};
use async_trait::async_trait;
use parking_lot::Mutex;

use super::{
    Correction,
    correction::{Grounds, revise},
    papers::{Papers, RetrialSource, excerpts, restore},
    retrials::{RetrialRecord, RetrialStatus},
    revision::SecondTrial,
    standing,
    standing::claim_id,
};
use crate::{
    Service,
    cluster::Hearing,
    docket::Entry,
    hearing::MAX_ATTEMPTS,
    reports::for_the_public,
    state::{decode, encode, now},
};

/// Keeps a trial's public events, and its place in the line.
struct Clerk<'a> {
    entry: &'a Entry,
    events: Mutex<Vec<Event>>,
}

#[async_trait]
impl Watcher for Clerk<'_> {
    async fn event(&self, event: &Event) {
        self.events.lock().push(event.clone());
        self.entry.event(event).await;
    }
}

fn filing(papers: &Papers, usual: &assize_court::Settings) -> Result<Filing> {
    let ClaimReport { id, text, span, utterance, language, nature, topic, .. } = papers.earlier.clone();
    let entities = match assize_intake::read_one(&text, language)?.matter {
        Matter::Claims(claims) => claims.into_iter().flat_map(|claim| claim.entities).collect(),
        Matter::Question(_) => Vec::new(),
    };
    let (checkworthiness, priority, suggested_depth) = (1.0, 1.0, Depth::Deep);
    let claim = Claim {
        id,
        text,
        span,
        utterance,
        language,
        nature,
        topic,
        entities,
        checkworthiness,
        priority,
        suggested_depth,
    };
    Ok(Filing {
        submission: Submission { text: claim.text.clone(), language, matter: Matter::Claims(vec![claim]) },
        settings: assize_court::Settings {
            depth: Some(Depth::Deep),
            language: papers.language,
            interactive: false,
            debate: true,
            all_claims: true,
            ..usual.clone()
        },
        fixed_claims: true,
        warnings: Vec::new(),
        submitted: None,
    })
}

/// Whether a second trial takes the first one's place. One that only upholds the verdict does so where all that is
/// new in it is established: an appeal is no way to get one's own words into somebody's report.
fn is_adopted(first: &ClaimReport, second: &ClaimReport, outcome: AppealOutcome) -> bool {
    let new: Vec<_> = new_exhibits(first, second).collect();
    let is_better = !new.is_empty() && new.iter().all(|exhibit| is_established(&exhibit.source));
    outcome == AppealOutcome::Corrected
        || (outcome == AppealOutcome::Upheld && is_better && !is_by_people(first))
}

impl Service {
    /// On a lone server, starts to hear every second trial that it is not hearing.
    pub(crate) async fn resume_retrials(&self) -> Result<()> {
        let open = self.parts.store.read().await?.open_retrials().await?;
        open.into_iter().for_each(|id| self.begin_retrial(id, true));
        Ok(())
    }

    /// What cannot be started or written now is left to the next sweep.
    pub(super) fn begin_retrial(&self, id: String, is_resumed: bool) {
        let hearing = Hearing::Retrial(id);
        if self.is_clustered() {
            self.wake(vec![hearing]);
        } else if let Some(entry) = self.docket.adopt(&hearing.to_string()) {
            self.begin_hearing(entry, hearing, is_resumed);
        }
    }

    pub(crate) async fn see_retrial_through(&self, entry: &Entry, id: &str, is_resumed: bool) -> Result<()> {
        entry.turn().await;
        self.parts.downloads.ended().await;
        let mut update = self.parts.store.update().await?;
        update.begin_retrial(id, is_resumed).await?;
        let Some(stored) = update.retrial(id).await?.filter(|it| it.ended_at.is_none()) else {
            return Ok(());
        };
        update.commit().await?;

        let mut sources = Vec::new();
        match self.try_again(entry, &stored, &mut sources).await {
            Err(error) if error.code == ErrorCode::Storage => Err(error),
            heard => self.end_retrial(id, sources, heard).await,
        }
    }

    async fn try_again(
        &self,
        entry: &Entry,
        stored: &StoredRetrial,
        sources: &mut Vec<RetrialSource>,
    ) -> Result<(Papers, SecondTrial)> {
        if stored.attempts > MAX_ATTEMPTS.into() {
            let message = format!("The trial broke off {MAX_ATTEMPTS} times. The server's log says why.");
            return Err(Error::new(ErrorCode::Internal, message));
        }
        let gone =
            || Error::new(ErrorCode::NotFound, "The report was withdrawn before the trial was asked for.");
        let (papers, net): (Papers, _) =
            (decode(stored.papers.as_deref().ok_or_else(gone)?)?, self.own_client());
        let brought;
        (brought, *sources) = self.read_brought(&papers, &net).await;
        if brought.is_empty() && stored.is_appeal {
            return Err(Error::new(
                ErrorCode::Source,
                "None of the links could be read, so there was nothing new to hear.",
            ));
        }
        let established: Vec<Document> =
            brought.iter().filter(|it| is_established(&it.source)).cloned().collect();
        let is_mixed = established.len() < brought.len();
        let mut trial = self.hear_with(entry, &papers, brought, &net).await?;
        // Beside one good source, the appellant's own words may have tipped the jury. It must find so without them.
        if stored.is_appeal && is_mixed && weigh(&papers.earlier, &trial.claim).is_for_change() {
            trial = self.hear_with(entry, &papers, established, &net).await?;
        }
        Ok((papers, trial))
    }

    /// A deep trial on the earlier exhibits, these documents and a new search.
    async fn hear_with(
        &self,
        entry: &Entry,
        papers: &Papers,
        brought: Vec<Document>,
        net: &Client,
    ) -> Result<SecondTrial> {
        let earlier = &papers.earlier;
        let decisive = earlier.decisive_exhibits.iter().filter_map(|id| earlier.exhibit(*id));
        let others =
            earlier.exhibits.iter().filter(|exhibit| !earlier.decisive_exhibits.contains(&exhibit.id));
        let mut before_the_court = excerpts(decisive.chain(others));
        let place = before_the_court.len().min(earlier.decisive_exhibits.len());
        before_the_court
            .splice(place..place, brought.into_iter().map(|document| Paper { document, excerpt_of: None }));

        // Anybody can read this trial, so it searches the library only where visitors may.
        let library = self.parts.settings.visitors.library.then(|| self.parts.library.clone());
        let on_trial = Submitted { url: papers.submitted.clone(), ..Submitted::default() };
        let searched = self.sources.through(net, library).for_case(on_trial);
        let sitting =
            Sitting::new(&self.parts.bench, searched, net.clone(), None).with_papers(before_the_court);
        let clerk = Clerk { entry, events: Mutex::default() };
        let filing = filing(papers, &self.parts.court)?;
        let mut step = Step::begin(Kind::Case, "retrial").of_case(&entry.id);
        let file = step.around(assize_engine::hear(sitting, filing, &clerk, std::future::pending())).await;
        step.settle(&file);
        let report = file?.report;

        let events = clerk.events.into_inner();
        let mut told = decode(&encode(&(report.claims, events)))?;
        restore(&mut told, &papers.earlier.exhibits);
        let (mut claims, events): (Vec<ClaimReport>, _) = decode(&for_the_public(&encode(&told), false)?)?;
        let claim = claims.pop().expect("a case reports on each of its claims");
        if claim.verdict.is_none() {
            return Err(Error::new(
                claim.error_code.unwrap_or(ErrorCode::Jury),
                claim.reason.unwrap_or_default(),
            ));
        }
        let (warnings, models, is_calibrated) =
            (report.warnings, report.method.models, report.method.calibrated);
        Ok(SecondTrial { claim, warnings, models, is_calibrated, events })
    }

    async fn end_retrial(
        &self,
        id: &str,
        sources: Vec<RetrialSource>,
        heard: Result<(Papers, SecondTrial)>,
    ) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        let Some(mut stored) = update.retrial(id).await?.filter(|it| it.ended_at.is_none()) else {
            return Ok(());
        };
        let standing = standing(&mut update, &stored.report_id, claim_id(stored.claim)).await?;
        let mut record = RetrialRecord { sources, ..RetrialRecord::default() };
        let status = match heard {
            Ok((papers, trial)) => {
                let finding = RetrialFinding::of(&trial.claim, self.parts.appeals.retrial_majority);
                stored.finding = finding.as_ref().map(encode);
                record.new_exhibits = new_exhibits(&papers.earlier, &trial.claim).map(|it| it.id).collect();
                if stored.is_appeal {
                    let outcome = match standing.filter(|it| i64::from(it.revision) == stored.revision) {
                        Some(standing) => {
                            self.rule_on(&mut update, id, &standing, (&papers.earlier, &trial), &mut record)
                                .await?
                        }
                        None => AppealOutcome::Overtaken,
                    };
                    stored.outcome = Some(outcome.to_string());
                }
                record.trial = Some(trial.claim);
                RetrialStatus::Heard
            }
            Err(error) => {
                record.error = Some(error);
                RetrialStatus::Failed
            }
        };
        // The report may have been withdrawn meanwhile, or the appellant's data deleted.
        let is_kept = update.revision_up_to(&stored.report_id, 1).await?.is_some()
            && (stored.person.is_some() || !stored.is_appeal);
        (stored.status, stored.ended_at) = (status.to_string(), Some(now()));
        stored.result = is_kept.then(|| encode(&record));
        update.end_retrial(&stored).await?;
        update.commit().await?;
        tracing::info!(retrial = id, outcome = stored.outcome, "{status}");
        Ok(())
    }

    /// Gives the report the revision that follows from an appeal.
    async fn rule_on(
        &self,
        update: &mut Update,
        id: &str,
        standing: &Standing,
        (first, second): (&ClaimReport, &SecondTrial),
        record: &mut RetrialRecord,
    ) -> Result<AppealOutcome> {
        let mut outcome = weigh(first, &second.claim);
        if outcome == AppealOutcome::Corrected && standing.is_reviewed {
            outcome = AppealOutcome::Referred;
        }
        let trial = Some(second).filter(|_| is_adopted(first, &second.claim, outcome));
        let verdict = trial.and_then(|trial| trial.claim.verdict).unwrap_or(standing.verdict);
        let cited =
            record.sources.iter().filter(|source| source.tier.is_some_and(|tier| tier < Tier::UNKNOWN));
        let links: Vec<String> = cited.filter_map(|source| source.url.clone()).collect();
        let correction = Correction {
            standing,
            verdict,
            cause: RevisionCause::Appeal,
            subject: id,
            links: &links,
            now: now(),
        };
        record.revision =
            revise(update, correction, Grounds { trial, outcome: Some(outcome), reasons: None }).await?;
        Ok(outcome)
    }
}
