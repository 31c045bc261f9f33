//! From the name of an input to its text: files, pipes, archives, compression and encodings.
//!
//! An `input` says where bytes are. `open` takes them from a `store` or a `pipe`, and `unpack`
//! undoes their compression. That leaves an `archive`, whose members are inputs of their own, or a
//! `stream` of text, which is always UTF-8 without colour codes. Nothing here knows a format.

pub mod archive;
pub mod builtin;
mod colours;
pub mod compression;
mod encoding;
pub mod input;
pub mod open;
pub mod pipe;
pub mod store;
pub mod stream;
pub mod tar;
mod typed;
pub mod unpack;
mod zip;
