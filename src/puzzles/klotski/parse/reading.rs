//! A layout that may still need its rank looked up.

use crate::{
    Remedy, Result,
    klotski::{CommonCode, Lettered, ShortCode},
    text,
};

/// What a text says, as far as that is known without an index.
pub(crate) enum Reading {
    Layout(CommonCode),
    /// A drawing with its labels, or a name with its goal.
    Lettered(Box<Lettered>),
    Rank(ShortCode),
    /// Five characters that are valid as both codes.
    Either(CommonCode, ShortCode),
}

impl From<Lettered> for Reading {
    fn from(lettered: Lettered) -> Self {
        Self::Lettered(Box::new(lettered))
    }
}

impl Reading {
    pub(crate) fn lettered(self, unrank: impl FnOnce(ShortCode) -> CommonCode) -> Result<Lettered> {
        match self {
            Self::Lettered(lettered) => Ok(*lettered),
            code => Ok(Lettered::new(code.resolve(unrank)?.board())),
        }
    }

    pub(crate) fn resolve(self, unrank: impl FnOnce(ShortCode) -> CommonCode) -> Result<CommonCode> {
        match self {
            Self::Layout(layout) => Ok(layout),
            Self::Lettered(lettered) => Ok(lettered.board().code()),
            Self::Rank(rank) => Ok(unrank(rank)),
            Self::Either(layout, rank) => Err(text::invalid(format!(
                "{rank} is ambiguous, valid as both codes: as a CommonCode it is {layout}, as a ShortCode {}; write the \
                 nine digits, or name the form `common` or `short`",
                unrank(rank)
            )).with_remedy(Remedy::NameForm { forms: &["common", "short"] })),
        }
    }
}
