//! One puzzle a line, anywhere among other fields.

use super::cells::is_full;
use super::form::{Decode, Form, Frame, Record, Sample};
use super::line_split::{LineSplitter, is_comment, trimmed};
use super::one_line;
use std::sync::Arc;

struct Lines {
    has_solutions: bool,
}

pub fn form(sample: Sample<'_>) -> Form {
    let lines = sample
        .lines()
        .filter(|line| !is_comment(trimmed(line)))
        .take(64);
    let records: Vec<_> = lines
        .filter_map(|line| one_line::decode(line, false).ok())
        .collect();
    let with_solution = records
        .iter()
        .filter(|record| record.solution.is_some() && !is_full(&record.grid))
        .count();
    let has_solutions = with_solution > 0 && with_solution * 2 >= records.len();
    Form {
        description: format!(
            "one puzzle a line{}",
            if has_solutions {
                ", with solutions"
            } else {
                ""
            }
        ),
        splitter: Box::new(LineSplitter::default()),
        decoder: Arc::new(Lines { has_solutions }),
        frame: Frame::lines(b""),
    }
}

impl Decode for Lines {
    fn decode(&self, text: &[u8]) -> Result<Record, String> {
        one_line::decode(text, self.has_solutions)
    }

    fn is_plain(&self) -> bool {
        !self.has_solutions
    }
}
