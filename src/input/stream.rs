//! The bytes of an input, unpacked and in an ASCII-compatible encoding.

use super::{Input, Origin};
use crate::support::cancel::Cancel;
use crate::support::error::{About, Error, Result};
use crate::support::unpack::{Bytes, as_text};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// A pipe that is silent for this long has said all that it has for now.
const PAUSE: Duration = Duration::from_millis(100);

pub enum Stream {
    Direct(Bytes),
    /// A thread reads a pipe, so that waiting for it can be cancelled.
    Piped {
        pieces: Receiver<io::Result<Vec<u8>>>,
        cancel: Cancel,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filled {
    Some,
    /// A pipe gave nothing, but is still open.
    Paused,
    End,
    Cancelled,
}

impl Stream {
    pub fn open(input: &Input, cancel: Cancel) -> Result<Self> {
        let bytes: Bytes = match input.origin.clone() {
            Origin::Stdin => {
                return Self::piped(|| Ok(Box::new(io::stdin())), cancel).about(&input.name);
            }
            Origin::Path(path) if input.is_pipe() => {
                return Self::piped(|| Ok(Box::new(File::open(path)?)), cancel).about(&input.name);
            }
            Origin::Path(path) if path.is_dir() => {
                return Err(Error::invalid(format!(
                    "{} is a folder; name the files in it",
                    path.display()
                )));
            }
            Origin::Path(path) => match File::open(&path) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => return Err(not_found(input)),
                other => Box::new(other.about(&path)?),
            },
            Origin::Puzzle(text) => Box::new(Cursor::new(text)),
            Origin::Bytes(bytes) => Box::new(Cursor::new(bytes)),
            Origin::Spooled(mut file) => Box::new(file.rewind().map(|()| file).about(&input.name)?),
        };
        Ok(Self::Direct(as_text(bytes).about(&input.name)?))
    }

    fn piped(
        open: impl FnOnce() -> io::Result<Bytes> + Send + 'static,
        cancel: Cancel,
    ) -> io::Result<Self> {
        let (sender, pieces) = sync_channel(8);
        std::thread::Builder::new().spawn(move || {
            let pump = || -> io::Result<()> {
                let (mut bytes, mut buffer) = (as_text(open()?)?, vec![0; 1 << 16]);
                loop {
                    match bytes.read(&mut buffer) {
                        Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                        Err(cause) => return Err(cause),
                        Ok(count)
                            if count == 0 || sender.send(Ok(buffer[..count].to_vec())).is_err() =>
                        {
                            return Ok(());
                        }
                        Ok(_) => {}
                    }
                }
            };
            if let Err(cause) = pump() {
                // If nobody listens any more, nobody needs to know.
                let _ = sender.send(Err(cause));
            }
        })?;
        Ok(Self::Piped { pieces, cancel })
    }

    /// Appends about `wanted` bytes, or what a pipe has ready. Bytes before an error are appended too.
    pub fn fill(&mut self, text: &mut Vec<u8>, wanted: usize) -> io::Result<Filled> {
        match self {
            Self::Direct(bytes) => {
                text.reserve(wanted);
                let count = bytes.take(wanted as u64).read_to_end(text)?;
                Ok(if count < wanted {
                    Filled::End
                } else {
                    Filled::Some
                })
            }
            Self::Piped { cancel, .. } if cancel.is_set() => Ok(Filled::Cancelled),
            Self::Piped { pieces, .. } => {
                let enough = text.len() + wanted;
                let mut next = match pieces.recv_timeout(PAUSE) {
                    Ok(piece) => Some(piece),
                    Err(RecvTimeoutError::Timeout) => return Ok(Filled::Paused),
                    Err(RecvTimeoutError::Disconnected) => return Ok(Filled::End),
                };
                while let Some(piece) = next {
                    text.extend_from_slice(&piece?);
                    next = if text.len() < enough {
                        pieces.try_recv().ok()
                    } else {
                        None
                    };
                }
                Ok(Filled::Some)
            }
        }
    }
}

fn not_found(input: &Input) -> Error {
    let argument = &input.argument;
    if argument.contains(['/', '\\', '.']) {
        return Error::invalid(format!("{argument}: no such file"));
    }
    let names = crate::support::text::suggestion(argument, &super::built_in_names());
    Error::invalid(format!(
        "{argument}: no such file or built-in name; {names}"
    ))
}
