//! Finds new puzzles by changing a clue or two of known ones.
//!
//! | file | job |
//! |---|---|
//! | `explorer` | the neighbours of one puzzle, and minimising them |
//! | `listing` | all neighbours of the seeds |
//! | `climb`, `offspring`, `population` | keeping the best neighbours, again and again |
//! | `settings`, `puzzle_search`, `run`, `find` | what is asked for, and what comes out |

mod climb;
mod explorer;
mod find;
mod island;
mod listing;
mod offspring;
mod population;
mod puzzle_search;
mod run;
mod settings;

pub use find::Find;
pub use puzzle_search::PuzzleSearch;
pub use settings::Goal;
pub(crate) use settings::class_of;
