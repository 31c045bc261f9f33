//! One puzzle a line, anywhere among other fields.

use super::cause::Cause;
use super::form::{Decode, Form, Frame, Parsed};
use super::line_split::LineSplitter;
use super::notation::{Notation, is_full};
use super::one_line::{self, Solutions};
use super::options::Format;
use super::programs;
use super::sample::Sample;
use super::text::{is_comment, trimmed};
use std::sync::Arc;

const LINES_TO_JUDGE: usize = 64;

struct LineDecoder {
    solutions: Solutions,
    notation: Notation,
}

pub fn form(sample: Sample<'_>, notation: &Notation) -> Form {
    let lines: Vec<_> = sample
        .lines()
        .filter(|line| !is_comment(trimmed(line)))
        .take(LINES_TO_JUDGE)
        .collect();
    let solutions = solutions_in(&lines, notation);
    let program = lines.iter().find_map(|line| programs::find(line));
    let description = match (solutions, program) {
        (Solutions::Expected, _) => "one puzzle a line, with solutions",
        (Solutions::Optional, Some(program)) => program.form(),
        (Solutions::Optional, None) => "one puzzle a line",
    };
    Form {
        format: Format::Lines,
        description: description.into(),
        splitter: Box::new(LineSplitter::for_puzzles(notation)),
        decoder: Arc::new(LineDecoder {
            solutions,
            notation: *notation,
        }),
        frame: Frame::lines(),
    }
}

/// Solutions are expected if at least half of the first records have one.
fn solutions_in(lines: &[&[u8]], notation: &Notation) -> Solutions {
    let records: Vec<_> = lines
        .iter()
        .filter_map(|line| one_line::decode(line, Solutions::Optional, notation).ok())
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
        one_line::decode(text, self.solutions, &self.notation)
    }

    fn is_plain(&self) -> bool {
        self.solutions == Solutions::Optional && self.notation.is_nine()
    }

    fn expects_solutions(&self) -> bool {
        self.solutions == Solutions::Expected
    }
}
