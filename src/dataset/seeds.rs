//! Gives a search for puzzles its seeds, and the puzzles that are known, from whole inputs.

use super::collection::Collection;
use super::engine::{Chunk, Context, Job, Passes, Solved};
use super::totals::Totals;
use crate::error::{Error, Result};
use crate::generate::PuzzleSearch;
use crate::generate::search::class_of;
use crate::grid::PuzzleKind;
use crate::solver::Status;
use crate::text::counted;

impl Collection {
    /// Makes its puzzles seeds of a search. A record without exactly one solution is skipped, and
    /// named in the totals. It fails if that leaves none.
    pub fn add_seeds(&self, search: &mut PuzzleSearch) -> Result<Totals> {
        let mut collection = self.clone();
        collection.limits = collection.limits.solutions(2);
        collection.run(|job| {
            require_nine(job)?;
            let seed = |record: &mut Solved, context: &mut Context| {
                let seed = record.grid.and_then(|grid| grid.as_nine().copied());
                if record.result.status != Status::Unique || seed.is_none() {
                    context.fail(
                        record.at,
                        &format!("skipped: {}", record.result.explained()),
                    );
                    return None;
                }
                seed
            };
            let seeds = &mut search.settings.seeds;
            let before = seeds.len();
            job.for_each_solved(seed, |seed| {
                seeds.extend(seed);
                Ok(())
            })?;
            let taken = (seeds.len() - before) as u64;
            job.totals.conclusion.push(counted(taken, "seed"));
            if taken == 0 {
                return Err(Error::invalid("no seed has exactly one solution"));
            }
            Ok(())
        })
    }

    /// Leaves its puzzles, and all that are equivalent to them, out of the results of a search.
    pub fn mark_known(&self, search: &mut PuzzleSearch) -> Result<Totals> {
        self.run(|job| {
            require_nine(job)?;
            let classes = |chunk: &mut Chunk| {
                let mut classes = Vec::new();
                chunk.read(|_, record, _| {
                    classes.extend(record.ok().and_then(|it| it.grid.as_nine()).map(class_of));
                    Ok(())
                })?;
                Ok(classes)
            };
            job.stream(classes, |classes| {
                search.settings.known.extend(classes);
                Ok(())
            })
        })
    }
}

fn require_nine(job: &mut Job) -> Result<()> {
    job.inspect(Passes::One)?;
    match job.dialects.iter().find(|it| it.kind != PuzzleKind::NINE) {
        Some(other) => Err(Error::unsupported(
            &other.input,
            other.kind,
            "a search takes only the usual 9x9 puzzles",
        )),
        None => Ok(()),
    }
}
