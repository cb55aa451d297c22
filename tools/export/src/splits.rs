//! Which split a row belongs to.

use std::{fmt, str::FromStr};

use puzzlebase::{Error, Result};
use xxhash_rust::xxh3::xxh3_64;

use crate::errors::invalid;

const MOST_SPLITS: usize = 16;

/// Named shares of the rows, read from text such as `train=90,test=10`. By default all are in `train`.
///
/// A hash of its class decides a row's split, and no seed. So with the same shares and first table, no class is in two
/// splits even across datasets.
#[derive(Clone, Debug, PartialEq)]
pub struct Splits(Vec<(String, f64)>);

impl Splits {
    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn divides(&self) -> bool {
        self.0.len() > 1
    }

    /// The place of this class's split.
    pub(crate) fn of(&self, class: u64) -> usize {
        let total: f64 = self.0.iter().map(|(_, share)| share).sum();
        let mut point = (xxh3_64(&class.to_le_bytes()) >> 11) as f64 / (1u64 << 53) as f64 * total;
        let holds_it = |(_, share): &(String, f64)| {
            point -= share;
            point < 0.0
        };
        self.0.iter().position(holds_it).unwrap_or(0)
    }
}

impl Default for Splits {
    fn default() -> Self {
        Self(vec![("train".into(), 100.0)])
    }
}

impl FromStr for Splits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut splits: Vec<(String, f64)> = Vec::new();
        for part in text.split(',') {
            let (name, share) = part.split_once('=').map_or((part, ""), |(name, share)| (name.trim(), share.trim()));
            let share = share.trim_end_matches('%').parse().ok().filter(|share: &f64| (1e-9..1e15).contains(share));
            let share = share.ok_or_else(|| invalid("give each split a share above 0, as in train=90,test=10"))?;
            // What `datasets` takes; it keeps `all` for itself.
            let is_word =
                (1..=64).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
            if !is_word || name.eq_ignore_ascii_case("all") {
                return Err(invalid("a split's name is Latin letters, digits and underscores, and not `all`"));
            }
            if splits.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) || splits.len() == MOST_SPLITS {
                return Err(invalid(format!("name each split once, and at most {MOST_SPLITS}")));
            }
            splits.push((name.into(), share));
        }
        Ok(Self(splits))
    }
}

impl fmt::Display for Splits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(|(name, share)| format!("{name}={share}")).collect::<Vec<_>>().join(","))
    }
}
