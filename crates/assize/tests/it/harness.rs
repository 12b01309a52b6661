//! Runs the real binary, offline, in a home of its own.

use std::{
    ffi::{OsStr, OsString},
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_assize");

/// The caller's model cache, with every default model in it. Filling it is the one step that may go online.
static MODEL_CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let under = |name, rest| {
        std::env::var_os(name).filter(|value| !value.is_empty()).map(|folder| Path::new(&folder).join(rest))
    };
    let cache = under("HF_HUB_CACHE", "")
        .or_else(|| under("HF_HOME", "hub"))
        .or_else(|| under("XDG_CACHE_HOME", "huggingface/hub"))
        .unwrap_or_else(|| std::env::home_dir().unwrap().join(".cache/huggingface/hub"));
    let home = TempDir::new().unwrap();
    let models = |args: &[&str]| {
        let mut command = Command::new(BINARY);
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| reaches_the_hub(name)));
        command.env("HOME", home.path()).env("HF_HUB_CACHE", &cache).arg("models").args(args);
        Outcome::from(command.output().unwrap()).ok().json()
    };
    // Fetching hashes every file, which is slow, so it is left out when nothing is missing.
    if models(&["list", "--json", "--offline"]).as_array().unwrap().iter().any(|m| m["present"] != true) {
        models(&["fetch", "--json"]);
    }
    cache
});

fn reaches_the_hub(variable: &OsStr) -> bool {
    let name = variable.to_string_lossy().to_uppercase();
    name.starts_with("HF_") || name.starts_with("SSL_CERT_") || name.ends_with("_PROXY")
}

/// The cache that holds the real models.
pub fn model_cache() -> &'static Path {
    &MODEL_CACHE
}

/// A user's machine: a temporary folder with `home`, `tmp`, `data` and the working folder `work`.
pub struct Home {
    root: TempDir,
    is_offline: bool,
}

impl Home {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        for name in ["home", "tmp", "work"] {
            std::fs::create_dir(root.path().join(name)).unwrap();
        }
        Self { root, is_offline: true }
    }

    /// Without `--offline`, so that links are fetched. Its configuration must turn every outside service off.
    pub fn fetching(self) -> Self {
        Self { is_offline: false, ..self }
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// The place of a file in the working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join("work").join(name)
    }

    /// Writes a file in the working folder, so that commands can call it by `name`.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Prepares `assize --offline ARGS`, with no variable of the caller's.
    pub fn assize(&self, args: &[&str]) -> Run {
        let mut command = Command::new(BINARY);
        command
            .env_clear()
            .current_dir(self.path(""))
            .args(self.is_offline.then_some("--offline"))
            .args(args);
        for (name, folder) in [("HOME", "home"), ("TMPDIR", "tmp"), ("ASSIZE_DATA_DIR", "data")] {
            command.env(name, self.root().join(folder));
        }
        command.env("HF_HUB_CACHE", model_cache());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Run { command, stdin: Vec::new() }
    }

    /// Runs `assize --offline ARGS` to its end.
    pub fn run(&self, args: &[&str]) -> Outcome {
        self.assize(args).run()
    }

    /// Runs `assize --offline ARGS --json`, which must succeed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        self.run(&[args, &["--json"]].concat()).ok().json()
    }
}

/// A command that has not started yet.
pub struct Run {
    command: Command,
    stdin: Vec<u8>,
}

impl Run {
    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.command.env(name, value.into());
        self
    }

    pub fn stdin(mut self, text: impl AsRef<[u8]>) -> Self {
        self.stdin = text.as_ref().to_vec();
        self
    }

    /// The command itself, with all three streams piped.
    pub fn command(self) -> Command {
        self.command
    }

    pub fn run(mut self) -> Outcome {
        let mut child = self.command.spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // A command that refuses its input closes the pipe early.
        std::thread::spawn(move || input.write_all(&self.stdin).ok());
        child.wait_with_output().unwrap().into()
    }
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status; none after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\nstdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    /// Standard output, which must be exactly one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// The values of a JSON Lines text.
pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The files under a folder that hold a marker, which is given in lower case.
pub fn files_with(marker: &str, folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files_with(marker, &path));
        } else if String::from_utf8_lossy(&std::fs::read(&path).unwrap()).to_lowercase().contains(marker) {
            found.push(path);
        }
    }
    found.sort();
    found
}
