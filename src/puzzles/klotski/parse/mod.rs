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
use reading::Reading;

use super::{Board, Case, Lettered, NamedLayout, RawCode};
use crate::{
    Error, Remedy, Result,
    text::{self, Pattern, plain},
};

/// Reads `text` in the given form, or in the one that it has.
pub(crate) fn read(text: &str, form: Option<Form>) -> Result<Reading> {
    let text = content(text)?;
    let (labelled, drawing) = printed::parts(&text).filter(|_| form.is_none()).unwrap_or(((&text, form), None));
    match (read_as(labelled.0, labelled.1)?, drawing.map(grid).transpose()?) {
        (Reading::Layout(code), Some(drawn)) if code != drawn.board().code() => Err(text::invalid(format!(
            "this is ambiguous: the drawing is {} and the code {code}; give only one",
            drawn.board().code()
        ))),
        (reading, drawn) => Ok(drawn.map_or(reading, Reading::from)),
    }
}

fn content(text: &str) -> Result<String> {
    let missing = || text::invalid("there is no layout here; give a code such as 1A9BF0C00, a name or a grid");
    Some(plain::state(text, "layout")?).filter(|text| !text.trim().is_empty()).ok_or_else(missing)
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
    let (length, has_rows) = (word.chars().count(), word.contains(['/', '\n', '|', '[', '{']));
    let code = (length < 18 && !has_rows).then(|| codes::guess(text));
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
    code.unwrap_or_else(|| grid(text).map(Reading::from)).map_err(|error| {
        // A mistyped code has at most one letter that is no hex digit, or is five capitals.
        static CODE: Pattern = Pattern::new(r"^(?:\d.*|[\dA-Z]{5}|[[:xdigit:][:punct:] ]*.?[[:xdigit:][:punct:] ]*)$");
        let is_grid = has_rows || length == 20 || length > 17 && word.contains(|sign| labels::SIGNS.contains(sign));
        let meant = text::nearest(word, NamedLayout::all().flat_map(NamedLayout::names));
        let remedy = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if is_grid || CODE.find(word).is_some() => return error,
            None => "give one of the traditional names, a code or a grid".to_owned(),
        };
        let message = format!("no layout is called `{}`; {remedy}", text::printable(word));
        text::invalid(message).with_remedy(Remedy::ListLayouts)
    })
}

/// Reads a grid, or a list of blocks in JSON.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        grid(&content(text)?).map(Lettered::board)
    }
}
