//! Full ratings. Those that are compared with published ones need `../shared`.

use crate::boards::ESCARGOT_SOLVED;
use crate::hint_proofs::check_path;
use crate::shared;
use std::time::Duration;
use sudoku_bench::input::Input;
use sudoku_bench::{Collection, Grade, HintOptions, Limits, Puzzle, RateOptions, Step, rate};

const MINIMAL: &str = include_str!("../../datasets/minimal.txt");

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn in_full(text: &str, limits: &Limits) -> Option<Grade> {
    RateOptions::default()
        .full(true)
        .rate(&puzzle(text).into(), limits)
}

#[test]
fn a_full_rating_is_the_quick_one_up_to_its_end() {
    let mut beyond = 0;
    for puzzle in MINIMAL.lines().take(300).map(puzzle) {
        let quick = RateOptions::default()
            .full(false)
            .rate(&puzzle.into(), &Limits::default())
            .unwrap();
        let full = rate(&puzzle).unwrap();
        assert_eq!(quick.ep(), None);
        if quick.rating().is_exact() {
            assert_eq!(
                (full.rating(), full.technique()),
                (quick.rating(), quick.technique())
            );
        } else {
            assert!(full.rating().tenths().unwrap() > 44);
            beyond += 1;
        }
    }
    assert!(beyond > 50);
}

#[test]
fn the_three_ratings_are_those_of_the_path_that_hints_show() {
    for puzzle in MINIMAL.lines().take(100).map(puzzle) {
        let options = HintOptions::default().whole_path(true);
        let path = options.hint(&(*puzzle).into(), &Limits::default()).unwrap();
        let steps = path.steps();
        let first_digit = steps.iter().position(|step| step.placement().is_some());
        let hardest = |steps: &[Step]| steps.iter().map(Step::rating).max().unwrap().unwrap();
        let full = rate(&puzzle).unwrap();
        assert_eq!(full.rating(), hardest(steps));
        assert_eq!(full.ep().unwrap(), hardest(&steps[..=first_digit.unwrap()]));
        assert_eq!(full.ed().unwrap(), hardest(&steps[..1]));
    }
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    assert_eq!(rate(&puzzle(&".".repeat(81))), None);
    assert_eq!(
        in_full(&".".repeat(81), &Limits::default().solutions(1)),
        None
    );
    assert_eq!(
        rate(&puzzle(ESCARGOT_SOLVED)).unwrap().to_string(),
        "0.0/0.0/0.0"
    );
}

#[test]
fn a_rating_that_runs_out_of_time_is_a_bound() {
    let golden_nugget =
        ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....";
    let limits = Limits::default().timeout(Duration::from_millis(50));
    let bound = in_full(golden_nugget, &limits).unwrap();
    assert!(!bound.rating().is_exact() && bound.rating().least_tenths() >= 65);
    assert_eq!((bound.rating().tenths(), bound.technique()), (None, None));
}

/// Each puzzle of a corpus, with the ratings that follow it.
fn published(corpus: &str) -> Vec<(String, String)> {
    shared::lines_of(&format!("corpora/{corpus}"))
        .iter()
        .map(|line| (line[..81].into(), line[82..].into()))
        .collect()
}

fn rate_all(sample: &[(String, String)]) -> Vec<Grade> {
    let grids = sample.iter().map(|(puzzle, _)| puzzle.parse().unwrap());
    let collection = Collection::new([Input::from_grids("sample", grids)]).unwrap();
    let mut grades = Vec::new();
    let options = RateOptions::default().full(true);
    let keep = |_, grade: Option<Grade>| grades.push(grade.unwrap());
    collection.rate_with(&options, keep).unwrap();
    grades
}

#[test]
#[ignore = "needs ../shared"]
fn minimal_puzzles_get_their_published_ratings() {
    let sample: Vec<_> = published("minimal-rated.txt")
        .into_iter()
        .step_by(4)
        .collect();
    let grades = rate_all(&sample);
    assert_eq!(grades.len(), 2_500);
    for ((puzzle, rating), grade) in sample.iter().zip(grades) {
        assert_eq!(grade.rating().to_string(), *rating, "{puzzle}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn hard_puzzles_get_their_published_ratings_or_nearly() {
    let sample: Vec<_> = published("eleven-rated.txt")
        .into_iter()
        .step_by(100)
        .collect();
    let grades = rate_all(&sample);
    assert_eq!(grades.len(), 20);
    let mut exact = 0;
    for ((puzzle, ratings), grade) in sample.iter().zip(grades) {
        let er: u8 = ratings
            .split('/')
            .next()
            .unwrap()
            .replace('.', "")
            .parse()
            .unwrap();
        assert!(
            grade.rating().least_tenths().abs_diff(er) <= 1,
            "{puzzle} {grade}"
        );
        exact += usize::from(grade.to_string() == *ratings);
    }
    assert!(exact >= 17, "{exact}");
}

/// Some techniques are too rare to turn up in the project's own puzzles.
#[test]
#[ignore = "needs ../shared"]
fn the_rarest_steps_follow_from_what_they_show() {
    let is_rare = |rating: &str| {
        matches!(
            rating,
            "4.6" | "4.7" | "5.0" | "5.7" | "5.8" | "5.9" | "6.2" | "7.5"
        )
    };
    let minimal = published("minimal-rated.txt").into_iter();
    let rare = minimal.filter(|(_, rating)| is_rare(rating));
    let mut used: Vec<_> = rare.flat_map(|(puzzle, _)| check_path(&puzzle)).collect();
    used.extend(check_path(&published("eleven-rated.txt")[4].0));
    for technique in [
        "unique loop",
        "BUG",
        "aligned pair exclusion",
        "aligned triple exclusion",
        "nested multiple chains",
    ] {
        assert!(used.contains(&technique), "{technique}");
    }
}
