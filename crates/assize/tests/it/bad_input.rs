//! Each refusal names its cause and the way out, to a person and to a program.

use crate::{
    harness::{Home, Run},
    samples::{STEEL, furnished, quick},
};

/// Runs a command with and without `--json`.
#[track_caller]
fn refused(run: impl Fn(&[&str]) -> Run, args: &[&str], (status, code): (i32, &str), words: [&str; 2]) {
    let plain = run(args).run().exits(status);
    let error = run(&[args, &["--json"]].concat()).run().exits(status).json();
    assert_eq!((&*plain.stdout, error["error_code"].as_str()), ("", Some(code)), "{args:?}: {error}");
    for message in [&*plain.stderr, error["error_message"].as_str().unwrap()] {
        assert!(words.iter().all(|word| message.contains(word)), "{args:?}: {message}");
    }
}

const INVALID: (i32, &str) = (2, "VALIDATION_ERROR");

#[test]
fn input_that_cannot_be_read() {
    let home = Home::new();
    home.write("empty.txt", "");
    home.write("photo.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    home.write("long.txt", "A bridge is long. ".repeat(20_000));
    home.write("huge.txt", vec![b'a'; 9 << 20]);
    let (missing, too_large) = ((2, "NOT_FOUND"), (2, "INPUT_TOO_LARGE"));
    let cases: &[(&[&str], _, _)] = &[
        (&["check", " "], INVALID, ["empty", "Give a claim"]),
        (&["check", "-"], INVALID, ["standard input is empty", "Give"]),
        (&["check", "empty.txt"], INVALID, ["empty.txt is empty", "Give"]),
        (&["check", "photo.txt"], INVALID, ["photo.txt cannot be read as an image", "Get the file again"]),
        (&["check", "long.txt"], too_large, ["limit is 250000", "in parts"]),
        (&["check", "huge.txt"], too_large, ["limit is 250000", "in parts"]),
        (&["check", "gone.txt"], missing, ["gone.txt", "--text"]),
        (&["check", STEEL, "--evidence", "gone.txt"], missing, ["gone.txt", "Check the path"]),
        (&["check", STEEL, "--save", "gone/case.json"], INVALID, ["gone/case.json", "another folder"]),
        (&["read", "photo.txt"], INVALID, ["photo.txt cannot be read as an image", "Get the file again"]),
        (&["batch", "empty.txt"], INVALID, ["empty.txt is empty", "Give"]),
        (&["batch", "gone.csv"], missing, ["gone.csv", "Check the path"]),
        (
            &["library", "add", "photo.txt"],
            INVALID,
            ["photo.txt cannot be read as an image", "Get the file again"],
        ),
    ];
    for (args, kind, words) in cases {
        refused(|args| home.assize(args), args, *kind, *words);
    }
}

#[test]
fn bad_flags_and_settings() {
    let home = Home::new();
    home.write("typo.toml", "language = \"en\"\ndepht = \"quick\"\n");
    home.write("quoted.toml", "claim_limit = \"5\"");
    let (run, config) = (|args: &[&str]| home.assize(args), (2, "CONFIG_ERROR"));
    refused(run, &["check", STEEL, "--depth", "huge"], INVALID, ["huge", "quick, standard, deep, auto"]);
    refused(run, &["check", STEEL, "--as-of", "31/03/2024"], INVALID, ["31/03/2024", "YYYY-MM-DD"]);
    refused(run, &["doctor", "--config", "quoted.toml"], config, ["line 1", "a whole number"]);
    refused(run, &["check", STEEL, "--fast"], INVALID, ["--fast", "--help"]);
    refused(run, &["check", STEEL, "--config", "typo.toml"], config, ["typo.toml, line 2", "`depth`"]);
    refused(
        |args| run(args).env("ASSIZE_DEPTH", "huge"),
        &["check", STEEL],
        config,
        ["ASSIZE_DEPTH", "quick"],
    );
}

#[test]
fn an_unclear_claim_column_lists_the_columns() {
    let home = Home::new();
    home.write("posts.csv", "author,post\nAnn,Bananas are berries.\n");
    refused(|args| home.assize(args), &["batch", "posts.csv"], INVALID, ["author", "--column"]);
}

#[test]
fn a_missing_model() {
    let home = furnished();
    home.write("claims.txt", STEEL);
    let run = |args: &[&str]| home.assize(args).env("HF_HUB_CACHE", home.path("none"));
    for args in [&quick(STEEL, &[])[..], &["batch", "claims.txt"], &["models", "fetch"]] {
        refused(run, args, (1, "MODEL_ERROR"), ["assize models fetch", "ASSIZE_MODELS_DIR"]);
    }
}

#[test]
fn a_corrupt_database() {
    let home = furnished();
    home.run(&["library", "add", "docs"]).ok();
    std::fs::write(home.root().join("data/assize.db"), "not a database ".repeat(500)).unwrap();
    for args in [&["check", STEEL][..], &["library", "list"], &["library", "add", "docs"]] {
        refused(|args| home.assize(args), args, (1, "STORAGE_ERROR"), ["assize.db is corrupt", "backup"]);
    }
}

#[test]
fn a_corrupt_index_is_rebuilt_and_the_person_is_told() {
    let home = furnished();
    home.run(&["library", "add", "docs"]).ok();
    for file in std::fs::read_dir(home.root().join("data/library-index")).unwrap() {
        std::fs::write(file.unwrap().path(), "rubbish").unwrap();
    }
    let shown = home.run(&["check", STEEL, "--depth", "quick"]).ok().stdout;
    assert!(
        shown.starts_with("TRUE") && shown.contains("index was corrupt") && shown.contains("rebuilt"),
        "{shown}"
    );
}
