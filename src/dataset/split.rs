//! Deals a collection out into parts, so that no class is in two of them.

use super::class::{Class, Sameness};
use super::collection::Collection;
use super::rewrite::{Rewrite, Written, push_unchanged};
use super::walk::{Bench, Met, OnProgress, Visitor};
use crate::error::{Error, Result};
use crate::output::file::{is_dash, make_folder};
use crate::output::{Layout, Purpose, RecordFile, Target, Texts};
use crate::text::percent;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Three thirds may be given as 33.3% each.
const ROUNDING: f64 = 0.002;

/// The parts that [`Collection::split`] makes.
#[derive(Clone, Debug)]
pub struct SplitOptions {
    parts: Vec<Part>,
    sameness: Sameness,
    seed: u64,
}

#[derive(Clone, Debug)]
struct Part {
    name: String,
    /// The shares of this part and of those before it.
    reach: f64,
}

impl SplitOptions {
    /// Parts with these names and shares, which must add up to 1. A name is that of a file, without
    /// its extension.
    pub fn new(parts: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Result<Self> {
        let mut checked: Vec<Part> = Vec::new();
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
            checked.push(Part { name, reach });
        }
        if (reach - 1.0).abs() > ROUNDING {
            return Err(Error::invalid(format!(
                "the shares add up to {}, not 100%",
                percent(reach)
            )));
        }
        Ok(Self {
            parts: checked,
            sameness: Sameness::default(),
            seed: 0,
        })
    }

    /// Says which records must stay together. By default, equivalent puzzles.
    #[must_use]
    pub fn by(self, sameness: Sameness) -> Self {
        Self { sameness, ..self }
    }

    /// Seeds the split. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Users rely on a class staying in its part, in every release.
    fn part_of(&self, class: Class) -> usize {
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
    pub fn split(&self, options: &SplitOptions, folder: &Target) -> Result<Written> {
        let mut written = Written::default();
        self.split_showing(options, folder, &mut written, &mut |_| {})?;
        Ok(written)
    }

    /// `written` has what was done, whether or not the job reached the end.
    pub(crate) fn split_showing(
        &self,
        options: &SplitOptions,
        folder: &Target,
        written: &mut Written,
        on_progress: OnProgress<'_>,
    ) -> Result<()> {
        if is_dash(&folder.path) {
            return Err(Error::invalid("the parts of a split need a folder"));
        }
        // The folder's own name says nothing about the format.
        let nameless = folder.at("-".into());
        let mut rewrite = Rewrite::new(self, &nameless, Purpose::Editing { added: &[] })?;
        options.sameness.check(&rewrite.walk.manners)?;
        let extension = rewrite.layout.extension();
        let targets: Vec<_> = (options.parts.iter())
            .map(|part| folder.at(folder.path.join(format!("{}.{extension}", part.name))))
            .collect();
        rewrite.find_columns()?;
        make_folder(&folder.path)?;
        let inputs: Vec<_> = self.paths().collect();
        let opened = targets.iter().map(|target| rewrite.open(target, &inputs));
        let mut files = opened.collect::<Result<Vec<RecordFile>>>()?;

        let deal = Deal {
            options,
            layout: &rewrite.layout,
        };
        let mut result = rewrite
            .walk
            .run(&deal, &mut written.processed, on_progress, |dealt| {
                for (part, text) in dealt.parts.into_iter().zip(dealt.texts.iter()) {
                    files[part].add(text);
                }
                files.iter_mut().try_for_each(RecordFile::flush)
            });
        for (file, target) in files.into_iter().zip(&targets) {
            result = written.close(file, &target.path, result);
        }
        result
    }
}

struct Deal<'a> {
    options: &'a SplitOptions,
    layout: &'a Layout,
}

#[derive(Default)]
struct Dealt {
    texts: Texts,
    /// That of each text.
    parts: Vec<usize>,
}

impl Visitor for Deal<'_> {
    type Part = Dealt;

    fn visit(&self, dealt: &mut Dealt, met: &Met<'_>, bench: &mut Bench<'_>) -> Result<()> {
        let Ok(record) = &met.decoded else {
            return Ok(());
        };
        let class = self.options.sameness.class_of(&record.grid, met, bench);
        dealt.parts.push(self.options.part_of(class));
        push_unchanged(self.layout, &mut dealt.texts, met, record)
    }
}
