//! The solvers' colours. They come from CSS classes, so that they follow dark mode and print.

/// The classes `c0` and up that the style sheets define.
const COLOURS: usize = 8;

/// The CSS classes of a solver. Past the palette's end, its colours come again, marked.
pub fn colour(name: &str, solvers: &[String]) -> String {
    let place = solvers.iter().position(|solver| solver == name);
    let place = place.unwrap_or(0);
    if place < COLOURS {
        format!("c{place}")
    } else {
        format!("c{} again", place % COLOURS)
    }
}
