//! Which split a row belongs to.

use std::{fmt, str::FromStr};

use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result, text::invalid};

const MOST_SPLITS: usize = 16;
const LONGEST_NAME: usize = 64;

/// Named shares of the rows, read from text such as `train=90,test=10`. By default all are in `train`.
///
/// A hash of its class decides a row's split, and no seed. So with the same shares and first table, no class is in two
/// splits even across datasets.
#[derive(Clone, Debug, PartialEq)]
pub struct Splits(Vec<Split>);

#[derive(Clone, Debug, PartialEq)]
struct Split {
    name: String,
    share: f64,
}

impl Splits {
    /// In the order in which they were given.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|split| split.name.as_str())
    }

    /// Whether there are several.
    pub fn divides(&self) -> bool {
        self.0.len() > 1
    }

    /// The place among the [`names`](Self::names) of the split that has this [class](super::Arrays::class_ids).
    pub fn of(&self, class: u64) -> usize {
        let total: f64 = self.0.iter().map(|split| split.share).sum();
        // The hash's top 53 bits, which an `f64` holds exactly, as a fraction of 1.
        let fraction = (xxh3_64(&class.to_le_bytes()) >> 11) as f64 / (1u64 << 53) as f64;
        let mut point = fraction * total;
        for (index, split) in self.0.iter().enumerate() {
            point -= split.share;
            if point < 0.0 {
                return index;
            }
        }
        0
    }
}

impl Default for Splits {
    fn default() -> Self {
        Self(vec![Split { name: "train".into(), share: 100.0 }])
    }
}

impl FromStr for Splits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut splits: Vec<Split> = Vec::new();
        for part in text.split(',') {
            let (name, share) = part.split_once('=').map_or((part, ""), |(name, share)| (name.trim(), share.trim()));
            let share = share.trim_end_matches('%').parse().ok().filter(|share: &f64| (1e-9..1e15).contains(share));
            let share = share.ok_or_else(|| invalid("give each split a share above 0, as in train=90,test=10"))?;
            // Hugging Face's `datasets` takes only such names, and reserves `all`.
            let is_word = (1..=LONGEST_NAME).contains(&name.len())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_word || name.eq_ignore_ascii_case("all") {
                return Err(invalid("a split's name is Latin letters, digits and underscores, and not `all`"));
            }
            if splits.iter().any(|known| known.name.eq_ignore_ascii_case(name)) || splits.len() == MOST_SPLITS {
                return Err(invalid(format!("name each split once, and at most {MOST_SPLITS}")));
            }
            splits.push(Split { name: name.into(), share });
        }
        Ok(Self(splits))
    }
}

impl fmt::Display for Splits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(|Split { name, share }| format!("{name}={share}")).collect::<Vec<_>>().join(","))
    }
}
