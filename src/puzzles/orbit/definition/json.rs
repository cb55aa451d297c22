//! JSON values that know their place in the text, and keep the order of their keys.

use super::origin::Origin;
use crate::{Error, Result, text};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::{collections::HashSet, fmt};

/// More than any list or object of a definition within the limits has.
const MAX_ITEMS: usize = 4096;

/// A value that is valid JSON, and has not been looked into yet.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    origin: Origin<'a>,
    pub raw: &'a str,
}

pub(super) struct Object<'a> {
    whole: Value<'a>,
    pub entries: Vec<(String, Value<'a>)>,
}

/// What a value should be, for a message; only written if it is not.
pub(super) type Role<'a> = &'a dyn fmt::Display;

impl<'a> Value<'a> {
    pub fn parse(origin: Origin<'a>) -> Result<Self> {
        let raw: &RawValue = serde_json::from_str(origin.text).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let column = error.column();
            let remedy = if error.is_eof() { "is it cut short?" } else { "check the commas, quotes and brackets" };
            origin.fault_on_line(error.line(), format!("this is not valid JSON: {cause} at column {column}; {remedy}"))
        })?;
        Ok(Self { origin, raw: raw.get() })
    }

    pub fn fault(self, message: impl fmt::Display) -> Error {
        self.origin.fault(self.raw, message)
    }

    pub fn expected(self, role: Role, what: impl fmt::Display) -> Error {
        let found = text::printable(self.raw.lines().next().unwrap_or_default());
        self.fault(format!("{role} must be {what}, not `{found}`"))
    }

    pub fn is_text(self) -> bool {
        self.raw.starts_with('"')
    }

    pub fn text(self, role: Role) -> Result<String> {
        serde_json::from_str(self.raw).map_err(|_| self.expected(role, "text in quotes"))
    }

    pub fn flag(self, role: Role) -> Result<bool> {
        self.raw.parse().map_err(|_| self.expected(role, "true or false"))
    }

    pub fn number(self, role: Role) -> Result<usize> {
        self.raw.parse().map_err(|_| self.expected(role, "a whole number within the limits"))
    }

    pub fn number_below(self, role: Role, bound: usize) -> Result<usize> {
        let number = self.raw.parse().ok().filter(|&number| number < bound);
        number
            .ok_or_else(|| self.expected(&format_args!("each of {role}"), format!("a number from 0 to {}", bound - 1)))
    }

    /// An orientation, or a change of one. cubing.js writes some as negative numbers.
    pub fn twist(self, role: Role, orientations: u8) -> Result<u8> {
        match self.raw.parse::<i8>() {
            Ok(twist @ ..0) if twist.unsigned_abs() < orientations => Ok(orientations - twist.unsigned_abs()),
            _ => Ok(self.number_below(role, orientations.into())? as u8),
        }
    }

    fn children(self, role: Role, open: char, what: &str) -> Result<Vec<(String, Self)>> {
        if !self.raw.starts_with(open) {
            return Err(self.expected(role, what));
        }
        match serde_json::Deserializer::from_str(self.raw).deserialize_any(Children) {
            Ok(children) => Ok(children.into_iter().map(|(key, raw)| (key, Self { raw: raw.get(), ..self })).collect()),
            Err(error) if error.is_data() => {
                Err(self.fault(format!("{role} has over {MAX_ITEMS} items, past any limit")))
            }
            Err(_) => Err(self.fault(format!("{role} has a key that is not valid Unicode; rename it"))),
        }
    }

    pub fn list(self, role: Role) -> Result<Vec<Self>> {
        Ok(self.children(role, '[', "a list in [ ]")?.into_iter().map(|(_, item)| item).collect())
    }

    /// A list with an item for each of an orbit's `pieces`.
    pub fn row(self, role: Role, pieces: usize) -> Result<Vec<Self>> {
        let items = self.list(role)?;
        if items.len() != pieces {
            return Err(
                self.fault(format!("{role} has {} numbers; it needs {pieces}, one for each piece", items.len()))
            );
        }
        Ok(items)
    }

    pub fn object(self, role: Role) -> Result<Object<'a>> {
        let entries = self.children(role, '{', "an object in { }")?;
        let mut seen = HashSet::new();
        if let Some((key, value)) = entries.iter().find(|(key, _)| !seen.insert(key)) {
            return Err(value.fault(format!("{role} has `{}` twice; rename or remove one", text::printable(key))));
        }
        Ok(Object { whole: self, entries })
    }
}

impl<'a> Object<'a> {
    /// `null` counts as absent.
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|(known, value)| known == key && value.raw != "null").map(|&(_, value)| value)
    }

    pub fn need(&self, role: Role, key: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| self.whole.fault(format!("{role} has no `{key}`; add it")))
    }

    /// Unknown keys are ignored, but one that stands in for a missing one of `keys` would change the puzzle unseen.
    pub fn refuse_misspelt(&self, role: Role, keys: &[&str]) -> Result<()> {
        let missing: Vec<&str> = keys.iter().copied().filter(|key| self.get(key).is_none()).collect();
        for (key, value) in self.entries.iter().filter(|(key, _)| !keys.contains(&key.as_str())) {
            if let Some(meant) = text::nearest(key, missing.iter().copied()) {
                let key = text::printable(key);
                return Err(value.fault(format!("{role} has the unknown key `{key}`; did you mean `{meant}`?")));
            }
        }
        Ok(())
    }
}

/// Collects the entries of an object, or the items of a list under empty keys.
struct Children;

impl Children {
    fn collect<T, E: serde::de::Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
        let mut children = Vec::new();
        while let Some(child) = next()? {
            if children.len() == MAX_ITEMS {
                return Err(E::custom("too many items"));
            }
            children.push(child);
        }
        Ok(children)
    }
}

impl<'a> Visitor<'a> for Children {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        Self::collect(|| Ok(list.next_element()?.map(|item| (String::new(), item))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        Self::collect(|| object.next_entry())
    }
}
