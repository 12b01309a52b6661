//! What a model's `config.json` says about its shape, and whether the encoder can run it.

use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;
use serde_json::Value;

use crate::Flaw;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Family {
    #[serde(rename = "bert")]
    Bert,
    #[serde(rename = "xlm-roberta")]
    Roberta,
    /// Versions 2 and 3 share a name and a layout.
    #[serde(rename = "deberta-v2")]
    Deberta,
}

#[derive(Deserialize)]
pub struct Config {
    #[serde(rename = "model_type")]
    pub family: Family,
    pub vocab_size: usize,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub max_position_embeddings: usize,
    pub type_vocab_size: usize,
    pub layer_norm_eps: f32,
    #[serde(default)]
    pub id2label: BTreeMap<usize, String>,
    pub position_biased_input: Option<bool>,
    #[serde(default)]
    pub position_buckets: i32,
    #[serde(default)]
    pub max_relative_positions: i32,
    pad_token_id: Option<u16>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self, Flaw> {
        let bytes = std::fs::read(path).map_err(|error| format!("config.json cannot be read ({error})"))?;
        let json: Value =
            serde_json::from_slice(&bytes).map_err(|error| format!("config.json is damaged ({error})"))?;
        if Family::deserialize(&json["model_type"]).is_err() {
            let found = &json["model_type"];
            return Err(format!(
                "its model_type is {found}, and only bert, xlm-roberta and deberta-v2 are run"
            ));
        }
        let config = Self::deserialize(&json).map_err(|error| format!("config.json is damaged ({error})"))?;
        match config.unsupported(&json) {
            Some(key) => Err(format!("config.json has {key} = {}, which is not supported", json[key])),
            None => Ok(config),
        }
    }

    /// The row of the position table that belongs to the first token.
    pub fn first_position(&self) -> usize {
        if self.family == Family::Roberta { usize::from(self.pad_token_id.unwrap_or(1)) + 1 } else { 0 }
    }

    /// The longest sequence that the model was built for.
    pub fn max_tokens(&self) -> usize {
        self.max_position_embeddings.saturating_sub(self.first_position())
    }

    /// A setting that the encoder would get silently wrong.
    fn unsupported(&self, json: &Value) -> Option<&'static str> {
        let absent_or = |key, value: Value| (key, json[key].is_null() || json[key] == value);
        let exactly = |key, value: Value| (key, json[key] == value);
        let mut rules = vec![
            absent_or("hidden_act", "gelu".into()),
            absent_or("position_embedding_type", "absolute".into()),
            absent_or("is_decoder", false.into()),
            ("hidden_size", self.hidden_size > 0),
            ("intermediate_size", self.intermediate_size > 0),
            ("num_hidden_layers", (1..=256).contains(&self.num_hidden_layers)),
            ("num_attention_heads", self.hidden_size.is_multiple_of(self.num_attention_heads)),
            ("max_position_embeddings", self.max_tokens() >= 16),
        ];
        if self.family == Family::Deberta {
            let terms = json["pos_att_type"].to_string();
            rules.extend([
                exactly("relative_attention", true.into()),
                exactly("share_att_key", true.into()),
                exactly("norm_rel_ebd", "layer_norm".into()),
                absent_or("conv_kernel_size", 0.into()),
                absent_or("pooler_hidden_act", "gelu".into()),
                ("pos_att_type", terms.contains("c2p") && terms.contains("p2c")),
                ("position_buckets", self.position_buckets >= 2),
            ]);
        }
        rules.into_iter().find(|(_, met)| !met).map(|(key, _)| key)
    }
}
