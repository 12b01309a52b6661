//! libFuzzer's targets, in one program. `FUZZ_TARGET` names the one to run.
#![no_main]

mod files;
mod findings;
mod model;
mod mutation;
mod replies;
mod words;

use std::{env, path::PathBuf, sync::LazyLock};

use assize_record::Language;
use jiff::civil::{Date, date};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tokio::runtime::{Builder, Runtime};

/// It panics where a property does not hold, and gives `Some` for an input that its parser took.
type Target = fn(&[u8]) -> Option<()>;

const TODAY: Date = date(2026, 6, 1);

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set");
    match name.as_str() {
        "address" => words::address,
        "backup" => files::backup,
        "case_file" => files::case_file,
        "chat" => replies::chat,
        "claims" => words::claims,
        "document" => files::document,
        "docx" => files::docx,
        "examiner" => words::examiner,
        "fields" => words::fields,
        "html" => files::html,
        "image" => files::image,
        "model" => model::model,
        "posts" => replies::posts,
        "ratings" => files::ratings,
        "screenshot" => words::screenshot,
        "sheet" => files::sheet,
        "solana" => replies::solana,
        "sources" => replies::sources,
        "speech" => words::speech,
        "sums" => words::sums,
        "text" => words::text,
        "xlsx" => files::xlsx,
        _ => panic!("there is no target named {name}"),
    }
});

fuzz_target!(init: findings::listen(), |input: &[u8]| findings::run(*TARGET, input));
fuzz_mutator!(|input: &mut [u8], size: usize, room: usize, seed: u32| {
    mutation::mutate(input, size, room, seed)
});

/// A folder that the script made for this run.
fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("the script names the folder").into()
}

fn wait<T>(work: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Runtime> =
        LazyLock::new(|| Builder::new_current_thread().enable_all().build().expect("a runtime"));
    RUNTIME.block_on(work)
}

/// An input's first line, which says how to read the rest.
fn headed(input: &[u8]) -> Option<(&str, &[u8])> {
    let end = input.iter().position(|byte| *byte == b'\n')?;
    Some((str::from_utf8(&input[..end]).ok()?, &input[end + 1..]))
}

/// An input as text, in a language that its length picks.
fn spoken(input: &[u8]) -> (String, Language) {
    let text = String::from_utf8_lossy(input).into_owned();
    (text, if input.len().is_multiple_of(2) { Language::EN } else { Language::IT })
}

fn assert_fit_for_terminal(text: &str) {
    let drives = |c: &char| {
        (c.is_control() && *c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    assert_eq!(text.chars().find(drives), None, "in {text:?}");
}
