//! Settles the size of an input's puzzles, their symbols and their boxes.
//!
//! The census suggests a size from the counts of cells, or rarely several. The grids that the sample
//! then gives show whether 0 is a digit, and which way the boxes lie.

use super::format::FormatChoice;
use super::refusals;
use super::trial::{Trial, TrialOutcome};
use crate::error::Setting;
use crate::grid::notation::{Alphabet, Notation};
use crate::grid::{AnyGrid, PuzzleKind, Shape};
use crate::input::cause::Cause;
use crate::input::cells::census::boards_in;
use crate::input::cells::grid::is_full;
use crate::input::options::{Format, ReadOptions};
use crate::input::record::form::Probe;
use crate::input::record::split::Sample;

/// Fewer clashes than these that another box would mend may be mistakes in the puzzles.
const MIN_CLASHES_FOR_OTHER_BOX: usize = 3;

/// All that is decided once for an input, as a trial of the form that it is read in.
pub fn decide(
    sample: Sample<'_>,
    choice: FormatChoice,
    options: &ReadOptions,
) -> Result<TrialOutcome, Cause> {
    refusals::check_marks(sample)?;
    let search = SizeSearch {
        sample,
        choice,
        options,
    };
    let mut trial = match search.best_size() {
        Ok(TrialOutcome::Read(trial)) if trial.whole() > 0 => *trial,
        outcome @ Ok(TrialOutcome::Rewrite(_) | TrialOutcome::NeedsMore) => return outcome,
        nothing_whole => return refusals::check_content(sample).and(nothing_whole),
    };
    if options.symbols.is_none() {
        trial = search.settle_zero(trial)?;
    }
    if options.shape.is_none() {
        trial = search.settle_box(trial);
    }
    let mut trial = trial.with_pairs(sample);
    let (kind, form) = (trial.kind(), &mut trial.form);
    if let Some(column) = &options.wanted.solution
        && matches!(form.format, Format::Lines | Format::Grids)
        && !form.expects_solutions
    {
        return Err(format!("there is no column '{column}', as the input has no fields").into());
    }
    form.allows_candidates |= kind == PuzzleKind::Pencilmarks;
    Ok(TrialOutcome::Read(Box::new(trial)))
}

struct SizeSearch<'a> {
    sample: Sample<'a>,
    choice: FormatChoice,
    options: &'a ReadOptions,
}

impl SizeSearch<'_> {
    fn read_in(&self, notation: &Notation) -> Result<TrialOutcome, Cause> {
        let (sample, wanted) = (self.sample, &self.options.wanted);
        self.choice.detect(Probe {
            sample,
            wanted,
            notation,
        })
    }

    fn trial_in(&self, notation: &Notation) -> Option<Trial> {
        match self.read_in(notation) {
            Ok(TrialOutcome::Read(trial)) => Some(*trial),
            _ => None,
        }
    }

    /// Of the sizes that the cells suggest, the one in which most of them make puzzles. If none
    /// does, the input is taken for damaged 9x9 puzzles.
    fn best_size(&self) -> Result<TrialOutcome, Cause> {
        let given = self.options.shape;
        if let Some(symbols) = &self.options.symbols {
            let unfit = |fault| {
                Cause::with_remedy(format!("{fault}; give other symbols"), Setting::Symbols)
            };
            return self.read_in(&Notation::with_symbols(symbols, given).map_err(unfit)?);
        }
        let usual = Notation::new(given.unwrap_or(Shape::NINE), Alphabet::FromOne);
        let boards = boards_in(self.sample.text);
        let mut notations: Vec<_> = boards
            .iter()
            .filter_map(|board| board.notation(given))
            .collect();
        if !notations.contains(&usual) {
            notations.push(usual);
        }
        let mut best: Option<Box<Trial>> = None;
        let mut in_usual = Ok(TrialOutcome::NeedsMore);
        let mut needs_column = None;
        for notation in notations {
            match self.read_in(&notation) {
                Ok(TrialOutcome::Read(trial))
                    if trial.whole() > 0 && (notation == usual || is_credible(&trial)) =>
                {
                    let is_mostly_sound = trial.sound() * 2 > trial.records.len();
                    best = Some(
                        best.filter(|best| cells_in(best) >= cells_in(&trial))
                            .unwrap_or(trial),
                    );
                    if is_mostly_sound {
                        break;
                    }
                }
                outcome @ Ok(TrialOutcome::Rewrite(_) | TrialOutcome::NeedsMore) => return outcome,
                outcome if notation == usual => in_usual = outcome,
                Err(cause) if cause.remedy() == Some(Setting::Column) => {
                    needs_column = needs_column.or(Some(cause))
                }
                _ => {}
            }
        }
        let too_large = boards
            .first()
            .map(|board| board.side)
            .filter(|&side| side > Shape::MAX_SIDE);
        // The usual size explains a failure best, unless the cells speak for another.
        let needs_column =
            needs_column.filter(|_| boards.first().is_some_and(|it| it.side != usual.side()));
        match (best, too_large, needs_column) {
            (Some(trial), ..) if trial.sound() > 0 || too_large.is_none() => {
                Ok(TrialOutcome::Read(trial))
            }
            (_, Some(side), _) => {
                let most = Shape::MAX_SIDE;
                Err(format!("its boards are {side}x{side}, and the limit is {most}x{most}").into())
            }
            (_, _, Some(cause)) => Err(cause),
            _ => in_usual,
        }
    }

    /// Takes the reading of 0 that nearly all telling records agree on. Up to 9x9 it is a blank
    /// unless they show otherwise, and above that it is never guessed.
    fn settle_zero(&self, from_one: Trial) -> Result<Trial, Cause> {
        let notation = from_one.form.notation;
        let has_highest = |grid: &AnyGrid| grid.digits().contains(&(notation.side() as u8));
        if notation.remark().is_some() || !notation.is_large() && from_one.grids().any(has_highest)
        {
            return Ok(from_one);
        }
        let Some(from_zero) = self.trial_in(&Notation::new(notation.shape(), Alphabet::FromZero))
        else {
            return Ok(from_one);
        };
        let votes = votes_on_zero(&from_one, &from_zero);
        let count = |wanted: Zero| votes.iter().filter(|&vote| *vote == wanted).count();
        match (count(Zero::Blank), count(Zero::Digit)) {
            (blank, digit) if digit > 2 * blank => Ok(from_zero),
            (blank, 0) if blank > 0 || count(Zero::Either) == 0 => Ok(from_one),
            _ if !notation.is_large() => Ok(from_one),
            _ => {
                let cause = Cause::with_remedy(
                    "0 could be a blank or a digit here; give the symbols",
                    Setting::Symbols,
                );
                Err(cause.with_aside("such as 0-9A-F or 1-9A-G".into()))
            }
        }
    }

    /// A 6x6 board has boxes of 2x3 or of 3x2, and a puzzle for the one nearly always clashes in the
    /// other. If that is all that a few clashes show, the user is told of the other box.
    fn settle_box(&self, mut trial: Trial) -> Trial {
        let shape = trial.form.notation.shape();
        let Some(other) = Shape::new(shape.box_columns(), shape.box_rows())
            .ok()
            .filter(|&it| it != shape)
        else {
            return trial;
        };
        let clashes_in_other = trial.grids().filter(|grid| clashes_in(other, grid)).count();
        let clashing = trial.whole() - trial.sound();
        if clashing <= 2 * clashes_in_other || clashing * 2 < trial.whole() {
            return trial;
        }
        let solutions = trial
            .records
            .iter()
            .filter_map(|it| it.parsed.as_ref()?.solution.as_ref()?.as_ref().ok());
        let mended = trial
            .grids()
            .chain(solutions)
            .filter(|grid| !clashes_in(other, grid));
        if mended
            .flat_map(AnyGrid::conflicts)
            .nth(MIN_CLASHES_FOR_OTHER_BOX - 1)
            .is_some()
        {
            let in_other = self.trial_in(&trial.form.notation.with_shape(other));
            return in_other
                .filter(|it| it.whole() == trial.whole())
                .unwrap_or(trial);
        }
        let setting = self.options.name_of(Setting::Box);
        trial.form.description += &format!(" (the givens would fit {setting} {other})");
        trial
    }
}

fn clashes_in(shape: Shape, grid: &AnyGrid) -> bool {
    AnyGrid::from_digits(shape, grid.digits()).is_none_or(|grid| grid.has_clash())
}

/// The cells in grids whose givens do not clash, and then those in all grids.
fn cells_in(trial: &Trial) -> [usize; 2] {
    [trial.sound(), trial.whole()].map(|grids| grids * trial.form.notation.cells())
}

/// Whether its grids are more than pieces of damaged 9x9 ones that happen to fit.
fn is_credible(trial: &Trial) -> bool {
    let notation = &trial.form.notation;
    let could_start_nine = |grid: &AnyGrid| {
        let mut digits = grid.digits().to_vec();
        digits.resize(Shape::NINE.cells(), 0);
        AnyGrid::from_digits(Shape::NINE, &digits).is_some_and(|nine| !nine.has_clash())
    };
    let is_telling = |grid: &AnyGrid| match grid.clues() {
        0 => trial.skipped == 0 && trial.whole() == trial.records.len(),
        _ if !grid.has_clash() => true,
        _ if notation.is_large() => grid.digits().iter().any(|&digit| digit > 9),
        _ => !could_start_nine(grid),
    };
    let whole = trial
        .records
        .iter()
        .filter(|record| record.parsed.is_some());
    let whole_bytes: usize = whole.map(|record| record.span.bytes.len()).sum();
    let all_bytes: usize = trial
        .records
        .iter()
        .map(|record| record.span.bytes.len())
        .sum();
    trial.grids().any(is_telling) && (notation.is_large() || whole_bytes * 3 >= all_bytes)
}

/// What one grid says about the sign 0.
#[derive(PartialEq, Eq)]
enum Zero {
    Blank,
    Digit,
    Either,
    /// It has none.
    Absent,
}

impl Zero {
    /// The same text, read with 0 as a blank and as a digit.
    fn shown_by(as_blank: &AnyGrid, as_digit: Option<&AnyGrid>) -> Self {
        // It has the highest symbol, which leaves no digit for 0.
        let Some(as_digit) = as_digit else {
            return Self::Blank;
        };
        let zeros = as_digit.clues() - as_blank.clues();
        let has_other_blanks = !is_full(as_digit);
        let zeros_clash = as_digit.has_clash() && !as_blank.has_clash();
        match (has_other_blanks, zeros_clash) {
            _ if zeros == 0 => Self::Absent,
            (true, false) => Self::Digit,
            (false, true) => Self::Blank,
            (false, false) if zeros > as_blank.side() => Self::Blank,
            _ => Self::Either,
        }
    }
}

fn votes_on_zero(from_one: &Trial, from_zero: &Trial) -> Vec<Zero> {
    let mut votes = Vec::new();
    for record in &from_one.records {
        let Some(parsed) = &record.parsed else {
            continue;
        };
        let place = from_zero
            .records
            .binary_search_by_key(&record.span.bytes.end, |it| it.span.bytes.end);
        let other = place
            .ok()
            .and_then(|place| from_zero.records[place].parsed.as_ref());
        votes.push(Zero::shown_by(&parsed.grid, other.map(|other| &other.grid)));
        if let (Some(Ok(solution)), Some(other)) = (&parsed.solution, other) {
            let as_digit = other.solution.as_ref().and_then(|it| it.as_ref().ok());
            // A solution has no blanks, so a 0 in it is a digit.
            votes.push(match Zero::shown_by(solution, as_digit) {
                Zero::Either => Zero::Digit,
                vote => vote,
            });
        }
    }
    votes
}
