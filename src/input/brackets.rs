//! A forgiving parser for JSON and for the array literals of common languages.

pub const MAX_NESTING: usize = 32;
/// A hundred times what a puzzle and its solution take. It bounds the memory for one value.
pub const MAX_VALUES: usize = 20_000;

pub struct Node<'a> {
    /// The name before `:` or `=`.
    pub key: Option<&'a [u8]>,
    /// The key came with a colon, as in an object, and not with `=`, as in a program.
    pub is_member: bool,
    pub start: usize,
    pub end: usize,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Word(&'a [u8]),
    Quoted(&'a [u8]),
    /// Anything in brackets of any kind.
    Group(Vec<Node<'a>>),
}

pub enum Next<'a> {
    Node(Node<'a>),
    Closer,
    /// The text ran out.
    End,
}

pub struct Parser<'a> {
    text: &'a [u8],
    pub at: usize,
    values: usize,
    /// The last value was cut short, by the end of the text or by [`MAX_VALUES`].
    pub is_partial: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Self {
        Self {
            text,
            at,
            values: 0,
            is_partial: false,
        }
    }

    pub fn is_over_budget(&self) -> bool {
        self.values > MAX_VALUES
    }

    /// `depth` is the number of groups that are open.
    pub fn next(&mut self, depth: usize) -> Result<Next<'a>, String> {
        let (mut key, mut is_member) = (None, false);
        loop {
            self.skip_filler();
            self.values += 1;
            let start = self.at;
            let Some(&byte) = self.text.get(start).filter(|_| !self.is_over_budget()) else {
                self.is_partial = true;
                return Ok(Next::End);
            };
            self.at += 1;
            let value = match byte {
                b']' | b'}' | b')' => return Ok(Next::Closer),
                b'[' | b'{' | b'(' => self.group(depth)?,
                b'"' | b'\'' => self.quoted(byte),
                _ => self.word(start),
            };
            let end = self.at;
            if let Value::Word(text) | Value::Quoted(text) = value {
                let follower = self.text[end..].iter().find(|byte| !b" \t".contains(byte));
                self.is_partial |= follower.is_none();
                match (follower, &value) {
                    (Some(b':' | b'='), _) => {
                        (key, is_member) = (Some(text), follower == Some(&b':'));
                        continue;
                    }
                    // `new int[]`, `vec![` and `b'5'` only say what follows.
                    (Some(next), Value::Word([first, ..])) if is_type_name(text, *first, *next) => {
                        continue;
                    }
                    _ => {}
                }
            }
            if !matches!(&value, Value::Group(nodes) if nodes.is_empty() && self.text[start] == b'[' && self.follows_name(start))
            {
                return Ok(Next::Node(Node {
                    key,
                    is_member,
                    start,
                    end,
                    value,
                }));
            }
        }
    }

    fn follows_name(&self, start: usize) -> bool {
        self.text[..start]
            .last()
            .is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b']')
    }

    fn group(&mut self, depth: usize) -> Result<Value<'a>, String> {
        if depth >= MAX_NESTING {
            return Err(format!(
                "brackets are nested deeper than the limit of {MAX_NESTING}"
            ));
        }
        let mut nodes = Vec::new();
        while let Next::Node(node) = self.next(depth + 1)? {
            nodes.push(node);
        }
        Ok(Value::Group(nodes))
    }

    /// A quote that is not closed on its line is an apostrophe in prose, or damage.
    fn quoted(&mut self, quote: u8) -> Value<'a> {
        let (start, mut end) = (self.at, self.at);
        while let Some(&byte) = self.text.get(end) {
            match byte {
                b'\n' | b'\r' => return self.word(start - 1),
                _ if byte == quote => {
                    self.at = end + 1;
                    return Value::Quoted(&self.text[start..end]);
                }
                _ => end += 1 + usize::from(byte == b'\\'),
            }
        }
        self.at = self.text.len();
        Value::Word(&self.text[start - 1..])
    }

    fn word(&mut self, start: usize) -> Value<'a> {
        let is_part = |byte: &&u8| !byte.is_ascii_whitespace() && !b",;:=[]{}()\"'".contains(byte);
        self.at += self.text[self.at..].iter().take_while(is_part).count();
        Value::Word(&self.text[start..self.at])
    }

    fn skip_filler(&mut self) {
        loop {
            let rest = &self.text[self.at..];
            let length = match rest {
                [b'#', ..] | [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest),
                [b'/', b'*', ..] => memchr::memmem::find(&rest[2..], b"*/").map(|at| at + 4),
                [byte, ..] if byte.is_ascii_whitespace() || b",;:=".contains(byte) => Some(1),
                _ => return,
            };
            self.at += length.unwrap_or(rest.len());
        }
    }
}

fn is_type_name(word: &[u8], first: u8, next: u8) -> bool {
    let is_name =
        first.is_ascii_alphabetic() && super::cells::lone_cell(word).is_none() && word.len() < 40;
    is_name && (next.is_ascii_alphabetic() || b"[{(\"'".contains(&next))
}
