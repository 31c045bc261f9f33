//! Rows of a results file, written without the code under test.

use std::fmt;

/// The first line of a results file.
pub const HEADER: &str = "dataset,line,puzzle,clues,solver,round,status,solutions,capped,guesses,\
                          time_ns,timing,solution,note\n";
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
const SOLUTION: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";

/// It is shown as its line of the file. Its clue count and its solution are always the same.
#[derive(Clone)]
pub struct StoredRow<'a> {
    pub dataset: &'a str,
    pub line: u64,
    pub puzzle: &'a str,
    pub solver: &'a str,
    pub round: u32,
    pub status: &'a str,
    pub solutions: u64,
    pub is_capped: bool,
    pub guesses: u64,
    pub ns: u64,
    pub timing: &'a str,
    pub note: &'a str,
}

impl<'a> StoredRow<'a> {
    /// A puzzle with one solution, which took no guess.
    pub fn new(dataset: &'a str, line: u64, solver: &'a str, round: u32, ns: u64) -> Self {
        Self {
            dataset,
            line,
            puzzle: ESCARGOT,
            solver,
            round,
            status: "unique",
            solutions: 1,
            is_capped: false,
            guesses: 0,
            ns,
            timing: "alone",
            note: "",
        }
    }
}

impl fmt::Display for StoredRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            dataset,
            line,
            puzzle,
            solver,
            round,
            status,
            solutions,
            is_capped,
            guesses,
            ns,
            timing,
            note,
        } = self;
        writeln!(
            f,
            "{dataset},{line},{puzzle},23,{solver},{round},{status},{solutions},{is_capped},\
             {guesses},{ns},{timing},{SOLUTION},{note}"
        )
    }
}
