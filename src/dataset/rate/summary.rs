//! The summary of ratings: a line for each puzzle if they are few, and else for each hardest step
//! and for the hardest puzzles.

use crate::dataset::engine::Solved;
use crate::first_few::FirstFew;
use crate::grid::AnyPuzzle;
use crate::logic::{Degree, Grade, Rating};
use crate::text::{grouped, located, percent};
use std::collections::BTreeMap;

const LONGEST_NAME: usize = 40;
const HARDEST_LISTED: usize = 5;

#[derive(Default)]
pub struct RatingSummary {
    by_hardest_step: BTreeMap<(Rating, Option<&'static str>), u64>,
    by_degree: BTreeMap<NamedDegree, u64>,
    each: FirstFew<ListedPuzzle, 20>,
    /// The hardest first, and of equals the earliest.
    hardest: Vec<ListedPuzzle>,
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
        self.rank(grade, || ListedPuzzle::new(record, grade));
    }

    fn rank(&mut self, grade: Grade, puzzle: impl FnOnce() -> ListedPuzzle) {
        let least = |grade: Grade| grade.rating().least_tenths();
        let place = self
            .hardest
            .partition_point(|it| least(it.grade) >= least(grade));
        if place < HARDEST_LISTED {
            self.hardest.insert(place, puzzle());
            self.hardest.truncate(HARDEST_LISTED);
        }
    }

    pub fn append(&mut self, later: Self) {
        for (step, count) in later.by_hardest_step {
            *self.by_hardest_step.entry(step).or_default() += count;
        }
        for (degree, count) in later.by_degree {
            *self.by_degree.entry(degree).or_default() += count;
        }
        self.each.append(later.each);
        for puzzle in later.hardest {
            self.rank(puzzle.grade, || puzzle);
        }
    }

    pub fn lines(&self) -> Vec<String> {
        if self.each.left_out() == 0 {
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
        // Puzzles beyond a quick rating have no order.
        if self.hardest[0].grade.rating() != Rating::BEYOND {
            lines.push("The hardest:".into());
            for it in &self.hardest {
                lines.extend([format!("  {}", it.line()), format!("    {}", *it.puzzle)]);
            }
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
    puzzle: AnyPuzzle,
    grade: Grade,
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
