//! The built-in strategies on every shape and on pencilmarks, and the generator on every shape.

use crate::boards::{random_board, rng};
use crate::rng::Rng;
use crate::shared;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use sudoku_bench::{
    AnyGrid, AnyPuzzle, AnySolver, End, Error, Generator, Kind, Limits, Method, Pencilmarks, Shape,
    SimdLevel, Strategy, Symmetry,
};

fn every_shape() -> impl Iterator<Item = Shape> {
    let boxes = (1..=25).flat_map(|rows| (1..=25).map(move |columns| (rows, columns)));
    boxes.filter_map(|(rows, columns)| Shape::new(rows, columns).ok())
}

fn solver(name: &str) -> Box<dyn AnySolver> {
    Strategy::named(name).unwrap().any_solver().unwrap()
}

fn every_solver() -> Vec<(Strategy, Box<dyn AnySolver>)> {
    let with_solver = |strategy: Strategy| (strategy.clone(), strategy.any_solver().unwrap());
    Strategy::all().into_iter().map(with_solver).collect()
}

fn puzzle(shape: Shape, digits: &[u8]) -> Option<AnyPuzzle> {
    AnyPuzzle::new(AnyGrid::from_digits(shape, digits)?).ok()
}

fn empty(shape: &str) -> AnyPuzzle {
    let shape: Shape = shape.parse().unwrap();
    puzzle(shape, &vec![0; shape.cells()]).unwrap()
}

fn all_solutions() -> Limits {
    Limits::default().solutions(u64::MAX)
}

/// Owes nothing to the library's own check.
fn obeys_rules(solution: &AnyGrid, puzzle: &AnyGrid) -> bool {
    let (shape, side) = (puzzle.shape(), puzzle.side());
    let mut seen = HashSet::new();
    solution.shape() == shape
        && solution.digits().iter().enumerate().all(|(cell, &digit)| {
            let (row, column) = (cell / side, cell % side);
            let block = row / shape.box_rows() * side + column / shape.box_columns();
            digit != 0
                && puzzle.candidates(cell) & (1 << (digit - 1)) != 0
                && seen.insert(("row", row, digit))
                && seen.insert(("column", column, digit))
                && seen.insert(("box", block, digit))
        })
}

/// Part of a patterned solution, at times with a stray digit: no, one or many solutions.
fn random_puzzle(shape: Shape, rng: &mut Rng) -> AnyPuzzle {
    let side = shape.side();
    let blanks_in_100 = 10 + rng.index(15) + 250 / side;
    let mut digits = vec![0; shape.cells()];
    for (cell, digit) in digits.iter_mut().enumerate() {
        let row = cell / side;
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        if rng.index(100) >= blanks_in_100 {
            *digit = ((shift + cell % side) % side + 1) as u8;
        }
    }
    let plain = puzzle(shape, &digits).unwrap();
    for _ in 0..rng.index(2) * 200 {
        let mut changed = digits.clone();
        changed[rng.index(shape.cells())] = 1 + rng.index(side) as u8;
        if let Some(changed) = puzzle(shape, &changed).filter(|changed| *changed != plain) {
            return changed;
        }
    }
    plain
}

/// A board's candidates, less a few: at times a cell's last.
fn random_pencilmarks(rng: &mut Rng) -> AnyPuzzle {
    let board = random_board(rng);
    let mut candidates = *Pencilmarks::from(&*board).candidates();
    for _ in 0..rng.index(12) {
        candidates[rng.index(81)] &= !(1 << rng.index(9));
    }
    let marks = Pencilmarks::from_candidates(candidates).unwrap();
    AnyPuzzle::new(marks.into()).unwrap()
}

/// Returns the count that all agree on. Only the two weak strategies may give up.
fn agreed_count(puzzle: &AnyPuzzle, solvers: &mut [(Strategy, Box<dyn AnySolver>)]) -> u64 {
    let limits = Limits::default().solutions(20).max_guesses(20_000);
    let mut counts = HashSet::new();
    for (strategy, solver) in solvers {
        let mut found = HashSet::new();
        let outcome = solver.enumerate(puzzle, &limits, &mut |grid| {
            assert!(obeys_rules(grid, puzzle), "{strategy:?} {puzzle:?}");
            assert!(found.insert(grid.clone()), "{strategy:?} {puzzle:?}");
        });
        if outcome.end == End::GaveUp {
            let is_weak = ["naive", "bitmask"].contains(&strategy.name());
            assert!(is_weak, "{strategy:?} {puzzle:?}");
        } else {
            counts.insert(outcome.solutions);
        }
    }
    assert_eq!(counts.len(), 1, "{puzzle:?}: {counts:?}");
    counts.into_iter().next().unwrap()
}

#[test]
fn the_strategies_agree_on_every_shape() {
    let (mut solvers, mut rng) = (every_solver(), rng(1));
    let mut counts = HashSet::new();
    for shape in every_shape() {
        for _ in 0..3 {
            let puzzle = random_puzzle(shape, &mut rng);
            counts.insert(agreed_count(&puzzle, &mut solvers));
        }
    }
    assert!(counts.is_superset(&[0, 1, 2, 20].into()), "{counts:?}");
}

#[test]
fn the_strategies_agree_on_pencilmarks() {
    let (mut solvers, mut rng) = (every_solver(), rng(2));
    let counts: HashSet<_> = (0..150)
        .map(|_| agreed_count(&random_pencilmarks(&mut rng), &mut solvers))
        .collect();
    assert!(counts.is_superset(&[0, 1, 2, 20].into()), "{counts:?}");
}

#[test]
fn a_cell_without_candidates_leaves_no_solution() {
    let mut candidates = [0x1ff; 81];
    candidates[80] = 0;
    let marks = Pencilmarks::from_candidates(candidates).unwrap();
    let puzzle = AnyPuzzle::new(marks.into()).unwrap();
    for (strategy, mut solver) in every_solver() {
        let outcome = solver.solve(&puzzle, &Limits::default().max_guesses(0));
        let found = (outcome.solutions, outcome.end);
        assert_eq!(found, (0, End::Exhausted), "{strategy:?}");
    }
}

#[test]
fn empty_boards_have_their_known_counts() {
    // Boxes that are whole lines leave a Latin square.
    for (shape, count) in [("2x2", 288), ("1x4", 576), ("4x1", 576)] {
        for (strategy, mut solver) in every_solver() {
            let outcome = solver.solve(&empty(shape), &all_solutions());
            assert_eq!(outcome.solutions, count, "{strategy:?} {shape}");
        }
    }
    // The 28,200,960 grids of side 6, less the 720 ways to name the digits of the first row.
    for shape in ["2x3", "3x2"] {
        let mut digits = [0; 36];
        digits[..6].copy_from_slice(&[1, 2, 3, 4, 5, 6]);
        let puzzle = puzzle(shape.parse().unwrap(), &digits).unwrap();
        for name in ["naive", "bitmask", "dlx", "simd"] {
            let outcome = solver(name).solve(&puzzle, &all_solutions());
            assert_eq!(outcome.solutions, 28_200_960 / 720, "{name} {shape}");
        }
    }
}

#[test]
fn an_outcome_depends_on_neither_the_level_nor_earlier_puzzles() {
    let mut rng = rng(3);
    let mut puzzles: Vec<_> = every_shape()
        .map(|shape| random_puzzle(shape, &mut rng))
        .collect();
    puzzles.extend(["4x4", "3x4", "5x5"].map(empty));
    let limits = Limits::default().solutions(10).max_guesses(1000);
    for strategy in Strategy::defaults() {
        let fresh = |puzzle| strategy.any_solver().unwrap().solve(puzzle, &limits);
        let expected: Vec<_> = puzzles.iter().map(fresh).collect();
        for level in SimdLevel::available() {
            let mut solver = strategy.clone().at_level(level).any_solver().unwrap();
            for (puzzle, expected) in puzzles.iter().zip(&expected).rev() {
                let outcome = solver.solve(puzzle, &limits);
                assert_eq!(outcome, *expected, "{strategy:?} {level} {puzzle:?}");
            }
        }
    }
}

#[test]
fn budgets_and_cancelling_end_a_search() {
    let budget = all_solutions().max_guesses(100);
    let timeout = all_solutions().timeout(Duration::from_millis(20));
    let cancelled = all_solutions().cancel_on(Arc::new(AtomicBool::new(true)));
    for puzzle in ["2x4", "4x4", "5x5"].map(empty) {
        for (strategy, mut solver) in every_solver() {
            let outcome = solver.solve(&puzzle, &budget);
            let found = (outcome.end, outcome.guesses);
            assert_eq!(found, (End::GaveUp, 100), "{strategy:?}");
            assert_eq!(solver.solve(&puzzle, &timeout).end, End::GaveUp);
            let outcome = solver.solve(&puzzle, &cancelled);
            assert_eq!(outcome.end, End::GaveUp, "{strategy:?}");
            assert!(outcome.guesses <= 256, "{strategy:?}");
        }
    }
}

#[test]
fn the_deepest_searches_fit_half_of_a_usual_stack() {
    let search = || {
        let limits = Limits::default().max_guesses(20_000);
        for (strategy, mut solver) in every_solver() {
            // Rows of a Latin square can always be completed, so even weak strategies get deep.
            for puzzle in ["5x5", "1x25"].map(empty) {
                let outcome = solver.solve(&puzzle, &limits);
                let is_simd = strategy.name().starts_with("simd");
                assert!(outcome.solutions == 2 || !is_simd, "{puzzle:?}");
            }
        }
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(search).unwrap().join().unwrap();
}

/// Up to two, by `dlx`, which has no part in making puzzles.
fn count(dlx: &mut dyn AnySolver, shape: Shape, digits: &[u8]) -> u64 {
    let puzzle = puzzle(shape, digits).unwrap();
    dlx.solve(&puzzle, &Limits::default()).solutions
}

#[test]
fn generated_puzzles_are_unique_and_minimal_under_their_symmetry() {
    let mut dlx = solver("dlx");
    for shape in every_shape().filter(|shape| shape.side() <= 10) {
        let (side, cells) = (shape.side(), shape.cells());
        let twins: [(_, &dyn Fn(usize) -> usize); 4] = [
            (Symmetry::None, &|i| i),
            (Symmetry::Rotational, &|i| cells - 1 - i),
            (Symmetry::Mirror, &|i| i - i % side + side - 1 - i % side),
            (Symmetry::Diagonal, &|i| i % side * side + i / side),
        ];
        for (symmetry, twin) in twins {
            let made = &Generator::new(5)
                .symmetry(symmetry)
                .take_of(shape, 1)
                .unwrap()[0];
            let digits = made.puzzle().digits();
            assert!(obeys_rules(made.solution().unwrap(), made.puzzle()));
            assert_eq!(count(&mut *dlx, shape, digits), 1, "{made:?}");
            for cell in (0..cells).filter(|&cell| digits[cell] != 0) {
                assert_ne!(digits[twin(cell)], 0, "{made:?}");
                let mut fewer = digits.to_vec();
                fewer[cell] = 0;
                fewer[twin(cell)] = 0;
                assert_eq!(count(&mut *dlx, shape, &fewer), 2, "{made:?}");
            }
        }
    }
}

#[test]
fn every_shape_is_generated_by_each_method() {
    let mut dlx = solver("dlx");
    for shape in every_shape() {
        let clues = shape.cells() * 3 / 4;
        let generator = Generator::new(6).threads(1);
        for generator in [
            generator.clone().clues(clues),
            generator.method(Method::StrikeOut),
        ] {
            let made = &generator.take_of(shape, 1).unwrap()[0];
            assert!(obeys_rules(made.solution().unwrap(), made.puzzle()));
            assert!(made.puzzle().clues() <= clues, "{made:?}");
            assert_eq!(count(&mut *dlx, shape, made.puzzle().digits()), 1);
        }
    }
}

#[test]
fn every_kind_is_generated_on_other_shapes() {
    let mut dlx = solver("dlx");
    for shape in ["2x2", "1x5", "3x2", "3x4"] {
        let shape = shape.parse().unwrap();
        for (kind, solutions) in [(Kind::Unsolvable, 0), (Kind::Multiple, 2)] {
            for made in Generator::new(8).kind(kind).take_of(shape, 4).unwrap() {
                assert_eq!(count(&mut *dlx, shape, made.puzzle().digits()), solutions);
                assert_eq!(made.solution().is_some(), solutions > 0);
            }
        }
    }
}

#[test]
fn every_full_4x4_grid_can_be_generated() {
    let full = Generator::new(9).clues(16);
    let shape = "2x2".parse().unwrap();
    assert_eq!(full.take_of(shape, 288).unwrap().len(), 288);
    let beyond = full.take_of(shape, 289);
    assert!(matches!(beyond, Err(Error::OutOfReach { made: 288, .. })));
}

#[test]
fn a_puzzle_that_ran_out_of_guesses_is_unique_and_the_same_at_every_level() {
    let shape = "4x5".parse().unwrap();
    let at = |level| Generator::new(10).simd_level(level).take_of(shape, 1);
    let best = at(SimdLevel::best()).unwrap();
    assert!(best[0].ran_out_of_guesses());
    let outcome = solver("sat").solve(best[0].puzzle(), &Limits::default());
    assert_eq!(
        (outcome.solutions, outcome.first.as_ref()),
        (1, best[0].solution())
    );
    assert_eq!(at(SimdLevel::available()[0]).unwrap(), best);
}

#[test]
fn the_first_bundled_16x16_puzzle_is_unique_and_minimal() {
    let mut dlx = solver("dlx");
    let line = include_str!("../../datasets/sixteen.txt").lines().next();
    let grid: AnyGrid = line.unwrap().parse().unwrap();
    assert_eq!(count(&mut *dlx, grid.shape(), grid.digits()), 1);
    for cell in (0..256).filter(|&cell| grid.digits()[cell] != 0).step_by(8) {
        let mut fewer = grid.digits().to_vec();
        fewer[cell] = 0;
        assert_eq!(count(&mut *dlx, grid.shape(), &fewer), 2);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_strategy_that_finishes_gives_the_known_count() {
    let mut solvers = every_solver();
    for file in ["sizes", "pencilmarks"] {
        let answers = shared::lines_of(&format!("answers/{file}.txt"));
        assert!(answers.len() > 40);
        for answer in answers {
            let (grid, count) = answer.split_once(':').unwrap();
            let count: u64 = count.parse().unwrap();
            let Ok(puzzle) = AnyPuzzle::new(grid.parse().unwrap()) else {
                assert_eq!(count, 0);
                continue;
            };
            for (strategy, solver) in &mut solvers {
                let is_weak = ["naive", "bitmask"].contains(&strategy.name());
                let budget = if is_weak { 300_000 } else { u64::MAX };
                let outcome = solver.solve(&puzzle, &all_solutions().max_guesses(budget));
                if outcome.end == End::GaveUp {
                    assert!(outcome.solutions <= count, "{strategy:?} {grid}");
                } else {
                    assert_eq!(outcome.solutions, count, "{strategy:?} {grid}");
                }
                assert!(
                    outcome
                        .first
                        .is_none_or(|first| obeys_rules(&first, &puzzle))
                );
            }
        }
    }
}

/// The first `width` boxes of the top row are blank. Givens below them leave those cells one digit
/// too few, and none of them is in the top row's other boxes.
fn pigeonholes(side: usize, width: usize, rng: &mut Rng) -> AnyPuzzle {
    let box_side = side.isqrt();
    let holes = width * box_side;
    let mut digits = vec![0; side * side];
    for left in 0..width {
        let mut places: Vec<_> = (box_side..side).collect();
        for digit in holes..=side {
            // Each box has the digit in a row of its own.
            let row = 1 + (left + digit) % (box_side - 1);
            let in_row: Vec<_> = (0..places.len())
                .filter(|&it| places[it] / box_side == row)
                .collect();
            let place = places.remove(in_row[rng.index(in_row.len())]);
            digits[row * side + left * box_side + place % box_side] = digit as u8;
        }
    }
    puzzle(Shape::new(box_side, box_side).unwrap(), &digits).unwrap()
}

#[test]
fn pigeonholes_are_refuted_without_trying_every_order() {
    let limits = Limits::default().max_guesses(20_000);
    let mut rng = Rng::new(1);
    for (side, width) in [(16, 2), (16, 3), (25, 2), (25, 3), (25, 4)].repeat(3) {
        let board = pigeonholes(side, width, &mut rng);
        let outcome = solver("simd").solve(&board, &limits);
        assert_eq!(
            (outcome.solutions, outcome.end),
            (0, End::Exhausted),
            "{}",
            *board
        );
    }
}
