//! No part of a split gives away another.

use crate::support::*;

/// Puzzles cut from one grid with so many seeds, each under other digits, rows and columns.
fn cut_from(folder: &Folder, grids: &str, seeds: u64) -> String {
    let cut = |seed| {
        folder
            .pipe(
                &format!("convert - --minimise --copies 1 --seed {seed}"),
                grids,
            )
            .out
    };
    (0..seeds).map(cut).collect()
}

#[test]
fn puzzles_of_one_solved_grid_stay_together_by_default() {
    let folder = Folder::new();
    folder.write(
        "in.txt",
        cut_from(&folder, &folder.run("solve starter").out, 3),
    );
    let leak_check =
        "dedupe parts/test.txt --against parts/train.txt --by solution --out /dev/null";
    folder.run("split in.txt --out parts").exits(0);
    folder.run(leak_check).says(" 0 held by --against");
    folder
        .run("split in.txt --out parts --force --by equivalent")
        .exits(0);
    assert!(!folder.run(leak_check).out.contains(" 0 held"));
}

#[test]
fn a_split_that_one_grid_makes_impossible_is_refused() {
    let folder = Folder::new();
    for seeds in [5, 40] {
        folder.write("in.txt", cut_from(&folder, SOLVED, seeds));
        let ran = folder.run("split in.txt --out parts").exits(2);
        ran.says("share a solved grid").says("--by equivalent");
        assert_eq!(std::fs::read_dir(folder.path("parts")).unwrap().count(), 0);
    }
    folder
        .run("split in.txt --out parts --by equivalent")
        .exits(0);
    folder.run("split escargot --out lone").exits(0);
}

#[test]
fn no_part_of_an_earlier_split_is_left_beside_new_ones() {
    let folder = Folder::new();
    folder
        .run("split starter --parts train=80,dev=10,test=10 --out parts")
        .exits(0);
    folder.write("parts/notes.txt", "From starter.");
    let train = folder.read("parts/train.txt");
    folder
        .run("split starter --out parts --force")
        .exits(2)
        .says("parts/dev.txt would be left");
    folder
        .run("split starter --out parts --format csv")
        .exits(2)
        .says("parts/train.txt");
    assert_eq!(folder.read("parts/train.txt"), train);
    std::fs::remove_file(folder.path("parts/dev.txt")).unwrap();
    folder.run("split starter --out parts --force").exits(0);
}

#[test]
fn a_second_word_after_a_flag_for_one_input_is_refused() {
    let folder = Folder::new();
    for command in [
        "dedupe starter --against famous escargot",
        "dedupe --against=famous escargot starter",
        "score starter --answers famous escargot",
    ] {
        folder
            .run(command)
            .exits(2)
            .says("escargot could be an input");
    }
    folder
        .run("dedupe --against famous escargot")
        .exits(0)
        .says("1 held");
}
