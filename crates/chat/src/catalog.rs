//! The built-in facts about providers and models, read from `defaults.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::{Price, Protocol, model::bare_name};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    toml::from_str(include_str!("../defaults.toml")).expect("the built-in defaults are valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalog {
    providers: Vec<BuiltIn>,
    reasoning: Vec<Reasoning>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BuiltIn {
    pub name: String,
    pub protocol: Protocol,
    pub base_url: String,
    pub key_variables: Vec<String>,
    #[serde(default)]
    pub address_variables: Vec<String>,
    pub context_tokens: usize,
    #[serde(default)]
    pub ask_for_models: bool,
    #[serde(default)]
    pub models: Vec<String>,
    #[serde(default)]
    pub prices: BTreeMap<String, Price>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reasoning {
    models: Vec<String>,
    pub effort: Option<String>,
}

/// The built-in providers, in order of preference.
pub(crate) fn providers() -> &'static [BuiltIn] {
    &CATALOG.providers
}

pub(crate) fn provider(name: &str) -> Option<&'static BuiltIn> {
    providers().iter().find(|provider| provider.name == name)
}

/// How the model reasons, if it is known to.
pub(crate) fn reasoning(model: &str) -> Option<&'static Reasoning> {
    let name = bare_name(model);
    CATALOG.reasoning.iter().find(|entry| entry.models.iter().any(|start| name.starts_with(start)))
}
