//! Tells which puzzle each grid and each count in a filter's output is meant for.
//!
//! A solution goes to the puzzle that it solves, so nothing else in the output can shift it. Where
//! the output can be matched in two ways it is ambiguous, and the puzzles must be asked in smaller
//! batches. The output for a single puzzle is never ambiguous.

use super::printed::{PrintedGrid, printed_grids};
use crate::bench::external::description::count_pattern::PrintedCount;
use crate::bench::external::probed::{Behaviour, Probed};
use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use std::collections::HashSet;
use std::ops::Range;

/// A solution's puzzle is looked for this far from the last one solved, which keeps the search
/// linear. Output that is further out of order is ambiguous.
const SEARCH_WINDOW: usize = 2048;
/// No more grids than this are looked into in one ambiguous output.
const MOST_WRONG_GRIDS: usize = 64;

/// What was printed about one puzzle.
#[derive(Clone, Default)]
pub struct PuzzleOutput {
    /// Its solutions, each once, in the order of printing.
    pub solutions: Vec<PrintedGrid>,
    pub count: Option<u64>,
    /// A full grid that is no solution, or a count that is no number.
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub cause: String,
    pub printed: String,
}

pub struct MatchedOutput {
    /// The output for each puzzle, in the batch's order.
    pub outputs: Vec<PuzzleOutput>,
    /// Whether each puzzle has one line, in order, which shows that none was left out.
    pub is_line_for_line: bool,
    /// The wrong answers, which count even if the batch is run again.
    pub wrong_grids: Vec<WrongGrid>,
}

/// Output that can be matched to the puzzles in two ways.
#[derive(Debug, Default)]
pub struct Ambiguous {
    pub wrong_grids: Vec<WrongGrid>,
}

/// A full grid that solves no puzzle of its batch, and so is a wrong answer to one of them.
#[derive(Debug)]
pub struct WrongGrid {
    /// The puzzles that it may be meant for.
    pub places: Range<usize>,
    /// The one whose givens it keeps best.
    pub likeliest: usize,
    pub mistake: Mistake,
}

/// A full grid that is not a new solution of any puzzle.
struct UnmatchedGrid {
    grid: AnyGrid,
    /// The place after that of the last puzzle solved.
    place: usize,
}

impl WrongGrid {
    /// The same grid, with its places counted in a list whose batch starts at `first`.
    pub fn moved_by(self, first: usize) -> Self {
        Self {
            places: first + self.places.start..first + self.places.end,
            likeliest: first + self.likeliest,
            ..self
        }
    }
}

impl PuzzleOutput {
    pub fn is_empty(&self) -> bool {
        self.solutions.is_empty() && self.count.is_none() && self.mistake.is_none()
    }
}

pub fn read(
    printed: &str,
    puzzles: &[AnyPuzzle],
    program: &Probed,
) -> Result<MatchedOutput, Ambiguous> {
    // They are of one input, and so of one shape.
    let shape = puzzles.first().map_or(Shape::NINE, |puzzle| puzzle.shape());
    let grids = printed_grids(printed, shape);
    let lines = printed.lines().enumerate();
    let lines = lines.filter(|(_, text)| !text.trim().is_empty());
    let lines: Vec<usize> = lines.map(|(line, _)| line).collect();
    let has_line_each = lines.len() == puzzles.len();

    let mut matcher = Matcher {
        puzzles,
        outputs: vec![PuzzleOutput::default(); puzzles.len()],
        behaviour: &program.behaviour,
    };
    let unmatched = matcher.place_solutions(&grids);
    let wrong_grids = matcher.wrong_grids(&unmatched);
    let counts = program.description.count.as_ref();
    let counts = counts.map(|pattern| pattern.find(printed));
    if matcher
        .place_the_rest(&unmatched, counts.as_deref())
        .is_none()
    {
        return Err(Ambiguous { wrong_grids });
    }

    let is_on =
        |(output, &line): (&PuzzleOutput, &usize)| output.solutions.iter().all(|s| s.line == line);
    let is_line_for_line = has_line_each && matcher.outputs.iter().zip(&lines).all(is_on);
    Ok(MatchedOutput {
        outputs: matcher.outputs,
        wrong_grids,
        is_line_for_line,
    })
}

struct Matcher<'a> {
    puzzles: &'a [AnyPuzzle],
    outputs: Vec<PuzzleOutput>,
    behaviour: &'a Behaviour,
}

impl Matcher<'_> {
    /// Returns the full grids that are left over.
    fn place_solutions(&mut self, grids: &[PrintedGrid]) -> Vec<UnmatchedGrid> {
        let mut unmatched = Vec::new();
        let mut current: Option<usize> = None;
        let mut its_solutions = HashSet::new();
        let mut all_solutions = HashSet::new();
        for printed in grids.iter().filter(|it| !it.grid.digits().contains(&0)) {
            let grid = &printed.grid;
            let next = current.map_or(0, |place| place + 1);
            let as_further = current
                .filter(|&place| grid.solves(&self.puzzles[place]))
                .filter(|_| !its_solutions.contains(&grid));
            let owner = match as_further {
                Some(place) if self.behaviour.lists_solutions => Some(place),
                _ => self.waiting_for(grid, next).or(as_further),
            };
            let Some(place) = owner else {
                // Otherwise a repeat is what was left in a buffer, and is a wrong answer.
                let is_echo = current.is_some_and(|place| *self.puzzles[place] == *grid);
                let is_copy = self.behaviour.repeats_solutions && all_solutions.contains(&grid);
                if !is_echo && !is_copy {
                    let grid = grid.clone();
                    unmatched.push(UnmatchedGrid { grid, place: next });
                }
                continue;
            };
            if current != owner {
                its_solutions.clear();
                current = owner;
            }
            its_solutions.insert(grid);
            all_solutions.insert(grid);
            self.outputs[place].solutions.push(printed.clone());
        }
        unmatched
    }

    /// An unsolved puzzle that `grid` solves. A program with threads may answer out of order.
    fn waiting_for(&self, grid: &AnyGrid, next: usize) -> Option<usize> {
        let ahead = (next..self.puzzles.len()).take(SEARCH_WINDOW);
        let mut places = ahead.chain((0..next).rev().take(SEARCH_WINDOW));
        places.find(|&at| self.outputs[at].solutions.is_empty() && grid.solves(&self.puzzles[at]))
    }

    fn place_the_rest(
        &mut self,
        unmatched: &[UnmatchedGrid],
        counts: Option<&[PrintedCount]>,
    ) -> Option<()> {
        self.place_unmatched(unmatched)?;
        if self.lists_overlap() {
            return None;
        }
        counts.map_or(Some(()), |counts| self.place_counts(counts))
    }

    fn wrong_grids(&self, unmatched: &[UnmatchedGrid]) -> Vec<WrongGrid> {
        let solves_none =
            |leftover: &&UnmatchedGrid| !self.puzzles.iter().any(|it| leftover.grid.solves(it));
        let unmatched = unmatched.iter().take(MOST_WRONG_GRIDS).filter(solves_none);
        unmatched
            .filter_map(|leftover| self.wrong_grid(leftover))
            .collect()
    }

    /// A wrong grid is meant for an unsolved puzzle in whose place it stands, or else for the one before.
    fn wrong_grid(&self, leftover: &UnmatchedGrid) -> Option<WrongGrid> {
        let following = self.outputs[leftover.place..].iter();
        let places = match following.take_while(|output| output.is_empty()).count() {
            0 => leftover.place.checked_sub(1)?..leftover.place,
            unsolved => leftover.place..leftover.place + unsolved,
        };
        let givens_changed = |&place: &usize| {
            let cells = self.puzzles[place]
                .digits()
                .iter()
                .zip(leftover.grid.digits());
            cells
                .filter(|&(&given, &digit)| given != 0 && given != digit)
                .count()
        };
        let likeliest = places.clone().min_by_key(givens_changed)?;
        Some(WrongGrid {
            places,
            likeliest,
            mistake: self.mistake(likeliest, &leftover.grid),
        })
    }

    /// Gives these grids to the unsolved puzzles in whose place they stand, if there is one for each.
    fn place_unmatched(&mut self, unmatched: &[UnmatchedGrid]) -> Option<()> {
        if let [puzzle] = self.puzzles {
            if let Some(leftover) = unmatched
                .iter()
                .find(|leftover| !leftover.grid.solves(puzzle))
            {
                self.note_mistake(0, &leftover.grid);
            }
            return Some(());
        }
        for together in unmatched.chunk_by(|a, b| a.place == b.place) {
            let first = together[0].place;
            let following = self.outputs[first..].iter();
            if following.take_while(|output| output.is_empty()).count() != together.len() {
                return None;
            }
            for (place, leftover) in (first..).zip(together) {
                self.note_mistake(place, &leftover.grid);
            }
        }
        Some(())
    }

    fn note_mistake(&mut self, place: usize, grid: &AnyGrid) {
        self.outputs[place].mistake = Some(self.mistake(place, grid));
    }

    fn mistake(&self, place: usize, grid: &AnyGrid) -> Mistake {
        let flaw = grid.flaw(&self.puzzles[place]).unwrap_or_default();
        Mistake {
            cause: format!("not a solution: {flaw}"),
            printed: grid.to_string(),
        }
    }

    /// Whether one puzzle's list may have run on into the solutions of another.
    fn lists_overlap(&self) -> bool {
        let mut last_solved: Option<(&AnyPuzzle, &PuzzleOutput)> = None;
        for (puzzle, output) in self.puzzles.iter().zip(&self.outputs) {
            if let Some((earlier, list)) = last_solved
                && earlier != puzzle
                && list.solutions[1..].iter().any(|s| s.grid.solves(puzzle))
            {
                return true;
            }
            if !output.solutions.is_empty() {
                last_solved = Some((puzzle, output));
            }
        }
        false
    }

    fn place_counts(&mut self, counts: &[PrintedCount]) -> Option<()> {
        let come_first = self.behaviour.counts_before_solution;
        if self.puzzles.len() == 1 {
            // A program that prints a running count ends with the total.
            if let Some(count) = counts.last() {
                self.note_count(0, count);
            }
            return Some(());
        }
        let solved = self.solved_by_line();
        if counts.len() == self.puzzles.len() && is_in_step(&solved, counts, come_first) {
            for (place, count) in counts.iter().enumerate() {
                self.note_count(place, count);
            }
            return Some(());
        }
        // A puzzle without a solution needs no count.
        for count in counts.iter().filter(|count| count.value() != Some(0)) {
            let nearest = if come_first {
                solved.partition_point(|&(line, _)| line < count.line)
            } else {
                let up_to_it = solved.partition_point(|&(line, _)| line <= count.line);
                up_to_it.checked_sub(1)?
            };
            let &(_, place) = solved.get(nearest)?;
            if self.outputs[place].count.is_some() {
                return None;
            }
            self.note_count(place, count);
        }
        // A count may have been printed in place of a solution, and gone to a neighbour.
        let has_unsolved = self
            .outputs
            .iter()
            .any(|output| output.solutions.is_empty());
        let has_several = self.outputs.iter().any(|output| output.count > Some(1));
        (!has_unsolved || !has_several).then_some(())
    }

    /// The line of each solution, in order, with the place of its puzzle.
    fn solved_by_line(&self) -> Vec<(usize, usize)> {
        let mut solved = Vec::new();
        for (place, output) in self.outputs.iter().enumerate() {
            solved.extend(output.solutions.iter().map(|printed| (printed.line, place)));
        }
        solved.sort_unstable();
        solved
    }

    fn note_count(&mut self, place: usize, count: &PrintedCount) {
        let output = &mut self.outputs[place];
        output.count = count.value();
        if output.count.is_none() {
            output.mistake.get_or_insert(Mistake {
                cause: "the count is not a whole number".into(),
                printed: count.text.into(),
            });
        }
    }
}

/// There may be a count for each puzzle by chance, if one has none and a total follows. So each
/// solution must stand between its own count and a neighbour's.
fn is_in_step(solved: &[(usize, usize)], counts: &[PrintedCount], come_first: bool) -> bool {
    solved.iter().all(|&(line, place)| {
        let own = counts[place].line;
        if come_first {
            own <= line && counts.get(place + 1).is_none_or(|next| line < next.line)
        } else {
            line <= own && counts[..place].last().is_none_or(|last| last.line < line)
        }
    })
}
