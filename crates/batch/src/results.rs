//! The rows and what has been found for them so far.

use std::io;

use assize_record::Error;

use crate::{
    Finding, Tally,
    input::Input,
    journal::{Entry, Journal, Key},
    output::Layout,
};

pub struct Results {
    pub input: Input,
    pub layout: Layout,
    pub tally: Tally,
    journal: Journal,
    entries: Vec<Option<Entry>>,
    /// One past the last row that is finished.
    reach: usize,
}

impl Results {
    pub fn new(input: Input, layout: Layout, journal: Journal) -> Self {
        Self { entries: vec![None; input.len()], input, layout, journal, tally: Tally::default(), reach: 0 }
    }

    /// Takes over a result of an earlier run.
    pub fn reuse(&mut self, index: usize, entry: Entry) -> io::Result<()> {
        let findings = self.journal.get(entry)?;
        self.tally.reused += 1;
        self.note(index, entry, &findings);
        Ok(())
    }

    /// Stores a new result, and gives its error if the row failed.
    pub fn add(&mut self, index: usize, key: Option<Key>, findings: &[Finding]) -> io::Result<Option<Error>> {
        let failure = findings.iter().find_map(Finding::failure);
        let entry = self.journal.add(key.filter(|_| failure.is_none()), findings)?;
        self.tally.failed += usize::from(failure.is_some());
        self.note(index, entry, findings);
        Ok(failure)
    }

    pub fn is_done(&self, index: usize) -> bool {
        self.entries.get(index).is_some_and(Option::is_some)
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// None yet for a row that is not finished.
    pub fn findings(&mut self, index: usize) -> io::Result<Vec<Finding>> {
        self.entries[index].map_or(Ok(Vec::new()), |entry| self.journal.get(entry))
    }

    /// Whether a later run would have both rows to reuse and rows to judge.
    pub fn is_worth_resuming(&self) -> bool {
        (1..self.entries.len()).contains(&(self.tally.rows - self.tally.failed))
    }

    fn note(&mut self, index: usize, entry: Entry, findings: &[Finding]) {
        self.entries[index] = Some(entry);
        self.reach = self.reach.max(index + 1);
        self.tally.rows += 1;
        for finding in findings {
            self.layout.admit(finding, &self.input);
            if let Some(verdict) = finding.text("verdict") {
                *self.tally.verdicts.entry(verdict.to_owned()).or_default() += 1;
            }
        }
    }
}
