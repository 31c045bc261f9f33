//! Reads a pipe on a thread of its own, so that waiting for it can be cancelled.

use super::compression::Bytes;
use super::store::Store;
use super::unpack::{Unpacked, unpack};
use crate::cancel::Cancel;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A pipe that is silent for this long has said all that it has for now.
pub const PAUSE: Duration = Duration::from_millis(100);

/// The most bytes that one read of a pipe takes.
const PIECE_SIZE: usize = 1 << 16;

/// How far a pipe is read ahead.
const PIECES_AHEAD: usize = 8;

pub type PipeRead = io::Result<Vec<u8>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Copying {
    /// Text is passed on as it comes.
    OnlyArchives,
    Everything,
}

pub enum Piped {
    Text(Receiver<PipeRead>),
    /// All of it, still packed.
    Copied(Store),
}

/// Waits until the pipe's first bytes show what it holds. If cancelled, it gives no text. The
/// thread does the opening too, as opening a named pipe waits for its writer.
pub fn start(
    open: impl FnOnce() -> io::Result<Bytes> + Send + 'static,
    copying: Copying,
    cancel: &Cancel,
) -> io::Result<Piped> {
    let (sender, outcome) = channel();
    std::thread::Builder::new().spawn(move || {
        if let Err(cause) = open().and_then(|pipe| serve(pipe, copying, &sender)) {
            // If nobody listens any more, nobody needs to know.
            let _ = sender.send(Err(cause));
        }
    })?;
    while !cancel.is_set() {
        match outcome.recv_timeout(PAUSE) {
            Ok(piped) => return piped,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(ErrorKind::BrokenPipe.into()),
        }
    }
    Ok(Piped::Text(channel().1))
}

fn serve(pipe: Bytes, copying: Copying, outcome: &Sender<io::Result<Piped>>) -> io::Result<()> {
    let pipe = Recorder::of(pipe);
    if copying == Copying::OnlyArchives
        && let Unpacked::Text(text) = unpack(Box::new(pipe.clone()))?
    {
        pipe.lock().record = None;
        let (sender, pieces) = sync_channel(PIECES_AHEAD);
        let _ = outcome.send(Ok(Piped::Text(pieces)));
        if let Err(cause) = send_pieces(text, &sender) {
            let _ = sender.send(Err(cause));
        }
        return Ok(());
    }
    let start = pipe.lock().record.take().unwrap_or_default();
    let store = Store::copy_of(Cursor::new(start).chain(pipe))?;
    let _ = outcome.send(Ok(Piped::Copied(store)));
    Ok(())
}

/// Goes on until the pipe ends or nobody listens.
fn send_pieces(mut text: Bytes, sender: &SyncSender<PipeRead>) -> io::Result<()> {
    let mut buffer = vec![0; PIECE_SIZE];
    loop {
        let count = match text.read(&mut buffer) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            other => other?,
        };
        if count == 0 || sender.send(Ok(buffer[..count].to_vec())).is_err() {
            return Ok(());
        }
    }
}

/// Keeps what the decompressors take from a pipe, until it is known whether it must be copied.
#[derive(Clone)]
struct Recorder(Arc<Mutex<Recording>>);

struct Recording {
    pipe: Bytes,
    record: Option<Vec<u8>>,
}

impl Recorder {
    fn of(pipe: Bytes) -> Self {
        let record = Some(Vec::new());
        Self(Arc::new(Mutex::new(Recording { pipe, record })))
    }

    fn lock(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut recording = self.lock();
        let count = recording.pipe.read(buffer)?;
        if let Some(record) = &mut recording.record {
            record.extend_from_slice(&buffer[..count]);
        }
        Ok(count)
    }
}
