//! How a trial or an inquiry ends: the report of a claim, an answer, and the caveats that go with them.

use assize_record::{
    Answer, Channel, Claim, ClaimReport, Error, ErrorCode, Exhibit, InterventionKind, Judgement, Lesson,
    Rating, Search, Side, Status, Verdict, Warning,
};

use crate::{
    Case, Event, Point, Reply, Summing, Vetting,
    admission::share,
    independent_origins, jury_size,
    opening::Listing,
    ruling,
    state::Trial,
    words::{Words, distinct},
};

impl Case {
    pub(crate) fn words(&self) -> Words {
        Words(self.opening.settings.language)
    }

    pub(crate) fn not_tried(&self, claim: &Claim, listing: Listing) -> Event {
        let reason = match listing {
            Listing::NotFact => self.words().not_a_fact(claim.nature).to_owned(),
            _ => self.words().past_limit(self.opening.settings.claim_limit),
        };
        concluded(ClaimReport { reason: Some(reason), ..ClaimReport::bare(claim, Status::NotTried) })
    }

    pub(crate) fn no_jury(&self, trial: &Trial) -> Option<Error> {
        let message = || self.words().unread_language(trial.claim.language);
        self.jury(trial, false).is_empty().then(|| Error::new(ErrorCode::Language, message()))
    }

    /// Being unable to ask is a failure, and never the finding that there is nothing.
    pub(crate) fn nobody_asked(&self, trial: &Trial) -> Option<Error> {
        let searches = searches(trial);
        let nobody = trial.entries.is_empty() && searches.iter().all(|search| search.failure.is_some());
        nobody.then(|| Error::new(ErrorCode::Source, self.words().nobody_asked(&searches)))
    }

    pub(crate) fn no_quorum(&self, trial: &Trial) -> Error {
        Error::new(ErrorCode::Jury, self.words().no_quorum(&trial.absent))
    }

    pub(crate) fn failed(&self, trial: &Trial, error: &Error) -> Event {
        let (reason, error_code) = (Some(error.message.clone()), Some(error.code));
        concluded(ClaimReport { reason, error_code, ..proceedings(trial, Status::Failed) })
    }

    pub(crate) fn decided(&self, trial: &Trial, summing: &Summing) -> Event {
        let (record, words) = (self.public_record(trial), self.words());
        let ruling = ruling::rule(&record.exhibits, &trial.ballots);
        let backing: Vec<&Exhibit> =
            record.exhibits.iter().filter(|e| Some(e.stance) == ruling.verdict.stance()).collect();
        let report = proceedings(trial, Status::Decided);

        let vetting = Vetting::new(&record, &[], summing.speaker.seat);
        let mut struck = Vec::new();
        let mut vet = |points: &[Point]| {
            let vetted = vetting.speech(points);
            struck.extend(&vetted.struck);
            vetted.lines()
        };
        let unverifiable = ruling.verdict == Verdict::Unverifiable;
        let judgement = Judgement {
            speaker: summing.speaker.clone(),
            summing_up: vet(&summing.summing_up).join(" "),
            agreed_facts: vet(&summing.agreed_facts),
            disputed_points: vet(&summing.disputed_points),
            would_change: vet(&summing.would_change).join(" "),
            ratings: Side::ALL.iter().filter_map(|side| rating(trial, *side)).collect(),
            dissent: trial
                .ballots
                .iter()
                .filter_map(|b| Some(format!("{}: {}", b.juror, b.dissent.as_ref()?)))
                .collect(),
            one_sided_sourcing: words.one_sided(&backing),
            next_steps: if unverifiable {
                words.next_steps(trial.claim.topic, &report.searches)
            } else {
                Vec::new()
            },
            lesson: Some(Lesson { noticed: vet(&summing.noticed), next_time: vet(&summing.next_time) })
                .filter(|lesson| *lesson != Lesson::default()),
            struck,
        };
        let lead = ruling.decisive.first().and_then(|id| record.exhibit(*id));
        let summary =
            words.summary(&ruling, lead, independent_origins(backing.iter().copied()), &report.searches);
        concluded(ClaimReport {
            verdict: Some(ruling.verdict),
            score: ruling.score,
            band: ruling.band,
            confidence: Some(ruling.confidence),
            rule: Some(ruling.rule),
            summary: Some(summary),
            decisive_exhibits: ruling.decisive,
            judgement: Some(judgement),
            ..report
        })
    }

    /// An answer stands only on exhibits. With none cited, the court says that it found no answer.
    pub(crate) fn answered(&self, trial: &Trial, reply: &Reply) -> Event {
        let record = self.public_record(trial);
        let vetting = Vetting::new(&record, &[], reply.speaker.seat);
        let (body, nuance) = (vetting.speech(&reply.points), vetting.speech(&reply.nuance));
        let searches = searches(trial);
        let none_found = self.words().no_answer(&searches);
        let mut answer = Answer {
            question: trial.claim.text.clone(),
            answer: none_found.clone(),
            summary: none_found,
            nuance: String::new(),
            is_contentious: false,
            confidence: 0.0,
            exhibits: Vec::new(),
            speaker: reply.speaker.clone(),
            struck: [&body.struck[..], &nuance.struck[..]].concat(),
            searches,
        };
        if let Some(first) = body.points.iter().find(|point| !point.cites.is_empty()) {
            let cited = [body.cites(), nuance.cites()].concat();
            answer.exhibits =
                record.exhibits.into_iter().filter(|exhibit| cited.contains(&exhibit.id)).collect();
            let demonstration = answer.exhibits.iter().any(|e| e.source.channel == Channel::StarterNotes);
            answer.confidence = share(reply.confidence).min(if demonstration { 0.75 } else { 0.9 });
            // One side of a comparison is no summary of it.
            answer.summary = if record.subjects.is_empty() {
                first.text.clone()
            } else {
                self.words().compared(&record.subjects)
            };
            (answer.answer, answer.nuance) = (body.text(), nuance.text());
            answer.is_contentious = reply.is_contentious;
        }
        Event::Answered { answer: Box::new(answer) }
    }

    /// A caveat on what has been concluded that the reader has not yet been given.
    pub(crate) fn unspoken_caveat(&self) -> Option<Warning> {
        let words = self.words();
        let about = |report: &ClaimReport| {
            let rests_on_supplied = report
                .decisive_exhibits
                .iter()
                .filter_map(|id| report.exhibit(*id))
                .any(|e| e.source.supplied);
            let seated = self.opening.panels.get(&report.language).map_or(0, |panel| panel.jurors.len());
            let small_jury =
                !report.ballots.is_empty() && report.depth.is_some_and(|depth| seated < jury_size(depth).0);
            let set_aside = report
                .ballots
                .iter()
                .filter(|ballot| ballot.set_aside && ballot.seat != assize_record::SeatKind::Local)
                .count();
            let unreasoned =
                report.ballots.iter().filter(|ballot| !ballot.set_aside && ballot.reasons.is_empty()).count();
            let struck = report.struck().count();
            let caveats = [
                rests_on_supplied.then(|| ("SUPPLIED_EVIDENCE", words.supplied().to_owned())),
                small_jury.then(|| ("SMALLER_JURY", words.smaller_jury(seated, report.language))),
                (!report.absent_jurors.is_empty()).then(|| ("JUROR_ABSENT", words.absent(report))),
                (set_aside > 0).then(|| ("BALLOT_SET_ASIDE", words.set_aside(set_aside))),
                (unreasoned > 0).then(|| ("BALLOT_WITHOUT_REASONS", words.unreasoned(unreasoned))),
                (struck > 0).then(|| ("STATEMENTS_STRUCK", words.struck(struck))),
            ];
            let claim_id = Some(report.id);
            caveats
                .into_iter()
                .flatten()
                .map(move |(code, message)| Warning { claim_id, ..Warning::new(code, message) })
        };
        let tried = self.reports.iter().filter(|report| report.status != Status::NotTried);
        let limit = self.reports.iter().any(ClaimReport::left_by_limit);
        let limit =
            limit.then(|| Warning::new("CLAIM_LIMIT", words.past_limit(self.opening.settings.claim_limit)));
        tried.flat_map(about).chain(limit).find(|warning| !self.warnings.contains(warning))
    }
}

fn concluded(report: ClaimReport) -> Event {
    Event::Concluded { report: Box::new(report) }
}

/// Every distinct search of a trial, whoever made it.
fn searches(trial: &Trial) -> Vec<Search> {
    distinct(trial.searches.iter().map(|(_, search)| search.clone()))
}

/// The public part of a trial, as its report keeps it.
fn proceedings(trial: &Trial, status: Status) -> ClaimReport {
    ClaimReport {
        depth: Some(trial.depth),
        exhibits: trial.public_exhibits().cloned().collect(),
        transcript: trial.transcript.clone(),
        ballots: trial.ballots.clone(),
        absent_jurors: trial.absent.clone(),
        specialist: trial.advice.clone(),
        interventions: trial
            .interventions
            .iter()
            .filter(|turn| turn.kind != InterventionKind::Pass)
            .cloned()
            .collect(),
        debate_ended: trial.ended,
        prediction: trial.prediction,
        searches: searches(trial),
        ..ClaimReport::bare(&trial.claim, status)
    }
}

fn rating(trial: &Trial, side: Side) -> Option<Rating> {
    let marked = trial
        .transcript
        .iter()
        .filter(|argument| argument.side == side)
        .filter_map(|argument| argument.rubric);
    let totals: Vec<usize> = marked.map(|rubric| usize::from(rubric.total)).collect();
    Some(Rating { side, score: totals.iter().sum::<usize>().checked_div(totals.len())? as u8 })
}
