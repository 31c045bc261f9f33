//! Locked candidates, pairs and X-wings within an assumption.
//!
//! All are one idea: the candidates of one or two *base* houses lie within as many *cover* houses,
//! whose other candidates must then be false. The board had none before the assumption, so only a
//! house that has narrowed since can be the base of one.

use super::graph::Graph;
use super::house::{House, Sort};
use super::marks::Marks;
use super::set::Set;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Locked,
    HiddenPair,
    NakedPair,
    XWing,
}

impl Rule {
    /// In the order in which they are tried.
    pub const ALL: [Self; 4] = [Self::Locked, Self::HiddenPair, Self::NakedPair, Self::XWing];

    /// The sorts of base and of cover, in the order in which they are tried.
    fn sorts(self) -> &'static [[Sort; 2]] {
        use Sort::{Box, Cell, Column, Row};
        match self {
            Self::Locked => &[[Box, Column], [Box, Row], [Column, Box], [Row, Box]],
            Self::HiddenPair => &[[Box, Cell], [Column, Cell], [Row, Cell]],
            Self::NakedPair => &[[Cell, Box], [Cell, Column], [Cell, Row]],
            Self::XWing => &[[Column, Row], [Row, Column]],
        }
    }
}

/// Locked candidates have their one base and their one cover twice.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub rule: Rule,
    /// The place of its sorts among those of the rule.
    turn: u8,
    pub bases: [House; 2],
    covers: [House; 2],
}

impl Pattern {
    pub fn name(&self) -> &'static str {
        match self.rule {
            Rule::Locked if self.bases[0].sort() == Sort::Box => "pointing",
            Rule::Locked => "claiming",
            Rule::HiddenPair => "hidden pair",
            Rule::NakedPair => "naked pair",
            Rule::XWing => "X-wing",
        }
    }

    pub fn in_bases<const W: usize>(&self, graph: &Graph<W>) -> Set<W> {
        graph.members(self.bases[0]) | graph.members(self.bases[1])
    }

    pub fn in_covers<const W: usize>(&self, graph: &Graph<W>) -> Set<W> {
        graph.members(self.covers[0]) | graph.members(self.covers[1])
    }

    /// Unit by unit, as the scale looks for them.
    fn order(&self) -> [usize; 4] {
        let turn = usize::from(self.turn);
        let [low, high] = self.bases;
        let cover = self.covers[0];
        match self.rule {
            Rule::Locked => [turn, low.unit_index(), cover.index(), 0],
            Rule::NakedPair => [turn, cover.unit_index(), high.index(), low.index()],
            Rule::HiddenPair => [turn, high.index(), low.index(), 0],
            Rule::XWing => [turn, high.unit_index(), low.index(), 0],
        }
    }
}

/// Replaces `found` with the patterns that remove something and have a base among `narrowed`.
pub fn find<const W: usize>(
    rule: Rule,
    graph: &Graph<W>,
    marks: &Marks<W>,
    narrowed: &[House],
    found: &mut Vec<Pattern>,
) {
    found.clear();
    let most = if rule == Rule::Locked { 3 } else { 2 };
    for &base in narrowed {
        if marks.count(base) > most {
            continue;
        }
        for (turn, &[base_sort, cover_sort]) in (0..).zip(rule.sorts()) {
            if base.sort() != base_sort {
                continue;
            }
            let houses = match rule {
                Rule::Locked => locked(graph, marks, base, cover_sort),
                _ => paired(graph, marks, base, cover_sort),
            };
            if let Some(Houses { bases, covers }) = houses {
                let new = Pattern {
                    rule,
                    turn,
                    bases,
                    covers,
                };
                let place = found.partition_point(|other| other.order() <= new.order());
                found.insert(place, new);
            }
        }
    }
}

struct Houses {
    bases: [House; 2],
    covers: [House; 2],
}

#[inline]
fn locked<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
    base: House,
    cover_sort: Sort,
) -> Option<Houses> {
    let left = graph.members(base) & marks.open;
    let cover = graph.house(left.first()?, cover_sort);
    let is_locked = (left - graph.members(cover)).is_empty();
    (is_locked && marks.count(cover) > marks.count(base)).then_some(Houses {
        bases: [base; 2],
        covers: [cover; 2],
    })
}

#[inline]
fn paired<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
    base: House,
    cover_sort: Sort,
) -> Option<Houses> {
    let one = (graph.members(base) & marks.open).first()?;
    let other = marks.partner(base, one)?;
    let covers = [one, other].map(|id| graph.house(id, cover_sort));
    let has_victims = marks.count(covers[0]) + marks.count(covers[1]) > 4;
    if covers[0] == covers[1] || !has_victims {
        return None;
    }
    let neighbours = (graph.members(covers[0]) & marks.open) - Set::of(one);
    neighbours.into_iter().find_map(|neighbour| {
        let twin = graph.house(neighbour, base.sort());
        let across = marks.partner(twin, neighbour)?;
        (graph.house(across, cover_sort) == covers[1]).then_some(Houses {
            bases: [base.min(twin), base.max(twin)],
            covers,
        })
    })
}
