//! Which database the commands use: SQLite in the data folder, or PostgreSQL where an address is set.

use std::path::PathBuf;

use assize_evidence::Library;
use assize_record::{Error, ErrorCode, Result};
use assize_store::Location;

use crate::app::App;

impl App {
    /// A new one is open to its owner alone.
    pub fn make_data_dir(&self) -> Result<PathBuf> {
        let folder = self.config.data_dir()?;
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map_err(|error| {
            let message = format!(
                "cannot make the data folder {} ({error}); choose another with --data-dir",
                folder.display()
            );
            Error::new(ErrorCode::Storage, message)
        })?;
        Ok(folder)
    }

    pub fn sqlite_file(&self) -> Result<PathBuf> {
        Ok(self.config.data_dir()?.join(Library::DATABASE))
    }

    /// The database that the configuration names.
    pub fn named_database(&self) -> Result<Location> {
        match &self.config.database_url {
            None => self.sqlite_file().map(Location::Sqlite),
            Some(address) if self.net.is_offline() && !address.is_on_this_machine() => {
                Err(Error::config(format!(
                    "the database {address} is on another machine, and offline nothing leaves this one; leave out \
                     --offline, or unset database_url"
                )))
            }
            Some(address) => Ok(Location::Postgres(address.clone())),
        }
    }

    /// The database to use. A new one is refused beside data that has yet to move, since using it would bar the move.
    pub async fn database(&self) -> Result<Location> {
        let (database, file) = (self.named_database()?, self.sqlite_file()?);
        if self.config.database_url.is_some() && file.exists() && database.examine().await?.is_none() {
            let message = format!(
                "the database {database} is new, and this install's data is still in {}; run `assize admin move`, or \
                 choose another folder with --data-dir to start afresh",
                file.display()
            );
            return Err(Error::config(message));
        }
        Ok(database)
    }

    /// The library, which is created if need be.
    pub async fn open_library(&self) -> Result<Library> {
        let database = self.database().await?;
        let library = Library::open_at(&database, &self.make_data_dir()?).await?;
        database.hide();
        Ok(library)
    }

    /// The library, if there is one. No SQLite database is created.
    pub async fn library(&self) -> Result<Option<Library>> {
        let library = match self.config.database_url {
            Some(_) => Some(self.open_library().await?),
            None => Library::open_existing(self.config.data_dir()?).await?,
        };
        Ok(library.map(|library| self.equip(library)))
    }
}
