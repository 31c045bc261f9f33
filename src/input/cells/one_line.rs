//! Finds the puzzle, and perhaps its solution, among the other fields of one line.

use super::diagnosis::{
    LONE_SOLUTION, TURNED_INTO_NUMBER, diagnose, has_huge_number, no_puzzle_in,
};
use super::grid::{Parsed, is_full};
use super::{programs, spaced};
use crate::error::Setting;
use crate::grid::notation::Notation;
use crate::grid::{AnyGrid, Grid};
use crate::input::cause::Cause;
use crate::input::text::{has_line_end, is_separator, words};

/// Fewer cells than this are a number in some text, and not what is left of a puzzle.
const MIN_CELLS_OF_A_REMNANT: usize = 5;

/// Whether the input's other lines store a solution beside each puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solutions {
    /// They do, so a lone full grid is a solution that has lost its puzzle.
    Expected,
    Optional,
}

#[inline]
pub fn decode(line: &[u8], solutions: Solutions, notation: &Notation) -> Result<Parsed, Cause> {
    // Nearly every line starts with its puzzle, and then has at most a note or a solution.
    if notation.is_nine()
        && let Some((cells, rest)) = line.split_first_chunk()
        && rest.first().is_none_or(|&byte| is_separator(byte))
        && let Some(grid) = Grid::from_ascii(cells)
    {
        if solutions == Solutions::Optional && is_only_a_note(rest, &grid) {
            return Ok(AnyGrid::Nine(grid).into());
        }
        if let [_separator, second @ ..] = rest
            && let Ok(second) = second.try_into()
            && let Some(solution) = Grid::from_ascii(second)
            && solution.clues() == cells.len()
        {
            return Ok(Parsed {
                grid: grid.into(),
                solution: Some(Ok(solution.into())),
            });
        }
    }
    search(line, solutions, notation)
}

/// Whether what follows a 9x9 grid at the start of a line leaves no doubt that this is the puzzle.
#[inline(always)]
pub fn is_only_a_note(rest: &[u8], grid: &Grid) -> bool {
    let cells = grid.digits().len();
    match rest.first() {
        Some(&first) => is_separator(first) && rest.len() <= cells / 2 && grid.clues() < cells,
        None => true,
    }
}

/// The grids of a line, and what else in it looks like one.
#[derive(Default)]
struct LineGrids<'a> {
    with_blanks: Vec<AnyGrid>,
    full: Vec<AnyGrid>,
    /// The cells in long words that are not grids.
    loose_cells: usize,
    /// The first word that is most of a grid.
    damaged: Option<&'a [u8]>,
}

impl<'a> LineGrids<'a> {
    fn of(line: &'a [u8], notation: &Notation) -> Self {
        let mut contents = Self::default();
        // A word that is a grid is a field of its own, so the others lie before or after it.
        let mut between = Vec::new();
        let long_enough = |text: &'a [u8]| Some(text).filter(|it| it.len() > notation.cells());
        let (mut start, mut end) = (0, 0);
        for word in line.split(|&byte| is_separator(byte)) {
            if word.len() >= notation.side() {
                match leading_grid(word, notation) {
                    Some(grid) => {
                        contents.add_grid(grid);
                        between.extend(long_enough(&line[start..end]));
                        start = end + word.len();
                    }
                    None => contents.add_long_word(word, notation),
                }
            }
            end += word.len() + 1;
        }
        between.extend(long_enough(&line[start..]));
        if between.is_empty() {
            return contents;
        }
        let mut others = between
            .iter()
            .flat_map(|text| spaced::grids(text, notation));
        match &contents.with_blanks[..] {
            // It may be the canonical form of a puzzle whose cells stand apart.
            [form] if !has_line_end(line) => {
                if let Some(grid) = others.find(|grid| is_canonical_form(form, grid)) {
                    contents.with_blanks.insert(0, grid);
                }
            }
            // A prompt may have its puzzle both drawn and on one line.
            _ => {
                for grid in others {
                    if contents.with_blanks.first() != Some(&grid) {
                        contents.add_grid(grid);
                    }
                }
            }
        }
        contents
    }

    fn add_grid(&mut self, grid: AnyGrid) {
        if is_full(&grid) {
            self.full.push(grid);
        } else {
            self.with_blanks.push(grid);
        }
    }

    fn add_long_word(&mut self, word: &'a [u8], notation: &Notation) {
        let weight = notation.grid_weight(word);
        self.loose_cells += weight;
        if weight > notation.half_grid() && self.damaged.is_none() {
            self.damaged = Some(word);
        }
    }
}

fn search(line: &[u8], solutions: Solutions, notation: &Notation) -> Result<Parsed, Cause> {
    if let Some(program) = programs::find(line) {
        return Ok(program.decode(line, notation)?.into());
    }
    let line = without_comment(line, notation);
    let contents = LineGrids::of(line, notation);
    let expects_solution = solutions == Solutions::Expected;
    let has_lost_its_puzzle =
        || expects_solution || contents.loose_cells > notation.half_grid() || has_huge_number(line);
    let is_nearly_full = |grid: &AnyGrid| grid.clues() > notation.nearly_all_cells();
    let (grid, solution) = match (&contents.with_blanks[..], &contents.full[..]) {
        ([grid], [solution, ..]) | ([], [grid, solution, ..]) => (grid, Some(Ok(solution.clone()))),
        ([grid], []) if has_huge_number(line) => (grid, Some(Err(TURNED_INTO_NUMBER.into()))),
        ([grid], []) => (
            grid,
            contents.damaged.map(|word| Err(diagnose(word, notation))),
        ),
        // Where solutions are stored, a second grid that is nearly full is one with gaps.
        ([grid, second], []) if expects_solution && is_nearly_full(second) => {
            (grid, Some(Ok(second.clone())))
        }
        ([grid, second], full) if is_canonical_form(second, grid) => {
            (grid, full.first().cloned().map(Ok))
        }
        (puzzles @ [_, _, ..], _) => {
            let place = if has_line_end(line) {
                "in one text"
            } else {
                "on one line"
            };
            let text = format!("{} puzzles {place}; choose a field", puzzles.len());
            return Err(Cause::with_remedy(text, Setting::Column));
        }
        ([], [grid]) if !has_lost_its_puzzle() => (grid, None),
        ([], _) => return Err(why_no_puzzle(line, notation)),
    };
    Ok(Parsed {
        grid: grid.clone(),
        solution,
    })
}

/// After a puzzle, a comment may hold any grids. Only a full one at its start is a stored solution.
fn without_comment<'a>(line: &'a [u8], notation: &Notation) -> &'a [u8] {
    let first_grid = |text| notation.packed(words(text).next()?);
    let mut spaces = memchr::memchr_iter(b'#', line).map(|at| at.saturating_sub(1));
    let start = spaces.find(|&at| line[at..].starts_with(b" # "));
    match start.map(|at| line.split_at(at)) {
        Some((record, comment))
            if first_grid(record).is_some()
                && !first_grid(comment).is_some_and(|grid| is_full(&grid)) =>
        {
            record
        }
        _ => line,
    }
}

fn is_canonical_form(form: &AnyGrid, of: &AnyGrid) -> bool {
    of.as_nine()
        .is_some_and(|grid| form.as_nine() == Some(grid.canonical().grid()))
}

/// A word that is a grid, which a name may follow directly.
fn leading_grid(word: &[u8], notation: &Notation) -> Option<AnyGrid> {
    if notation.is_count_of_a_grid(word.len()) {
        return notation.packed(word);
    }
    let (cells, rest) = word.split_at_checked(notation.cells())?;
    let (&last, others) = cells.split_last()?;
    // A sign for a blank that the grid does not otherwise use joins it to its name, as in
    // `...-hard`. It must not make up for a missing cell.
    let is_joint =
        |sign: u8| notation.cell(sign) == Some(0) && sign != b'0' && !others.contains(&sign);
    let name = match rest {
        _ if is_joint(last) => return None,
        [joint @ (b'-' | b'_'), name @ ..] if is_joint(*joint) => name,
        name => name,
    };
    if is_name(name, notation) {
        notation.packed(cells)
    } else {
        None
    }
}

/// As opposed to a stray sign, or to more cells of an overlong grid.
fn is_name(text: &[u8], notation: &Notation) -> bool {
    text.len() > 1 && !notation.is_cell(text[0]) && notation.count_cells(text) * 2 <= text.len()
}

/// Blames the part of the line that comes nearest to a puzzle.
fn why_no_puzzle(line: &[u8], notation: &Notation) -> Cause {
    if has_huge_number(line) {
        return TURNED_INTO_NUMBER.into();
    }
    let mut run = spaced::best_run(line, notation);
    if notation.grid(&run).is_ok() {
        // This run was not taken for a grid, so it crosses from one field into another.
        run = spaced::best_run_of_fields(line, notation);
    }
    // Bytes beyond ASCII stay in their words here, so that a stray one can be named.
    let fullest_word = line
        .split(|&byte| is_separator(byte) && byte.is_ascii())
        .filter(|word| notation.packed(word).is_none())
        .max_by_key(|word| notation.count_cells(word));

    if let Some(word) = fullest_word
        && (notation.is_count_of_a_grid(word.len())
            || notation.count_cells(word) >= run.len().max(MIN_CELLS_OF_A_REMNANT))
    {
        return diagnose(without_name(word, notation), notation);
    }
    match notation.grid(&run) {
        Err(cause) if run.len() >= MIN_CELLS_OF_A_REMNANT => cause,
        Ok(_) => LONE_SOLUTION.into(),
        _ if words(line).any(|word| notation.packed(word).is_some()) => LONE_SOLUTION.into(),
        _ => no_puzzle_in(line).into(),
    }
}

/// The word without an ending like `-hard`.
fn without_name<'a>(word: &'a [u8], notation: &Notation) -> &'a [u8] {
    match word.iter().position(|byte| b"-_".contains(byte)) {
        Some(at) if at > notation.half_grid() && is_name(&word[at + 1..], notation) => &word[..at],
        _ => word,
    }
}
