//! The program, as users run it.

mod check;
mod classes;
mod containers;
mod convert;
mod external;
mod fairness;
mod field;
mod file_names;
mod forms;
mod generate;
mod grading;
mod habits;
mod hint;
mod history;
mod keeping_true;
mod leaks;
mod long_runs;
mod manual;
mod misbehaving;
mod outputs;
mod own_forms;
mod profile;
mod publishing;
mod rate;
mod report;
#[path = "../library/rng.rs"]
mod rng;
mod run;
mod score;
mod search;
mod shared;
mod sizes;
mod slurm;
mod solve;
mod support;
mod verdicts;
