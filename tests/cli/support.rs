#[path = "../library/stored.rs"]
mod stored;

pub use stored::{HEADER, StoredRow};

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const SOLVED: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";
pub const TWO: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
pub const NONE: &str =
    ".876543212........3........4........5........6........7........8........9........";
pub const CLASH: &str =
    "11...............................................................................";
pub const EMPTY: &str =
    ".................................................................................";
pub const STARTER: &str = include_str!("../../datasets/starter.txt");

pub type Row = HashMap<String, String>;

/// An empty folder to run the program in.
pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in\n{}\n{}",
            self.out,
            self.err
        );
        self
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-bench"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// Runs a command line whose arguments hold no spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    pub fn pipe(&self, line: &str, input: impl Into<Vec<u8>>) -> Ran {
        self.run_with(&line.split(' ').collect::<Vec<_>>(), input)
    }

    pub fn run_with(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command
            .write_stdin(input)
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap()
            .into()
    }

    /// Runs a shell script, in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_sudoku-bench")]);
        shell.current_dir(self.0.path()).output().unwrap().into()
    }

    pub fn start(&self, line: &str) -> Child {
        let mut command = self.command(&line.split(' ').collect::<Vec<_>>());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    pub fn wait_for_bytes(&self, name: &str, bytes: u64) {
        wait_until(|| {
            self.path(name)
                .metadata()
                .is_ok_and(|meta| meta.len() >= bytes)
        });
    }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// Stored rows for the starter set's puzzles. `ns` gets the line and the round.
pub fn starter_rows(
    dataset: &str,
    solver: &str,
    rounds: u32,
    ns: impl Fn(u64, u32) -> u64,
) -> String {
    let mut rows = String::new();
    for round in 1..=rounds {
        for (line, puzzle) in (1..).zip(STARTER.lines()) {
            let row = StoredRow {
                puzzle,
                guesses: 7,
                ..StoredRow::new(dataset, line, solver, round, ns(line, round))
            };
            rows += &row.to_string();
        }
    }
    rows
}

pub fn record_sample(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv)
        .into_iter()
        .map(|mut row| row.remove(name).unwrap())
        .collect()
}

pub fn without_times(csv: &str) -> Vec<Row> {
    let mut rows = rows(csv);
    rows.iter_mut().for_each(|row| drop(row.remove("time_ns")));
    rows
}
