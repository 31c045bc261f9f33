//! The entries of a tar archive, and the bytes of each.
//!
//! Going back in a compressed archive means unpacking it again from its start. So its members share
//! a [`TarCache`], which keeps it open where the last one left it. Reading them in order is one
//! pass.

use super::compression::Bytes;
use super::store::Store;
use super::unpack::{TAR_BLOCK, Unpacked, has_tar_checksum, unpack};
use crate::cancel::Cancel;
use std::fmt;
use std::io::{self, BufReader, Read};
use std::sync::{Arc, Mutex, PoisonError};
use tar::EntryType;

/// The most that one entry's headers may take, with its long name.
const MAX_HEADERS: u64 = 1 << 20;
/// Skipping ahead looks at the cancel flag after this many bytes.
const SKIP_STEP: u64 = 1 << 20;

/// Holds one archive at a time, so that a job with many archives has only one open.
#[derive(Clone, Default)]
pub struct TarCache(Arc<Mutex<Option<OpenTar>>>);

struct OpenTar {
    store: Arc<Store>,
    bytes: BufReader<Bytes>,
    position: u64,
}

impl OpenTar {
    fn from_start(store: &Arc<Store>) -> io::Result<Self> {
        let Unpacked::Tar(bytes) = unpack(store.read_all()?)? else {
            return Err(io::Error::other("it is no longer a tar archive"));
        };
        Ok(Self {
            store: Arc::clone(store),
            bytes: BufReader::new(bytes),
            position: 0,
        })
    }

    fn skip_to(&mut self, position: u64, cancel: &Cancel) -> io::Result<()> {
        while self.position < position {
            cancel.check().map_err(io::Error::other)?;
            let step = SKIP_STEP.min(position - self.position);
            if io::copy(&mut self.bytes.by_ref().take(step), &mut io::sink())? < step {
                return Err(cut_off());
            }
            self.position += step;
        }
        Ok(())
    }
}

/// Reads an archive, unpacked, from some place on.
#[derive(Clone)]
struct TarCursor {
    store: Arc<Store>,
    cache: TarCache,
    position: u64,
    cancel: Cancel,
}

impl Read for TarCursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut cache = self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_usable =
            |it: &OpenTar| Arc::ptr_eq(&it.store, &self.store) && it.position <= self.position;
        // After a failure the cache is empty, as a decompressor may not fail twice.
        let mut open = match cache.take().filter(is_usable) {
            Some(open) => open,
            None => OpenTar::from_start(&self.store)?,
        };
        open.skip_to(self.position, &self.cancel)?;
        let count = open.bytes.read(buffer)?;
        self.position += count as u64;
        open.position = self.position;
        *cache = Some(open);
        Ok(count)
    }
}

#[derive(Clone)]
pub struct TarMember {
    start: TarCursor,
    size: u64,
}

impl TarMember {
    pub(super) fn open(&self, cancel: &Cancel) -> Bytes {
        let mut member = self.clone();
        member.start.cancel = cancel.clone();
        Box::new(member)
    }
}

impl Read for TarMember {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.size == 0 || buffer.is_empty() {
            return Ok(0);
        }
        let count = self.start.by_ref().take(self.size).read(buffer)?;
        if count == 0 {
            return Err(cut_off());
        }
        self.size -= count as u64;
        Ok(count)
    }
}

impl fmt::Debug for TarMember {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TarCursor {
            store, position, ..
        } = &self.start;
        write!(f, "{} bytes at {position} in {store:?}", self.size)
    }
}

pub(super) struct TarEntry {
    pub path: String,
    pub file: Option<TarMember>,
    pub is_folder: bool,
}

/// Finds each entry only when it is asked for, so that the one before can be read on the way.
pub(super) struct TarEntries {
    next: TarCursor,
}

impl TarEntries {
    pub fn new(store: Store, cache: &TarCache, cancel: &Cancel) -> Self {
        let next = TarCursor {
            store: Arc::new(store),
            cache: cache.clone(),
            position: 0,
            cancel: cancel.clone(),
        };
        Self { next }
    }

    pub fn next(&mut self) -> io::Result<Option<TarEntry>> {
        while let Some(header) = self.next_header()? {
            if let Some(entry) = self.entry(&header)? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Blocks of zeros end an archive. Reading on finds any that was joined to it, and lets the
    /// decompressor check its sum.
    fn next_header(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut may_end = false;
        loop {
            self.next.cancel.check().map_err(io::Error::other)?;
            let mut block = Vec::with_capacity(TAR_BLOCK);
            let mut one_block = self.next.by_ref().take(TAR_BLOCK as u64);
            one_block.read_to_end(&mut block)?;
            let is_blank = block.iter().all(|&byte| byte == 0);
            match block.len() {
                TAR_BLOCK if is_blank => may_end = true,
                TAR_BLOCK => return Ok(Some(block)),
                _ if is_blank && may_end => return Ok(None),
                _ => return Err(cut_off()),
            }
        }
    }

    /// `None` for a note about the whole archive.
    fn entry(&mut self, header: &[u8]) -> io::Result<Option<TarEntry>> {
        // The label of `tar --label` has no size, not even 0, and the crate takes that for damage.
        let kind = tar::Header::from_byte_slice(header).entry_type();
        if kind.as_byte() == b'V' && has_tar_checksum(header) {
            return Ok(None);
        }
        let mut rest = self.next.clone();
        let mut archive = tar::Archive::new(header.chain(rest.by_ref().take(MAX_HEADERS)));
        let entry = archive.entries()?.next().ok_or_else(cut_off)?;
        let entry = entry.map_err(damaged)?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let (kind, size) = (entry.header().entry_type(), entry.size());
        drop(entry);

        let padded = size.checked_next_multiple_of(TAR_BLOCK as u64);
        let end = padded.and_then(|size| rest.position.checked_add(size));
        self.next.position = end.ok_or_else(cut_off)?;
        if kind == EntryType::GNUSparse {
            let message = format!("{path} is stored as a sparse file; unpack it first");
            return Err(io::Error::other(message));
        }
        let is_folder = kind.is_dir() || path.ends_with('/');
        let is_file = !is_folder && matches!(kind, EntryType::Regular | EntryType::Continuous);
        let file = is_file.then_some(TarMember { start: rest, size });
        let entry = TarEntry {
            path,
            file,
            is_folder,
        };
        Ok(Some(entry).filter(|_| kind != EntryType::XGlobalHeader))
    }
}

fn cut_off() -> io::Error {
    io::Error::other("the tar archive is cut off")
}

fn damaged(cause: io::Error) -> io::Error {
    if cause.raw_os_error().is_some() {
        return cause;
    }
    io::Error::other(format!("the tar archive is damaged or cut off ({cause})"))
}
