//! What stored rows say: first their analysis, then its views.

pub mod analysis;
pub mod views;
