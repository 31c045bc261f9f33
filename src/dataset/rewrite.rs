//! What the jobs that write records again have in common.

use super::collection::Collection;
use super::processed::Processed;
use super::walk::{Bench, Met, Passes, Visitor, Walk};
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::input::{Decoded, RecordField};
use crate::output::{Layout, Outgoing, Purpose, RecordFile, Target, Texts};
use crate::solver::verify::verify;
use crate::solver::{Measurement, Status};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Records that are keyed by their ids would otherwise make a column each.
const MAX_COLUMNS: usize = 10_000;

/// What a job has written.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub(crate) processed: Processed,
    pub(crate) files: Vec<(PathBuf, u64)>,
    pub(crate) repeats: u64,
    pub(crate) held: u64,
}

impl Written {
    /// What was read for it.
    pub fn processed(&self) -> &Processed {
        &self.processed
    }

    /// Each file with its number of records: the one target, or the parts of a split in their order.
    pub fn files(&self) -> impl Iterator<Item = (&Path, u64)> {
        self.files.iter().map(|(path, records)| (&**path, *records))
    }

    /// The records in all of them.
    pub fn records(&self) -> u64 {
        self.files().map(|(_, records)| records).sum()
    }

    /// The records that were dropped because they repeat an earlier one.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    /// The records that were dropped because another collection holds them.
    pub fn held(&self) -> u64 {
        self.held
    }

    /// Ends one of its files, for a job that had this result.
    pub(super) fn close(
        &mut self,
        file: RecordFile,
        path: &Path,
        result: Result<()>,
    ) -> Result<()> {
        self.files.push((path.into(), file.records()));
        file.close(result)
    }
}

/// Inputs, and how their records are to be written.
pub struct Rewrite {
    pub walk: Walk,
    pub layout: Layout,
}

impl Rewrite {
    /// Refuses what can be seen to be impossible from the start of each input.
    pub fn new(collection: &Collection, target: &Target, purpose: Purpose<'_>) -> Result<Self> {
        let passes = if target.may_be_table() {
            Passes::Several
        } else {
            Passes::One
        };
        let walk = Walk::new(collection, passes)?;
        let layout = Layout::new(target, &walk.manners, purpose)?;
        Ok(Self { walk, layout })
    }

    /// Goes through the inputs once, if a header must name all their fields.
    pub fn find_columns(&mut self) -> Result<()> {
        if self.layout.lacks_columns() {
            let layout = &self.layout;
            let names = survey(&mut self.walk, &|met, record| {
                layout.fields(met.block, met.index, record)
            });
            // An input that breaks off is reported when the records before that have been written.
            self.layout.set_columns(names?.names);
        }
        Ok(())
    }

    /// `others` are further files that the job reads.
    pub fn open(&self, target: &Target, others: &[PathBuf]) -> Result<RecordFile> {
        let protection = target.protection(others.iter().cloned());
        RecordFile::open(&target.path, &protection, &self.layout.frame())
    }
}

/// Adds a record as it is.
pub fn push_unchanged(
    layout: &Layout,
    texts: &mut Texts,
    met: &Met<'_>,
    record: &Decoded,
) -> Result<()> {
    let outgoing = Outgoing {
        block: met.block,
        index: met.index,
        record,
        changed: None,
        added: &[],
    };
    texts.push(|out| layout.push(out, &outgoing))
}

/// The verified result for a grid.
pub fn solved(grid: &AnyGrid, bench: &mut Bench<'_>) -> Measurement {
    match AnyPuzzle::new(grid.clone()) {
        Ok(puzzle) => {
            let mut result = bench
                .solver
                .alone(&puzzle, &bench.limits.clone().solutions(2));
            verify(&mut result, &puzzle);
            result
        }
        Err(conflict) => Measurement::unanswered(Status::Conflict, conflict.to_string()),
    }
}

/// What a first pass finds.
#[derive(Default)]
pub struct Survey {
    /// Of all fields, in the order in which they first come.
    pub names: Vec<String>,
    known: HashSet<String>,
    /// Or the error that the inputs end in.
    pub records: Option<Result<u64>>,
}

impl Survey {
    fn add(&mut self, name: &str) -> Result<()> {
        if self.known.contains(name) {
            return Ok(());
        }
        if self.names.len() == MAX_COLUMNS {
            return Err(Error::NeedsFormat {
                cause: format!(
                    "the records have over {MAX_COLUMNS} names of fields, too many for a table"
                ),
            });
        }
        self.known.insert(name.into());
        self.names.push(name.into());
        Ok(())
    }
}

type FieldsOf<'f> = &'f (dyn for<'a> Fn(&Met<'a>, &Decoded) -> Vec<RecordField<'a>> + Sync);

struct Surveyor<'f>(FieldsOf<'f>);

impl Visitor for Surveyor<'_> {
    type Part = Survey;

    fn visit(&self, part: &mut Survey, met: &Met<'_>, _: &mut Bench<'_>) -> Result<()> {
        let fields = met.decoded.iter().flat_map(|record| self.0(met, record));
        for (place, field) in fields.enumerate() {
            // Most records have the fields of the first, which spares a look-up.
            if part.names.get(place).is_none_or(|name| *name != field.name) {
                part.add(&field.name)?;
            }
        }
        Ok(())
    }
}

pub fn survey(walk: &mut Walk, fields_of: FieldsOf<'_>) -> Result<Survey> {
    let mut all = Survey::default();
    let mut processed = Processed::default();
    let result = walk.run(&Surveyor(fields_of), &mut processed, &mut |_| {}, |part| {
        part.names.iter().try_for_each(|name| all.add(name))
    });
    match result {
        Err(error @ (Error::Cancelled | Error::NeedsFormat { .. })) => return Err(error),
        result => all.records = Some(result.map(|()| processed.records())),
    }
    Ok(all)
}
