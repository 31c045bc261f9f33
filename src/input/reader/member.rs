//! Tells a member of puzzles from the files that are packed beside them.
//!
//! One that has no whole puzzle may be prose, or puzzles that are damaged. If it has a long run of
//! cells it is taken for the latter, and fares as it would outside the archive.

use super::block::Block;
use super::buffer::TextBuffer;
use super::single::TextReader;
use crate::error::{About, Error, Result};
use crate::input::cause::Cause;
use crate::input::errors;
use crate::input::options::ReadOptions;
use crate::input::source::archive::ArchiveMember;
use crate::input::source::input::Input;
use crate::input::source::open::Opening;
use crate::input::source::unpack::{LFS_POINTER, Unpacked, unpack};
use crate::text::printable;
use std::io::{self, Read};

/// This much of a member is searched for cells.
const HEAD: usize = 1 << 16;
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

/// A member whose reading has begun.
pub struct OpenMember {
    pub input: Input,
    pub reader: TextReader,
    pub first_block: Block,
}

pub(super) enum MemberVerdict {
    Read(Box<OpenMember>),
    /// With the reason.
    Skip(String),
}

pub(super) fn open_member(
    name: &str,
    path: &str,
    member: ArchiveMember,
    options: &ReadOptions,
) -> Result<MemberVerdict> {
    if let Some(reason) = by_name(path) {
        return Ok(MemberVerdict::Skip(reason.into()));
    }
    let input = Input::of_member(name, member.clone());
    let opening = match member.open(&options.cancel).and_then(unpack).about(name)? {
        content @ (Unpacked::Text(_) | Unpacked::Binary(..)) => {
            Opening::of_stream(&input, content)?
        }
        Unpacked::LfsPointer => return Ok(MemberVerdict::Skip(LFS_POINTER.into())),
        Unpacked::Zip | Unpacked::Tar(_) | Unpacked::OtherArchive(_) => {
            let cause = "an archive within an archive is not read; unpack the outer one";
            return Err(errors::refused(name, None, cause.into(), None));
        }
    };
    let verdict = by_content(input, opening, options)?;
    // Damage may be why it looks like no puzzles. A tar archive has one checksum for all.
    if matches!(
        (&verdict, &member),
        (MemberVerdict::Skip(_), ArchiveMember::Zip(_))
    ) {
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

fn by_content(input: Input, opening: Opening, options: &ReadOptions) -> Result<MemberVerdict> {
    let mut buffer = TextBuffer::open(&input.name, opening, options)?;
    while !buffer.has_all_of_sample(HEAD) {
        buffer.grow();
    }
    // What fails its checksum so early gives no record at all.
    if let Some(failure) =
        buffer.take_failure_if(|it| it.get_ref().is_none_or(|it| !it.is::<Cause>()))
    {
        return Err(Error::io(&input.name, failure));
    }
    let may_be_puzzles = has_run_of_cells(buffer.sample(HEAD).text);
    let mut reader = match TextReader::new(&input.name, buffer, options) {
        Ok(reader) => reader,
        Err(error) => return skip_or_fail(error, may_be_puzzles),
    };
    let first_block = match reader.next_block() {
        Ok(Some(block)) => block,
        // It was read to its end, and no form found as much as a malformed record.
        Ok(None) | Err(Error::UnreadableInput { line: None, .. }) => {
            return Ok(MemberVerdict::Skip("it holds no puzzle".into()));
        }
        Err(error) => return skip_or_fail(error, may_be_puzzles),
    };
    if !may_be_puzzles
        && let Err(cause) = first_block.decode(0)
        && (1..first_block.len()).all(|index| first_block.decode(index).is_err())
    {
        let line = first_block.line(0);
        let reason = format!("it holds no puzzle (line {line}: {cause})");
        return Ok(MemberVerdict::Skip(printable(&reason)));
    }
    Ok(MemberVerdict::Read(Box::new(OpenMember {
        input,
        reader,
        first_block,
    })))
}

fn skip_or_fail(error: Error, may_be_puzzles: bool) -> Result<MemberVerdict> {
    match error {
        Error::UnreadableInput { name, message, .. } if !may_be_puzzles => {
            let cause = message.strip_prefix(&name).unwrap_or(&message);
            Ok(MemberVerdict::Skip(match cause.strip_prefix(": ") {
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
