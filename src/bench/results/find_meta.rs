//! Finds the meta file of stored rows, which may have been compressed since their run.

use super::checksum::{Checksum, Hasher, Match};
use super::meta::{Meta, meta_path};
use crate::error::{About, Result};
use crate::input::as_text;
use crate::output::file::Ending;
use std::fs::File;
use std::path::{Path, PathBuf};

/// The name that compressed rows had before.
fn plain_path(results: &Path) -> Option<PathBuf> {
    Ending::of(results)
        .is_compressed()
        .then(|| results.with_extension(""))
}

/// The files that reading these results may open.
pub fn files_of(results: &Path) -> Vec<PathBuf> {
    let mut files = vec![results.into(), meta_path(results)];
    files.extend(plain_path(results).map(|plain| meta_path(&plain)));
    files
}

/// `X.csv.gz` has its own meta file if it was written so, and else that of `X.csv`. A later run may
/// have taken that name, so the rows must show that it is theirs.
pub fn stored_meta(results: &Path) -> Result<Option<Meta>> {
    if let Some(plain) = plain_path(results)
        && let Some(meta) = Meta::load(&meta_path(&plain))?
    {
        let has_rival = plain.exists() || meta_path(results).exists();
        let checksum = match &meta.checksum {
            Some(checksum) => Some(checksum.clone()),
            None => plain.exists().then(|| checksum_of(&plain)).transpose()?,
        };
        let rows = as_text(Box::new(File::open(results).about(results)?)).about(results)?;
        // Damage is reported with its line, when the rows are read.
        match checksum.and_then(|it| it.compare(results, rows).ok()) {
            Some(Match::Whole) => return Ok(Some(meta)),
            Some(Match::Edited) => {}
            _ if !has_rival => return Ok(Some(meta)),
            _ => {}
        }
    }
    Meta::load(&meta_path(results))
}

fn checksum_of(path: &Path) -> Result<Checksum> {
    let mut hasher = Hasher::default();
    std::io::copy(&mut File::open(path).about(path)?, &mut hasher).about(path)?;
    Ok(hasher.checksum())
}
