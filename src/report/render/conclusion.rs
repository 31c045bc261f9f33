//! A conclusion in words.

use crate::bench::results::Figure;
use crate::report::analysis::{Advantage, Conclusion, Exclusion, Finding, Obstacle, distinct};
use crate::text::{counted, duration, rate};
use std::fmt;

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence(&self.finding, &scope(&self.datasets)))?;
        for reason in distinct(self.unranked.iter().map(|unranked| unranked.reason)) {
            let those = self.unranked.iter().filter(|it| it.reason == reason);
            let solvers: Vec<&str> = those.map(|it| it.solver.as_str()).collect();
            write!(f, " Not ranked, for {reason}: {}.", solvers.join(", "))?;
        }
        if self.is_unfair {
            f.write_str(" The solvers were not measured alike: see the warnings.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Faults => "wrong answers or crashes",
            Self::WrongTimer => "a wrong timer",
            Self::TooShort => "a time too small to measure",
            Self::UnequalWork => "unequal work",
        })
    }
}

fn scope(datasets: &[String]) -> String {
    if let [only] = datasets {
        return format!("on {only}");
    }
    let datasets = counted(datasets.len() as u64, "data set");
    format!("across {datasets} (geometric mean)")
}

fn sentence(finding: &Finding, scope: &str) -> String {
    match finding {
        Finding::Fastest { solver, advantages } => {
            let advantages: Vec<String> = advantages.iter().map(advantage).collect();
            let advantages = advantages.join(", and ");
            format!("{solver} is the fastest {scope}: {advantages}.")
        }
        Finding::TooCloseToCall { first, second } => {
            format!("{first} and {second} are too close to call {scope}.")
        }
        Finding::Undecided {
            first,
            second,
            obstacle,
        } => {
            let why = match obstacle {
                Obstacle::GaveUps => "puzzles were given up",
                Obstacle::TooFewTimes => "there are too few times for a verdict. Use --rounds auto",
                Obstacle::NoSharedPuzzles => "no puzzle is shared",
            };
            format!(
                "No solver can be called the fastest {scope}: between {first} and {second}, {why}."
            )
        }
        Finding::OneSolver { solver, typical_ns } => {
            let time = spelled_out(*typical_ns, duration);
            format!("{solver} takes {time} a puzzle {scope}.")
        }
        Finding::Excluded => "No solver can be ranked.".into(),
        Finding::NoSharedPuzzles => {
            "These solvers have no puzzles in common, so they are not ranked.".into()
        }
    }
}

fn advantage(advantage: &Advantage) -> String {
    let times = spelled_out(advantage.times, rate);
    format!("{times} times as fast as {}", advantage.over)
}

/// A sentence says "at least" where a table has a sign.
fn spelled_out(figure: Figure, show: fn(f64) -> String) -> String {
    if figure.bound {
        format!("at least {}", show(figure.value))
    } else {
        show(figure.value)
    }
}
