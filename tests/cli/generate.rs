use crate::support::*;
use std::collections::BTreeSet;
use sudoku_bench::{Grid, Limits, Puzzle, Strategy};

/// By `dlx`, which has no part in making puzzles. Clashing givens fail the test.
fn count(digits: [u8; 81]) -> u64 {
    let puzzle = Puzzle::new(Grid::from_digits(digits).unwrap()).unwrap();
    Strategy::named("dlx")
        .unwrap()
        .solver()
        .solve(&puzzle, &Limits::default())
        .solutions
}

fn generate(count: usize, flags: &str) -> Vec<[u8; 81]> {
    let ran = Folder::new()
        .run(format!("generate --seed 7 --count {count} {flags}").trim())
        .exits(0);
    let puzzles: Vec<_> = ran
        .out
        .lines()
        .map(|line| *line.parse::<Grid>().unwrap().digits())
        .collect();
    assert_eq!(
        (puzzles.len(), puzzles.iter().collect::<BTreeSet<_>>().len()),
        (count, count)
    );
    puzzles
}

fn clues(digits: &[u8; 81]) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| digits[cell] != 0)
}

fn text(puzzles: &[[u8; 81]]) -> String {
    puzzles
        .iter()
        .map(|&digits| format!("{}\n", Grid::from_digits(digits).unwrap()))
        .collect()
}

#[test]
fn puzzles_are_unique_and_minimal_under_their_symmetry() {
    let twins: [fn(usize) -> usize; 4] = [
        |i| i,
        |i| 80 - i,
        |i| i - i % 9 + 8 - i % 9,
        |i| i % 9 * 9 + i / 9,
    ];
    for (name, twin) in ["none", "rotational", "mirror", "diagonal"]
        .into_iter()
        .zip(twins)
    {
        for digits in generate(15, &format!("--symmetry {name}")) {
            assert_eq!(count(digits), 1);
            for cell in clues(&digits) {
                assert_ne!(digits[twin(cell)], 0, "{name}");
                assert_eq!(
                    count(std::array::from_fn(|i| if i == cell || i == twin(cell) {
                        0
                    } else {
                        digits[i]
                    })),
                    2
                );
            }
        }
    }
}

#[test]
fn a_seed_gives_the_bundled_set_at_any_thread_count_and_level() {
    for (threads, level) in sudoku_bench::SimdLevel::available().into_iter().enumerate() {
        let line = format!(
            "generate --count 300 --seed 1 --threads {} --simd {level}",
            threads + 1
        );
        assert_eq!(Folder::new().run(&line).exits(0).out, STARTER);
    }
    let folder = Folder::new();
    let ran = folder.run("generate --count 3").exits(0);
    assert_eq!(
        folder
            .run(&format!(
                "generate --count 3 --seed {}",
                ran.err.trim().strip_prefix("seed: ").unwrap()
            ))
            .out,
        ran.out
    );
}

#[test]
fn every_kind_has_its_count_and_its_clues() {
    let cases = [
        ("", 21, 1),
        ("", 40, 1),
        ("--method strike-out", 45, 1),
        ("--symmetry mirror", 26, 1),
        ("--kind multiple", 12, 2),
        ("--kind unsolvable", 30, 0),
    ];
    for (flags, wanted, solutions) in cases {
        for digits in generate(4, &format!("--clues {wanted} {flags}")) {
            assert_eq!(
                (clues(&digits).count(), count(digits)),
                (wanted, solutions),
                "{flags}"
            );
        }
    }
    assert!(
        generate(30, "--kind multiple")
            .into_iter()
            .all(|digits| count(digits) == 2)
    );
    assert!(
        generate(30, "--kind unsolvable")
            .into_iter()
            .all(|digits| count(digits) == 0)
    );
}

#[test]
fn ratings_are_as_asked_and_strike_out_needs_only_singles() {
    let ratings = |flags: &str| {
        column(
            &Folder::new()
                .pipe("rate - --quick --out -", text(&generate(10, flags)))
                .exits(0)
                .out,
            "rating",
        )
    };
    assert_eq!(ratings("--difficulty 4.2"), ["4.2"; 10]);
    assert_eq!(ratings("--difficulty expert"), [">4.4"; 10]);
    assert!(
        ratings("--difficulty medium")
            .iter()
            .all(|rating| ("1.7"..="2.5").contains(&&**rating))
    );
    assert!(
        ratings("--method strike-out")
            .iter()
            .all(|rating| &**rating <= "2.3")
    );
}

#[test]
fn hard_puzzles_have_depth_two() {
    let lines: Vec<_> = generate(3, "--kind hard")
        .iter()
        .map(|it| Grid::from_digits(*it).unwrap().to_string())
        .collect();
    let measured = Folder::new()
        .pipe("rate - --quick --depth --out -", lines.join("\n"))
        .exits(0);
    assert_eq!(column(&measured.out, "depth"), ["2"; 3]);
    assert_eq!(column(&measured.out, "rating"), [">4.4"; 3]);
}

#[test]
fn clues_take_a_range_and_reach_eighteen() {
    let clues = |puzzle: &[u8; 81]| puzzle.iter().filter(|&&digit| digit != 0).count();
    assert_eq!(
        BTreeSet::from_iter(generate(60, "--clues 23-26").iter().map(clues)),
        (23..=26).collect()
    );
    let sparse = generate(1, "--clues 18")[0];
    assert_eq!((clues(&sparse), count(sparse)), (18, 1));
}

#[test]
fn a_pattern_comes_from_a_puzzle_or_a_drawn_mask() {
    let drawn = |mark: &str, blank: &str| {
        let signs: Vec<_> = ESCARGOT
            .chars()
            .map(|it| if it == '.' { blank } else { mark })
            .collect();
        signs
            .chunks(9)
            .map(|row| format!("| {} |\r\n", row.join(" ")))
            .collect::<String>()
    };
    let folder = Folder::new();
    let made = folder
        .run("generate --pattern escargot --seed 1 --count 3")
        .exits(0)
        .out;
    for line in made.lines() {
        assert!(
            line.chars()
                .zip(ESCARGOT.chars())
                .all(|(a, b)| (a == '.') == (b == '.'))
        );
        assert_eq!(count(*line.parse::<Grid>().unwrap().digits()), 1);
    }
    for (mark, blank) in [("x", "."), ("#", "."), ("*", "-"), ("1", "0"), ("X", "_")] {
        assert_eq!(
            folder
                .pipe(
                    "generate --pattern - --seed 1 --count 3",
                    drawn(mark, blank)
                )
                .out,
            made,
            "{mark}"
        );
    }
    let hollow = format!("{}{}", ".".repeat(18), "x".repeat(63));
    folder
        .pipe("generate --pattern -", hollow)
        .exits(2)
        .says("two blank rows");
    folder
        .run("generate --pattern escargot --clues 30")
        .exits(2)
        .says("takes no");
}

#[test]
fn a_difficulty_above_the_quick_ratings_is_met_on_the_whole_scale() {
    for (flags, wanted) in [
        ("7.0-8.5", 7.0..=8.5),
        ("4.5", 4.5..=4.5),
        (">8.2", 8.3..=12.0),
    ] {
        let puzzles = text(&generate(5, &format!("--difficulty {flags}")));
        let rated = Folder::new()
            .pipe("rate - --full --out -", puzzles)
            .exits(0);
        let ratings = column(&rated.out, "rating");
        let is_wanted = |rating: &String| wanted.contains(&rating.parse::<f64>().unwrap());
        assert!(
            ratings.len() == 5 && ratings.iter().all(is_wanted),
            "{ratings:?}"
        );
    }
}

#[test]
fn what_cannot_be_made_is_an_error_and_never_another_puzzle() {
    let cases = [
        ("--clues 16", "fewer than 17"),
        ("--difficulty 2.1", "the ratings are 1.0"),
        ("--difficulty 1.9", "the ratings are 1.0"),
        ("--difficulty 10.0-11.0", "8.2 to 9.3; `search` finds"),
        ("--difficulty 8.5-7.0", "never"),
        ("--difficulty 1.0", "at least 60 clues"),
        ("--difficulty 2.6 --method strike-out", "above 2.3"),
        (
            "--clues 80 --difficulty medium --method strike-out",
            "found no puzzle of 80 clues",
        ),
        ("--kind hard --clues 30", "takes no"),
        ("--kind unsolvable --with-solutions", "no solutions"),
    ];
    for (flags, words) in cases {
        assert_eq!(
            Folder::new()
                .run(&format!("generate {flags}"))
                .exits(2)
                .says(words)
                .out,
            ""
        );
    }
    let ran = Folder::new()
        .run("generate --kind multiple --clues 0 --count 2")
        .exits(2)
        .says("no further");
    assert_eq!(ran.out.trim(), EMPTY);
    // There are only 729 boards with one clue, so many repeats must be made up for.
    let flags = "--kind multiple --clues 1 --threads";
    assert_eq!(
        generate(600, &format!("{flags} 1")),
        generate(600, &format!("{flags} 3"))
    );
}

#[test]
fn every_layout_reads_back() {
    let folder = Folder::new();
    for format in ["lines", "csv", "grids"] {
        let made = folder
            .run(&format!(
                "generate --seed 1 --count 5 --with-solutions --format {format}"
            ))
            .exits(0)
            .out;
        let ran = folder.pipe("check - --out -", made).exits(0);
        assert!(
            column(&ran.out, "puzzle")
                .iter()
                .eq(STARTER.lines().take(5))
        );
        assert_eq!(
            ran.err.contains("5 stored solutions checked"),
            format != "grids"
        );
    }
}

#[test]
fn a_seed_gives_the_bundled_16x16_set_at_any_thread_count_and_level() {
    let bundled = include_str!("../../datasets/sixteen.txt");
    for (threads, level) in sudoku_bench::SimdLevel::available().into_iter().enumerate() {
        let threads = threads + 1;
        let line =
            format!("generate --size 16 --count 3 --seed 7 --threads {threads} --simd {level}");
        let ran = Folder::new().run(&line).exits(0);
        assert!(ran.out.lines().eq(bundled.lines().take(3)), "{level}");
        assert_eq!(ran.err, "");
    }
}

#[test]
fn a_puzzle_beyond_16x16_is_said_not_to_be_minimal() {
    let ran = Folder::new()
        .run("generate --size 25 --seed 1")
        .exits(0)
        .says("1 puzzle is unique but not minimal")
        .says("100 guesses");
    assert_eq!(ran.out.trim().len(), 625);
}

#[test]
fn other_shapes_are_written_in_every_layout() {
    let made = |flags: &str| {
        let line = format!("generate --box 3x2 --size 6 --seed 1 --with-solutions {flags}");
        Folder::new().run(line.trim()).exits(0).out
    };
    let line = made("");
    assert_eq!(line.len(), 2 * 37);
    assert_eq!(
        made("--format csv"),
        format!("puzzle,solution\n{}", line.replace(' ', ","))
    );
    let cells = |text: &str| text.replace(|sign: char| !".123456".contains(sign), "");
    assert_eq!(cells(&made("--format grids")), cells(&line));
}

#[test]
fn what_another_shape_cannot_have_is_refused() {
    let cases = [
        ("--size 16 --difficulty easy", "only 9x9"),
        ("--box 1x9 --difficulty easy", "3x3 boxes"),
        ("--size 6 --kind hard", "only made at 9x9"),
        ("--size 15", "--box 3x5"),
        ("--size 26", "4..=25"),
        ("--box 6x6", "4 to 25"),
        ("--size 8 --box 2x3", "side 6, but --size is 8"),
        ("--size 4 --clues 17", "only 16 cells"),
        ("--clues 82", "only 81 cells"),
        ("--size 16 --clues 14", "fewer than 15"),
        ("--size 6 --clues 15 --symmetry mirror", "even number"),
        ("--size 4 --clues 3", "found no puzzle of 3 clues"),
    ];
    for (flags, words) in cases {
        let ran = Folder::new().run(&format!("generate {flags}")).exits(2);
        assert_eq!(ran.says(words).out, "");
    }
}

#[test]
fn a_range_of_difficulty_goes_past_the_quick_ratings() {
    let folder = Folder::new();
    for (difficulty, range) in [
        ("3.0-9.0", 3.0..=9.0),
        ("<7.0", 0.0..=6.9),
        (">=4.5", 4.5..=12.0),
    ] {
        let puzzles = folder.run(&format!(
            "generate --count 40 --seed 1 --difficulty {difficulty}"
        ));
        let rated = folder.pipe("rate - --out -", puzzles.exits(0).out).out;
        let ratings: Vec<f64> = column(&rated, "rating")
            .iter()
            .map(|it| it.parse().unwrap())
            .collect();
        assert!(ratings.iter().all(|it| range.contains(it)) && ratings.iter().any(|&it| it > 4.4));
    }
}
