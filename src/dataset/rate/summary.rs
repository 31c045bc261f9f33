//! The summary of ratings: a line for each puzzle if they are few, and else for each hardest step.

use crate::dataset::engine::Solved;
use crate::first_few::FirstFew;
use crate::grid::AnyPuzzle;
use crate::logic::{Degree, Grade, Rating};
use crate::text::{grouped, located, percent};
use std::collections::BTreeMap;

const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct RatingSummary {
    by_hardest_step: BTreeMap<(Rating, Option<&'static str>), u64>,
    by_degree: BTreeMap<NamedDegree, u64>,
    pub each: FirstFew<ListedPuzzle, 20>,
    /// The puzzles that cancelling cut short. They get no row, but the reader is told their bounds.
    pub interrupted: FirstFew<ListedPuzzle, 20>,
}

impl RatingSummary {
    pub fn add(&mut self, record: &Solved, grade: Grade) {
        *self
            .by_hardest_step
            .entry((grade.rating(), grade.technique()))
            .or_default() += 1;
        for degree in degrees(grade) {
            *self.by_degree.entry(degree).or_default() += 1;
        }
        self.each.push_with(|| ListedPuzzle::new(record, grade));
    }

    pub fn append(&mut self, later: Self) {
        for (step, count) in later.by_hardest_step {
            *self.by_hardest_step.entry(step).or_default() += count;
        }
        for (degree, count) in later.by_degree {
            *self.by_degree.entry(degree).or_default() += count;
        }
        self.each.append(later.each);
    }

    pub fn are_few(&self) -> bool {
        self.each.left_out() == 0
    }

    pub fn lines(&self) -> Vec<String> {
        if self.are_few() {
            return self.each.kept().iter().map(ListedPuzzle::line).collect();
        }
        let line = |label: String, count: u64| {
            let share = percent(count as f64 / self.each.total() as f64);
            format!("{label:32}{:>12}{share:>8}", grouped(count))
        };
        let mut lines = Vec::new();
        for ((rating, technique), &count) in &self.by_hardest_step {
            let technique = technique.unwrap_or_default();
            lines.push(line(format!("{rating:>6}  {technique}"), count));
        }
        for ((name, degree), &count) in &self.by_degree {
            lines.push(line(format!("{:8}{name} {degree}", ""), count));
        }
        lines
    }
}

type NamedDegree = (&'static str, Degree);

/// Those that were asked for.
fn degrees(grade: Grade) -> impl Iterator<Item = NamedDegree> {
    let depth = grade.depth().map(|depth| ("depth", depth));
    let backdoor = grade.backdoor().map(|size| ("backdoor", size));
    depth.into_iter().chain(backdoor)
}

/// A puzzle that gets a line of its own.
pub struct ListedPuzzle {
    input: String,
    line: u64,
    name: Option<String>,
    pub puzzle: AnyPuzzle,
    pub grade: Grade,
}

impl ListedPuzzle {
    pub fn new(record: &Solved, grade: Grade) -> Self {
        Self {
            input: record.at.input.into(),
            line: record.at.line(),
            name: name_in(&String::from_utf8_lossy(record.at.text())).map(String::from),
            puzzle: record.puzzle.expect("only a puzzle has a grade").clone(),
            grade,
        }
    }

    /// `famous:2: escargot 10.5/1.2/1.2 nested chain`.
    pub fn line(&self) -> String {
        let mut words = Vec::new();
        words.extend(self.name.clone().filter(|name| *name != self.input));
        words.push(self.grade.to_string());
        words.extend(self.grade.technique().map(String::from));
        let mut text = words.join(" ");
        for (name, degree) in degrees(self.grade) {
            text += &format!(", {name} {degree}");
        }
        located(&self.input, self.line, &text)
    }
}

/// The words that follow a puzzle on its line, up to a remark in brackets or a further field.
fn name_in(record: &str) -> Option<&str> {
    let is_separator = |c: char| c.is_whitespace() || ",;#\"".contains(c);
    let (puzzle, rest) = record.trim().split_once(is_separator)?;
    let rest = rest.trim_start_matches(is_separator);
    let name = rest
        .split(['(', ',', ';', '"', '\t', '\n'])
        .next()?
        .trim_end();
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().count() <= LONGEST_NAME;
    (puzzle.len() >= 81 && is_name).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::name_in;

    #[test]
    fn a_name_is_words_after_the_puzzle() {
        let name = |rest: &str| name_in(&format!("{}{rest}", ".".repeat(81))).map(String::from);
        assert_eq!(name(" escargot (by Inkala)").unwrap(), "escargot");
        assert_eq!(name("  # Red Dwarf\n").unwrap(), "Red Dwarf");
        assert_eq!(name(",Red Dwarf,11.0").unwrap(), "Red Dwarf");
        assert_eq!([name(""), name(" 10.5/1.2/1.2")], [None, None]);
    }
}
