//! Writes a collection in another form, with its puzzles changed, or with more known about them.

use super::class::Sameness;
use super::column::AddedColumn;
use super::convert_options::ConvertOptions;
use super::converter::Converter;
use super::layout::{close, conclude, find_columns};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Job, Passes};
use crate::dataset::rate::ONLY_NINE;
use crate::dataset::totals::Totals;
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::input::feed::InputBlock;
use crate::output::{LayoutPurpose, RecordLayout, RecordTexts, Target};
use crate::text::grouped;
use std::ops::Range;

/// A part of a block makes about this many records at most, so that memory stays flat.
const RECORDS_IN_A_PART: u64 = 2048;

impl Collection {
    /// Writes every record that can be read to `target`, in order, with its other fields.
    ///
    /// ```
    /// use sudoku_bench::{AddedColumn, Collection, ConvertOptions, Target};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("copies.csv");
    /// let options = ConvertOptions::default().copies(3).column(AddedColumn::Clues);
    /// let written = Collection::new(["starter"])?.convert(&options, &Target::new(&path))?;
    /// assert_eq!((written.records_read(), written.records()), (300, 900));
    /// assert!(std::fs::read_to_string(path)?.starts_with("puzzle,clues\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn convert(&self, options: &ConvertOptions, target: &Target) -> Result<Totals> {
        self.run(|job| convert(job, options, &self.protecting(target)))
    }
}

fn convert(job: &mut Job, options: &ConvertOptions, target: &Target) -> Result<()> {
    let added: Vec<_> = options.columns.iter().map(|column| &*column.name).collect();
    let purpose = if added.is_empty() && !options.minimise && !options.moves_cells() {
        LayoutPurpose::Reformatting
    } else {
        LayoutPurpose::Editing { added: &added }
    };
    job.inspect(
        options
            .sample
            .map_or(Passes::for_writing(target), |_| Passes::Several),
    )?;
    let mut layout = RecordLayout::new(target, &job.dialects, purpose)?;
    if options.adds(|column| column == AddedColumn::Steps) && !layout.has_names() {
        let cause = "steps can be added only where fields have names".into();
        return Err(Error::NeedsFormat { cause });
    }
    if options.needs_minlex() {
        Sameness::Equivalent.check(&job.dialects)?;
    }
    let first = &job.dialects[0];
    if options.adds(AddedColumn::is_difficulty) && first.kind.shape() != Shape::NINE {
        return Err(Error::unsupported(&first.input, first.kind, ONLY_NINE));
    }
    match options.sample {
        Some(records) => job.sample(records, options.seed)?,
        None if options.needs_unique() => job.count_records(),
        None => {}
    }
    find_columns(job, &mut layout)?;
    let mut file = layout.create(target)?;
    let converter = Converter {
        options,
        layout: &layout,
    };
    let cut = |it: &InputBlock| Ok(parts(it.block.len(), options.copies.max(1)));
    let work = |chunk: &mut Chunk, copies: &Range<u64>| {
        let mut texts = RecordTexts::default();
        chunk.read(|at, record, context| match record {
            Ok(record) => converter.push(&mut texts, at, record, copies.clone(), context),
            Err(_) => Ok(()),
        })?;
        if copies.start > 0 {
            // The record was accounted for with its first copies.
            chunk.context.totals = Totals::default();
        }
        Ok(texts)
    };
    let result = job.stream_parts(cut, work, |texts| file.write_all(&texts));
    let written = format!("{} written", grouped(file.records()));
    conclude(&mut job.totals, vec![written]);
    close(file, target, &mut job.totals, result)
}

/// Some records with all their copies, or one record with some.
fn parts(records: usize, copies: u64) -> impl Iterator<Item = (Range<usize>, Range<u64>)> {
    let records_at_once = (RECORDS_IN_A_PART / copies).max(1) as usize;
    (0..records)
        .step_by(records_at_once)
        .flat_map(move |first| {
            let records = first..records.min(first + records_at_once);
            let first_copies = (0..copies).step_by(RECORDS_IN_A_PART as usize);
            first_copies.map(move |copy| {
                let end = copies.min(copy.saturating_add(RECORDS_IN_A_PART));
                (records.clone(), copy..end)
            })
        })
}
