//! Lists every neighbour of the seeds, once for each class.

use super::explorer::{Explorer, LooseBoards, choices, clues_of, without};
use super::settings::{SearchSettings, class_of};
use crate::error::Result;
use crate::grid::Grid;
use crate::grid::units::{ALL_CELLS, CellSet};
use crate::progress::Progress;
use std::collections::HashSet;
use std::time::Instant;

/// The boards that a thread gets at once, by the clues that are added to each: some 20 ms of work.
const BOARDS_AT_ONCE: [usize; 3] = [4096, 256, 4];

/// A seed, less some of its clues.
struct Removal {
    seed: usize,
    cells: CellSet,
}

/// Passes the neighbours to `sink` in batches, in an order that depends only on the seeds. Returns
/// whether it has listed all, which the count, the time or an interruption may prevent.
pub fn list_neighbours(
    settings: &SearchSettings,
    mut sink: impl FnMut(&[Grid]) -> Result<()>,
) -> Result<bool> {
    let (seeds, start) = (&settings.seeds, Instant::now());
    let (off, on) = settings.changes();
    let mut seen: HashSet<_> = seeds.iter().map(class_of).collect();
    let removals_from = |seed| {
        choices(clues_of(&seeds[seed]), off)
            .into_iter()
            .map(move |cells| Removal { seed, cells })
    };
    let mut removals = (0..seeds.len()).flat_map(removals_from).peekable();
    let mut wanted = settings.count.unwrap_or(usize::MAX);
    while let Some(next) = removals.peek() {
        settings
            .observer
            .tell(Progress::new(next.seed as u64, Some(seeds.len() as u64)));
        if settings.cancel.is_set() || settings.time.is_some_and(|time| start.elapsed() >= time) {
            return Ok(false);
        }
        let batch: Vec<_> = removals
            .by_ref()
            .take(BOARDS_AT_ONCE[on] * settings.threads.count())
            .collect();
        let complete = |explorer: &mut Explorer, index: usize| {
            let Removal { seed, cells } = batch[index];
            let open = if settings.keeps_pattern {
                cells
            } else {
                ALL_CELLS
            };
            let mut found = Vec::new();
            explorer.add_clues(
                &without(&seeds[seed], cells),
                on,
                open,
                LooseBoards::Test,
                &mut found,
            );
            Ok(Vec::from_iter(
                found.into_iter().map(|it| (class_of(&it), it.0)),
            ))
        };
        let found =
            settings
                .threads
                .map(batch.len(), || Explorer::new(settings.level), complete)?;
        let new = found
            .into_iter()
            .flatten()
            .filter(|(class, _)| !settings.known.contains(class) && seen.insert(*class));
        let new: Vec<_> = new.map(|(_, puzzle)| puzzle).collect();
        sink(&new[..new.len().min(wanted)])?;
        let Some(left) = wanted.checked_sub(new.len()) else {
            return Ok(false);
        };
        wanted = left;
    }
    Ok(true)
}
