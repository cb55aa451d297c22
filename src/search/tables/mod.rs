//! The tables of a search: which [`parts`] of the goal they hold, when the [`ladder`] builds them, and
//! how a [`probe`] reads one.

pub(super) mod ladder;
mod parts;
pub(super) mod probe;
