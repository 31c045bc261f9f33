//! Splits a collection into parts, so that no class is in two of them.

use super::balance::SharedGrids;
use super::class::{Class, Sameness};
use super::layout::{close, conclude, find_columns, push_unchanged};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Job, Passes};
use crate::dataset::totals::Totals;
use crate::error::{About, Error, Result, shown};
use crate::grid::Shape;
use crate::input::Input;
use crate::output::file::is_dash;
use crate::output::{LayoutPurpose, RecordFile, RecordLayout, RecordTexts, Style, Target};
use crate::text::{grouped, listed, percent};
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Three thirds may be given as 33.3% each.
const ROUNDING: f64 = 0.002;

/// The parts that [`Collection::split`] makes.
#[derive(Clone, Debug)]
pub struct SplitOptions {
    parts: Vec<SplitPart>,
    sameness: Option<Sameness>,
    seed: u64,
}

#[derive(Clone, Debug)]
struct SplitPart {
    name: String,
    share: f64,
    /// The shares of this part and of those before it.
    reach: f64,
}

impl SplitOptions {
    /// Parts with these names and shares, which must add up to 1. A name is that of a file, without
    /// its extension.
    pub fn new(parts: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Result<Self> {
        let mut checked: Vec<SplitPart> = Vec::new();
        let mut reach = 0.0;
        for (name, share) in parts {
            let name: String = name.into();
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
                return Err(Error::invalid(format!(
                    "'{name}' cannot name a part; use letters, digits, '-', '_' and '.'"
                )));
            }
            // Some file systems take two names that differ in case for one.
            if checked
                .iter()
                .any(|part| part.name.to_lowercase() == name.to_lowercase())
            {
                return Err(Error::invalid(format!("two parts are named '{name}'")));
            }
            if !(0.0..=1.0).contains(&share) {
                return Err(Error::invalid(format!(
                    "the share of '{name}' is not from 0% to 100%"
                )));
            }
            reach += share;
            checked.push(SplitPart { name, share, reach });
        }
        if (reach - 1.0).abs() > ROUNDING {
            return Err(Error::invalid(format!(
                "the shares add up to {}, not 100%",
                percent(reach)
            )));
        }
        Ok(Self {
            parts: checked,
            sameness: None,
            seed: 0,
        })
    }

    /// Says which records must stay together. By default, those whose solved grids are equivalent.
    #[must_use]
    pub fn by(self, sameness: Sameness) -> Self {
        Self {
            sameness: Some(sameness),
            ..self
        }
    }

    /// Seeds the split. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Smaller boards have too few solved grids to go by those: 2 at 4x4, and 49 at 6x6.
    pub(crate) fn sameness_for(&self, shape: Shape) -> Sameness {
        self.sameness.unwrap_or(if shape == Shape::NINE {
            Sameness::Solution
        } else {
            Sameness::Equivalent
        })
    }

    pub(crate) fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// Refuses parts of these sizes if they miss their shares for the sake of shared grids.
    pub(crate) fn check_sizes(&self, sizes: &[u64], shared: &SharedGrids) -> Result<()> {
        let all = sizes.iter().sum();
        let mut parts = self.parts.iter().zip(sizes).filter(|_| all > 0);
        let miss = parts.find_map(|(part, &size)| shared.miss(&part.name, part.share, size, all));
        miss.map_or(Ok(()), |miss| Err(Error::UnevenSplit { miss }))
    }

    /// Users rely on a class staying in its part, in every release.
    pub(crate) fn part_of(&self, class: Class) -> usize {
        let drawn = xxh3_64_with_seed(&class.0.to_le_bytes(), self.seed) as f64 / 2f64.powi(64);
        let last = self.parts.len() - 1;
        let drawn = drawn * self.parts[last].reach;
        self.parts[..last].partition_point(|part| part.reach <= drawn)
    }
}

impl Collection {
    /// Writes a file for each part, such as `train.csv`, into the folder that `folder` names. A
    /// record's part depends only on its class and the seed, so adding records moves none.
    ///
    /// ```
    /// use sudoku_bench::{Collection, SplitOptions, Target};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let options = SplitOptions::new([("train", 0.8), ("test", 0.2)])?.seed(7);
    /// let written = Collection::new(["starter"])?.split(&options, &Target::new(folder.path()))?;
    /// assert!(written.records() == 300 && folder.path().join("test.txt").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnevenSplit`] if the puzzles come from too few solved grids for the shares.
    pub fn split(&self, options: &SplitOptions, folder: &Target) -> Result<Totals> {
        self.run(|job| split(job, options, &self.protecting(folder)))
    }
}

fn split(job: &mut Job, options: &SplitOptions, folder: &Target) -> Result<()> {
    if is_dash(&folder.path) {
        return Err(Error::invalid("the parts of a split need a folder"));
    }
    // The folder's own name says nothing about the format.
    let nameless = folder.with_path("-");
    job.inspect(Passes::for_writing(&nameless))?;
    let binary = job.dialects[0]
        .binary
        .as_ref()
        .filter(|_| folder.format.is_none());
    let example = binary.map_or(nameless, |it| {
        folder.with_path(format!("part.{}", it.format().extension()))
    });
    let mut layout = RecordLayout::new(&example, &job.dialects, LayoutPurpose::Choosing)?;
    let sameness = options.sameness_for(job.dialects[0].kind.shape());
    sameness.check(&job.dialects)?;
    find_columns(job, &mut layout)?;
    let extension = example
        .style()?
        .map_or(layout.extension(), Style::extension);
    let name_of = |part: &SplitPart| format!("{}.{extension}", part.name);
    let targets = options.parts.iter().map(|part| folder.file(name_of(part)));
    let targets = targets.collect::<Result<Vec<_>>>()?;
    let files = targets.iter().map(|it| layout.create(it));
    let mut files = files.collect::<Result<Vec<_>>>()?;
    check_no_old_parts(&job.collection, folder, options, &targets)?;

    let work = |chunk: &mut Chunk| {
        let (mut classes, mut texts) = (Vec::new(), RecordTexts::default());
        chunk.read(|at, record, context| {
            let Ok(record) = record else { return Ok(()) };
            let class = sameness.class_of(&record.grid, at, context);
            let is_by_solution = sameness == Sameness::Solution;
            classes.push((
                class,
                is_by_solution.then(|| Class::of_equivalents(&record.grid)),
            ));
            push_unchanged(&layout, &mut texts, at, record)
        })?;
        Ok((classes, texts))
    };
    let mut shared = SharedGrids::default();
    let mut result = job.stream(work, |(classes, texts)| {
        for ((class, puzzle), text) in classes.into_iter().zip(texts.iter()) {
            files[options.part_of(class)].add(text);
            shared.add(class, puzzle.unwrap_or(class));
        }
        files.iter_mut().try_for_each(RecordFile::flush)
    });
    if result.is_ok() {
        options.check_sizes(
            &Vec::from_iter(files.iter().map(RecordFile::records)),
            &shared,
        )?;
    }
    let totals = &mut job.totals;
    for (file, target) in files.into_iter().zip(&targets) {
        result = close(file, target, totals, result);
    }
    let outcomes = totals.files().map(|(path, records)| {
        let share = percent(records as f64 / totals.records().max(1) as f64);
        format!("{} in {} ({share})", grouped(records), shown(path))
    });
    let outcomes = outcomes.collect();
    conclude(totals, outcomes);
    result
}

/// Refuses a folder with a part of an earlier split that this one would not replace, as its records
/// would be in the new parts too. Such a file has the ending of one that is named like a part.
fn check_no_old_parts(
    collection: &Collection,
    folder: &Target,
    options: &SplitOptions,
    targets: &[Target],
) -> Result<()> {
    let entries = std::fs::read_dir(&folder.path).about(&folder.path)?;
    let mut names: Vec<_> = entries
        .flatten()
        .filter_map(|it| it.file_name().into_string().ok())
        .collect();
    names.retain(|name| !name.contains(".partial"));
    names.sort();
    let ending_of = |name: &'_ String| {
        let mut endings = options
            .parts
            .iter()
            .filter_map(|part| name.strip_prefix(&part.name));
        endings
            .find(|ending| ending.starts_with('.'))
            .map(String::from)
    };
    let endings: Vec<_> = names.iter().filter_map(ending_of).collect();
    let in_use: Vec<_> = collection
        .paths()
        .chain(targets.iter().map(|it| it.path.clone()))
        .collect();
    let is_old_part = |path: &PathBuf| {
        let first_record = || Input::new(path).open(&collection.read).ok()?.next()?.ok();
        path.is_file()
            && !in_use
                .iter()
                .any(|other| same_file::is_same_file(path, other).unwrap_or(false))
            && first_record().is_some_and(|record| record.grid().is_ok())
    };
    let alike = names
        .iter()
        .filter(|name| endings.iter().any(|it| name.ends_with(it)));
    let old: Vec<_> = alike
        .map(|name| folder.path.join(name))
        .filter(is_old_part)
        .collect();
    if old.is_empty() {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "{} would be left of an earlier split, and could share puzzles with the new parts; remove that, \
         or choose another folder",
        listed(old.iter().map(|path| shown(path)))
    )))
}
