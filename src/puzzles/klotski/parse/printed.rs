//! Lines as `klotski show` prints them, such as `ShortCode  4WVE1`, where the label names the form.

use super::Form;

/// A text, and its form if that is known.
type Part<'a> = (&'a str, Option<Form>);

const LABELS: [(&str, Option<Form>); 8] = [
    ("CommonCode", Some(Form::Common)),
    ("ShortCode", Some(Form::Short)),
    ("rank", Some(Form::Rank)),
    ("RawCode", Some(Form::Raw)),
    ("grid", Some(Form::Grid)),
    ("horizontal mirror", Some(Form::Common)),
    ("vertical mirror", Some(Form::Common)),
    ("name", None),
];

/// The one word after a label. A name may have its pinyin after it in brackets.
fn value(line: &str) -> Option<Part<'_>> {
    LABELS.into_iter().find_map(|(label, form)| {
        let (head, rest) = line.trim().split_at_checked(label.len())?;
        let rest = rest.strip_prefix([':', ' ', '\t']).filter(|_| head.eq_ignore_ascii_case(label))?;
        let word = if form.is_none() { rest.split(" (").next()? } else { rest }.trim();
        // A row of a grid may start with one of these words, but goes on with several cells.
        (!word.contains(char::is_whitespace)).then_some((word, form))
    })
}

/// The value of one labelled line; or the CommonCode of all that `show` prints, and the drawing above it.
pub(super) fn parts(text: &str) -> Option<(Part<'_>, Option<&str>)> {
    if !text.trim().contains('\n') {
        return Some((value(text)?, None));
    }
    let codes: Vec<_> = text.lines().filter(|line| line.trim().starts_with("CommonCode")).filter_map(value).collect();
    let [code] = codes[..] else { return None };
    let drawing = &text[..text.split_inclusive('\n').take_while(|line| value(line).is_none()).map(str::len).sum()];
    Some((code, Some(drawing).filter(|drawing| !drawing.trim().is_empty())))
}
