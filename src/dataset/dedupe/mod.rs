//! Keeps the first record of each class.

mod seen;

use super::class::{Class, Sameness};
use super::collection::Collection;
use super::processed::Processed;
use super::rewrite::{Rewrite, Written, push_unchanged};
use super::walk::{Bench, Met, OnProgress, Passes, Visitor, Walk};
use crate::error::Result;
use crate::grid::AnyGrid;
use crate::output::{Layout, Purpose, Target, Texts};
use seen::{Place, Seen};
use std::path::PathBuf;

/// What [`Collection::dedupe`] drops. By default, each puzzle that is equivalent to an earlier one.
#[derive(Clone, Debug, Default)]
pub struct DedupeOptions {
    sameness: Sameness,
    against: Vec<Collection>,
}

impl DedupeOptions {
    /// Says when two records count as the same puzzle.
    #[must_use]
    pub fn by(self, sameness: Sameness) -> Self {
        Self { sameness, ..self }
    }

    /// Also drops whatever this collection holds. There may be several.
    #[must_use]
    pub fn against(mut self, other: Collection) -> Self {
        self.against.push(other);
        self
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.against.iter().flat_map(Collection::paths)
    }
}

/// A record that [`Collection::dedupe`] did not write.
#[derive(Clone, Debug)]
pub struct Dropped {
    place: Place,
    grid: Result<AnyGrid, String>,
    first: Option<Place>,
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

    /// Whether that record is in a collection that it was held [against](DedupeOptions::against).
    pub fn is_held(&self) -> bool {
        self.first.as_ref().is_some_and(|first| first.is_foreign)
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
    /// let options = DedupeOptions::default().against(Collection::new(["escargot"])?);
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
    ) -> Result<Written> {
        let mut written = Written::default();
        let mut on_dropped = |dropped: Vec<Dropped>| {
            dropped.into_iter().for_each(&mut on_dropped);
            Ok(())
        };
        self.dedupe_showing(options, target, &mut written, &mut |_| {}, &mut on_dropped)?;
        Ok(written)
    }

    /// `written` has what was done, whether or not the job reached the end.
    pub(crate) fn dedupe_showing(
        &self,
        options: &DedupeOptions,
        target: &Target,
        written: &mut Written,
        on_progress: OnProgress<'_>,
        on_dropped: &mut (dyn FnMut(Vec<Dropped>) -> Result<()> + Send),
    ) -> Result<()> {
        let mut rewrite = Rewrite::new(self, target, Purpose::Editing { added: &[] })?;
        options.sameness.check(&rewrite.walk.manners)?;
        let inputs: Vec<_> = self.paths().chain(options.paths()).collect();
        target.protection(inputs.clone()).check(&target.path)?;
        let mut seen = Seen::new();
        let foreign = see_others(options, &mut seen, on_progress)?;
        rewrite.find_columns()?;

        let mut file = rewrite.open(target, &inputs)?;
        let classify = Classify {
            sameness: options.sameness,
            layout: Some(&rewrite.layout),
        };
        let result = rewrite
            .walk
            .run(&classify, &mut written.processed, on_progress, |part| {
                let mut texts = part.texts.iter();
                let mut dropped = Vec::new();
                for Classified { mut record, class } in part.records {
                    if let Some(class) = class {
                        let text = texts.next().expect("each record with a class has a text");
                        record.first = seen.first_place(class, &record.place)?;
                        match &record.first {
                            Some(first) if first.is_foreign => written.held += 1,
                            Some(_) => written.repeats += 1,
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
        for earlier in foreign.into_iter().rev() {
            written.processed.follow(earlier);
        }
        written.close(file, &target.path, result)
    }
}

/// Goes through the collections that the job's own is held against.
fn see_others(
    options: &DedupeOptions,
    seen: &mut Seen,
    on_progress: OnProgress<'_>,
) -> Result<Vec<Processed>> {
    let classify = Classify {
        sameness: options.sameness,
        layout: None,
    };
    let mut accounts = Vec::new();
    for collection in &options.against {
        let mut walk = Walk::new(collection, Passes::One)?;
        options.sameness.check(&walk.manners)?;
        let mut processed = Processed::default();
        walk.run(&classify, &mut processed, on_progress, |part| {
            for Classified { record, class } in part.records {
                if let Some(class) = class {
                    seen.first_place(class, &record.place)?;
                }
            }
            Ok(())
        })?;
        accounts.push(processed);
    }
    Ok(accounts)
}

struct Classify<'a> {
    sameness: Sameness,
    /// None for the records of another collection, which are not written.
    layout: Option<&'a Layout>,
}

/// Whether a record is the first of its class is known only when all before it are done, so the
/// workers make every record ready to be written or dropped.
#[derive(Default)]
struct Part {
    records: Vec<Classified>,
    /// Of those that have a class.
    texts: Texts,
}

struct Classified {
    record: Dropped,
    /// None if it is malformed.
    class: Option<Class>,
}

impl Visitor for Classify<'_> {
    type Part = Part;

    fn visit(&self, part: &mut Part, met: &Met<'_>, bench: &mut Bench<'_>) -> Result<()> {
        let decoded = met.decoded.as_ref();
        if let (Some(layout), Ok(record)) = (self.layout, decoded) {
            push_unchanged(layout, &mut part.texts, met, record)?;
        }
        // A name of its own spares the threads from counting references to the same one.
        let input = match part.records.last() {
            Some(last) => last.record.place.input.clone(),
            None => (**met.input).into(),
        };
        part.records.push(Classified {
            class: decoded
                .ok()
                .map(|record| self.sameness.class_of(&record.grid, met, bench)),
            record: Dropped {
                place: Place {
                    input,
                    line: met.line(),
                    is_foreign: self.layout.is_none(),
                },
                grid: decoded
                    .map(|record| record.grid.clone())
                    .map_err(String::clone),
                first: None,
            },
        });
        Ok(())
    }
}
