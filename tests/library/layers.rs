//! The layout of `src/`, as `docs/architecture.md` gives it.

use std::path::{Path, PathBuf};

/// A room may import only from the rows before its own.
const ROWS: [&[&str]; 7] = [
    &["support"],
    &["puzzle"],
    &["solver", "logic", "input", "results"],
    &["engine", "output"],
    &["jobs"],
    &["report"],
    &["cli"],
];

struct Source {
    /// From `src/`.
    path: PathBuf,
    /// Without comments and unit tests.
    code: String,
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn sources_in(folder: &Path, found: &mut Vec<Source>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            sources_in(&path, found);
        } else if path.extension().is_some_and(|end| end == "rs") && !is_for_tests(&path) {
            found.push(Source {
                code: code_of(&std::fs::read_to_string(&path).unwrap()),
                path: path.strip_prefix(src()).unwrap().into(),
            });
        }
    }
}

fn is_for_tests(file: &Path) -> bool {
    let name = file.file_stem().unwrap().to_string_lossy();
    let parent = std::fs::read_to_string(file.with_file_name("mod.rs")).unwrap();
    parent.contains(&format!("#[cfg(test)]\nmod {name};"))
}

fn code_of(text: &str) -> String {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    text.lines().filter(is_code).collect::<Vec<_>>().join("\n")
}

fn sources_of(room: &str) -> Vec<Source> {
    let mut found = Vec::new();
    sources_in(&src().join(room), &mut found);
    assert!(!found.is_empty(), "{room} is empty");
    found
}

/// The first name after each path that starts at the crate's root, by `crate` or by `super`.
fn roots_named(source: &Source) -> Vec<String> {
    let is_folder = source.path.ends_with("mod.rs");
    let depth = source.path.components().count() - usize::from(is_folder);
    let mut names = Vec::new();
    for start in ["crate::".to_owned(), "super::".repeat(depth)] {
        for rest in source.code.split(&start).skip(1) {
            let is_name = |c: &char| c.is_alphanumeric() || *c == '_';
            names.push(rest.chars().take_while(is_name).collect());
        }
    }
    names
}

fn forbidden_imports(source: &Source, room: &str, row: usize) -> Vec<String> {
    let allowed = ROWS[..row].concat();
    let mut names = roots_named(source);
    // Anything else at the root is a re-export, which could come from any room.
    names.retain(|name| name != room && !allowed.contains(&name.as_str()));
    names
}

#[test]
fn imports_go_one_way() {
    for (row, rooms) in ROWS.iter().enumerate() {
        for room in *rooms {
            for source in sources_of(room) {
                let forbidden = forbidden_imports(&source, room, row);
                assert!(forbidden.is_empty(), "{:?}: {forbidden:?}", source.path);
            }
        }
    }
}

#[test]
fn an_upward_import_is_noticed_however_it_is_written() {
    for code in [
        "use crate::jobs::rate;",
        "use crate::{input, jobs};",
        "use crate::Benchmark;",
        "fn f() { super::super::cli::main() }",
        "use crate::input::Input;",
    ] {
        let source = Source {
            path: "solver/dlx.rs".into(),
            code: code.into(),
        };
        assert_eq!(forbidden_imports(&source, "solver", 2).len(), 1, "{code}");
    }
}

#[test]
fn every_file_is_in_a_room() {
    for entry in src().read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let is_known = ROWS.concat().contains(&&*name) || ["lib.rs", "main.rs"].contains(&&*name);
        assert!(is_known, "{name}");
    }
}

#[test]
fn a_report_is_analysed_before_it_is_viewed() {
    for source in sources_of("report/analysis") {
        assert!(!source.code.contains("views"), "{:?}", source.path);
    }
}

#[test]
fn only_the_command_line_and_the_views_name_flags() {
    let names_flag = |code: &str| {
        code.match_indices("--").any(|(at, _)| {
            code[..at].ends_with([' ', '"', '`', '\''])
                && code[at + 2..].starts_with(|c: char| c.is_ascii_lowercase())
        })
    };
    assert!(names_flag("\"add --force\""));
    for room in ROWS.concat() {
        for source in sources_of(room) {
            let may = source.path.starts_with("cli") || source.path.starts_with("report/views");
            assert!(may || !names_flag(&source.code), "{:?}", source.path);
        }
    }
}
