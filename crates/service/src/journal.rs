//! A case's log in the database. A source's text is stored once, apart from the events that carry it.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use assize_court::{Audience, Case, Event, Outcome};
use assize_engine::Log;
use assize_net::Client;
use assize_record::{CaseFile, Document, Result, Usage, sha256_hex};
use assize_seats::{Handover, Live, Sitting};
use async_trait::async_trait;

use crate::{
    Frame, Service,
    cluster::{Note, left_off},
    docket::Entry,
    edit::Edit,
    events::Notice,
    state::{FILE, Spent, decode, encode, in_seconds, text_part},
};

pub(crate) struct Journal<'a> {
    service: &'a Service,
    entry: &'a Entry,
    sitting: &'a Sitting,
    net: &'a Client,
    /// What the case had used when this hearing began.
    earlier: Spent,
    /// As it was when the seats last returned, so that no wait for the person counts as their time.
    handover: Handover,
    /// The hashes of the texts that are stored.
    texts: HashSet<String>,
    /// The events up to the purge. They are written only together with it.
    pub last: Vec<Event>,
    /// Whether the person owes a first guess. The seats search meanwhile, and what they find is not yet written.
    pub is_held: bool,
}

fn documents(event: &mut Event) -> impl Iterator<Item = &mut Document> {
    let finds = match event {
        Event::Returned { result, .. } => match &mut result.outcome {
            Outcome::Found(discovery) => &mut discovery.finds[..],
            _ => &mut [],
        },
        _ => &mut [],
    };
    finds.iter_mut().map(|find| &mut find.passage.document)
}

/// The events that the owner may see. This is the only way by which the court's events reach them.
fn public(events: &[Event]) -> Vec<String> {
    events.iter().filter(|event| event.audience() == Audience::Public).map(encode).collect()
}

impl<'a> Journal<'a> {
    pub fn new(
        service: &'a Service,
        entry: &'a Entry,
        sitting: &'a Sitting,
        net: &'a Client,
        earlier: Spent,
    ) -> Self {
        Self {
            service,
            entry,
            sitting,
            net,
            earlier,
            handover: sitting.handover(),
            texts: HashSet::new(),
            last: Vec::new(),
            is_held: false,
        }
    }

    /// The case as its log has it, if it has opened.
    pub async fn replay(&mut self) -> Result<Option<Case>> {
        let (store, id) = (&self.service.parts.store, &self.entry.id);
        let (mut log, mut texts) = (Vec::new(), HashMap::<String, Arc<str>>::new());
        for line in store.record(id).await? {
            let mut event: Event = decode(&line)?;
            for document in documents(&mut event).filter(|document| document.text.is_empty()) {
                let hash = &document.source.sha256;
                if !texts.contains_key(hash) {
                    let text = store.part(id, &text_part(hash)).await?;
                    texts.insert(hash.clone(), text.as_deref().map(decode).transpose()?.unwrap_or_default());
                }
                document.text = texts[hash].clone();
            }
            log.push(event);
        }
        self.texts = texts.into_keys().collect();
        Ok(Case::replay(&log))
    }

    pub fn spent(&self) -> Spent {
        let usage = Usage { hosts_contacted: self.net.hosts_contacted(), ..self.sitting.usage() };
        self.earlier.and(Spent { usage, models: self.sitting.models_used() })
    }

    /// Writes events, and the named parts that go with them.
    pub async fn write(&mut self, mut events: Vec<Event>, mut parts: Vec<(String, String)>) -> Result<()> {
        for document in events.iter_mut().flat_map(documents) {
            let hash = sha256_hex(&document.text);
            if hash == document.source.sha256 {
                let text = std::mem::take(&mut document.text);
                parts.extend(self.texts.insert(hash.clone()).then(|| (text_part(&hash), encode(&text))));
            }
        }
        let (shown, record) = (public(&events), events.iter().map(encode).collect());
        let mut edit = self.service.edit_for(self.entry).await?;
        for (name, body) in &parts {
            edit.change.keep(name, body).await?;
        }
        (edit.shown, edit.record) = (shown, record);
        edit.play(&events, self.service.parts.settings.pause_seconds).await?;
        self.is_held = edit.state.awaits_first_guess().is_some();
        (edit.state.answer, edit.state.attempts, edit.state.spent) = (None, 0, self.spent());
        edit.state.handover = Some(self.handover.clone());
        edit.commit().await?;
        // A shift would end at the next write, and what the seats found meanwhile would be lost.
        if self.is_held && self.entry.shift.is_some() {
            return Err(left_off());
        }
        Ok(())
    }
}

#[async_trait]
impl Log for Journal<'_> {
    async fn record(&mut self, events: Vec<Event>) -> Result<()> {
        self.handover = self.sitting.handover();
        if std::mem::take(&mut self.is_held) {
            self.service.await_first_guess(self.entry).await?;
        }
        match events.iter().find(|event| matches!(event, Event::Concluded { .. })) {
            _ if events.last() == Some(&Event::Purged) => {
                self.last = events;
                return Ok(());
            }
            Some(_) => self.entry.give_way(),
            None => {}
        }
        self.write(events, Vec::new()).await
    }

    async fn ready(&self) {
        self.entry.turn().await;
    }

    fn live(&self, live: Live) {
        let notice = match live {
            Live::Words(side, text) => Notice::Words { side, text },
            Live::Void(side) => Notice::Void { side },
        };
        match &self.service.relay {
            Some(relay) => relay.post(Note::Passing { case: self.entry.id.clone(), json: encode(&notice) }),
            None => self.entry.channel.send(Frame::passing(&notice)),
        }
    }
}

impl Service {
    /// Ends a case in one write: the record goes, and the report or the error stays.
    pub(crate) async fn seal(&self, entry: &Entry, last: &[Event], ending: Result<CaseFile>) -> Result<()> {
        let (mut parts, mut verdicts, shown) = (Vec::new(), Vec::new(), public(last));
        let error = ending.map(|mut file| {
            for source in &mut file.sources {
                parts.push((text_part(&source.sha256), encode(&std::mem::take(&mut source.text))));
            }
            verdicts.extend(file.report.claims.iter().filter_map(|claim| claim.verdict));
            parts.push((FILE.to_owned(), encode(&file)));
        });
        let mut edit: Edit = self.edit_for(entry).await?;
        if !edit.change.case.is_open {
            return Ok(());
        }
        edit.change.seal().await?;
        for (name, body) in &parts {
            edit.change.keep(name, body).await?;
        }
        edit.change.case.expires_at = Some(in_seconds(self.parts.settings.keep_seconds));
        (edit.state.pause, edit.state.answer, edit.state.handover) = (None, None, None);
        (edit.state.error, edit.state.verdicts) = (error.err(), verdicts);
        let (status, code) =
            (edit.state.status(&edit.change.case), edit.state.error.as_ref().map(|it| it.code));
        edit.shown = shown;
        edit.play(last, self.parts.settings.pause_seconds).await?;
        edit.show(&Notice::Closed { status });
        edit.commit().await?;
        tracing::info!(case = entry.id, error = code.map(|code| code.as_str()), "{status}");
        Ok(())
    }
}
