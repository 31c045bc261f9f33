//! A child process that cannot block us, flood us or outlive us.

use super::pipes::{self, ReadResult};
use super::proc;
use super::process_tree::{GRACE_PERIOD, ProcessTree, Termination, wait_briefly_until};
use super::thread_times::{ThreadTimes, TimeSnapshot};
use crate::bench::results::usage::SharedUsage;
use crate::cancel::Cancel;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A program that is this many lines ahead of us has to wait.
const LINES_QUEUED: usize = 4096;
/// The longest wait between two checks of the cancel flag.
const POLL: Duration = Duration::from_millis(50);

/// Stops the program, and all that it started, when dropped.
pub struct Process {
    pub tree: Box<ProcessTree>,
    threads: ThreadTimes,
    /// `None` once closed.
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<ReadResult>,
    error_reader: Option<JoinHandle<pipes::ErrorLines>>,
}

/// A program's standard input and output.
pub enum Streams {
    Pipes,
    /// There is then nothing to send or to read.
    Files {
        input: File,
        output: File,
    },
}

impl Process {
    /// `words` must not be empty. What the process uses is added to `usage`.
    pub fn start(
        words: &[String],
        folder: Option<&Path>,
        streams: Streams,
        usage: SharedUsage,
    ) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stderr(Stdio::piped());
        match streams {
            Streams::Pipes => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
            Streams::Files { input, output } => command.stdin(input).stdout(output),
        };
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mut tree = ProcessTree::start(&mut command, usage)?;
        let child = tree.program.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;

        let mut threads = ThreadTimes::default();
        threads.pids.extend(proc::is_possible().then(|| child.id()));
        let (input, requests) = channel();
        let mut output = channel().1;
        if let (Some(stdin), Some(stdout)) = (child.stdin.take(), child.stdout.take()) {
            let lines;
            (lines, output) = sync_channel(LINES_QUEUED);
            let (writer, reader) = (threads.ours.clone(), threads.ours.clone());
            thread::Builder::new().spawn(move || {
                writer.add_this_thread();
                pipes::write_input(requests, stdin);
            })?;
            thread::Builder::new().spawn(move || {
                reader.add_this_thread();
                pipes::read_output(stdout, lines);
            })?;
        }
        let error_reader = thread::Builder::new().spawn(|| pipes::error_lines(stderr))?;
        Ok(Self {
            tree: Box::new(tree),
            threads,
            input: Some(input),
            output,
            error_reader: Some(error_reader),
        })
    }

    /// Finds the processes that it has started, so that a [`snapshot`](Self::snapshot) covers them.
    pub fn find_children(&mut self) {
        self.threads.pids = self.tree.pids();
    }

    pub fn snapshot(&mut self) -> TimeSnapshot {
        self.threads.snapshot()
    }

    /// Leaves all that it has done so far out of its usage.
    pub fn restart_usage(&mut self) {
        let so_far = self
            .snapshot()
            .since(TimeSnapshot::none_yet(self.tree.spawned));
        self.tree.meter.restart(so_far.program.running);
    }

    /// The next deadline, if waits for a core have kept it from working for the time that it is
    /// `allowed` from `start` on.
    pub fn later_deadline(&mut self, start: TimeSnapshot, allowed: Duration) -> Option<Instant> {
        const SHORTEST_EXTENSION: Duration = Duration::from_millis(1);
        /// A wait that is not yet over, and so not yet counted, may have lasted this long.
        const LONGEST_WAIT: Duration = Duration::from_millis(100);
        self.find_children();
        let is_runnable = self.threads.is_any_runnable();
        let spent = self.snapshot().since(start);
        let used = if is_runnable {
            let on_core = spent.program.running.min(spent.wall);
            spent.working().saturating_sub(LONGEST_WAIT).max(on_core)
        } else {
            spent.working()
        };
        let left = allowed.checked_sub(used)?;
        Instant::now().checked_add(left.max(SHORTEST_EXTENSION))
    }

    /// Stops the program, and gives the CPU time of all its processes where that is known.
    pub fn stop(&mut self) -> Option<Duration> {
        self.tree.end();
        self.tree.cpu
    }

    /// `None` while it runs. One that is stopped for using the terminal is killed.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.tree.note_wait();
        if !self.tree.has_exited() && self.tree.will_never_answer(false) {
            self.tree.end();
        }
        self.tree.exit_status()
    }

    /// `None` if it still runs after this long, or the job is cancelled.
    pub fn wait_for_exit(&mut self, limit: Duration, cancel: &Cancel) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.exit_status().is_none() && start.elapsed() < limit && !cancel.is_set() {
            thread::sleep(POLL / 10);
        }
        self.exit_status()
    }

    /// Stops the program, and gives the last line of its standard error.
    pub fn last_error_line(mut self) -> Option<String> {
        match self.tree.end() {
            Termination::StoppedAtTerminal => Some("it tried to use the terminal".into()),
            Termination::Exited(_) | Termination::Killed => self.read_error_lines()?.last,
        }
    }

    /// Stops the program, and gives the first error that it printed, or else its last line.
    pub fn first_error_line(mut self) -> Option<String> {
        self.tree.end();
        let lines = self.read_error_lines()?;
        lines.first_error.or(lines.last)
    }

    /// Queues input without waiting. A program that does not take it will time out.
    pub fn send(&mut self, bytes: Vec<u8>) {
        self.tree.meter.resume();
        if let Some(input) = &self.input {
            let _ = input.send(bytes);
        }
    }

    /// What was sent before still arrives.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the next line.
    ///
    /// The output of a program that has died counts as closed, whoever else holds it open.
    pub fn read_line(&mut self, deadline: Option<Instant>, cancel: &Cancel) -> ReadResult {
        let result = self.next_output(deadline, cancel);
        self.tree.note_wait();
        result
    }

    fn next_output(&mut self, deadline: Option<Instant>, cancel: &Cancel) -> ReadResult {
        self.tree.restart_idle_check();
        while !cancel.is_set() {
            let time_left = match deadline {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match self.output.recv_timeout(time_left.min(POLL)) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => return ReadResult::Closed,
                Err(RecvTimeoutError::Timeout) => {}
            }
            self.tree.note_wait();
            if self.tree.will_never_answer(time_left.is_zero()) {
                self.tree.end();
                // Its last line may still be on the way.
                return self
                    .output
                    .recv_timeout(GRACE_PERIOD)
                    .unwrap_or(ReadResult::Closed);
            }
            if time_left.is_zero() {
                break;
            }
        }
        ReadResult::TimedOut
    }

    /// Whether output is waiting. Looking uses a line up, so such a process is of no further use.
    pub fn has_unread_output(&self) -> bool {
        self.output.try_recv().is_ok()
    }

    /// How a program that closed its output ended, with the last line of its standard error.
    pub fn exit_reason(mut self) -> String {
        wait_briefly_until(|| self.tree.has_exited());
        // This comes first, as standard error stays open while any of the program's children lives.
        let end = match self.tree.end() {
            Termination::Exited(status) => format!("ended with {status}"),
            Termination::StoppedAtTerminal => "tried to use the terminal".into(),
            Termination::Killed => "closed its output".into(),
        };
        match self.read_error_lines().and_then(|lines| lines.last) {
            Some(line) => format!("the program {end} before it answered: {line}"),
            None => format!("the program {end} before it answered"),
        }
    }

    fn read_error_lines(&mut self) -> Option<pipes::ErrorLines> {
        let reader = self.error_reader.take()?;
        wait_briefly_until(|| reader.is_finished());
        // A child that escaped may hold the pipe for ever.
        if !reader.is_finished() {
            return None;
        }
        reader.join().ok()
    }
}

/// The moment when a timeout that began at `start` is over. One too long to reckon with is none.
pub fn deadline(start: Instant, timeout: Option<Duration>) -> Option<Instant> {
    start.checked_add(timeout?)
}
