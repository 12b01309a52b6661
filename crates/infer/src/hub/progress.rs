//! Telling the user about a download.

/// A step of one model's download. A download that fails ends with its error, and no `Finished`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Download {
    /// It is about to begin.
    Started {
        /// The model's name on the hub.
        model: String,
        /// The size of all its files.
        bytes: u64,
        /// How much of that is on disk from before.
        already: u64,
    },
    /// More has arrived.
    Advanced {
        /// The model's name on the hub.
        model: String,
        /// How much is on disk, with what was there before. It falls when a file must start again.
        done: u64,
    },
    /// All its files are in place and checked.
    Finished {
        /// The model's name on the hub.
        model: String,
    },
}

pub type Listener = dyn Fn(Download) + Send + Sync;

/// The least progress that is worth an event.
const STEP: u64 = 1 << 20;

/// Says nothing until bytes are on their way, so a hub that cannot be reached announces no download.
pub struct Progress<'a> {
    listener: &'a Listener,
    model: &'a str,
    bytes: u64,
    on_disk: Vec<u64>,
    told: Option<u64>,
}

impl<'a> Progress<'a> {
    pub fn new(listener: &'a Listener, model: &'a str, bytes: u64, on_disk: Vec<u64>) -> Self {
        Self { listener, model, bytes, on_disk, told: None }
    }

    /// Notes that `length` bytes of file number `file` are on disk.
    pub fn reach(&mut self, file: usize, length: u64) {
        let told = self.told.unwrap_or_else(|| {
            let already = self.on_disk.iter().sum();
            (self.listener)(Download::Started { model: self.model.to_owned(), bytes: self.bytes, already });
            already
        });
        self.on_disk[file] = length;
        let done: u64 = self.on_disk.iter().sum();
        let due = done.abs_diff(told) >= STEP || (done == self.bytes && done != told);
        if due {
            (self.listener)(Download::Advanced { model: self.model.to_owned(), done });
        }
        self.told = Some(if due { done } else { told });
    }

    /// Notes a file as whole, which alone is no reason to announce a download.
    pub fn complete(&mut self, file: usize, size: u64) {
        if self.told.is_some() { self.reach(file, size) } else { self.on_disk[file] = size }
    }

    pub fn finish(self) {
        if self.told.is_some() {
            (self.listener)(Download::Finished { model: self.model.to_owned() });
        }
    }
}
