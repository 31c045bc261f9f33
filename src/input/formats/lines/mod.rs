//! One puzzle a line, anywhere among other fields.

use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::grid::{Parsed, is_full};
use crate::input::cells::one_line::{self, Solutions};
use crate::input::cells::programs::{self, ProgramLine};
use crate::input::options::Format;
use crate::input::record::form::{Decode, Form, InputFormat, Likelihood, Probe, ReadAs};
use crate::input::record::line_split::{LineRules, LineSplitter};
use crate::input::text::{is_comment, trimmed};

const LINES_TO_JUDGE: usize = 64;

#[derive(Clone)]
pub struct PuzzleLines;

impl LineRules for PuzzleLines {}

impl InputFormat for PuzzleLines {
    fn choice(&self) -> Format {
        Format::Lines
    }

    fn recognise(&self, _: Probe<'_>) -> Likelihood {
        Likelihood::Possible
    }

    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        let Probe {
            sample,
            wanted,
            notation,
        } = probe;
        let lines = sample.lines().filter(|line| !is_comment(trimmed(line)));
        let lines: Vec<_> = lines.take(LINES_TO_JUDGE).collect();
        let solutions = solutions_in(&lines, notation);
        let program = lines.iter().find_map(|line| programs::find(line));
        let description = match (solutions, program) {
            (Solutions::Expected, _) => "one puzzle a line, with solutions",
            (Solutions::Optional, Some(program)) => program.form(),
            (Solutions::Optional, None) => "one puzzle a line",
        };
        let splitter = LineSplitter::new(Self, wanted, notation);
        let decoder = LineDecoder {
            solutions,
            notation: *notation,
        };
        Ok(ReadAs::from(Form {
            is_plain: solutions == Solutions::Optional && notation.is_nine(),
            expects_solutions: solutions == Solutions::Expected,
            // A library may have its first deleted candidates anywhere.
            allows_candidates: program == Some(ProgramLine::Hodoku),
            ..Form::new(Format::Lines, description, notation, splitter, decoder)
        }))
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

struct LineDecoder {
    solutions: Solutions,
    notation: Notation,
}

impl Decode for LineDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        one_line::decode(text, self.solutions, &self.notation)
    }
}
