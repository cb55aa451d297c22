//! What a table holds, whatever its family; and what a family gives the list of them.

pub(crate) mod family;
pub(crate) mod handle;
