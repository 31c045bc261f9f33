//! The canonical form, against its definition.

use crate::rng::Rng;
use crate::shared;
use sudoku_bench::{Grid, input};

const SOLVED: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";
/// Has 54 symmetries.
const SHIFTED: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

/// From empty to full, with and without symmetries, and now and then with clashing digits.
fn random_grid(rng: &mut Rng) -> Grid {
    let solved: Grid = [SOLVED, SHIFTED][rng.index(2)].parse().unwrap();
    let kept = [rng.index(8), rng.index(82), 81][rng.index(3)];
    let mut digits = solved
        .digits()
        .map(|digit| if rng.index(81) < kept { digit } else { 0 });
    if rng.index(10) == 0 {
        digits[rng.index(81)] = 1 + rng.index(9) as u8;
    }
    Grid::from_digits(digits).unwrap()
}

/// The 1,296 orders of nine lines that keep each three together.
fn line_orders() -> Vec<[usize; 9]> {
    const ORDERS: [[usize; 3]; 6] = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let order = |number: usize| {
        let [groups, within @ ..] = [1, 6, 36, 216].map(|place| ORDERS[number / place % 6]);
        std::array::from_fn(|line| groups[line / 3] * 3 + within[line / 3][line % 3])
    };
    (0..1296).map(order).collect()
}

/// The least of all 3,359,232 arrangements, and how many give it.
fn by_brute_force(grid: &Grid) -> (Grid, u32) {
    let orders = line_orders();
    let (mut least, mut count) = ([10; 81], 0);
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'columns: for columns in &orders {
                let (mut labels, mut given, mut is_less) = ([0; 10], 0, false);
                for (cell, least) in least.iter_mut().enumerate() {
                    let digit =
                        grid.digits()[rows[cell / 9] * row_step + columns[cell % 9] * column_step];
                    let label = &mut labels[usize::from(digit)];
                    if digit != 0 && *label == 0 {
                        given += 1;
                        *label = given;
                    }
                    if !is_less && *label > *least {
                        continue 'columns;
                    }
                    is_less |= *label < *least;
                    *least = *label;
                }
                count = if is_less { 1 } else { count + 1 };
            }
        }
    }
    (Grid::from_digits(least).unwrap(), count)
}

#[test]
fn the_form_is_the_least_of_all_arrangements() {
    let mut rng = Rng::new(17);
    let repeats = format!("1.1..1.2.2{}", ".".repeat(71));
    let chosen = [SHIFTED, &repeats].map(|text| text.parse().unwrap());
    for grid in chosen
        .into_iter()
        .chain((0..6).map(|_| random_grid(&mut rng)))
    {
        let form = grid.canonical();
        assert_eq!(
            (*form.grid(), form.symmetries()),
            by_brute_force(&grid),
            "{grid}"
        );
    }
    assert_eq!(Grid::EMPTY.canonical().symmetries(), 3_359_232);
}

#[test]
fn equal_rows_and_columns_count_as_symmetries() {
    let mut rng = Rng::new(5);
    let mut grids = vec!["123456789".repeat(9).parse().unwrap()];
    for _ in 0..8 {
        // Few kinds of rows and of columns, of which the first is blank.
        let mut kinds = || std::array::from_fn::<_, 9, _>(|_| rng.index(3));
        let (rows, columns) = (kinds(), kinds());
        let digits = std::array::from_fn(|cell| (rows[cell / 9] * columns[cell % 9]) as u8);
        grids.push(Grid::from_digits(digits).unwrap());
    }
    for grid in grids {
        let form = grid.canonical();
        assert_eq!(
            (*form.grid(), form.symmetries()),
            by_brute_force(&grid),
            "{grid}"
        );
    }
}

#[test]
fn every_shuffle_of_a_grid_has_the_same_form() {
    let mut rng = Rng::new(1);
    for case in 0..400 {
        let grid = random_grid(&mut rng);
        let form = grid.canonical();
        for other in [grid.shuffled(case), grid.shuffled(!case), *form.grid()] {
            let its_form = other.canonical();
            assert_eq!(its_form.grid(), form.grid(), "{grid}");
            assert_eq!(its_form.symmetries(), form.symmetries(), "{grid}");
        }
    }
}

#[test]
fn a_solution_moves_with_its_puzzle() {
    let solved: Grid = SOLVED.parse().unwrap();
    let without_nines = solved.digits().map(|digit| digit % 9);
    let escargot = input::open("escargot")
        .unwrap()
        .puzzles()
        .next()
        .unwrap()
        .unwrap();
    for puzzle in [
        Grid::from_digits(without_nines).unwrap(),
        *escargot,
        Grid::EMPTY,
    ] {
        let form = puzzle.canonical();
        assert!(form.apply(&solved).solves(form.grid()), "{puzzle}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_known_forms_are_found() {
    let answers = shared::lines_of("answers/canonical.txt");
    assert!(answers.len() > 100);
    for line in answers {
        let form = line[..81].parse::<Grid>().unwrap().canonical();
        assert_eq!(format!("{} {}", form.grid(), form.symmetries()), line[82..]);
    }
}
