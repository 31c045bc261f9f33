//! Solvers that lie, in each way that a run must catch.

use crate::boards::*;
use sudoku_bench::{Benchmark, Puzzle, Search, Solver, Stop, Strategy};

const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

struct Scripted(fn(&Puzzle, &mut Search<'_>) -> Result<(), Stop>);

impl Solver for Scripted {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        self.0(puzzle, search)
    }
}

fn first_solution(puzzle: &Puzzle) -> sudoku_bench::Grid {
    Strategy::named("dlx")
        .unwrap()
        .solver()
        .solve(puzzle, &Default::default())
        .first
        .unwrap()
}

/// The liar's status and note for Escargot and for a puzzle with two solutions. Honest rivals stay unblamed.
fn verdicts(script: fn(&Puzzle, &mut Search<'_>) -> Result<(), Stop>) -> Vec<(String, String)> {
    let [alone, with_rival] = [None, Some("bitmask")].map(|rival| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows.csv");
        let liar = Strategy::new("liar", move || Scripted(script));
        let mut benchmark = Benchmark::new()
            .input(ESCARGOT)
            .input(TWO_SOLUTIONS)
            .strategy(liar);
        if let Some(name) = rival {
            benchmark = benchmark.strategy(Strategy::named(name).unwrap());
        }
        let summary = benchmark.run(&path).unwrap();
        let rows: Vec<_> = csv::Reader::from_path(path)
            .unwrap()
            .records()
            .map(Result::unwrap)
            .collect();
        let (lies, honest): (Vec<_>, Vec<_>) = rows.iter().partition(|row| &row[4] == "liar");
        assert!(
            honest
                .iter()
                .all(|row| ["unique", "multiple"].contains(&&row[6]))
        );
        assert_eq!(
            summary.faults(),
            lies.iter()
                .filter(|row| ["wrong", "crashed"].contains(&&row[6]))
                .count() as u64
        );
        lies.iter()
            .map(|row| (row[6].to_owned(), row[13].to_owned()))
            .collect::<Vec<_>>()
    });
    assert!(
        alone
            .iter()
            .map(|row| &row.0)
            .eq(with_rival.iter().map(|row| &row.0))
    );
    with_rival
}

#[test]
fn a_valid_grid_that_ignores_the_givens() {
    let rows = verdicts(|_, search| search.solution(|| ESCARGOT_SOLVED.parse().unwrap()));
    assert_eq!(rows[0].0, "unique");
    assert_eq!(
        rows[1],
        (
            "wrong".into(),
            "not a solution: r1c1 is 1, but the given is 3".into()
        )
    );
}

#[test]
fn a_grid_that_breaks_the_rules() {
    let rows = verdicts(|puzzle, search| {
        search.solution(|| puzzle.to_string().replace('.', "1").parse().unwrap())
    });
    assert!(
        rows.iter()
            .all(|(status, note)| status == "wrong" && note.contains("two 1s in")),
        "{rows:?}"
    );
}

#[test]
fn too_few_solutions() {
    let rows = verdicts(|puzzle, search| search.solution(|| first_solution(puzzle)));
    assert_eq!(rows[0].0, "unique");
    assert_eq!(
        rows[1],
        (
            "wrong".into(),
            "counts disagree: liar 1, bitmask 2; the referees count 2".into()
        )
    );
    assert!(
        verdicts(|_, _| Ok(()))
            .iter()
            .all(|(status, _)| status == "wrong")
    );
}

#[test]
fn one_solution_counted_twice() {
    let rows = verdicts(|puzzle, search| {
        (0..2).try_for_each(|_| search.solution(|| first_solution(puzzle)))
    });
    assert_eq!(rows[0].0, "wrong");
}

#[test]
fn a_panic_is_a_row_and_the_run_goes_on() {
    let rows = verdicts(|puzzle, search| {
        assert!(puzzle.clues() != 23, "no snails");
        Strategy::named("dlx")
            .unwrap()
            .solver()
            .search(puzzle, search)
    });
    assert_eq!(
        rows,
        [
            ("crashed".into(), "panicked: no snails".into()),
            ("multiple".into(), String::new())
        ]
    );
}
