//! Locked candidates, pairs and X-wings within an assumption.
//!
//! All are one idea: the candidates of one or two *base* constraints lie within as many *cover*
//! constraints, whose other candidates must then be false. The board had none before the
//! assumption, so only a constraint that has narrowed since can be the base of one.

use crate::logic::chains::candidates::constraint::{Constraint, ConstraintKind};
use crate::logic::chains::candidates::graph::Graph;
use crate::logic::chains::candidates::open::OpenCandidates;
use crate::logic::chains::candidates::set::Set;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternRule {
    Locked,
    HiddenPair,
    NakedPair,
    XWing,
}

impl PatternRule {
    /// The rules, in the order in which they are tried.
    pub const ALL: [Self; 4] = [Self::Locked, Self::HiddenPair, Self::NakedPair, Self::XWing];

    /// The kinds of base and of cover, in the order in which they are tried.
    fn kinds(self) -> &'static [[ConstraintKind; 2]] {
        use ConstraintKind::{Box, Cell, Column, Row};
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
    pub rule: PatternRule,
    /// The place of its kinds among those of the rule.
    turn: u8,
    pub bases: [Constraint; 2],
    covers: [Constraint; 2],
}

impl Pattern {
    pub fn name(&self) -> &'static str {
        match self.rule {
            PatternRule::Locked if self.bases[0].kind() == ConstraintKind::Box => "pointing",
            PatternRule::Locked => "claiming",
            PatternRule::HiddenPair => "hidden pair",
            PatternRule::NakedPair => "naked pair",
            PatternRule::XWing => "X-wing",
        }
    }

    pub fn in_bases<const W: usize>(&self, graph: &Graph<W>) -> Set<W> {
        graph.members(self.bases[0]) | graph.members(self.bases[1])
    }

    pub fn in_covers<const W: usize>(&self, graph: &Graph<W>) -> Set<W> {
        graph.members(self.covers[0]) | graph.members(self.covers[1])
    }

    /// A sort key that puts patterns unit by unit, as the scale looks for them.
    fn order(&self) -> [usize; 4] {
        let turn = usize::from(self.turn);
        let [low, high] = self.bases;
        let cover = self.covers[0];
        match self.rule {
            PatternRule::Locked => [turn, low.unit_index(), cover.index(), 0],
            PatternRule::NakedPair => [turn, cover.unit_index(), high.index(), low.index()],
            PatternRule::HiddenPair => [turn, high.index(), low.index(), 0],
            PatternRule::XWing => [turn, high.unit_index(), low.index(), 0],
        }
    }
}

/// Replaces `found` with the patterns that remove something and have a base among `narrowed`.
pub fn find<const W: usize>(
    rule: PatternRule,
    graph: &Graph<W>,
    marks: &OpenCandidates<W>,
    narrowed: &[Constraint],
    found: &mut Vec<Pattern>,
) {
    found.clear();
    let most = if rule == PatternRule::Locked { 3 } else { 2 };
    for &base in narrowed {
        if marks.count(base) > most {
            continue;
        }
        for (turn, &[base_kind, cover_kind]) in (0..).zip(rule.kinds()) {
            if base.kind() != base_kind {
                continue;
            }
            let constraints = match rule {
                PatternRule::Locked => locked(graph, marks, base, cover_kind),
                _ => paired(graph, marks, base, cover_kind),
            };
            if let Some(BasesAndCovers { bases, covers }) = constraints {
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

struct BasesAndCovers {
    bases: [Constraint; 2],
    covers: [Constraint; 2],
}

#[inline]
fn locked<const W: usize>(
    graph: &Graph<W>,
    marks: &OpenCandidates<W>,
    base: Constraint,
    cover_kind: ConstraintKind,
) -> Option<BasesAndCovers> {
    let left = graph.members(base) & marks.open;
    let cover = graph.constraint(left.first()?, cover_kind);
    let is_locked = (left - graph.members(cover)).is_empty();
    (is_locked && marks.count(cover) > marks.count(base)).then_some(BasesAndCovers {
        bases: [base; 2],
        covers: [cover; 2],
    })
}

#[inline]
fn paired<const W: usize>(
    graph: &Graph<W>,
    marks: &OpenCandidates<W>,
    base: Constraint,
    cover_kind: ConstraintKind,
) -> Option<BasesAndCovers> {
    let one = (graph.members(base) & marks.open).first()?;
    let other = marks.partner(base, one)?;
    let covers = [one, other].map(|id| graph.constraint(id, cover_kind));
    let has_victims = marks.count(covers[0]) + marks.count(covers[1]) > 4;
    if covers[0] == covers[1] || !has_victims {
        return None;
    }
    let neighbours = (graph.members(covers[0]) & marks.open) - Set::of(one);
    neighbours.into_iter().find_map(|neighbour| {
        let twin = graph.constraint(neighbour, base.kind());
        let across = marks.partner(twin, neighbour)?;
        (graph.constraint(across, cover_kind) == covers[1]).then_some(BasesAndCovers {
            bases: [base.min(twin), base.max(twin)],
            covers,
        })
    })
}
