//! How a state becomes an entry. All of this is file format; `docs/format-puzzles.md` spells it out.

pub(crate) mod coder;
pub(crate) mod encoding;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod lens;
pub(crate) mod maps;
pub(crate) mod scheme;
pub(crate) mod states;
pub(crate) mod view;
