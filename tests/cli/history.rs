//! `report --history`, on runs whose times are known.

use crate::support::*;

/// A file for each run, in which `mine` and `fixed` take so many nanoseconds times the line.
fn runs(times: &[(&str, u64, u64)]) -> Folder {
    let folder = Folder::new();
    for &(name, mine, fixed) in times {
        let rows = [("mine", mine), ("fixed", fixed)]
            .map(|(solver, ns)| starter_rows("d", solver, 3, |line, _| ns * line));
        folder.write(name, format!("{HEADER}{}", rows.concat()));
    }
    folder
}

fn of_mine(folder: &Folder, line: &str, name: &str) -> Vec<String> {
    let table = folder
        .run(&format!("report --history {line} --format csv"))
        .exits(0)
        .out;
    let mine = rows(&table)
        .into_iter()
        .filter(|row| row["solver"] == "mine");
    mine.map(|row| row[name].clone()).collect()
}

#[test]
fn steps_are_judged_in_the_order_given() {
    let folder = runs(&[
        ("z.csv", 1000, 500),
        ("a.csv", 500, 500),
        ("m.csv", 505, 500),
        ("b.csv", 1010, 500),
    ]);
    let line = "z.csv a.csv m.csv b.csv";
    assert_eq!(
        of_mine(&folder, line, "verdict"),
        ["", "faster", "unchanged", "slower"]
    );
    assert_eq!(of_mine(&folder, line, "ratio"), ["", "0.5", "1.01", "2"]);
    for (format, text) in [
        ("terminal", "unchanged"),
        ("markdown", "| slower |"),
        ("html", "<svg"),
        ("json", "\"faster\""),
        ("latex", "\\toprule"),
    ] {
        folder
            .run(&format!("report --history {line} --format {format}"))
            .exits(0)
            .says(text);
    }
    folder
        .run("report --history a.csv")
        .exits(2)
        .says("two runs");
}

#[test]
fn a_reference_divides_out_the_machine() {
    let folder = runs(&[
        ("1.csv", 1000, 500),
        ("2.csv", 2000, 1000),
        ("3.csv", 2000, 2000),
    ]);
    assert_eq!(
        of_mine(&folder, "1.csv 2.csv 3.csv", "verdict"),
        ["", "slower", "unchanged"]
    );
    assert_eq!(
        of_mine(&folder, "1.csv 2.csv 3.csv --reference fixed", "verdict"),
        ["", "unchanged", "faster"]
    );
}
