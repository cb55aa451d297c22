//! The Rubik's cube.

mod pattern;
