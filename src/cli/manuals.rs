//! Shell completions and man pages, made from the same definitions as `--help`.

use super::Found;
use crate::support::output::{Output, Protection};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench completions bash > ~/.local/share/bash-completion/completions/sudoku-bench")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the main man page, or write one for each command into a folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench man --out ~/.local/share/man/man1")]
pub struct Man {
    /// The folder for the pages
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Replace pages that exist
    #[arg(long)]
    force: bool,
}

pub fn completions(args: Completions, mut command: clap::Command) -> Result<Found> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sudoku-bench", &mut script);
    Output::stdout().write(&script)?;
    Ok(Found::Nothing)
}

pub fn man(args: Man, command: clap::Command) -> Result<Found> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut commands = vec![command];
    while let Some(command) = commands.pop() {
        let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render(&mut text)?;
        match args
            .out
            .as_deref()
            .filter(|folder| folder.as_os_str() != "-")
        {
            Some(folder) => {
                std::fs::create_dir_all(folder)
                    .context(format!("cannot make the folder {}", folder.display()))?;
                let protection = Protection {
                    inputs: Vec::new(),
                    force: args.force,
                };
                Output::create(&folder.join(page.get_filename()), &protection)?.write(&text)?;
                commands.extend(command.get_subcommands().cloned());
            }
            None => Output::stdout().write(&text)?,
        }
    }
    Ok(Found::Nothing)
}
