//! Sizes in messages.

use std::fmt;

/// A number of bytes as people read it: `44.1 MB`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size(pub(crate) u128);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 < 1000 {
            return write!(f, "{} {}", self.0, if self.0 == 1 { "byte" } else { "bytes" });
        }
        let mut value = self.0 as f64;
        for unit in ["kB", "MB", "GB", "TB", "PB"] {
            value /= 1000.0;
            // Any more would be rounded to 1000.0.
            if value < 999.95 {
                return write!(f, "{value:.1} {unit}");
            }
        }
        write!(f, "{:.1} EB", value / 1000.0)
    }
}
