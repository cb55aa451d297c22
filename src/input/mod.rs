//! States from files.
