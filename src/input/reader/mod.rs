//! Turns an input into blocks of records, in bounded memory.
//!
//! A `single` reader takes one text through a `buffer`: it has the form decided, and then cuts
//! `block`s in it. `readers` goes through the `members` of an archive with one of those for each.

pub mod block;
pub mod buffer;
pub mod dialect;
mod interactive;
mod member;
pub mod members;
pub mod readers;
pub mod reading;
mod single;
#[cfg(test)]
mod tests;
