//! Opens an input, which turns out to be text, an archive or a binary table.

use super::archive::{Archive, ArchiveKind};
use super::builtin::built_in_names;
use super::input::{Input, Origin};
use super::pipe::{self, Copying, Piped};
use super::store::Store;
use super::stream::ByteSource;
use super::unpack::{BinaryFormat, LFS_POINTER, Unpacked, unpack};
use super::zip::starts_with_array;
use crate::cancel::Cancel;
use crate::error::{About, Error, Result};
use crate::input::errors;
use crate::text::{printable, suggestion};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind};
use std::sync::PoisonError;
use std::sync::mpsc::channel;

pub enum Opening {
    Text(ByteSource),
    Archive(Archive),
    Binary(BinaryFormat, Store),
}

impl Opening {
    pub fn of(input: &Input, cancel: &Cancel) -> Result<Self> {
        match start_pipe(input, Copying::OnlyArchives, cancel)? {
            Some(Piped::Text(pieces)) => return Ok(Self::Text(ByteSource::Piped(pieces))),
            Some(Piped::Copied(store)) => return Self::of_store(input, store),
            None => {}
        }
        match &input.origin {
            Origin::Path(path) if path.is_dir() => {
                let message = format!("{} is a folder; name the files in it", path.display());
                Err(errors::unreadable(&input.name, &message))
            }
            Origin::Path(path) => Self::of_store(input, Store::File(path.clone())),
            Origin::Within { archive, member } => {
                let (kind, store) = match Self::of_store(input, Store::File(archive.clone()))? {
                    Self::Archive(archive) => (archive.kind, archive.store),
                    Self::Binary(BinaryFormat::Npz, store) => (ArchiveKind::Zip, store),
                    _ => return Err(not_found(&input.argument)),
                };
                let only = Some(member.clone());
                Ok(Self::Archive(Archive { kind, store, only }))
            }
            Origin::Stored(store) => Self::of_store(input, store.clone()),
            Origin::Puzzle(text) => {
                let bytes = Box::new(Cursor::new(text.clone()));
                Ok(Self::Text(ByteSource::Direct(bytes)))
            }
            Origin::Member(member) => {
                let content = member.open(cancel).and_then(unpack).about(&input.name)?;
                Self::of_stream(input, content)
            }
            Origin::Begun(pieces) => {
                let pieces = pieces.lock().unwrap_or_else(PoisonError::into_inner).take();
                let pieces = pieces.unwrap_or_else(|| channel().1);
                Ok(Self::Text(ByteSource::Piped(pieces)))
            }
            Origin::Stdin => unreachable!("standard input is a pipe"),
        }
    }

    fn of_store(input: &Input, store: Store) -> Result<Self> {
        let bytes = match (store.read_all(), &store) {
            (Err(cause), _) if cause.kind() == ErrorKind::NotFound => {
                return Err(not_found(&input.argument));
            }
            (bytes, Store::File(path)) => bytes.about(path)?,
            (bytes, _) => bytes.about(&input.name)?,
        };
        let kind = match unpack(bytes).about(&input.name)? {
            Unpacked::Binary(format, _, false) => return Ok(Self::Binary(format, store)),
            // Arrays that someone has zipped need not be the columns of one table.
            Unpacked::Zip if !input.name.ends_with(".zip") && starts_with_array(&store) => {
                return Ok(Self::Binary(BinaryFormat::Npz, store));
            }
            Unpacked::Zip => ArchiveKind::Zip,
            Unpacked::Tar(_) => ArchiveKind::Tar,
            other => return Self::of_stream(input, other),
        };
        Ok(Self::Archive(Archive {
            kind,
            store,
            only: None,
        }))
    }

    pub fn of_stream(input: &Input, content: Unpacked) -> Result<Self> {
        let cause = match content {
            Unpacked::Text(bytes) => return Ok(Self::Text(ByteSource::Direct(bytes))),
            Unpacked::Binary(format, bytes, _) => {
                return Ok(Self::Binary(
                    format,
                    Store::copy_of(bytes).about(&input.name)?,
                ));
            }
            Unpacked::LfsPointer => LFS_POINTER.into(),
            Unpacked::OtherArchive(kind) => format!("this is {kind}; unpack it"),
            Unpacked::Zip | Unpacked::Tar(_) => "this is an archive; unpack it".into(),
        };
        Err(errors::refused(&input.name, None, cause.into(), None))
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

pub fn not_found(argument: &str) -> Error {
    let is_meant_as_path = argument.contains(['/', '\\', '.']);
    let cause = if is_meant_as_path {
        "no such file".into()
    } else {
        let names = suggestion(argument, &built_in_names());
        format!("no such file or built-in name; {names}")
    };
    Error::NoSuchInput {
        name: printable(argument),
        cause,
    }
}
