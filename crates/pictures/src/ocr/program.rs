//! Runs Tesseract. It is given only pixels that we wrote out ourselves, because it takes any file
//! that is not an image for a list of paths and addresses to open.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use assize_record::{Error, Result};
use image::GrayImage;
use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::Ocr;

const INSTALL: &str = "Install it with `sudo apt install tesseract-ocr tesseract-ocr-ita` on Debian or Ubuntu, \
    `brew install tesseract tesseract-lang` on macOS, or `winget install UB-Mannheim.TesseractOCR` on Windows, \
    and see that it is on the PATH. Or send the words as text.";

/// The program, known to run and to have a language.
pub(super) struct Tesseract<'a> {
    settings: &'a Ocr,
    folder: TempDir,
    /// Those that are both wanted and installed.
    pub languages: Vec<&'a str>,
    /// How to install the others.
    pub missing: Option<String>,
    detects_orientation: bool,
}

fn io_failed(error: io::Error) -> Error {
    let message = format!("OCR could not use the folder {}: {error}.", std::env::temp_dir().display());
    Error::io(message)
}

impl<'a> Tesseract<'a> {
    pub fn find(settings: &'a Ocr) -> Result<Self> {
        if settings.languages.is_empty() || settings.timeout_seconds == 0 {
            return Err(Error::config(
                "OCR needs at least one of `languages`, and `timeout_seconds` above 0.",
            ));
        }
        let folder = tempfile::tempdir().map_err(io_failed)?;
        let mut found =
            Self { settings, folder, languages: Vec::new(), missing: None, detects_orientation: false };
        let list = found.run(&["--list-langs"], found.deadline())?;
        let is_installed = |language: &&str| list.lines().any(|line| line.trim() == *language);
        let (languages, missing): (Vec<_>, Vec<_>) =
            settings.languages.iter().map(String::as_str).partition(is_installed);
        found.detects_orientation = is_installed(&"osd");
        found.languages = languages;
        found.missing = (!missing.is_empty()).then(|| {
            let packages: Vec<_> = missing.iter().map(|code| format!("tesseract-ocr-{}", code.replace('_', "-"))).collect();
            format!(
                "Tesseract lacks the data for {}, so such text may be misread. Add it with `sudo apt install {}` on \
                 Debian or Ubuntu, `brew install tesseract-lang` on macOS, or Tesseract's installer on Windows.",
                missing.join(" and "),
                packages.join(" ")
            )
        });
        if found.languages.is_empty() {
            Err(Error::config(found.missing.unwrap_or_default()))
        } else {
            Ok(found)
        }
    }

    /// When a page begun now must be done.
    pub fn deadline(&self) -> Instant {
        Instant::now() + Duration::from_secs(self.settings.timeout_seconds.into())
    }

    pub fn version(&self) -> Result<String> {
        Ok(self.run(&["--version"], self.deadline())?.lines().next().unwrap_or("tesseract").trim().to_owned())
    }

    /// The table of words. A sparse reading looks for them anywhere, and not in columns.
    pub fn words(&self, image: &GrayImage, is_sparse: bool, deadline: Instant) -> Result<String> {
        let (languages, mode) = (self.languages.join("+"), if is_sparse { "11" } else { "3" });
        self.look(image, &["-l", &languages, "--psm", mode, "-c", "tessedit_create_tsv=1"], deadline)
    }

    /// The clockwise quarter turns that seem to set the page upright. A short text gives no answer.
    pub fn turns(&self, image: &GrayImage, deadline: Instant) -> Option<u8> {
        let report = self
            .detects_orientation
            .then(|| self.look(image, &["-l", "osd", "--psm", "0"], deadline))?
            .ok()?;
        let degrees: u16 =
            report.lines().find_map(|line| line.strip_prefix("Rotate:"))?.trim().parse().ok()?;
        Some((degrees / 90 % 4) as u8)
    }

    fn look(&self, image: &GrayImage, options: &[&str], deadline: Instant) -> Result<String> {
        let path = self.folder.path().join("page.pgm");
        let mut file = File::create(&path).map_err(io_failed)?;
        let header = format!("P5\n{} {}\n255\n", image.width(), image.height());
        file.write_all(header.as_bytes()).and_then(|()| file.write_all(image)).map_err(io_failed)?;
        drop(file);
        self.run(&[&[path.to_string_lossy().as_ref(), "stdout"], options].concat(), deadline)
    }

    /// What it prints goes to files, which cannot fill up as pipes do.
    fn run(&self, arguments: &[&str], deadline: Instant) -> Result<String> {
        let [out, errors] = ["out", "errors"].map(|name| self.folder.path().join(name));
        let program = self.settings.program.display();
        let mut command = Command::new(&self.settings.program);
        // Its threads wait by spinning, which slows it badly on a busy machine.
        command.args(arguments).env("OMP_THREAD_LIMIT", "1").stdin(Stdio::null());
        command
            .stdout(File::create(&out).map_err(io_failed)?)
            .stderr(File::create(&errors).map_err(io_failed)?);
        let mut child = command.spawn().map_err(|error| {
            let cause = if error.kind() == ErrorKind::NotFound {
                "was not found".into()
            } else {
                format!("does not start ({error})")
            };
            Error::config(format!(
                "Reading the text in an image needs Tesseract, and `{program}` {cause}. {INSTALL}"
            ))
        })?;
        let Ok(Some(status)) = child.wait_timeout(deadline.saturating_duration_since(Instant::now())) else {
            // It may have ended by itself meanwhile.
            let _ = child.kill();
            let _ = child.wait();
            let message = format!(
                "Tesseract took over {} seconds on one page. Crop the image to its text, or raise OCR's `timeout_seconds`.",
                self.settings.timeout_seconds
            );
            return Err(Error::too_large(message));
        };
        let text = |path| {
            fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).map_err(io_failed)
        };
        if status.success() {
            return text(&out);
        }
        let said = crate::metadata::tidy(&text(&errors)?).unwrap_or_else(|| "it gave no reason".into());
        Err(Error::io(format!("`{program}` failed ({status}): {said}. Check how Tesseract is installed.")))
    }
}
