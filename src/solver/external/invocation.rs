//! One run of a filter, from its start to its exit.
//!
//! It reads a file and writes a file, and we sleep until it has ended. Through pipes it would wake
//! us for every write and wait for us to read, which takes a fast solver longer than its solving.

use super::command::{self, FILE};
use super::process::{Process, Streams, deadline};
use super::{Exchange, Probed, grids, layout, system};
use crate::puzzle::AnyPuzzle;
use crate::solver::Limits;
use crate::support::cancel::Cancel;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant, SystemTime};
use tempfile::NamedTempFile;

/// More output than this from one process is a flood.
pub const MAX_OUTPUT: u64 = 32 << 20;
/// This much of a flood is read, which shows whether it is a list of solutions.
const FLOOD_SAMPLE: u64 = 64 << 10;
/// From here on, exit codes are a shell's reports of signals and of missing programs.
const FIRST_RESERVED_CODE: i32 = 126;
/// The time between two looks at the output's size and at the cancel flag.
const POLL: Duration = Duration::from_millis(20);
/// The same, on a system that does not wake us at the exit.
const EAGER_POLL: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    Flooded,
    /// It ran out of time, or the job was cancelled.
    Stopped,
}

pub struct Invocation {
    pub exchange: Exchange,
    pub ending: Ending,
    /// From its start to its exit, or to its last output if it was stopped.
    pub time: Duration,
}

/// What a process is given.
struct Feed {
    exchange: Exchange,
    standard_input: File,
    /// Removed when dropped.
    _puzzle_file: Option<NamedTempFile>,
}

impl Invocation {
    /// An error is a failure to start the program, in words.
    pub fn run(program: &Probed, puzzles: &[AnyPuzzle], limits: &Limits) -> Result<Self, String> {
        let no_temporary_file = |cause| no_temporary_file(program.ledger.note_failure(cause));
        let feed = Feed::new(program, puzzles, limits).map_err(no_temporary_file)?;
        let mut output = nameless_file().map_err(no_temporary_file)?;
        reserve(&output, feed.exchange.sent.len());
        let streams = Streams::Files {
            input: feed.standard_input,
            output: output.try_clone().map_err(no_temporary_file)?,
        };
        let mut exchange = feed.exchange;
        let mut process = program.start(&exchange.command, streams)?;
        let start = process.spawned();

        // The timeout is for solving.
        let startup = program.habits.startup.unwrap_or_default();
        let timeout = limits.time_limit().map(|time| time.saturating_add(startup));
        let deadline = deadline(start, timeout);
        let (ending, end) = await_ending(&mut process, &output, deadline, &limits.cancel);
        let mut time = end.saturating_duration_since(start);
        if ending == Ending::Stopped {
            time = time.saturating_sub(time_since_last_write(&output));
        }
        if ending.is_failure() || size(&output) == 0 {
            exchange.last_words = process.last_words();
        } else {
            drop(process);
        }
        let most = if ending == Ending::Flooded {
            FLOOD_SAMPLE
        } else {
            MAX_OUTPUT
        };
        exchange.printed = read_text(&mut output, most).map_err(no_temporary_file)?;
        Ok(Self {
            exchange,
            ending,
            time,
        })
    }
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// Whether the program chose to exit. Many tell their result by their exit code.
    pub fn is_orderly(self) -> bool {
        let Self::Exited(status) = self else {
            return false;
        };
        let code = status.code();
        code.is_some_and(|code| (0..FIRST_RESERVED_CODE).contains(&code))
    }

    fn is_failure(self) -> bool {
        matches!(self, Self::Exited(status) if !status.success())
    }
}

impl Feed {
    fn new(program: &Probed, puzzles: &[AnyPuzzle], limits: &Limits) -> io::Result<Self> {
        let words = &program.command;
        let text = layout::written(puzzles, program);
        let mut exchange = Exchange::default();
        let mut puzzle_file = None;
        let mut path = String::new();
        if command::mentions(words, FILE) {
            let mut file = NamedTempFile::with_suffix(".txt")?;
            file.write_all(text.as_bytes())?;
            path = file.path().to_string_lossy().into_owned();
            puzzle_file = Some(file);
            exchange.file = Some(text.clone());
        }
        exchange.command = command::filled_in(words, text.trim_end(), &path, limits);
        if !command::takes_puzzle(words) {
            exchange.sent = text;
        }
        let mut standard_input = nameless_file()?;
        standard_input.write_all(exchange.sent.as_bytes())?;
        standard_input.rewind()?;
        Ok(Self {
            exchange,
            standard_input,
            _puzzle_file: puzzle_file,
        })
    }
}

/// In memory where that can be, as each write to a disk's file system would be the program's time.
fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("sudoku-bench", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

/// Finds room for the output beforehand, which would otherwise be the program's time.
#[cfg(target_os = "linux")]
fn reserve(file: &File, bytes: usize) {
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, bytes as u64);
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: usize) {}

fn no_temporary_file(cause: io::Error) -> String {
    let folder = std::env::temp_dir();
    format!(
        "cannot use a temporary file in {}: {cause}",
        folder.display()
    )
}

/// How the program ended, and when.
fn await_ending(
    process: &mut Process,
    output: &File,
    deadline: Option<Instant>,
    cancel: &Cancel,
) -> (Ending, Instant) {
    let exit = watch_for_exit(process.id());
    loop {
        let time_left = deadline.map_or(POLL, |end| end.saturating_duration_since(Instant::now()));
        let exit_moment = match exit.recv_timeout(time_left.min(POLL)) {
            Ok(moment) => Some(moment),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                std::thread::sleep(EAGER_POLL);
                None
            }
        };
        let now = exit_moment.unwrap_or_else(Instant::now);
        if size(output) > MAX_OUTPUT {
            return (Ending::Flooded, now);
        }
        if let Some(status) = process.exit_status() {
            return (Ending::Exited(status), now);
        }
        if time_left.is_zero() || cancel.is_set() {
            return (Ending::Stopped, now);
        }
    }
}

/// Sends the moment at which a child exits, and leaves the child to be reaped. Where that cannot be
/// done, it hangs up.
fn watch_for_exit(child: u32) -> Receiver<Instant> {
    let (sender, receiver) = channel();
    let _ = std::thread::Builder::new().spawn(move || {
        if system::has_waited_for_exit(child) {
            let _ = sender.send(Instant::now());
        }
    });
    receiver
}

fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |facts| facts.len())
}

fn time_since_last_write(file: &File) -> Duration {
    let last_write = file.metadata().and_then(|facts| facts.modified());
    let last_write = last_write.unwrap_or_else(|_| SystemTime::now());
    last_write.elapsed().unwrap_or_default()
}

fn read_text(output: &mut File, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(grids::plain_text(bytes))
}
