//! What a state space is, and how a table spells its distances.

pub(crate) mod distance;
pub(crate) mod downhill;
pub(crate) mod encoding;
pub(crate) mod group;
pub(crate) mod states;
