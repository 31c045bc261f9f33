//! Taking up a results file again, after whatever ended its run.

use super::row::HEADER;
use super::{Meta, Row, RowReader, Store, meta_path};
use crate::support::error::{About, Error, Result};
use crate::support::output::{Protection, is_stream};
use std::io::{Seek, SeekFrom};
use std::path::Path;

impl Store {
    /// Opens the file of the run that `meta` describes, or starts it if there is nothing to resume.
    ///
    /// `meta` takes over what the earlier run recorded. `visit` sees each row that stays, with its number from
    /// 0. A record that lacks the rows of some solvers is dropped whole, since their answers are judged together.
    pub fn resume(
        path: &Path,
        protection: &Protection,
        meta: &mut Meta,
        mut visit: impl FnMut(u64, &Row<'_>) -> Result<(), String>,
    ) -> Result<Self> {
        if is_stream(path) {
            return Err(Error::invalid("--resume needs --out to be a file"));
        }
        let anyway = Protection {
            force: true,
            ..protection.clone()
        };
        let mut file = anyway.lock(path)?;
        let length = file.metadata().about(path)?.len();
        let refuse =
            |cause: &str| Error::invalid(format!("cannot resume {}: {cause}", path.display()));
        let stored = Meta::load(&meta_path(path))?;
        if length == 0 || length < HEADER.len() as u64 && stored.is_some() {
            return Self::start(path, file, meta);
        }
        let stored = stored.ok_or_else(|| {
            refuse("it has no meta file; to start again, use --force instead of --resume")
        })?;
        if let Some(difference) = stored.difference(meta) {
            return Err(refuse(&format!(
                "{difference}; to start again, use --force instead of --resume"
            )));
        }

        let (mut counter, solvers) = (RowReader::open(path)?, stored.solvers.len() as u64);
        let (mut rows, mut end) = (0, counter.offset());
        while counter.next_row()?.is_some() {
            if counter.rows.is_multiple_of(solvers) {
                (rows, end) = (counter.rows, counter.offset());
            }
        }
        let mut reader = RowReader::open(path)?;
        for number in 0..rows {
            let row = reader
                .next_row()?
                .ok_or_else(|| refuse("it changed while it was read"))?;
            visit(number, &row)
                .map_err(|cause| refuse(&format!("line {}: {cause}", number + 2)))?;
        }

        let here = std::mem::take(&mut meta.machines);
        *meta = Meta {
            finished: counter.is_complete(),
            rows,
            ..stored
        };
        if meta.finished {
            return Ok(Self::File {
                path: path.into(),
                file,
            });
        }
        let is_known = |new: &super::meta::Machine| {
            meta.machines
                .iter()
                .any(|old| (&old.cpu, &old.simd, old.threads) == (&new.cpu, &new.simd, new.threads))
        };
        let new: Vec<_> = here
            .into_iter()
            .filter(|machine| !is_known(machine))
            .collect();
        meta.machines.extend(new);
        file.set_len(end)
            .and_then(|()| file.seek(SeekFrom::Start(end)))
            .about(path)?;
        let store = Self::File {
            path: path.into(),
            file,
        };
        store.save(meta)?;
        Ok(store)
    }
}
