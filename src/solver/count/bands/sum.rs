//! The sum of the products of the bands' ways.

use super::band::{BandBox, BandTable, LANES, Ways};
use super::chute::{SplitChoice, box_columns};
use super::plan::BandPlan;
use fearless_simd::{Level, dispatch};
use std::ops::{Add, Mul};

/// All that the parts of a count share.
pub struct BandSum {
    /// The band with the most ways comes first, here and in each choice.
    tables: [BandTable; 3],
    /// Each with the number of choices that it stands for.
    outer: Vec<(SplitChoice, u32)>,
    /// By their splits in the first band, whose ways are then multiplied in only once.
    middle: Vec<MiddleGroup>,
    lanes: Vec<SplitChoice>,
    longest_group: u64,
    middle_choices: u64,
}

#[derive(Clone, Default)]
struct MiddleGroup(Vec<[u16; 2]>);

/// The ways of one band in one part, for the outer splits that were needed last.
struct WaysCache<'a> {
    table: &'a BandTable,
    lane_fits: Vec<Ways>,
    /// For each slot, its outer split and the most of its ways.
    slots: Vec<Option<(u16, u16)>>,
    ways: Vec<Ways>,
}

impl BandSum {
    pub fn new(plan: &BandPlan) -> Self {
        let mut bands = [0, 1, 2];
        bands.sort_by_key(|&band| std::cmp::Reverse(plan.bands[band].choices.len()));
        let reordered = |choice: &SplitChoice| bands.map(|band| choice[band]);
        let [outer, middle, lanes] = &plan.stacks;
        let table = |band: usize| {
            let boxes = [0, 1, 2].map(|role| BandBox {
                stack: plan.order[role],
                candidates: box_columns(&plan.board, band, plan.order[role]),
                column_splits: &plan.stacks[role].splits[band],
            });
            BandTable::new(&plan.bands[band], boxes)
        };
        let mut groups = vec![MiddleGroup::default(); middle.splits[bands[0]].len()];
        for [first, second, third] in middle.choices.iter().map(reordered) {
            groups[usize::from(first)].0.push([second, third]);
        }
        let weighted = |choice: &SplitChoice| {
            (
                reordered(choice),
                plan.twins.weight(outer.splits_of(*choice)),
            )
        };
        Self {
            tables: bands.map(table),
            outer: outer.choices.iter().map(weighted).collect(),
            longest_group: groups.iter().map(|it| it.0.len() as u64).max().unwrap_or(0),
            middle_choices: middle.choices.len() as u64,
            middle: groups,
            lanes: lanes.choices.iter().map(reordered).collect(),
        }
    }

    pub fn parts(&self) -> usize {
        self.lanes.len().div_ceil(LANES)
    }

    pub fn steps_in_a_part(&self) -> usize {
        self.outer.len()
    }

    /// The solutions of one part, some at a time. It keeps about so many bytes of what it would
    /// otherwise work out again.
    pub fn steps(&self, part: usize, level: Level, bytes: usize) -> impl Iterator<Item = u128> {
        let lanes = self.lanes.chunks(LANES).nth(part).unwrap_or_default();
        let mut caches = [0, 1, 2].map(|band| {
            WaysCache::new(
                &self.tables[band],
                lanes.iter().map(|it| it[band]),
                bytes / 3,
            )
        });
        let mut by_rows = Vec::new();
        self.outer.iter().map(move |&(choice, weight)| {
            let solutions =
                dispatch!(level, _ => self.count_choice(choice, &mut caches, &mut by_rows));
            solutions * u128::from(weight)
        })
    }

    #[inline(always)]
    fn count_choice(
        &self,
        outer: SplitChoice,
        caches: &mut [WaysCache; 3],
        by_rows: &mut Vec<Ways>,
    ) -> u128 {
        let mut most = [0; 3];
        for band in 0..3 {
            most[band] = u64::from(caches[band].fill(outer[band], by_rows));
            if most[band] == 0 {
                return 0;
            }
        }
        let ways = [
            caches[0].get(outer[0]),
            caches[1].get(outer[1]),
            caches[2].get(outer[2]),
        ];
        let in_a_group = most[1] * most[2] * self.longest_group;
        let in_all = most[0] * most[1] * most[2] * self.middle_choices;
        // Narrow lanes are quicker. The wide ones hold 1,728 squared times 56, and cubed times 94,080.
        match (u16::try_from(in_a_group), u32::try_from(in_all)) {
            (Ok(_), Ok(_)) => self.sum_of_products::<u16, u32>(ways),
            (Err(_), Ok(_)) => self.sum_of_products::<u32, u32>(ways),
            _ => self.sum_of_products::<u32, u64>(ways),
        }
    }

    #[inline(always)]
    fn sum_of_products<Group: Lane, All: Lane + From<Group> + Into<u128>>(
        &self,
        [first, second, third]: [&[Ways]; 3],
    ) -> u128 {
        let mut all = [All::default(); LANES];
        for (first, group) in first.iter().zip(&self.middle) {
            let mut sum = [Group::default(); LANES];
            for &[one, other] in &group.0 {
                let (one, other) = (second[usize::from(one)].0, third[usize::from(other)].0);
                for lane in 0..LANES {
                    sum[lane] = sum[lane] + Group::from(one[lane]) * Group::from(other[lane]);
                }
            }
            for lane in 0..LANES {
                all[lane] =
                    all[lane] + <All as From<u16>>::from(first.0[lane]) * All::from(sum[lane]);
            }
        }
        all.into_iter().map(Into::into).sum()
    }
}

trait Lane: Copy + Default + From<u16> + Add<Output = Self> + Mul<Output = Self> {}
impl<T: Copy + Default + From<u16> + Add<Output = T> + Mul<Output = T>> Lane for T {}

impl<'a> WaysCache<'a> {
    fn new(table: &'a BandTable, lanes: impl Iterator<Item = u16>, bytes: usize) -> Self {
        let slots = bytes / (size_of::<Ways>() * table.middle_splits().max(1));
        let slots = slots.min(table.outer_splits()).max(1);
        Self {
            table,
            lane_fits: table.lane_fits(lanes),
            slots: vec![None; slots],
            ways: vec![Ways::NONE; slots * table.middle_splits()],
        }
    }

    /// Makes the ways of this outer split ready, and returns the most of them.
    #[inline(always)]
    fn fill(&mut self, outer: u16, by_rows: &mut Vec<Ways>) -> u16 {
        let (slot, length) = (
            usize::from(outer) % self.slots.len(),
            self.table.middle_splits(),
        );
        match self.slots[slot] {
            Some((held, most)) if held == outer => most,
            _ => {
                let ways = &mut self.ways[slot * length..][..length];
                let most = self.table.fill_ways(outer, &self.lane_fits, by_rows, ways);
                self.slots[slot] = Some((outer, most));
                most
            }
        }
    }

    #[inline(always)]
    fn get(&self, outer: u16) -> &[Ways] {
        let length = self.table.middle_splits();
        &self.ways[usize::from(outer) % self.slots.len() * length..][..length]
    }
}
