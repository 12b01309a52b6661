//! A server that is one classroom's.

use assize_record::{Error, ErrorCode, Result};

use crate::Service;

impl Service {
    /// Refuses everybody, the operator too, what a classroom does not have.
    pub fn outside_classroom(&self, what: &str) -> Result<()> {
        match self.parts.settings.classroom {
            true => Err(Error::new(ErrorCode::Forbidden, format!("{what} is turned off in a classroom."))),
            false => Ok(()),
        }
    }
}
