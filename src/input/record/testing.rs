//! Drives a splitter as the reader does, for the tests of every splitter.

use super::split::{Cuts, Split};

pub const PUZZLE: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const SOLUTION: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";

#[derive(Debug, PartialEq, Eq)]
pub struct CutRecord {
    /// From the start of the whole text.
    pub start: usize,
    pub line: u64,
    pub text: String,
    pub fault: Option<String>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct SplitOutcome {
    pub records: Vec<CutRecord>,
    pub skipped: u64,
    /// As `line: cause`.
    pub error: Option<String>,
}

impl SplitOutcome {
    pub fn lines(&self) -> Vec<u64> {
        self.records.iter().map(|cut| cut.line).collect()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.records.iter().map(|cut| cut.text.as_str()).collect()
    }

    pub fn faults(&self) -> Vec<Option<&str>> {
        self.records
            .iter()
            .map(|cut| cut.fault.as_deref())
            .collect()
    }
}

/// Lets the splitter see the text up to each of `stops` in turn, and then to its end.
pub fn split_at(
    mut splitter: impl Split,
    text: &str,
    stops: impl IntoIterator<Item = usize>,
) -> SplitOutcome {
    let mut outcome = SplitOutcome::default();
    let mut cuts = Cuts::new();
    let mut consumed = 0;
    let mut stops = stops.into_iter();
    let mut stop = stops.next();
    loop {
        let pending = &text.as_bytes()[consumed..stop.unwrap_or(text.len())];
        let at_end = stop.is_none();
        let result = splitter.split(pending, at_end, &mut cuts);
        let was_full = cuts.is_full();
        outcome.skipped = cuts.skipped;
        for span in cuts.spans.drain(..) {
            outcome.records.push(CutRecord {
                start: consumed + span.bytes.start,
                line: span.line,
                text: String::from_utf8_lossy(&pending[span.bytes]).into_owned(),
                fault: span.fault.as_deref().cloned(),
            });
        }
        match result {
            Ok(used) => consumed += used,
            Err(cause) => {
                outcome.error = Some(format!("{}: {cause}", cuts.line));
                return outcome;
            }
        }
        if was_full {
            continue;
        }
        if at_end {
            return outcome;
        }
        stop = stops.next();
    }
}

/// Splits the text whole, and checks that it comes out the same when it is cut in two at any place,
/// and when it arrives byte by byte.
#[track_caller]
pub fn split_every_way<S: Split>(splitter: impl Fn() -> S, text: &str) -> SplitOutcome {
    let whole = split_at(splitter(), text, []);
    for stop in 0..=text.len() {
        assert_eq!(split_at(splitter(), text, [stop]), whole, "cut at {stop}");
    }
    assert_eq!(
        split_at(splitter(), text, 0..=text.len()),
        whole,
        "byte by byte"
    );
    whole
}
