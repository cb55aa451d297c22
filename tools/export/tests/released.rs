//! Every public item of the last release, used as its signature allows. If this does not compile, a
//! program written against that release does not either. Written by `tools/released`; do not edit.
#![allow(warnings, unsafe_code, clippy::all, clippy::undocumented_unsafe_blocks)]

use puzzlebase_export::*;

#[rustfmt::skip]
const _: () = {
    use Column as This;
    const _: &[This] = &[This::Best, This::Class];
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = puzzlebase::Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use Export as This;
    const _: u64 = This::SHARD_ROWS;
    fn new(tables: impl IntoIterator<Item = puzzlebase::catalog::Table>) -> This { This::new(tables) }
    fn of_cubes(solver: puzzlebase::solve::Optimal, cancel: std::sync::Arc<std::sync::atomic::AtomicBool>) -> This { This::of_cubes(solver, cancel) }
    fn splits(it: This, splits: Splits) -> This { This::splits(it, splits) }
    fn split_by_group(it: This, groups: puzzlebase::klotski::Groups) -> This { This::split_by_group(it, groups) }
    fn column(it: This, column: Column) -> This { This::column(it, column) }
    fn archive(it: This, archive: bool) -> This { This::archive(it, archive) }
    fn format(it: This, format: Format) -> This { This::format(it, format) }
    fn shard_rows(it: This, rows: u64) -> This { This::shard_rows(it, rows) }
    fn depths(it: This, depths: std::ops::RangeInclusive<u16>) -> This { This::depths(it, depths) }
    fn sample(it: This, per_depth: u64, seed: u64) -> This { This::sample(it, per_depth, seed) }
    fn filter(it: This, filter: puzzlebase::klotski::Filter, options: Vec<String>) -> This { This::filter(it, filter, options) }
    fn license(it: This, license: &str) -> This { This::license(it, license) }
    fn title(it: This, title: &str) -> This { This::title(it, title) }
    fn author(it: This, author: &str) -> This { This::author(it, author) }
    fn plan(it: This) -> puzzlebase::Result<Plan> { This::plan(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use Format as This;
    const _: &[This] = &[This::Parquet, This::Csv, This::JsonLines];
    { fn is(it: This) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = puzzlebase::Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use Plan as This;
    fn rows(it: &This) -> u64 { This::rows(it) }
    fn bytes(it: &This) -> u64 { This::bytes(it) }
    fn check(it: &This, out: impl AsRef<std::path::Path>) -> puzzlebase::Result<()> { This::check(it, out) }
    fn write(it: &This, out: impl AsRef<std::path::Path>, progress: impl FnMut(u64, u64) -> puzzlebase::Result<()>) -> puzzlebase::Result<Summary> { This::write(it, out, progress) }
    { fn is(it: This) -> impl Send + Sync + Unpin + std::fmt::Debug { it } }
};

#[rustfmt::skip]
const _: () = {
    use Splits as This;
    { fn is(it: This) -> impl Clone + Default + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = puzzlebase::Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use Summary as This;
    fn field_rows(it: This) -> u64 { it.rows }
    fn field_shards(it: This) -> usize { it.shards }
    fn field_bytes(it: This) -> u64 { it.bytes }
    fn field_empty_splits(it: This) -> usize { it.empty_splits }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};
