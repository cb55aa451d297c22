//! How a state becomes an entry. All of this is file format; `docs/format-puzzles.md` spells it out.

pub(crate) mod coder;
pub(crate) mod glue;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod lens;
pub(crate) mod maps;
pub(crate) mod points;
mod ranker;
pub(crate) mod ranks;
pub(crate) mod scheme;
pub(crate) mod sifter;
pub(crate) mod states;
mod tally;
pub(crate) mod view;
pub(crate) mod whole;
