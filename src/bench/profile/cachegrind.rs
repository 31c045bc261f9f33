//! Runs a command under Cachegrind, and reads what that has counted.

use crate::error::{About, Error, Result};
use std::ops::{Add, Sub};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// Fixed caches make the counts the same on every machine.
const OPTIONS: [&str; 8] = [
    "--tool=cachegrind",
    "--cache-sim=yes",
    "--branch-sim=yes",
    "--trace-children=yes",
    "--quiet",
    "--I1=32768,8,64",
    "--D1=32768,8,64",
    "--LL=8388608,16,64",
];

/// Cachegrind's events that add up to instructions, branches, mispredictions and misses of the
/// first-level caches.
const EVENTS: [&[&str]; 4] = [
    &["Ir"],
    &["Bc", "Bi"],
    &["Bcm", "Bim"],
    &["I1mr", "D1mr", "D1mw"],
];

/// In the order of [`EVENTS`].
#[derive(Clone, Copy, Debug, Default)]
pub struct EventCounts(pub [f64; 4]);

impl EventCounts {
    pub fn instructions(self) -> f64 {
        self.0[0]
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0.map(|count| count * factor))
    }
}

impl Add for EventCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|event| self.0[event] + other.0[event]))
    }
}

impl Sub for EventCounts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other.times(-1.0)
    }
}

pub fn check_is_installed() -> Result<()> {
    let version = Command::new("valgrind")
        .arg("--version")
        .stdin(Stdio::null())
        .output();
    match version {
        Ok(output) if output.status.success() => Ok(()),
        _ => Err(Error::invalid(
            "counting instructions needs Valgrind on the path; install it, as with `apt install valgrind` or `dnf install valgrind`",
        )),
    }
}

/// The place where each process of one command leaves its counts.
pub struct Cachegrind(TempDir);

impl Cachegrind {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir().about(std::env::temp_dir())?))
    }

    pub fn command(&self, words: &[String]) -> Vec<String> {
        let folder = self.0.path().to_string_lossy().replace('%', "%%");
        // Python's hashes would otherwise differ from run to run, and its work with them.
        let start = ["env", "PYTHONHASHSEED=0", "valgrind"]
            .into_iter()
            .chain(OPTIONS)
            .map(String::from);
        let files = [
            format!("--cachegrind-out-file={folder}/counts.%p"),
            format!("--log-file={folder}/log.%p"),
        ];
        start.chain(files).chain(words.iter().cloned()).collect()
    }

    /// The sum over all processes. `None` if none has ended of its own accord.
    pub fn counts(self) -> Option<EventCounts> {
        let files = self.0.path().read_dir().ok()?.flatten();
        let outputs = files.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"counts."));
        outputs
            .filter_map(|it| parse(&String::from_utf8_lossy(&std::fs::read(it.path()).ok()?)))
            .reduce(Add::add)
    }
}

fn parse(output: &str) -> Option<EventCounts> {
    let words_after = |start: &str| {
        Some(
            output
                .lines()
                .find_map(|line| line.strip_prefix(start))?
                .split_whitespace(),
        )
    };
    let mut counts = EventCounts::default();
    for (event, count) in words_after("events:")?.zip(words_after("summary:")?) {
        if let Some(sum) = EVENTS.iter().position(|events| events.contains(&event)) {
            counts.0[sum] += count.parse::<f64>().ok()?;
        }
    }
    Some(counts)
}
