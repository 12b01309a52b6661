//! Decides which model fills each seat, from the settings and the providers that are set up.

use std::collections::BTreeMap;

use assize_chat::ModelRef;

use crate::{Filler, Settings};

/// The most jurors that any trial seats.
pub(crate) const MAX_JURORS: usize = 5;

/// The language model in each seat. `None` is a local seat.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Cast {
    pub extractor: Option<ModelRef>,
    pub strategist: Option<ModelRef>,
    pub specialist: Option<ModelRef>,
    /// The prosecution, then the defence.
    pub advocates: [Option<ModelRef>; 2],
    /// Whether the advocates may change sides.
    pub swap: bool,
    pub scorer: Option<ModelRef>,
    pub jurors: Vec<Option<ModelRef>>,
    pub judge: Option<ModelRef>,
    pub answerer: Option<ModelRef>,
    /// No seat of a case.
    pub kit: Option<ModelRef>,
}

impl Cast {
    /// `offers` holds each usable provider's models, the strong one first; `order` is their preference.
    pub fn new(settings: &Settings, order: &[String], offers: &BTreeMap<String, Vec<ModelRef>>) -> Self {
        let offered = |provider: &String| offers.get(provider).cloned().unwrap_or_default();
        let named = |model: &ModelRef| {
            if model.model.is_empty() { offered(&model.provider) } else { vec![model.clone()] }
        };
        let lists: Vec<Vec<ModelRef>> = match &settings.all {
            Filler::Local => Vec::new(),
            Filler::Model(model) => vec![named(model)],
            Filler::Auto => order.iter().map(offered).filter(|models| !models.is_empty()).collect(),
        };
        let (pool, families) = by_family(&lists);
        let nth = |n: usize| pool.get(n % pool.len().max(1)).cloned();
        let strong = nth(0);
        // A provider's second model is its cheap one only when it is of the same family.
        let second = lists.first().and_then(|models| models.get(1));
        let light = second.filter(|light| Some(light.family()) == strong.as_ref().map(ModelRef::family));
        let light = light.cloned().or(strong.clone());
        let fill = |filler: &Filler, auto: &Option<ModelRef>| match filler {
            Filler::Auto => auto.clone(),
            Filler::Local => None,
            Filler::Model(model) => named(model).into_iter().next(),
        };
        // Advocates of unequal strength would tilt the case, so they differ only across families.
        let advocate = |place: usize, fixed: &Filler| {
            let auto = if families > 1 { nth(place) } else { strong.clone() };
            fill(fixed, &settings.advocates.get(place).map_or(auto.clone(), |filler| fill(filler, &auto)))
        };
        let jurors = match &settings.jurors[..] {
            [] => (0..MAX_JURORS).map(nth).collect(),
            named => named.iter().enumerate().map(|(place, filler)| fill(filler, &nth(place))).collect(),
        };
        Self {
            extractor: fill(&settings.extractor, &light),
            strategist: fill(&settings.strategist, &light),
            specialist: fill(&settings.specialist, &strong),
            advocates: [advocate(0, &settings.prosecution), advocate(1, &settings.defence)],
            swap: settings.prosecution == Filler::Auto && settings.defence == Filler::Auto,
            scorer: fill(&settings.scorer, &light),
            jurors,
            judge: fill(&settings.judge, &strong),
            answerer: fill(&settings.answerer, &strong),
            kit: fill(&settings.kit, &strong),
        }
    }

    /// Every seat by its name in the settings.
    pub fn seats(&self) -> Vec<(String, Option<&ModelRef>)> {
        let [prosecution, defence] = &self.advocates;
        let single = [
            ("extractor", &self.extractor),
            ("strategist", &self.strategist),
            ("specialist", &self.specialist),
            ("prosecution", prosecution),
            ("defence", defence),
            ("scorer", &self.scorer),
            ("judge", &self.judge),
            ("answerer", &self.answerer),
        ];
        let jurors = self.jurors.iter().zip(1..).map(|(model, n)| (format!("juror {n}"), model.as_ref()));
        single.into_iter().map(|(seat, model)| (seat.to_owned(), model.as_ref())).chain(jurors).collect()
    }
}

/// All the models with one of each family first, and the number of families.
fn by_family(lists: &[Vec<ModelRef>]) -> (Vec<ModelRef>, usize) {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let in_turn = (0..longest).flat_map(|rank| lists.iter().filter_map(move |models| models.get(rank)));
    let (mut first, mut rest): (Vec<ModelRef>, Vec<ModelRef>) = (Vec::new(), Vec::new());
    for model in in_turn {
        let known = first.iter().any(|earlier| earlier.family() == model.family());
        if known { &mut rest } else { &mut first }.push(model.clone());
    }
    let families = first.len();
    first.extend(rest);
    (first, families)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cast(settings: &Settings, providers: &[(&str, &[&str])]) -> Cast {
        let order: Vec<String> = providers.iter().map(|(name, _)| name.to_string()).collect();
        let offers = providers
            .iter()
            .map(|(name, ids)| (name.to_string(), ids.iter().map(|id| ModelRef::new(*name, *id)).collect()));
        Cast::new(settings, &order, &offers.collect())
    }

    fn ids(models: &[Option<ModelRef>]) -> Vec<&str> {
        models.iter().map(|model| model.as_ref().map_or("local", |model| &model.model)).collect()
    }

    const GEMINI: (&str, &[&str]) = ("gemini", &["gemini-big", "gemini-small"]);

    #[test]
    fn one_provider_fills_every_seat() {
        let cast = cast(&Settings::default(), &[GEMINI]);
        assert!(cast.seats().iter().all(|(_, model)| model.is_some()));
        assert_eq!(ids(&cast.advocates), ["gemini-big", "gemini-big"]);
        assert_eq!(ids(&[cast.extractor]), ["gemini-small"]);
    }

    #[test]
    fn several_providers_give_a_jury_of_different_families() {
        let providers = [
            GEMINI,
            ("anthropic", &["claude-a", "claude-b"]),
            ("bedrock", &["anthropic.claude-a"]),
            ("openai", &["gpt-6"]),
        ];
        let cast = cast(&Settings::default(), &providers);
        assert_eq!(ids(&cast.jurors[..3]), ["gemini-big", "claude-a", "gpt-6"]);
        assert_eq!(ids(&cast.advocates), ["gemini-big", "claude-a"]);
    }

    #[test]
    fn each_seat_is_configured_alone_and_mixes_with_local_ones() {
        let settings = Settings {
            defence: "gemini:mine".parse().unwrap(),
            jurors: ["local", "gemini", "local"].map(|name| name.parse().unwrap()).into(),
            ..Settings::local()
        };
        let cast = cast(&settings, &[GEMINI]);
        assert_eq!((ids(&cast.advocates), cast.swap), (vec!["local", "mine"], false));
        assert_eq!(ids(&cast.jurors), ["local", "gemini-big", "local"]);
        assert_eq!(cast.judge, None);
    }
}
