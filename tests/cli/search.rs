use crate::support::*;

#[test]
fn finds_come_best_first_with_their_measures_and_can_seed_the_next_search() {
    let folder = Folder::new();
    folder
        .run("search --for hard --steps 150 --seed 1 --count 4 --out one.csv")
        .exits(0)
        .says("4 puzzles found");
    let found = folder.read("one.csv");
    assert!(found.starts_with("puzzle,clues,rating,depth\n"));
    let measured = folder.run("rate one.csv --depth --out -").out;
    for name in ["rating", "depth"] {
        assert_eq!(column(&found, name), column(&measured, name));
    }
    let ratings = column(&found, "rating")
        .into_iter()
        .map(|it| it.parse::<f64>().unwrap());
    assert!(ratings.rev().is_sorted(), "{found}");

    folder
        .run("search one.csv --against one.csv --steps 10 --count 3 --out two.txt")
        .exits(0);
    folder
        .run("dedupe two.txt --against one.csv")
        .says("3 kept");
}

#[test]
fn a_bad_seed_is_named_and_skipped() {
    let folder = Folder::with(
        "in.txt",
        format!("{}\n{ESCARGOT}\n{}\n", ".".repeat(81), &ESCARGOT[1..]),
    );
    let ran = folder.run("search in.txt --for neighbours").exits(1);
    let ran = ran
        .says("in.txt:1: skipped: multiple")
        .says("in.txt:3: skipped: malformed");
    assert_eq!(
        ran.out,
        folder.run("search escargot --for neighbours").exits(0).out
    );
    let some = folder
        .run("search escargot --for neighbours --count 2")
        .says("there may be more");
    assert!(ran.out.starts_with(&some.out) && some.out.lines().count() == 2);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    for (flags, words) in [
        ("--for neighbours", "need seeds"),
        ("escargot --for neighbours --off 3", "at most 2"),
        (
            "escargot --for neighbours --keep-pattern --off 2",
            "as many clues",
        ),
        ("escargot --off 1", "only neighbours"),
        ("--keep-pattern", "if a seed gives one"),
        ("sixteen", "9x9"),
        ("norvig-hard1", "no seed has exactly one"),
    ] {
        assert_eq!(
            Folder::new()
                .run(&format!("search {flags}"))
                .exits(2)
                .says(words)
                .out,
            ""
        );
    }
}

#[test]
fn an_interrupted_search_writes_what_it_has_found() {
    let folder = Folder::new();
    let mut child = folder.start("search starter --for few-clues --time none --out few.csv");
    wait_until(|| folder.path("few.csv.partial").exists());
    // The seeds are scored first, which takes a moment.
    std::thread::sleep(std::time::Duration::from_secs(2));
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    folder
        .run("check few.csv --minimal")
        .exits(0)
        .says("10 unique");
}
