//! Writes puzzles in every form, with no help from the library.

use crate::boards::{ESCARGOT, ESCARGOT_SOLVED};

/// A way to write a file of puzzles.
pub struct Form {
    pub name: &'static str,
    before: &'static str,
    between: &'static str,
    after: &'static str,
    /// Writes one record from its cells, which have dots for blanks.
    record: fn(&str) -> String,
}

impl Form {
    /// Each record ends with a line end, and there is nothing else.
    fn new(name: &'static str, record: fn(&str) -> String) -> Self {
        Self {
            name,
            before: "",
            between: "\n",
            after: "\n",
            record,
        }
    }

    fn before(self, before: &'static str) -> Self {
        Self { before, ..self }
    }

    fn between(self, between: &'static str) -> Self {
        Self { between, ..self }
    }

    fn after(self, after: &'static str) -> Self {
        Self { after, ..self }
    }

    pub fn named(name: &str) -> Self {
        every_form().find(|form| form.name == name).unwrap()
    }

    pub fn write(&self, puzzles: &[String]) -> String {
        let records: Vec<_> = puzzles.iter().map(|cells| (self.record)(cells)).collect();
        [self.before, &records.join(self.between), self.after].concat()
    }

    /// The lines from the start of this record to the start of the next.
    pub fn lines_taken_by(&self, cells: &str) -> u64 {
        let text = (self.record)(cells) + self.between;
        text.matches('\n').count() as u64
    }
}

pub fn every_form() -> impl Iterator<Item = Form> {
    let families = [
        line_forms(),
        table_forms(),
        grid_forms(),
        nested_forms(),
        structured_forms(),
    ];
    families.into_iter().flatten()
}

fn line_forms() -> Vec<Form> {
    vec![
        Form::new("plain", str::to_owned),
        Form::new("zeros after a count", |cells| cells.replace('.', "0"))
            .before("3\n")
            .after(""),
        Form::new("title and other blanks", |cells| cells.replace('.', "_"))
            .before("Hard ones, June 2011\n// x\n")
            .between("\n\n"),
        Form::new("dashes", |cells| cells.replace('.', "-")),
        Form::new("among fields", |cells| {
            let puzzle = cells.replace('.', "x");
            format!("0000183b3050 12  {puzzle}  7.1 Ren\u{e9}e (x)")
        }),
        Form::new("solution first", |cells| {
            format!("{ESCARGOT_SOLVED}:1:{}", cells.replace('.', "*"))
        }),
        Form::new("spaced", spaced),
        Form::new("spaced with an id", |cells| format!("7:{}", spaced(cells))),
        Form::new("question marks", |cells| cells.replace('.', "?")),
        Form::new("pluses", |cells| cells.replace('.', "+")),
        Form::new("savetxt", |cells| in_exponent_form(&spaced(cells))),
        Form::new("hodoku", |cells| {
            format!(":0100:3:{}:::", cells.replacen('5', "+5", 2))
        }),
        Form::new("solo", |cells| format!("3x3:{}", solo(cells))),
        Form::new("rows with slashes", |cells| rows(cells, ".", "").join("/")),
    ]
}

fn table_forms() -> Vec<Form> {
    vec![
        Form::new("csv", |cells| format!("#1,{ESCARGOT_SOLVED},{cells}"))
            .before("Export\n,,\nID,Solution,PUZZLE\n")
            .between("\n,,\nid,solution,puzzle\n"),
        Form::new("quoted", |cells| {
            format!("\"a;\"\"b\"\"\nc\";\"{cells}\";7,1")
        })
        .before("name;grid;rating\n"),
        Form::new("quoted, with no header", |cells| {
            format!("{cells},\"a\nb\"")
        }),
        Form::new("tsv", |cells| format!("a b\t{cells}\t")).before("source\tquestion\tanswer\n"),
        Form::new("rows like comments", |cells| format!("# a,{cells}")).before("id,grid\n"),
        Form::new("units", |cells| format!("{cells},1.5")).before("puzzle,time\n(cells),[ms]\n"),
        Form::new("drawn in a field", |cells| {
            format!("7,\"{}\"", rows(cells, ".", " ").join("\n"))
        })
        .before("id,grid\n"),
        Form::new("one column a cell", |cells| rows(cells, "", ",").join(",")),
    ]
}

fn grid_forms() -> Vec<Form> {
    vec![
        Form::new("grids", |cells| rows(cells, ".", "").join("\n"))
            .between("\n\n")
            .after(""),
        Form::new("numbered grids", |cells| {
            format!("Grid 01\n{}", rows(cells, "0", "").join("\n"))
        }),
        Form::new("dashed grids", |cells| rows(cells, "-", " ").join("\n"))
            .before("[Puzzle]\n")
            .between("\n\n"),
        Form::new("boxed", |cells| boxed(cells, "+-------+-------+-------+\n"))
            .between("")
            .after(""),
        Form::new("bands apart", |cells| boxed(cells, "\n")).after(""),
        Form::new("labelled", labelled).between("\n\n"),
        Form::new("labelled twice", |cells| lettered(cells, ".", " ", true)).between("\n\n"),
        Form::new("lettered sheet", |cells| lettered(cells, "", ",", false)).between("\n\n"),
        Form::new("letters that touch", |cells| {
            let rows = ('A'..).zip(rows(cells, ".", ""));
            rows.map(|(letter, row)| format!("{letter}{row}\n"))
                .collect()
        }),
        Form::new("saved game", |cells| {
            let drawn = |cells| rows(cells, ".", "").join("\n");
            format!("[Puzzle]\n{}\n[State]\n{}", drawn(cells), drawn(ESCARGOT))
        }),
        Form::new("spreadsheet", |cells| rows(cells, "", ";").join("\n")).between("\n\n"),
        Form::new("spreadsheet with bands apart", sheet_with_bands_apart).between("\n\n"),
    ]
}

fn nested_forms() -> Vec<Form> {
    vec![
        Form::new("leetcode", leetcode).after(""),
        Form::new("java", java)
            .before("class A { // it's (\n")
            .after("}"),
        Form::new("c", c)
            .before("#include <stdio.h>\nint main(void) {\n")
            .after("\nreturn 0;\n}\n"),
        Form::new("python", python)
            .before("[")
            .between(",\n")
            .after("]"),
        Form::new("numpy", numpy),
        Form::new("json strings", |cells| format!("  {cells:?}"))
            .before("[\n")
            .between(",\n")
            .after("\n]"),
        Form::new("json", json_entry)
            .before(r#"{"name": "a]\"", "tags": [1], "puzzles": ["#)
            .between(",")
            .after("]}"),
        Form::new("json lines", |cells| {
            format!(r#"{{"id": 1, "puzzle": {cells:?}}}"#)
        }),
        Form::new("xml", xml_game)
            .before("<?xml version=\"1.0\"?>\n<opensudoku><!-- <game data=\"1\"/> -->\n")
            .after("\n</opensudoku>"),
    ]
}

fn structured_forms() -> Vec<Form> {
    let array = |form: Form| form.before("[\n").between(",\n").after("\n]\n");
    vec![
        array(Form::new("pretty json", |cells| {
            let mask = rows(&cells.replace(char::is_numeric, "1"), "0", ",").join(",");
            let rows = rows(cells, "0", ", ").join("],\n[");
            format!(
                "{{\n\"m\": {{\"mask\": [{mask}]}},\n\"g\": [\n[{rows}]\n],\n\"s\": {ESCARGOT_SOLVED:?}\n}}"
            )
        })),
        array(Form::new("json rows", |cells| {
            format!("[17, {cells:?}, {ESCARGOT_SOLVED:?}]")
        })),
        Form::new("conversations", |cells| {
            let prompt = format!(
                "Solve this 9x9:\n{}Use 1 to 9.",
                boxed(cells, "---+---+---\n")
            );
            format!(
                r#"{{"messages": [{{"role": "user", "content": {prompt:?}}}], "ideal": {ESCARGOT_SOLVED:?}}}"#
            )
        }),
        Form::new("numpy scalars", |cells| {
            format!(
                "[np.int64({})]",
                rows(cells, "0", "), np.int64(").join("), np.int64(")
            )
        }),
        Form::new("joined strings", |cells| {
            format!("p = '{}';", rows(cells, ".", "").join("'\n  + '"))
        }),
        Form::new("xml elements", |cells| {
            format!("<row id='1'>\n<quiz>{cells}</quiz>\n<answer>{ESCARGOT_SOLVED}</answer></row>")
        })
        .before("<?xml version='1.0'?>\n<data><name>Ren\u{e9}e &amp; co</name>\n")
        .after("\n</data>\n"),
        Form::new("yaml", |cells| {
            format!(
                "- id: 1\n  rows:\n  - [{}]",
                rows(cells, "0", ", ").join("]\n  - [")
            )
        }),
        Form::new("sql inserts", |cells| {
            format!("INSERT INTO t VALUES(1,'it''s (a);','{cells}');")
        })
        .before("CREATE TABLE t(id INT, note TEXT, grid CHAR(81), PRIMARY KEY (id));\n"),
        Form::new("sql rows", |cells| {
            format!("('{cells}', '{ESCARGOT_SOLVED}')")
        })
        .before(
            "-- a dump\ninsert into `users` values (1, 'a');\ninsert into `t` (`q`, `a`) values\n",
        )
        .between(",\n")
        .after(";\n"),
        Form::new("sql copy", |cells| format!("1\t{cells}\t\\N"))
            .before("COPY public.t (id, puzzle, solution) FROM stdin;\n")
            .after("\n\\.\n"),
    ]
}

fn in_exponent_form(spaced: &str) -> String {
    spaced.replace(' ', ".000e+00 ") + ".000e+00"
}

/// The cells of a game ID.
pub fn solo(cells: &str) -> String {
    let mut text = String::new();
    for run in cells
        .as_bytes()
        .chunk_by(|one, next| one == next && *one == b'.')
    {
        match char::from(run[0]).to_digit(36) {
            Some(given) if text.ends_with(char::is_numeric) => text += &format!("_{given}"),
            Some(given) => text += &given.to_string(),
            None => text.extend(
                run.chunks(26)
                    .map(|blanks| char::from(b'a' + blanks.len() as u8 - 1)),
            ),
        }
    }
    text
}

fn lettered(cells: &str, blank: &str, separator: &str, on_both_sides: bool) -> String {
    let mut text = format!("{separator}{}", rows("123456789", "", separator)[0]);
    for (label, row) in ('A'..).zip(rows(cells, blank, separator)) {
        text += &format!("\n{label}{separator}{row}");
        if on_both_sides {
            text += &format!("{separator}{label}");
        }
    }
    text
}

/// The cells of each row, with `blank` for a dot.
fn cells_by_row(cells: &str, blank: &str) -> Vec<Vec<String>> {
    let cell = |sign: char| match sign {
        '.' => blank.to_owned(),
        digit => digit.to_string(),
    };
    let cells: Vec<_> = cells.chars().map(cell).collect();
    cells.chunks(9).map(<[String]>::to_vec).collect()
}

/// Each row, with `blank` for a dot and `separator` between cells.
pub fn rows(cells: &str, blank: &str, separator: &str) -> Vec<String> {
    let rows = cells_by_row(cells, blank);
    rows.iter().map(|row| row.join(separator)).collect()
}

fn joined_in_threes(parts: &[String], within: &str, between: &str) -> String {
    let threes: Vec<_> = parts.chunks(3).map(|three| three.join(within)).collect();
    threes.join(between)
}

pub fn spaced(cells: &str) -> String {
    rows(cells, "0", " ").join(" ")
}

fn boxed(cells: &str, rule: &str) -> String {
    let walled = |row: &Vec<String>| format!("| {} |\n", joined_in_threes(row, " ", " | "));
    let rows: Vec<_> = cells_by_row(cells, ".").iter().map(walled).collect();
    [rule, &joined_in_threes(&rows, "", rule), rule].concat()
}

fn labelled(cells: &str) -> String {
    let mut text = String::from("    1 2 3 4 5 6 7 8 9");
    for (label, row) in ('A'..).zip(rows(cells, ".", " ")) {
        text += &format!("\n{label} | {row}");
    }
    text
}

/// Empty rows part the bands only where they cannot be taken for rows of the grid.
fn sheet_with_bands_apart(cells: &str) -> String {
    let rows = rows(cells, "", ",");
    let empty_row = ",".repeat(8);
    if rows.len() == 9 && !rows.contains(&empty_row) {
        joined_in_threes(&rows, "\n", &format!("\n{empty_row}\n"))
    } else {
        rows.join("\n")
    }
}

fn leetcode(cells: &str) -> String {
    let rows = rows(cells, ".", r#"", ""#).join(r#""],[""#);
    format!(r#"board = [["{rows}"]]"#)
}

fn java(cells: &str) -> String {
    let rows = rows(cells, "0", ", ").join("},\nnew int[]{");
    ["int[][] b = new int[][] {\nnew int[]{", &rows, "}\n};"].concat()
}

fn c(cells: &str) -> String {
    let rows = rows(cells, ".", "','").join("'},\n{'");
    ["char g[9][9] = {{'", &rows, "'}}; /* [ */"].concat()
}

fn python(cells: &str) -> String {
    format!("[({})]", rows(cells, "None", ", ").join("), ("))
}

fn numpy(cells: &str) -> String {
    let rows = rows(cells, "-1", " ").join("]\n [");
    format!("array([[{rows}]], dtype=int8)")
}

fn json_entry(cells: &str) -> String {
    let rows = rows(cells, "0", "");
    format!(r#"{{"solution": {ESCARGOT_SOLVED:?}, "board": {rows:?}}}"#)
}

fn xml_game(cells: &str) -> String {
    format!("<game note='a>b' data=\"{}\" />", cells.replace('.', "0"))
}
