//! What the builder of any family is given, and what it says of its cost.

pub(crate) mod context;
pub(crate) mod estimate;
pub(crate) mod plan;
pub(crate) mod tally;
