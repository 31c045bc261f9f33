//! Which of a record's named fields is the puzzle, and which its solution.

use super::cells::is_full;
use crate::puzzle::Grid;

const PUZZLE_NAMES: [&str; 7] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
];
/// These may as well name a number or a whole entry, so they count only on a field that holds a grid.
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// A grid with blanks, or a damaged one.
    Puzzle,
    FullGrid,
    Other,
}

impl Holds {
    pub fn of(grid: &Result<Grid, String>) -> Self {
        if grid.as_ref().is_ok_and(is_full) {
            Self::FullGrid
        } else {
            Self::Puzzle
        }
    }
}

pub struct Field {
    pub name: String,
    pub holds: Holds,
}

impl Field {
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

/// The indexes of the puzzle and of the solution. `wanted` is a name, or a number from 1.
pub fn assign(fields: &[Field], wanted: Option<&str>) -> Result<(usize, Option<usize>), String> {
    let matching = |test: &dyn Fn(&Field) -> bool| {
        (0..fields.len())
            .filter(|&i| test(&fields[i]))
            .collect::<Vec<_>>()
    };
    let list = |indexes: Vec<usize>| {
        let label = |i: usize| {
            if fields[i].name.is_empty() {
                (i + 1).to_string()
            } else {
                format!("'{}'", fields[i].name)
            }
        };
        indexes
            .into_iter()
            .take(12)
            .map(label)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let is_grid = |field: &Field| field.holds != Holds::Other;
    let puzzle = if let Some(wanted) = wanted {
        let by_number = wanted
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=fields.len()).contains(number));
        let by_name = matching(&|field| field.is_named(&[wanted.trim()]))
            .first()
            .copied();
        by_name
            .or(by_number.map(|number| number - 1))
            .ok_or_else(|| {
                format!(
                    "there is no column '{wanted}'; the columns are {}",
                    list(matching(&|_| true))
                )
            })?
    } else {
        let tests: [&dyn Fn(&Field) -> bool; 6] = [
            &|field| is_grid(field) && field.is_named(&PUZZLE_NAMES),
            &|field| field.holds == Holds::Puzzle && field.is_named(&LOOSE_PUZZLE_NAMES),
            &|field| field.holds == Holds::Puzzle && !field.is_named(&SOLUTION_NAMES),
            &|field| field.is_named(&PUZZLE_NAMES),
            &|field| is_grid(field) && !field.is_named(&SOLUTION_NAMES),
            &|field| {
                is_grid(field) && fields.iter().filter(|other| !other.name.is_empty()).count() == 1
            },
        ];
        match tests
            .into_iter()
            .map(matching)
            .find(|found| !found.is_empty())
        {
            Some(found) if found.len() == 1 => found[0],
            Some(found) => {
                return Err(format!(
                    "{} all hold puzzles; choose one with --column",
                    list(found)
                ));
            }
            None => return Err("no field holds a puzzle; name one with --column".into()),
        }
    };
    let others = |test: &dyn Fn(&Field) -> bool| {
        matching(test)
            .into_iter()
            .filter(|&i| i != puzzle)
            .collect::<Vec<_>>()
    };
    let named = others(&|field| is_grid(field) && field.is_named(&SOLUTION_NAMES))
        .first()
        .copied();
    let unfilled = others(&|field| field.is_named(&["solution"]))
        .first()
        .copied();
    // Beside several puzzles, a full grid without a telling name could belong to any of them.
    let by_content = match others(&is_grid)[..] {
        [only] if fields[only].holds == Holds::FullGrid => Some(only),
        _ => None,
    };
    Ok((puzzle, named.or(by_content).or(unfilled)))
}
