//! `merge`: the shards of one run, back in the rows and order of that run.

use crate::results::meta::{Options, Shard};
use crate::results::{Meta, RowReader, Store, meta_path};
use crate::support::error::{Error, Result};
use crate::support::output::Protection;
use crate::support::text::listed;
use std::path::{Path, PathBuf};

struct Part<'a> {
    path: &'a Path,
    shard: Shard,
    /// As if it were no shard.
    meta: Meta,
}

fn part(path: &Path) -> Result<Part<'_>> {
    let refuse = |cause: &str| Error::invalid(format!("{}: {cause}", path.display()));
    let meta = RowReader::open(path)?
        .meta
        .ok_or_else(|| refuse("it has no meta file"))?;
    let shard = meta
        .options
        .shard
        .ok_or_else(|| refuse("it is not a shard; it was run without --shard"))?;
    if !meta.finished {
        return Err(refuse(&format!(
            "shard {shard} is unfinished; run it again with --resume"
        )));
    }
    Ok(Part {
        path,
        shard,
        meta: Meta {
            options: Options {
                shard: None,
                ..meta.options.clone()
            },
            ..meta
        },
    })
}

/// All shards of one run, in order.
fn parts(paths: &[PathBuf]) -> Result<Vec<Part<'_>>> {
    let mut parts = paths
        .iter()
        .map(|path| part(path))
        .collect::<Result<Vec<_>>>()?;
    parts.sort_by_key(|part| part.shard.index);
    for pair in parts.windows(2) {
        let (a, b) = (&pair[0], &pair[1]);
        let counts = (a.shard.count != b.shard.count)
            .then(|| format!("they are shards {} and {}", a.shard, b.shard));
        let both = format!("{} and {}", a.path.display(), b.path.display());
        if let Some(difference) = counts.or_else(|| a.meta.difference(&b.meta)) {
            return Err(Error::invalid(format!(
                "{both} are not from one run: {difference}"
            )));
        }
        if a.shard == b.shard {
            return Err(Error::invalid(format!(
                "shard {} is repeated: {both}",
                a.shard
            )));
        }
    }
    let count = parts.first().map_or(1, |part| part.shard.count);
    let missing = (1..=count).filter(|index| {
        parts
            .binary_search_by_key(index, |part| part.shard.index)
            .is_err()
    });
    match count as usize - parts.len() {
        0 => Ok(parts),
        lacking => Err(Error::invalid(format!(
            "{lacking} of {count} shards missing: {}",
            listed(missing.take(20))
        ))),
    }
}

/// The command without the flags that made it one shard's.
fn unsharded(command: &[String]) -> Vec<String> {
    const WITH_VALUE: [&str; 3] = ["--shard", "--out", "-o"];
    let is_own = |index: usize| {
        let flag = command[index].split('=').next().unwrap_or_default();
        flag == "--resume"
            || WITH_VALUE.contains(&flag)
            || index > 0 && WITH_VALUE.contains(&&*command[index - 1])
    };
    (0..command.len())
        .filter(|&index| !is_own(index))
        .map(|index| command[index].clone())
        .collect()
}

fn joined_meta(parts: &[Part<'_>]) -> Meta {
    let mut meta = Meta {
        finished: false,
        rows: 0,
        command: unsharded(&parts[0].meta.command),
        ..parts[0].meta.clone()
    };
    for other in parts[1..].iter().map(|part| &part.meta) {
        meta.started = meta.started.min(other.started.clone());
        meta.wall_seconds += other.wall_seconds;
        meta.machines.extend_from_slice(&other.machines);
        for (solver, clocks) in meta
            .solvers
            .iter_mut()
            .zip(&other.solvers)
            .filter_map(|(own, other)| Some((own, other.clocks?)))
        {
            *solver.clocks.get_or_insert_default() += clocks;
        }
    }
    meta
}

/// Returns the meta file that was written. If a shard turns out to be damaged, the output stays unfinished.
pub fn merge(paths: &[PathBuf], out: &Path, force: bool) -> Result<Meta> {
    let parts = parts(paths)?;
    let mut readers = parts
        .iter()
        .map(|part| RowReader::open(part.path))
        .collect::<Result<Vec<_>>>()?;
    let mut meta = joined_meta(&parts);
    let inputs = paths
        .iter()
        .flat_map(|path| [path.clone(), meta_path(path)])
        .collect();
    let (mut store, mut text) = (
        Store::create(out, &Protection { inputs, force }, &meta)?,
        Vec::new(),
    );
    let damaged = |shard: usize, line: u64, cause: &str| {
        Error::invalid(format!("{}:{line}: {cause}", parts[shard].path.display()))
    };
    for (pass, record) in meta
        .passes()
        .flat_map(|pass| (0..pass.records).map(move |record| (pass, record)))
    {
        let shard = (record % readers.len() as u64) as usize;
        for solver in 0..meta.solvers.len() {
            let reader = &mut readers[shard];
            let line = reader.rows + 2;
            let row = reader
                .next_row()?
                .ok_or_else(|| damaged(shard, line, "the shard ends here, short of its rows"))?;
            meta.check_row(&row, pass, solver)
                .map_err(|cause| damaged(shard, line, &cause))?;
            reader.copy_row(&mut text);
            meta.rows += 1;
        }
        if text.len() > 1 << 18 {
            store.write(&text)?;
            text.clear();
        }
    }
    for (shard, reader) in readers.iter_mut().enumerate() {
        if reader.next_row()?.is_some() {
            return Err(damaged(
                shard,
                reader.rows + 1,
                "the shard has more rows than its run wrote",
            ));
        }
    }
    meta.finished = true;
    store.write(&text).and_then(|()| store.save(&meta))?;
    Ok(meta)
}
