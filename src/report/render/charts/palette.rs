//! The solvers' palette. Colours come from CSS classes, so that they follow dark mode and print.

/// The number of classes `c0` and up that the style sheets define.
const COLOURS: usize = 8;

/// The CSS classes of a solver. Past the palette's end, its colours come again, marked.
pub fn colour(name: &str, solvers: &[String]) -> String {
    let index = solvers.iter().position(|solver| solver == name);
    let index = index.unwrap_or(0);
    if index < COLOURS {
        format!("c{index}")
    } else {
        format!("c{} again", index % COLOURS)
    }
}
