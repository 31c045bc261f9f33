//! Chooses the format of an input.

use super::trial::{Trial, TrialOutcome};
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::formats::{FORMATS, REWRITTEN};
use crate::input::options::{Format, Wanted};
use crate::input::record::form::{InputFormat, Likelihood, Probe, ReadAs};
use crate::input::record::split::Sample;

/// The first format that is certain of the sample wins. Failing that, it is the one that finds the
/// most puzzles in it. Only those that `is_allowed` are asked.
pub fn detect(
    probe: Probe<'_>,
    is_allowed: impl Fn(&dyn InputFormat) -> bool,
) -> Result<TrialOutcome, Cause> {
    let allowed = || FORMATS.into_iter().filter(|format| is_allowed(*format));
    let mut possible = Vec::new();
    for format in allowed() {
        match format.recognise(probe) {
            Likelihood::Certain => return try_format(format, probe),
            Likelihood::Undecided => return Ok(TrialOutcome::NeedsMore),
            Likelihood::Possible => possible.push(format),
            Likelihood::No => {}
        }
    }
    if possible.is_empty() {
        // The user has named a format, which must then do its best.
        possible.extend(allowed().next_back());
    }
    let outcomes = possible
        .into_iter()
        .rev()
        .map(|format| try_format(format, probe));
    let best = outcomes.max_by_key(|outcome| match outcome {
        Ok(TrialOutcome::Read(trial)) => trial.puzzles_found(),
        _ => (0, 0),
    });
    best.unwrap_or_else(|| Err("no format can read it".into()))
}

fn try_format(format: &dyn InputFormat, probe: Probe<'_>) -> Result<TrialOutcome, Cause> {
    Ok(match format.open(probe)? {
        ReadAs::Records(form) => TrialOutcome::Read(Box::new(Trial::of(*form, probe.sample))),
        ReadAs::Json(rewrite) => TrialOutcome::Rewrite(rewrite),
    })
}

/// Which formats an input may have.
#[derive(Clone, Copy)]
pub enum FormatChoice {
    /// As the user has asked.
    Asked(Format),
    /// It has been rewritten as JSON.
    Rewritten,
}

impl FormatChoice {
    /// How the sample reads as 9x9 puzzles, whatever it holds.
    pub fn trial_of_nine(self, sample: Sample<'_>) -> Result<Trial, Cause> {
        let (wanted, notation) = (&Wanted::default(), &Notation::nine());
        match self.detect(Probe {
            sample,
            wanted,
            notation,
        })? {
            TrialOutcome::Read(trial) => Ok(*trial),
            _ => Err("it holds no puzzle".into()),
        }
    }

    pub fn detect(self, probe: Probe<'_>) -> Result<TrialOutcome, Cause> {
        let only = |choices: &[Format]| detect(probe, |format| choices.contains(&format.choice()));
        match self {
            Self::Rewritten => try_format(REWRITTEN, probe),
            Self::Asked(Format::Auto) => detect(probe, |_| true),
            // A spreadsheet's cells need not be the columns of a table: they may draw a grid.
            Self::Asked(Format::Csv) if !probe.wanted.is_any() => {
                only(&[Format::Csv]).or_else(|cause| {
                    let as_text = only(&[Format::Grids, Format::Lines]).ok();
                    as_text
                        .filter(|it| matches!(it, TrialOutcome::Read(trial) if trial.whole() > 0))
                        .ok_or(cause)
                })
            }
            Self::Asked(format) => only(&[format]),
        }
    }
}
