//! Measures the bloc detector: on real vote matrices with a ring of copycats added, and on made-up honest groups.
//!
//! `cargo run --release -p assize-community --example blocs -- FOLDER [1000..1100 [RING]]`
//!
//! FOLDER has a folder for each Polis conversation, with its `participants-votes.csv`. The range gives the seeds.
//! RING picks the kinds of ring whose names start with it. The exit status is 1 if exact copies miss the target.

use std::error::Error;
use std::io::{Write, stdout};
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;

use assize_community::blocs::{Bloc, History};
use assize_community::stakes::Settings;
use fastrand::Rng;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// One voter's votes: a statement's number, and whether they agreed.
type Votes = Vec<(usize, bool)>;

const RING_SIZE: usize = 10;
/// The copied voter is drawn from those with at least this many votes.
const MODEL_VOTES: usize = 20;

#[derive(Clone, Copy)]
struct Ring {
    name: &'static str,
    /// Whether the ring's line is its own coin tosses, on the statements that a real voter voted on.
    has_own_line: bool,
    /// The share of each copy's votes that is turned round.
    noise: f64,
    /// The share that each leaves out.
    skips: f64,
    /// The most votes that the ring has.
    length: usize,
}

const EXACT: Ring =
    Ring { name: "exact copies", has_own_line: false, noise: 0.0, skips: 0.0, length: usize::MAX };
const RINGS: [Ring; 9] = [
    EXACT,
    Ring { name: "a line of its own", has_own_line: true, ..EXACT },
    Ring { name: "noise 5%", noise: 0.05, ..EXACT },
    Ring { name: "noise 10%", noise: 0.1, ..EXACT },
    Ring { name: "noise 20%", noise: 0.2, ..EXACT },
    Ring { name: "skips 20%", skips: 0.2, ..EXACT },
    Ring { name: "skips 50%", skips: 0.5, ..EXACT },
    Ring { name: "short, 15 votes", length: 15, ..EXACT },
    Ring { name: "short, 8 votes", length: 8, ..EXACT },
];

impl Ring {
    fn accounts(self, model: &Votes, rng: &mut Rng) -> Vec<Votes> {
        let mut line = model.clone();
        rng.shuffle(&mut line);
        line.truncate(self.length);
        if self.has_own_line {
            line.iter_mut().for_each(|vote| vote.1 = rng.bool());
        }
        let mut copy = |&(statement, side): &(usize, bool)| {
            (rng.f64() >= self.skips).then(|| (statement, side != (rng.f64() < self.noise)))
        };
        (0..RING_SIZE).map(|_| line.iter().filter_map(&mut copy).collect()).collect()
    }
}

/// The voters who agreed or disagreed at least once. A pass is no vote.
fn read(file: &Path) -> Result<Vec<Votes>> {
    let mut reader = csv::Reader::from_path(file)?;
    let statements: Vec<Option<usize>> = reader.headers()?.iter().map(|name| name.parse().ok()).collect();
    let mut voters = Vec::new();
    for row in reader.records() {
        let mut votes = Votes::new();
        for (cell, statement) in row?.iter().zip(&statements) {
            match (statement, cell) {
                (None, _) | (_, "" | "0") => {}
                (Some(statement), "1" | "-1") => votes.push((*statement, cell == "1")),
                _ => return Err(format!("`{cell}` is not a vote").into()),
            }
        }
        voters.extend((!votes.is_empty()).then_some(votes));
    }
    Ok(voters)
}

/// The blocs. A member's id is their place among the voters.
fn blocs(voters: &[Votes], settings: &Settings) -> Vec<Bloc> {
    let last = voters.iter().flatten().map(|vote| vote.0).max().unwrap_or(0);
    let names: Vec<String> = (0..=last.max(voters.len())).map(|number| number.to_string()).collect();
    let mut by_statement = vec![Vec::new(); last + 1];
    for (votes, voter) in voters.iter().zip(&names) {
        for &(statement, side) in votes {
            by_statement[statement].push((voter, &names[statement], side));
        }
    }
    let votes = by_statement.into_iter().flatten();
    History::new(votes).blocs(settings.into())
}

fn members(blocs: &[Bloc]) -> Vec<usize> {
    blocs.iter().flat_map(|bloc| &bloc.members).filter_map(|id| id.parse().ok()).collect()
}

/// A bloc of real voters, in enough detail to judge it.
fn describe(bloc: &Bloc, voters: &[Votes]) -> String {
    let members = members(std::slice::from_ref(bloc));
    let (mut pairs, mut differing) = (0, 0);
    for (place, &one) in members.iter().enumerate() {
        for vote in members[..place].iter().flat_map(|&other| &voters[other]) {
            if let Ok(found) = voters[one].binary_search_by_key(&vote.0, |own| own.0) {
                pairs += 1;
                differing += u32::from(voters[one][found].1 != vote.1);
            }
        }
    }
    let (size, differing) = (members.len(), 100.0 * f64::from(differing) / f64::from(pairs));
    format!(
        "{size} accounts, {} votes, {} unusual, {differing:.1}% differing",
        bloc.shared_votes, bloc.unusual_votes
    )
}

/// Prints a row, and tells whether it meets the target. A copied voter who is flagged counts as a real one.
fn measure(name: &str, real: &[Votes], ring: Ring, seeds: &Range<u64>) -> Result<bool> {
    let models: Vec<&Votes> = real.iter().filter(|votes| votes.len() >= MODEL_VOTES).collect();
    let (mut found, mut wronged, mut worst, mut missed) = (0, 0, 0, Vec::new());
    for seed in seeds.clone() {
        let mut rng = Rng::with_seed(seed);
        let model = rng.choice(&models).ok_or("no voter has enough votes to be copied")?;
        let flagged =
            members(&blocs(&[real, &ring.accounts(model, &mut rng)].concat(), &Settings::default()));
        let caught = flagged.iter().filter(|&&voter| voter >= real.len()).count();
        found += caught;
        wronged += flagged.len() - caught;
        worst = worst.max(flagged.len() - caught);
        missed.extend((caught == 0).then_some(model.len().min(ring.length)));
    }
    let seeds = seeds.end - seeds.start;
    let found = 100.0 * found as f64 / (RING_SIZE as f64 * seeds as f64);
    let [mean, worst] =
        [wronged as f64 / seeds as f64, worst as f64].map(|count| 100.0 * count / real.len() as f64);
    writeln!(stdout(), "| {name} | {} | {found:.0}% | {mean:.2}% | {worst:.2}% | {missed:?} |", ring.name)?;
    Ok(found >= 90.0 && worst <= 1.0)
}

/// Honest groups in two camps, which differ on a share of 40 challenges. Each voter has their own rate of mistakes.
fn measure_honest_groups() -> Result<()> {
    writeln!(
        stdout(),
        "\n| Honest voters | Challenges that divide them | Groups with a bloc, of 200 |\n|---|---|---|"
    )?;
    for size in [5, 12, 30] {
        for divisive in [0, 10, 20] {
            let has_bloc = |seed: &u64| {
                let mut rng = Rng::with_seed(*seed);
                let voter = |_| {
                    let (is_minority, mistakes) = (rng.f64() < 0.35, 0.25 * rng.f64());
                    let side = |challenge| (is_minority && challenge < divisive) != (rng.f64() < mistakes);
                    (0..40).map(side).enumerate().collect()
                };
                !blocs(&(0..size).map(voter).collect::<Vec<Votes>>(), &Settings::small_group()).is_empty()
            };
            writeln!(stdout(), "| {size} | {divisive} | {} |", (0..200).filter(has_bloc).count())?;
        }
    }
    Ok(())
}

fn main() -> Result<ExitCode> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("name the folder of conversations")?;
    let seeds = arguments.next().unwrap_or("1000..1100".into());
    let seeds = seeds.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
    let seeds: Range<u64> =
        seeds.filter(|seeds| !seeds.is_empty()).ok_or("give the seeds as in 1000..1100")?;
    let kind = arguments.next().unwrap_or_default();
    let mut files = Vec::new();
    for entry in std::fs::read_dir(&folder).map_err(|error| format!("{folder}: {error}"))? {
        let entry = entry?;
        files.push((
            entry.file_name().to_string_lossy().into_owned(),
            entry.path().join("participants-votes.csv"),
        ));
    }
    files.retain(|(_, file)| file.is_file());
    files.sort();
    if files.is_empty() {
        return Err(format!("no folder in {folder} has a participants-votes.csv").into());
    }
    writeln!(
        stdout(),
        "| Conversation | Ring | Found | Real voters flagged | At worst | Votes of missed rings |"
    )?;
    writeln!(stdout(), "|---|---|---|---|---|---|")?;
    let mut is_met = true;
    for (name, file) in files {
        let real = read(&file).map_err(|error| format!("{}: {error}", file.display()))?;
        for settings in [Settings::default(), Settings::small_group()] {
            let found = blocs(&real, &settings);
            let told: Vec<String> = found.iter().map(|bloc| describe(bloc, &real)).collect();
            writeln!(
                stdout(),
                "| {name} | none, blocs of {} or more | | {} of {} | | {} |",
                settings.bloc_min_accounts,
                members(&found).len(),
                real.len(),
                told.join("; ")
            )?;
        }
        for ring in RINGS.into_iter().filter(|ring| ring.name.starts_with(&kind)) {
            is_met &= measure(&name, &real, ring, &seeds)? || ring.name != EXACT.name;
        }
    }
    measure_honest_groups()?;
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
