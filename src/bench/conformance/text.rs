//! The test of an outside program, in words.

use super::cases::Case;
use crate::bench::external::{Blank, Exchange, Layout, Mode, Probed, Program};
use crate::bench::results::usage::Clocks;
use crate::solver::Measurement;
use crate::system::clock::nanos;
use crate::text::{counted, duration, grouped, printable, shell_line};

/// So many lines hold a puzzle and its solution in boxes.
const LINES_SHOWN: usize = 40;
const CHARACTERS_SHOWN: usize = 200;

pub fn introduction(program: &Probed) -> String {
    let mode = match program.mode {
        Mode::Protocol => "speaks protocol 1",
        Mode::Filter => "a plain filter",
    };
    let mut lines = vec![format!("{}: {mode}", program.name)];
    if let Some(version) = &program.version {
        lines[0] += &format!(", version {version}");
    }
    if let Some(cause) = &program.greeting_failure {
        let cause = shortened(cause);
        lines.push(format!(
            "  It did not answer the protocol's greeting: {cause}"
        ));
    }
    if program.mode == Mode::Filter {
        lines.push(format!("  {}", behaviour(program)));
    }
    if !program.kinds.others().is_empty() {
        lines.push(format!("  It takes {}.", program.kinds));
    }
    if let Some(startup) = program.behaviour.startup {
        let startup = duration(nanos(startup) as f64);
        lines.push(format!("  Start-up takes {startup}."));
    }
    safely_joined(&lines)
}

fn behaviour(program: &Probed) -> String {
    let unit = if program.behaviour.takes_one_puzzle {
        "puzzle"
    } else {
        "batch"
    };
    let counting = match program.behaviour.own_limit {
        None => "counts solutions up to the limit".into(),
        Some(1) => "is taken to stop at one solution".into(),
        Some(u64::MAX) => "counts all solutions, whatever the limit".into(),
        Some(most) => format!("counts up to {}", counted(most, "solution")),
    };
    format!("It gets a process for each {unit}, and {counting}.")
}

pub fn case_line(case: &Case, failure: Option<&str>) -> String {
    let Case { name, puzzle, .. } = case;
    let Some(problem) = failure else {
        return format!("  ok      {name}");
    };
    printable(&format!("  FAILED  {name}: {problem} (puzzle {puzzle})"))
}

pub fn timer_line(fault: Option<Clocks>) -> String {
    let Some(clocks) = fault else {
        return "  ok      its timer agrees with our clock".into();
    };
    format!(
        "  FAILED  its timer: it reported {} for what took {} by our clock. It must cover all the \
         solving, in nanoseconds.",
        duration(clocks.reported_ns as f64),
        duration(clocks.wall_ns as f64)
    )
}

/// What was sent, what came back, and how that was read.
pub fn exchange(exchange: &Exchange, answer: &Measurement) -> String {
    let mut lines = labelled("ran", &shell_line(&exchange.command));
    if let Some(contents) = &exchange.file {
        lines.extend(labelled("the file", contents));
    }
    if !exchange.sent.is_empty() {
        lines.extend(labelled("sent", &exchange.sent));
    }
    lines.extend(labelled("came back", &exchange.printed));
    if let Some(line) = &exchange.last_error_line {
        lines.extend(labelled("as error", line));
    }
    lines.extend(labelled("read as", &reading(answer)));
    safely_joined(&lines)
}

fn reading(answer: &Measurement) -> String {
    if !answer.status.is_answer() {
        return answer.status.with_note(&answer.note);
    }
    let count = answer.count.map_or(0, |count| count.solutions);
    let solutions = counted(count, "solution");
    match &answer.solution {
        Some(grid) => format!("{solutions}: {grid}"),
        None => format!("{solutions}; no full grid was found"),
    }
}

/// The first lines of a text, in a column beside its label.
fn labelled(label: &str, text: &str) -> Vec<String> {
    let text = text.trim_end();
    let mut lines: Vec<_> = text.lines().take(LINES_SHOWN).map(shortened).collect();
    let left_out = text.lines().count() - lines.len();
    if left_out > 0 {
        lines.push(format!("... and {} more", grouped(left_out as u64)));
    }
    if lines.is_empty() {
        lines.push("(nothing)".into());
    }
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let beside = |(label, line)| format!("    {label:10}{line}");
    labels.zip(lines).map(beside).collect()
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(CHARACTERS_SHOWN) {
        Some((end, _)) => format!("{} ...", &line[..end]),
        None => line.into(),
    }
}

fn safely_joined(lines: &[String]) -> String {
    let lines: Vec<_> = lines
        .iter()
        .map(|line| printable(line.trim_end()))
        .collect();
    lines.join("\n")
}

pub fn suggested_count(pattern: &str) -> String {
    safely_joined(&[
        "It prints a count of solutions. To have that read, put this in its TOML file:".into(),
        format!("  count = {}", toml_string(pattern)),
    ])
}

pub fn suggested_description(program: &Program) -> String {
    let mut lines = vec![
        "It solves a puzzle when it is described so. Test this TOML file instead:".into(),
        "  [[solver]]".into(),
        format!("  name = {}", toml_string(&program.name)),
        format!("  command = {}", toml_command(&program.command)),
    ];
    if program.layout != Layout::default() {
        lines.push(format!("  input = \"{}\"", program.layout.name()));
    }
    if program.blank != Blank::default() {
        lines.push(format!("  blank = \"{}\"", program.blank.sign()));
    }
    safely_joined(&lines)
}

/// One string if no word needs quotes, and otherwise a list.
fn toml_command(words: &[String]) -> String {
    let line = words.join(" ");
    if shlex::split(&line).is_some_and(|again| again == words) {
        return toml_string(&line);
    }
    let words: Vec<_> = words.iter().map(|word| toml_string(word)).collect();
    format!("[{}]", words.join(", "))
}

fn toml_string(text: &str) -> String {
    let is_literal = text.contains('\\') && !text.contains(|c: char| c == '\'' || c.is_control());
    if is_literal {
        return format!("'{text}'");
    }
    // TOML has all the escapes that JSON writes.
    serde_json::Value::from(text).to_string()
}
