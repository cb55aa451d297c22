//! Lines as `klotski show` prints them, such as `ShortCode  4WVE1`, where the label names the form.

use super::Form;

/// What a text gives as a layout.
#[derive(Clone, Copy)]
pub(super) struct Parts<'a> {
    pub value: &'a str,
    /// The form of the value, if that is known.
    pub form: Option<Form>,
    /// A drawing of the same layout, above the value.
    pub drawing: Option<&'a str>,
}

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
fn value(line: &str) -> Option<Parts<'_>> {
    LABELS.into_iter().find_map(|(label, form)| {
        let (head, rest) = line.trim().split_at_checked(label.len())?;
        if !head.eq_ignore_ascii_case(label) {
            return None;
        }
        let rest = rest.strip_prefix([':', ' ', '\t'])?;
        let word = if form.is_none() { rest.split(" (").next()? } else { rest }.trim();
        // A row of a grid may start with one of these words, but goes on with several cells.
        (!word.contains(char::is_whitespace)).then_some(Parts { value: word, form, drawing: None })
    })
}

/// The value of one labelled line; or the CommonCode of all that `show` prints, and the drawing above it.
pub(super) fn parts(text: &str) -> Option<Parts<'_>> {
    if !text.trim().contains('\n') {
        return value(text);
    }
    let codes: Vec<_> = text.lines().filter(|line| line.trim().starts_with("CommonCode")).filter_map(value).collect();
    let [code] = codes[..] else { return None };
    let drawing = &text[..text.split_inclusive('\n').take_while(|line| value(line).is_none()).map(str::len).sum()];
    let drawing = if drawing.trim().is_empty() { None } else { Some(drawing) };
    Some(Parts { drawing, ..code })
}
