//! The local models of one case. Each pair of texts is read once by each model and then remembered.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use assize_infer::{Entailment, Models};
use assize_record::{Error, ErrorCode, Language, Result};
use tokio::sync::Mutex;

use crate::memo::{Memo, Numbers};

type Pair = (String, String);

pub(crate) struct Readers {
    models: Models,
    /// By model. The lock is held while a model runs, so that seats which ask at once share the work.
    memory: Mutex<HashMap<String, HashMap<Pair, Numbers>>>,
    memo: Option<Arc<Memo>>,
    used: parking_lot::Mutex<BTreeSet<String>>,
}

impl Readers {
    pub fn new(models: Models, memo: Option<Arc<Memo>>) -> Self {
        Self { models, memory: Mutex::default(), memo, used: parking_lot::Mutex::default() }
    }

    pub fn used(&self) -> Vec<String> {
        self.used.lock().iter().cloned().collect()
    }

    pub fn reranker(&self, language: Language) -> &str {
        self.models.reranker(language)
    }

    pub fn reads(&self, model: &str, language: Language) -> bool {
        self.models.readers(language).contains(&model)
    }

    /// The readers of both languages, in the order configured.
    pub fn of_both(&self, language: Language, other: Language) -> impl Iterator<Item = &str> {
        self.models.readers(language).into_iter().filter(move |reader| self.reads(reader, other))
    }

    /// The first reader of both languages, or else of the first.
    pub fn lead(&self, language: Language, other: Language) -> Result<&str> {
        self.of_both(language, other).next().or_else(|| self.of_both(language, language).next()).ok_or_else(
            || {
                Error::new(
                    ErrorCode::Language,
                    format!("no local model reads the language `{language}`; choose English as the language"),
                )
            },
        )
    }

    async fn remembered<F>(
        &self,
        model: &str,
        pairs: Vec<Pair>,
        run: impl FnOnce(Vec<Pair>) -> F,
    ) -> Result<Vec<Numbers>>
    where
        F: Future<Output = Result<Vec<Numbers>>>,
    {
        let mut memory = self.memory.lock().await;
        let known = memory.entry(model.to_owned()).or_default();
        self.used.lock().extend(pairs.first().map(|_| model.to_owned()));
        if let Some(memo) = &self.memo {
            known.extend(pairs.iter().filter_map(|pair| Some((pair.clone(), memo.get(model, pair)?))));
        }
        let new: BTreeSet<&Pair> = pairs.iter().filter(|pair| !known.contains_key(pair)).collect();
        for (pair, numbers) in new.iter().zip(run(new.iter().copied().cloned().collect()).await?) {
            self.memo.as_ref().map_or(Ok(()), |memo| memo.keep(model, pair, numbers))?;
            known.insert((*pair).clone(), numbers);
        }
        Ok(pairs.iter().map(|pair| known[pair]).collect())
    }

    /// How each premise bears on its hypothesis.
    pub async fn entail(&self, model: &str, pairs: Vec<Pair>) -> Result<Vec<Entailment>> {
        let run = |new| async move {
            let read = self.models.entail(model, new).await?;
            Ok(read.into_iter().map(|it| [it.entails, it.neutral, it.contradicts]).collect())
        };
        let read = self.remembered(model, pairs, run).await?;
        Ok(read
            .into_iter()
            .map(|[entails, neutral, contradicts]| Entailment { entails, neutral, contradicts })
            .collect())
    }

    /// A reranker's logit for each text.
    pub async fn rank(&self, model: &str, query: &str, texts: Vec<String>) -> Result<Vec<f32>> {
        let run = |new: Vec<Pair>| async move {
            let logits =
                self.models.rank(model, query, new.into_iter().map(|(_, text)| text).collect()).await?;
            Ok(logits.into_iter().map(|logit| [logit, 0.0, 0.0]).collect())
        };
        let pairs = texts.into_iter().map(|text| (query.to_owned(), text)).collect();
        Ok(self.remembered(model, pairs, run).await?.into_iter().map(|[logit, ..]| logit).collect())
    }

    /// The cosine of a text's embedding with each of the others'.
    pub async fn cosines(&self, text: &str, mut others: Vec<String>) -> Result<Vec<f32>> {
        self.used.lock().insert(self.models.embedder().to_owned());
        others.push(text.to_owned());
        let mut vectors = self.models.embed(self.models.embedder(), others).await?;
        let own = vectors.pop().unwrap_or_default();
        Ok(vectors.iter().map(|other| own.iter().zip(other).map(|(a, b)| a * b).sum()).collect())
    }
}
