//! The tantivy index on disk. Every call blocks, and the caller holds the lock between processes.
//!
//! Text is stemmed before it gets here, by its document's language, and queries are built from terms, so a
//! user's words are never parsed as syntax. A long document is indexed in stretches and scored by its best.

use std::{collections::BTreeMap, fs, io, path::Path};

use assize_record::{Language, sha256_hex};
use assize_store::{Revision, StoredDocument};
use assize_text::stems;
use jiff::civil::Date;
use tantivy::{
    Index, IndexWriter, ReloadPolicy, Result, Searcher, TantivyDocument, TantivyError, Term,
    indexer::NoMergePolicy,
    query::{BooleanQuery, BoostQuery, ConstScoreQuery, EnableScoring, Occur, Query as _, TermQuery},
    schema::{FAST, Field, IndexRecordOption, STRING, Schema, TextFieldIndexing, TextOptions},
};

use super::Scope;
use crate::{Query, terms::terms};

/// Raise this with any change to the schema or to what is indexed.
const FORMAT: u32 = 2;
/// A stretch has at most this many stems, and repeats the last few of the one before.
const STRETCH: usize = 220;
const OVERLAP: usize = 30;
/// The title's words count with the text's, and this much again by themselves.
const TITLE_WEIGHT: f32 = 0.3;
const MAX_SEGMENTS: usize = 8;
const WRITER_BYTES: usize = 64 << 20;

const ID: Field = Field::from_field_id(0);
const LANGUAGE: Field = Field::from_field_id(1);
const DAY: Field = Field::from_field_id(2);
const TITLE: Field = Field::from_field_id(3);
const WORDS: Field = Field::from_field_id(4);
const REVIEW: Field = Field::from_field_id(5);

fn schema() -> Schema {
    let indexing = TextFieldIndexing::default().set_tokenizer("whitespace");
    let stemmed =
        TextOptions::default().set_indexing_options(indexing.set_index_option(IndexRecordOption::WithFreqs));
    let mut schema = Schema::builder();
    schema.add_text_field("id", STRING | FAST);
    schema.add_text_field("language", STRING);
    schema.add_i64_field("day", FAST);
    schema.add_text_field("title", stemmed.clone());
    schema.add_text_field("words", stemmed);
    schema.add_bool_field("review", FAST);
    schema.build()
}

/// Changes with the format and with the stemmers, whose old stems a query would no longer match.
fn version() -> String {
    let probe =
        "The studies weren't running in 1,200 cafés: l'università degli studi è più antica di COVID-19";
    let stemmed = [Language::EN, Language::IT].map(|language| stems(probe, language).join(" "));
    format!("{FORMAT}.{}", &sha256_hex(&stemmed.join(" "))[..8])
}

/// A date as a number that keeps its order.
fn day(date: Date) -> i64 {
    i64::from(date.year()) * 400 + i64::from(date.day_of_year())
}

/// An empty index in place of whatever was there.
pub(super) fn create(folder: &Path) -> Result<Index> {
    match if folder.is_dir() { fs::remove_dir_all(folder) } else { fs::remove_file(folder) } {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        _ => fs::create_dir_all(folder)?,
    }
    Index::create_in_dir(folder, schema())
}

/// A sound index with the revision that it holds, or `None` for that where another version wrote it.
pub(super) fn open(folder: &Path) -> Result<(Index, Option<Revision>)> {
    let index = Index::open_in_dir(folder)?;
    if !index.validate_checksum()?.is_empty() {
        return Err(io::Error::other("a file fails its checksum").into());
    }
    let metas = index.load_metas()?;
    let revision = match metas.payload {
        None => metas.segments.is_empty().then(Revision::default),
        Some(payload) => serde_json::from_str::<(String, i64, String)>(&payload).ok().and_then(
            |(written_by, number, token)| (written_by == version()).then_some(Revision { number, token }),
        ),
    };
    let revision = revision.filter(|_| index.schema() == schema());
    Ok((index, revision))
}

/// Changes to the index, which nobody sees until they are committed.
pub(super) struct Writer(IndexWriter);

impl Writer {
    pub fn new(index: &Index) -> Result<Self> {
        let writer = index.writer_with_num_threads(1, WRITER_BYTES)?;
        writer.set_merge_policy(Box::new(NoMergePolicy));
        Ok(Self(writer))
    }

    pub fn remove(&self, id: &str) {
        self.0.delete_term(Term::from_field_text(ID, id));
    }

    pub fn add(&self, StoredDocument { entry, text }: &StoredDocument) -> Result<()> {
        // An image with no words is no evidence, whatever its title.
        if text.is_empty() {
            return Ok(());
        }
        let language = entry.language.parse().unwrap_or_default();
        let (mut title, body) = (stems(&entry.title, language), stems(text, language));
        title.truncate(STRETCH);
        let title = title.join(" ");
        let published = entry.published.as_ref().and_then(|date| date.parse().ok());
        // Stretches are of even length, since a short last one would be favoured.
        let count = body.len().div_ceil(STRETCH).max(1);
        for n in 0..count {
            let stretch = (n * body.len() / count).saturating_sub(OVERLAP)..(n + 1) * body.len() / count;
            let mut document = TantivyDocument::new();
            document.add_text(ID, &entry.id);
            document.add_text(LANGUAGE, language.code());
            document.add_i64(DAY, published.map_or(i64::MIN, day));
            document.add_bool(REVIEW, entry.review.is_some());
            document.add_text(TITLE, &title);
            document.add_text(WORDS, format!("{title} {}", body[stretch].join(" ")));
            self.0.add_document(document)?;
        }
        Ok(())
    }

    pub fn commit(mut self, revision: &Revision) -> Result<()> {
        let mut commit = self.0.prepare_commit()?;
        commit.set_payload(&serde_json::json!([version(), revision.number, revision.token]).to_string());
        commit.commit()?;

        // Until its segment is rewritten, a removed document stays on disk and still sways the scores.
        let mut segments = self.0.index().searchable_segment_metas()?;
        segments.sort_by_key(|segment| segment.num_docs());
        let smallest = if segments.len() > MAX_SEGMENTS { segments.len() - MAX_SEGMENTS / 2 } else { 0 };
        let due =
            segments.into_iter().enumerate().filter(|(n, segment)| *n < smallest || segment.has_deletes());
        let due: Vec<_> = due.map(|(_, segment)| segment.id()).collect();
        if !due.is_empty() {
            self.0.merge(&due).wait()?;
        }
        self.0.garbage_collect_files().wait()?;
        self.0.wait_merging_threads()
    }
}

/// The index as it was at one moment.
pub(super) struct Snapshot {
    searcher: Searcher,
    languages: Vec<Language>,
}

impl Snapshot {
    pub fn of(index: &Index) -> Result<Self> {
        let searcher = index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher();
        let mut languages = Vec::new();
        for segment in searcher.segment_readers() {
            let postings = segment.inverted_index(LANGUAGE)?;
            let mut codes = postings.terms().stream()?;
            while let Some((code, _)) = codes.next() {
                languages.extend(String::from_utf8_lossy(code).parse::<Language>());
            }
        }
        languages.sort();
        languages.dedup();
        Ok(Self { searcher, languages })
    }

    /// The ids of the best documents, with their scores. Equal ones come in the order of their ids.
    pub fn search(&self, query: &Query, scope: Scope, limit: usize) -> Result<Vec<(String, u32)>> {
        let by_language = self.languages.iter().map(|language| (Occur::Should, clause(query, *language)));
        let scoring = EnableScoring::enabled_from_searcher(&self.searcher);
        let weight = BooleanQuery::new(by_language.collect()).weight(scoring)?;
        let latest = query.as_of.map(day);

        let mut best = BTreeMap::<String, u32>::new();
        for segment in self.searcher.segment_readers() {
            let ids = segment.fast_fields().str("id")?.ok_or(TantivyError::FieldNotFound("id".into()))?;
            let days = segment.fast_fields().i64("day")?;
            let reviews = segment.fast_fields().bool("review")?;
            // A segment numbers its ids in their own order.
            let mut scores = vec![None; ids.num_terms()];
            weight.for_each(segment, &mut |stretch, score| {
                if !segment.is_deleted(stretch)
                    && (scope == Scope::All || reviews.first(stretch) == Some(true))
                    && latest.is_none_or(|latest| days.first(stretch).is_none_or(|day| day <= latest))
                    && let Some(slot) = ids.term_ords(stretch).next().and_then(|n| scores.get_mut(n as usize))
                {
                    // Rounding hides the order in which a score was summed.
                    *slot = Some((score * 1000.0).round() as u32).max(*slot);
                }
            })?;
            for (number, score) in top((0..).zip(scores).filter_map(|(n, score)| Some((n, score?))), limit) {
                let mut id = String::new();
                ids.ord_to_str(number, &mut id)?;
                let slot = best.entry(id).or_default();
                *slot = score.max(*slot);
            }
        }
        Ok(top(best, limit))
    }
}

/// Matches the documents of one language by that language's stems of the query.
fn clause(query: &Query, language: Language) -> Box<dyn tantivy::query::Query> {
    let term =
        |field, text: &str, option| Box::new(TermQuery::new(Term::from_field_text(field, text), option));
    let mut words: Vec<Box<dyn tantivy::query::Query>> = Vec::new();
    for (stem, weight) in terms(query, language) {
        for (field, share) in [(WORDS, 1.0), (TITLE, TITLE_WEIGHT)] {
            words.push(Box::new(BoostQuery::new(
                term(field, &stem, IndexRecordOption::WithFreqs),
                weight * share,
            )));
        }
    }
    let filter = ConstScoreQuery::new(term(LANGUAGE, language.code(), IndexRecordOption::Basic), 0.0);
    Box::new(BooleanQuery::intersection(vec![Box::new(filter), Box::new(BooleanQuery::union(words))]))
}

fn top<K: Ord>(scored: impl IntoIterator<Item = (K, u32)>, limit: usize) -> Vec<(K, u32)> {
    let mut scored: Vec<_> = scored.into_iter().collect();
    let order = |a: &(K, u32), b: &(K, u32)| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0));
    if limit < scored.len() {
        scored.select_nth_unstable_by(limit, order);
        scored.truncate(limit);
    }
    scored.sort_unstable_by(order);
    scored
}
