//! Where in a document the next event of the parser stands.

use saphyr_parser::Event;

#[derive(Default)]
pub struct Nesting {
    /// The outermost comes first.
    pub open: Vec<OpenCollection>,
}

#[derive(Clone, Copy, Default)]
pub struct OpenCollection {
    pub is_mapping: bool,
    /// The keys and values that it has had.
    pub nodes: usize,
    /// 0 stands for none.
    pub anchor: usize,
}

impl OpenCollection {
    /// Whether its next node is a key.
    pub fn is_key(self) -> bool {
        self.is_mapping && self.nodes.is_multiple_of(2)
    }
}

impl Nesting {
    /// The innermost collection. Outside all, it is like an empty list.
    pub fn place(&self) -> OpenCollection {
        self.open.last().copied().unwrap_or_default()
    }

    pub fn follow(&mut self, event: &Event<'_>) {
        if let Some(parent) = self.open.last_mut() {
            parent.nodes += 1;
        }
        match *event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                self.open.push(OpenCollection {
                    is_mapping,
                    nodes: 0,
                    anchor,
                });
            }
            Event::SequenceEnd | Event::MappingEnd => {
                self.open.truncate(self.open.len().saturating_sub(1))
            }
            _ => {}
        }
    }
}
