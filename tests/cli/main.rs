//! The program, as users run it.

mod check;
mod generate;
mod run;
mod shared;
mod solve;
mod support;
