//! Joins the shards of one run into the rows and order of that run.

use super::results::checksum::{Hasher, Match};
use super::results::meta::Shard;
use super::results::{Meta, ResultsFile, RowPosition, RowReader, files_of, meta_path};
use crate::error::{About, EDITED, Error, Mismatch, Result};
use crate::input::as_text;
use crate::output::file::{Output, Protection, is_stream};
use crate::text::listed;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Rows are written when they come to this many bytes.
const WRITE_SIZE: usize = 1 << 18;
const MISSING_SHARDS_NAMED: usize = 20;

/// Joins the results of all the [shards](crate::Benchmark::shard) of a benchmark.
///
/// ```
/// use sudoku_bench::{Benchmark, Merge, Strategy};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let [first, second, whole] = ["1.csv", "2.csv", "all.csv"].map(|name| folder.path().join(name));
/// let benchmark = Benchmark::new().input("starter").strategy(Strategy::named("simd")?);
/// benchmark.clone().shard(1, 2).run(&first)?;
/// benchmark.clone().shard(2, 2).run(&second)?;
/// assert_eq!(Merge::new([first, second]).run(whole)?.rows(), 300);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Merge {
    shards: Vec<PathBuf>,
    replace: bool,
    /// Makes the whole run's command line from a shard's.
    unshard_command: fn(&[String]) -> Vec<String>,
}

/// What a [`Merge`] wrote.
#[derive(Clone, Debug)]
pub struct Merged(Meta);

impl Merged {
    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.0.rows
    }

    /// The CPUs that measured them. With more than one, the times do not compare.
    pub fn cpus(&self) -> Vec<&str> {
        let machines = self.0.machines.iter();
        let mut cpus: Vec<_> = machines.map(|machine| machine.cpu.as_str()).collect();
        cpus.sort_unstable();
        cpus.dedup();
        cpus
    }
}

impl Merge {
    /// The shards' CSV files, in any order, each with its meta file beside it.
    pub fn new(shards: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            shards: shards.into_iter().map(Into::into).collect(),
            replace: false,
            // No command is better than one that would run a single shard.
            unshard_command: |_| Vec::new(),
        }
    }

    /// Allows the output to replace a file that exists.
    #[must_use]
    pub fn replace(self, replace: bool) -> Self {
        Self { replace, ..self }
    }

    /// Gives the function that makes the whole run's command line from a shard's, for the meta file.
    /// By default no command is recorded.
    #[must_use]
    pub fn command(self, unshard_command: fn(&[String]) -> Vec<String>) -> Self {
        Self {
            unshard_command,
            ..self
        }
    }

    /// The files that it reads: each shard's rows and meta file.
    pub fn files(&self) -> Vec<PathBuf> {
        self.shards.iter().flat_map(|path| files_of(path)).collect()
    }

    /// Writes the rows, and the meta file beside them.
    pub fn run(&self, out: impl AsRef<Path>) -> Result<Merged> {
        let out = out.as_ref();
        let mut parts = open_in_order(&self.shards)?;
        let whole = self.joined_meta(&parts);
        let protection = Protection {
            inputs: self.files(),
            replace: self.replace,
        };
        ResultsFile::check(out, &protection)?;
        let mut writer = RecordWriter::new(Output::open(out, &protection)?);
        let copied = copy_rows(&mut parts, &whole, &mut writer);
        let output = writer.output;
        let mut meta = Meta {
            rows: writer.rows_written,
            checksum: Some(writer.hasher.checksum()),
            ..whole
        };
        meta.finished = copied.is_ok();
        if is_stream(out) {
            return output.close(copied).map(|()| Merged(meta));
        }

        // Both files are complete before either takes its name.
        match copied.and_then(|()| meta.draft(out)) {
            Ok(mut meta_file) => {
                output.close(Ok(()))?;
                meta_file.publish()?;
                Ok(Merged(meta))
            }
            Err(cause) => {
                let error = output.fail(cause);
                meta.finished = false;
                label_unfinished(&error, &meta);
                Err(error)
            }
        }
    }

    fn joined_meta(&self, parts: &[ShardFile]) -> Meta {
        let mut meta = Meta {
            finished: false,
            rows: 0,
            command: (self.unshard_command)(&parts[0].meta.command),
            ..parts[0].meta.clone()
        };
        for ShardFile { meta: other, .. } in &parts[1..] {
            meta.started = meta.started.min(other.started.clone());
            meta.format = meta.format.max(other.format);
            meta.wall_seconds += other.wall_seconds;
            meta.load = meta.load.zip(other.load).map(|(mut sum, part)| {
                sum += part;
                sum
            });
            meta.machines.extend_from_slice(&other.machines);
            for (solver, other) in meta.solvers.iter_mut().zip(&other.solvers) {
                solver.absorb(other);
            }
        }
        meta
    }
}

/// Gives the rows that a failed merge kept a meta file that says so, if that replaces none.
fn label_unfinished(error: &Error, meta: &Meta) {
    if let Error::Unfinished { rows, .. } = error
        && !meta_path(rows).exists()
    {
        // The first failure is the one to report.
        let _ = meta.draft(rows).and_then(|mut draft| draft.publish());
    }
}

struct ShardFile<'a> {
    path: &'a Path,
    reader: RowReader,
    shard: Shard,
    /// Its meta file, as if it were no shard.
    meta: Meta,
    /// Whether the file has fewer bytes than its run wrote.
    is_short: bool,
}

impl<'a> ShardFile<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let reader = RowReader::open(path)?;
        let Some(mut meta) = reader.meta().cloned() else {
            return Err(Error::bad_results(path, None, "it has no meta file"));
        };
        let Some(shard) = meta.options.shard.take() else {
            return Err(Error::NotAShard { path: path.into() });
        };
        if !meta.finished {
            return Err(Error::ShardUnfinished {
                path: path.into(),
                index: shard.index,
                count: shard.count,
            });
        }
        let found = match &meta.checksum {
            Some(checksum) => {
                let file = Box::new(File::open(path).about(path)?);
                checksum.compare(path, as_text(file).about(path)?)?
            }
            None => Match::Whole,
        };
        if matches!(found, Match::Edited | Match::Longer) {
            return Err(Error::bad_results(path, None, EDITED));
        }
        Ok(Self {
            path,
            is_short: found == Match::Shorter,
            reader,
            shard,
            meta,
        })
    }

    /// Appends the shard's next row, which must be the one for this place of the run.
    fn copy_row(&mut self, run: &Meta, slot: RowPosition, text: &mut Vec<u8>) -> Result<()> {
        // The header is line 1.
        let line = Some(self.reader.rows() + 2);
        let checked = match self.reader.next_row()? {
            Some(row) => run.check_row(&row, slot),
            None => Err("the shard ends here, short of its rows".into()),
        };
        checked.map_err(|cause| Error::bad_results(self.path, line, cause))?;
        self.reader.copy_row(text);
        Ok(())
    }

    /// After its last row: a short file that had them all was edited, and not cut.
    fn check_has_ended(&mut self) -> Result<()> {
        if self.is_short {
            return Err(Error::bad_results(self.path, None, EDITED));
        }
        if self.reader.next_row()?.is_some() {
            let cause = "the shard has more rows than its run wrote";
            return Err(self.reader.damaged(cause));
        }
        Ok(())
    }

    fn check_belongs_with(&self, other: &Self) -> Result<()> {
        let (ours, theirs) = (self.shard, other.shard);
        let same_run = if ours.count == theirs.count {
            self.meta.check_same_run(&other.meta)
        } else {
            let cause = format!("they are shards {ours} and {theirs}");
            Err(Mismatch::Other(cause))
        };
        if let Err(mismatch) = same_run {
            let paths = Box::new([self.path.into(), other.path.into()]);
            return Err(Error::ShardsDiffer { paths, mismatch });
        }
        if ours == theirs {
            let both = listed([self.path.display(), other.path.display()]);
            return Err(Error::invalid(format!("shard {ours} is repeated: {both}")));
        }
        Ok(())
    }
}

/// All the shards of one run, in order.
fn open_in_order(paths: &[PathBuf]) -> Result<Vec<ShardFile<'_>>> {
    let opened = paths.iter().map(|path| ShardFile::open(path));
    let mut parts = opened.collect::<Result<Vec<_>>>()?;
    parts.sort_by_key(|part| part.shard.index);
    for pair in parts.windows(2) {
        pair[0].check_belongs_with(&pair[1])?;
    }
    let count = parts.first().map_or(1, |part| part.shard.count);
    let lacking = count as usize - parts.len();
    if lacking == 0 {
        return Ok(parts);
    }
    let is_missing = |index: &u32| parts.iter().all(|part| part.shard.index != *index);
    let missing = listed((1..=count).filter(is_missing).take(MISSING_SHARDS_NAMED));
    Err(Error::invalid(format!(
        "{lacking} of {count} shards missing: {missing}"
    )))
}

/// Writes whole records, and keeps count of them.
struct RecordWriter {
    output: Output,
    hasher: Hasher,
    rows_written: u64,
    pending: Vec<u8>,
    /// The bytes and the rows of the pending records that have all their rows.
    whole_bytes: usize,
    whole_rows: u64,
}

impl RecordWriter {
    fn new(output: Output) -> Self {
        Self {
            output,
            hasher: Hasher::default(),
            rows_written: 0,
            pending: Vec::new(),
            whole_bytes: 0,
            whole_rows: 0,
        }
    }

    fn write_header(&mut self, run: &Meta) -> Result<()> {
        let header = run.options.header();
        self.hasher.add(&header);
        self.output.write_frame(&header)
    }

    fn end_record(&mut self, rows: usize) -> Result<()> {
        self.whole_bytes = self.pending.len();
        self.whole_rows += rows as u64;
        if self.whole_bytes > WRITE_SIZE {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let whole = &self.pending[..std::mem::take(&mut self.whole_bytes)];
        let rows = std::mem::take(&mut self.whole_rows);
        self.output.write_rows(whole)?;
        self.hasher.add(whole);
        self.rows_written += rows;
        self.pending.clear();
        Ok(())
    }
}

/// Takes each record's rows from the shard whose turn it is.
fn copy_rows(parts: &mut [ShardFile], run: &Meta, writer: &mut RecordWriter) -> Result<()> {
    writer.write_header(run)?;
    let copied = run.slots().try_for_each(|slot| {
        let part = &mut parts[(slot.record % parts.len() as u64) as usize];
        part.copy_row(run, slot, &mut writer.pending)?;
        if slot.solver + 1 == run.solvers.len() {
            writer.end_record(run.solvers.len())?;
        }
        Ok(())
    });
    // The records before a damaged row are still worth keeping.
    let flushed = writer.flush();
    copied.and(flushed)?;
    parts.iter_mut().try_for_each(ShardFile::check_has_ended)
}
