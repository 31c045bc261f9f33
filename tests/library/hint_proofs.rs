//! Each hint follows from what it shows: a reader who starts from the board's own candidates can
//! check every step and link. The checker here knows the rules of Sudoku, and no technique.

use crate::boards::ESCARGOT;
use std::collections::BTreeSet;
use sudoku_bench::{Candidate, Grid, Hint, HintOptions, Limits, Link, Step, hint};

const MINIMAL: &str = include_str!("../../datasets/minimal.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    cell: usize,
    digit: u8,
}

type Marks = BTreeSet<Mark>;

fn mark(candidate: Candidate) -> Mark {
    Mark {
        cell: candidate.cell(),
        digit: candidate.digit(),
    }
}

/// The cell's row, column and box, numbered from 0 to 26.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn are_rivals(a: Mark, b: Mark) -> bool {
    let share_unit = (0..3).any(|kind| units(a.cell)[kind] == units(b.cell)[kind]);
    a != b && (a.cell == b.cell || a.digit == b.digit && share_unit)
}

/// The groups of a mark of which one must be true: its cell first, then its digit in each unit.
fn groups(marks: &Marks, of: Mark) -> [Vec<Mark>; 4] {
    std::array::from_fn(|kind| {
        let is_member = |other: &&Mark| match kind {
            0 => other.cell == of.cell,
            _ => other.digit == of.digit && units(other.cell)[kind - 1] == units(of.cell)[kind - 1],
        };
        marks.iter().filter(is_member).copied().collect()
    })
}

/// Looks only at the groups that lie within some cells.
struct Corner<'a> {
    marks: &'a Marks,
    groups: Vec<Vec<Mark>>,
    counts_on_uniqueness: bool,
}

impl<'a> Corner<'a> {
    fn new(marks: &'a Marks, cells: &[usize], counts_on_uniqueness: bool) -> Self {
        let is_inside = |mark: &Mark| cells.contains(&mark.cell);
        let inside = marks.iter().filter(|mark| is_inside(mark));
        let all: BTreeSet<_> = inside.flat_map(|&mark| groups(marks, mark)).collect();
        let within = all.into_iter().filter(|group| group.iter().all(is_inside));
        Self {
            marks,
            groups: within.collect(),
            counts_on_uniqueness,
        }
    }

    fn allows(&self, chosen: &[Mark]) -> bool {
        let fits = |mark: &&Mark| !chosen.iter().any(|&other| are_rivals(**mark, other));
        let is_unmet = |group: &&Vec<Mark>| !group.iter().any(|mark| chosen.contains(mark));
        let unmet = self.groups.iter().filter(is_unmet);
        match unmet.min_by_key(|group| group.iter().filter(fits).count()) {
            Some(group) => {
                let mut choices = group.iter().filter(fits);
                choices.any(|&mark| self.allows(&[chosen, &[mark]].concat()))
            }
            None => !(self.counts_on_uniqueness && self.has_twin(chosen)),
        }
    }

    /// Whether two digits could change places in some of the cells, and leave every unit whole.
    fn has_twin(&self, chosen: &[Mark]) -> bool {
        let mut pairs = (1..=9).flat_map(|a| (1..a).map(move |b| [a, b]));
        pairs.any(|pair| {
            let has_both = |cell| {
                pair.iter()
                    .all(|&digit| self.marks.contains(&Mark { cell, digit }))
            };
            let swappable = chosen
                .iter()
                .filter(|mark| pair.contains(&mark.digit) && has_both(mark.cell));
            let mut cells: Vec<usize> = swappable.map(|mark| mark.cell).collect();
            let is_alone = |cells: &[usize], cell: usize| {
                let with = |unit| {
                    cells
                        .iter()
                        .filter(|&&other| units(other).contains(unit))
                        .count()
                };
                units(cell).iter().any(|unit| with(unit) == 1)
            };
            while let Some(alone) = cells.iter().position(|&cell| is_alone(&cells, cell)) {
                cells.remove(alone);
            }
            !cells.is_empty()
        })
    }
}

fn link_follows(marks: &Marks, earlier: &[Link], link: &Link) -> bool {
    let claimed = mark(link.candidate());
    let premises: Vec<&Link> = link
        .premises()
        .iter()
        .map(|&place| &earlier[place])
        .collect();
    let mut left = marks.clone();
    for premise in premises.iter().filter(|premise| !premise.holds()) {
        left.remove(&mark(premise.candidate()));
    }
    let alone = groups(&left, claimed).map(|group| group == [claimed]);
    match (link.rule(), link.holds()) {
        ("assumption", _) => earlier.is_empty(),
        ("last digit", true) => alone[0],
        ("last place", true) => alone[1..].contains(&true),
        (_, true) => false,
        ("rival", false) => {
            matches!(premises[..], [only] if only.holds() && are_rivals(mark(only.candidate()), claimed))
        }
        _ if link.chains().is_empty() => {
            !Corner::new(&left, link.cells(), false).allows(&[claimed])
        }
        _ => chains_rule_out(&left, link.chains(), claimed),
    }
}

fn chains_rule_out(marks: &Marks, chains: &[Vec<Link>], victim: Mark) -> bool {
    let excludes = |claimed: Mark, holds: bool| match holds {
        true => are_rivals(claimed, victim),
        false => claimed == victim,
    };
    for links in chains {
        let mut is_settled = false;
        for (place, link) in links.iter().enumerate() {
            let claimed = mark(link.candidate());
            assert!(marks.contains(&claimed), "{link:?}");
            assert!(link_follows(marks, &links[..place], link), "{link:?}");
            if let Some(opposed) = link.contradicts() {
                let opposed = &links[..place][opposed];
                assert!(opposed.candidate() == link.candidate() && opposed.holds() != link.holds());
            }
            is_settled |= link.contradicts().is_some() || excludes(claimed, link.holds());
        }
        if !is_settled {
            return false;
        }
    }
    let cases: Vec<&Link> = chains.iter().map(|chain| &chain[0]).collect();
    let assumed: Vec<Mark> = cases.iter().map(|link| mark(link.candidate())).collect();
    match cases[..] {
        [only] => excludes(assumed[0], !only.holds()),
        [one, other] if assumed[0] == assumed[1] => one.holds() != other.holds(),
        _ => cases.iter().all(|link| link.holds()) && groups(marks, assumed[0]).contains(&assumed),
    }
}

fn check_step(marks: &mut Marks, step: &Step) {
    let corner = Corner::new(marks, step.cells(), step.technique().starts_with("unique"));
    for victim in step.eliminations().iter().copied().map(mark) {
        let is_ruled_out = match step.chains() {
            [] => !corner.allows(&[victim]),
            chains => chains_rule_out(marks, chains, victim),
        };
        assert!(
            marks.contains(&victim) && is_ruled_out,
            "{victim:?} by {step:?}"
        );
    }
    for &victim in step.eliminations() {
        marks.remove(&mark(victim));
    }
    if let Some(placed) = step.placement().map(mark) {
        let alone = groups(marks, placed).map(|group| group == [placed]);
        let is_shown = match step.technique() {
            "naked single" => alone[0],
            name if name.starts_with("hidden") => alone[1..].contains(&true),
            _ => alone.contains(&true),
        };
        assert!(is_shown, "{step:?}");
        marks.retain(|&other| other != placed && !are_rivals(other, placed));
    }
}

fn marks_before(hint: &Hint) -> Marks {
    let in_cell = |cell| {
        hint.candidates(cell)
            .into_iter()
            .map(move |digit| Mark { cell, digit })
    };
    (0..81).flat_map(in_cell).collect()
}

fn check(hint: &Hint) {
    let mut marks = marks_before(hint);
    for step in hint.steps() {
        check_step(&mut marks, step);
    }
}

/// Checks the whole path, and gives its techniques.
pub fn check_path(puzzle: &str) -> BTreeSet<&'static str> {
    let options = HintOptions::default().whole_path(true);
    let path = options
        .hint(&puzzle.parse().unwrap(), &Limits::default())
        .unwrap();
    check(&path);
    path.steps().iter().map(Step::technique).collect()
}

/// The hints of a player who takes one digit at a time, and keeps no pencil marks between them.
fn hints_to_the_end(puzzle: &str) -> impl Iterator<Item = Hint> {
    let start: Grid = puzzle.parse().unwrap();
    let hints = std::iter::successors(Some(hint(&start)), |last| Some(hint(last.board())));
    hints.take_while(|hint| hint.placement().is_some())
}

#[test]
fn every_step_of_a_whole_path_follows_from_the_steps_before() {
    let puzzles = MINIMAL.lines().take(150).chain([ESCARGOT]);
    let used: BTreeSet<_> = puzzles.flat_map(check_path).collect();
    for technique in [
        "unique rectangle",
        "X-chain",
        "cycle",
        "forcing chain",
        "Nishio",
        "multiple chains",
        "dynamic chain",
        "dynamic chain plus",
        "nested chain",
    ] {
        assert!(used.contains(technique), "{technique} is not in {used:?}");
    }
}

#[test]
fn a_hint_for_one_digit_follows_from_the_steps_that_it_keeps() {
    let hints = MINIMAL.lines().take(60).flat_map(hints_to_the_end);
    let longer: Vec<Hint> = hints.filter(|hint| hint.steps().len() > 1).collect();
    assert!(longer.len() > 30, "{}", longer.len());
    longer.iter().for_each(check);
}

#[test]
fn escargot_gets_a_reasoned_second_digit() {
    let second = hints_to_the_end(ESCARGOT).nth(1).unwrap();
    assert!(second.steps().iter().all(|step| step.rating().is_some()));
    assert!(second.steps().iter().any(|step| !step.chains().is_empty()));
    check(&second);
}

#[test]
fn a_naked_single_names_just_the_digits_that_earlier_steps_removed() {
    let mut with_eliminations = 0;
    for hint in MINIMAL.lines().take(100).flat_map(hints_to_the_end) {
        let (last, earlier) = hint.steps().split_last().unwrap();
        if last.technique() != "naked single" {
            continue;
        }
        let placed = last.placement().unwrap();
        let removed = earlier.iter().flat_map(Step::eliminations);
        let removed = removed.filter(|removed| removed.cell() == placed.cell());
        let removed: BTreeSet<u8> = removed.map(Candidate::digit).collect();
        let (_, reason) = last.explanation().split_once(':').unwrap();
        let named = reason
            .bytes()
            .filter(u8::is_ascii_digit)
            .map(|sign| sign - b'0');
        assert_eq!(named.collect::<BTreeSet<u8>>(), removed, "{hint:?}");
        assert_eq!(hint.candidates(placed.cell()).len(), removed.len() + 1);
        with_eliminations += usize::from(!removed.is_empty());
    }
    assert!(with_eliminations > 5, "{with_eliminations}");
}
