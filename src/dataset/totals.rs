//! What a job has done.

use super::accuracy::Accuracy;
use crate::first_few::FirstFew;
use crate::input::{Reading, Skipped};
use crate::solver::Counts;
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

/// What a job on a [`Collection`](super::Collection) has done. It displays as the summary that the
/// command prints.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub(super) readings: Vec<Reading>,
    /// The names of the inputs that are one puzzle, of whose reading there is nothing to say.
    pub(super) lone_puzzles: HashSet<String>,
    pub(super) skipped: Vec<Skipped>,
    pub(super) read: u64,
    pub(super) counts: Counts,
    pub(super) malformed: u64,
    /// The records that are not what the job hoped for, or lack something that was asked for.
    pub(super) failures: u64,
    pub(super) remarks: FirstFew<String, 10>,
    pub(super) files: Vec<(PathBuf, u64)>,
    pub(super) repeats: u64,
    pub(super) held: u64,
    pub(super) accuracy: Accuracy,
    pub(super) accuracy_by_clues: BTreeMap<usize, Accuracy>,
    pub(super) accuracy_by_group: Vec<(String, Accuracy)>,
    /// The job's own words, which stand before and after those that all jobs share.
    pub(super) opening: String,
    pub(super) conclusion: Vec<String>,
}

impl Totals {
    /// How each input, or each member of an archive, was read.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// The members of archives that hold no puzzles.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The number of records that were read, malformed ones included.
    pub fn records_read(&self) -> u64 {
        self.read
    }

    /// The number that could not be read. None of them was written as a puzzle.
    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    /// The records by their status, after solving, checking or rating.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Whether the job found nothing wrong. If it did, the command's exit status is 1.
    pub fn is_clean(&self) -> bool {
        self.malformed == 0 && self.failures == 0
    }

    /// The first ten things that were wrong with a record or worth a word, as `input:line: what`.
    pub fn remarks(&self) -> &[String] {
        self.remarks.kept()
    }

    /// The number of records that converting, deduping or splitting wrote.
    pub fn records(&self) -> u64 {
        self.files().map(|(_, records)| records).sum()
    }

    /// Each file with its number of them: the one target, or the parts of a split in their order.
    pub fn files(&self) -> impl Iterator<Item = (&Path, u64)> {
        self.files.iter().map(|(path, records)| (&**path, *records))
    }

    /// The records that were dropped because they repeat an earlier one.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    /// The records that were dropped because another input holds them.
    pub fn held(&self) -> u64 {
        self.held
    }

    /// That of the answers that were scored.
    pub fn accuracy(&self) -> Accuracy {
        self.accuracy
    }

    /// The same for each number of clues.
    pub fn accuracy_by_clues(&self) -> &BTreeMap<usize, Accuracy> {
        &self.accuracy_by_clues
    }

    /// The same for each value of [a column](super::Answers::group_by), in order.
    pub fn accuracy_by_group(&self) -> &[(String, Accuracy)] {
        &self.accuracy_by_group
    }

    /// Adds what a worker has found in the next records.
    pub(super) fn append(&mut self, later: Self) {
        self.read += later.read;
        self.counts += later.counts;
        self.malformed += later.malformed;
        self.failures += later.failures;
        self.remarks.append(later.remarks);
    }

    /// Adds what was found in inputs that the job's own are held against, but not their records.
    pub(super) fn append_other_inputs(&mut self, other: Self) {
        self.failures += other.failures + other.malformed;
        self.remarks.append(other.remarks);
        self.readings.extend(other.readings);
        self.skipped.extend(other.skipped);
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.read == 0 && self.conclusion.is_empty() {
            return Ok(());
        }
        let is_news = |it: &&Reading| it.records > 0 && !self.lone_puzzles.contains(it.name());
        let readings = self.readings.iter().filter(is_news).map(Reading::to_string);
        let skipped = self.skipped.iter().map(Skipped::to_string);
        let remarks = self.remarks.lines(String::clone);
        f.write_str(&self.opening)?;
        for line in readings
            .chain(skipped)
            .chain(remarks)
            .chain(self.conclusion.clone())
        {
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
