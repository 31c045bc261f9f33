//! Elements as a tree, and as the values that the other forms have.

use super::events::{self, Markup};
use crate::input::tree::value::{Member, Value, check_nesting};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

#[derive(Default)]
pub struct Element {
    pub name: String,
    /// As the input has it.
    pub start_tag: String,
    attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    text: String,
}

struct Attribute {
    name: String,
    value: String,
}

impl Element {
    /// An element without a name, whose children are those of the text. Any that the text leaves
    /// open ends with it.
    pub fn document(text: &[u8]) -> Result<Self, String> {
        let text = events::as_utf8(text);
        let mut open = vec![Self::default()];
        let mut rest = text;
        while let Some(next) = events::next(rest, true) {
            let (source, after) = rest.split_at(next.length);
            rest = after;
            let Markup::Event(event) = next.piece else {
                continue;
            };
            let depth = open.len() - 1;
            match event {
                Event::Start(tag) => {
                    check_nesting(depth)?;
                    open.push(Self::opened_by(&tag, source));
                }
                Event::Empty(tag) => open[depth].children.push(Self::opened_by(&tag, source)),
                Event::End(tag) => {
                    let closed = open
                        .iter()
                        .rposition(|element| element.name == *tag.name().as_ref());
                    close_from(&mut open, closed.unwrap_or(usize::MAX));
                }
                Event::Text(_) | Event::GeneralRef(_) => open[depth].text += &resolved(source),
                Event::CData(data) => open[depth].text += &data,
                _ => {}
            }
        }
        close_from(&mut open, 1);
        Ok(open.swap_remove(0))
    }

    fn opened_by(tag: &BytesStart<'_>, source: &str) -> Self {
        let mut attributes = tag.attributes();
        let attributes = attributes
            .with_checks(false)
            .map_while(Result::ok)
            .map(|attribute| Attribute {
                name: attribute.key.as_ref().to_owned(),
                value: resolved(&attribute.value),
            });
        Self {
            name: tag.name().as_ref().to_owned(),
            start_tag: source.into(),
            attributes: attributes.collect(),
            ..Self::default()
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self
            .attributes
            .iter()
            .find(|attribute| attribute.name == name);
        found.map(|attribute| attribute.value.as_str())
    }

    /// Its name as a field. Database dumps write `<field name="puzzle">`.
    pub fn key(&self) -> &str {
        match (self.name.as_str(), self.attribute("name")) {
            ("field" | "column", Some(name)) => name,
            (name, _) => name,
        }
    }

    /// Its text if it has nothing else, a list if it only has children of one name, and otherwise an
    /// object of its attributes, its children and its text.
    pub fn to_value(&self) -> Value<'static> {
        let text = |text: &str| Value::Text(text.trim().as_bytes().to_vec().into());
        let member = |key: &str, value| Member {
            key: key.as_bytes().to_vec().into(),
            value,
        };
        let is_field = self.key() != self.name;
        if self.children.is_empty() && (self.attributes.is_empty() || is_field) {
            return text(&self.text);
        }
        let mut members: Vec<_> = self
            .attributes
            .iter()
            .map(|one| member(&one.name, text(&one.value)))
            .collect();
        for namesakes in self.children.chunk_by(|one, next| one.key() == next.key()) {
            let value = match namesakes {
                [only] => only.to_value(),
                _ => Value::List(namesakes.iter().map(Self::to_value).collect()),
            };
            if namesakes.len() > 1 && namesakes.len() == self.children.len() && members.is_empty() {
                return value;
            }
            members.push(member(namesakes[0].key(), value));
        }
        if !self.text.trim().is_empty() {
            members.push(member(&self.name, text(&self.text)));
        }
        Value::Object(members)
    }
}

/// Ends the open elements from this depth on. The document itself stays open.
fn close_from(open: &mut Vec<Element>, depth: usize) {
    while open.len() > depth.max(1)
        && let Some(element) = open.pop()
        && let Some(parent) = open.last_mut()
    {
        parent.children.push(element);
    }
}

/// Text with its references resolved, or as it is if one is unknown.
fn resolved(text: &str) -> String {
    unescape(text).map_or_else(|_| text.into(), String::from)
}
