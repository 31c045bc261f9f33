//! Looks for the settings that a filter lacks, by trying them.

use super::behaviour::try_on;
use crate::bench::external::description::command::{self, FILE, PUZZLE};
use crate::bench::external::description::count_pattern::{CountPattern, PrintedCount};
use crate::bench::external::description::layout::{Blank, Layout};
use crate::bench::external::description::program::Program;
use crate::bench::external::filter::printed::printed_grids;
use crate::bench::external::probed::Probed;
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

impl Probed {
    /// The plainest other description with which the program solves a sample, unless its own does.
    pub fn suggest_input(&self, limits: &Limits) -> Option<Program> {
        let cancel = &limits.cancel;
        let sample = samples::with_one_solution(self.kinds.first());
        let solves_sample = |program: &Probed| {
            let tried = try_on(program, std::slice::from_ref(&sample), cancel);
            tried.is_ok_and(|tried| !tried.solutions(&sample).is_empty())
        };
        if solves_sample(self) {
            return None;
        }
        let mut variants = self.input_variants(limits).into_iter();
        variants.find(|variant| !cancel.is_set() && solves_sample(&Probed::untested(variant)))
    }

    /// Its description with each way of passing a puzzle, each layout and each sign for a blank.
    fn input_variants(&self, limits: &Limits) -> Vec<Program> {
        let mut commands = vec![self.command.clone()];
        if command::takes_puzzle(&self.command) {
            let swap = |word: &String| {
                if word.contains(FILE) {
                    word.replace(FILE, PUZZLE)
                } else {
                    word.replace(PUZZLE, FILE)
                }
            };
            commands.push(self.command.iter().map(swap).collect());
        } else {
            for placeholder in [FILE, PUZZLE] {
                commands.push([&self.command[..], &[placeholder.into()]].concat());
            }
        }
        let to_start = self.behaviour.startup.unwrap_or_default() * 2;
        let to_solve = limits.time_limit().unwrap_or_default() / TRIES_IN_A_TIMEOUT;
        let mut variants = Vec::new();
        for command in commands {
            for layout in [Layout::Line, Layout::Grid, Layout::Spaced] {
                variants.extend([Blank::Dot, Blank::Zero].map(|blank| Program {
                    command: command.clone(),
                    layout,
                    blank,
                    startup_limit: to_start + to_solve.max(SHORTEST_TRY),
                    ..Program::clone(&self.description)
                }));
            }
        }
        variants
    }

    /// A pattern that reads the right counts from the program's output, unless its own does.
    pub fn suggest_count_pattern(&self, cancel: &Cancel) -> Option<String> {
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
/// `Found 2 solutions.` gives `Found (\d+) solution`.
fn patterns_for_a_two(line: &str) -> Vec<String> {
    let words = line.to_lowercase();
    if !words.contains("sol")
        && !words.contains("count")
        && printed_grids(line, Shape::NINE).is_empty()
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
