//! Puzzles and sets that need no file.

use super::Origin;

const FAMOUS: &str = include_str!("../../datasets/famous.txt");
const SETS: [(&str, &str); 2] = [
    ("starter", include_str!("../../datasets/starter.txt")),
    ("famous", FAMOUS),
];

/// Each famous puzzle, after its name.
fn famous() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = FAMOUS.lines().filter(|line| !line.starts_with('#'));
    lines
        .filter_map(|line| line.split_once(' '))
        .filter_map(|(puzzle, rest)| Some((rest.split(' ').next()?, puzzle)))
}

pub fn find(name: &str) -> Option<Origin> {
    let named = |(known, _): &(&str, &str)| known.eq_ignore_ascii_case(name);
    let set = SETS
        .into_iter()
        .find(named)
        .map(|(_, text)| Origin::Bytes(text.as_bytes().into()));
    set.or_else(|| {
        famous()
            .find(named)
            .map(|(_, puzzle)| Origin::Puzzle(puzzle.to_owned()))
    })
}

pub fn names() -> impl Iterator<Item = &'static str> {
    famous().chain(SETS).map(|(name, _)| name)
}
