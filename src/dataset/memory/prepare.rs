//! Deduping, splitting and minimising puzzles that are in memory, by the rules of the jobs on files.

use super::in_memory::{InMemory, solve_alone};
use crate::dataset::rewrite::{Class, Sameness, SharedGrids, SplitOptions, minimised};
use crate::error::Result;
use crate::grid::{AnyGrid, Shape};
use crate::solver::Status;
use crate::solver::worker::Worker;
use std::collections::HashSet;
use std::time::Instant;

impl<Fetch: Fn(usize) -> Result<AnyGrid, String> + Sync> InMemory<Fetch> {
    /// The indexes of the puzzles that [`Collection::dedupe`](crate::Collection::dedupe) would keep:
    /// the first of each class, unless `against` has that class. Malformed ones are left out.
    ///
    /// ```
    /// use sudoku_bench::{AnyGrid, InMemory, Sameness};
    ///
    /// let grid: AnyGrid = ".1..2..4...2....".parse()?;
    /// let copies = InMemory::new(5, |index| Ok(grid.shuffled(index as u64)));
    /// assert_eq!(copies.dedupe(Sameness::Equivalent, &[])?, [0]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn dedupe(&self, sameness: Sameness, against: &[AnyGrid]) -> Result<Vec<usize>> {
        let against = InMemory {
            len: against.len(),
            fetch: |index: usize| Ok(against[index].clone()),
            limits: self.limits.clone(),
            threads: self.threads,
        };
        let mut seen: HashSet<_> = against
            .classes(sameness)?
            .into_iter()
            .flatten()
            .map(|it| it.0)
            .collect();
        let mut kept = Vec::new();
        for (index, class) in self.classes(sameness)?.into_iter().enumerate() {
            let Some(class) = class else { continue };
            let is_new = seen.insert(class.0);
            if is_new {
                kept.push(index);
            }
        }
        Ok(kept)
    }

    /// For each part, the indexes of the puzzles that [`Collection::split`](crate::Collection::split)
    /// would put in it. It fails as that does.
    pub fn split(&self, options: &SplitOptions) -> Result<Vec<Vec<usize>>> {
        let first = (0..self.len).find_map(|index| (self.fetch)(index).ok());
        let sameness = options.sameness_for(first.map_or(Shape::NINE, |it| it.shape()));
        let classes = self.classes(sameness)?;
        let own_classes = match sameness {
            Sameness::Solution => {
                &self.map(|_, grid| grid.ok().as_ref().map(Class::of_equivalents))?
            }
            _ => &classes,
        };
        let (mut parts, mut shared) = (
            vec![Vec::new(); options.part_count()],
            SharedGrids::default(),
        );
        for (index, (class, own)) in classes.iter().zip(own_classes).enumerate() {
            if let Some((class, own)) = class.zip(*own) {
                parts[options.part_of(class)].push(index);
                shared.add(class, own);
            }
        }
        options.check_sizes(
            &Vec::from_iter(parts.iter().map(|it| it.len() as u64)),
            &shared,
        )?;
        Ok(parts)
    }

    /// Each puzzle as [converting](crate::ConvertOptions::minimise) minimises it, or else the status
    /// and the note that say why it cannot be.
    pub fn minimise(&self, seed: u64) -> Result<Vec<Result<AnyGrid, (Status, String)>>> {
        let limits = self.limits.clone().solutions(2);
        let results = self.threads.map(self.len, Worker::simd, |worker, index| {
            limits.cancel.check()?;
            let (grid, start) = ((self.fetch)(index), Instant::now());
            let result = solve_alone(worker, &grid, &limits);
            let (Ok(grid), Status::Unique) = (grid, result.status) else {
                return Ok(Err((result.status, result.note.to_string())));
            };
            Ok(match minimised(&grid, seed, worker, &limits, start) {
                (minimal, None) => Ok(minimal),
                (_, Some(failure)) => Err((Status::GaveUp, failure)),
            })
        })?;
        limits.cancel.check().map(|()| results)
    }

    fn classes(&self, sameness: Sameness) -> Result<Vec<Option<Class>>> {
        let limits = self.limits.clone().solutions(2);
        let classes = self.threads.map(self.len, Worker::simd, |worker, index| {
            limits.cancel.check()?;
            let Ok(grid) = (self.fetch)(index) else {
                return Ok(None);
            };
            sameness.check_kind("the collection", grid.kind())?;
            Ok(Some(
                sameness
                    .class(&grid, || worker.solve_grid(&grid, &limits))
                    .0,
            ))
        })?;
        limits.cancel.check().map(|()| classes)
    }
}
