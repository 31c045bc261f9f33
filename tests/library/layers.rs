//! The layout of `src/`, as `docs/architecture.md` gives it.

use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

/// A room may import only from those before it.
const ROOMS: &str = "text error cancel first_few rng stats table progress system parallel \
                     grid solver logic input output generate dataset bench report cli";
const MOST_FILES_IN_A_FOLDER: usize = 18;

/// A path from the crate's root, such as `["solver", "dlx"]`.
type Module = Vec<String>;

fn module(path: &str) -> Module {
    path.split("::").map(String::from).collect()
}

/// The code of each module, without comments and unit tests.
fn sources() -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    add_sources(&root, &[], &mut found);
    found
}

fn add_sources(folder: &Path, parent: &[String], found: &mut BTreeMap<Module, String>) {
    let index = std::fs::read_to_string(folder.join("mod.rs")).unwrap_or_default();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.to_vec();
        module.extend((!["mod", "lib"].contains(&name)).then(|| name.into()));
        let is_for_tests = index.contains(&format!("#[cfg(test)]\nmod {name};"));
        if path.is_dir() {
            add_sources(&path, &module, found);
        } else if path.extension().unwrap() == "rs" && !is_for_tests && name != "main" {
            let text = std::fs::read_to_string(&path).unwrap();
            let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = text.lines().filter(|it| !it.trim_start().starts_with("//"));
            found.insert(module, lines.collect::<Vec<_>>().join("\n"));
        }
    }
}

/// Each path in the code, with `a::{b, c}` spelt out.
fn paths_in(code: &str) -> Vec<Module> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+|::\{|::|\S").unwrap());
    let (mut paths, mut groups, mut path) = (Vec::new(), Vec::<Module>::new(), Module::new());
    let mut goes_on = false;
    for token in TOKEN.find_iter(code).map(|found| found.as_str()) {
        if !goes_on && !token.starts_with("::") {
            paths.extend(Some(path).filter(|path| path.len() > 1));
            path = groups.last().cloned().unwrap_or_default();
            if token == "}" {
                groups.pop();
            }
        }
        match token {
            "::{" => groups.push(path.clone()),
            "::" | "self" => {}
            _ if token.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                path.push(token.into())
            }
            _ => path.clear(),
        }
        goes_on = token.starts_with("::");
    }
    paths
}

/// The paths in a module's code that lead into this crate, from its root.
fn imports(here: &Module, code: &str) -> Vec<Module> {
    let resolve = |path: Module| {
        let ups = path.iter().take_while(|name| *name == "super").count();
        match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "super" => Some([&here[..here.len() - ups], &path[ups..]].concat()),
            child if code.contains(&format!("mod {child};")) => Some([&here[..], &path].concat()),
            _ => None,
        }
    };
    paths_in(code).into_iter().filter_map(resolve).collect()
}

/// Anything at the root that is no room is a re-export, which could come from any room.
fn upward_imports(here: &Module, code: &str) -> Vec<Module> {
    let place = |room: &String| ROOMS.split_whitespace().position(|it| it == room);
    let own = place(&here[0]).unwrap_or_else(|| panic!("{here:?} is in no room"));
    let mut found = imports(here, code);
    found.retain(|path| {
        path.first()
            .is_some_and(|room| place(room).is_none_or(|it| it > own))
    });
    found
}

#[test]
fn imports_go_one_way() {
    for (here, code) in sources() {
        if here.first().is_some_and(|room| room != "cli") {
            let upward = upward_imports(&here, &code);
            assert!(upward.is_empty(), "{here:?}: {upward:?}");
        }
    }
}

#[test]
fn an_upward_import_is_noticed_however_it_is_written() {
    for code in [
        "use crate::dataset::rate;",
        "use crate::{grid, dataset};",
        "use crate::{grid::{Grid, Puzzle}, input::Input};",
        "use crate::Benchmark;",
        "fn f() { super::super::cli::main() }",
    ] {
        assert_eq!(
            upward_imports(&module("solver::dlx"), code).len(),
            1,
            "{code}"
        );
    }
}

/// The modules that are left when all that import nothing, or that nothing imports, are taken away, again and again. Those
/// below `depth` count as their folder.
fn in_circles(
    sources: &BTreeMap<Module, String>,
    depth: usize,
) -> BTreeMap<Module, BTreeSet<Module>> {
    let cut = |module: &[String]| module[..module.len().min(depth)].to_vec();
    let mut graph = BTreeMap::<Module, BTreeSet<Module>>::new();
    for (here, code) in sources {
        for mut path in imports(here, code) {
            while !path.is_empty() && !sources.contains_key(&path) {
                path.pop();
            }
            if !here.is_empty() && !path.is_empty() && cut(here) != cut(&path) {
                graph.entry(cut(here)).or_default().insert(cut(&path));
            }
        }
    }
    loop {
        let before = graph.clone();
        graph.retain(|module, imports| {
            imports.retain(|it| before.contains_key(it));
            !imports.is_empty() && before.values().any(|others| others.contains(module))
        });
        if graph.len() == before.len() {
            return graph;
        }
    }
}

#[test]
fn no_files_or_folders_import_each_other() {
    let sources = sources();
    for depth in [2, 3, 9] {
        assert_eq!(in_circles(&sources, depth), BTreeMap::new());
    }
    let circle = [("a", "mod b; use b::B;"), ("a::b", "use super::A;")];
    let circle = circle.map(|(path, code)| (module(path), code.into()));
    assert_eq!(in_circles(&circle.into(), 2).len(), 2);
}

#[test]
fn no_folder_is_a_heap() {
    let sources = sources();
    for folder in sources.keys().filter(|it| !it.is_empty()) {
        let children = sources
            .keys()
            .filter(|it| it.len() == folder.len() + 1 && it.starts_with(folder));
        assert!(children.count() <= MOST_FILES_IN_A_FOLDER, "{folder:?}");
    }
}

/// `tests/cli_as_client.rs` has the compiler check methods and fields too.
#[test]
fn the_command_imports_only_what_is_public() {
    let sources = sources();
    let mut public = BTreeSet::new();
    for (name, file) in [
        ("", ""),
        ("input", "input"),
        ("report", "report"),
        ("results", "bench::results"),
    ] {
        let file = if file.is_empty() {
            Module::new()
        } else {
            module(file)
        };
        for statement in sources[&file]
            .split(';')
            .filter(|it| it.trim().starts_with("pub use "))
        {
            for path in paths_in(&format!("{statement};")) {
                public.insert(format!("{name}::{}", path.last().unwrap()));
            }
        }
    }
    assert!(public.contains("::Collection") && !public.contains("input::Block"));
    for (here, code) in sources
        .iter()
        .filter(|(it, _)| it.starts_with(&module("cli")))
    {
        for path in imports(here, code)
            .iter()
            .filter(|it| !it.is_empty() && it[0] != "cli")
        {
            let names = [
                format!("::{}", path[0]),
                path[..path.len().min(2)].join("::"),
            ];
            assert!(
                names.iter().any(|it| public.contains(it)),
                "{here:?}: {path:?}"
            );
        }
    }
}

#[test]
fn only_the_command_line_and_the_reports_views_name_flags() {
    let names_flag = |code: &str| {
        code.match_indices("--").any(|(at, _)| {
            code[..at].ends_with([' ', '"', '`', '\''])
                && code[at + 2..].starts_with(|c: char| c.is_ascii_lowercase())
        })
    };
    assert!(names_flag("\"add --force\""));
    for (here, code) in sources() {
        let may = here.starts_with(&module("cli")) || here.starts_with(&module("report::render"));
        let starts_valgrind = here.starts_with(&module("bench::profile"));
        assert!(may || starts_valgrind || !names_flag(&code), "{here:?}");
    }
}
