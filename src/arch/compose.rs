//! Composition of oriented permutations.
