//! Names, recipes and the files that hold their tables.

pub use crate::store::Info;
