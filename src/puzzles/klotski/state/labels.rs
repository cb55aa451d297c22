//! A user's own names for the blocks of a layout.

use super::{Block, Direction, Shape};

/// The 2x2 and fourteen singles.
const MAX_BLOCKS: usize = 15;
const MAX_BYTES: usize = 24;

/// A label for each block, padded with zeros. They lie inline, so that a board stays `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Labels([[u8; MAX_BYTES]; MAX_BLOCKS]);

impl Labels {
    /// `None` unless the labels tell the blocks apart and can stand in a list of moves. Singles may share
    /// one, as the four soldiers of a Chinese board do, and are then numbered.
    pub(super) fn new(given: &[(Block, &str)]) -> Option<Self> {
        let mut labels = Self([[0; MAX_BYTES]; MAX_BLOCKS]);
        for (place, &(_, label)) in given.iter().enumerate() {
            let namesakes = |end: usize| given[..end].iter().filter(|(_, other)| *other == label);
            let earlier = namesakes(place).count() as u8;
            let own = match namesakes(given.len()).count() {
                1 => label.to_owned(),
                _ if namesakes(given.len()).any(|(block, _)| block.shape != Shape::Single) => return None,
                _ if label.ends_with(|last: char| last.is_ascii_digit()) => {
                    format!("{label}{}", char::from(b'a' + earlier))
                }
                _ => format!("{label}{}", earlier + 1),
            };
            if !is_word(&own) || (0..place).any(|other| labels.get(other) == own) {
                return None;
            }
            labels.0.get_mut(place)?.get_mut(..own.len())?.copy_from_slice(own.as_bytes());
        }
        Some(labels)
    }

    pub(super) fn get(&self, block: usize) -> &str {
        str::from_utf8(&self.0[block]).unwrap_or_default().trim_end_matches('\0')
    }
}

/// Whether it is one word that means nothing else in a drawing or in a list of moves.
fn is_word(label: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-*".contains(letter);
    !label.is_empty() && label.chars().all(is_plain) && Direction::named(label).is_none()
}
