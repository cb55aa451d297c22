//! Reading a layout in whatever form it was written.

mod blocks;
mod codes;
mod form;
mod labels;
mod printed;
mod reading;
pub(crate) mod rows;

use std::str::FromStr;

pub use form::Form;
use printed::Parts;
use reading::Reading;

use super::{Board, Case, Lettered, NamedLayout, RawCode};
use crate::{
    Error, Remedy, Result,
    text::{self, Pattern, plain},
};

/// A text of at least this many characters is too long for any code.
const SHORTEST_GRID: usize = 18;

/// Reads `text` in the given form, or in the one that it has.
pub(crate) fn read(text: &str, form: Option<Form>) -> Result<Reading> {
    let text = content(text)?;
    let labelled = if form.is_none() { printed::parts(&text) } else { None };
    let parts = labelled.unwrap_or(Parts { value: &text, form, drawing: None });
    let reading = read_as(parts.value, parts.form)?;
    let Some(drawing) = parts.drawing else { return Ok(reading) };
    let drawn = grid(drawing)?;
    match reading {
        Reading::Layout(code) if code != drawn.board().code() => Err(text::invalid(format!(
            "this is ambiguous: the drawing is {} and the code {code}; give only one",
            drawn.board().code()
        ))),
        _ => Ok(drawn.into()),
    }
}

/// `text` without its noise, unless nothing is left.
fn content(text: &str) -> Result<String> {
    // More than one `//` may part the rows of a grid.
    static CODE_WITH_NOTE: Pattern = Pattern::new(r"^\s*\S+\s+//[^/\n]*\s*$");
    let mut text = plain::state(text, "layout")?;
    if let Some(note) = text.rfind("//").filter(|_| CODE_WITH_NOTE.find(&text).is_some()) {
        text.truncate(note);
    }
    if text.trim().is_empty() {
        return Err(text::invalid("there is no layout here; give a code such as 1A9BF0C00, a name or a grid"));
    }
    Ok(text)
}

fn read_as(text: &str, form: Option<Form>) -> Result<Reading> {
    if form != Some(Form::Rank) {
        codes::refuse_number(text)?;
    }
    match form {
        None => guess(text),
        Some(Form::Common) => codes::common(text).map(Reading::Layout),
        Some(Form::Short) => text.parse().map(Reading::Rank),
        Some(Form::Rank) => codes::rank(text).map(Reading::Rank),
        Some(Form::Raw) => text.parse().map(|raw: RawCode| Reading::Layout(raw.into())),
        Some(Form::Grid) => grid(text).map(Reading::from),
    }
}

fn grid(text: &str) -> Result<Lettered> {
    let drawn = |text: &str| labels::board(&rows::cells(text)?);
    blocks::read(text, &drawn).unwrap_or_else(|| drawn(text))
}

fn guess(text: &str) -> Result<Reading> {
    let word = text.trim();
    let length = word.chars().count();
    let has_rows = word.contains(['/', '\n', '|', '[', '{']);
    let code = if length < SHORTEST_GRID && !has_rows { Some(codes::guess(text)) } else { None };
    if let Some(Ok(reading)) = code {
        return Ok(reading);
    }
    if let Some(named) = NamedLayout::find(word) {
        return Ok(Lettered::new(named.layout.board()).with_goal_places([named.goal]).into());
    }
    if let Ok(case) = word.parse::<Case>() {
        return Err(text::invalid(format!(
            "{case} is a case, which only the table klotski-groups can turn into a layout"
        )));
    }
    let is_grid =
        || has_rows || length == 20 || length >= SHORTEST_GRID && word.contains(|sign| labels::SIGNS.contains(sign));
    let reading = code.unwrap_or_else(|| grid(text).map(Reading::from));
    reading.map_err(|error| unknown_name(word, is_grid()).unwrap_or(error))
}

/// The error for a `word` that was meant as a name; `None` if it is more likely a mistyped grid or code.
fn unknown_name(word: &str, is_grid: bool) -> Option<Error> {
    // A mistyped code has at most one letter that is no hex digit, or is five capitals.
    static CODE: Pattern = Pattern::new(r"^(?:\d.*|[\dA-Z]{5}|[[:xdigit:][:punct:] ]*.?[[:xdigit:][:punct:] ]*)$");
    let remedy = match text::nearest(word, NamedLayout::all().flat_map(NamedLayout::names)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if is_grid || CODE.find(word).is_some() => return None,
        None => "give one of the traditional names, a code or a grid".to_owned(),
    };
    let message = format!("no layout is called `{}`; {remedy}", text::printable(word));
    Some(text::invalid(message).with_remedy(Remedy::ListLayouts))
}

/// Reads a grid, or a list of blocks in JSON.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        grid(&content(text)?).map(Lettered::board)
    }
}
