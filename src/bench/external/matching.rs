//! Tells which puzzle each grid and each count in a filter's output is meant for.
//!
//! A solution goes to the puzzle that it solves, so nothing else in the output can shift it. Where
//! the output allows two readings there is none, and the puzzles must be asked in smaller batches.
//! The output for a single puzzle always has a reading.

use super::count::PrintedCount;
use super::grids::{self, PrintedGrid};
use super::habits::Habits;
use super::probe::Probed;
use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use std::collections::HashSet;
use std::ops::Range;

/// A solution's puzzle is looked for this far from the last one solved, which keeps the search
/// linear. Output that is further out of order is unclear.
const REACH: usize = 2048;
/// No more grids than this are looked into in one unclear output.
const MOST_SUSPECTS: usize = 64;

/// What was printed about one puzzle.
#[derive(Clone, Default)]
pub struct Said {
    /// Each once, in the order of printing.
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

pub struct Reading {
    /// By puzzle.
    pub said: Vec<Said>,
    /// Whether each puzzle has one line, in order, which shows that none was left out.
    pub is_line_for_line: bool,
    /// In case the reading is not used.
    pub suspects: Vec<Suspect>,
}

/// Output that allows two readings.
#[derive(Debug, Default)]
pub struct Unclear {
    pub suspects: Vec<Suspect>,
}

/// A full grid that solves no puzzle of its batch, and so is a wrong answer to one of them.
#[derive(Debug)]
pub struct Suspect {
    /// The puzzles that it may be meant for.
    pub places: Range<usize>,
    /// The one whose givens it keeps best.
    pub likeliest: usize,
    pub mistake: Mistake,
}

/// A full grid that is not a new solution of any puzzle.
struct Stray {
    grid: AnyGrid,
    /// The place after that of the last puzzle solved.
    place: usize,
}

impl Suspect {
    /// With its places counted in a list whose batch starts at `first`.
    pub fn moved_by(self, first: usize) -> Self {
        Self {
            places: first + self.places.start..first + self.places.end,
            likeliest: first + self.likeliest,
            ..self
        }
    }
}

impl Said {
    pub fn is_nothing(&self) -> bool {
        self.solutions.is_empty() && self.count.is_none() && self.mistake.is_none()
    }
}

pub fn read(output: &str, puzzles: &[AnyPuzzle], program: &Probed) -> Result<Reading, Unclear> {
    // They are of one input, and so of one shape.
    let shape = puzzles.first().map_or(Shape::NINE, |puzzle| puzzle.shape());
    let grids = grids::find(output, shape);
    let lines = output.lines().enumerate();
    let lines = lines.filter(|(_, text)| !text.trim().is_empty());
    let lines: Vec<usize> = lines.map(|(line, _)| line).collect();
    let has_line_each = lines.len() == puzzles.len();

    let mut matcher = Matcher {
        puzzles,
        said: vec![Said::default(); puzzles.len()],
        habits: &program.habits,
    };
    let strays = matcher.place_solutions(&grids);
    let suspects = matcher.suspects(&strays);
    let counts = program.description.count.as_ref();
    let counts = counts.map(|pattern| pattern.find(output));
    if matcher.place_the_rest(&strays, counts.as_deref()).is_none() {
        return Err(Unclear { suspects });
    }

    let is_on = |(said, &line): (&Said, &usize)| said.solutions.iter().all(|s| s.line == line);
    let is_line_for_line = has_line_each && matcher.said.iter().zip(&lines).all(is_on);
    Ok(Reading {
        said: matcher.said,
        suspects,
        is_line_for_line,
    })
}

struct Matcher<'a> {
    puzzles: &'a [AnyPuzzle],
    said: Vec<Said>,
    habits: &'a Habits,
}

impl Matcher<'_> {
    /// Returns the full grids that are left over.
    fn place_solutions(&mut self, grids: &[PrintedGrid]) -> Vec<Stray> {
        let mut strays = Vec::new();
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
                Some(place) if self.habits.lists_solutions => Some(place),
                _ => self.waiting_for(grid, next).or(as_further),
            };
            let Some(place) = owner else {
                // Otherwise a repeat is what was left in a buffer, and is a wrong answer.
                let is_echo = current.is_some_and(|place| *self.puzzles[place] == *grid);
                let is_copy = self.habits.repeats_solutions && all_solutions.contains(&grid);
                if !is_echo && !is_copy {
                    let grid = grid.clone();
                    strays.push(Stray { grid, place: next });
                }
                continue;
            };
            if current != owner {
                its_solutions.clear();
                current = owner;
            }
            its_solutions.insert(grid);
            all_solutions.insert(grid);
            self.said[place].solutions.push(printed.clone());
        }
        strays
    }

    /// An unsolved puzzle that `grid` solves. A program with threads may answer out of order.
    fn waiting_for(&self, grid: &AnyGrid, next: usize) -> Option<usize> {
        let ahead = (next..self.puzzles.len()).take(REACH);
        let mut places = ahead.chain((0..next).rev().take(REACH));
        places.find(|&at| self.said[at].solutions.is_empty() && grid.solves(&self.puzzles[at]))
    }

    fn place_the_rest(&mut self, strays: &[Stray], counts: Option<&[PrintedCount]>) -> Option<()> {
        self.place_strays(strays)?;
        if self.lists_overlap() {
            return None;
        }
        counts.map_or(Some(()), |counts| self.place_counts(counts))
    }

    fn suspects(&self, strays: &[Stray]) -> Vec<Suspect> {
        let solves_none = |stray: &&Stray| !self.puzzles.iter().any(|it| stray.grid.solves(it));
        let strays = strays.iter().take(MOST_SUSPECTS).filter(solves_none);
        strays.filter_map(|stray| self.suspect(stray)).collect()
    }

    /// It is meant for an unsolved puzzle in whose place it stands, or else for the one before.
    fn suspect(&self, stray: &Stray) -> Option<Suspect> {
        let following = self.said[stray.place..].iter();
        let places = match following.take_while(|said| said.is_nothing()).count() {
            0 => stray.place.checked_sub(1)?..stray.place,
            unsolved => stray.place..stray.place + unsolved,
        };
        let givens_changed = |&place: &usize| {
            let cells = self.puzzles[place].digits().iter().zip(stray.grid.digits());
            cells
                .filter(|&(&given, &digit)| given != 0 && given != digit)
                .count()
        };
        let likeliest = places.clone().min_by_key(givens_changed)?;
        Some(Suspect {
            places,
            likeliest,
            mistake: self.mistake(likeliest, &stray.grid),
        })
    }

    /// Blames them on the unsolved puzzles in whose place they stand, if there is one for each.
    fn place_strays(&mut self, strays: &[Stray]) -> Option<()> {
        if let [puzzle] = self.puzzles {
            if let Some(stray) = strays.iter().find(|stray| !stray.grid.solves(puzzle)) {
                self.blame(0, &stray.grid);
            }
            return Some(());
        }
        for together in strays.chunk_by(|a, b| a.place == b.place) {
            let first = together[0].place;
            let following = self.said[first..].iter();
            if following.take_while(|said| said.is_nothing()).count() != together.len() {
                return None;
            }
            for (place, stray) in (first..).zip(together) {
                self.blame(place, &stray.grid);
            }
        }
        Some(())
    }

    fn blame(&mut self, place: usize, grid: &AnyGrid) {
        self.said[place].mistake = Some(self.mistake(place, grid));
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
        let mut last_solved: Option<(&AnyPuzzle, &Said)> = None;
        for (puzzle, said) in self.puzzles.iter().zip(&self.said) {
            if let Some((earlier, list)) = last_solved
                && earlier != puzzle
                && list.solutions[1..].iter().any(|s| s.grid.solves(puzzle))
            {
                return true;
            }
            if !said.solutions.is_empty() {
                last_solved = Some((puzzle, said));
            }
        }
        false
    }

    fn place_counts(&mut self, counts: &[PrintedCount]) -> Option<()> {
        let come_first = self.habits.counts_before_solution;
        if self.puzzles.len() == 1 {
            // A program that counts aloud ends with the total.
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
            if self.said[place].count.is_some() {
                return None;
            }
            self.note_count(place, count);
        }
        // A count may have been printed in place of a solution, and gone to a neighbour.
        let has_unsolved = self.said.iter().any(|said| said.solutions.is_empty());
        let has_several = self.said.iter().any(|said| said.count > Some(1));
        (!has_unsolved || !has_several).then_some(())
    }

    /// The line of each solution, in order, with the place of its puzzle.
    fn solved_by_line(&self) -> Vec<(usize, usize)> {
        let mut solved = Vec::new();
        for (place, said) in self.said.iter().enumerate() {
            solved.extend(said.solutions.iter().map(|printed| (printed.line, place)));
        }
        solved.sort_unstable();
        solved
    }

    fn note_count(&mut self, place: usize, count: &PrintedCount) {
        let said = &mut self.said[place];
        said.count = count.value();
        if said.count.is_none() {
            said.mistake.get_or_insert(Mistake {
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
