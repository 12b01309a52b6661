//! What the binary says of itself: help, shell completions and man pages.

use std::process::Command;

use crate::harness::{Home, Outcome};

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/help.txt");
const SHARED: &str = "Options for every command:";

/// The words that name each command, from `path` down, with its help.
fn helps(home: &Home, path: &[&str]) -> Vec<(Vec<String>, String)> {
    let help = home.run(&[path, &["--help"]].concat()).ok().stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    // A description that was wrapped goes on further in.
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut all = vec![(path.iter().map(ToString::to_string).collect(), help.clone())];
    for name in names.filter(|name| !["", "help"].contains(name)) {
        all.extend(helps(home, &[path, &[name]].concat()));
    }
    all
}

#[test]
fn every_change_to_the_help_shows_in_review() {
    let all = helps(&Home::new(), &[]);
    assert!(all.iter().any(|(path, _)| path == &["library", "search"]));
    let shared = &all[0].1[all[0].1.find(SHARED).unwrap()..];
    let mut shown = String::new();
    for (path, help) in &all {
        let help =
            if path.is_empty() { help.clone() } else { help.replace(shared, &format!("{SHARED} …\n")) };
        let words: String = path.iter().map(|word| format!("{word} ")).collect();
        shown += &format!("$ assize {words}--help\n{help}\n");
    }
    if std::env::var_os("ASSIZE_UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(SNAPSHOT, &shown).unwrap();
    }
    let kept = std::fs::read_to_string(SNAPSHOT).unwrap();
    let first = kept.lines().zip(shown.lines()).find(|(before, now)| before != now);
    assert!(
        kept == shown,
        "the help changed; run this test with ASSIZE_UPDATE_SNAPSHOTS=1, and review the diff: {first:?}"
    );
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_and_values() {
    let home = Home::new();
    let script = home.write("assize.bash", home.run(&["completions", "bash"]).ok().stdout);
    let ask = r#"source "$0"; COMP_WORDS=(assize "$@"); COMP_CWORD=$#
        _assize assize "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo -n "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("mc", "mcp"),
        ("library re", "remove rebuild"),
        ("library search --li", "--limit"),
        ("check --depth ", "quick standard deep auto"),
        ("batch --fail-on p", "partly_true"),
        ("trial --defence c", "cautious"),
        ("kit --platform T", "TikTok"),
        ("report --to p", "pdf png"),
    ] {
        let bash = Command::new("bash").args(["-c", ask]).arg(&script).args(typed.split(' ')).output();
        assert_eq!(Outcome::from(bash.unwrap()).ok().stdout, offered, "{typed}");
    }
}

#[test]
fn every_command_has_a_man_page() {
    let home = Home::new();
    let written = home.json(&["man", "--out", "man/man1"]);
    let all = helps(&home, &[]);
    assert_eq!(written.as_array().unwrap().len(), all.len());
    for (path, _) in all {
        let name: String = path.iter().map(|word| format!("-{word}")).collect();
        assert!(home.read(&format!("man/man1/assize{name}.1")).contains(&format!(".TH assize{name} 1 ")));
    }
    let page = home.run(&["man", "library", "search"]).ok().stdout;
    assert!(page == home.read("man/man1/assize-library-search.1") && page.contains(r"\-\-limit"));
    assert!(
        home.run(&["man", "library", "burn"]).exits(2).stderr.contains("`library burn` is not a command")
    );
}

#[test]
fn a_broken_configuration_stops_neither_completions_nor_man_pages() {
    let home = Home::new();
    home.write("broken.toml", "depth = ");
    for (job, wanted) in [
        (&["completions", "zsh"][..], "#compdef assize"),
        (&["completions", "fish"], "complete -c assize"),
        (&["man"], "EXIT STATUS"),
    ] {
        let text = home.json(&[job, &["--config", "broken.toml"]].concat());
        assert!(text.as_str().unwrap().contains(wanted), "{job:?}");
    }
}
