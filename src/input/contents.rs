//! Lists the members of archives as inputs, for jobs that must know all of those beforehand.

use super::options::ReadOptions;
use super::reader::members::{MemberSearch, Skipped};
use super::source::input::{Input, Origin, UniqueNames};
use super::source::open::{Opening, start_pipe};
use super::source::pipe::{Copying, Piped};
use super::source::tar::TarCache;
use crate::error::Result;
use std::sync::{Arc, Mutex};

/// The inputs that hold puzzles, and the members of archives that do not.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub(crate) inputs: Vec<Input>,
    pub(crate) skipped: Vec<Skipped>,
}

impl Input {
    /// The members of an archive, each as an input with its own name. Any other input gives itself.
    ///
    /// ```
    /// use sudoku_bench::input::{Input, ReadOptions};
    ///
    /// let options = ReadOptions::default();
    /// for input in Input::new("famous").contents(&options)?.inputs() {
    ///     println!("{}: {}", input.name(), input.survey(&options)?.records());
    /// }
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open), also if an archive is damaged or has no puzzles at all.
    pub fn contents(&self, options: &ReadOptions) -> Result<Contents> {
        Contents::of(std::slice::from_ref(self), options, Copying::OnlyArchives)
    }
}

impl Contents {
    /// In the archive's order, which is the quickest order to read them in.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The members that were passed over.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// Without `Copying::Everything`, the pipes after one of text are not looked into, as they may
    /// not be fed until that has ended.
    pub(crate) fn of(inputs: &[Input], options: &ReadOptions, copying: Copying) -> Result<Self> {
        let mut contents = Self::default();
        let cache = TarCache::default();
        let mut has_open_pipe = false;
        for input in inputs {
            let mut input = input.clone();
            if !has_open_pipe && let Some(piped) = start_pipe(&input, copying, &options.cancel)? {
                input.origin = match piped {
                    Piped::Copied(store) => Origin::Stored(store),
                    Piped::Text(pieces) => Origin::Begun(Arc::new(Mutex::new(Some(pieces)))),
                };
            }
            if input.is_pipe() {
                has_open_pipe = true;
                contents.inputs.push(input);
            } else {
                contents.add(input, &cache, options)?;
            }
            options.cancel.check()?;
        }
        let mut names = UniqueNames::default();
        for input in &mut contents.inputs {
            input.name = names.unique(&input.name);
        }
        Ok(contents)
    }

    fn add(&mut self, input: Input, cache: &TarCache, options: &ReadOptions) -> Result<()> {
        let Opening::Archive(archive) = Opening::of(&input, &options.cancel)? else {
            self.inputs.push(input);
            return Ok(());
        };
        let mut members = MemberSearch::new(&input, &archive, cache, options)?;
        while let Some(found) = members.next()? {
            let argument = input.argument.clone();
            self.inputs.push(Input {
                argument,
                ..found.input
            });
        }
        self.skipped.append(&mut members.skipped);
        Ok(())
    }
}
