//! Shell completions and man pages, made from the same definitions as `--help`.

use super::common::exit::Exit;
use crate::{Result, Target};
use std::path::PathBuf;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench completions bash > ~/.local/share/bash-completion/completions/sudoku-bench")]
pub struct CompletionsArgs {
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

pub fn completions(args: CompletionsArgs, mut command: clap::Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sudoku-bench", &mut script);
    Target::new("-").write(script)?;
    Ok(Exit::Clean)
}

pub fn man(args: Man, command: clap::Command) -> Result<Exit> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let target = Target::new(args.out.unwrap_or("-".into())).replace(args.force);
    if target.is_stdout() {
        target.write(rendered(&clap_mangen::Man::new(command)))?;
    } else {
        write_pages(&command, &target)?;
    }
    Ok(Exit::Clean)
}

/// The page of a command, and those of the commands under it.
fn write_pages(command: &clap::Command, folder: &Target) -> Result<()> {
    let page = clap_mangen::Man::new(command.clone());
    folder.file(page.get_filename())?.write(rendered(&page))?;
    command
        .get_subcommands()
        .try_for_each(|inner| write_pages(inner, folder))
}

fn rendered(page: &clap_mangen::Man) -> Vec<u8> {
    let mut text = Vec::new();
    page.render(&mut text).expect("memory takes any page");
    text
}
