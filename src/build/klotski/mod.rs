//! The klotski builder.
