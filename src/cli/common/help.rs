//! The program's own `--help`, which lists the commands by job.

use clap::Command;

const JOBS: [(&str, &[&str]); 4] = [
    (
        "Benchmark solvers",
        &["run", "report", "diff", "profile", "merge", "solvers"],
    ),
    (
        "Work with puzzles",
        &["solve", "check", "rate", "hint", "generate", "search"],
    ),
    (
        "Prepare data sets",
        &["convert", "dedupe", "split", "score"],
    ),
    ("Set up a shell", &["completions", "man"]),
];

/// Clap has headings for flags, but one list for all commands, so a template takes that list's place.
pub fn grouped_by_job(program: Command) -> Command {
    let styles = program.get_styles();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let names = program.get_subcommands().map(Command::get_name);
    let width = names.map(str::len).max().unwrap_or_default();

    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n\n");
    for (job, names) in JOBS {
        template += &format!("{heading}{job}:{heading:#}\n");
        for name in names {
            let about = program.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("every command says what it does");
            template += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
        }
        template += "\n";
    }
    template += &format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}
