//! Codes, and what spreadsheets make of them.

use super::reading::Reading;
use crate::{
    Error, Remedy, Result,
    klotski::{CommonCode, RawCode, ShortCode, state::short_code::out_of_range},
    text::{self, Pattern},
};

/// Refuses `1.2E+08`, `1,2E+08`, `120000000.0` and `120,000,000`. A bare `1E8` is a code.
pub(super) fn refuse_number(text: &str) -> Result<()> {
    static NUMBER: Pattern = Pattern::never_a_code(r"^\d+(?:(?:[.,]\d+)+(?:[Ee][+-]?\d+)?|[Ee][+-]\d+)$");
    let Some(number) = NUMBER.find(text.trim()).filter(|number| number.len() < 20) else { return Ok(()) };
    Err(text::invalid(format!(
        "`{number}` is a number, not a code: a spreadsheet has probably changed it, and its digits may be lost; format \
         the column as text and enter the codes again"
    )))
}

/// Reads a CommonCode, but refuses one that a spreadsheet may have stripped of its leading zeros.
pub(super) fn common(text: &str) -> Result<CommonCode> {
    // Neither printed form is short and ends in 0, but a code that lost its leading zeros does.
    let digits = text.trim();
    let is_suspect = matches!(digits.as_bytes(), [b'1'..=b'9', middle @ .., b'0']
        if (4..=6).contains(&middle.len()) && middle.iter().all(u8::is_ascii_digit));
    if !is_suspect {
        return text.parse();
    }
    let Ok(restored) = format!("{digits:0>9}").parse::<CommonCode>() else { return text.parse() };
    Err(text::invalid(match text.parse::<CommonCode>() {
        Ok(padded) => format!(
            "{digits} is ambiguous: it is {padded} cut short, or {restored} after a spreadsheet made it a number; \
             write all nine digits"
        ),
        Err(_) => format!(
            "{digits} is no layout, but may be {restored} after a spreadsheet made it a number; write all nine digits"
        ),
    }))
}

pub(super) fn rank(text: &str) -> Result<ShortCode> {
    // pandas writes whole numbers with `.0`, which loses nothing.
    static RANK: Pattern = Pattern::new(r"^(\d+(?:[,_]\d{3})*)(?:\.0)?$");
    let Some(number) = RANK.find(text.trim()) else {
        refuse_number(text)?;
        return Err(text::invalid(format!(
            "`{}` is no rank, a whole number from 0 to 29334497",
            text::printable(text)
        )));
    };
    let rank = number.replace([',', '_'], "").parse().ok().and_then(ShortCode::new);
    rank.ok_or_else(|| out_of_range(text::printable(number)))
}

/// Reads a text that is too short for a grid as a CommonCode, a ShortCode or both.
pub(super) fn guess(text: &str) -> Result<Reading> {
    let word = text.trim();
    let short = (word.len() == 5 && !word.to_ascii_lowercase().starts_with("0x")).then(|| text.parse::<ShortCode>());
    let never_guessed = |error: Error, forms: &'static [&'static str], what: &str| {
        let advise = |text: &str| format!("{text}; if it is {what}, name the form `{}`", forms[0]);
        Err(error.reworded(advise).with_remedy(Remedy::NameForm { forms }))
    };
    match (common(text), short) {
        (Ok(layout), Some(Ok(rank))) => Ok(Reading::Either(layout, rank)),
        (Ok(layout), _) => Ok(Reading::Layout(layout)),
        (_, Some(Ok(rank))) => Ok(Reading::Rank(rank)),
        (_, Some(Err(error))) if !word.bytes().all(|byte| byte.is_ascii_hexdigit()) => Err(error),
        (Err(error), None) if rank(word).is_ok() => never_guessed(error, &["rank"], "a rank"),
        (Err(error), _) if text.parse::<RawCode>().is_ok() => never_guessed(error, &["raw"], "a RawCode"),
        (Err(error), _) => Err(error),
    }
}
