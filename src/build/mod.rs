//! Generating tables, and counting states without one.
//!
//! ```
//! use puzzlebase::{build::Builder, catalog::Catalog};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let entry = Catalog::new(folder.path()).resolve("cube-cross")?;
//! let built = Builder::new().build(&entry)?;
//! assert_eq!(built.file.info().histogram().iter().sum::<u64>(), 190_080);
//! assert!(Builder::new().build(&entry)?.kept);
//! # Ok::<(), puzzlebase::Error>(())
//! ```

mod builder;
mod count;
mod on_demand;
mod steps;

pub use crate::job::{
    estimate::Estimate,
    tally::{Count, Growth},
};
pub use builder::{Builder, Built};
pub use steps::Plan;
