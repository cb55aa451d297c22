//! Tables by name.
