//! `assize completions`: a script with which a shell completes commands, options and their values.

use assize_export::Format;
use assize_kit::Platform;
use assize_record::{Depth, Personality, Result, Verdict};
use clap::{Arg, Command, CommandFactory, ValueHint, builder::PossibleValuesParser};
use clap_complete::Shell;

use crate::{args::Args, console::Console};

pub fn run(console: &Console, shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut hinted(Args::command()), "assize", &mut script);
    console.print_verbatim(&String::from_utf8_lossy(&script))
}

/// The parser takes more spellings than a shell should offer, so it lists none, and the usual ones are added here.
fn hinted(command: Command) -> Command {
    command.mut_args(hint).mut_subcommands(hinted)
}

fn hint(arg: Arg) -> Arg {
    let values: Vec<&str> = match arg.get_id().as_str() {
        "input" | "evidence" => return arg.value_hint(ValueHint::AnyPath),
        "depth" => Depth::ALL.iter().map(|depth| depth.as_str()).chain(["auto"]).collect(),
        "fail_on" => Verdict::ALL.iter().map(|verdict| verdict.as_str()).collect(),
        "prosecution" | "defence" => Personality::ALL.iter().map(|tone| tone.as_str()).collect(),
        "platform" => Platform::ALL.iter().map(|platform| platform.as_str()).collect(),
        "to" => Format::ALL.iter().map(|format| format.as_str()).collect(),
        "lang" => vec!["en", "it"],
        "seats" => vec!["auto", "local"],
        _ => return arg,
    };
    arg.value_parser(PossibleValuesParser::new(values))
}
