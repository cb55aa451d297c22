//! The cube builder.
