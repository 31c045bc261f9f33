//! Puzzles and sets that need no file.

use crate::grid::{AnyGrid, Grid};

const STARTER: &str = include_str!("../../../datasets/starter.txt");
const SIXTEEN: &str = include_str!("../../../datasets/sixteen.txt");
const HARD: &str = include_str!("../../../datasets/hard.txt");
const FAMOUS: &str = include_str!("../../../datasets/famous.txt");

pub struct BuiltIn {
    pub name: &'static str,
    pub content: BuiltInText,
}

pub enum BuiltInText {
    Puzzle(&'static str),
    /// The text of a file of puzzles.
    Set(&'static str),
}

const SETS: [BuiltIn; 4] = [
    BuiltIn {
        name: "starter",
        content: BuiltInText::Set(STARTER),
    },
    BuiltIn {
        name: "famous",
        content: BuiltInText::Set(FAMOUS),
    },
    BuiltIn {
        name: "hard",
        content: BuiltInText::Set(HARD),
    },
    BuiltIn {
        name: "sixteen",
        content: BuiltInText::Set(SIXTEEN),
    },
];

/// A line of the famous set has the puzzle, then its name, then where it comes from.
fn famous_puzzle(line: &'static str) -> Option<BuiltIn> {
    let mut words = line.split(' ');
    let content = BuiltInText::Puzzle(words.next()?);
    let name = words.next()?;
    Some(BuiltIn { name, content })
}

fn all() -> impl Iterator<Item = BuiltIn> {
    let lines = FAMOUS.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(famous_puzzle).chain(SETS)
}

pub fn find(name: &str) -> Option<BuiltIn> {
    all().find(|known| known.name.eq_ignore_ascii_case(name))
}

/// The name of the famous puzzle that this is, as it stands or shuffled.
pub fn famous_name(puzzle: &AnyGrid) -> Option<&'static str> {
    let grid = puzzle.as_nine()?;
    let is_it = |famous: &BuiltIn| {
        let BuiltInText::Puzzle(text) = famous.content else {
            return false;
        };
        text.parse().is_ok_and(|other: Grid| {
            other.clues() == grid.clues() && other.canonical().grid() == grid.canonical().grid()
        })
    };
    all().find(is_it).map(|famous| famous.name)
}

/// The names of the built-in puzzles and sets, any of which can stand for an input.
///
/// ```
/// assert!(sudoku_bench::input::built_in_names().contains(&"escargot"));
/// ```
pub fn built_in_names() -> Vec<&'static str> {
    all().map(|built_in| built_in.name).collect()
}
