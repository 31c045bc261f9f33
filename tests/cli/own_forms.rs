//! Records that `convert` changes or adds to within their own form, and how they read back.

use crate::convert::zeros;
use crate::support::*;
use sudoku_bench::Grid;

fn cells(grid: &str, blank: &str) -> Vec<String> {
    grid.chars()
        .map(|sign| sign.to_string().replace('.', blank))
        .collect()
}

fn nested(grid: &str, blank: &str) -> String {
    let rows: Vec<_> = cells(grid, blank)
        .chunks(9)
        .map(|row| format!("[{}]", row.join(", ")))
        .collect();
    format!("[{}]", rows.join(", "))
}

/// Each takes a puzzle and its solution.
const FORMS: [fn(&str, &str) -> String; 11] = [
    |puzzle, solution| format!("a1b2 {puzzle}  7.2 {solution}\n"),
    |puzzle, solution| {
        format!(
            "quizzes;id;solutions\n\"{}\";10;{solution}\n",
            zeros(puzzle)
        )
    },
    |puzzle, _| format!("{}\n", cells(puzzle, "-1").join(" ")),
    |puzzle, _| format!("{}\n", cells(puzzle, "").join(",")),
    |puzzle, solution| {
        format!(
            "{{\"id\": 0, \"board\": {}, \"solution\": {}}}\n",
            nested(puzzle, "null"),
            nested(solution, "0")
        )
    },
    |puzzle, _| {
        format!(
            "{{\"question\": \"Solve this 9x9: {}\", \"meta\": {{\"puzzle\": {}}}}}\n",
            puzzle.replace('.', "_"),
            nested(puzzle, "0")
        )
    },
    |puzzle, _| format!("[\n\"{puzzle}\"\n]\n"),
    |puzzle, _| {
        format!(
            "Grid 01\n{}",
            cells(puzzle, "0")
                .chunks(9)
                .map(|row| row.concat() + "\n")
                .collect::<String>()
        )
    },
    |puzzle, _| {
        (1..)
            .zip(cells(puzzle, ".").chunks(9))
            .map(|(number, row)| format!("{number} | {}\n", row.join(" ")))
            .collect()
    },
    |puzzle, _| {
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n<game data=\"{}\"/>\n</opensudoku>\n",
            zeros(puzzle)
        )
    },
    |puzzle, solution| {
        format!("INSERT INTO t (id, puzzle, solution) VALUES\n(1, '{puzzle}', '{solution}')\n;\n")
    },
];

#[test]
fn a_changed_puzzle_is_spelt_as_the_old_one_was_and_its_solution_moves_with_it() {
    let form = ESCARGOT.parse::<Grid>().unwrap().canonical();
    let solution = form.apply(&SOLVED.parse().unwrap());
    assert!(solution.solves(form.grid()));
    for write in FORMS {
        let ran = Folder::new().pipe("convert - --canonical", write(ESCARGOT, SOLVED));
        assert_eq!(
            ran.exits(0).out,
            write(&form.grid().to_string(), &solution.to_string())
        );
    }
}

#[test]
fn every_form_converts_to_every_format_and_reads_back() {
    let folder = Folder::new();
    for write in FORMS {
        folder.write("in", write(ESCARGOT, SOLVED));
        for format in ["lines", "csv", "jsonl", "grids"] {
            folder
                .run(&format!(
                    "convert in --add canonical,rating --format {format} --out out --force"
                ))
                .exits(0);
            let solved = folder.run("solve out");
            assert_eq!(
                solved.out,
                format!("{SOLVED}\n"),
                "{}\n{}",
                folder.read("out"),
                solved.err
            );
            folder.run("check out").exits(0);
        }
    }
}

#[test]
fn an_added_canonical_form_is_never_read_back_as_the_puzzle() {
    let names: Vec<_> = (0..81).map(|cell| format!("c{cell}")).collect();
    let members = names.iter().zip(cells(ESCARGOT, "0"));
    let members: Vec<_> = members
        .map(|(name, cell)| format!("\"{name}\": {cell}"))
        .collect();
    let by_cell = [
        format!("{}\n{}\n", names.join(","), cells(ESCARGOT, "0").join(",")),
        format!("{{{}}}\n", members.join(", ")),
    ];
    let with_columns = FORMS[..9].iter().map(|write| write(ESCARGOT, SOLVED));
    let folder = Folder::new();
    for input in with_columns.chain(by_cell) {
        let out = folder
            .pipe("convert - --add solution,canonical", input)
            .exits(0)
            .out;
        assert_eq!(
            folder.pipe("solve -", out.clone()).out,
            format!("{SOLVED}\n"),
            "{out}"
        );
    }
}

#[test]
fn a_prompt_of_several_lines_reads_back_from_a_table() {
    let drawn = cells(ESCARGOT, "_")
        .chunks(9)
        .map(|row| row.join(" "))
        .collect::<Vec<_>>()
        .join("\\n");
    let record = format!(
        r#"{{"question": "Fill in:\n{drawn}\nThanks.", "answer": "{SOLVED}", "meta": {{"rows": {}}}}}"#,
        nested(ESCARGOT, "0")
    );
    let folder = Folder::new();
    let table = folder.pipe("convert - --format csv", record).exits(0).out;
    folder
        .pipe("check -", table)
        .exits(0)
        .says("1 unique; 1 stored solution checked");
}

#[test]
fn added_columns_follow_the_others_or_fill_their_namesakes() {
    let folder = Folder::with("in.csv", format!("clues;puzzle\n99;{}\n", zeros(ESCARGOT)));
    let ran = folder
        .run("convert in.csv --add rating,clues,symmetries,solution --full")
        .exits(0);
    assert_eq!(
        ran.out,
        format!(
            "clues;puzzle;rating;symmetries;solution\n23;{};10.5;1;{SOLVED}\n",
            zeros(ESCARGOT)
        )
    );
    assert_eq!(
        folder
            .pipe("convert - --add clues", format!("{EMPTY},blank"))
            .out,
        format!("{EMPTY},blank,0\n")
    );
    let json = folder.pipe(
        "convert - --add clues",
        format!("{{\"board\": {}}}", nested(TWO, "0")),
    );
    assert_eq!(
        json.out,
        format!("{{\"board\":{},\"clues\":75}}\n", nested(TWO, "0"))
    );
    folder
        .pipe("convert - --add clues", FORMS[10](ESCARGOT, SOLVED))
        .exits(2)
        .says("--format");
}
