//! The bytes of an input, unpacked, without colours and in an ASCII-compatible encoding.

use super::archive::{Archive, Kind};
use super::errors;
use super::pipe::{self, Copying, PAUSE, Piece, Piped};
use super::source::{Input, Origin};
use super::store::Store;
use super::unpack::{Bytes, Colours, Content, LFS_POINTER, unpack};
use crate::cancel::Cancel;
use crate::error::{About, Error, Result};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;
use std::sync::PoisonError;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};

pub enum Stream {
    Direct {
        bytes: Bytes,
        colours: Colours,
    },
    Piped {
        pieces: Receiver<Piece>,
        cancel: Cancel,
    },
}

/// What an input turns out to be.
pub enum Opening {
    Text(Stream),
    Archive(Archive),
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

impl Opening {
    pub fn of(input: &Input, cancel: &Cancel) -> Result<Self> {
        let piped = |pieces| {
            let cancel = cancel.clone();
            Ok(Self::Text(Stream::Piped { pieces, cancel }))
        };
        if let Some(pipe) = start_pipe(input, Copying::OnlyArchives, cancel)? {
            return match pipe {
                Piped::Text(pieces) => piped(pieces),
                Piped::Copied(store) => Self::of_store(input, store),
            };
        }
        match &input.origin {
            Origin::Path(path) if path.is_dir() => {
                let message = format!("{} is a folder; name the files in it", path.display());
                Err(errors::unreadable(&input.name, &message))
            }
            Origin::Path(path) => Self::of_store(input, Store::File(path.clone())),
            Origin::Within { archive, member } => Self::of_member(input, archive, member),
            Origin::Stored(store) => Self::of_store(input, store.clone()),
            Origin::Puzzle(text) => Ok(Self::Text(Stream::direct(Cursor::new(text.clone())))),
            Origin::Member(member) => {
                let content = member.open(cancel).and_then(unpack).about(&input.name)?;
                Ok(Self::Text(Stream::of_content(input, content)?))
            }
            Origin::Begun(pieces) => {
                let pieces = pieces.lock().unwrap_or_else(PoisonError::into_inner).take();
                piped(pieces.unwrap_or_else(|| channel().1))
            }
            Origin::Stdin => unreachable!("standard input is a pipe"),
        }
    }

    fn of_store(input: &Input, store: Store) -> Result<Self> {
        let bytes = match (store.read_all(), &store) {
            (Err(cause), _) if cause.kind() == ErrorKind::NotFound => {
                return Err(errors::not_found(&input.argument));
            }
            (bytes, Store::File(path)) => bytes.about(path)?,
            (bytes, _) => bytes.about(&input.name)?,
        };
        Ok(match unpack(bytes).about(&input.name)? {
            Content::Zip => Self::Archive(Archive::new(input, Kind::Zip, store)),
            Content::Tar(_) => Self::Archive(Archive::new(input, Kind::Tar, store)),
            other => Self::Text(Stream::of_content(input, other)?),
        })
    }

    fn of_member(input: &Input, archive: &Path, member: &str) -> Result<Self> {
        match Self::of_store(input, Store::File(archive.into()))? {
            Self::Archive(archive) => Ok(Self::Archive(archive.only(member))),
            Self::Text(_) => Err(errors::not_found(&input.argument)),
        }
    }
}

/// `None` unless the input is a pipe that has not been touched.
pub fn start_pipe(input: &Input, copying: Copying, cancel: &Cancel) -> Result<Option<Piped>> {
    let piped = match &input.origin {
        Origin::Stdin => pipe::start(|| Ok(Box::new(io::stdin())), copying, cancel),
        Origin::Path(path) if input.is_pipe() => {
            let path = path.clone();
            pipe::start(|| Ok(Box::new(File::open(path)?)), copying, cancel)
        }
        _ => return Ok(None),
    };
    piped.map(Some).about(&input.name)
}

pub fn refusal(input: &Input, cause: &str) -> Error {
    errors::unreadable(&input.name, &format!("{}: {cause}", input.name))
}

impl Stream {
    /// For an input whose members, if it had any, have been made inputs of their own.
    pub fn open(input: &Input, cancel: Cancel) -> Result<Self> {
        match Opening::of(input, &cancel)? {
            Opening::Text(stream) => Ok(stream),
            Opening::Archive(_) => {
                let cause =
                    "an archive cannot follow another pipe here; give it first, or as a file";
                Err(refusal(input, cause))
            }
        }
    }

    pub fn direct(bytes: impl Read + Send + 'static) -> Self {
        Self::Direct {
            bytes: Box::new(bytes),
            colours: Colours::default(),
        }
    }

    /// For a job that was cancelled before it had any text.
    pub fn cancelled(cancel: Cancel) -> Self {
        let pieces = channel().1;
        Self::Piped { pieces, cancel }
    }

    fn of_content(input: &Input, content: Content) -> Result<Self> {
        let cause = match content {
            Content::Text(text) => return Ok(Self::direct(text)),
            Content::LfsPointer => LFS_POINTER.into(),
            Content::OtherArchive(kind) => format!("this is {kind}; unpack it"),
            Content::Zip | Content::Tar(_) => "this is an archive; unpack it".into(),
        };
        Err(refusal(input, &cause))
    }

    pub fn is_piped(&self) -> bool {
        matches!(self, Self::Piped { .. })
    }

    /// Appends about `wanted` bytes, or what a pipe has ready. Bytes before an error are appended
    /// too.
    pub fn fill(&mut self, text: &mut Vec<u8>, wanted: usize) -> io::Result<Filled> {
        match self {
            Self::Direct { bytes, colours } => {
                let new = text.len();
                let filled = read_into(text, bytes, wanted);
                colours.strip(text, new);
                if matches!(filled, Ok(Filled::End)) {
                    colours.finish(text);
                }
                filled
            }
            Self::Piped { cancel, .. } if cancel.is_set() => Ok(Filled::Cancelled),
            Self::Piped { pieces, .. } => receive_into(text, pieces, wanted),
        }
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
