//! The first few problems of a job, and the number of the rest.

use crate::support::text::printable;

const SHOWN: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    first: Vec<String>,
    more: u64,
}

impl Findings {
    pub fn has_room(&self) -> bool {
        self.first.len() < SHOWN
    }

    /// Notes a problem at a line of an input. `what` is only called for those that will be shown.
    pub fn note(&mut self, input: &str, line: u64, what: impl FnOnce() -> String) {
        if self.has_room() {
            self.first
                .push(printable(&format!("{input}:{line}: {}", what())));
        } else {
            self.more += 1;
        }
    }

    pub fn append(&mut self, later: Self) {
        self.more += later.more;
        self.first.extend(later.first);
        self.more += self.first.len().saturating_sub(SHOWN) as u64;
        self.first.truncate(SHOWN);
    }

    /// One line for each problem shown, then one for the rest.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let rest = (self.more > 0)
            .then(|| format!("... and {} more", crate::support::text::grouped(self.more)));
        self.first.iter().cloned().chain(rest)
    }
}
