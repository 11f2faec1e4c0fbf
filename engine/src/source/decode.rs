//! Fills serde types from a tree, and finds every fault in one go: a value at fault is reported
//! and left out, and the rest is read again without it.
//!
//! Whatever is generic here is compiled for each of a hundred types, so it is kept small and out of line.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};

use super::MAX_AMOUNT;
use super::cursor::At;
use super::files::Span;
use super::help::{Help, Mend, choices};
use super::print::Key;
use super::report::{Fault, Report};
use super::text::grouped;
use super::tree::{Node, Value};

/// After this many faults in one value, the rest of it goes unread.
const MOST_RETRIES: usize = 50;

/// The name that a type gives `deserialize_enum`, with its keys, if it may be written as a table or as
/// something else.
pub(crate) const OR_OTHER_FORMS: &str = "a table or another form";

/// Which keys the table may hold besides those of the type being filled.
#[derive(Clone, Copy)]
pub(crate) enum Keys<'a> {
    /// These, which another type reads.
    Also(&'a [&'a str]),
    /// Any: another type reports the unknown ones.
    Any,
}

impl Keys<'_> {
    pub const NO_OTHER: Keys<'static> = Keys::Also(&[]);
}

/// Reads the value at `at`. Nothing if there is none, or too little of it is sound.
pub(crate) fn decode<T: DeserializeOwned>(
    at: &At<'_>,
    keys: Keys<'_>,
    report: &mut Report,
) -> Option<T> {
    decode_up_to(MAX_AMOUNT, at, keys, report)
}

/// The same for what the program wrote, where sums may have passed the limit on a pack's numbers.
pub(crate) fn decode_any_number<T: DeserializeOwned>(
    at: &At<'_>,
    keys: Keys<'_>,
    report: &mut Report,
) -> Option<T> {
    decode_up_to(u32::MAX, at, keys, report)
}

fn decode_up_to<T: DeserializeOwned>(
    most: u32,
    at: &At<'_>,
    keys: Keys<'_>,
    report: &mut Report,
) -> Option<T> {
    let mut value = None;
    retry(most, at, keys, report, &mut |decoder| {
        decoder.read(PhantomData).map(|read| value = Some(read))
    });
    value
}

fn retry(
    most: u32,
    at: &At<'_>,
    keys: Keys<'_>,
    report: &mut Report,
    read: &mut dyn FnMut(&Decoder<'_>) -> Result<(), Error>,
) {
    let Some(root) = at.node else { return };
    let mut left_out: Vec<*const Node> = Vec::new();
    while left_out.len() < MOST_RETRIES {
        let faults = RefCell::new(Vec::new());
        let result = read(&Decoder {
            at: *at,
            node: root,
            keys,
            most,
            left_out: &left_out,
            faults: &faults,
        });
        faults.take().into_iter().for_each(|fault| report.add(fault.certain()));
        match result {
            Err(Error::Located(node, span)) if !std::ptr::eq(node, root) => {
                left_out.push(node);
                report.leave_out(span);
            }
            _ => break,
        }
    }
}

#[derive(Debug)]
enum Error {
    MustBe(String),
    Lacks(&'static str),
    UnknownWord(String, &'static [&'static str]),
    Other(String),
    /// Reported already, against this value.
    Located(*const Node, Span),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self::Other(problem.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownWord(word.to_owned(), known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Lacks(key)
    }
}

#[derive(Clone, Copy)]
struct Decoder<'a> {
    at: At<'a>,
    node: &'a Node,
    keys: Keys<'a>,
    /// The largest `u32` that is taken.
    most: u32,
    left_out: &'a [*const Node],
    faults: &'a RefCell<Vec<Fault>>,
}

impl<'a> Decoder<'a> {
    fn child(&self, at: At<'a>) -> Option<Decoder<'a>> {
        let node = at.node.filter(|&node| !self.left_out.contains(&std::ptr::from_ref(node)))?;
        Some(Decoder { at, node, keys: Keys::NO_OTHER, ..*self })
    }

    #[inline(never)]
    fn read<'de, S: DeserializeSeed<'de>>(&self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| self.locate(error))
    }

    /// Reports an error against this value, unless one inside it took the blame.
    fn locate(&self, error: Error) -> Error {
        let is_incomplete = self.at.elements().any(|at| self.child(at).is_none());
        let fault = match error {
            Error::Located(..) => return error,
            _ if is_incomplete => None,
            Error::MustBe(expected) => Some(self.mismatch(&expected)),
            Error::Lacks(key) => self.at.lacks(key, &[]),
            Error::Other(problem) => Some(self.at.fault(problem)),
            Error::UnknownWord(word, known) => Some(
                self.at
                    .fault(format!("cannot be `{word}`"))
                    .help(choices(&word, known.iter().copied())),
            ),
        };
        self.faults.borrow_mut().extend(fault);
        Error::Located(self.node, self.at.span())
    }

    fn mismatch(&self, expected: &str) -> Fault {
        let found = match &self.node.value {
            Value::Bool(flag) => flag.to_string(),
            Value::Integer(number) => format!("the number {number}"),
            Value::Float(number) => format!("the decimal number {number:?}"),
            Value::Text(text) => format!("the text \"{}\"", &text[..text.floor_char_boundary(40)]),
            Value::Date(_) => "a date".to_owned(),
            Value::List(nodes) => format!("a list of {}", nodes.len()),
            Value::Table(_) => "a table".to_owned(),
        };
        let fault = self.at.fault(format!("must be {expected}, not {found}"));
        let is_quoted =
            |text: &str| text.trim().parse::<f64>().is_ok() || matches!(text, "true" | "false");
        match &self.node.value {
            Value::Text(_) if expected.starts_with("a list") => {
                fault.help(Help::new("put it in brackets: [...]", Mend::Wrap("[", "]")))
            }
            Value::Text(text) if is_quoted(text) => fault.help(Help::new(
                "a quoted number or word is text: remove the quotes",
                Mend::Unquote,
            )),
            Value::Text(id) if expected == "a table" => fault.help(Help::new(
                format!("give it a count: {{ {} = 1 }}", Key(id)),
                Mend::Wrap("{ ", " = 1 }"),
            )),
            Value::Integer(count) if expected == "a table" => {
                fault.help(format!("say of what: {{ some-id = {count} }}"))
            }
            Value::List(_) if expected == "a table" => {
                fault.help("give each a count, in braces: { some-id = 1, other-id = 2 }")
            }
            Value::Integer(_) | Value::Float(_) if expected.starts_with("text") => {
                fault.help(Help::new("put it in quotes", Mend::Wrap("\"", "\"")))
            }
            _ => fault,
        }
    }

    fn integer(&self, low: i64, high: i64) -> Result<i64, Error> {
        match self.node.value {
            Value::Integer(number) if number < low => {
                Err(Error::Other(format!("must be {low} or more, not {number}")))
            }
            Value::Integer(number) if number > high => {
                Err(Error::Other(format!("is above the limit of {}", grouped(high.unsigned_abs()))))
            }
            Value::Integer(number) => Ok(number),
            _ => Err(must_be("a whole number")),
        }
    }

    /// `len` is the only length that will do, if there is one.
    fn elements(&self, len: Option<usize>) -> Result<Elements<'_>, Error> {
        if !matches!(&self.node.value, Value::List(nodes) if len.is_none_or(|len| len == nodes.len()))
        {
            return Err(Error::MustBe(
                len.map_or("a list".to_owned(), |len| format!("a list of {len}")),
            ));
        }
        Ok(Elements(Box::new(self.at.elements().filter_map(|at| self.child(at)))))
    }

    /// `keys` are those of a struct, if the table is to fill one.
    fn fields(&self, keys: Option<&[&str]>) -> Result<Fields<'_>, Error> {
        if self.node.entries().is_none() {
            let example = keys.map(|keys| keys.first().unwrap_or(&"key"));
            let such_as = example.map(|key| format!(", such as {{ {key} = ... }}"));
            return Err(Error::MustBe(format!("a table{}", such_as.unwrap_or_default())));
        }
        keys.into_iter().for_each(|keys| self.report_unknown_keys(keys));
        let entries = self.at.entries().filter_map(|(key, at)| Some((key, self.child(at)?)));
        Ok(Fields { entries: Box::new(entries), value: None })
    }

    fn report_unknown_keys(&self, fields: &[&str]) {
        let Keys::Also(others) = self.keys else { return };
        let known = fields.iter().chain(others).copied();
        for (key, at) in
            self.at.entries().filter(|(key, _)| !fields.contains(key) && !others.contains(key))
        {
            let fault = self.at.fault(format!("has no key `{key}`")).at(at.key_span);
            self.faults.borrow_mut().push(fault.help(choices(key, known.clone())));
        }
    }
}

fn must_be(expected: &str) -> Error {
    Error::MustBe(expected.to_owned())
}

impl<'de> de::Deserializer<'de> for &Decoder<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::Date(_) => Err(de::Error::invalid_type(Unexpected::Other("date"), &visitor)),
            Value::List(_) => visitor.visit_seq(self.elements(None)?),
            Value::Table(_) => visitor.visit_map(self.fields(None)?),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Bool(flag) = self.node.value else { return Err(must_be("true or false")) };
        visitor.visit_bool(flag)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.integer(0, self.most.into())?)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.integer(-i64::from(MAX_AMOUNT), MAX_AMOUNT.into())?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i64(self.integer(0, i64::MAX)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(self.node.text().ok_or_else(|| must_be("text in quotes"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.elements(None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.elements(Some(len))?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.fields(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(self.fields(Some(keys))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == OR_OTHER_FORMS {
            self.report_unknown_keys(words);
            return self.deserialize_any(visitor);
        }
        match self.node.text() {
            Some(word) => visitor.visit_enum(StrDeserializer::new(word)),
            None => Err(Error::MustBe(format!("one of \"{}\"", words.join("\", \"")))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 i128 u8 u16 u128 f32 f64 char str bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

struct Elements<'a>(Box<dyn Iterator<Item = Decoder<'a>> + 'a>);

impl<'de> de::SeqAccess<'de> for Elements<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|element| element.read(seed)).transpose()
    }
}

struct Fields<'a> {
    entries: Box<dyn Iterator<Item = (&'a str, Decoder<'a>)> + 'a>,
    value: Option<Decoder<'a>>,
}

impl<'a> Fields<'a> {
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        let (key, value) = self.entries.next()?;
        self.value = Some(value);
        Some(key)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(key) = self.advance() else { return Ok(None) };
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.value.as_ref().ok_or_else(|| must_be("a key and its value"))?.read(seed)
    }
}
