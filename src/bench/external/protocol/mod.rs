//! Programs that stay running, answer a line for each puzzle, and time themselves.
//!
//! After the `greeting`, the `client` sends requests and parses answers. A `session` makes the
//! reported times fair.

pub mod client;
pub mod greeting;
pub mod session;
