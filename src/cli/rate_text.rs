//! The summary of `rate`: a line for each puzzle if they are few, and else for each grade.

use super::wording::Problems;
use crate::dataset::rate::{Measures, RateOptions};
use crate::dataset::verdict::Decided;
use crate::first_few::FirstFew;
use crate::grid::AnyPuzzle;
use crate::logic::{Degree, Grade};
use crate::text::{grouped, located, percent};
use std::collections::BTreeMap;

const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct Ratings {
    by_grade: BTreeMap<Grade, u64>,
    by_degree: BTreeMap<NamedDegree, u64>,
    pub each: FirstFew<Listed, 20>,
    pub problems: Problems,
}

impl Ratings {
    pub fn add(&mut self, record: &Decided, measures: Measures) {
        *self.by_grade.entry(measures.grade()).or_default() += 1;
        for degree in degrees(measures) {
            *self.by_degree.entry(degree).or_default() += 1;
        }
        self.each.push_with(|| Listed::new(record, measures));
    }

    pub fn append(&mut self, later: Self) {
        for (grade, count) in later.by_grade {
            *self.by_grade.entry(grade).or_default() += count;
        }
        for (degree, count) in later.by_degree {
            *self.by_degree.entry(degree).or_default() += count;
        }
        self.each.append(later.each);
        self.problems.append(later.problems);
    }

    pub fn are_few(&self) -> bool {
        self.each.left_out() == 0
    }

    pub fn lines(&self, options: &RateOptions) -> Vec<String> {
        if self.are_few() {
            return self.each.kept().iter().map(Listed::line).collect();
        }
        let line = |label: String, count: u64| {
            let share = percent(count as f64 / self.each.total() as f64);
            format!("{label:32}{:>12}{share:>8}", grouped(count))
        };
        let mut lines = Vec::new();
        for (grade, &count) in &self.by_grade {
            let technique = grade.technique().unwrap_or_default();
            lines.push(line(format!("{:>6}  {technique}", grade.rating()), count));
        }
        for ((name, degree), &count) in &self.by_degree {
            lines.push(line(format!("{:8}{name} {degree}", ""), count));
        }
        if !options.full {
            lines.push("--full rates past 4.4, to the end of the scale.".into());
        }
        lines
    }
}

type NamedDegree = (&'static str, Degree);

/// Those that were asked for.
fn degrees(measures: Measures) -> impl Iterator<Item = NamedDegree> {
    let depth = measures.depth().map(|depth| ("depth", depth));
    let backdoor = measures.backdoor().map(|size| ("backdoor", size));
    depth.into_iter().chain(backdoor)
}

/// A puzzle that gets a line of its own.
pub struct Listed {
    input: String,
    line: u64,
    name: Option<String>,
    pub puzzle: AnyPuzzle,
    pub measures: Measures,
}

impl Listed {
    pub fn new(record: &Decided, measures: Measures) -> Self {
        Self {
            input: record.input.into(),
            line: record.line(),
            name: name_in(&String::from_utf8_lossy(record.text())).map(String::from),
            puzzle: record.puzzle.expect("only a puzzle has measures").clone(),
            measures,
        }
    }

    /// `famous:2: escargot 10.5/1.2/1.2 nested chain`.
    pub fn line(&self) -> String {
        let grade = self.measures.grade();
        let mut words = Vec::new();
        words.extend(self.name.clone().filter(|name| *name != self.input));
        words.push(match self.measures.full() {
            Some(full) => full.to_string(),
            None => grade.rating().to_string(),
        });
        words.extend(grade.technique().map(String::from));
        let mut text = words.join(" ");
        for (name, degree) in degrees(self.measures) {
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
