//! The compiled part of the npm package. Arguments and results cross as JSON, so that a worker can pass them on, and
//! `js/` gives them their types and their documentation.

mod cube;
mod errors;
mod json;
mod klotski;
mod play;
mod progress;
mod recipes;
mod search;
mod table;
mod tiles;
