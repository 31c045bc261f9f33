//! Turns bytes into UTF-8 as they arrive.
//!
//! ASCII is the same in every encoding that has no byte-order mark, so the encoding is settled at
//! the first other byte, however late that comes: by the user, a byte-order mark, an XML
//! declaration, or else chardetng. A byte that does not fit it is an error, and is never replaced.

use crate::error::Setting;
use crate::input::cause::Cause;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use quick_xml::events::Event;

/// The encoding is guessed from this much, counted from the first byte that is not ASCII.
const BYTES_TO_GUESS_FROM: usize = 1 << 15;

/// chardetng weighs a letter by the two before it.
const CONTEXT: usize = 2;

/// What follows the bytes that a decoder is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Following {
    More,
    /// A pipe may be waiting for an answer, so the guess must do with what there is.
    Pause,
    End,
}

#[derive(Default)]
pub struct TextDecoder {
    /// `None` while all has been ASCII.
    decoder: Option<Decoder>,
    /// The bytes from the first that is not ASCII, until there are enough to guess from.
    held: Vec<u8>,
    declared: Option<&'static Encoding>,
    has_given_text: bool,
    /// The name of the encoding, if nothing but a guess speaks for it.
    pub guess: Option<&'static str>,
}

impl TextDecoder {
    /// `label` is the user's, such as `latin1` or `utf-16le`.
    pub fn new(label: Option<&str>) -> Result<Self, Cause> {
        let named = |label: &str| {
            let unknown = format!("'{label}' is no known encoding; give one like windows-1252");
            let encoding = Encoding::for_label_no_replacement(label.as_bytes());
            encoding.ok_or_else(|| Cause::with_remedy(unknown, Setting::Encoding))
        };
        Ok(Self {
            decoder: label.map(named).transpose()?.map(Encoding::new_decoder),
            ..Self::default()
        })
    }

    /// For text that has been decoded before, perhaps by a `guess`.
    pub fn for_utf8(guess: Option<&'static str>) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        Self {
            decoder,
            guess,
            ..Self::default()
        }
    }

    /// Decodes `text[new..]` in place. After an error, the text ends before the byte at fault.
    pub fn decode(&mut self, text: &mut Vec<u8>, new: usize, next: Following) -> Result<(), Cause> {
        let mut ascii = 0;
        if self.decoder.is_none() && self.held.is_empty() {
            // It is quicker to see that all is ASCII than to find where that ends.
            let bytes = &text[new..];
            ascii = if bytes.is_ascii() {
                bytes.len()
            } else {
                Encoding::ascii_valid_up_to(bytes)
            };
            if !self.has_given_text && ascii > 0 {
                self.declared = declared_in(&text[new..new + ascii]);
                self.has_given_text = true;
            }
        }
        self.held.extend_from_slice(&text[new + ascii..]);
        text.truncate(new + ascii);
        let is_enough = next != Following::More || self.held.len() >= BYTES_TO_GUESS_FROM;
        if self.decoder.is_none() && !self.held.is_empty() && is_enough {
            self.settle(text, next);
        }
        match &mut self.decoder {
            Some(decoder) => push_decoded(decoder, &mut self.held, text, next),
            None => Ok(()),
        }
    }

    /// `before` is the text that leads up to the held bytes.
    fn settle(&mut self, before: &[u8], next: Following) {
        if let Some((marked, _)) = Encoding::for_bom(&self.held).filter(|_| !self.has_given_text) {
            self.decoder = Some(marked.new_decoder_with_bom_removal());
            return;
        }
        let length = self.held.len().min(BYTES_TO_GUESS_FROM);
        let is_last = next == Following::End && length < BYTES_TO_GUESS_FROM;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&before[before.len().saturating_sub(CONTEXT)..], false);
        detector.feed(&self.held[..length], is_last);
        let guess = detector.guess(None, Utf8Detection::Allow);
        // Editors save a file as UTF-8 and leave its old declaration in it.
        let encoding = self.declared.filter(|_| guess != UTF_8).unwrap_or(guess);
        self.guess = (encoding != UTF_8 && self.declared.is_none()).then(|| encoding.name());
        self.decoder = Some(encoding.new_decoder_without_bom_handling());
    }
}

/// The encoding in `<?xml version="1.0" encoding="ISO-8859-1"?>`. One of UTF-8 or UTF-16 adds
/// nothing to what the bytes show.
fn declared_in(start: &[u8]) -> Option<&'static Encoding> {
    if !start.starts_with(b"<?xml") {
        return None;
    }
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(start).read_event() else {
        return None;
    };
    let label = declaration.encoding()?.ok()?;
    Encoding::for_label(label.as_bytes()).filter(|it| it.output_encoding() != UTF_8)
}

/// Uses up `bytes`.
fn push_decoded(
    decoder: &mut Decoder,
    bytes: &mut Vec<u8>,
    text: &mut Vec<u8>,
    next: Following,
) -> Result<(), Cause> {
    let start = text.len();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    text.resize(start + room.ok_or("the text is too long to decode")?, 0);
    let is_last = next == Following::End;
    let (result, _, written) =
        decoder.decode_to_utf8_without_replacement(bytes, &mut text[start..], is_last);
    text.truncate(start + written);
    bytes.clear();
    if result == DecoderResult::InputEmpty {
        return Ok(());
    }
    let name = decoder.encoding().name();
    let fault = format!("the text is not {name} from here on; give its encoding");
    Err(Cause::with_remedy(fault, Setting::Encoding))
}
