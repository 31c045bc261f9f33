//! The main table of a report or a diff, as booktabs tabulars to `\input` into a paper.

use crate::report::compare::report::Report;
use crate::report::render::cells::{competition_figures, interval};
use crate::report::render::sections::by_rating;
use crate::report::render::sections::overview::{self, OverviewCell};
use crate::report::stats::dataset::Dataset;
use crate::table::{MISSING, Table};

const PACKAGE_NOTE: &str = "% Needs \\usepackage{booktabs}.\n";
/// So many data sets fit the width of an article.
const DATASETS_PER_TABULAR: usize = 2;
const TIMES: [&str; 3] = ["time", "ratio", "95% interval"];
const COMPETITION: [&str; 3] = ["solved", "PAR-2", "a guess"];
const BETWEEN_TABULARS: &str = "\\par\\medskip\n";
/// The letters beyond ASCII that pdfLaTeX sets with no font package.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                        ĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž";

pub fn report(report: &Report) -> String {
    let mut tabulars = Vec::new();
    for (titles, cells) in [(TIMES, times as CellsOf), (COMPETITION, competition)] {
        let groups = report.datasets.chunks(DATASETS_PER_TABULAR);
        tabulars.extend(groups.map(|datasets| side_by_side(report, datasets, titles, cells)));
    }
    format!(
        "{PACKAGE_NOTE}% {}\n{}",
        escaped(&overview::explanation(report)),
        tabulars.join(BETWEEN_TABULARS)
    )
}

/// A tabular for each data set that has rated puzzles.
pub fn by_rating(report: &Report) -> String {
    let tables = report
        .datasets
        .iter()
        .filter_map(|it| Some((&*it.name, by_rating::table(it)?)));
    titled_tables(tables) + "% Best time for a puzzle, by its rating.\n"
}

/// A tabular for each table, under its name.
pub fn titled_tables<'a>(tables: impl Iterator<Item = (&'a str, Table)>) -> String {
    let titled = |(name, table): (&str, Table)| {
        let (columns, name) = (table.header.len(), escaped(name));
        tabular_of(
            &format!("\\multicolumn{{{columns}}}{{c}}{{{name}}} \\\\\n"),
            &table,
        )
    };
    format!(
        "{PACKAGE_NOTE}{}",
        Vec::from_iter(tables.map(titled)).join(BETWEEN_TABULARS)
    )
}

pub fn table(table: &Table) -> String {
    format!("{PACKAGE_NOTE}{}", tabular_of("", table))
}

/// A table's tabular, with more rows above its header.
fn tabular_of(above: &str, table: &Table) -> String {
    let alignment = |column| if table.holds_words(column) { 'l' } else { 'r' };
    let alignments: String = (0..table.header.len()).map(alignment).collect();
    let body: String = table.rows.iter().map(|cells| row(cells)).collect();
    tabular(
        &alignments,
        &format!("{above}{}", row(&table.header)),
        &body,
    )
}

type CellsOf = fn(&Dataset, &str) -> [String; 3];

fn times(dataset: &Dataset, solver: &str) -> [String; 3] {
    let OverviewCell { time, ratio } = OverviewCell::new(dataset, solver);
    let comparison = dataset
        .figures_of(solver)
        .and_then(|it| it.versus_baseline.as_ref());
    [time, ratio.unwrap_or(MISSING.into()), interval(comparison)]
}

fn competition(dataset: &Dataset, solver: &str) -> [String; 3] {
    dataset
        .figures_of(solver)
        .map_or([MISSING; 3].map(Into::into), competition_figures)
}

/// A row for each solver, with three columns for each data set.
fn side_by_side(
    report: &Report,
    datasets: &[Dataset],
    titles: [&str; 3],
    cells_of: CellsOf,
) -> String {
    let mut names = String::new();
    let mut rules = String::new();
    let mut header = vec![String::from("solver")];
    for (first, dataset) in (2..).step_by(3).zip(datasets) {
        names += &format!(" & \\multicolumn{{3}}{{c}}{{{}}}", escaped(&dataset.name));
        rules += &format!("\\cmidrule(lr){{{first}-{}}}", first + 2);
        header.extend(titles.map(Into::into));
    }
    let head = format!("{names} \\\\\n{rules}\n{}", row(&header));

    let mut body = String::new();
    for solver in report.leaderboard() {
        let mut cells = vec![solver.into()];
        cells.extend(
            datasets
                .iter()
                .flat_map(|dataset| cells_of(dataset, solver)),
        );
        body += &row(&cells);
    }
    tabular(&format!("l{}", "rrr".repeat(datasets.len())), &head, &body)
}

fn tabular(alignments: &str, head: &str, body: &str) -> String {
    format!(
        "\\begin{{tabular}}{{{alignments}}}\n\\toprule\n{head}\\midrule\n{body}\\bottomrule\n\
         \\end{{tabular}}\n"
    )
}

fn row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escaped(cell)).collect();
    format!("{} \\\\\n", cells.join(" & "))
}

/// Text that stays text, and that compiles whatever its script.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', c]),
            // At the start of a row, the first two would be read as options of the row before.
            '[' | '*' | ']' => safe.extend(['{', c, '}']),
            // Two would join into another sign.
            '-' | '\'' | ',' if safe.ends_with(c) => safe.extend(['{', '}', c]),
            _ => match command_for(c) {
                Some(command) => safe += command,
                None if c.is_ascii() || ACCENTED.contains(c) => safe.push(c),
                None => safe += &format!("\\texttt{{<U+{:04X}>}}", u32::from(c)),
            },
        }
    }
    safe
}

fn command_for(c: char) -> Option<&'static str> {
    Some(match c {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '"' => r"\texttt{\char34}",
        '`' => r"\texttt{\char18}",
        'µ' => r"$\mu$",
        '≥' => r"$\geq$",
        '≤' => r"$\leq$",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(escaped(r"\input{a_b}"), r"\textbackslash{}input\{a\_b\}");
        assert_eq!(escaped("[x] --- 5%"), r"{[}x{]} -{}-{}- 5\%");
        assert_eq!(escaped("é数"), r"é\texttt{<U+6570>}");
    }
}
