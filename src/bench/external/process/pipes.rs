//! The work at a program's three pipes. Each has a thread of its own, so none can block us.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender};
use std::time::Instant;

/// A line of this many bytes is a flood. The blank lines before it count too.
const MAX_LINE: u64 = 4096;
/// Only so many bytes at the start and at the end of standard error are kept.
const ERROR_HEAD: u64 = 16 << 10;
const ERROR_TAIL: usize = 200;

/// What came of waiting for a line of output.
pub enum ReadResult {
    Line {
        /// The line is trimmed, and never blank.
        text: String,
        arrived: Instant,
    },
    Overlong,
    Closed,
    /// The deadline passed, or the job was cancelled.
    TimedOut,
}

/// Ends, and so closes `stdin`, when either side hangs up.
pub fn write_input(requests: Receiver<Vec<u8>>, mut stdin: impl Write) {
    for bytes in requests {
        if stdin.write_all(&bytes).is_err() {
            return;
        }
    }
}

/// Ends when either side hangs up.
pub fn read_output(stdout: impl Read, lines: SyncSender<ReadResult>) {
    let mut stdout = BufReader::new(stdout);
    while let Some(result) = next_line(&mut stdout) {
        if lines.send(result).is_err() {
            return;
        }
    }
}

/// The next line that is not blank, or `None` at the end of the output.
fn next_line(output: &mut impl BufRead) -> Option<ReadResult> {
    let mut output = output.take(MAX_LINE);
    let mut line = Vec::new();
    while line.trim_ascii().is_empty() {
        let count = output.read_until(b'\n', &mut line).ok()?;
        if count == 0 {
            break;
        }
    }
    if output.limit() == 0 {
        return Some(ReadResult::Overlong);
    }
    let text = line.trim_ascii();
    if text.is_empty() {
        return None;
    }
    Some(ReadResult::Line {
        text: String::from_utf8_lossy(text).into_owned(),
        arrived: Instant::now(),
    })
}

/// What tells most of a program's standard error.
pub struct ErrorLines {
    /// The first line with the word "error". A compiler's last line seldom says what is wrong.
    pub first_error: Option<String>,
    pub last: Option<String>,
}

/// Reads to the end, so that a program never waits for room in this pipe.
pub fn error_lines(mut stderr: impl Read) -> ErrorLines {
    let mut head = Vec::new();
    let _ = stderr.by_ref().take(ERROR_HEAD).read_to_end(&mut head);
    let mut tail = head[head.len().saturating_sub(ERROR_TAIL)..].to_vec();
    let mut buffer = [0; 4096];
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        tail.extend_from_slice(&buffer[..count]);
        let excess = tail.len().saturating_sub(ERROR_TAIL);
        tail.drain(..excess);
    }
    let (head, tail) = (
        String::from_utf8_lossy(&head),
        String::from_utf8_lossy(&tail),
    );
    let first_error = head.lines().find(|line| line.contains("error"));
    ErrorLines {
        first_error: first_error.map(|line| line.trim().chars().take(ERROR_TAIL).collect()),
        last: tail.trim().lines().last().map(String::from),
    }
}
