//! The bytes of an input, unpacked and in an ASCII-compatible encoding.

use super::errors;
use super::source::{Input, Origin};
use crate::support::cancel::Cancel;
use crate::support::error::{About, Result};
use crate::support::unpack::{Bytes, as_text};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

/// A pipe that is silent for this long has said all that it has for now.
const PAUSE: Duration = Duration::from_millis(100);

/// The most bytes that one read of a pipe takes.
const PIECE_SIZE: usize = 1 << 16;

/// How far a pipe is read ahead.
const PIECES_AHEAD: usize = 8;

type Piece = io::Result<Vec<u8>>;

pub enum Stream {
    Direct(Bytes),
    /// A thread reads a pipe, so that waiting for it can be cancelled.
    Piped {
        pieces: Receiver<Piece>,
        cancel: Cancel,
    },
}

/// How asking a stream for bytes went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filled {
    /// It gave bytes, and may have more.
    Some,
    /// A pipe gave nothing, but is still open.
    Paused,
    End,
    Cancelled,
}

impl Filled {
    /// Whether asking again may give more.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Some | Self::Paused)
    }
}

impl Stream {
    pub fn open(input: &Input, cancel: Cancel) -> Result<Self> {
        let bytes: Bytes = match input.origin.clone() {
            Origin::Stdin => return Self::piped(|| Ok(io::stdin()), cancel).about(&input.name),
            Origin::Path(path) if input.is_pipe() => {
                return Self::piped(|| File::open(path), cancel).about(&input.name);
            }
            Origin::Path(path) => Box::new(open_file(input, &path)?),
            Origin::Puzzle(text) => Box::new(Cursor::new(text)),
            Origin::Bytes(bytes) => Box::new(Cursor::new(bytes)),
            Origin::Spooled(mut file) => {
                file.rewind().about(&input.name)?;
                Box::new(file)
            }
        };
        Ok(Self::Direct(as_text(bytes).about(&input.name)?))
    }

    /// The thread does the opening too, as opening a named pipe waits for its writer.
    fn piped<R: Read + Send + 'static>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        cancel: Cancel,
    ) -> io::Result<Self> {
        let (sender, pieces) = sync_channel(PIECES_AHEAD);
        std::thread::Builder::new().spawn(move || {
            let result = open().and_then(|pipe| send_pieces(Box::new(pipe), &sender));
            if let Err(cause) = result {
                // If nobody listens any more, nobody needs to know.
                let _ = sender.send(Err(cause));
            }
        })?;
        Ok(Self::Piped { pieces, cancel })
    }

    pub fn is_piped(&self) -> bool {
        matches!(self, Self::Piped { .. })
    }

    /// Appends about `wanted` bytes, or what a pipe has ready. Bytes before an error are appended
    /// too.
    pub fn fill(&mut self, text: &mut Vec<u8>, wanted: usize) -> io::Result<Filled> {
        match self {
            Self::Direct(bytes) => read_into(text, bytes, wanted),
            Self::Piped { cancel, .. } if cancel.is_set() => Ok(Filled::Cancelled),
            Self::Piped { pieces, .. } => receive_into(text, pieces, wanted),
        }
    }
}

fn open_file(input: &Input, path: &Path) -> Result<File> {
    if path.is_dir() {
        let message = format!("{} is a folder; name the files in it", path.display());
        return Err(errors::unreadable(&input.name, &message));
    }
    match File::open(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            Err(errors::not_found(&input.argument))
        }
        other => other.about(path),
    }
}

fn read_into(text: &mut Vec<u8>, bytes: &mut Bytes, wanted: usize) -> io::Result<Filled> {
    text.reserve(wanted);
    let count = bytes.take(wanted as u64).read_to_end(text)?;
    if count < wanted {
        Ok(Filled::End)
    } else {
        Ok(Filled::Some)
    }
}

/// Goes on until the pipe ends or nobody listens.
fn send_pieces(pipe: Bytes, sender: &SyncSender<Piece>) -> io::Result<()> {
    let mut text = as_text(pipe)?;
    let mut buffer = vec![0; PIECE_SIZE];
    loop {
        let count = match text.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(count) => count,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            Err(cause) => return Err(cause),
        };
        let sent = sender.send(Ok(buffer[..count].to_vec()));
        if sent.is_err() {
            return Ok(());
        }
    }
}

/// Waits for one piece, then takes those that are ready.
fn receive_into(text: &mut Vec<u8>, pieces: &Receiver<Piece>, wanted: usize) -> io::Result<Filled> {
    let enough = text.len() + wanted;
    match pieces.recv_timeout(PAUSE) {
        Ok(piece) => text.extend_from_slice(&piece?),
        Err(RecvTimeoutError::Timeout) => return Ok(Filled::Paused),
        Err(RecvTimeoutError::Disconnected) => return Ok(Filled::End),
    }
    while text.len() < enough {
        let Ok(piece) = pieces.try_recv() else {
            break;
        };
        text.extend_from_slice(&piece?);
    }
    Ok(Filled::Some)
}
