//! All that is decided once for an input: its form, and the kind of its puzzles.

use super::cause::Cause;
use super::form::Form;
use super::notation::Notation;
use super::options::{Format, ReadOptions};
use super::programs::{self, Program};
use super::sample::Sample;
use super::trial::Trial;
use super::{detect, interactive, lines, size};
use crate::grid::PuzzleKind;

pub struct Plan {
    pub form: Form,
    pub kind: PuzzleKind,
    pub notation: Notation,
    /// Whether a record may have candidates, even if none has yet.
    pub allows_candidates: bool,
    /// The records of the sample that are not malformed.
    pub whole: usize,
    /// The first records of the sample, which further text is not expected to change.
    pub settled: usize,
}

impl Plan {
    pub fn of(sample: Sample<'_>, options: &ReadOptions) -> Result<Self, Cause> {
        let size::Attempt { notation, trial } = size::find(sample, options)?;
        let trial = trial?;
        // A trial uses up its form's splitter, so the form is made again.
        let form = detect::form_in(trial.format, sample, options, &notation)?;
        Ok(Self::with(form, &trial, sample, &notation))
    }

    /// For a sample that a failure has cut short, which is no ground for a refusal.
    pub fn of_lines(sample: Sample<'_>) -> Self {
        let notation = Notation::nine();
        let trial = Trial::of(lines::form(sample, &notation), sample);
        Self::with(lines::form(sample, &notation), &trial, sample, &notation)
    }

    fn with(mut form: Form, trial: &Trial, sample: Sample<'_>, notation: &Notation) -> Self {
        let has_candidates = trial
            .grids()
            .any(|grid| grid.kind() == PuzzleKind::Pencilmarks);
        let kind = if has_candidates {
            PuzzleKind::Pencilmarks
        } else {
            PuzzleKind::Givens(notation.shape())
        };
        if kind != PuzzleKind::NINE {
            form.description += &format!(", {kind}");
        }
        if let Some(remark) = notation.remark() {
            form.description += &format!(", {remark}");
        }
        let is_hodoku = |line| programs::find(line) == Some(Program::Hodoku);
        let is_library = form.format == Format::Lines && sample.lines().any(is_hodoku);
        Self {
            form,
            kind,
            notation: *notation,
            allows_candidates: has_candidates || is_library,
            whole: trial.whole(),
            settled: interactive::settled(trial, sample, notation),
        }
    }
}
