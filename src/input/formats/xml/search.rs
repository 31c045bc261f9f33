//! Finds the element that is a record, in the start of a document.

use super::tree::Element;
use crate::grid::notation::Notation;
use crate::input::tree::outline::Outline;
use crate::input::tree::roles::Holds;

/// The elements from the document down to one record. It is empty if there is no grid.
pub fn path_to_record<'a>(document: &'a Element, notation: &Notation) -> Vec<&'a Element> {
    let holds = held_in(document, notation);
    if holds == Holds::Other {
        return Vec::new();
    }
    let search = RecordSearch { notation, holds };
    search
        .deepest_repeat(document)
        .unwrap_or_else(|| search.only_record(document))
}

fn held_in(element: &Element, notation: &Notation) -> Holds {
    Outline::of(&element.to_value(), notation).within
}

struct RecordSearch<'a> {
    notation: &'a Notation,
    /// What a record holds: a puzzle, unless there are only full grids.
    holds: Holds,
}

impl RecordSearch<'_> {
    fn holders<'a>(&self, element: &'a Element) -> Vec<&'a Element> {
        let is_holder = |child: &&Element| held_in(child, self.notation) == self.holds;
        element.children.iter().filter(is_holder).collect()
    }

    /// The way to the innermost element that holds a puzzle, as a namesake beside it does.
    fn deepest_repeat<'a>(&self, element: &'a Element) -> Option<Vec<&'a Element>> {
        let holders = self.holders(element);
        let inner = holders
            .iter()
            .find_map(|holder| self.deepest_repeat(holder));
        let repeated = || {
            holders
                .windows(2)
                .find(|two| two[0].key() == two[1].key())
                .map(|two| vec![two[0]])
        };
        let mut path = inner.or_else(repeated)?;
        path.insert(0, element);
        Some(path)
    }

    /// With one puzzle in sight, its record is the first element on the way that has a namesake, or
    /// else the last that has the puzzle's fields.
    fn only_record<'a>(&self, document: &'a Element) -> Vec<&'a Element> {
        let mut path = vec![document];
        let mut element = document;
        while let Some(&holder) = self.holders(element).first() {
            let namesakes = element
                .children
                .iter()
                .filter(|child| child.key() == holder.key());
            let has_grid = |child: &&Element| held_in(child, self.notation) != Holds::Other;
            let is_field = element.children.iter().filter(has_grid).count() > 1
                || (path.len() > 2 && holder.to_value().text().is_some());
            let is_repeated = namesakes.count() > 1;
            if is_field && !is_repeated && path.len() > 1 {
                break;
            }
            path.push(holder);
            if is_repeated {
                break;
            }
            element = holder;
        }
        path
    }
}
