//! Finds the counts of solutions in what a program printed.

use crate::error::{Error, Result};
use crate::text::printable;
use regex_lite::{Regex, RegexBuilder};

/// A regular expression whose first group is a count, such as `(\d+) solutions`.
#[derive(Clone, Debug)]
pub struct CountPattern(Regex);

pub struct PrintedCount<'a> {
    /// The line of the output where it stands, from 0.
    pub line: usize,
    pub text: &'a str,
}

impl CountPattern {
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn new(pattern: &str) -> Result<Self> {
        let refusal =
            |cause: &str| Error::invalid(printable(&format!("count '{pattern}' {cause}")));
        let regex = RegexBuilder::new(pattern)
            .multi_line(true)
            .crlf(true)
            .build()
            .map_err(|cause| refusal(&format!("is not a regular expression: {cause}")))?;
        if regex.captures_len() < 2 {
            return Err(refusal("needs a group in brackets around the number"));
        }
        Ok(Self(regex))
    }

    pub fn find<'a>(&self, output: &'a str) -> Vec<PrintedCount<'a>> {
        let mut counts = Vec::new();
        let mut line = 0;
        let mut passed = 0;
        for group in self.0.captures_iter(output).filter_map(|all| all.get(1)) {
            line += output[passed..group.start()].matches('\n').count();
            passed = group.start();
            let text = group.as_str().trim();
            counts.push(PrintedCount { line, text });
        }
        counts
    }
}

impl PrintedCount<'_> {
    /// `None` unless it is a whole number, with or without commas.
    pub fn value(&self) -> Option<u64> {
        self.text.replace(',', "").parse().ok()
    }
}
