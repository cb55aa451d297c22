//! Reading a layout in whatever form it was written.

mod cells;
mod codes;
mod json;
mod labelled;
mod rows;

use std::{fmt, str::FromStr};

use super::{Board, Case, CommonCode, NamedLayout, RawCode, ShortCode};
use crate::{Error, Result, text};

/// A way to write a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A [`CommonCode`]: 1 to 9 hex digits.
    Common,
    /// A [`ShortCode`]: 5 characters.
    Short,
    /// The 20 cells, or a list of blocks in JSON.
    Grid,
    /// A [`RawCode`] in hex. It is never guessed.
    Raw,
    /// The rank in decimal. It is never guessed.
    Rank,
}

impl Form {
    const ALL: [Self; 5] = [Self::Common, Self::Short, Self::Grid, Self::Raw, Self::Rank];

    fn name(self) -> &'static str {
        ["common", "short", "grid", "raw", "rank"][self as usize]
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|form| form.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let name = text::printable(name);
            text::invalid(format!("`{name}` is no form of a Klotski layout; choose common, short, grid, raw or rank"))
        })
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a text says, as far as that is known without an index.
pub(crate) enum Reading {
    Layout(CommonCode),
    Rank(ShortCode),
    /// Five characters that are valid as both codes.
    Either(CommonCode, ShortCode),
}

impl Reading {
    pub(crate) fn resolve(self, unrank: impl FnOnce(ShortCode) -> CommonCode) -> Result<CommonCode> {
        match self {
            Self::Layout(layout) => Ok(layout),
            Self::Rank(rank) => Ok(unrank(rank)),
            Self::Either(layout, rank) => Err(text::invalid(format!(
                "{rank} is ambiguous, valid as both codes: as a CommonCode it is {layout}, as a ShortCode {}; write the \
                 nine digits, or name the form (--from common, --from short)",
                unrank(rank)
            ))),
        }
    }
}

/// Part of a user's text, which errors can point into.
#[derive(Clone, Copy)]
struct Span<'a> {
    whole: &'a str,
    start: usize,
    text: &'a str,
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}')
}

/// The ASCII twin of a character from a Chinese keyboard.
fn narrow(letter: char) -> char {
    match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xFEE0) as u8),
        _ => letter,
    }
}

impl<'a> Span<'a> {
    fn new(whole: &'a str) -> Self {
        Self { whole, start: 0, text: whole }
    }

    fn trimmed(self) -> Self {
        let blank = |letter: char| letter.is_whitespace() || is_invisible(letter);
        let rest = self.text.trim_start_matches(blank);
        Self { start: self.start + self.text.len() - rest.len(), text: rest.trim_end_matches(blank), ..self }
    }

    /// Without the quotes that a program or a spreadsheet put round it.
    fn unquoted(self) -> Self {
        const QUOTES: [(&str, &str); 7] =
            [("\"", "\""), ("=\"", "\""), ("'", "'"), ("`", "`"), ("“", "”"), ("‘", "’"), ("'", "")];
        let Self { start, text, .. } = self.trimmed();
        let inside = |&(open, close): &(&str, &str)| {
            let text = text.strip_prefix(open)?.strip_suffix(close)?;
            (!text.contains(['"', '\''])).then_some(Self { start: start + open.len(), text, ..self })
        };
        QUOTES.iter().find_map(inside).unwrap_or(self)
    }

    /// The text, narrowed and behind as many blanks as stood before it, so that a parser's errors
    /// give the right column.
    fn in_place(self) -> String {
        let before = self.whole[..self.start].chars().map(|letter| if letter == '\n' { '\n' } else { ' ' });
        before.chain(self.text.chars().map(narrow)).collect()
    }
}

/// Reads `text` in the given form, or in the one that it has.
pub(crate) fn read(text: &str, form: Option<Form>) -> Result<Reading> {
    let padded = content(text)?;
    let parts = if form.is_none() { labelled::parts(padded.trimmed()) } else { Vec::new() };
    let mut readings = parts.into_iter().map(|(part, form)| read_span(part, form));
    match (readings.next().transpose()?, readings.next().transpose()?) {
        (Some(Reading::Layout(code)), Some(Reading::Layout(drawn))) if code != drawn => {
            Err(text::invalid(format!("this is ambiguous: the drawing is {drawn} and the code {code}; give only one")))
        }
        (Some(reading), _) => Ok(reading),
        _ => read_span(padded, form),
    }
}

fn read_span(padded: Span, form: Option<Form>) -> Result<Reading> {
    match form {
        Some(Form::Grid) => grid(padded).map(|board| Reading::Layout(board.code())),
        Some(form) => code(padded.trimmed(), form),
        None => guess(padded),
    }
}

/// Blanks round the text are kept, since in a grid they may be empty cells.
fn content(text: &str) -> Result<Span<'_>> {
    if text.len() > text::MAX_STATE_BYTES {
        return Err(text::invalid("this is over 1 MiB, too long for a layout; give one layout at a time"));
    }
    let padded = Span::new(text).unquoted();
    if padded.trimmed().text.is_empty() {
        return Err(text::invalid("there is no layout here; give a code such as 1A9BF0C00, a name or a grid"));
    }
    Ok(padded)
}

fn code(span: Span, form: Form) -> Result<Reading> {
    let text = span.in_place();
    if form != Form::Rank {
        codes::refuse_number(&text)?;
    }
    match form {
        Form::Short => text.parse().map(Reading::Rank),
        Form::Rank => codes::rank(&text).map(Reading::Rank),
        Form::Raw => text.parse().map(|raw: RawCode| Reading::Layout(raw.into())),
        _ => codes::common(&text).map(Reading::Layout),
    }
}

fn grid(padded: Span) -> Result<Board> {
    json::read(padded.trimmed()).unwrap_or_else(|| cells::board(&rows::cells(padded)?, Some(padded.whole)))
}

fn guess(padded: Span) -> Result<Reading> {
    let (span, text) = (padded.trimmed(), padded.trimmed().in_place());
    let word = text.trim();
    let is_word = word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let code = (is_word && word.len() <= "0x1A9BF0C00".len()).then(|| codes::guess(&text));
    if let Some(Ok(reading)) = code {
        return Ok(reading);
    }
    if let Some(named) = NamedLayout::find(word) {
        return Ok(Reading::Layout(named.layout));
    }
    if let Some(Err(error)) = code {
        return Err(misspelled_name(word).unwrap_or(error));
    }
    codes::refuse_number(word)?;
    if let Ok(case) = word.parse::<Case>() {
        return Err(text::invalid(format!(
            "{case} is a case, which only the table klotski-groups can turn into a layout"
        )));
    }
    let cells = word.chars().count();
    if cells < 18 && !word.contains(['/', '\n', '|', '[', '{']) {
        return Err(misspelled_name(word).unwrap_or_else(|| codes::explain(&text)));
    }
    let board = grid(padded).map_err(|error| misspelled_name(span.text).unwrap_or(error))?;
    Ok(Reading::Layout(board.code()))
}

fn misspelled_name(word: &str) -> Option<Error> {
    let meant = text::nearest(word, NamedLayout::all().flat_map(NamedLayout::names))?;
    Some(text::invalid(format!("no layout is called `{}`; did you mean `{meant}`?", text::printable(word))))
}

/// Reads a grid, or a list of blocks in JSON.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        grid(content(text)?)
    }
}
