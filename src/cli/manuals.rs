//! Shell completions and man pages, made from the same definitions as `--help`.

use super::Found;
use crate::error::{About, Result};
use crate::output::file::{Output, Protection, is_dash, make_folder};
use std::path::{Path, PathBuf};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench completions bash > ~/.local/share/bash-completion/completions/sudoku-bench")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the main man page, or write all pages into a folder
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
    Output::standard().write_document(&script)?;
    Ok(Found::Nothing)
}

pub fn man(args: Man, command: clap::Command) -> Result<Found> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    match args.out.as_deref() {
        Some(folder) if !is_dash(folder) => {
            make_folder(folder)?;
            let protection = Protection {
                inputs: Vec::new(),
                replace: args.force,
            };
            write_pages(&command, folder, &protection)?;
        }
        _ => write_page(&clap_mangen::Man::new(command), Output::standard())?,
    }
    Ok(Found::Nothing)
}

/// The page of a command, and those of the commands under it.
fn write_pages(command: &clap::Command, folder: &Path, protection: &Protection) -> Result<()> {
    let page = clap_mangen::Man::new(command.clone());
    let out = Output::for_document(&folder.join(page.get_filename()), protection)?;
    write_page(&page, out)?;
    for inner in command.get_subcommands() {
        write_pages(inner, folder, protection)?;
    }
    Ok(())
}

fn write_page(page: &clap_mangen::Man, out: Output) -> Result<()> {
    let mut text = Vec::new();
    page.render(&mut text).about(page.get_filename())?;
    out.write_document(&text)
}
