//! The program, as users run it.

mod generate;
mod run;
mod solve;
mod support;
