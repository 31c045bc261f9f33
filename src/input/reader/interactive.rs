//! Records from a pipe that pauses before its sample is complete.
//!
//! Its writer may be waiting for an answer, so records are handed out by what has come so far. But
//! the form is still decided by the whole sample, as for a file, and the pipe is then read from its
//! start again. A record that was handed out must come out the same, or else the reading fails.

use super::block::Block;
use crate::grid::AnyGrid;
use crate::input::cells::drawing::{Drawing, LineRole};
use crate::input::detect::trial::{Trial, Tried};
use crate::input::options::Format;
use crate::input::record::split::Sample;

pub const READ_OTHERWISE: &str = "this was answered while the pipe paused, but the lines after it \
    show that it must be read otherwise; read the input from a file";

/// How many of the sample's first records further text is not expected to change.
pub fn settled(trial: &Trial, sample: Sample<'_>) -> usize {
    let Some(last_whole) = trial
        .records
        .iter()
        .rposition(|record| record.parsed.is_some())
    else {
        return 0;
    };
    let first_whole = trial.records.iter().find(|record| record.parsed.is_some());
    let is_markup = sample.text.trim_ascii_start().starts_with(b"<");
    let is_inside_document = is_markup
        || has_open_bracket(
            sample.text,
            first_whole.map_or(0, |record| record.span.bytes.end),
        );
    let is_no_row = |record: &&Tried| {
        let line = &sample.text[record.span.bytes.clone()];
        let role = Drawing::of([line].into_iter(), &trial.form.notation).read(line);
        !matches!(role, LineRole::Digits(_) | LineRole::Rule)
    };
    match trial.form.format {
        Format::JsonLines | Format::Sql => trial.records.len(),
        _ if is_inside_document => 0,
        // A malformed line may be the first row of a grid.
        Format::Lines => {
            last_whole
                + trial.records[last_whole..]
                    .iter()
                    .take_while(is_no_row)
                    .count()
                    .max(1)
        }
        // A malformed item may be a field of the first of several lines.
        Format::Arrays if trial.whole() < trial.records.len() => 0,
        _ => trial.records.len(),
    }
}

/// Whether a bracket that opens before `end` is still open. One that opens after the first record is
/// rather part of a damaged line.
fn has_open_bracket(text: &[u8], end: usize) -> bool {
    let mut open = Vec::new();
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'[' | b'{' => open.push(at),
            b']' | b'}' => open.truncate(open.len().saturating_sub(1)),
            _ => {}
        }
    }
    open.first().is_some_and(|&at| at < end)
}

/// What a job was told of a record. The words for its damage may still change.
#[derive(PartialEq, Eq)]
struct AnsweredRecord {
    line: u64,
    grid: Option<AnyGrid>,
    solution: Option<Option<AnyGrid>>,
}

impl AnsweredRecord {
    fn of(block: &Block, index: usize) -> Self {
        let decoded = block.decode(index).ok();
        let solution = decoded
            .as_ref()
            .and_then(|decoded| decoded.solution.as_deref());
        Self {
            line: block.line(index),
            solution: solution.map(|solution| solution.clone().ok()),
            grid: decoded.map(|decoded| decoded.grid),
        }
    }
}

/// The records that were handed out before the form was decided.
#[derive(Default)]
pub struct Answered(Vec<AnsweredRecord>);

impl Answered {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Takes from the block the records that were handed out before. Fails with the line of one
    /// that now reads otherwise.
    pub fn remove_from(&self, block: &mut Block) -> Result<(), u64> {
        let mut known = 0;
        while known < block.len()
            && let Some(answer) = self.0.get(block.ordinal(known) as usize)
        {
            if *answer != AnsweredRecord::of(block, known) {
                return Err(answer.line);
            }
            known += 1;
        }
        block.spans.drain(..known);
        Ok(())
    }

    pub fn add(&mut self, block: &Block) {
        self.0
            .extend((0..block.len()).map(|index| AnsweredRecord::of(block, index)));
    }

    /// The line of the first record that an input with only so many has lost.
    pub fn first_beyond(&self, records: u64) -> Option<u64> {
        self.0.get(records as usize).map(|answer| answer.line)
    }
}
