//! One puzzle a line, anywhere among other fields.

use super::cause::Cause;
use super::cells::is_full;
use super::form::{Decode, Form, Frame, Parsed};
use super::line_split::LineSplitter;
use super::one_line::{self, Solutions};
use super::sample::Sample;
use super::text::{is_comment, trimmed};
use std::sync::Arc;

const LINES_TO_JUDGE: usize = 64;

struct LineDecoder {
    solutions: Solutions,
}

pub fn form(sample: Sample<'_>) -> Form {
    let solutions = solutions_in(sample);
    let description = match solutions {
        Solutions::Expected => "one puzzle a line, with solutions",
        Solutions::Optional => "one puzzle a line",
    };
    Form {
        description: description.into(),
        splitter: Box::new(LineSplitter::for_puzzles()),
        decoder: Arc::new(LineDecoder { solutions }),
        frame: Frame::lines(),
    }
}

/// Solutions are expected if at least half of the first records have one.
fn solutions_in(sample: Sample<'_>) -> Solutions {
    let records: Vec<_> = sample
        .lines()
        .filter(|line| !is_comment(trimmed(line)))
        .take(LINES_TO_JUDGE)
        .filter_map(|line| one_line::decode(line, Solutions::Optional).ok())
        .collect();
    let with_solution = records
        .iter()
        .filter(|record| record.solution.is_some() && !is_full(&record.grid))
        .count();
    if with_solution > 0 && with_solution * 2 >= records.len() {
        Solutions::Expected
    } else {
        Solutions::Optional
    }
}

impl Decode for LineDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        one_line::decode(text, self.solutions)
    }

    fn is_plain(&self) -> bool {
        self.solutions == Solutions::Optional
    }
}
