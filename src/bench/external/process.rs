//! A child process that cannot block us, flood us or outlive us.

use super::census;
use super::family::{Ending, Family, GRACE, wait_briefly_until};
use super::pipes::{self, Heard};
use super::threads::{Threads, Totals};
use crate::bench::results::usage::SharedUsage;
use crate::cancel::Cancel;
use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A program that is this many lines ahead of us has to wait.
const LINES_QUEUED: usize = 4096;
/// The longest wait between two looks at the cancel flag.
const POLL: Duration = Duration::from_millis(50);

/// Stops the program, and all that it started, when dropped.
pub struct Process {
    family: RefCell<Box<Family>>,
    threads: Threads,
    /// `None` once closed.
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Heard>,
    error_reader: Option<JoinHandle<Option<String>>>,
}

/// A program's standard input and output.
pub enum Streams {
    Pipes,
    /// There is then nothing to send or listen to.
    Files {
        input: File,
        output: File,
    },
}

impl Process {
    /// `words` must not be empty.
    pub fn start(words: &[String], folder: Option<&Path>, streams: Streams) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stderr(Stdio::piped());
        match streams {
            Streams::Pipes => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
            Streams::Files { input, output } => command.stdin(input).stdout(output),
        };
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mut family = Family::start(&mut command)?;
        let child = family.program().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;

        let mut threads = Threads::default();
        threads
            .pids
            .extend(census::is_possible().then(|| child.id()));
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
        let error_reader = thread::Builder::new().spawn(|| pipes::last_error_line(stderr))?;
        Ok(Self {
            family: RefCell::new(Box::new(family)),
            threads,
            input: Some(input),
            output,
            error_reader: Some(error_reader),
        })
    }

    pub fn report_usage_to(&mut self, total: SharedUsage) {
        self.family.get_mut().meter.report_to(total);
    }

    /// The moment just before its start.
    pub fn spawned(&self) -> Instant {
        self.family.borrow().spawned()
    }

    pub fn id(&self) -> u32 {
        self.family.borrow().id()
    }

    /// Looks for the processes that it has started, so that [`totals`](Self::totals) cover them.
    pub fn find_children(&mut self) {
        self.threads.pids = self.family.get_mut().pids();
    }

    pub fn totals(&mut self) -> Totals {
        self.threads.totals()
    }

    /// Leaves all that it has done so far out of its usage.
    pub fn restart_usage(&mut self) {
        let so_far = self.totals().since(Totals::none_yet(self.spawned()));
        self.family.get_mut().meter.restart(so_far.program.running);
    }

    /// When to look again, if waits for a core have kept it from working for the time that it is
    /// `allowed` from `start` on.
    pub fn later_deadline(&mut self, start: Totals, allowed: Duration) -> Option<Instant> {
        const SHORTEST_EXTENSION: Duration = Duration::from_millis(1);
        /// A wait that is not yet over, and so not yet counted, may have lasted this long.
        const LONGEST_WAIT: Duration = Duration::from_millis(100);
        self.find_children();
        let is_runnable = self.threads.is_any_runnable();
        let spent = self.totals().since(start);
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
        let family = self.family.get_mut();
        family.end();
        family.cpu
    }

    /// `None` while it runs. One that is stopped for using the terminal is killed.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let family = self.family.get_mut();
        family.note_wait();
        if !family.has_exited() && family.is_past_answering(false) {
            family.end();
        }
        family.exit_status()
    }

    /// Stops the program, and gives the last line of its standard error.
    pub fn last_words(mut self) -> Option<String> {
        match self.family.get_mut().end() {
            Ending::StoppedAtTerminal => Some("it tried to use the terminal".into()),
            Ending::Exited(_) | Ending::Killed => self.last_error_line(),
        }
    }

    /// Never waits or fails: a program that does not take its input shows that by its silence.
    pub fn send(&self, bytes: Vec<u8>) {
        self.family.borrow_mut().meter.resume();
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
    pub fn listen(&self, deadline: Option<Instant>, cancel: &Cancel) -> Heard {
        let heard = self.next_output(deadline, cancel);
        self.family.borrow_mut().note_wait();
        heard
    }

    fn next_output(&self, deadline: Option<Instant>, cancel: &Cancel) -> Heard {
        self.family.borrow_mut().begin_silence();
        while !cancel.is_set() {
            let time_left = match deadline {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match self.output.recv_timeout(time_left.min(POLL)) {
                Ok(heard) => return heard,
                Err(RecvTimeoutError::Disconnected) => return Heard::Closed,
                Err(RecvTimeoutError::Timeout) => {}
            }
            let mut family = self.family.borrow_mut();
            family.note_wait();
            if family.is_past_answering(time_left.is_zero()) {
                family.end();
                // Its last line may still be on the way.
                return self.output.recv_timeout(GRACE).unwrap_or(Heard::Closed);
            }
            if time_left.is_zero() {
                break;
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
        let family = self.family.get_mut();
        wait_briefly_until(|| family.has_exited());
        // This comes first, as standard error stays open while any of the program's children lives.
        let end = match family.end() {
            Ending::Exited(status) => format!("ended with {status}"),
            Ending::StoppedAtTerminal => "tried to use the terminal".into(),
            Ending::Killed => "closed its output".into(),
        };
        match self.last_error_line() {
            Some(line) => format!("the program {end} before it answered: {line}"),
            None => format!("the program {end} before it answered"),
        }
    }

    fn last_error_line(&mut self) -> Option<String> {
        let reader = self.error_reader.take()?;
        wait_briefly_until(|| reader.is_finished());
        // A child that escaped may hold the pipe for ever.
        if !reader.is_finished() {
            return None;
        }
        reader.join().ok()?
    }
}

/// The moment when a timeout that began at `start` is over. One too long to reckon with is none.
pub fn deadline(start: Instant, timeout: Option<Duration>) -> Option<Instant> {
    start.checked_add(timeout?)
}
