//! Tells a member of puzzles from the files that are packed beside them.
//!
//! One that has no whole puzzle may be prose, or puzzles that are damaged. If it has a long run of
//! cells it is taken for the latter, and fares as it would outside the archive.

use super::Member;
use super::members::Found;
use crate::error::{About, Error, Result};
use crate::input::options::ReadOptions;
use crate::input::reader::Reader;
use crate::input::source::Input;
use crate::input::stream::{Stream, refusal};
use crate::input::unpack::{Bytes, Content, LFS_POINTER, unpack};
use crate::text::printable;
use std::io::{self, Cursor, Read};

/// This much of a member is searched for cells.
const HEAD: u64 = 1 << 16;
/// More than a date, a hash or a version has, and fewer than a puzzle that is cut short.
const RUN_OF_CELLS: usize = 45;
/// A zip member that is skipped is still checked for damage, up to this size.
const MOST_CHECKED: u64 = 64 << 20;

/// Such files may quote a puzzle, and are still no collection.
const DOCUMENTS: [&str; 6] = [
    "readme",
    "license",
    "licence",
    "copying",
    "changelog",
    "citation",
];
/// These are zip archives only in form.
const OFFICE_FILES: [&str; 6] = ["xlsx", "docx", "pptx", "ods", "odt", "odp"];

pub(super) enum Verdict {
    Read(Box<Found>),
    /// With the reason.
    Skip(String),
}

pub(super) fn on(name: &str, path: &str, member: Member, options: &ReadOptions) -> Result<Verdict> {
    if let Some(reason) = by_name(path) {
        return Ok(Verdict::Skip(reason.into()));
    }
    let input = Input::of_member(name, member.clone());
    let text = match member.open(&options.cancel).and_then(unpack).about(name)? {
        Content::Text(text) => text,
        Content::LfsPointer => return Ok(Verdict::Skip(LFS_POINTER.into())),
        Content::Zip | Content::Tar(_) | Content::OtherArchive(_) => {
            let cause = "an archive within an archive is not read; unpack the outer one";
            return Err(refusal(&input, cause));
        }
    };
    let verdict = by_content(input, text, options)?;
    // Damage may be why it looks like no puzzles. A tar archive has one checksum for all.
    if matches!((&verdict, &member), (Verdict::Skip(_), Member::Zip(_))) {
        let bytes = member.open(&options.cancel).about(name)?;
        io::copy(&mut bytes.take(MOST_CHECKED), &mut io::sink()).about(name)?;
    }
    Ok(verdict)
}

fn by_name(path: &str) -> Option<&'static str> {
    let file = path.rsplit('/').next()?.to_lowercase();
    let (stem, extension) = file.rsplit_once('.').unwrap_or((&file, ""));
    let is_in_mac_folder = path.split('/').any(|step| step == "__MACOSX");
    if is_in_mac_folder || file.starts_with("._") || file == ".ds_store" {
        Some("a file of macOS's own")
    } else if DOCUMENTS.contains(&stem) {
        Some("documentation")
    } else if OFFICE_FILES.contains(&extension) {
        Some("an office document; if it holds puzzles, save it as CSV")
    } else {
        None
    }
}

fn by_content(input: Input, mut text: Bytes, options: &ReadOptions) -> Result<Verdict> {
    let mut head = Vec::new();
    let read = text.by_ref().take(HEAD).read_to_end(&mut head);
    read.about(&input.name)?;
    let may_be_puzzles = has_run_of_cells(&head);
    let stream = Stream::direct(Cursor::new(head).chain(text));
    let mut reader = match Reader::of_stream(&input.name, stream, options) {
        Ok(reader) => reader,
        Err(error) => return skip_or_fail(error, may_be_puzzles),
    };
    let first_block = match reader.next_block() {
        Ok(Some(block)) => block,
        // It was read to its end, and no form found as much as a malformed record.
        Ok(None) | Err(Error::UnreadableInput { line: None, .. }) => {
            return Ok(Verdict::Skip("it holds no puzzle".into()));
        }
        Err(error) => return skip_or_fail(error, may_be_puzzles),
    };
    if !may_be_puzzles
        && let Err(cause) = first_block.decode(0)
        && (1..first_block.len()).all(|index| first_block.decode(index).is_err())
    {
        let line = first_block.line(0);
        let reason = format!("it holds no puzzle (line {line}: {cause})");
        return Ok(Verdict::Skip(printable(&reason)));
    }
    Ok(Verdict::Read(Box::new(Found {
        input,
        reader,
        first_block,
    })))
}

fn skip_or_fail(error: Error, may_be_puzzles: bool) -> Result<Verdict> {
    match error {
        Error::UnreadableInput { name, message, .. } if !may_be_puzzles => {
            let cause = message.strip_prefix(&name).unwrap_or(&message);
            Ok(Verdict::Skip(match cause.strip_prefix(": ") {
                Some(cause) => cause.into(),
                None => format!(
                    "it holds no puzzle (line {})",
                    cause.trim_start_matches(':')
                ),
            }))
        }
        error => Err(error),
    }
}

/// Binary files have such runs by the way, in their tables.
fn has_run_of_cells(head: &[u8]) -> bool {
    let is_cell = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let is_between = |byte: &u8| byte.is_ascii_whitespace() || b",;|+-[]\"'".contains(byte);
    let mut runs = head.split(|byte| !is_cell(byte) && !is_between(byte));
    let is_long = |run: &[u8]| {
        let cells = run.iter().filter(|byte| is_cell(byte));
        cells.count() >= RUN_OF_CELLS && run.iter().any(u8::is_ascii_digit)
    };
    !head.contains(&0) && runs.any(is_long)
}
