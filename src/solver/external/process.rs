//! A child process that cannot block us, flood us or outlive us.

use crate::solver::Limits;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

const MAX_LINE: u64 = 4096;
/// The longest wait between two looks at the cancel flag.
const POLL: Duration = Duration::from_millis(50);

pub enum Heard {
    /// With the moment that it arrived.
    Line(String, Instant),
    Overlong,
    Closed,
    /// The deadline passed, or the job was cancelled.
    Silence,
}

pub struct Process {
    child: Child,
    guard: Option<Child>,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Heard>,
    last_words: Option<JoinHandle<String>>,
}

/// Puts `command` in the process group of a guard, which kills the group when its input closes. That happens
/// however we end, even by SIGKILL, and it takes the program's own children too.
#[cfg(unix)]
fn guard(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", "trap '' INT TERM HUP; read line; kill -s KILL 0"])
        .process_group(0);
    let guard = shell
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    command.process_group(guard.id().cast_signed());
    Ok(Some(guard))
}

#[cfg(not(unix))]
fn guard(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

fn dismiss(guard: &mut Option<Child>) {
    // Waiting closes its input first.
    let _ = guard.as_mut().map(Child::wait);
}

impl Process {
    pub fn start(words: &[String], folder: Option<&Path>) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        folder.map(|folder| command.current_dir(folder));
        let mut guard = guard(&mut command)?;
        let mut child = command.spawn().inspect_err(|_| dismiss(&mut guard))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let ((input, requests), (lines, output)) = (channel::<Vec<u8>>(), sync_channel(4096));
        let mut process = Self {
            child,
            guard,
            input: Some(input),
            output,
            last_words: None,
        };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Builder::new().spawn(move || {
            requests
                .iter()
                .try_for_each(|bytes| stdin.write_all(&bytes))
        })?;
        Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| next_line(&mut stdout)).try_for_each(|heard| lines.send(heard))
        })?;
        process.last_words = Some(Builder::new().spawn(|| last_line(stderr))?);
        Ok(process)
    }

    /// A program that does not take it shows that by its silence.
    pub fn send(&self, bytes: Vec<u8>) {
        let _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn listen(&self, deadline: Option<Instant>, limits: &Limits) -> Heard {
        while !limits.cancelled() {
            let left = deadline.map_or(POLL, |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(Heard::Line(_, at)) if deadline.is_some_and(|deadline| at > deadline) => break,
                Ok(heard) => return heard,
                Err(RecvTimeoutError::Disconnected) => return Heard::Closed,
                Err(RecvTimeoutError::Timeout) if left.is_zero() => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Heard::Silence
    }

    pub fn has_spoken(&self) -> bool {
        self.output.try_recv().is_ok()
    }

    /// How a program that closed its output ended, with the last line of its standard error.
    pub fn obituary(mut self) -> String {
        let soon = |done: &mut dyn FnMut() -> bool| {
            (0..500).any(|_| done() || (std::thread::sleep(Duration::from_millis(1)), false).1)
        };
        soon(&mut || !matches!(self.child.try_wait(), Ok(None)));
        let end = self
            .child
            .try_wait()
            .ok()
            .flatten()
            .map_or("closed its output".into(), |status| {
                format!("ended with {status}")
            });
        dismiss(&mut self.guard);
        let words = self
            .last_words
            .take()
            .filter(|thread| soon(&mut || thread.is_finished()))
            .and_then(|thread| thread.join().ok());
        match words.filter(|words| !words.is_empty()) {
            Some(words) => format!("the program {end} before it answered: {words}"),
            None => format!("the program {end} before it answered"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        dismiss(&mut self.guard);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Blank lines are passed over, up to the length of a line.
fn next_line(output: &mut impl BufRead) -> Option<Heard> {
    let (mut line, mut output) = (Vec::new(), output.take(MAX_LINE));
    while line.trim_ascii().is_empty() && output.read_until(b'\n', &mut line).ok()? > 0 {}
    match line.trim_ascii() {
        _ if output.limit() == 0 => Some(Heard::Overlong),
        [] => None,
        text => Some(Heard::Line(
            String::from_utf8_lossy(text).into_owned(),
            Instant::now(),
        )),
    }
}

fn last_line(mut stream: impl Read) -> String {
    let (mut tail, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = stream.read(&mut buffer) {
        tail.extend_from_slice(&buffer[..count]);
        tail.drain(..tail.len().saturating_sub(200));
    }
    String::from_utf8_lossy(&tail)
        .trim()
        .lines()
        .last()
        .unwrap_or_default()
        .into()
}
