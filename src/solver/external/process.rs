//! A child process that cannot block us, flood us or outlive us.

use super::guard::Guard;
use super::pipes::{self, Heard};
use crate::support::cancel::Cancel;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A program that is this many lines ahead of us has to wait.
const LINES_QUEUED: usize = 4096;
/// The longest wait between two looks at the cancel flag.
const POLL: Duration = Duration::from_millis(50);
/// How long a program that closed its output gets to end, and then to close its standard error.
const GRACE_MILLISECONDS: u32 = 500;

/// Stops the program when dropped.
pub struct Process {
    child: Child,
    guard: Guard,
    /// `None` once closed.
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Heard>,
    error_reader: Option<JoinHandle<Option<String>>>,
}

impl Process {
    /// `words` must not be empty.
    pub fn start(words: &[String], folder: Option<&Path>) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let guard = Guard::over(&mut command)?;
        let child = command.spawn()?;

        let (input, requests) = channel();
        let (lines, output) = sync_channel(LINES_QUEUED);
        // This comes before the threads, so that a failure to start one stops the program.
        let mut process = Self {
            child,
            guard,
            input: Some(input),
            output,
            error_reader: None,
        };
        let stdin = take_pipe(&mut process.child.stdin)?;
        let stdout = take_pipe(&mut process.child.stdout)?;
        let stderr = take_pipe(&mut process.child.stderr)?;
        thread::Builder::new().spawn(|| pipes::write_input(requests, stdin))?;
        thread::Builder::new().spawn(|| pipes::read_output(stdout, lines))?;
        let error_reader = thread::Builder::new().spawn(|| pipes::last_error_line(stderr))?;
        process.error_reader = Some(error_reader);
        Ok(process)
    }

    /// Starts a program that reads and writes files, so there is nothing to send or listen to.
    /// Also gives the moment just before its start.
    pub fn start_on_files(
        words: &[String],
        folder: Option<&Path>,
        input: File,
        output: File,
    ) -> io::Result<(Self, Instant)> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(input)
            .stdout(output)
            .stderr(Stdio::piped());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let guard = Guard::over(&mut command)?;
        let start = Instant::now();
        let mut process = Self {
            child: command.spawn()?,
            guard,
            input: None,
            output: channel().1,
            error_reader: None,
        };
        let stderr = take_pipe(&mut process.child.stderr)?;
        let error_reader = thread::Builder::new().spawn(|| pipes::last_error_line(stderr))?;
        process.error_reader = Some(error_reader);
        Ok((process, start))
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// `None` while it runs.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?
    }

    /// Stops the program, and gives the last line of its standard error.
    pub fn last_words(mut self) -> Option<String> {
        self.guard.kill_group();
        self.last_error_line()
    }

    /// Never waits or fails: a program that does not take its input shows that by its silence.
    pub fn send(&self, bytes: Vec<u8>) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes);
        }
    }

    /// What was sent before still arrives.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the next line. What counts is when it arrived, not when we came to look.
    pub fn listen(&self, deadline: Option<Instant>, cancel: &Cancel) -> Heard {
        while !cancel.is_set() {
            let time_left = match deadline {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match self.output.recv_timeout(time_left.min(POLL)) {
                Ok(heard) if is_late(&heard, deadline) => break,
                Ok(heard) => return heard,
                Err(RecvTimeoutError::Disconnected) => return Heard::Closed,
                Err(RecvTimeoutError::Timeout) if time_left.is_zero() => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Heard::Silence
    }

    /// Whether output is waiting. Looking uses a line up, so such a process is of no further use.
    pub fn has_unread_output(&self) -> bool {
        self.output.try_recv().is_ok()
    }

    /// How a program that closed its output ended, with the last line of its standard error.
    pub fn exit_reason(mut self) -> String {
        wait_briefly_until(|| !self.is_running());
        let end = match self.child.try_wait() {
            Ok(Some(status)) => format!("ended with {status}"),
            Ok(None) | Err(_) => "closed its output".into(),
        };
        // Standard error stays open for as long as any of the program's children lives.
        self.guard.kill_group();
        match self.last_error_line() {
            Some(line) => format!("the program {end} before it answered: {line}"),
            None => format!("the program {end} before it answered"),
        }
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    fn last_error_line(&mut self) -> Option<String> {
        let reader = self.error_reader.take()?;
        wait_briefly_until(|| reader.is_finished());
        // A child that left the group may hold the pipe for ever.
        if !reader.is_finished() {
            return None;
        }
        reader.join().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.guard.kill_group();
        // The program may have left the group, or the system may have no groups.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The moment when a timeout that began at `start` is over. One too long to reckon with is none.
pub fn deadline(start: Instant, timeout: Option<Duration>) -> Option<Instant> {
    start.checked_add(timeout?)
}

fn is_late(heard: &Heard, deadline: Option<Instant>) -> bool {
    match (heard, deadline) {
        (Heard::Line { arrived, .. }, Some(deadline)) => *arrived > deadline,
        _ => false,
    }
}

fn take_pipe<T>(pipe: &mut Option<T>) -> io::Result<T> {
    pipe.take().ok_or_else(|| io::ErrorKind::BrokenPipe.into())
}

fn wait_briefly_until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..GRACE_MILLISECONDS {
        if is_done() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
}
