//! The placeholders in a program's command.

use crate::solver::Limits;

pub const PUZZLE: &str = "{puzzle}";
pub const FILE: &str = "{file}";
pub const LIMIT: &str = "{limit}";

/// Stands for all solutions, as a number that a signed 64-bit integer holds.
const NO_LIMIT: u64 = i64::MAX.cast_unsigned();

pub fn limit_as_sent(limits: &Limits) -> u64 {
    limits.solution_limit().min(NO_LIMIT)
}

pub fn mentions(words: &[String], placeholder: &str) -> bool {
    words.iter().any(|word| word.contains(placeholder))
}

/// Whether the puzzle goes into the command, and not to standard input.
pub fn takes_puzzle(words: &[String]) -> bool {
    mentions(words, PUZZLE) || mentions(words, FILE)
}

/// A word stays one word, and any other braces stay as they are, as a script needs them.
pub fn filled_in(words: &[String], puzzle: &str, file: &str, limits: &Limits) -> Vec<String> {
    let limit = limit_as_sent(limits).to_string();
    // The path comes last, as only it can look like a placeholder.
    let fill = |word: &String| {
        word.replace(LIMIT, &limit)
            .replace(PUZZLE, puzzle)
            .replace(FILE, file)
    };
    words.iter().map(fill).collect()
}
