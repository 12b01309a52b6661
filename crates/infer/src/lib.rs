//! Pretrained encoders run in process on the CPU, behind three verbs: rank, entail and embed.
//!
//! [`Models`] finds a model in a folder or the Hugging Face cache, downloads it if it must, and loads it
//! when first needed. What else is in a call never changes a result.

mod catalog;
mod encoder;
mod hub;
mod model;
mod models;
mod queue;
mod settings;
mod source;
mod tokenizer;

pub use hub::Download;
pub use model::Entailment;
pub use models::{Job, ModelStatus, Models};
pub use settings::{Precision, Reader, Settings};

const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";
/// All that a model needs.
const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];

/// The longest sequence that any model is given.
const MAX_TOKENS: usize = 512;

/// What is wrong with a model, as a clause. The error that the user sees adds its name and the way out.
type Flaw = String;
