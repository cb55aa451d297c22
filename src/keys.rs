//! The keys of a recipe file, with errors that name the line, the key and the remedy.

use std::fmt::Display;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{Error, ErrorKind, Result, text};

/// The longest recipe, in bytes.
pub(crate) const MAX_RECIPE_BYTES: usize = 1 << 20;

/// A parsed recipe file.
pub(crate) struct Keys<'a> {
    text: &'a str,
    table: DeTable<'a>,
}

/// A key's value, or one item of it.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    text: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

fn fault(text: &str, offset: usize, message: impl Display) -> Error {
    Error::new(ErrorKind::InvalidRecipe, format!("line {}: {message}", text::line_and_column(text, offset).0))
}

/// For an error in a recipe that was written for the user, who never saw its lines.
pub(crate) fn without_line(error: Error) -> Error {
    error.reworded(|text| {
        text.strip_prefix("line ").and_then(|rest| rest.split_once(": ")).map_or(text, |it| it.1).into()
    })
}

impl<'a> Keys<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self> {
        if text.len() > MAX_RECIPE_BYTES {
            return Err(Error::new(ErrorKind::InvalidRecipe, "a recipe is at most 1 MiB; is this the right file?"));
        }
        let text = text.trim_start_matches('\u{feff}');
        let table = DeTable::parse(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = text.lines().nth(text::line_and_column(text, offset).0 - 1).unwrap_or_default();
            let (line, cause) = (text::printable(line.trim()), error.message());
            fault(
                text,
                offset,
                format!("`{line}`: {cause}; write each key once, as key = \"text\" or key = [\"A\", \"B\"]"),
            )
        })?;
        Ok(Self { text, table: table.into_inner() })
    }

    /// Refuses every key that is not in `known`.
    pub(crate) fn allow_only(&self, known: &[&str]) -> Result<()> {
        let unknown = self.table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let remedy = match text::nearest(key.get_ref(), known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the keys are {}", known.join(", ")),
        };
        Err(fault(self.text, key.span().start, format!("unknown key `{}`; {remedy}", text::printable(key.get_ref()))))
    }

    pub(crate) fn get(&'a self, key: &'a str) -> Option<Value<'a>> {
        self.table.get(key).map(|value| Value { text: self.text, key, value })
    }
}

impl<'a> Value<'a> {
    /// An error about this value; `message` gives the cause and the remedy.
    pub(crate) fn fault(self, message: impl Display) -> Error {
        fault(self.text, self.value.span().start, format!("`{}`: {message}", self.key))
    }

    pub(crate) fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    pub(crate) fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.fault("expected text in quotes"))
    }

    pub(crate) fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.fault("expected true or false"))
    }

    pub(crate) fn number(self) -> Result<u64> {
        let number = self.value.get_ref().as_integer().and_then(|n| u64::from_str_radix(n.as_str(), n.radix()).ok());
        number.ok_or_else(|| self.fault("expected a whole number, 0 or more"))
    }

    /// Numbers, lists and tables as JSON.
    pub(crate) fn json(self) -> Result<serde_json::Value> {
        if let Some(table) = self.value.get_ref().as_table() {
            let entries =
                table.iter().map(|(key, value)| Ok((key.get_ref().to_string(), Self { value, ..self }.json()?)));
            return entries.collect::<Result<serde_json::Map<_, _>>>().map(Into::into);
        }
        if self.is_list() { self.items().into_iter().map(Self::json).collect() } else { self.number().map(Into::into) }
    }

    /// The items of a list. A lone value counts as a list of one.
    pub(crate) fn items(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }
}
