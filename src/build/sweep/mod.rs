//! The sweep builder.
