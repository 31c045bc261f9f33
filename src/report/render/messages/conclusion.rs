//! A conclusion in words.

use crate::bench::results::Figure;
use crate::report::compare::conclusion::{Conclusion, ConclusionKind, SpeedUp, UndecidedReason};
use crate::report::compare::report::Report;
use crate::report::distinct::distinct;
use crate::report::load::exclusion::Exclusion;
use crate::text::{counted, duration, rate};
use serde::{Serialize, Serializer};
use std::fmt;

impl Report {
    /// The sentences that open the report: which solver is the fastest, or why none is.
    pub fn conclusion(&self) -> String {
        self.conclusion.to_string()
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence(&self.kind, &scope(&self.datasets)))?;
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

impl Serialize for Conclusion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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

fn sentence(kind: &ConclusionKind, scope: &str) -> String {
    match kind {
        ConclusionKind::Fastest { solver, speed_ups } => {
            let speed_ups: Vec<String> = speed_ups.iter().map(speed_up).collect();
            let speed_ups = speed_ups.join(", and ");
            format!("{solver} is the fastest {scope}: {speed_ups}.")
        }
        ConclusionKind::TooCloseToCall { first, second } => {
            format!("{first} and {second} are too close to call {scope}.")
        }
        ConclusionKind::Undecided {
            first,
            second,
            reason,
        } => {
            let why = match reason {
                UndecidedReason::GaveUps => "puzzles were given up",
                UndecidedReason::TooFewTimes => {
                    "there are too few times for a verdict. Use --rounds auto"
                }
                UndecidedReason::NoSharedPuzzles => "no puzzle is shared",
            };
            format!(
                "No solver can be called the fastest {scope}: between {first} and {second}, {why}."
            )
        }
        ConclusionKind::OneSolver { solver, typical_ns } => {
            let time = spelled_out(*typical_ns, duration);
            format!("{solver} takes {time} a puzzle {scope}.")
        }
        ConclusionKind::Excluded => "No solver can be ranked.".into(),
        ConclusionKind::NoSharedPuzzles => {
            "These solvers have no puzzles in common, so they are not ranked.".into()
        }
    }
}

fn speed_up(speed_up: &SpeedUp) -> String {
    let times = spelled_out(speed_up.times, rate);
    format!("{times} times as fast as {}", speed_up.over)
}

/// A sentence says "at least" where a table has a sign.
fn spelled_out(figure: Figure, show: fn(f64) -> String) -> String {
    if figure.bound {
        format!("at least {}", show(figure.value))
    } else {
        show(figure.value)
    }
}
