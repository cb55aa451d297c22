//! Klotski.
