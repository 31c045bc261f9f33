use crate::support::*;
use serde_json::Value;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
/// The time that marks a row of [`series`] as a gave-up.
const GAVE_UP_NS: u64 = 1_000_000_000;

/// Rows for lines 1 to `puzzles`. `ns` gets the line and the round.
fn series(
    dataset: &str,
    solver: &str,
    puzzles: u64,
    rounds: u64,
    ns: impl Fn(u64, u64) -> u64,
) -> String {
    let mut rows = String::new();
    for round in 1..=rounds {
        for line in 1..=puzzles {
            let mut row = StoredRow::new(dataset, line, solver, round as u32, ns(line, round));
            row.guesses = line % 4;
            if row.ns == GAVE_UP_NS {
                (row.status, row.solutions, row.is_capped) = ("gave_up", 0, true);
            }
            rows += &row.to_string();
        }
    }
    rows
}

fn analysed(rows: &[String], flags: &str) -> Value {
    let folder = Folder::with("r.csv", format!("{HEADER}{}", rows.concat()));
    let ran = folder.run(&format!("report r.csv --format json{flags}"));
    serde_json::from_str(&ran.exits(0).out).unwrap()
}

fn conclusion(report: &Value) -> &str {
    report["conclusion"].as_str().unwrap()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() < expected * 1e-6,
        "{value} is not {expected}"
    );
}

/// A run that was stored in format 1. Never make these files again: every release must open them.
fn stored() -> Folder {
    let folder = Folder::new();
    for name in ["format-1.csv", "format-1.meta.json"] {
        std::fs::copy(format!("{FIXTURES}/{name}"), folder.path(name)).unwrap();
    }
    folder
}

#[test]
fn figures_match_arithmetic() {
    // `steps` takes 1 to 100 µs, times 1, 2 and 6 in its three rounds. `flat` always takes 50 µs.
    let steps = series("d", "steps", 100, 3, |line, round| {
        line * 1000 * [1, 2, 6][round as usize - 1]
    });
    let report = analysed(
        &[steps, series("d", "flat", 100, 3, |_, _| 50_000)],
        " --baseline flat",
    );
    let steps = &report["datasets"][0]["solvers"][0];
    let figures = [
        ("mean_ns", 151_500.0),
        ("best_ns", 50_500.0),
        ("total_ns", 15_150_000.0),
        ("median_ns", 100e3),
        ("p90_ns", 180e3),
        ("p99_ns", 198e3),
        ("max_ns", 200e3),
        ("guesses", 1.5),
    ];
    for (name, expected) in figures {
        assert_near(&steps[name]["value"], expected);
    }
    assert_near(&steps["without_guess"], 0.25);
    assert_near(&steps["round_noise"], 7f64.sqrt() / 3.0);
    assert_near(&steps["versus_baseline"]["ratio"], 1.01);
    assert_near(&steps["versus_baseline"]["won"], 0.49);
    assert_eq!(steps["puzzles"], 100);
    assert_eq!(steps["slowest"][0]["line"], 100);
    assert!(report["warnings"].to_string().contains("rounds are noisy"));
}

#[test]
fn the_ranking_is_a_geometric_mean_and_knows_a_tie() {
    let constant = |dataset, solver, ns| series(dataset, solver, 100, 1, move |_, _| ns);
    let report = analysed(
        &[
            constant("x", "a", 1000),
            constant("x", "b", 8000),
            constant("y", "a", 2_000_000),
            constant("y", "b", 1_000_000),
        ],
        "",
    );
    assert_near(&report["ranking"][1]["versus_baseline"]["ratio"], 2.0);
    assert_eq!(
        report["conclusion"],
        "a is the fastest across 2 data sets (geometric mean): 2.00 times as fast as b."
    );
    let report = analysed(
        &[
            series("x", "a", 100, 1, |line, _| line * 1000),
            series("x", "b", 100, 1, |line, _| (106 - line) * 1000),
        ],
        "",
    );
    assert_eq!(report["conclusion"], "a and b are too close to call on x.");
}

#[test]
fn gave_ups_make_bounds_and_never_a_winner() {
    let quitter = || {
        series("d", "quitter", 100, 1, |line, _| {
            if line > 95 { GAVE_UP_NS } else { 1000 }
        })
    };
    let report = analysed(&[quitter(), series("d", "steady", 100, 1, |_, _| 2000)], "");
    let figures = &report["datasets"][0]["solvers"][0];
    assert_eq!(
        ["mean_ns", "median_ns", "p90_ns", "p99_ns"].map(|name| figures[name]["bound"] == true),
        [true, false, false, true]
    );
    assert_eq!(figures["versus_baseline"]["bound"], "at_least");
    assert!(conclusion(&report).contains("at least 25,000 times"));
    let report = analysed(
        &[quitter(), series("d", "slow", 100, 1, |_, _| 900_000_000)],
        "",
    );
    assert!(conclusion(&report).starts_with("No solver can be called the fastest"));
}

#[test]
fn stored_results_open_in_every_view() {
    let folder = stored();
    for format in ["terminal", "markdown", "html"] {
        let page = folder
            .run(&format!("report format-1.csv --format {format}"))
            .exits(1)
            .out;
        // The styles are not made from the rows.
        let page = page.split_once("</style>").map_or(&*page, |(_, body)| body);
        insta::assert_snapshot!(format, page);
    }
    let report: Value =
        serde_json::from_str(&folder.run("report format-1.csv --format json").out).unwrap();
    assert_eq!(report["sources"][0]["complete"], true);
    assert_eq!(report["problem_count"], 2);
}

#[test]
fn stored_rows_without_a_time_open_whole() {
    let report = Folder::new()
        .run(&format!("report {FIXTURES}/format-3.csv --format json"))
        .exits(0);
    let report: Value = serde_json::from_str(&report.out).unwrap();
    assert_eq!(report["sources"][0]["complete"], true);
    assert_eq!(report["unranked"][0]["reason"], "too_short");
    assert_eq!(report["datasets"][0]["solvers"][1]["outcomes"]["solved"], 2);
}

#[test]
fn a_newer_format_or_a_damaged_file_is_a_clear_error() {
    let folder = stored();
    let rows = folder.read("format-1.csv");
    let meta = folder.read("format-1.meta.json");
    let damage = [
        (
            rows.replacen(",unique,", ",fine,", 1),
            "bad.csv:3: status cannot be 'fine'",
        ),
        (
            rows.replacen(",alone,", "x,alone,", 1),
            "bad.csv:2: time_ns cannot be",
        ),
        (rows[..HEADER.len() + 100].into(), "bad.csv:2: "),
        ("a,b\n1,2\n".into(), "bad.csv:1: not a results file"),
        (
            format!("{HEADER}\"{}", "x".repeat(3 << 20)),
            "bad.csv:2: a row is longer",
        ),
        (HEADER.into(), "has no rows"),
    ];
    for (text, error) in damage {
        folder.write("bad.csv", text);
        folder.run("report bad.csv").exits(2).says(error);
    }
    folder.write(
        "format-1.meta.json",
        meta.replace("\"format\": 1", "\"format\": 4"),
    );
    folder
        .run("report format-1.csv")
        .exits(2)
        .says("have format 4, and this version reads up to format 3");
}

#[test]
fn an_unknown_baseline_is_refused_with_the_known_names() {
    stored()
        .run("report format-1.csv --baseline dlxx")
        .exits(2)
        .says("no solver is named 'dlxx'; these results have naive, dlx, simd, simd-batch, hasty");
}

#[test]
fn unlike_runs_are_never_mixed_in_silence() {
    let folder = Folder::new();
    folder
        .run("run starter --solver simd --threads 1 --out a.csv --report a.md")
        .exits(0);
    assert!(folder.read("a.md").starts_with("# Sudoku"));
    folder
        .run("run starter --solver simd,simd-batch --threads 2 --limit 1 --sample 50 --out b.csv")
        .exits(0);
    folder.write(
        "b.meta.json",
        folder
            .read("b.meta.json")
            .replace("\"cpu\": \"", "\"cpu\": \"Other ")
            .replace("\"finished\": true", "\"finished\": false"),
    );
    let report = folder
        .run("report a.csv b.csv --format json")
        .exits(0)
        .says("simd (b.csv)");
    let warnings = [
        "mix limits: 2, 1",
        "mix CPUs",
        "mix thread counts",
        "Kinds of timing",
        "unfinished",
        "tiny sample",
        "different puzzles",
        "Not ranked, for unequal work",
    ];
    for warning in warnings {
        assert!(report.out.contains(warning), "{warning}: {}", report.out);
    }
    std::fs::remove_file(folder.path("a.meta.json")).unwrap();
    folder.run("report a.csv").exits(0).says("has no meta file");
    folder
        .run("report a.csv --out a.csv --format json --force")
        .exits(2)
        .says("also an input");
}

#[test]
fn names_stay_text() {
    let name = "<script>alert(1)</script>|[x](y)*\u{1b}";
    let folder = Folder::with(
        "r.csv",
        format!(
            "{HEADER}{}{}",
            series(name, name, 5, 1, |_, _| 900),
            series(name, "b", 5, 1, |_, _| 300)
        ),
    );
    let page = |format: &str| {
        folder
            .run(&format!("report r.csv --format {format}"))
            .exits(0)
            .out
    };
    assert!(!page("html").contains("<script") && page("html").contains("&lt;script&gt;"));
    assert!(!page("markdown").contains("<script") && page("markdown").contains(r"\|\[x\](y)\*"));
    assert!(!page("terminal").contains('\u{1b}'));
}

#[test]
fn diff_gates_on_time_beyond_noise_and_on_answers() {
    let folder = Folder::new();
    let write = |name: &str, percents: [u64; 3]| {
        let ns = |line: u64, round: u64| line * 10 * percents[round as usize - 1];
        folder.write(name, format!("{HEADER}{}", series("d", "s", 200, 3, ns)));
    };
    write("old.csv", [100, 101, 99]);
    write("slow.csv", [120, 121, 119]);
    write("noisy.csv", [108, 144, 180]);
    folder
        .run("diff old.csv slow.csv")
        .exits(0)
        .says("slower: 20% more time");
    folder
        .run("diff old.csv slow.csv --fail-above 10%")
        .exits(1)
        .says("s on d is more than 10% slower");
    folder
        .run("diff old.csv slow.csv --fail-above 25%")
        .exits(0);
    folder
        .run("diff slow.csv old.csv --fail-above 0%")
        .exits(0)
        .says("faster");
    folder
        .run("diff old.csv noisy.csv --fail-above 10%")
        .exits(0)
        .says("within noise");
    folder.write(
        "changed.csv",
        folder.read("old.csv").replace(
            &format!(",7,{ESCARGOT},23,s,2,unique,1"),
            &format!(",7,{ESCARGOT},23,s,2,multiple,2"),
        ),
    );
    folder
        .run("diff old.csv changed.csv")
        .exits(1)
        .says("1 changed answer")
        .says("d:7");
    folder
        .run("report old.csv changed.csv")
        .exits(1)
        .says("disagreement");
    folder.write("other.csv", folder.read("old.csv").replace(ESCARGOT, TWO));
    folder
        .run("diff old.csv other.csv")
        .exits(2)
        .says("no solver with a puzzle in common");
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium"]
fn the_page_loads_in_chromium_and_fits_a_phone() {
    use std::os::unix::fs::MetadataExt;
    let folder = stored();
    folder.run("report format-1.csv --out page.html").exits(1);
    // The title becomes whether the page fits, and the number of charts that were drawn.
    let probe = "<iframe src=page.html style='width:360px;border:0' onload='\
        const page = this.contentDocument; \
        const charts = [...page.querySelectorAll(`svg.chart`)]; \
        const drawn = charts.filter(chart => chart.getBBox().width > 200); \
        document.title = [page.documentElement.scrollWidth <= 360, drawn.length]'></iframe>";
    folder.write("probe.html", probe);
    let mut chromium = std::process::Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
    ]);
    chromium.args([
        "--disable-sync",
        "--disable-quic",
        "--allow-file-access-from-files",
        "--dump-dom",
    ]);
    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    if is_root {
        chromium.arg("--no-sandbox");
    }
    chromium
        .arg(format!(
            "--user-data-dir={}",
            folder.path("profile").display()
        ))
        .arg(folder.path("probe.html"));
    let charts = folder
        .read("page.html")
        .matches("<svg class=\"chart\"")
        .count();
    assert!(charts >= 4);
    Ran::from(chromium.output().unwrap()).says(&format!("<title>true,{charts}</title>"));
}
