//! A report or a diff as JSON.
//!
//! Its keys are the fields of the types that derive `Serialize`, in their order. Scripts rely on
//! them, so such a field keeps its name, and a new one goes after the old ones.

use crate::text::is_unsafe;
use serde::Serialize;

pub fn render(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("all keys are text");
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        // JSON escapes only the ASCII controls. The rest can stand only in strings, where they
        // become the visible escapes that the other views show.
        if c != '\n' && is_unsafe(c) {
            safe.push('\\');
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe + "\n"
}
