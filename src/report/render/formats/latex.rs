//! The main table of a report or a diff, as booktabs tabulars to `\input` into a paper.

use crate::report::compare::report::Report;
use crate::report::render::sections::by_rating;
use crate::report::render::sections::overview::{self, OverviewCell};
use crate::report::stats::dataset::Dataset;
use crate::table::{MISSING, Table};

const PACKAGE_NOTE: &str = "% Needs \\usepackage{booktabs}.\n";
/// So many data sets fit the width of an article.
const DATASETS_PER_TABULAR: usize = 3;
const BETWEEN_TABULARS: &str = "\\par\\medskip\n";
/// The letters beyond ASCII that pdfLaTeX sets with no font package.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                        ĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž";

pub fn report(report: &Report) -> String {
    let groups = report.datasets.chunks(DATASETS_PER_TABULAR);
    let tabulars: Vec<String> = groups.map(|datasets| times(report, datasets)).collect();
    format!(
        "{PACKAGE_NOTE}% {}\n{}",
        escaped(&overview::explanation(report)),
        tabulars.join(BETWEEN_TABULARS)
    )
}

/// A tabular for each data set that has rated puzzles, under its name.
pub fn by_rating(report: &Report) -> String {
    let titled = |dataset: &Dataset| {
        let table = by_rating::table(dataset)?;
        let columns = table.header.len();
        let name = escaped(&dataset.name);
        Some(tabular_of(
            &format!("\\multicolumn{{{columns}}}{{c}}{{{name}}} \\\\\n"),
            &table,
        ))
    };
    let tabulars: Vec<String> = report.datasets.iter().filter_map(titled).collect();
    format!(
        "{PACKAGE_NOTE}% Best time for a puzzle, by its rating.\n{}",
        tabulars.join(BETWEEN_TABULARS)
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

fn times(report: &Report, datasets: &[Dataset]) -> String {
    let mut names = String::new();
    let mut rules = String::new();
    for (first, dataset) in (2..).step_by(2).zip(datasets) {
        names += &format!(" & \\multicolumn{{2}}{{c}}{{{}}}", escaped(&dataset.name));
        rules += &format!("\\cmidrule(lr){{{first}-{}}}", first + 1);
    }
    let titles = " & time & ratio".repeat(datasets.len());
    let head = format!("{names} \\\\\n{rules}\nsolver{titles} \\\\\n");

    let mut body = String::new();
    for solver in overview::solvers(report) {
        let mut cells = vec![solver.into()];
        for dataset in datasets {
            let OverviewCell { time, ratio } = OverviewCell::new(dataset, solver);
            cells.extend([time, ratio.unwrap_or(MISSING.into())]);
        }
        body += &row(&cells);
    }
    tabular(&format!("l{}", "rr".repeat(datasets.len())), &head, &body)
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
