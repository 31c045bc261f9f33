//! The search for new puzzles, against `dlx` and brute force.

use std::collections::BTreeSet;
use sudoku_bench::{
    Find, Generator, Goal, Grid, Limits, Puzzle, PuzzleSearch, RateOptions, SimdLevel, Solver,
    Strategy, input,
};

type Digits = [u8; 81];

fn solver(name: &str) -> Box<dyn Solver> {
    Strategy::named(name).unwrap().solver()
}

fn is_unique(digits: &Digits, solver: &mut dyn Solver) -> bool {
    Puzzle::new(Grid::from_digits(*digits).unwrap())
        .is_ok_and(|it| solver.solve(&it, &Limits::default()).solutions == 1)
}

fn class(digits: &Digits) -> Grid {
    *Grid::from_digits(*digits).unwrap().canonical().grid()
}

fn with(mut digits: Digits, cell: usize, digit: u8) -> Digits {
    digits[cell] = digit;
    digits
}

fn one_clue_less(digits: &Digits) -> Vec<Digits> {
    (0..81)
        .filter(|&cell| digits[cell] != 0)
        .map(|cell| with(*digits, cell, 0))
        .collect()
}

fn one_clue_more(digits: &Digits) -> Vec<Digits> {
    let blanks = (0..81).filter(|&cell| digits[cell] == 0);
    let all = blanks.flat_map(|cell| (1..=9).map(move |digit| with(*digits, cell, digit)));
    all.filter(|it| Puzzle::new(Grid::from_digits(*it).unwrap()).is_ok())
        .collect()
}

fn brute_force(seed: &Puzzle, off: usize, on: usize) -> BTreeSet<Digits> {
    let mut boards = BTreeSet::from([*seed.digits()]);
    for change in [
        vec![one_clue_less as fn(&Digits) -> _; off],
        vec![one_clue_more; on],
    ]
    .concat()
    {
        boards = boards.iter().flat_map(change).collect();
    }
    let mut bitmask = solver("bitmask");
    boards.retain(|it| is_unique(it, &mut *bitmask) && class(it) != class(seed.digits()));
    boards
}

fn seed_with(clues: usize) -> Puzzle {
    *Generator::new(5).clues(clues).take(1).unwrap()[0].puzzle()
}

fn classes(finds: &[Find]) -> Vec<Grid> {
    let mut classes: Vec<_> = finds.iter().map(|it| class(it.puzzle().digits())).collect();
    classes.sort();
    classes
}

fn neighbours_of(seed: Puzzle) -> PuzzleSearch {
    PuzzleSearch::new(Goal::Neighbours)
        .rated(false)
        .seeds([seed])
        .unwrap()
}

#[test]
fn the_neighbours_are_those_of_a_brute_force() {
    // Few clues leave too many solutions to list, and many keep the brute force short.
    for (clues, off, on) in [
        (22, 1, 1),
        (25, 2, 1),
        (30, 1, 0),
        (34, 2, 0),
        (24, 0, 1),
        (40, 0, 2),
        (45, 1, 2),
        (74, 2, 2),
    ] {
        let seed = seed_with(clues);
        let expected = BTreeSet::from_iter(brute_force(&seed, off, on).iter().map(class));
        let finds = neighbours_of(seed).off(off).on(on).run().unwrap();
        assert!(!expected.is_empty(), "{clues}");
        assert_eq!(
            classes(&finds),
            Vec::from_iter(expected),
            "{clues} {off} {on}"
        );
    }
}

#[test]
fn a_kept_pattern_has_all_its_neighbours_and_no_others() {
    let seed = seed_with(26);
    let places = |digits: &Digits| digits.map(|digit| digit != 0);
    let on_pattern = brute_force(&seed, 1, 1)
        .into_iter()
        .filter(|it| places(it) == places(seed.digits()));
    let expected = BTreeSet::from_iter(on_pattern.map(|it| class(&it)));
    assert_eq!(
        classes(&neighbours_of(seed).keep_pattern(true).run().unwrap()),
        Vec::from_iter(expected)
    );

    let escargot = input::open("escargot")
        .unwrap()
        .puzzles()
        .next()
        .unwrap()
        .unwrap();
    let climb = PuzzleSearch::new(Goal::Hard)
        .seeds([escargot])
        .unwrap()
        .keep_pattern(true);
    let finds = climb.steps(70).rated(false).run().unwrap();
    assert!(
        finds.len() > 1
            && finds
                .iter()
                .all(|it| places(it.puzzle().digits()) == places(escargot.digits()))
    );
    assert_minimal_and_unrelated(finds.iter().map(Find::puzzle));
}

fn assert_minimal_and_unrelated<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) {
    let (mut checker, mut grids) = (solver("simd"), BTreeSet::new());
    let mut dlx = solver("dlx");
    for puzzle in puzzles {
        let solved = dlx.solve(puzzle, &Limits::default());
        assert!(
            solved.solutions == 1 && grids.insert(class(solved.first.unwrap().digits())),
            "{puzzle}"
        );
        assert!(
            !one_clue_less(puzzle.digits())
                .iter()
                .any(|it| is_unique(it, &mut *checker)),
            "{puzzle}"
        );
    }
}

#[test]
fn steps_give_the_same_finds_at_any_thread_count_and_level() {
    for goal in [Goal::Hard, Goal::FewClues] {
        let search = PuzzleSearch::new(goal)
            .steps(200)
            .seed(3)
            .count(12)
            .rated(false);
        let finds = search.clone().threads(1).run().unwrap();
        assert_eq!(finds.len(), 12);
        assert_minimal_and_unrelated(finds.iter().map(Find::puzzle));
        assert_eq!(
            search
                .clone()
                .threads(3)
                .simd_level(SimdLevel::available()[0])
                .run()
                .unwrap(),
            finds
        );

        let others = search
            .against(finds.iter().map(|it| it.puzzle().shuffled(1)))
            .run()
            .unwrap();
        assert!(
            others.len() == 12
                && classes(&others)
                    .iter()
                    .all(|it| !classes(&finds).contains(it))
        );
    }
}

#[test]
fn a_seed_must_have_one_solution() {
    let empty = ".".repeat(81).parse().unwrap();
    let refusal = PuzzleSearch::new(Goal::Hard).seeds([empty]).unwrap_err();
    assert!(refusal.to_string().ends_with("is multiple"), "{refusal}");
}

/// Making the set again would take minutes.
#[test]
fn the_bundled_hard_set_is_hard_and_varied() {
    let puzzles: Vec<_> = input::open("hard")
        .unwrap()
        .puzzles()
        .map(Result::unwrap)
        .collect();
    assert_eq!(puzzles.len(), 1000);
    assert_minimal_and_unrelated(puzzles.iter());

    let mut simd = solver("simd");
    let shuffles = (0..4).flat_map(|seed| {
        puzzles
            .iter()
            .map(move |it| Puzzle::new(it.shuffled(seed)).unwrap())
    });
    let guesses: u64 = shuffles
        .map(|it| simd.solve(&it, &Limits::default()).guesses)
        .sum();
    assert!(guesses >= 35 * 4000, "{guesses}");

    let pattern = |it: &Puzzle| class(it.digits()).digits().map(|digit| digit != 0);
    assert!(BTreeSet::from_iter(puzzles.iter().map(pattern)).len() > 800);
    let measure = RateOptions::default().full(false).depth(true);
    for puzzle in puzzles.iter().step_by(10) {
        let grade = measure.rate(&(*puzzle).into(), &Limits::default()).unwrap();
        assert_eq!(
            (grade.rating().tenths(), grade.depth().unwrap().to_string()),
            (None, "2".into()),
            "{puzzle}"
        );
    }
}
