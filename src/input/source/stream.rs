//! The text of an input, as UTF-8 without colour codes, in pieces of any size.

use super::colours::ColourFilter;
use super::compression::Bytes;
use super::encoding::{Following, TextDecoder};
use super::pipe::{PAUSE, PipeRead};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::input::cause::Cause;
use crate::input::options::ReadOptions;
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError};

/// What a stream that is used as a [`Read`] asks for at once.
const READ_SIZE: usize = 1 << 16;

/// Where unpacked bytes come from.
pub enum ByteSource {
    Direct(Bytes),
    Piped(Receiver<PipeRead>),
}

/// How asking a stream for text went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filled {
    /// It may have more.
    Some,
    /// A pipe gave nothing, but is still open.
    Paused,
    End,
    Cancelled,
}

pub struct TextStream {
    source: ByteSource,
    decoder: TextDecoder,
    colours: ColourFilter,
    cancel: Cancel,
    has_ended: bool,
}

impl TextStream {
    pub fn new(source: ByteSource, options: &ReadOptions) -> Result<Self, Cause> {
        Ok(Self {
            source,
            decoder: TextDecoder::new(options.encoding.as_deref())?,
            colours: ColourFilter::default(),
            cancel: options.cancel.clone(),
            has_ended: false,
        })
    }

    /// For text of this program's making.
    pub fn of_utf8(text: Bytes, cancel: &Cancel) -> Self {
        Self {
            source: ByteSource::Direct(text),
            decoder: TextDecoder::for_utf8(None),
            colours: ColourFilter::default(),
            cancel: cancel.clone(),
            has_ended: false,
        }
    }

    /// Goes on with what `rewrite` makes of `start` and all that follows it here. If this stream has
    /// had a `failure`, that is all that follows.
    pub fn rewrite(
        &mut self,
        start: Vec<u8>,
        failure: Option<io::Error>,
        rewrite: fn(Bytes) -> Bytes,
    ) {
        let rewritten = Self {
            decoder: TextDecoder::for_utf8(self.decoder.guess),
            ..Self::of_utf8(Box::new(io::empty()), &self.cancel)
        };
        let rest = std::mem::replace(self, rewritten).into_read();
        let rest = match failure {
            Some(failure) => {
                let mut failure = Some(failure);
                read_of_pieces(move |_| failure.take().map_or(Ok(false), Err))
            }
            None => rest,
        };
        self.source = ByteSource::Direct(rewrite(Box::new(Cursor::new(start).chain(rest))));
    }

    pub fn is_piped(&self) -> bool {
        matches!(self.source, ByteSource::Piped(_))
    }

    /// The name of the encoding, if it had to be guessed.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.decoder.guess
    }

    /// Appends about `wanted` bytes, or what a pipe has ready. The text before an error is appended
    /// too. All reading goes through here, so no stretch of an input can outlast a cancellation.
    pub fn fill(&mut self, text: &mut Vec<u8>, wanted: usize) -> io::Result<Filled> {
        if self.cancel.is_set() {
            return Ok(Filled::Cancelled);
        }
        if self.has_ended {
            return Ok(Filled::End);
        }
        let new = text.len();
        let filled = match &mut self.source {
            ByteSource::Direct(bytes) => read_into(text, bytes, wanted),
            ByteSource::Piped(pieces) => receive_into(text, pieces, wanted),
        };
        let following = match filled {
            Ok(Filled::Some) => Following::More,
            Ok(Filled::End) => Following::End,
            _ => Following::Pause,
        };
        let decoded = self.decoder.decode(text, new, following);
        self.has_ended = following == Following::End;
        self.colours.strip(text, new, self.has_ended);
        decoded.map_err(io::Error::other)?;
        match filled {
            // Cancelling breaks off whatever the bytes come through.
            Err(_) if self.cancel.is_set() => Ok(Filled::Cancelled),
            filled => filled,
        }
    }

    /// It waits through a pipe's pauses, and fails when it is cancelled.
    pub fn into_read(mut self) -> Bytes {
        read_of_pieces(move |text| match self.fill(text, READ_SIZE)? {
            Filled::Some | Filled::Paused => Ok(true),
            Filled::End => Ok(false),
            Filled::Cancelled => Err(io::Error::other(Error::Cancelled)),
        })
    }
}

/// Gives the bytes that `push_next` appends, call by call, until that returns `false` or fails.
pub fn read_of_pieces(
    push_next: impl FnMut(&mut Vec<u8>) -> io::Result<bool> + Send + 'static,
) -> Bytes {
    Box::new(PieceReader {
        push_next,
        ready: Cursor::default(),
        has_more: Ok(true),
    })
}

struct PieceReader<F> {
    push_next: F,
    ready: Cursor<Vec<u8>>,
    has_more: io::Result<bool>,
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<bool>> Read for PieceReader<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.ready.read(buffer)?;
            if count > 0 || buffer.is_empty() || !std::mem::replace(&mut self.has_more, Ok(false))?
            {
                return Ok(count);
            }
            self.ready.set_position(0);
            self.ready.get_mut().clear();
            self.has_more = (self.push_next)(self.ready.get_mut());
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
fn receive_into(
    text: &mut Vec<u8>,
    pieces: &Receiver<PipeRead>,
    wanted: usize,
) -> io::Result<Filled> {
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
