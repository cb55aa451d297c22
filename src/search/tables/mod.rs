//! The tables of a search: which [`parts`] of the goal they hold, when the [`ladder`] builds them, where its
//! [`supply`] gets them, how long they stay in their [`folder`], and how a [`probe`] reads one.

mod folder;
pub(super) mod ladder;
mod parts;
pub(super) mod probe;
pub(super) mod supply;
