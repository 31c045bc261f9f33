//! Finds the size of an input's puzzles and their symbols, by trying each on the sample.

use super::cause::Cause;
use super::detect;
use super::notation::{Alphabet, Notation, is_full};
use super::options::{Format, ReadOptions};
use super::sample::{SMALL_SAMPLE, Sample};
use super::text::words;
use super::trial::Trial;
use crate::error::Setting;
use crate::grid::{AnyGrid, Shape};

/// A notation, and how the sample reads in it.
pub struct Attempt {
    pub notation: Notation,
    pub trial: Result<Trial, Cause>,
}

impl Attempt {
    fn new(sample: Sample<'_>, options: &ReadOptions, notation: Notation) -> Self {
        let form = detect::form(sample, options, &notation);
        Self {
            notation,
            trial: form.map(|form| Trial::of(form, sample)),
        }
    }

    fn grids(&self) -> impl Iterator<Item = &AnyGrid> {
        self.trial.iter().flat_map(Trial::grids)
    }

    /// The cells in grids whose givens do not clash, and then those in all grids.
    fn merit(&self) -> [usize; 2] {
        let sound = self.grids().filter(|grid| !grid.has_clash());
        [sound.count(), self.grids().count()].map(|grids| grids * self.notation.cells())
    }

    fn is_mostly_sound(&self) -> bool {
        let sound = self.grids().filter(|grid| !grid.has_clash()).count();
        self.trial
            .as_ref()
            .is_ok_and(|trial| sound * 2 > trial.records.len())
    }

    /// Whether its grids are more than pieces of damaged 9x9 ones that happen to fit.
    fn is_credible(&self) -> bool {
        let Ok(trial) = &self.trial else {
            return false;
        };
        let is_telling = |grid: &AnyGrid| match grid.clues() {
            0 => trial.skipped == 0 && trial.whole() == trial.records.len(),
            _ if !grid.has_clash() => true,
            _ if self.notation.is_large() => grid.digits().iter().any(|&digit| digit > 9),
            _ => !could_start_nine(grid),
        };
        let whole = trial
            .records
            .iter()
            .filter(|record| record.parsed.is_some());
        let whole_bytes: usize = whole.map(|record| record.bytes.len()).sum();
        let all_bytes: usize = trial.records.iter().map(|record| record.bytes.len()).sum();
        self.grids().any(is_telling) && (self.notation.is_large() || whole_bytes * 3 >= all_bytes)
    }

    /// Whether it found puzzles, and only cannot choose among their fields.
    fn needs_a_column(&self) -> bool {
        self.trial
            .as_ref()
            .is_err_and(|cause| cause.remedy() == Some(Setting::Column))
    }
}

/// Whether the cells, as far as they go, are those of a sound 9x9 puzzle.
fn could_start_nine(grid: &AnyGrid) -> bool {
    let mut digits = grid.digits().to_vec();
    digits.resize(Shape::NINE.cells(), 0);
    AnyGrid::from_digits(Shape::NINE, &digits).is_some_and(|nine| !nine.has_clash())
}

pub fn find(sample: Sample<'_>, options: &ReadOptions) -> Result<Attempt, Cause> {
    let attempt = |notation| Attempt::new(sample, options, notation);
    if let Some(symbols) = &options.symbols {
        let notation = Notation::with_symbols(symbols, options.shape);
        let remedy =
            |fault| Cause::with_remedy(format!("{fault}; give other symbols"), Setting::Symbols);
        return Ok(attempt(notation.map_err(remedy)?));
    }
    let usual = Notation::new(options.shape.unwrap_or(Shape::NINE), Alphabet::FromOne);
    let mut best = attempt(usual);
    if !best.is_mostly_sound() {
        let has_nothing = best
            .trial
            .as_ref()
            .is_ok_and(|trial| trial.records.is_empty());
        for notation in
            rivals(options).filter(|notation| is_worth_trying(sample, options, notation))
        {
            let rival = attempt(notation);
            let explains = rival.needs_a_column() && (notation.is_large() || has_nothing);
            let is_first_lead = explains && best.merit() == [0, 0] && !best.needs_a_column();
            if is_first_lead || (rival.is_credible() && rival.merit() > best.merit()) {
                best = rival;
            }
        }
    }
    if best.notation.is_large() && best.notation.remark().is_none() {
        let from_zero = attempt(Notation::new(best.notation.shape(), Alphabet::FromZero));
        return settle_zero(best, from_zero);
    }
    Ok(best)
}

/// A notation that counts from 0 is not among them, as it reads whatever one from 1 reads.
fn rivals(options: &ReadOptions) -> impl Iterator<Item = Notation> {
    let shapes: Vec<_> = match options.shape {
        Some(shape) => vec![shape],
        None => Shape::usual().collect(),
    };
    let first = options.shape.unwrap_or(Shape::NINE);
    shapes.into_iter().flat_map(move |shape| {
        let from_one = (shape != first).then_some(Alphabet::FromOne);
        let letters = (shape.side() > 9).then_some(Alphabet::Letters);
        [from_one, letters]
            .into_iter()
            .flatten()
            .map(move |alphabet| Notation::new(shape, alphabet))
    })
}

/// A large sample takes long to try, so it must have cells enough, and its start must not be
/// plain text with no puzzle.
fn is_worth_trying(sample: Sample<'_>, options: &ReadOptions, notation: &Notation) -> bool {
    if sample.text.len() <= SMALL_SAMPLE {
        return true;
    }
    if !has_stretch_of_cells(sample.text, notation) {
        return false;
    }
    let start = Sample {
        text: &sample.text[..SMALL_SAMPLE],
        at_end: false,
    };
    Attempt::new(start, options, *notation)
        .trial
        .is_ok_and(|trial| {
            trial.format != Format::Lines || (trial.records.is_empty() && trial.skipped == 0)
        })
}

/// Whether most of a grid's cells come together anywhere, with at most keys like `c7` between them.
/// On a large board, one of them must be a digit above 9.
fn has_stretch_of_cells(text: &[u8], notation: &Notation) -> bool {
    let mut stretch = 0;
    let mut has_large_digit = false;
    for word in words(text) {
        let cells = notation.count_cells(word);
        if cells * 2 >= word.len() || word.contains(&b'\\') || notation.is_lone_cell(word) {
            stretch += cells.max(1);
            let highest = || word.iter().filter_map(|&sign| notation.cell(sign)).max();
            has_large_digit |= notation.lone_cell(word).or_else(highest) > Some(9);
        } else if word.iter().all(u8::is_ascii_alphabetic) {
            stretch = 0;
            has_large_digit = false;
        } else {
            stretch += 1;
        }
        if stretch > notation.half_grid() && (has_large_digit || !notation.is_large()) {
            return true;
        }
    }
    false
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

/// Takes the reading that nearly all telling records agree on.
fn settle_zero(from_one: Attempt, from_zero: Attempt) -> Result<Attempt, Cause> {
    let (Ok(ones), Ok(zeros)) = (&from_one.trial, &from_zero.trial) else {
        return Ok(from_one);
    };
    let mut votes = Vec::new();
    for record in &ones.records {
        let Some(parsed) = &record.parsed else {
            continue;
        };
        let other = zeros
            .records
            .iter()
            .find(|other| other.bytes.end == record.bytes.end);
        let other = other.and_then(|other| other.parsed.as_ref());
        votes.push(Zero::shown_by(&parsed.grid, other.map(|other| &other.grid)));
        if let Some(Ok(solution)) = &parsed.solution
            && let Some(other) = other
        {
            let as_digit = other
                .solution
                .as_ref()
                .and_then(|solution| solution.as_ref().ok());
            // A solution has no blanks, so a 0 in it is a digit.
            votes.push(match Zero::shown_by(solution, as_digit) {
                Zero::Either => Zero::Digit,
                vote => vote,
            });
        }
    }
    let count = |wanted: Zero| votes.iter().filter(|&vote| *vote == wanted).count();
    match (count(Zero::Blank), count(Zero::Digit)) {
        (0, 0) if count(Zero::Either) == 0 => Ok(from_one),
        (blank, digit) if digit > 2 * blank => Ok(from_zero),
        (blank, digit) if blank > 0 && digit == 0 => Ok(from_one),
        _ => Err(Cause::with_remedy(
            "0 could be a blank or a digit here; give the symbols",
            Setting::Symbols,
        )
        .with_aside("such as 0-9A-F or 1-9A-G".into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sides_tried(items: &str) -> Vec<usize> {
        let text = format!("[{}0]", items.repeat(SMALL_SAMPLE));
        let sample = Sample {
            text: text.as_bytes(),
            at_end: true,
        };
        let options = ReadOptions::default();
        let tried = rivals(&options).filter(|notation| is_worth_trying(sample, &options, notation));
        tried.map(|notation| notation.side()).collect()
    }

    #[test]
    fn a_large_sample_is_not_tried_at_sizes_whose_digits_it_lacks() {
        assert_eq!(sides_tried("0,9,"), [4, 6, 8]);
        assert_eq!(sides_tried("0,16,"), [4, 6, 8, 16, 25]);
    }
}
