//! How a job's records are to be written, and what it says of them afterwards.

use crate::dataset::engine::{Chunk, Job, Location, Passes};
use crate::dataset::totals::Totals;
use crate::error::{Error, Result};
use crate::input::{Decoded, RecordField};
use crate::output::{LayoutPurpose, Outgoing, RecordFile, RecordLayout, RecordTexts, Target};
use crate::text::{counted, grouped};
use std::collections::HashSet;

/// Records that are keyed by their ids would otherwise make a column each.
const MAX_COLUMNS: usize = 10_000;

/// Refuses what can be seen to be impossible from the start of each input.
pub fn choose_layout(
    job: &mut Job,
    target: &Target,
    purpose: LayoutPurpose<'_>,
) -> Result<RecordLayout> {
    job.inspect(Passes::for_writing(target))?;
    RecordLayout::new(target, &job.dialects, purpose)
}

/// Goes through the inputs once, if a header must name all their fields.
pub fn find_columns(job: &mut Job, layout: &mut RecordLayout) -> Result<()> {
    if layout.lacks_columns() {
        // An input that breaks off is reported when the records before that have been written.
        let (names, _) =
            survey_fields(job, &|at, record| layout.fields(at.block, at.index, record))?;
        layout.set_columns(names);
    }
    Ok(())
}

/// Adds a record as it is.
pub fn push_unchanged(
    layout: &RecordLayout,
    texts: &mut RecordTexts,
    at: Location,
    record: &Decoded,
) -> Result<()> {
    let outgoing = Outgoing::unchanged(at.input, at.block, at.index, record);
    texts.push(|out| layout.push(out, &outgoing))
}

/// Ends one of the files of a job that had this result.
pub fn close(
    file: RecordFile,
    target: &Target,
    totals: &mut Totals,
    result: Result<()>,
) -> Result<()> {
    totals.files.push((target.path.clone(), file.records()));
    file.close(result)
}

/// `outcomes` say what became of the records that could be read.
pub fn conclude(totals: &mut Totals, mut outcomes: Vec<String>) {
    if totals.malformed > 0 {
        outcomes.push(format!(
            "{} malformed and left out",
            grouped(totals.malformed)
        ));
    }
    if totals.read > 0 {
        let records = counted(totals.read, "record");
        totals
            .conclusion
            .push(format!("{records}: {}", outcomes.join(", ")));
    }
}

/// The names of fields, in the order in which they first come.
#[derive(Default)]
struct FieldNames {
    names: Vec<String>,
    known: HashSet<String>,
}

impl FieldNames {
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

type FieldsOf<'f> = &'f (dyn for<'a> Fn(Location<'a>, &Decoded) -> Vec<RecordField<'a>> + Sync);

/// The names of all fields, and the number of records or the error that the inputs end in.
pub fn survey_fields(job: &mut Job, fields_of: FieldsOf<'_>) -> Result<(Vec<String>, Result<u64>)> {
    let work = |chunk: &mut Chunk| {
        let mut found = FieldNames::default();
        chunk.read(|at, record, _| {
            let fields = record.into_iter().flat_map(|record| fields_of(at, record));
            for (place, field) in fields.enumerate() {
                // Most records have the fields of the first, which spares a look-up.
                if found
                    .names
                    .get(place)
                    .is_none_or(|name| *name != field.name)
                {
                    found.add(&field.name)?;
                }
            }
            Ok(())
        })?;
        Ok(found.names)
    };
    let mut all = FieldNames::default();
    let gather = |names: Vec<String>| names.iter().try_for_each(|name| all.add(name));
    match job.quietly(|job| job.stream(work, gather)) {
        (Err(error @ (Error::Cancelled | Error::NeedsFormat { .. })), _) => Err(error),
        (result, totals) => Ok((all.names, result.map(|()| totals.read))),
    }
}
