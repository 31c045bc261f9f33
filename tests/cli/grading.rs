//! A folder of submissions, and its leaderboard.
#![cfg(target_os = "linux")]

use crate::external::ROOT;
use crate::fairness::racer;
use crate::support::*;

fn submit(folder: &Folder, name: &str, description: &str) {
    std::fs::create_dir_all(folder.path(&format!("class/{name}"))).unwrap();
    folder.write(&format!("class/{name}/solver.toml"), description);
}

#[test]
fn failed_entries_have_their_reasons_and_stop_no_other() {
    let folder = Folder::new();
    submit(
        &folder,
        "built",
        &format!("build = 'cc -O2 {ROOT}/examples/adapters/solver.c -o it'\ncommand = './it'"),
    );
    submit(&folder, "broken", "build = 'cc it.c'\ncommand = './a.out'");
    folder.write("class/broken/it.c", "int main( {\n");
    submit(
        &folder,
        "endless",
        "build = 'sleep 100'\nbuild_seconds = 1\ncommand = './it'",
    );
    submit(&folder, "missing", "command = './it'");
    submit(
        &folder,
        "no-shell",
        "build = 'touch made; touch $HOME'\ncommand = './it'",
    );
    submit(&folder, "typo", "command = ");
    submit(
        &folder,
        "z-nearly",
        &format!("command = '{} deny=8'", racer()),
    );
    std::fs::copy(racer(), folder.path("class/plain")).unwrap();
    folder.write("class/notes.txt", "no program");

    let ran = folder
        .run("run starter --external class --solver none --out r.csv")
        .exits(1);
    ran.says("broken cannot take part: its build ended with exit status: 1: it.c:1:")
        .says("its build did not end within 1 s")
        .says("cannot start './it'")
        .says("typo/solver.toml:1");
    assert!(folder.path("class/no-shell/$HOME").exists());

    let failing = STARTER
        .lines()
        .filter(|line| line.starts_with("........"))
        .count();
    let table = folder.run("report r.csv --format csv").exits(1).out;
    assert_eq!(rows(&table).len(), 8);
    for row in rows(&table) {
        let solved = match row["solver"].as_str() {
            "built" | "plain" => 1.0,
            "z-nearly" => 1.0 - failing as f64 / 300.0,
            _ => 0.0,
        };
        assert!(
            (row["solved"].parse::<f64>().unwrap() - solved).abs() < 1e-6,
            "{row:?}"
        );
    }

    let report = folder
        .run("report r.csv")
        .exits(1)
        .says(&format!("wrong, in {failing} rows"))
        .out;
    let unranked = report.lines().find(|line| line.contains("  not ranked"));
    assert!(unranked.unwrap().contains("z-nearly"), "{report}");
    assert!(report.lines().count() < 300, "{report}");
}

#[test]
fn outside_a_folder_a_failed_build_ends_the_run() {
    let folder = Folder::with(
        "one.toml",
        "name = 'mine'\nbuild = 'false'\ncommand = './it'",
    );
    folder
        .run("run escargot --external one.toml --out r.csv")
        .exits(2)
        .says("its build ended");
    std::fs::create_dir(folder.path("empty")).unwrap();
    folder
        .run("run escargot --external empty --out r.csv")
        .exits(2)
        .says("has no executable");
}
