//! Cube solvers.
