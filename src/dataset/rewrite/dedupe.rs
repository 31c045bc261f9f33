//! Keeps the first record of each class.

use super::class::{Class, Sameness};
use super::layout::{choose_layout, close, conclude, find_columns, push_unchanged};
use super::seen::{InputLine, Seen};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Job, Passes};
use crate::dataset::totals::Totals;
use crate::error::{Result, Setting};
use crate::grid::AnyGrid;
use crate::input::Input;
use crate::output::{LayoutPurpose, RecordLayout, RecordTexts, TableFile, TableRow, Target};
use crate::text::grouped;
use std::sync::Arc;

const DROPPED_COLUMNS: [&str; 7] = [
    "dataset",
    "line",
    "puzzle",
    "reason",
    "repeats_dataset",
    "repeats_line",
    "note",
];

/// What [`Collection::dedupe`] drops. By default, each puzzle that is equivalent to an earlier one.
#[derive(Clone, Debug, Default)]
pub struct DedupeOptions {
    sameness: Sameness,
    against: Vec<Input>,
    dropped: Option<Target>,
}

impl DedupeOptions {
    /// Says when two records count as the same puzzle.
    #[must_use]
    pub fn by(self, sameness: Sameness) -> Self {
        Self { sameness, ..self }
    }

    /// Also drops whatever this input holds. There may be several. Its form is detected, and so is
    /// its column unless that takes the collection's own choice.
    #[must_use]
    pub fn against(mut self, other: impl Into<Input>) -> Self {
        self.against.push(other.into());
        self
    }

    /// Also writes a row for each dropped record, which names the record that it repeats.
    #[must_use]
    pub fn list_dropped(self, target: Target) -> Self {
        let dropped = Some(target);
        Self { dropped, ..self }
    }
}

/// A record that [`Collection::dedupe`] did not write.
#[derive(Clone, Debug)]
pub struct Dropped {
    place: InputLine,
    grid: Result<AnyGrid, String>,
    first: Option<InputLine>,
}

impl Dropped {
    /// The name of its input.
    pub fn input(&self) -> &str {
        &self.place.input
    }

    /// The line where it starts, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// Its puzzle, or why it is malformed.
    pub fn grid(&self) -> Result<&AnyGrid, &str> {
        self.grid.as_ref().map_err(String::as_str)
    }

    /// The input and the line of the record that it repeats, unless it is malformed.
    pub fn repeats(&self) -> Option<(&str, u64)> {
        self.first.as_ref().map(|first| (&*first.input, first.line))
    }

    /// Whether that record is in an input that it was held [against](DedupeOptions::against).
    pub fn is_held(&self) -> bool {
        self.first.as_ref().is_some_and(|first| first.is_foreign)
    }

    /// Writes the fields of [`DROPPED_COLUMNS`].
    fn fill(&self, row: &mut TableRow) {
        let first = self.repeats();
        let reason = match first {
            Some(_) if self.is_held() => "held",
            Some(_) => "repeat",
            None => "malformed",
        };
        row.text(self.input()).count(self.line());
        row.grid(self.grid().ok()).word(reason);
        row.text(first.map_or("", |(input, _)| input));
        row.count(first.map(|(_, line)| line));
        row.text(self.grid().err().unwrap_or_default());
    }
}

impl Collection {
    /// Writes the first record of each class to `target`, in order, and passes each of the others to
    /// `on_dropped`. It takes about 25 bytes of memory for each class.
    ///
    /// ```
    /// use sudoku_bench::{Collection, DedupeOptions, Target};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let target = Target::new(folder.path().join("new.txt"));
    /// let options = DedupeOptions::default().against("escargot");
    /// let written = Collection::new(["famous"])?.dedupe(&options, &target, |dropped| {
    ///     assert_eq!(dropped.repeats(), Some(("escargot", 1)));
    /// })?;
    /// assert_eq!(written.held(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dedupe(
        &self,
        options: &DedupeOptions,
        target: &Target,
        mut on_dropped: impl FnMut(Dropped) + Send,
    ) -> Result<Totals> {
        self.run(|job| {
            let others = options.against.iter().filter_map(Input::path);
            let inputs: Vec<_> = self.paths().chain(others).collect();
            Input::check_one_stdin(&inputs)?;
            let target = target.clone().protect(inputs.clone());
            target.check()?;
            let Some(list) = &options.dropped else {
                return dedupe(job, options, &target, &mut |dropped| {
                    dropped.into_iter().for_each(&mut on_dropped);
                    Ok(())
                });
            };
            let TableFile {
                formatter,
                mut file,
            } = TableFile::open(&list.clone().protect(inputs), DROPPED_COLUMNS)?;
            let result = dedupe(job, options, &target, &mut |dropped| {
                let mut rows = RecordTexts::default();
                for record in dropped {
                    formatter.push_table_row(&mut rows, |row| record.fill(row));
                    on_dropped(record);
                }
                file.write_all(&rows)
            });
            file.close(result)
        })
    }
}

fn dedupe(
    job: &mut Job,
    options: &DedupeOptions,
    target: &Target,
    on_dropped: &mut (dyn FnMut(Vec<Dropped>) -> Result<()> + Send),
) -> Result<()> {
    let others: Vec<_> = options
        .against
        .iter()
        .map(|it| job.collection.beside(it))
        .collect();
    let mut layout = choose_layout(job, target, LayoutPurpose::Choosing)?;
    options.sameness.check(&job.dialects)?;
    let mut seen = Seen::new();
    for other in others {
        remember(job, other, options.sameness, &mut seen)?;
    }
    find_columns(job, &mut layout)?;

    let mut file = layout.create(target)?;
    let (mut repeats, mut held) = (0, 0);
    let work = |chunk: &mut Chunk| classify(chunk, options.sameness, Some(&layout));
    let result = job.stream(work, |classified| {
        let mut texts = classified.texts.iter();
        let mut dropped = Vec::new();
        for (mut record, class) in classified.records {
            if let Some(class) = class {
                let text = texts.next().expect("each record with a class has a text");
                record.first = seen.first_place(class, &record.place)?;
                match &record.first {
                    Some(first) if first.is_foreign => held += 1,
                    Some(_) => repeats += 1,
                    None => {
                        file.add(text);
                        continue;
                    }
                }
            }
            dropped.push(record);
        }
        file.flush()?;
        on_dropped(dropped)
    });
    (job.totals.repeats, job.totals.held) = (repeats, held);
    let mut outcomes = vec![
        format!("{} kept", grouped(file.records())),
        format!("{} dropped as repeats", grouped(repeats)),
    ];
    if !options.against.is_empty() {
        let against = job.collection.read.name_of(Setting::Against);
        outcomes.push(format!("{} held by {against}", grouped(held)));
    }
    conclude(&mut job.totals, outcomes);
    close(file, target, &mut job.totals, result)
}

/// Takes in the classes of an input that the job's own are held against.
fn remember(job: &mut Job, other: Collection, sameness: Sameness, seen: &mut Seen) -> Result<()> {
    let mut pass = Job::new(other);
    pass.progress = job.progress;
    pass.inspect(Passes::One)?;
    sameness.check(&pass.dialects)?;
    pass.stream(
        |chunk| classify(chunk, sameness, None),
        |classified| {
            for (record, class) in classified.records {
                if let Some(class) = class {
                    seen.first_place(class, &record.place)?;
                }
            }
            Ok(())
        },
    )?;
    job.progress = pass.progress;
    job.totals.append_other_inputs(pass.totals);
    Ok(())
}

/// Whether a record is the first of its class is known only when all before it are done, so the
/// workers make every record ready to be written or dropped.
#[derive(Default)]
struct Classified {
    /// A malformed one has no class.
    records: Vec<(Dropped, Option<Class>)>,
    /// Of those that have a class.
    texts: RecordTexts,
}

/// There is no layout for the records of another input, which are not written.
fn classify(
    chunk: &mut Chunk,
    sameness: Sameness,
    layout: Option<&RecordLayout>,
) -> Result<Classified> {
    let mut classified = Classified::default();
    // A name of its own spares the threads from counting references to the same one.
    let mut input: Option<Arc<str>> = None;
    chunk.read(|at, record, context| {
        if let (Some(layout), Ok(record)) = (layout, record) {
            push_unchanged(layout, &mut classified.texts, at, record)?;
        }
        let class = record
            .ok()
            .map(|record| sameness.class_of(&record.grid, at, context));
        let dropped = Dropped {
            place: InputLine {
                input: input.get_or_insert_with(|| at.input.into()).clone(),
                line: at.line(),
                is_foreign: layout.is_none(),
            },
            grid: record
                .map(|record| record.grid.clone())
                .map_err(String::from),
            first: None,
        };
        classified.records.push((dropped, class));
        Ok(())
    })?;
    Ok(classified)
}
