//! The batches of a run, with what is worked out for them by the first worker that needs it.
//!
//! Workers take a batch in chunks, which may be single puzzles beside a slow solver. A batch solver
//! gets it whole, so that its lanes are full whatever else is in the run. A fast filter gets several
//! at once: one would be over before its process has warmed up.

use crate::bench::entrants::entrant::Entrant;
use crate::bench::plan::Plan;
use crate::bench::results::FILTER_BATCH;
use crate::bench::results::meta::RunOptions;
use crate::dataset::engine::Admitted;
use crate::error::Result;
use crate::grid::AnyPuzzle;
use crate::input::feed::{Feed, InputBlock};
use crate::rng::{Purpose, Rng};
use crate::solver::Measurement;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A group also ends after this many batches, which bounds its memory if records are long.
const MOST_BATCHES: usize = 48;

/// One batch of a group.
pub struct Batch {
    group: Arc<BatchGroup>,
    index: usize,
}

/// Batches of one pass that follow each other, and are in memory together.
struct BatchGroup {
    members: Vec<GroupMember>,
    /// By solver: the number of spans that it takes the group in.
    spans: Vec<OnceLock<usize>>,
}

struct GroupMember {
    batch: InputBlock,
    records: OnceLock<Admitted>,
    /// By solver: the results of the span that starts here.
    results: Vec<OnceLock<Vec<Measurement>>>,
}

/// The batches that a solver gets in one call.
pub struct CallSpan<'a> {
    members: &'a [GroupMember],
    /// Which of them is the batch's.
    own: usize,
    solver: usize,
    options: &'a RunOptions,
}

/// Puts the blocks of a feed into groups, and hands them out as batches.
pub struct Grouper<'a> {
    plan: &'a Plan,
    waiting: std::vec::IntoIter<Batch>,
}

impl<'a> Grouper<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            waiting: Vec::new().into_iter(),
        }
    }

    pub fn next(&mut self, feed: &mut Feed) -> Result<Option<Batch>> {
        if self.waiting.len() == 0
            && let Some(first) = feed.next_block()?
        {
            // A pipe shows only now what it holds.
            self.plan.check_kind(first.input, first.kind)?;
            let group = Arc::new(self.group(first, feed));
            let batch = |index| Batch {
                group: Arc::clone(&group),
                index,
            };
            let batches: Vec<_> = (0..group.members.len()).map(batch).collect();
            self.waiting = batches.into_iter();
        }
        Ok(self.waiting.next())
    }

    fn group(&self, first: InputBlock, feed: &mut Feed) -> BatchGroup {
        let entrants = &self.plan.entrants;
        let mut records = first.block.len();
        let mut batches = vec![first];
        while entrants.iter().any(Entrant::is_batched_filter)
            && records < FILTER_BATCH
            && batches.len() < MOST_BATCHES
            && let Some(batch) = feed.more_of_pass()
        {
            records += batch.block.len();
            batches.push(batch);
        }
        let member = |batch| GroupMember {
            batch,
            records: OnceLock::new(),
            results: vec![OnceLock::new(); entrants.len()],
        };
        BatchGroup {
            members: batches.into_iter().map(member).collect(),
            spans: vec![OnceLock::new(); entrants.len()],
        }
    }
}

impl Batch {
    pub fn input(&self) -> &InputBlock {
        &self.group.members[self.index].batch
    }

    pub fn records(&self, options: &RunOptions) -> &Admitted {
        self.group.members[self.index].records(options)
    }

    /// The span that holds this batch. `batches_at_once` is asked once for each group of several.
    pub fn span<'a>(
        &'a self,
        solver: usize,
        options: &'a RunOptions,
        batches_at_once: impl FnOnce() -> usize,
    ) -> CallSpan<'a> {
        let members = &self.group.members;
        let spans = self.group.spans[solver].get_or_init(|| match members.len() {
            1 => 1,
            batches => (batches / batches_at_once().max(1)).max(1),
        });
        let span = part_around(self.index, members.len(), *spans);
        CallSpan {
            own: self.index - span.start,
            members: &members[span],
            solver,
            options,
        }
    }
}

/// Of `parts` nearly equal parts of `0..length`, the one that holds `index`.
fn part_around(index: usize, length: usize, parts: usize) -> Range<usize> {
    let part = index * parts / length;
    let start_of = |part: usize| (part * length).div_ceil(parts);
    start_of(part)..start_of(part + 1)
}

impl<'a> CallSpan<'a> {
    /// The results from the batch's first puzzle on. `time` is called once for each span.
    pub fn results(
        &self,
        time: impl FnOnce(&[AnyPuzzle]) -> Vec<Measurement>,
    ) -> &'a [Measurement] {
        let all = self.members[0].results[self.solver].get_or_init(|| time(&self.puzzles()));
        let earlier = self.members[..self.own].iter();
        let earlier = earlier.map(|member| self.puzzles_of(member).len());
        &all[earlier.sum()..]
    }

    fn puzzles(&self) -> Cow<'a, [AnyPuzzle]> {
        if let [only] = self.members {
            return self.puzzles_of(only).into();
        }
        let lists: Vec<_> = self.members.iter().map(|it| self.puzzles_of(it)).collect();
        lists.concat().into()
    }

    fn puzzles_of(&self, member: &'a GroupMember) -> &'a [AnyPuzzle] {
        &member.records(self.options).puzzles
    }
}

impl GroupMember {
    fn records(&self, options: &RunOptions) -> &Admitted {
        self.records.get_or_init(|| admit(&self.batch, options))
    }
}

fn admit(batch: &InputBlock, options: &RunOptions) -> Admitted {
    let all = 0..batch.block.len();
    let mut records = Admitted::default();
    records.read(&batch.block, all.clone());
    if options.shuffle {
        // Clashing givens are not shuffled, so that the note names cells of the file.
        let admitted = records.entries(all).filter(|entry| entry.puzzle.is_ok());
        let indexes: Vec<_> = admitted.map(|entry| entry.index).collect();
        for (puzzle, index) in records.puzzles.iter_mut().zip(indexes) {
            let ordinal = batch.block.ordinal(index);
            let mut rng = Rng::new(options.seed, Purpose::Shuffle, ordinal);
            *puzzle = puzzle.shuffled_by(&mut rng);
        }
    }
    records
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_batch_of_a_span_finds_the_same_span() {
        for length in 1..=MOST_BATCHES {
            for parts in 1..=length {
                for index in 0..length {
                    let part = part_around(index, length, parts);
                    assert!(part.contains(&index) && part.end <= length);
                    assert!(part.len().abs_diff(length / parts) <= 1);
                    for other in part.clone() {
                        assert_eq!(part_around(other, length, parts), part);
                    }
                }
            }
        }
    }
}
