//! `score`.

use crate::support::*;

/// The solution with two blanks of its first row exchanged.
fn swapped() -> String {
    format!("126{}", &SOLVED[3..])
}

fn reasoning() -> String {
    let rows: Vec<_> = SOLVED
        .as_bytes()
        .chunks(9)
        .map(String::from_utf8_lossy)
        .collect();
    let thought = format!("# Step\nSo, I think, \"{ESCARGOT}\" needs, say, a 6.\n\n").repeat(40);
    format!(
        "First try: {}\n{thought}Final:\n{}\nDone.",
        swapped(),
        rows.join("\n")
    )
}

#[test]
fn answers_in_a_column_are_graded_with_the_other_fields_kept() {
    let other_solution =
        "349618572782359641651742389273895416195476238864231957527164893918523764436987125";
    let answers = [
        (ESCARGOT, SOLVED.to_owned()),
        (ESCARGOT, swapped()),
        (ESCARGOT, "I cannot do this, sorry.".into()),
        (ESCARGOT, String::new()),
        (ESCARGOT, reasoning()),
        (TWO, other_solution.into()),
        (TWO, SOLVED.into()),
        (NONE, SOLVED.into()),
    ];
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["id", "puzzle", "reply"]).unwrap();
    let mut lines = String::new();
    for (id, (puzzle, reply)) in answers.iter().enumerate() {
        table
            .write_record([&id.to_string(), *puzzle, reply])
            .unwrap();
        lines += &format!(
            "{}\n",
            serde_json::json!({"id": id, "puzzle": puzzle, "reply": reply})
        );
    }
    let folder = Folder::new();
    for input in [table.into_inner().unwrap(), lines.into()] {
        let ran = folder
            .pipe("score - --answer-column reply --out -", input)
            .exits(1);
        assert!(
            ran.out
                .starts_with("dataset,line,puzzle,status,blanks,cells_right,note,id\n"),
            "{ran:#?}"
        );
        assert_eq!(
            column(&ran.out, "status"),
            [
                "solved",
                "wrong",
                "malformed",
                "malformed",
                "solved",
                "solved",
                "wrong",
                "unsolvable"
            ]
        );
        assert_eq!(
            column(&ran.out, "cells_right")[..6],
            ["58", "56", "0", "0", "58", "6"]
        );
        assert_eq!(column(&ran.out, "id")[7], "7");
        assert!(column(&ran.out, "note")[6].contains("the given is 3"));
        // Wilson's interval for 3 of 7, as tables give it.
        ran.says("puzzle accuracy: 42.9% (95% interval: 15.8% to 75%)")
            .says("3 solved, 2 wrong, 2 malformed; 1 left out");
    }
}

#[test]
fn a_second_file_is_read_in_step_whatever_its_answers_say() {
    let folder = Folder::with("puzzles.txt", format!("{ESCARGOT}\n").repeat(3));
    let (wrong, prose) = (swapped(), serde_json::json!(reasoning()));
    let grid = |grid: &str| {
        grid.as_bytes()
            .chunks(9)
            .map(|row| format!("{}\n", String::from_utf8_lossy(row)))
            .collect::<String>()
    };
    for answers in [
        format!("No idea, sorry\n{wrong}\nIt is {SOLVED}.\n\n"),
        format!("\n{wrong}\n{SOLVED}\n"),
        format!("answer\nnone\n{wrong}\n{SOLVED}\n"),
        format!(
            "id\tresponse\n1\tno\n2\t{wrong}\n3\t\"{}\"\n",
            reasoning().replace('"', "'")
        ),
        format!("{{\"text\": {{\"0\": \"no\", \"1\": \"{wrong}\", \"2\": {prose}}}}}"),
        format!(
            "{{\"id\": 1, \"gpt\": null}}\n{{\"id\": 2, \"gpt\": \"{wrong}\"}}\n{{\"id\": 3, \"gpt\": {prose}}}\n"
        ),
        format!("[\n \"pass\",\n \"{wrong}\",\n {prose}\n]\n"),
        format!(
            "{}\n{}\n{}",
            &grid(SOLVED)[10..],
            grid(&wrong),
            grid(SOLVED)
        ),
    ] {
        let ran = folder
            .pipe("score puzzles.txt --answers - --out -", answers.clone())
            .exits(1);
        assert_eq!(
            column(&ran.out, "status"),
            ["malformed", "wrong", "solved"],
            "{answers}"
        );
    }
}

#[test]
fn an_answer_is_never_taken_from_a_column_that_may_be_the_truth() {
    let folder = Folder::with(
        "answers.csv",
        format!("solution,mine\n{SOLVED},{}\n", swapped()),
    );
    folder
        .run("score escargot --answers answers.csv")
        .exits(2)
        .says("--answer-column");
    folder
        .run("score escargot --answers answers.csv --answer-column mine")
        .exits(1)
        .says("1 wrong");
    folder
        .run("score escargot --answers answers.csv --answer-column nope")
        .exits(2)
        .says("no column 'nope'");
    folder.run("score escargot").exits(2).says("--answers");
}

#[test]
fn files_of_unequal_length_are_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder
        .run("generate --count 5000 --seed 1 --out puzzles.txt")
        .exits(0);
    let solutions = folder.run("solve puzzles.txt").out;
    let score = |answers: &str| {
        folder.pipe(
            "score puzzles.txt --answers - --out marks.csv --threads 3",
            answers,
        )
    };
    score(&solutions[82..])
        .exits(2)
        .says("4,999 answers")
        .says("5,000 puzzles");
    score(&format!("{solutions}{SOLVED}"))
        .exits(2)
        .says("5,001 answers");
    assert!(!folder.path("marks.csv").exists());
    score(&solutions)
        .exits(0)
        .says("puzzle accuracy: 100% (95% interval: 99.9% to 100%)");
}

#[test]
fn both_accuracies_are_given_by_clue_count_at_any_size() {
    let folder = Folder::with(
        "puzzles.txt",
        format!("{ESCARGOT}\n{TWO}\n{ESCARGOT}\n{}\n", &TWO[1..]),
    );
    let answers = format!("{SOLVED}\nno\n{}\n{SOLVED}\n", swapped());
    insta::assert_snapshot!(
        folder
            .pipe("score puzzles.txt --answers -", answers)
            .exits(1)
            .out
    );

    let solutions = folder.run("solve sixteen").out;
    folder
        .pipe("score sixteen --answers -", solutions)
        .exits(0)
        .says("100 solved");
}

#[test]
fn no_name_and_no_grid_makes_a_field_the_answer_if_another_could_be() {
    let folder = Folder::new();
    let wrong = swapped();
    for answers in [
        format!(r#"{{"question":"{ESCARGOT}","answer":"{SOLVED}","model_response":"I give up."}}"#),
        format!(r#"{{"answer":"{SOLVED}","gpt":null}}"#),
        format!(r#"{{"answer":"{SOLVED}","gpt":"{ESCARGOT}"}}"#),
        format!(r#"{{"response":"{SOLVED}","result":{{"text":"{wrong}"}}}}"#),
        format!("question,answer,model_response\n{ESCARGOT},{SOLVED},no"),
        format!("{wrong},{SOLVED}"),
    ] {
        let ran = folder.pipe("score escargot --answers -", answers).exits(2);
        ran.says("could each hold the answers")
            .says("--answer-column");
    }
    let by_number = "score escargot --answers - --answer-column 1";
    folder
        .pipe(by_number, format!("{wrong},{SOLVED}"))
        .says("1 wrong");
    let chat = format!(
        r#"{{"messages":[{{"role":"user","content":"{ESCARGOT}"}},{{"role":"assistant","content":"{SOLVED}"}}]}}"#
    );
    folder.pipe("score escargot --answers -", chat).exits(0);
}

#[test]
fn answers_are_paired_by_the_puzzles_that_they_name() {
    let folder = Folder::new();
    let pairs = folder
        .run("generate --count 40 --seed 1 --with-solutions")
        .out;
    let pairs: Vec<_> = pairs
        .lines()
        .map(|it| it.split_once(' ').unwrap())
        .collect();
    folder.write(
        "puzzles.txt",
        pairs
            .iter()
            .map(|it| format!("{}\n", it.0))
            .collect::<String>(),
    );
    type Line = fn(&str, &str) -> String;
    let forms: [(&str, Line); 4] = [
        ("", |puzzle, answer| format!("{puzzle} {answer}\n")),
        ("", |puzzle, answer| {
            format!("For {puzzle} I get {answer}.\n")
        }),
        ("reply,quiz\n", |puzzle, answer| {
            format!("{answer},{puzzle}\n")
        }),
        ("", |puzzle, answer| {
            format!("{{\"prompt\":\"Do {puzzle}\",\"text\":\"{answer}\"}}\n")
        }),
    ];
    let score = |answers: String| folder.pipe("score puzzles.txt --answers -", answers);
    for (header, line) in forms {
        let lines = pairs
            .iter()
            .rev()
            .map(|(puzzle, answer)| line(puzzle, answer));
        let ran = score(header.to_owned() + &lines.collect::<String>());
        ran.exits(0)
            .says("40 solved")
            .says("paired by their puzzles");
    }

    let rows = |first: &str| {
        let others = pairs[2..]
            .iter()
            .rev()
            .map(|it| format!("{},{}\n", it.0, it.1));
        format!(
            "puzzle,reply\n{first},no\n{first},no\n{}",
            others.collect::<String>()
        )
    };
    score(rows(ESCARGOT))
        .exits(2)
        .says("answer 1 is to a puzzle that is not among");
    score(rows(pairs[1].0))
        .exits(2)
        .says("answer 2 is to a puzzle that already has one");
    score(rows(""))
        .exits(2)
        .says("answer 1 does not name its puzzle");
}

#[test]
fn a_wrong_answer_counts_though_the_solver_gives_up() {
    let ran = Folder::new().pipe("score escargot --answers - --max-guesses 0", swapped());
    ran.exits(1).says("1 answer: 0 solved, 1 wrong");
}

#[test]
fn a_long_answer_in_a_second_file_counts() {
    let answer = format!("{} {}", "Hmm. ".repeat(300_000), swapped());
    Folder::new()
        .pipe("score escargot --answers -", answer)
        .exits(1)
        .says("1 wrong");
}

#[test]
fn replies_that_check_or_break_off_their_work_are_graded_by_their_answer() {
    for (name, column, outcome) in [
        ("score-checked-after-9.jsonl", "reply", "3 solved"),
        ("score-checked-after-4.jsonl", "reply", "3 solved"),
        ("score-unfinished.jsonl", "reply", "2 wrong"),
        ("score-rows-checked.jsonl", "response", "1 solved"),
        ("score-latex-16.jsonl", "response", "1 solved"),
    ] {
        let command = format!("score - --answer-column {column}");
        Folder::new()
            .pipe(&command, record_sample(name))
            .says(outcome);
    }
}
