//! A file of records in their frame.

use super::file::Output;
use crate::error::Result;
use crate::input::Frame;

/// The text of some records that follow each other, as a worker makes it.
#[derive(Default)]
pub struct RecordTexts {
    bytes: Vec<u8>,
    /// Where each record ends.
    ends: Vec<usize>,
}

impl RecordTexts {
    /// Adds the record that `write` appends, which has no line end after it.
    pub fn push<T>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        let result = write(&mut self.bytes);
        self.ends.push(self.bytes.len());
        result
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts
            .zip(&self.ends)
            .map(|(start, &end)| &self.bytes[start..end])
    }
}

pub struct RecordFile {
    out: Output,
    frame: Option<Frame>,
    records: u64,
    unwritten: Vec<u8>,
}

impl RecordFile {
    pub fn new(out: Output, frame: &Frame) -> Result<Self> {
        let mut file = Self::without_frame(out);
        file.begin(frame)?;
        Ok(file)
    }

    /// For a job that will know the frame only with its first records.
    pub fn without_frame(out: Output) -> Self {
        Self {
            out,
            frame: None,
            records: 0,
            unwritten: Vec::new(),
        }
    }

    /// Takes this frame, unless it has one.
    pub fn begin(&mut self, frame: &Frame) -> Result<()> {
        if self.frame.is_some() {
            return Ok(());
        }
        self.frame = Some(frame.clone());
        self.out.write_frame(&frame.start)
    }

    /// What follows each record, and what comes before the next. A line ends as soon as it can.
    fn separators(&self) -> (&'static str, &'static str) {
        match self.frame.as_ref().map_or("\n", |frame| frame.between) {
            between if between.starts_with('\n') => between.split_at(1),
            between => ("", between),
        }
    }

    /// Takes a record, which is written by the next [`flush`](Self::flush).
    pub fn add(&mut self, record: &[u8]) {
        let (after_each, before_next) = self.separators();
        if self.records > 0 {
            self.unwritten.extend_from_slice(before_next.as_bytes());
        }
        self.unwritten.extend_from_slice(record);
        self.unwritten.extend_from_slice(after_each.as_bytes());
        self.records += 1;
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = self.out.write_rows(&self.unwritten);
        self.unwritten.clear();
        written
    }

    pub fn write_all(&mut self, records: &RecordTexts) -> Result<()> {
        records.iter().for_each(|record| self.add(record));
        self.flush()
    }

    pub fn records(&self) -> u64 {
        self.records
    }

    /// Ends the file of a job that had this result. Even after a failure, the records so far make
    /// a whole file of their form.
    pub fn close(mut self, result: Result<()>) -> Result<()> {
        let (after_each, _) = self.separators();
        let mut end = self.frame.take().map_or(String::new(), |frame| frame.end);
        if self.records > 0 && after_each.is_empty() {
            end.insert(0, '\n');
        }
        let ended = self
            .flush()
            .and_then(|()| self.out.write_frame(end.as_bytes()));
        self.out.close(result.and(ended))
    }
}
