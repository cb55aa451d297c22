//! Texts whose parts have labels: `U: ...`, `cp = [...]` or `{"EDGES": ...}`.

use crate::{cube::Face, notation::Source};
use std::ops::Range;

/// One labelled part of a text.
#[derive(Clone)]
pub(super) struct Section {
    /// A word before a `:` or `=`, or a letter before a face's nine stickers; in lower case.
    pub label: String,
    /// The symbols from there to the next label.
    pub body: Range<usize>,
}

pub(super) fn sections(source: &Source) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    if !source.symbols.iter().any(|symbol| matches!(symbol, ':' | '=' | '\n')) {
        return sections;
    }
    let words = source.words(|symbol| symbol.is_alphanumeric() || symbol == '_');
    for (at, word) in words.iter().enumerate() {
        let gap = source.symbols[word.end..].iter().take_while(|symbol| matches!(symbol, ' ' | '"')).count();
        let has_sign = matches!(source.symbols.get(word.end + gap), Some(':' | '='));
        if has_sign || word.len() == 1 && words.get(at + 1).is_some_and(|next| next.len() == 9) {
            if let Some(last) = sections.last_mut() {
                last.body.end = word.start;
            }
            let body = word.end + gap + usize::from(has_sign)..source.symbols.len();
            sections.push(Section { label: source.string(word.clone()).to_lowercase(), body });
        }
    }
    sections
}

/// The section with this label, if there is exactly one.
pub(super) fn find<'a>(sections: &'a [Section], label: &str) -> Option<&'a Section> {
    let mut found = sections.iter().filter(|section| section.label == label);
    let first = found.next()?;
    found.next().is_none().then_some(first)
}

/// The face that `U`, `Up` or `top` names.
pub(super) fn face_named(label: &str) -> Option<Face> {
    const NAMES: [&str; 6] = ["u up top", "r right", "f front", "d down bottom", "l left", "b back"];
    let is_named = |names: &&str| names.split(' ').any(|name| name.eq_ignore_ascii_case(label));
    NAMES.iter().position(is_named).map(|face| Face::ALL[face])
}
