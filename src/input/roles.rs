//! Which of a record's named fields is the puzzle, and which its solution.

use super::cause::Cause;
use super::cells::is_full;
use crate::puzzle::Grid;
use crate::support::setting::Setting;

const PUZZLE_NAMES: [&str; 7] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
];

/// These may as well name a number or a whole entry, so they count only on a field that holds a
/// grid.
const LOOSE_PUZZLE_NAMES: [&str; 8] = [
    "board", "grid", "sudoku", "input", "givens", "clues", "start", "value",
];

const SOLUTION_NAMES: [&str; 6] = [
    "solution",
    "solutions",
    "answer",
    "answers",
    "solved",
    "output",
];

/// The most fields that a message lists.
const MAX_LISTED: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// A grid with blanks, or a damaged one.
    Puzzle,
    FullGrid,
    Other,
}

impl Holds {
    pub fn of(grid: &Result<Grid, Cause>) -> Self {
        match grid {
            Ok(grid) if is_full(grid) => Self::FullGrid,
            _ => Self::Puzzle,
        }
    }
}

pub struct Field {
    /// Empty if it has none.
    pub name: String,
    pub holds: Holds,
}

impl Field {
    pub fn holds_grid(&self) -> bool {
        self.holds != Holds::Other
    }

    fn is_named(&self, names: &[&str]) -> bool {
        is_one_of(&self.name, names)
    }
}

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name.trim()))
}

pub fn names_a_puzzle(name: &str) -> bool {
    is_one_of(name, &PUZZLE_NAMES)
}

pub fn names_a_solution(name: &str) -> bool {
    is_one_of(name, &SOLUTION_NAMES)
}

/// Indexes of fields.
pub struct Roles {
    pub puzzle: usize,
    pub solution: Option<usize>,
}

/// `wanted` is the user's choice for the puzzle: a name, or a number from 1.
pub fn assign(fields: &[Field], wanted: Option<&str>) -> Result<Roles, Cause> {
    let puzzle = match wanted {
        Some(wanted) => find_wanted(fields, wanted)?,
        None => find_puzzle(fields)?,
    };
    Ok(Roles {
        puzzle,
        solution: find_solution(fields, puzzle),
    })
}

fn find_wanted(fields: &[Field], wanted: &str) -> Result<usize, Cause> {
    if let Some(index) = fields
        .iter()
        .position(|field| field.is_named(&[wanted.trim()]))
    {
        return Ok(index);
    }
    if let Ok(number) = wanted.parse::<usize>()
        && (1..=fields.len()).contains(&number)
    {
        return Ok(number - 1);
    }
    let columns = listed(fields, 0..fields.len());
    Err(format!("there is no column '{wanted}'; the columns are {columns}").into())
}

/// A reason to take a field for the puzzle.
#[derive(Clone, Copy)]
enum Sign {
    GridWithPuzzleName,
    BlanksWithLooseName,
    BlanksWithoutSolutionName,
    PuzzleName,
    GridWithoutSolutionName,
    /// With one name in the whole record, even a "solution" is all there is to read.
    GridWhereOneFieldIsNamed,
}

impl Sign {
    const SUREST_FIRST: [Self; 6] = [
        Self::GridWithPuzzleName,
        Self::BlanksWithLooseName,
        Self::BlanksWithoutSolutionName,
        Self::PuzzleName,
        Self::GridWithoutSolutionName,
        Self::GridWhereOneFieldIsNamed,
    ];

    fn is_shown_by(self, field: &Field, all: &[Field]) -> bool {
        let has_blanks = field.holds == Holds::Puzzle;
        match self {
            Self::GridWithPuzzleName => field.holds_grid() && field.is_named(&PUZZLE_NAMES),
            Self::BlanksWithLooseName => has_blanks && field.is_named(&LOOSE_PUZZLE_NAMES),
            Self::BlanksWithoutSolutionName => has_blanks && !field.is_named(&SOLUTION_NAMES),
            Self::PuzzleName => field.is_named(&PUZZLE_NAMES),
            Self::GridWithoutSolutionName => field.holds_grid() && !field.is_named(&SOLUTION_NAMES),
            Self::GridWhereOneFieldIsNamed => {
                let named = all.iter().filter(|other| !other.name.is_empty());
                field.holds_grid() && named.count() == 1
            }
        }
    }
}

/// The surest sign that any field shows decides. If several show it, nothing is guessed.
fn find_puzzle(fields: &[Field]) -> Result<usize, Cause> {
    for sign in Sign::SUREST_FIRST {
        let found: Vec<_> = (0..fields.len())
            .filter(|&index| sign.is_shown_by(&fields[index], fields))
            .collect();
        match found[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let text = format!("{} all hold puzzles; choose one", listed(fields, found));
                return Err(Cause::with_remedy(text, Setting::Column));
            }
        }
    }
    Err(Cause::with_remedy(
        "no field holds a puzzle; name one",
        Setting::Column,
    ))
}

fn find_solution(fields: &[Field], puzzle: usize) -> Option<usize> {
    let mut others = (0..fields.len()).filter(|&index| index != puzzle);
    let grids: Vec<_> = others
        .clone()
        .filter(|&index| fields[index].holds_grid())
        .collect();
    if let Some(&named) = grids
        .iter()
        .find(|&&index| fields[index].is_named(&SOLUTION_NAMES))
    {
        return Some(named);
    }
    // Beside several puzzles, a full grid without a telling name could belong to any of them.
    if let [only] = grids[..]
        && fields[only].holds == Holds::FullGrid
    {
        return Some(only);
    }
    // A column may be empty in the first rows, and filled later.
    others.find(|&index| fields[index].is_named(&["solution"]))
}

/// Each field by its name, or else by its number.
fn listed(fields: &[Field], indexes: impl IntoIterator<Item = usize>) -> String {
    let label = |index: usize| match fields[index].name.as_str() {
        "" => (index + 1).to_string(),
        name => format!("'{name}'"),
    };
    let labels: Vec<_> = indexes.into_iter().take(MAX_LISTED).map(label).collect();
    labels.join(", ")
}
