//! The climb. In each round, every island tries the neighbours of its best puzzles.
//!
//! One population would soon be all close relatives, so there are several, which never mix. Within a
//! round the steps are independent, and their results are taken in order: so the threads change nothing.

use super::explorer::Explorer;
use super::island::{Island, Sample};
use super::offspring::{Offspring, Step};
use super::population::{Memory, Ranking, Specimen};
use super::settings::{Goal, SearchSettings};
use crate::error::Result;
use crate::rng::{Purpose, Rng};
use crate::solver::Limits;

const STEPS_IN_A_ROUND: usize = 64;
/// There is an island for so many of the wanted puzzles.
const RESULTS_OF_AN_ISLAND: usize = 50;
const FEWEST_ISLANDS: usize = 4;
/// The puzzles of one solved grid that are tried as parents, where hard ones are wanted.
const PARENTS_OF_A_FAMILY: u64 = 4;
/// The tables of classes and of families take 32 MB and 8 MB.
const BITS_OF_SEEN: u32 = 22;
const BITS_OF_FAMILIES: u32 = 20;
/// The steps that each island takes between two audits, which then take about a twentieth of the time.
const STEPS_BETWEEN_AUDITS: u64 = 2048;
const SEEDS_AT_ONCE: usize = 4096;

pub struct Climb<'a> {
    settings: &'a SearchSettings,
    count: usize,
    islands: Vec<Island>,
    /// What audits hold the islands to.
    standard: Sample,
    seen: Memory,
    parents_by_family: Memory,
    pub steps: u64,
}

impl<'a> Climb<'a> {
    /// It deals the seeds to the islands in turn.
    pub fn new(settings: &'a SearchSettings, count: usize) -> Result<Self> {
        let mut islands = (count / RESULTS_OF_AN_ISLAND).clamp(FEWEST_ISLANDS, STEPS_IN_A_ROUND);
        if !settings.seeds.is_empty() {
            islands = islands.min(settings.seeds.len());
        }
        // No island may give all of many results.
        let share = (2 * count.div_ceil(islands)).max(RESULTS_OF_AN_ISLAND);
        let mut climb = Self {
            settings,
            count,
            islands: (0..islands).map(|_| Island::new(share)).collect(),
            standard: Sample::default(),
            seen: Memory::with_bits(BITS_OF_SEEN),
            parents_by_family: Memory::with_bits(BITS_OF_FAMILIES),
            steps: 0,
        };
        for seeds in settings.seeds.chunks(SEEDS_AT_ONCE) {
            climb.take_steps(seeds.len(), |step, index| step.score([seeds[index]], 1, 0))?;
        }
        climb.steps = 0;
        Ok(climb)
    }

    /// Takes a round of steps, or as many as are `left`.
    pub fn round(&mut self, left: u64) -> Result<()> {
        let steps = left.min(STEPS_IN_A_ROUND as u64) as usize;
        let parents: Vec<_> = (0..steps)
            .map(|index| self.next_parent(self.island_of(index)))
            .collect();
        self.take_steps(steps, |step, index| match &parents[index] {
            Some(parent) => step.children_of(parent),
            None => step.fresh_start(),
        })?;
        let is_due = self
            .steps
            .is_multiple_of(STEPS_BETWEEN_AUDITS * self.islands.len() as u64);
        if is_due { self.audit() } else { Ok(()) }
    }

    /// It does nothing unless the puzzles are to be hard.
    pub fn audit(&mut self) -> Result<()> {
        let SearchSettings {
            goal,
            cancel,
            threads,
            ..
        } = self.settings;
        if *goal != Goal::Hard {
            return Ok(());
        }
        let limits = Limits {
            cancel: cancel.clone(),
            ..Limits::default()
        };
        let samples = threads.map(
            self.islands.len(),
            || (),
            |(), index| Ok(self.islands[index].sample(self.standard, &limits)),
        )?;
        // A rating that was cut short is only a bound.
        if cancel.is_set() {
            return Ok(());
        }
        for (island, sample) in self.islands.iter_mut().zip(&samples) {
            if let Some(sample) = sample {
                island.end_audit(*sample, self.standard);
            }
        }
        self.standard = samples
            .into_iter()
            .flatten()
            .fold(self.standard, Sample::stricter);
        Ok(())
    }

    /// Whether any results have been audited, to which the newer ones can be held.
    pub fn has_been_audited(&self) -> bool {
        self.steps >= STEPS_BETWEEN_AUDITS * self.islands.len() as u64
    }

    fn island_of(&self, index: usize) -> usize {
        ((self.steps + index as u64) % self.islands.len() as u64) as usize
    }

    fn next_parent(&mut self, island: usize) -> Option<Specimen> {
        let mut parents = std::iter::from_fn(|| self.islands[island].population.take_best());
        parents.find(|it| {
            self.settings.goal != Goal::Hard
                || self.parents_by_family.add(it.family) < PARENTS_OF_A_FAMILY
        })
    }

    fn take_steps(
        &mut self,
        count: usize,
        take: impl Fn(&mut Step, usize) -> Offspring + Sync,
    ) -> Result<()> {
        let settings = self.settings;
        let work = |explorer: &mut Explorer, index: usize| {
            let number = self.steps + index as u64;
            let rng = Rng::new(settings.seed, Purpose::Climb, number);
            let mut step = Step {
                settings,
                seen: &self.seen,
                explorer,
                number,
                rng,
            };
            Ok(if settings.cancel.is_set() {
                Offspring::default()
            } else {
                take(&mut step, index)
            })
        };
        let all = settings
            .threads
            .map(count, || Explorer::new(settings.level), work)?;
        for (index, offspring) in all.into_iter().enumerate() {
            self.keep(self.island_of(index), offspring);
        }
        self.steps += count as u64;
        Ok(())
    }

    fn keep(&mut self, island: usize, offspring: Offspring) {
        let island = &mut self.islands[island];
        for specimen in offspring.kept {
            if self.seen.add(specimen.class) > 0 {
                continue;
            }
            island.population.add(specimen);
            if specimen.is_minimal && !self.settings.known.contains(&specimen.class) {
                island.results.offer(specimen);
            }
        }
        for class in offspring.rejected {
            self.seen.add(class);
        }
    }

    pub fn best(&self) -> Option<&Specimen> {
        self.islands
            .iter()
            .filter_map(|it| it.results.best_first().next())
            .max()
    }

    /// The best first, and no two of one family.
    pub fn results(&self) -> Vec<Specimen> {
        let mut all = Ranking::new(self.count);
        for specimen in self.islands.iter().flat_map(|it| it.results.best_first()) {
            all.offer(*specimen);
        }
        all.best_first().copied().collect()
    }
}
