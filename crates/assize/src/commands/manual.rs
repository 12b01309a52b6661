//! `assize man`: one man page for each command, made from its help.

use std::path::{Path, PathBuf};

use assize_record::{Error, Result};
use assize_render::Tone;
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use crate::{args::Args, console::Console};

const EXIT_STATUS: &str = r#".SH "EXIT STATUS"
.TP
0
The job finished, whatever the verdict.
.TP
1
A failure: also a failed claim, row or audit.
.TP
2
Bad usage, input or configuration.
.TP
3
\fB\-\-fail\-on\fR matched, and nothing failed.
"#;

#[derive(Debug, clap::Args)]
pub struct ManArgs {
    /// The command whose page to print, such as `library add`. By default, that of assize itself
    command: Vec<String>,
    /// Write every page to this folder, such as ~/.local/share/man/man1
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out: Option<PathBuf>,
}

pub fn run(console: &Console, args: &ManArgs) -> Result<()> {
    let mut root = Args::command().disable_help_subcommand(true);
    root.build();
    let Some(folder) = &args.out else {
        let command = args.command.iter().try_fold(&root, |command, name| command.find_subcommand(name));
        let unknown =
            || Error::validation(format!("`{}` is not a command; see --help", args.command.join(" ")));
        return console.print_verbatim(&page(command.ok_or_else(unknown)?)?.1);
    };
    std::fs::create_dir_all(folder).map_err(|error| {
        Error::validation(format!("cannot make the folder {}: {error}", folder.display()))
    })?;
    let written = write_all(&root, folder)?;
    console.result(&written, |page| {
        page.line(0, Tone::Plain, &format!("Wrote {} pages to {}.", written.len(), folder.display()));
    })
}

/// A page's file name and its text.
fn page(command: &Command) -> Result<(String, String)> {
    let source = concat!("assize ", env!("CARGO_PKG_VERSION"));
    // The header's fields go by position, and an empty date would be dropped from among them.
    let (man, mut text) =
        (Man::new(command.clone()).date(" ").source(source).manual("Assize Manual"), Vec::new());
    man.render(&mut text).map_err(|error| Error::internal(format!("cannot make a man page: {error}")))?;
    // A hyphen at a line's end would seem to be part of an option or a variable.
    let text = String::from_utf8_lossy(&text).replacen("\n.SH NAME", "\n.nh\n.ad l\n.SH NAME", 1);
    Ok((man.get_filename(), text + EXIT_STATUS))
}

/// Writes the pages of a command and of all those under it, and gives their names.
fn write_all(command: &Command, folder: &Path) -> Result<Vec<String>> {
    let (name, text) = page(command)?;
    let path = folder.join(&name);
    std::fs::write(&path, text)
        .map_err(|error| Error::io(format!("cannot save to {}: {error}", path.display())))?;
    let mut names = vec![name];
    for under in command.get_subcommands().filter(|under| !under.is_hide_set()) {
        names.extend(write_all(under, folder)?);
    }
    Ok(names)
}
