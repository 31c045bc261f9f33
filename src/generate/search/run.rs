//! Runs a search to its end, and verifies, rates and writes what it has found.

use super::climb::Climb;
use super::find::Find;
use super::listing::list_neighbours;
use super::offspring::score_of_clues;
use super::population::Specimen;
use super::puzzle_search::PuzzleSearch;
use super::settings::Goal;
use crate::error::Result;
use crate::grid::{Grid, Puzzle};
use crate::logic::rate::RateOptions;
use crate::logic::trial::DEPTH_TWO;
use crate::output::{Formatter, Packing, RecordFile, RecordTexts, Style, Target};
use crate::progress::{Observer, Progress};
use crate::solver::Limits;
use crate::solver::worker::Worker;
use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

const DEFAULT_COUNT: usize = 10;
const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// The best so far is rated for the progress line at most so often, and for at most so long.
const BETWEEN_RATINGS: Duration = Duration::from_secs(3);
const FOR_A_RATING: Duration = Duration::from_millis(300);
/// After an interruption, all the ratings together get this long.
const FOR_LAST_RATINGS: Duration = Duration::from_secs(2);

impl PuzzleSearch {
    /// The best puzzles first, or the neighbours in the order of their seeds.
    pub fn run(&self) -> Result<Vec<Find>> {
        let mut all = Vec::new();
        self.in_batches(self.is_rated, &mut |finds| {
            all.extend(finds);
            Ok(())
        })?;
        Ok(all)
    }

    /// Writes the same, as lines unless the target asks otherwise. A format with columns also gets
    /// clues, rating and depth. Returns the puzzles written, and whether no limit cut a list short.
    pub fn write_to(&self, target: &Target) -> Result<(u64, bool)> {
        self.check(!self.settings.seeds.is_empty())?;
        let style = target.style()?.unwrap_or(Style::Lines);
        let has_columns = style.has_names();
        let formatter = Formatter::new(style, Find::COLUMNS.map(Into::into).into());
        let mut file = RecordFile::new(
            target.open_for_records(Packing::default())?,
            &formatter.frame(),
        )?;
        let is_rated = self.is_rated && (has_columns || self.settings.goal == Goal::Hard);
        let mut is_complete = false;
        let result = self.in_batches(is_rated, &mut |finds| {
            let mut texts = RecordTexts::default();
            for find in finds {
                texts.push(|out| formatter.push(out, &find.fields(has_columns), 0));
            }
            file.write_all(&texts)
        });
        let written = file.records();
        file.close(result.map(|it| is_complete = it))?;
        Ok((written, is_complete))
    }

    fn in_batches(
        &self,
        is_rated: bool,
        sink: &mut dyn FnMut(Vec<Find>) -> Result<()>,
    ) -> Result<bool> {
        let settings = &self.settings;
        self.check(!settings.seeds.is_empty())?;
        if settings.goal == Goal::Neighbours {
            return list_neighbours(settings, |found| {
                sink(self.verified(found, is_rated, &Observer::default())?)
            });
        }
        let mut finds = self.verified(&puzzles_of(self.climb()?), is_rated, &settings.observer)?;
        match settings.goal {
            Goal::Hard => finds.sort_by_key(|it| Reverse(it.grade().map(|it| it.rating()))),
            _ => finds.sort_by_key(|it| it.puzzle().clues()),
        }
        sink(finds).map(|()| true)
    }

    fn climb(&self) -> Result<Vec<Specimen>> {
        let (settings, start) = (&self.settings, Instant::now());
        let steps = settings.steps.unwrap_or(u64::MAX);
        let time = settings
            .time
            .or(settings.steps.is_none().then_some(DEFAULT_TIME));
        let mut progress = Progress::new(0, settings.steps);
        let mut climb = Climb::new(settings, settings.count.unwrap_or(DEFAULT_COUNT))?;
        let mut shown: Option<(Specimen, Instant)> = None;
        while climb.steps < steps
            && progress.time_left != Some(Duration::ZERO)
            && !settings.cancel.is_set()
        {
            climb.round(steps - climb.steps)?;
            let is_due = |best: &&Specimen| {
                shown.is_none_or(|(old, at)| {
                    old.score != best.score
                        && at.elapsed() > BETWEEN_RATINGS.min(start.elapsed() / 4)
                })
            };
            if let Some(best) = climb
                .best()
                .filter(|_| settings.observer.is_set())
                .filter(is_due)
            {
                let limits = Limits::default().timeout(FOR_A_RATING);
                let grade = RateOptions::default().rate(&Puzzle(best.puzzle).into(), &limits);
                progress.best_clues = Some(best.puzzle.clues());
                progress.best_rating = grade.map(|it| f64::from(it.rating().least_tenths()) / 10.0);
                shown = Some((*best, Instant::now()));
            }
            progress.done = climb.steps;
            progress.time_left = time
                .filter(|&it| it != Duration::MAX)
                .map(|time| time.saturating_sub(start.elapsed()));
            settings.observer.tell(progress);
        }
        if climb.has_been_audited() {
            climb.audit()?;
        }
        Ok(climb.results())
    }

    fn verified(&self, results: &[Grid], is_rated: bool, observer: &Observer) -> Result<Vec<Find>> {
        let settings = &self.settings;
        let mut limits = Limits {
            cancel: settings.cancel.clone(),
            ..Limits::default()
        };
        if settings.cancel.is_set() {
            limits = Limits::default().timeout(FOR_LAST_RATINGS);
        }
        let (start, done) = (Instant::now(), AtomicU64::new(0));
        settings
            .threads
            .map(results.len(), Worker::simd, |worker, index| {
                let limits = limits.left_since(start);
                let find =
                    Find::verified(Puzzle(results[index]), worker, is_rated.then_some(&limits));
                observer.tell(Progress::new(
                    done.fetch_add(1, Relaxed) + 1,
                    Some(results.len() as u64),
                ));
                find
            })
    }

    /// Climbs until all the results have depth 2, or no more than so many clues. It gives those that
    /// do after `most_steps`.
    pub(crate) fn run_until_good(
        &self,
        most_clues: usize,
        fewest_steps: u64,
        most_steps: u64,
    ) -> Result<Vec<Find>> {
        let settings = &self.settings;
        let count = settings.count.unwrap_or(DEFAULT_COUNT);
        let least = match settings.goal {
            Goal::FewClues => score_of_clues(most_clues),
            _ => DEPTH_TWO,
        };
        let mut climb = Climb::new(settings, count)?;
        let (mut good, mut next_look) = (Vec::new(), fewest_steps);
        while good.len() < count && climb.steps < most_steps {
            climb.round(u64::MAX)?;
            settings.cancel.check()?;
            if climb.steps >= next_look {
                good = climb.results();
                good.retain(|it| it.score >= least);
                next_look = climb.steps + count as u64 / 16;
            }
            let done = (good.len() as u64)
                .max(count as u64 * climb.steps.min(fewest_steps) / (fewest_steps + 1));
            settings
                .observer
                .tell(Progress::new(done, Some(count as u64)));
        }
        self.verified(&puzzles_of(good), false, &Observer::default())
    }
}

fn puzzles_of(specimens: Vec<Specimen>) -> Vec<Grid> {
    specimens.into_iter().map(|it| it.puzzle).collect()
}
