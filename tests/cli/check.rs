use crate::support::*;

fn collection() -> String {
    let wrong = SOLVED.replacen("62", "26", 1);
    format!(
        "Title\nname,puzzle,solution\n\"a, b\",{ESCARGOT},{SOLVED}\nc,{ESCARGOT},{wrong}\nd,{TWO},\ne,{CLASH},\nf,{NONE},\ng,123,\nh,{SOLVED},\n"
    )
}

#[test]
fn every_record_gets_one_verdict() {
    let ran = Folder::with("in.csv", collection())
        .run("check in.csv --out -")
        .exits(1);
    assert!(
        ran.out
            .starts_with("dataset,line,puzzle,status,solutions,note\n")
    );
    assert_eq!(
        column(&ran.out, "status"),
        [
            "unique",
            "wrong",
            "multiple",
            "conflict",
            "unsolvable",
            "malformed",
            "unique"
        ]
    );
    let notes = column(&ran.out, "note");
    assert!(
        notes[1].starts_with("stored solution: two ") && notes[3].contains("r1c1 and r1c2"),
        "{notes:?}"
    );
    let shown: Vec<sudoku_bench::Grid> = notes[2]
        .split(' ')
        .filter_map(|word| word.parse().ok())
        .collect();
    assert!(
        shown.len() == 2
            && shown[0] != shown[1]
            && shown.iter().all(|grid| grid.solves(&TWO.parse().unwrap()))
    );
    ran.says("in.csv: 7 records, CSV, puzzles in column 'puzzle'")
        .says("2 titles or headers skipped");
}

#[test]
fn keep_writes_records_with_their_other_fields() {
    let folder = Folder::with("in.csv", collection());
    let kept = folder.run("check in.csv in.csv --keep unique").exits(1).out;
    let rows = format!("\"a, b\",{ESCARGOT},{SOLVED}\nh,{SOLVED},\n");
    assert_eq!(kept, format!("name,puzzle,solution\n{rows}{rows}"));
    folder.write(
        "in.json",
        format!("[{{\"id\": 1, \"puzzle\": {TWO:?}}}, {{\"id\": 2, \"puzzle\": {ESCARGOT:?}}}]"),
    );
    folder
        .run("check in.json --keep unique,multiple --out kept.json")
        .exits(1);
    assert_eq!(folder.json("kept.json"), folder.json("in.json"));
    folder
        .run("check in.csv in.json --keep unique")
        .exits(2)
        .says("another form");
}

#[test]
fn minimal_names_the_clues_that_can_go() {
    let folder = Folder::new();
    let first = STARTER.lines().next().unwrap();
    let (solution, blank) = (
        folder.run(&format!("solve {first}")).out,
        first.find('.').unwrap(),
    );
    let padded = first.replacen('.', &solution[blank..=blank], 1);
    let ran = folder
        .run(&format!("check {first} {padded} --minimal --out -"))
        .exits(0)
        .says("1 not minimal");
    let notes = column(&ran.out, "note");
    assert!(
        notes[0].is_empty() && notes[1].contains(&format!("r1c{}", blank + 1)),
        "{notes:?}"
    );
}

#[test]
fn one_board_is_drawn_with_its_trouble_marked() {
    Folder::new()
        .run(&format!("check {CLASH}"))
        .exits(1)
        .says("|*1*1 . |");
    Folder::new()
        .run(&format!("check {TWO}"))
        .exits(1)
        .says("Another; * differs");
    Folder::new()
        .run(&format!("check {SOLVED}"))
        .exits(0)
        .says("unique");
}

#[test]
fn only_the_first_problems_are_printed() {
    let ran = Folder::new()
        .pipe("check -", format!("{CLASH}\n").repeat(5000))
        .exits(1)
        .says("and 4,990 more");
    assert!(ran.out.lines().count() < 15);
}

#[cfg(unix)]
#[test]
fn names_and_notes_stay_text() {
    let name = "=cmd|\u{1b}[31m.txt";
    let folder = Folder::with(name, format!("{ESCARGOT}\n\u{1b}]0;title\u{7}\n"));
    let drawn = folder.run_with(&["solve", name, "--format", "grid"], "");
    assert!(!drawn.exits(1).out.contains(['\u{1b}', '\u{7}']));
    for command in ["check", "run", "solve"] {
        let ran = folder.run_with(&[command, name, "--out", "-"], "").exits(1);
        assert!(
            !(ran.out.clone() + &ran.err).contains(['\u{1b}', '\u{7}']),
            "{ran:?}"
        );
        assert!(command == "solve" || column(&ran.out, "dataset")[0].starts_with("'=cmd"));
    }
}

#[test]
fn an_input_that_cannot_be_read_keeps_the_rows_before_it() {
    let folder = Folder::with("empty.txt", "");
    for (input, cause) in [
        ("empty.txt", "is empty"),
        ("missing.txt", "no such file"),
        (".", "is a folder"),
    ] {
        let ran = folder
            .run(&format!("check starter {input} --out -"))
            .exits(2)
            .says(cause);
        assert_eq!(rows(&ran.out).len(), 300);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_bad_path_is_an_error() {
    for command in ["check starter", "solve starter", "run starter", "generate"] {
        Folder::new()
            .run(&format!("{command} --out /dev/full"))
            .exits(2)
            .says("/dev/full: No space");
        Folder::new()
            .run(&format!("{command} --out no/such.csv"))
            .exits(2)
            .says("no/such.csv: No such");
    }
}

#[test]
fn a_count_beyond_two_is_printed() {
    let folder = Folder::with("in.txt", format!("{TWO}\n{ESCARGOT}\n"));
    let loose = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6.........................";
    let all = folder.run(&format!("check {loose} --limit all")).exits(1);
    all.says("multiple: exactly 48,740 solutions");
    let some = folder.run(&format!("check {loose} --limit 30000 --out -"));
    assert_eq!(column(&some.out, "solutions"), ["30000"]);
    some.says("at least 30,000 solutions");
    let many = folder.run("check in.txt --limit all");
    many.says("in.txt:1: multiple: exactly 2 solutions");
}

#[test]
fn estimates_follow_the_released_columns() {
    let folder = Folder::with("in.txt", format!("{TWO}\n{ESCARGOT}\n{CLASH}\n{EMPTY}\n"));
    let ran = folder.run("check in.txt --estimate --max-guesses 1000 --out -");
    assert!(ran.out.starts_with(
        "dataset,line,puzzle,status,solutions,note,estimate,estimate_low,estimate_high\n"
    ));
    let estimates = column(&ran.out, "estimate");
    assert_eq!(estimates[..3], ["2", "1", ""]);
    assert!((estimates[3].parse::<f64>().unwrap() / 6.671e21 - 1.0).abs() < 0.05);
    ran.says("solutions (95% interval: 6.");
}

#[test]
fn an_estimate_that_a_few_probes_decide_has_no_interval() {
    let ran = Folder::new().pipe(
        "check - --estimate --max-guesses 10 --out -",
        ".".repeat(625),
    );
    let row = &rows(&ran.out)[0];
    assert_eq!([&row["estimate_low"], &row["estimate_high"]], ["", ""]);
    assert!(!ran.err.contains("95%"), "{ran:#?}");
}
