//! Bringing one file into the cache: locked, resumed and checked.

use std::{fs::TryLockError, path::PathBuf, time::Duration};

use tokio::{fs, io::AsyncWriteExt};

use super::{
    blocking,
    cache::{Entry, Repository, size_of_file},
    progress::Progress,
    remote::{Failure, Remote},
};

/// How many attempts may end without getting further than an earlier one.
const STALLS: u32 = 3;

pub struct Transfer<'a, 'p> {
    pub remote: &'a Remote,
    pub repository: &'a Repository,
    pub commit: &'a str,
    pub entry: &'a Entry,
    /// The file's number in `progress`.
    pub number: usize,
    pub progress: &'a mut Progress<'p>,
}

impl Transfer<'_, '_> {
    pub async fn run(mut self) -> Result<(), Failure> {
        let _lock = self.lock().await?;
        // Another process may have done the work meanwhile.
        if !self.holds(self.repository.snapshot(self.commit).join(self.entry.name)).await {
            let blob = self.repository.blob(&self.entry.digest);
            if !self.holds(blob.clone()).await {
                self.download().await?;
                fs::rename(self.partial(), blob).await?;
            }
            self.repository.link(self.commit, self.entry)?;
        }
        self.progress.complete(self.number, self.entry.size);
        Ok(())
    }

    /// Polls, so that waiting can be cancelled and can show the other process's progress.
    async fn lock(&mut self) -> Result<std::fs::File, Failure> {
        let file = self.repository.lock_file(&self.entry.digest)?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
            if let length @ 1.. = size_of_file(&self.partial()) {
                self.progress.reach(self.number, length.min(self.entry.size));
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }

    /// Leaves the whole, checked file under its partial name.
    async fn download(&mut self) -> Result<(), Failure> {
        // The first try may build on bad bytes from an earlier run. The second starts from nothing.
        for _ in 0..2 {
            self.fill().await?;
            if self.holds(self.partial()).await {
                return Ok(());
            }
            fs::remove_file(self.partial()).await?;
        }
        Err(Failure::Mismatch { file: self.entry.name })
    }

    /// Goes on after a broken connection for as long as that gets further.
    async fn fill(&mut self) -> Result<(), Failure> {
        let (mut furthest, mut stalls) = (size_of_file(&self.partial()), 0);
        loop {
            let outcome = self.receive().await;
            let length = size_of_file(&self.partial());
            stalls += u32::from(length <= furthest);
            furthest = furthest.max(length);
            match outcome {
                Ok(()) if length >= self.entry.size || stalls >= STALLS => return Ok(()),
                Ok(()) => {}
                Err(Failure::Net(assize_net::Error::Broken { .. })) if stalls < STALLS => {}
                Err(failure) => return Err(failure),
            }
        }
    }

    /// One request, for whatever the partial file lacks.
    async fn receive(&mut self) -> Result<(), Failure> {
        let (name, size) = (self.entry.name, self.entry.size);
        let mut length = size_of_file(&self.partial());
        if length > 0 && length >= size {
            return Ok(());
        }
        let mut reply = self.remote.open(&self.repository.name, self.commit, name, length).await?;
        let continues =
            reply.header("content-range").is_some_and(|range| range.starts_with(&format!("bytes {length}-")));
        match reply.status {
            206 if continues => {}
            200 => length = 0,
            206 | 416 => return Ok(fs::write(self.partial(), []).await?),
            status => return Err(Failure::Status { file: name, status }),
        }

        let mut options = fs::File::options();
        let mut file = options
            .create(true)
            .write(true)
            .append(length > 0)
            .truncate(length == 0)
            .open(self.partial())
            .await?;
        self.progress.reach(self.number, length);
        // Past its size a file is certainly wrong, so a reply without end cannot fill the disk.
        while length <= size
            && let Some(chunk) = reply.chunk().await?
        {
            file.write_all(&chunk).await?;
            // No write may be pending when the connection breaks, for the next request measures the file.
            file.flush().await?;
            length += chunk.len() as u64;
            self.progress.reach(self.number, length.min(size));
        }
        Ok(file.sync_all().await?)
    }

    async fn holds(&self, path: PathBuf) -> bool {
        let (repository, entry) = (self.repository.clone(), self.entry.clone());
        blocking(move || size_of_file(&path) == entry.size && repository.verify(&path, &entry.digest)).await
    }

    fn partial(&self) -> PathBuf {
        self.repository.partial(&self.entry.digest)
    }
}
