//! Traditional layouts by name.

use std::sync::LazyLock;

use super::{CommonCode, Place};

const NAMED: &str = include_str!("../../../../data/klotski-layouts.tsv");

/// A traditional layout.
///
/// ```
/// use puzzlebase::klotski::{CommonCode, NamedLayout};
///
/// let classic = NamedLayout::find("Heng Dao Li Ma").unwrap();
/// assert_eq!((classic.layout, classic.chinese), (CommonCode::CLASSIC, "横刀立马"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedLayout {
    /// The layout.
    pub layout: CommonCode,
    /// Where its 2x2 has to go.
    pub goal: Place,
    /// Its name in small Latin letters, with hyphens: pinyin, for a Chinese layout.
    pub pinyin: &'static str,
    /// Its name as it is written at home: in simplified Chinese, for a Chinese layout.
    pub chinese: &'static str,
    /// Every name, parted by tabs.
    names: &'static str,
}

/// `name` without case, accents and whatever parts its syllables.
fn bare(name: &str) -> impl Iterator<Item = char> {
    const TONED: [(&str, char); 5] = [("āáǎàâ", 'a'), ("ēéěè", 'e'), ("īíǐì", 'i'), ("ōóǒò", 'o'), ("ūúǔù", 'u')];
    let letters = name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.map(|letter| TONED.iter().find(|(toned, _)| toned.contains(letter)).map_or(letter, |&(_, plain)| plain))
}

impl NamedLayout {
    /// Every named layout, the classic one first.
    pub fn all() -> impl Iterator<Item = Self> {
        static ALL: LazyLock<Vec<NamedLayout>> =
            LazyLock::new(|| NAMED.lines().filter_map(NamedLayout::of_line).collect());
        ALL.iter().copied()
    }

    fn of_line(line: &'static str) -> Option<Self> {
        let (code, names) = line.split_once('\t')?;
        let (goal, names) = names.split_once('\t')?;
        let layout = code.parse().ok()?;
        let goal = goal.parse().ok()?;
        let mut each = names.split('\t');
        Some(Self { layout, goal, pinyin: each.next()?, chinese: each.next()?, names })
    }

    /// The layout with this name, in Latin letters or in simplified or traditional Chinese. Case,
    /// accents, spaces and hyphens do not matter.
    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|named| named.is_called(name))
    }

    pub(crate) fn is_called(self, name: &str) -> bool {
        self.names().any(|known| bare(known).eq(bare(name)))
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        self.names.split('\t')
    }
}
