//! A local model's three files, and a text for it to read.

use std::{fs, sync::Arc};

use assize_infer::{Models, Settings};
use serde_json::Value;

use crate::{folder, replies::NET, wait};

const MOST_WEIGHT_BYTES: u64 = 1 << 20;

/// `{config, tokenizer, header, text}`. The weights are as long as the header says.
pub fn model(input: &[u8]) -> Option<()> {
    let parts: Value = serde_json::from_slice(input).ok()?;
    let ends = parts["header"].as_object()?.values().filter_map(|tensor| tensor["data_offsets"][1].as_u64());
    let data = vec![0x3c; ends.max()?.min(MOST_WEIGHT_BYTES) as usize];
    let header = parts["header"].to_string().into_bytes();
    let folder = folder("FUZZ_SCRATCH");
    for (name, bytes) in [
        ("config.json", parts["config"].to_string().into_bytes()),
        ("tokenizer.json", parts["tokenizer"].to_string().into_bytes()),
        ("model.safetensors", [(header.len() as u64).to_le_bytes().to_vec(), header, data].concat()),
    ] {
        fs::write(folder.join(name), bytes).expect("it can be written");
    }
    let models =
        Models::new(Settings { threads: Some(1), ..Settings::default() }, NET.clone(), Arc::new(drop));
    let text = parts["text"].as_str()?;
    wait(models.entail(folder.to_str()?, vec![(text.into(), text.into())])).ok().map(drop)
}
