//! Taking up a results file again, after whatever ended its run.

use super::checksum::{Hasher, Match};
use super::meta::{Machine, Meta, meta_path};
use super::order::RowPosition;
use super::reader::{RawRow, RowReader};
use super::store::ResultsFile;
use crate::error::{About, Error, Mismatch, Result};
use crate::output::file::Output;
use crate::output::file::{Protection, is_stream};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// The rows of a file that stay. A record that lacks the rows of some solvers is dropped whole,
/// since their answers are judged together.
struct WholeRecords {
    rows: u64,
    bytes: u64,
    is_complete: bool,
}

impl ResultsFile {
    /// Opens the file of the run that `meta` describes, or starts it if there is nothing to resume.
    ///
    /// `meta` takes over what the earlier run recorded, and `visit` sees each row that stays.
    pub fn resume(
        path: &Path,
        protection: &Protection,
        meta: &mut Meta,
        visit: impl FnMut(RowPosition, &RawRow),
    ) -> Result<Self> {
        if is_stream(path) {
            return Err(Error::invalid("only a file can be resumed"));
        }
        if !path.exists() {
            return Self::create(path, protection, meta);
        }
        let mut file = protection.lock(path)?;
        let length = file.metadata().about(path)?.len();
        let stored = Meta::load(&meta_path(path))?;
        let died_in_header = stored.is_some() && length < meta.options.header().len() as u64;
        if length == 0 || died_in_header {
            return Self::start(path, file, meta);
        }
        let Some(stored) = stored else {
            return Err(refusal(path, "it has no meta file".into()));
        };
        if let Err(mismatch) = stored.check_same_run(meta) {
            let path = path.into();
            return Err(Error::CannotResume { path, mismatch });
        }
        let whole = unedited_records(path, &stored)?;
        meta.options.rounds = stored.options.rounds;
        replay(path, meta, whole.rows, visit)?;

        let machines_now = std::mem::take(&mut meta.machines);
        *meta = Meta {
            finished: whole.is_complete,
            rows: whole.rows,
            ..stored
        };
        let mut hasher = Hasher::default();
        io::copy(
            &mut File::open(path).about(path)?.take(whole.bytes),
            &mut hasher,
        )
        .about(path)?;
        if !meta.finished {
            add_machines(meta, machines_now);
            file.set_len(whole.bytes).about(path)?;
            file.seek(SeekFrom::Start(whole.bytes)).about(path)?;
        }
        let output = Output::appending(path, file);
        let path = path.into();
        let store = Self::File {
            path,
            output,
            hasher,
        };
        if !meta.finished {
            store.save(meta)?;
        }
        Ok(store)
    }
}

/// Refuses a file that is not what its run wrote, or the beginning of that.
fn unedited_records(path: &Path, stored: &Meta) -> Result<WholeRecords> {
    let edited = || Error::CannotResume {
        path: path.into(),
        mismatch: Mismatch::Edited,
    };
    let found = match &stored.checksum {
        Some(checksum) => checksum.compare(path, File::open(path).about(path)?)?,
        None => Match::Whole,
    };
    // A run that was killed has rows that came after its last checksum.
    if found == Match::Edited || (found == Match::Longer && stored.finished) {
        return Err(edited());
    }
    let whole = whole_records(path, stored.solvers.len() as u64)?;
    if found == Match::Shorter && whole.rows >= stored.rows && stored.rows > 0 {
        return Err(edited());
    }
    Ok(whole)
}

fn refusal(path: &Path, cause: String) -> Error {
    Error::CannotResume {
        path: path.into(),
        mismatch: Mismatch::Other(cause),
    }
}

fn whole_records(path: &Path, solvers: u64) -> Result<WholeRecords> {
    let mut reader = RowReader::open(path)?;
    let mut rows = 0;
    let mut bytes = reader.offset();
    while reader.next_row()?.is_some() {
        if reader.rows().is_multiple_of(solvers) {
            rows = reader.rows();
            bytes = reader.offset();
        }
    }
    Ok(WholeRecords {
        rows,
        bytes,
        is_complete: reader.is_complete(),
    })
}

/// Checks that the first `rows` rows are those of the run, and shows each to `visit`.
fn replay(
    path: &Path,
    run: &Meta,
    rows: u64,
    mut visit: impl FnMut(RowPosition, &RawRow),
) -> Result<()> {
    let mut reader = RowReader::open(path)?;
    let mut slots = run.slots();
    // The header is line 1.
    for line in 2..rows + 2 {
        let at_line = |cause: &str| refusal(path, format!("line {line}: {cause}"));
        let Some(row) = reader.next_row()? else {
            return Err(refusal(path, "it changed while it was read".into()));
        };
        let Some(slot) = slots.next() else {
            return Err(at_line("it has more rows than this run"));
        };
        run.check_row(&row, slot).map_err(|cause| at_line(&cause))?;
        visit(slot, &row);
    }
    Ok(())
}

fn add_machines(meta: &mut Meta, machines: Vec<Machine>) {
    for new in machines {
        let is_same = |old: &Machine| {
            old.cpu == new.cpu && old.simd == new.simd && old.threads == new.threads
        };
        if !meta.machines.iter().any(is_same) {
            meta.machines.push(new);
        }
    }
}
