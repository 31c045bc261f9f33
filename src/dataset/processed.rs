//! The account that a job gives of the records that it went through.

use super::collection::Totals;
use crate::first_few::FirstFew;
use crate::input::{Reading, Skipped};
use crate::text::located;

/// What a job that converts, sorts out or scores records has read, and what was wrong with them.
#[derive(Clone, Debug, Default)]
pub struct Processed {
    pub(crate) totals: Totals,
    records: u64,
    malformed: u64,
    shortfalls: u64,
    pub(crate) remarks: FirstFew<String, 10>,
}

impl Processed {
    /// How each input, or each member of an archive, was read.
    pub fn readings(&self) -> &[Reading] {
        self.totals.readings()
    }

    /// The members of archives that hold no puzzles.
    pub fn skipped(&self) -> &[Skipped] {
        self.totals.skipped()
    }

    /// The number of records, malformed ones included.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// The number of records that could not be read. None of them was written as a puzzle.
    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    /// Whether every record was read, and could be given all that was asked for.
    pub fn is_clean(&self) -> bool {
        self.malformed == 0 && self.shortfalls == 0
    }

    /// The first ten things that were wrong with a record or worth a word, as `input:line: what`.
    pub fn remarks(&self) -> &[String] {
        self.remarks.kept()
    }

    pub(super) fn count(&mut self, input: &str, line: u64, fault: Option<&String>) {
        self.records += 1;
        if let Some(cause) = fault {
            self.malformed += 1;
            self.remark(input, line, &format!("malformed: {cause}"));
        }
    }

    pub(crate) fn remark(&mut self, input: &str, line: u64, what: &str) {
        self.remarks.push_with(|| located(input, line, what));
    }

    /// Notes that a record could not be given something that was asked for.
    pub(crate) fn fall_short(&mut self, input: &str, line: u64, what: &str) {
        self.shortfalls += 1;
        self.remark(input, line, what);
    }

    pub(super) fn append(&mut self, later: Self) {
        self.records += later.records;
        self.malformed += later.malformed;
        self.shortfalls += later.shortfalls;
        self.remarks.append(later.remarks);
    }

    /// Puts the account of inputs that were read first before this one, but not their records.
    pub(crate) fn follow(&mut self, mut earlier: Self) {
        earlier.records = 0;
        earlier.shortfalls += std::mem::take(&mut earlier.malformed);
        earlier.totals.readings.append(&mut self.totals.readings);
        earlier.totals.skipped.append(&mut self.totals.skipped);
        earlier.append(std::mem::take(self));
        *self = earlier;
    }
}
