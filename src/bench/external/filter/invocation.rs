//! One run of a filter, from its start to its exit.
//!
//! It reads a file and writes a file, and we sleep until it has ended. Through pipes it would wake
//! us for every write and wait for us to read, which takes a fast solver longer than its solving.

use super::printed::{PrintedGrid, plain_text, printed_grids};
use crate::bench::external::description::command::{self, FILE};
use crate::bench::external::description::layout;
use crate::bench::external::probed::Probed;
use crate::bench::external::process::child::{Process, Streams, deadline};
use crate::bench::external::process::syscalls;
use crate::bench::external::process::thread_times::{TimeSnapshot, TimeSpent};
use crate::bench::external::reply::Exchange;
use crate::cancel::Cancel;
use crate::grid::AnyPuzzle;
use crate::solver::Limits;
use crate::system::scheduler::CoreTime;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant, SystemTime};
use tempfile::NamedTempFile;

/// More output than this from one process is a flood.
pub const MAX_OUTPUT: u64 = 32 << 20;
/// A process that only repeats its work may print this many times as much.
const ROOM_FOR_REPEATS: u64 = 3;
/// This much of a flood is read, which shows whether it is a list of solutions.
const FLOOD_SAMPLE: u64 = 64 << 10;
/// From here on, exit codes are a shell's reports of signals and of missing programs.
const FIRST_RESERVED_CODE: i32 = 126;
/// The time between two checks of the output's size, the program's threads and the cancel flag.
const POLL: Duration = Duration::from_millis(20);
/// Its child processes are first looked for after this long, and then at twice the age each time.
const FIRST_CHECK: Duration = Duration::from_millis(5);
/// The time between two checks, on a system that does not wake us at the exit.
const EAGER_POLL: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InvocationEnd {
    Exited(ExitStatus),
    Flooded,
    /// It ran out of time, or the job was cancelled.
    Stopped,
}

pub struct Invocation {
    pub exchange: Exchange,
    pub ending: InvocationEnd,
    /// From its start to its exit, or to its last output if it was stopped, less `waited`. It is no
    /// less than its CPU time, so that using several cores gains nothing.
    pub time: Duration,
    /// How long it waited for a core.
    pub waited: Duration,
}

/// What a process is given.
struct InvocationInput {
    exchange: Exchange,
    standard_input: File,
    /// The file of `{file}`, which is removed when dropped.
    _puzzle_file: Option<NamedTempFile>,
}

impl Invocation {
    /// An error is a failure to start the program, in words.
    pub fn run(program: &Probed, puzzles: &[AnyPuzzle], limits: &Limits) -> Result<Self, String> {
        Self::run_within(program, puzzles, limits, MAX_OUTPUT)
    }

    /// Runs it on puzzles whose output is expected to take up to twice [`MAX_OUTPUT`].
    pub fn run_long(
        program: &Probed,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
    ) -> Result<Self, String> {
        Self::run_within(program, puzzles, limits, MAX_OUTPUT * ROOM_FOR_REPEATS)
    }

    /// The solutions of `puzzle` that were printed, with any repeats.
    pub fn solutions(&self, puzzle: &AnyPuzzle) -> Vec<PrintedGrid> {
        let mut found = printed_grids(&self.exchange.printed, puzzle.shape());
        found.retain(|printed| printed.grid.solves(puzzle));
        found
    }

    fn run_within(
        program: &Probed,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        most_bytes: u64,
    ) -> Result<Self, String> {
        let no_temporary_file = |cause| no_temporary_file(program.usage.note_failure(cause));
        let input = InvocationInput::new(program, puzzles, limits).map_err(no_temporary_file)?;
        let mut output = nameless_file().map_err(no_temporary_file)?;
        reserve(&output, input.exchange.sent.len());
        let streams = Streams::Files {
            input: input.standard_input,
            output: output.try_clone().map_err(no_temporary_file)?,
        };
        let mut exchange = input.exchange;
        let our_waiting = || CoreTime::of_this_thread().unwrap_or_default().waiting;
        let waited_before = our_waiting();
        let mut process = program.start(&exchange.command, streams)?;
        let exit = watch_for_exit(process.tree.pid);
        // It may have exited while we waited to begin our watch.
        let our_delay = our_waiting().saturating_sub(waited_before);

        // The timeout is for solving.
        let startup = program.cold_startup(puzzles) * 2;
        let monitor = Monitor {
            output: &output,
            most_bytes,
            exit,
            allowed: limits.time_limit().map(|time| time.saturating_add(startup)),
            cancel: &limits.cancel,
        };
        let (ending, mut spent) = monitor.until_ending(&mut process);
        spent.our_waiting += our_delay;
        spent.program.running = process.stop().unwrap_or(spent.program.running);
        let mut time = spent.working().max(spent.program.running);
        if ending == InvocationEnd::Stopped {
            spent.wall = spent.wall.saturating_sub(time_since_last_write(&output));
            time = spent.working();
        }
        if ending.is_failure() || size(&output) == 0 {
            exchange.last_error_line = process.last_error_line();
        }
        let most = if ending == InvocationEnd::Flooded {
            FLOOD_SAMPLE
        } else {
            most_bytes
        };
        exchange.printed = read_text(&mut output, most).map_err(no_temporary_file)?;
        Ok(Self {
            exchange,
            ending,
            time,
            waited: spent.wall.saturating_sub(time),
        })
    }
}

impl InvocationEnd {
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

impl InvocationInput {
    fn new(program: &Probed, puzzles: &[AnyPuzzle], limits: &Limits) -> io::Result<Self> {
        let description = &program.description;
        let words = &program.command;
        let text = layout::written(
            puzzles,
            &program.kinds,
            description.layout,
            description.blank,
        );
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

/// A file in memory if possible, as each write to a disk's file system would be the program's time.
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

/// Waits for a program's exit, and stops waiting at a flood, the timeout or a cancel.
struct Monitor<'a> {
    output: &'a File,
    most_bytes: u64,
    exit: Receiver<ProgramExit>,
    allowed: Option<Duration>,
    cancel: &'a Cancel,
}

struct ProgramExit {
    seen_at: Instant,
    /// How long the thread that saw it had waited for a core.
    delay: Duration,
}

impl Monitor<'_> {
    /// How the program ended, and where its time went.
    fn until_ending(&self, process: &mut Process) -> (InvocationEnd, TimeSpent) {
        let start = TimeSnapshot::none_yet(process.tree.spawned);
        let mut deadline = deadline(start.at, self.allowed);
        let mut next_check = FIRST_CHECK;
        let mut earlier = TimeSpent::default();
        loop {
            let time_left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
            let exit = self.await_exit(time_left.unwrap_or(POLL).min(POLL).min(next_check));
            if exit.is_none() && start.at.elapsed() >= next_check {
                process.find_children();
                next_check = start.at.elapsed() * 2;
            }
            let mut spent = process.snapshot().since(start);
            if size(self.output) > self.most_bytes {
                return (InvocationEnd::Flooded, spent);
            }
            if let Some(status) = process.exit_status() {
                if let Some(exit) = exit.or_else(|| self.await_exit(POLL)) {
                    spent.wall = exit.seen_at.saturating_duration_since(start.at);
                    spent.our_waiting += exit.delay;
                }
                return (
                    InvocationEnd::Exited(status),
                    with_unseen_waits(spent, earlier),
                );
            }
            if time_left.is_some_and(|time| time.is_zero()) {
                deadline = (self.allowed).and_then(|time| process.later_deadline(start, time));
                if deadline.is_none() {
                    return (InvocationEnd::Stopped, spent);
                }
            }
            if self.cancel.is_set() {
                return (InvocationEnd::Stopped, spent);
            }
            earlier = spent;
        }
    }

    fn await_exit(&self, longest: Duration) -> Option<ProgramExit> {
        match self.exit.recv_timeout(longest) {
            Ok(exit) => Some(exit),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                std::thread::sleep(EAGER_POLL);
                None
            }
        }
    }
}

/// At the exit, only the first thread still shows its waits. The others are taken to have gone on
/// waiting as much as they had up to the check before.
fn with_unseen_waits(mut whole: TimeSpent, earlier: TimeSpent) -> TimeSpent {
    if !earlier.wall.is_zero() {
        let growth = whole.wall.div_duration_f64(earlier.wall);
        let expected = earlier.program.waiting.mul_f64(growth);
        whole.program.waiting = whole.program.waiting.max(expected);
    }
    whole
}

/// Tells when a child exits, and leaves it to be reaped. Where that cannot be done, it hangs up.
fn watch_for_exit(child: u32) -> Receiver<ProgramExit> {
    let (sender, receiver) = channel();
    let _ = std::thread::Builder::new().spawn(move || {
        if syscalls::has_waited_for_exit(child) {
            let seen_at = Instant::now();
            let delay = CoreTime::of_this_thread().unwrap_or_default().waiting;
            let _ = sender.send(ProgramExit { seen_at, delay });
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
    Ok(plain_text(&bytes))
}
