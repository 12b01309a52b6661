//! A very small BERT with seeded weights, for the tests that need a model but not its judgment.

use std::{collections::BTreeMap, path::Path};

use serde_json::{Value, json};

pub type Files = BTreeMap<&'static str, Vec<u8>>;

pub const READER: &[&str] = &["entailment", "neutral", "contradiction"];
pub const RERANKER: &[&str] = &["LABEL_0"];

const WIDTH: usize = 16;
const WORDS: [&str; 12] =
    ["[UNK]", "[CLS]", "[SEP]", "[", "]", "sep", "cats", "dogs", "purr", "bark", "eat", "fish"];

pub fn files(labels: &[&str]) -> Files {
    let config = json!({
        "model_type": "bert", "vocab_size": WORDS.len(), "hidden_size": WIDTH, "intermediate_size": 2 * WIDTH,
        "num_hidden_layers": 2, "num_attention_heads": 2, "max_position_embeddings": 512, "type_vocab_size": 2,
        "layer_norm_eps": 1e-12, "id2label": labels.iter().enumerate().collect::<BTreeMap<_, _>>(),
    });
    let tokenizer = json!({
        "added_tokens": [{"id": 2, "content": "[SEP]", "special": true}],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": WORDS.iter().zip(0..).collect::<BTreeMap<_, u32>>(),
        },
    });
    Files::from([
        ("config.json", config.to_string().into_bytes()),
        ("tokenizer.json", tokenizer.to_string().into_bytes()),
        ("model.safetensors", weights(labels.len(), "F32")),
    ])
}

/// The same numbers in either `F32` or `BF16`.
pub fn weights(labels: usize, dtype: &str) -> Vec<u8> {
    let mut shapes = Vec::new();
    for (table, rows) in [("word", WORDS.len()), ("position", 512), ("token_type", 2)] {
        shapes.push((format!("bert.embeddings.{table}_embeddings.weight"), vec![rows, WIDTH]));
    }
    let mut module = |name: &str, shape: &[usize]| {
        shapes.push((format!("{name}.weight"), shape.to_vec()));
        shapes.push((format!("{name}.bias"), vec![shape[0]]));
    };
    module("bert.embeddings.LayerNorm", &[WIDTH]);
    module("bert.pooler.dense", &[WIDTH, WIDTH]);
    module("classifier", &[labels, WIDTH]);
    for layer in ["bert.encoder.layer.0", "bert.encoder.layer.1"] {
        for part in ["self.query", "self.key", "self.value", "output.dense"] {
            module(&format!("{layer}.attention.{part}"), &[WIDTH, WIDTH]);
        }
        module(&format!("{layer}.attention.output.LayerNorm"), &[WIDTH]);
        module(&format!("{layer}.intermediate.dense"), &[2 * WIDTH, WIDTH]);
        module(&format!("{layer}.output.dense"), &[WIDTH, 2 * WIDTH]);
        module(&format!("{layer}.output.LayerNorm"), &[WIDTH]);
    }

    let mut random = fastrand::Rng::with_seed(7);
    let (mut header, mut data) = (json!({}), Vec::new());
    for (name, shape) in shapes {
        let start = data.len();
        let centre = if name.ends_with("LayerNorm.weight") { 1.0 } else { 0.0 };
        for _ in 0..shape.iter().product() {
            let value = centre + f32::from(random.i8(-32..32)) / 64.0;
            data.extend(&value.to_le_bytes()[if dtype == "BF16" { 2.. } else { 0.. }]);
        }
        header[name] = json!({"dtype": dtype, "shape": shape, "data_offsets": [start, data.len()]});
    }
    let header = header.to_string().into_bytes();
    [(header.len() as u64).to_le_bytes().to_vec(), header, data].concat()
}

pub fn configure(files: &mut Files, key: &str, value: Value) {
    let mut config: Value = serde_json::from_slice(&files["config.json"]).unwrap();
    config[key] = value;
    files.insert("config.json", config.to_string().into_bytes());
}

/// Returns the name by which the model is asked for.
pub fn write(folder: &Path, files: &Files) -> String {
    std::fs::create_dir_all(folder).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
    folder.to_str().unwrap().to_owned()
}
