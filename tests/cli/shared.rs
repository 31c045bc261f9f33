//! Files that are not ours to ship. `.ci/run` runs these: `cargo test -- --ignored`.

use crate::support::*;

fn check(file: &str) -> Ran {
    Folder::new().run_with(&["check", &shared_path(file), "--out", "-"], "")
}

#[test]
#[ignore = "needs ../shared"]
fn sample_inputs_yield_their_stated_records() {
    let expected = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/inputs/expected.tsv"
    ))
    .unwrap();
    assert!(expected.lines().count() > 30);
    for (file, records) in expected
        .lines()
        .skip(1)
        .map(|line| line.split_once('\t').unwrap())
    {
        let shown = |row: &Row| {
            if row["status"] == "unique" {
                row["puzzle"].clone()
            } else {
                row["status"].clone()
            }
        };
        assert_eq!(
            rows(&check(&format!("inputs/{file}")).out)
                .iter()
                .map(shown)
                .collect::<Vec<_>>()
                .join(" "),
            records,
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn public_files_and_corpora_yield_their_stated_records() {
    let counts = [
        ("inputs/public/p096_sudoku.txt", 50),
        ("inputs/public/plb_sudoku.txt", 20),
        ("inputs/public/snow2005.sdm", 100),
        ("inputs/public/easy.opensudoku", 100),
        ("inputs/public/qqwing_compact.txt", 3),
        ("inputs/public/qqwing_csv_stats.csv", 3),
        ("inputs/public/qqwing_readable.txt", 3),
        ("inputs/public/kaggle_3m_2rows.csv", 2),
        ("inputs/public/sudoku_extreme_1row.csv", 1),
        ("inputs/public/simple_sudoku.ss", 1),
        ("inputs/public/sudocue_doc_example.sdk", 1),
        ("inputs/public/sudocue_doc_example.sdx", 1),
        ("inputs/public/pencilmark729.txt", 3),
        ("inputs/public/16x16.txt", 3),
        ("corpora/kaggle-easy.csv", 9_999),
        ("corpora/minimal-rated.txt", 10_000),
        ("corpora/exchange-diabolical.txt", 39_719),
        ("corpora/17-clue.txt", 49_158),
        ("corpora/top1465.txt", 1_465),
        ("corpora/hardest-11plus.txt", 48_766),
        ("corpora/hardest-1106.txt", 375),
        ("corpora/serg-multiple.txt", 10_000),
    ];
    for (file, count) in counts {
        let status = if file.contains("multiple") {
            "multiple"
        } else {
            "unique"
        };
        assert!(
            column(&check(file).out, "status") == vec![status; count],
            "{file}"
        );
    }
    let mangled = check("inputs/public/excel_mangled.csv")
        .exits(1)
        .says("a spreadsheet turned this into a number");
    assert!(
        column(&mangled.out, "status")
            .iter()
            .all(|status| status == "malformed")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn ratings_agree_with_sudoku_explainer() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/corpora/minimal-rated.txt"
    );
    let ours = column(
        &Folder::new()
            .run_with(&["rate", path, "--out", "-"], "")
            .exits(0)
            .out,
        "rating",
    );
    let published = std::fs::read_to_string(path).unwrap();
    let published: Vec<_> = published.lines().map(|line| &line[82..]).collect();
    assert_eq!((ours.len(), published.len()), (10_000, 10_000));
    for (line, (ours, published)) in (1..).zip(ours.iter().zip(published)) {
        assert_eq!(ours, published, "line {line}");
    }
}

fn shared_path(file: &str) -> String {
    format!("{}/../shared/{file}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
#[ignore = "needs ../shared"]
fn large_counts_are_the_known_ones() {
    let text = std::fs::read_to_string(shared_path("answers/large-counts.txt")).unwrap();
    let known = text
        .lines()
        .skip(1)
        .map(|line| line.split_once(':').unwrap());
    let (boards, counts): (Vec<_>, Vec<_>) = known.take(21).unzip();
    let ran = Folder::new().pipe("check - --limit all --out -", boards.join("\n"));
    assert_eq!(column(&ran.out, "solutions"), counts);
}

#[test]
#[ignore = "needs ../shared"]
fn most_hard_large_boards_are_solved_within_a_budget_of_guesses() {
    let path = shared_path("corpora/twentyfive-hard.txt");
    let ran = Folder::new().run_with(
        &["solve", &path, "--limit", "1", "--max-guesses", "100000"],
        "",
    );
    assert_eq!(
        ran.out.lines().filter(|line| line.len() == 625).count(),
        5,
        "{ran:#?}"
    );
    let refuted = check("inputs/records/pigeonholes.txt");
    assert_eq!(column(&refuted.out, "status"), ["unsolvable"]);
}
