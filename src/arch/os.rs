//! Calls to the operating system that the standard library lacks.
