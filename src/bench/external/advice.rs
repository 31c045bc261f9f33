//! Looks for the settings that a filter lacks, by trying them.

use super::command::{self, FILE, PUZZLE};
use super::count::{CountPattern, PrintedCount};
use super::grids;
use super::habits::{solutions, try_on};
use super::layout::{Blank, Layout};
use super::probe::Probed;
use super::program::Program;
use crate::cancel::Cancel;
use crate::grid::{AnyPuzzle, Shape, samples};
use crate::solver::Limits;
use std::time::Duration;

/// Many programs loop on input that they misread. So besides its start-up, a try gets only this
/// part of a puzzle's time, and no less than the shortest.
const TRIES_IN_A_TIMEOUT: u32 = 20;
const SHORTEST_TRY: Duration = Duration::from_millis(500);
/// A pattern has no more than this many characters on each side of the number.
const CONTEXT: usize = 24;

/// A way to give a program its puzzles.
pub struct Feeding {
    /// The command, if it has to change.
    pub command: Option<Vec<String>>,
    pub layout: Layout,
    pub blank: Blank,
}

impl Probed {
    /// The plainest other way of feeding with which the program solves a sample.
    pub(crate) fn better_feeding(&self, limits: &Limits) -> Option<Feeding> {
        let cancel = &limits.cancel;
        let sample = samples::with_one_solution(self.kinds.first());
        let solves_sample = |program: &Probed| {
            let tried = try_on(program, std::slice::from_ref(&sample), cancel);
            tried.is_ok_and(|tried| !solutions(&tried, &sample).is_empty())
        };
        if solves_sample(self) {
            return None;
        }
        let mut feedings = self.feedings().into_iter();
        feedings.find(|feeding| !cancel.is_set() && solves_sample(&self.fed(feeding, limits)))
    }

    fn feedings(&self) -> Vec<Feeding> {
        let mut commands = vec![None];
        if command::takes_puzzle(&self.command) {
            let swap = |word: &String| {
                if word.contains(FILE) {
                    word.replace(FILE, PUZZLE)
                } else {
                    word.replace(PUZZLE, FILE)
                }
            };
            commands.push(Some(self.command.iter().map(swap).collect()));
        } else {
            for placeholder in [FILE, PUZZLE] {
                commands.push(Some([&self.command[..], &[placeholder.into()]].concat()));
            }
        }
        let mut feedings = Vec::new();
        for command in commands {
            for layout in [Layout::Line, Layout::Grid, Layout::Spaced] {
                feedings.extend([Blank::Dot, Blank::Zero].map(|blank| Feeding {
                    command: command.clone(),
                    layout,
                    blank,
                }));
            }
        }
        feedings
    }

    fn fed(&self, feeding: &Feeding, limits: &Limits) -> Self {
        let to_start = self.habits.startup.unwrap_or_default() * 2;
        let to_solve = limits.time_limit().unwrap_or_default() / TRIES_IN_A_TIMEOUT;
        let time = to_start + to_solve.max(SHORTEST_TRY);
        let mut program = Program::clone(&self.description).startup_limit(time);
        if let Some(command) = &feeding.command {
            program.command.clone_from(command);
        }
        let program = program.input(feeding.layout).blank(feeding.blank);
        program.as_untried_filter()
    }

    /// A pattern that reads the right counts from the program's output, unless its own does.
    pub(crate) fn better_count_pattern(&self, cancel: &Cancel) -> Option<String> {
        let printed =
            |sample: AnyPuzzle| Some(try_on(self, &[sample], cancel).ok()?.exchange.printed);
        let for_two = printed(samples::with_two_solutions(self.kinds.first()))?;
        let for_one = printed(samples::with_one_solution(self.kinds.first()))?;
        let reads_rightly = |pattern: &CountPattern| {
            let counts = |output| -> Vec<_> {
                pattern
                    .find(output)
                    .iter()
                    .map(PrintedCount::value)
                    .collect()
            };
            counts(&for_two) == [Some(2)] && matches!(counts(&for_one)[..], [] | [Some(1)])
        };
        if self.description.count.as_ref().is_some_and(reads_rightly) {
            return None;
        }
        let mut patterns = for_two.lines().flat_map(patterns_for_a_two);
        patterns.find(|text| CountPattern::new(text).is_ok_and(|pattern| reads_rightly(&pattern)))
    }
}

/// A pattern for each number 2 on a line that names solutions, or that holds a whole grid.
fn patterns_for_a_two(line: &str) -> Vec<String> {
    let words = line.to_lowercase();
    if !words.contains("sol")
        && !words.contains("count")
        && grids::find(line, Shape::NINE).is_empty()
    {
        return Vec::new();
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut patterns = Vec::new();
    for (at, _) in line.match_indices('2') {
        let (before, after) = (&line[..at], &line[at + 1..]);
        if before.ends_with(is_numeric) || after.starts_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let before = before.rsplit(is_numeric).next().unwrap_or_default();
        let excess = before.chars().count().saturating_sub(CONTEXT);
        let before: String = before.chars().skip(excess).collect();
        let mut after: String = after
            .chars()
            .take_while(|&c| !is_numeric(c))
            .take(CONTEXT)
            .collect();
        // What follows differs between one solution and several.
        if let Some(start) = after.find("solution") {
            after.truncate(start + "solution".len());
        }
        let [before, after] = [before, after].map(|text| regex_lite::escape(&text));
        patterns.push(format!(r"{before}(\d+){after}"));
        // A line may hold other numbers between the same signs.
        patterns.push(format!(r"[\d.]{{81}}{before}(\d+){after}"));
    }
    patterns
}
