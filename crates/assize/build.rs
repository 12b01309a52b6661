//! Builds the web app, and writes the list of its files for `assize serve` to embed.
//!
//! All work happens under `OUT_DIR`, so the checkout stays as it is. A machine that cannot build the app gets a
//! warning and a binary without it. An app that does not compile is an error.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

/// Names a folder that holds the built app, or is `none` for a binary without it.
const PREBUILT: &str = "ASSIZE_WEB_DIST";
const LOCK_FILE: &str = "package-lock.json";
/// What Vite needs of `web/`.
const SOURCES: [&str; 8] =
    ["index.html", "package.json", LOCK_FILE, "public", "scripts", "src", "tsconfig.json", "vite.config.ts"];

#[expect(clippy::print_stderr, reason = "cargo shows it when the script fails")]
fn main() -> ExitCode {
    if let Err(error) = embed() {
        eprintln!("the web app could not be built: {error}");
        eprintln!("to build without it, set {PREBUILT}=none");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn embed() -> io::Result<()> {
    let folder =
        |name| env::var_os(name).map(PathBuf::from).ok_or_else(|| io::Error::other("run by cargo only"));
    let (root, out) = (folder("CARGO_MANIFEST_DIR")?.join("../.."), folder("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let dist = match env::var_os(PREBUILT).filter(|value| !value.is_empty()) {
        Some(value) if value == "none" => None,
        Some(value) => Some(prebuilt(root.join(value))?),
        None => build(&root.join("web"), &out.join("web"))?,
    };
    let entries = dist.map(|dist| list(&dist)).transpose()?.unwrap_or_default();
    fs::write(out.join("assets.rs"), format!("&[{entries}]"))
}

fn prebuilt(dist: PathBuf) -> io::Result<PathBuf> {
    if !dist.join("index.html").is_file() {
        return Err(io::Error::other(format!(
            "{PREBUILT} names {}, which has no index.html",
            dist.display()
        )));
    }
    println!("cargo::rerun-if-changed={}", dist.display());
    Ok(dist)
}

/// Builds a copy of `web` in `work`. Gives the built folder, or nothing if this machine lacks the means.
fn build(web: &Path, work: &Path) -> io::Result<Option<PathBuf>> {
    for name in SOURCES {
        println!("cargo::rerun-if-changed={}", web.join(name).display());
        copy(&web.join(name), &work.join(name))?;
    }
    if let Err(lack) = check_node().and_then(|()| install(work)) {
        println!(
            "cargo::warning=Building without the web app. The command line and the API work all the same."
        );
        for line in lack.to_string().lines().take(8) {
            println!("cargo::warning={line}");
        }
        // Without `--release`, cargo would keep what this script wrote for a release build.
        let profile = if env::var("PROFILE").is_ok_and(|name| name == "release") { " --release" } else { "" };
        println!(
            "cargo::warning=Once that is mended, build again after `cargo clean{profile} -p assize`, or repeat \
             `cargo install --git` with --force."
        );
        return Ok(None);
    }
    run(npm(work).args(["run", "build"]))?;
    Ok(Some(work.join("dist")))
}

/// Replaces a file or a folder with a copy of another.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if to.is_dir() {
        fs::remove_dir_all(to)?;
    }
    for file in files(from)? {
        let target =
            to.components().chain(file.components().skip(from.components().count())).collect::<PathBuf>();
        target.parent().map(fs::create_dir_all).transpose()?;
        // `fs::copy` would carry over a read-only mode, and the next build could not write the file.
        fs::write(target, fs::read(file)?)?;
    }
    Ok(())
}

fn check_node() -> io::Result<()> {
    let wanted = "It needs Node.js 20.19, 22.12 or later";
    let found = run(Command::new("node").arg("--version"))
        .map_err(|_| io::Error::other(format!("{wanted}, and there is no `node` on the PATH.")))?;
    let mut numbers =
        found.trim().trim_start_matches('v').split('.').map(|number| number.parse().unwrap_or(0u32));
    match (numbers.next(), numbers.next()) {
        (Some(20), Some(19..)) | (Some(22), Some(12..)) | (Some(23..), _) => Ok(()),
        _ => Err(io::Error::other(format!("{wanted}, and this is {}.", found.trim()))),
    }
}

/// Installs the locked packages, unless an earlier build did.
fn install(work: &Path) -> io::Result<()> {
    let (lock, installed) = (fs::read(work.join(LOCK_FILE))?, work.join("node_modules/.installed"));
    if fs::read(&installed).is_ok_and(|earlier| earlier == lock) {
        return Ok(());
    }
    run(npm(work).args([
        "ci",
        "--omit=dev",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--prefer-offline",
    ]))?;
    fs::write(installed, lock)
}

fn npm(work: &Path) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(work).env("NODE_ENV", "production");
    command
}

/// Gives what a command printed.
fn run(command: &mut Command) -> io::Result<String> {
    let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args().take(2)).collect();
    let name = words.join(" ".as_ref()).display().to_string();
    let output =
        command.output().map_err(|error| io::Error::other(format!("`{name}` did not start: {error}")))?;
    if !output.status.success() {
        return Err(io::Error::other(format!(
            "`{name}` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The file itself, or all that lie under the folder, in a fixed order.
fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        found.extend(files(&entry?.path())?);
    }
    found.sort();
    Ok(found)
}

/// An `Asset` for each file of the built app, as Rust source.
fn list(dist: &Path) -> io::Result<String> {
    let mut entries = String::new();
    for file in files(dist)?.iter().filter(|file| file.extension().is_none_or(|ending| ending != "gz")) {
        let path = file.strip_prefix(dist).map_err(io::Error::other)?.to_string_lossy().replace('\\', "/");
        let packed = file.with_added_extension("gz");
        let gzip = if packed.is_file() { format!("Some(include_bytes!({packed:?}))") } else { "None".into() };
        entries += &format!(
            "assize_server::Asset {{ path: {path:?}, bytes: include_bytes!({file:?}), gzip: {gzip} }},\n"
        );
    }
    Ok(entries)
}
