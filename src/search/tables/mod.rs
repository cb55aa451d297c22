//! The tables of a search: which [`parts`] of the goal they hold, how those make [`rungs`], when the [`ladder`] builds them, where
//! its [`supply`] gets them, how long they stay in their [`folder`], and how a [`probe`] reads one. The [`whole_cube`] has a solver
//! of its own.

mod folder;
pub(super) mod ladder;
mod parts;
pub(super) mod probe;
mod rungs;
pub(super) mod supply;
pub(super) mod whole_cube;
