//! Every public item of the last release, used as its signature allows. If this does not compile, a
//! program written against that release does not either. Written by `tools/released`; do not edit.
#![allow(warnings, unsafe_code, clippy::all, clippy::undocumented_unsafe_blocks)]

use puzzlebase::*;

#[rustfmt::skip]
const _: () = {
    use Error as This;
    fn new(kind: ErrorKind, message: impl Into<String>) -> This { This::new(kind, message) }
    fn io(action: &str, path: &std::path::Path, source: std::io::Error) -> This { This::io(action, path, source) }
    fn kind(it: &This) -> ErrorKind { This::kind(it) }
    fn remedy(it: &This) -> Option<&Remedy> { This::remedy(it) }
    { fn is(it: This) -> impl Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display { it } }
};

#[rustfmt::skip]
const _: () = {
    use ErrorKind as This;
    const _: &[This] = &[This::InvalidInput, This::InvalidRecipe, This::UnknownTable, This::NotBuilt, This::WrongTable, This::Damaged, This::Unsupported, This::TooLarge, This::Cancelled, This::Io];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use Remedy as This;
    fn Build_table(it: This) -> String { let This::Build { table, .. } = it else { panic!() }; table }
    fn Rebuild_tables(it: This) -> Vec<String> { let This::Rebuild { tables, .. } = it else { panic!() }; tables }
    fn VerifyDeep_table(it: This) -> String { let This::VerifyDeep { table, .. } = it else { panic!() }; table }
    fn NameForm_forms(it: This) -> &'static [&'static str] { let This::NameForm { forms, .. } = it else { panic!() }; forms }
    const _: &[This] = &[This::Unpack, This::ListPresets, This::ListLayouts, This::LowerMemory, This::FewerThreads, This::NameColumn];
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    fn same<T, E>(it: Result<T, E>) -> std::result::Result<T, E> { it }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use arrays::Arrays as This;
    fn new(table: &catalog::Table) -> Result<This> { This::new(table) }
    fn cancel(it: This, flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> This { This::cancel(it, flag) }
    fn shape(it: &This) -> &[usize] { This::shape(it) }
    fn moves(it: &This) -> &[String] { This::moves(it) }
    fn sample<N: arrays::Number>(it: &This, sample: &catalog::Sample, out: &mut [N]) -> Result<()> { This::sample::<N>(it, sample, out) }
    fn rows_of<N: arrays::Number>(it: &This, states: &[catalog::State], out: &mut [N]) -> Result<()> { This::rows_of::<N>(it, states, out) }
    fn distances<N: arrays::Number, D: arrays::Number>(it: &This, states: &[N], out: &mut [D]) -> Result<()> { This::distances::<N, D>(it, states, out) }
    fn resolved_distances<N: arrays::Number, D: arrays::Number>(it: &This, states: &[N], out: &mut [D]) -> Result<()> { This::resolved_distances::<N, D>(it, states, out) }
    fn is_exact<N: arrays::Number>(it: &This, states: &[N], out: &mut [bool]) -> Result<()> { This::is_exact::<N>(it, states, out) }
    fn children<N: arrays::Number>(it: &This, states: &[N], out: &mut [N]) -> Result<()> { This::children::<N>(it, states, out) }
    fn best_moves<N: arrays::Number>(it: &This, states: &[N], out: &mut [bool]) -> Result<()> { This::best_moves::<N>(it, states, out) }
    fn class_ids<N: arrays::Number>(it: &This, states: &[N], out: &mut [u64]) -> Result<()> { This::class_ids::<N>(it, states, out) }
    fn walks<N: arrays::Number>(it: &This, starts: &[N], seed: u64, moves: &mut [u16], states: &mut [N]) -> Result<()> { This::walks::<N>(it, starts, seed, moves, states) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    { fn is(it: u8) -> impl arrays::Number { it } }
    { fn is(it: u16) -> impl arrays::Number { it } }
    { fn is(it: u32) -> impl arrays::Number { it } }
    { fn is(it: u64) -> impl arrays::Number { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use arrays::Representation as This;
    const _: &[This] = &[This::Numbers, This::OneHot];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    fn codes_to_grids(codes: &[u64], shown: arrays::Representation, out: &mut [u8]) -> Result<()> { arrays::codes_to_grids(codes, shown, out) }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    fn faces_to_stickers(faces: &[u32], shown: arrays::Representation, out: &mut [u8]) -> Result<()> { arrays::faces_to_stickers(faces, shown, out) }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    fn grids_to_codes(grids: &[u8], shown: arrays::Representation, out: &mut [u64]) -> Result<()> { arrays::grids_to_codes(grids, shown, out) }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    fn group_ids(table: &klotski::Groups, codes: &[u64], out: &mut [u32]) -> Result<()> { arrays::group_ids(table, codes, out) }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    fn ranks(index: &klotski::Index, codes: &[u64], out: &mut [u32]) -> Result<()> { arrays::ranks(index, codes, out) }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    fn stickers_to_faces(stickers: &[u8], shown: arrays::Representation, out: &mut [u32]) -> Result<()> { arrays::stickers_to_faces(stickers, shown, out) }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use build::Builder as This;
    fn new() -> This { This::new() }
    fn threads(it: This, threads: usize) -> This { This::threads(it, threads) }
    fn force(it: This, force: bool) -> This { This::force(it, force) }
    fn memory(it: This, bytes: u64) -> This { This::memory(it, bytes) }
    fn progress(it: This, callback: impl Fn(build::Progress<'_>) + Send + Sync + 'static) -> This { This::progress(it, callback) }
    fn cancel(it: This, flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> This { This::cancel(it, flag) }
    fn estimate(it: &This, entry: &catalog::Entry) -> Result<build::Estimate> { This::estimate(it, entry) }
    fn deeper_states(it: &This, file: &catalog::TableFile) -> Result<Option<build::DeeperStates>> { This::deeper_states(it, file) }
    fn check(it: &This, entry: &catalog::Entry) -> Result<()> { This::check(it, entry) }
    fn build(it: &This, entry: &catalog::Entry) -> Result<build::Built> { This::build(it, entry) }
    fn build_in_memory(it: &This, name: &str, recipe: &catalog::Recipe) -> Result<catalog::TableFile> { This::build_in_memory(it, name, recipe) }
    fn estimate_in_memory(it: &This, name: &str, recipe: &catalog::Recipe) -> Result<build::Estimate> { This::estimate_in_memory(it, name, recipe) }
    fn allowed_memory(it: &This) -> u64 { This::allowed_memory(it) }
    { fn is(it: This) -> impl Clone + Default + Send + Sync + Unpin + std::fmt::Debug { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use build::Built as This;
    fn field_file(it: This) -> catalog::TableFile { it.file }
    fn field_kept(it: This) -> bool { it.kept }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use build::DeeperStates as This;
    fn field_states(it: This) -> u128 { it.states }
    fn field_states_are_exact(it: This) -> bool { it.states_are_exact }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use build::Estimate as This;
    fn field_states(it: This) -> u128 { it.states }
    fn field_states_are_exact(it: This) -> bool { it.states_are_exact }
    fn field_bytes(it: This) -> u128 { it.bytes }
    fn field_least_bytes(it: This) -> u128 { it.least_bytes }
    fn field_memory(it: This) -> u128 { it.memory }
    fn field_work_bytes(it: This) -> u128 { it.work_bytes }
    fn field_seconds(it: This) -> f64 { it.seconds }
    { fn is(it: This) -> impl Clone + Copy + Default + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use build::Plan as This;
    fn start(builder: &build::Builder, entry: &catalog::Entry, pieces: usize) -> Result<This> { This::start(builder, entry, pieces) }
    fn join(builder: &build::Builder, entry: &catalog::Entry, pieces: usize) -> Result<This> { This::join(builder, entry, pieces) }
    fn pieces(it: &This) -> usize { This::pieces(it) }
    fn needs(it: &This, depth: usize) -> Result<bool> { This::needs(it, depth) }
    fn run(it: &This, depth: usize, piece: usize) -> Result<()> { This::run(it, depth, piece) }
    fn assemble(it: &This) -> Result<catalog::TableFile> { This::assemble(it) }
    { fn is(it: This) -> impl Send + Sync + Unpin + std::fmt::Debug { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use build::Progress as This;
    fn field_table<'a>(it: This<'a>) -> &'a str { it.table }
    fn field_stage<'a>(it: This<'a>) -> &'a str { it.stage }
    fn field_done<'a>(it: This<'a>) -> u64 { it.done }
    fn field_total<'a>(it: This<'a>) -> u64 { it.total }
    { fn is<'a>(it: This<'a>) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Answer as This;
    fn field_distance(it: This) -> cube::Distance { it.distance }
    fn field_rotation(it: This) -> Option<String> { it.rotation }
    fn field_best(it: This) -> Option<Vec<String>> { it.best }
    fn field_solutions(it: This) -> Option<Vec<String>> { it.solutions }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Catalog as This;
    fn new(dir: impl Into<std::path::PathBuf>) -> This { This::new(dir) }
    fn from_env() -> Result<This> { This::from_env() }
    fn dir(it: &This) -> &std::path::Path { This::dir(it) }
    fn resolve(it: &This, table: impl AsRef<std::path::Path>) -> Result<catalog::Entry> { This::resolve(it, table) }
    fn entry(it: &This, name: &str, recipe: catalog::Recipe) -> Result<catalog::Entry> { This::entry(it, name, recipe) }
    fn entry_from_toml(it: &This, default_name: &str, toml: &str) -> Result<catalog::Entry> { This::entry_from_toml(it, default_name, toml) }
    fn entry_from_text(it: &This, default_name: &str, text: &str) -> Result<catalog::Entry> { This::entry_from_text(it, default_name, text) }
    fn open<T: TryFrom<catalog::TableFile, Error = Error>>(it: &This, table: impl AsRef<std::path::Path>) -> Result<T> { This::open::<T>(it, table) }
    fn files(it: &This) -> Result<Vec<std::path::PathBuf>> { This::files(it) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Drawn as This;
    fn field_state(it: This) -> catalog::State { it.state }
    fn field_distance(it: This) -> cube::Distance { it.distance }
    fn field_rotation(it: This) -> Option<String> { it.rotation }
    fn field_colour(it: This) -> Option<&'static str> { it.colour }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Entry as This;
    fn name(it: &This) -> &str { This::name(it) }
    fn recipe(it: &This) -> &catalog::Recipe { This::recipe(it) }
    fn path(it: &This) -> &std::path::Path { This::path(it) }
    fn is_built(it: &This) -> bool { This::is_built(it) }
    fn file(it: &This) -> Result<catalog::TableFile> { This::file(it) }
    fn open<T: TryFrom<catalog::TableFile, Error = Error>>(it: &This) -> Result<T> { This::open::<T>(it) }
    fn open_checked<T: TryFrom<catalog::TableFile, Error = Error>>(it: &This) -> Result<T> { This::open_checked::<T>(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    #[cfg(all(feature = "build", feature = "compress", feature = "input"))] { fn is(it: search::Goal) -> impl From<catalog::Entry> { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Info as This;
    fn name(it: &This) -> &str { This::name(it) }
    fn path(it: &This) -> &std::path::Path { This::path(it) }
    fn bytes(it: &This) -> u64 { This::bytes(it) }
    fn plain_bytes(it: &This) -> u64 { This::plain_bytes(it) }
    fn is_packed(it: &This) -> bool { This::is_packed(it) }
    fn digest(it: &This) -> &str { This::digest(it) }
    fn histogram(it: &This) -> &[u64] { This::histogram(it) }
    fn recipe(it: &This) -> &str { This::recipe(it) }
    fn scheme(it: &This) -> (&str, u32) { This::scheme(it) }
    fn encoding(it: &This) -> &str { This::encoding(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Puzzle as This;
    const _: &[This] = &[This::Klotski, This::Cube, This::Orbit];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Question as This;
    fn new() -> This { This::new() }
    fn best(it: This, best: bool) -> This { This::best(it, best) }
    fn solutions(it: This, limit: usize) -> This { This::solutions(it, limit) }
    fn neutral(it: This, neutral: bool) -> This { This::neutral(it, neutral) }
    { fn is(it: This) -> impl Clone + Copy + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Recipe as This;
    const _: fn(klotski::Recipe) -> This = This::Klotski;
    const _: fn(cube::Recipe) -> This = This::Cube;
    const _: fn(orbit::Recipe) -> This = This::Orbit;
    fn puzzle(it: &This) -> catalog::Puzzle { This::puzzle(it) }
    fn preset(name: &str) -> Option<This> { This::preset(name) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    const _: &[&str] = catalog::STANDARD_SET;
};

#[rustfmt::skip]
const _: () = {
    use catalog::Sample as This;
    fn new(count: usize) -> This { This::new(count) }
    fn depths(it: This, depths: std::ops::RangeInclusive<u32>) -> This { This::depths(it, depths) }
    fn seed(it: This, seed: u64) -> This { This::seed(it, seed) }
    fn distinct(it: This, distinct: bool) -> This { This::distinct(it, distinct) }
    fn colour(it: This, colours: &str) -> Result<This> { This::colour(it, colours) }
    fn states<'a>(it: &This, table: &'a catalog::Twisty) -> Result<std::boxed::Box<dyn Iterator<Item = Result<catalog::Drawn>> + Send + 'a>> { This::states(it, table) }
    fn all(table: &catalog::Twisty, depths: std::ops::RangeInclusive<u32>) -> Result<std::boxed::Box<dyn Iterator<Item = Result<catalog::Drawn>> + Send + '_>> { This::all(table, depths) }
    fn layouts<'a>(it: &This, table: &'a klotski::Distances) -> Result<impl Iterator<Item = (klotski::CommonCode, u16)> + Send + use<'a>> { This::layouts(it, table) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::State as This;
    fn cube(it: &This) -> Option<cube::Cube> { This::cube(it) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl From<cube::Cube> { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Table as This;
    const _: fn(klotski::Index) -> This = This::KlotskiIndex;
    const _: fn(klotski::Distances) -> This = This::KlotskiDistances;
    const _: fn(klotski::Groups) -> This = This::KlotskiGroups;
    const _: fn(cube::Table) -> This = This::Cube;
    const _: fn(orbit::Table) -> This = This::Orbit;
    fn open(path: impl AsRef<std::path::Path>) -> Result<This> { This::open(path) }
    fn info(it: &This) -> Option<&catalog::Info> { This::info(it) }
    fn puzzle(it: &This) -> catalog::Puzzle { This::puzzle(it) }
    fn twisty(it: &This) -> Option<catalog::Twisty> { This::twisty(it) }
    fn verify(it: &This) -> Result<()> { This::verify(it) }
    fn verify_deep(it: &This) -> Result<()> { This::verify_deep(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::TableFile as This;
    fn open(path: impl AsRef<std::path::Path>) -> Result<This> { This::open(path) }
    fn open_checked(path: impl AsRef<std::path::Path>) -> Result<This> { This::open_checked(path) }
    fn load(path: impl AsRef<std::path::Path>) -> Result<This> { This::load(path) }
    fn from_bytes(content: &[u8]) -> Result<This> { This::from_bytes(content) }
    fn unchecked(it: &This) -> This { This::unchecked(it) }
    fn info(it: &This) -> &catalog::Info { This::info(it) }
    fn as_bytes(it: &This) -> &[u8] { This::as_bytes(it) }
    fn verify(it: &This) -> Result<()> { This::verify(it) }
    fn warm(it: &This) { This::warm(it) }
    #[cfg(all(feature = "build", feature = "compress", feature = "input"))] fn pack(it: &This, out: impl AsRef<std::path::Path>, level: Option<u8>, progress: impl FnMut(u64, u64) -> Result<()>) -> Result<This> { This::pack(it, out, level, progress) }
    #[cfg(all(feature = "build", feature = "compress", feature = "input"))] fn unpack(it: &This, out: impl AsRef<std::path::Path>, progress: impl FnMut(u64, u64) -> Result<()>) -> Result<This> { This::unpack(it, out, progress) }
    fn recipe(it: &This) -> Result<catalog::Recipe> { This::recipe(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: catalog::Table) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: orbit::Table) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: catalog::Twisty) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: klotski::Index) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: klotski::Distances) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: klotski::Groups) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: cube::Table) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use catalog::Twisty as This;
    fn info(it: &This) -> &catalog::Info { This::info(it) }
    fn cube(it: &This) -> Option<&cube::Table> { This::cube(it) }
    fn puzzle(it: &This) -> catalog::Puzzle { This::puzzle(it) }
    fn definition(it: &This) -> &orbit::Definition { This::definition(it) }
    fn moves(it: &This) -> impl Iterator<Item = &str> { This::moves(it) }
    fn base(it: &This) -> Option<u8> { This::base(it) }
    fn fold(it: &This) -> u8 { This::fold(it) }
    fn parse(it: &This, text: &str, form: Option<&str>) -> Result<catalog::State> { This::parse(it, text, form) }
    fn state_of(it: &This, faces: cube::Faces) -> Result<catalog::State> { This::state_of(it, faces) }
    fn write(it: &This, state: &catalog::State) -> Result<String> { This::write(it, state) }
    fn lookup(it: &This, state: &catalog::State) -> Result<cube::Distance> { This::lookup(it, state) }
    fn lookup_many(it: &This, states: &[catalog::State], distances: &mut [cube::Distance]) -> Result<()> { This::lookup_many(it, states, distances) }
    fn answer(it: &This, state: &catalog::State, question: catalog::Question) -> Result<catalog::Answer> { This::answer(it, state, question) }
    fn states_at<'it>(it: &'it This, depth: u32) -> Result<std::boxed::Box<dyn Iterator<Item = Result<catalog::State>> + Send + 'it>> { This::states_at(it, depth) }
    fn state_numbers(it: &This) -> u64 { This::state_numbers(it) }
    fn states<'it>(it: &'it This, numbers: std::ops::Range<u64>) -> std::boxed::Box<dyn Iterator<Item = Result<(catalog::State, cube::Distance)>> + Send + 'it> { This::states(it, numbers) }
    fn scramble(it: &This, state: &catalog::State) -> Result<Option<(catalog::State, String)>> { This::scramble(it, state) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: This) -> impl From<cube::Table> { it } }
    { fn is(it: This) -> impl From<orbit::Table> { it } }
};

#[rustfmt::skip]
const _: () = {
    fn presets() -> Vec<String> { catalog::presets() }
};

#[rustfmt::skip]
const _: () = {
    use cube::Cube as This;
    fn from_pieces(corner_permutation: [u8; 8], corner_orientation: [u8; 8], edge_permutation: [u8; 12], edge_orientation: [u8; 12]) -> Result<This> { This::from_pieces(corner_permutation, corner_orientation, edge_permutation, edge_orientation) }
    fn corner_permutation(it: &This) -> [u8; 8] { This::corner_permutation(it) }
    fn corner_orientation(it: &This) -> [u8; 8] { This::corner_orientation(it) }
    fn edge_permutation(it: &This) -> [u8; 12] { This::edge_permutation(it) }
    fn edge_orientation(it: &This) -> [u8; 12] { This::edge_orientation(it) }
    fn is_odd(it: &This) -> bool { This::is_odd(it) }
    fn reid(it: &This) -> String { This::reid(it) }
    fn deepcubea(it: &This) -> [u8; 54] { This::deepcubea(it) }
    fn parse(text: &str, form: Option<cube::Form>) -> Result<This> { This::parse(text, form) }
    const _: This = This::SOLVED;
    fn is_solved(it: &This) -> bool { This::is_solved(it) }
    fn turned(it: &This, turn: cube::Turn) -> This { This::turned(it, turn) }
    fn after(it: &This, turns: &[cube::Turn]) -> This { This::after(it, turns) }
    const fn inverse(it: &This) -> This { This::inverse(it) }
    fn multiply_many<'a>(pairs: impl IntoIterator<Item = (&'a This, &'a This)>, products: &mut [This]) { This::multiply_many(pairs, products) }
    fn rotated(it: &This, rotation: cube::Rotation) -> This { This::rotated(it, rotation) }
    fn mirror(it: &This) -> This { This::mirror(it) }
    { fn is(it: This) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<cube::Faces, Error = Error> { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is(it: This) -> impl std::ops::Mul<Output = cube::Cube> { it } }
    { fn is(it: This) -> impl From<cube::Turn> { it } }
    { fn is(it: cube::Faces) -> impl From<cube::Cube> { it } }
    { fn is(it: catalog::State) -> impl From<cube::Cube> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Distance as This;
    const _: fn(u8) -> This = This::Exact;
    const _: fn(u8) -> This = This::AtLeast;
    const _: &[This] = &[This::Unsolvable];
    fn value(it: This) -> Option<u8> { This::value(it) }
    fn is_exact(it: This) -> bool { This::is_exact(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Face as This;
    const _: &[This] = &[This::U, This::R, This::F, This::D, This::L, This::B];
    fn whole(it: This) { let (This::U { .. } | This::R { .. } | This::F { .. } | This::D { .. } | This::L { .. } | This::B { .. }) = it; }
    fn rotated(it: This, rotation: cube::Rotation) -> This { This::rotated(it, rotation) }
    const _: [This; 6] = This::ALL;
    const fn index(it: This) -> usize { This::index(it) }
    const fn opposite(it: This) -> This { This::opposite(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Faces as This;
    fn net(it: &This) -> String { This::net(it) }
    fn coloured_net(it: &This) -> String { This::coloured_net(it) }
    fn svg(it: &This) -> String { This::svg(it) }
    const _: This = This::SOLVED;
    const fn words(it: &This) -> [u32; 6] { This::words(it) }
    fn from_stickers(stickers: &[cube::Face; 54]) -> This { This::from_stickers(stickers) }
    fn stickers(it: &This) -> [cube::Face; 54] { This::stickers(it) }
    fn is_solved(it: &This) -> bool { This::is_solved(it) }
    fn moved(it: &This, step: cube::Move) -> This { This::moved(it, step) }
    fn after(it: &This, moves: &[cube::Move]) -> This { This::after(it, moves) }
    fn parse(text: &str, form: Option<cube::Form>) -> Result<This> { This::parse(text, form) }
    { fn is(it: This) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<[u32; 6], Error = Error> { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is(it: This) -> impl From<cube::Cube> { it } }
    { fn is(it: cube::Cube) -> impl TryFrom<cube::Faces, Error = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Form as This;
    const _: &[This] = &[This::Moves, This::Facelets, This::Net, This::Faces, This::Reid, This::DeepCubeA, This::Pieces, This::Pattern];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Location as This;
    { fn is(it: This) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Metric as This;
    const _: &[This] = &[This::Htm, This::Qtm];
    const fn cost(it: This, turn: cube::Turn) -> u8 { This::cost(it, turn) }
    fn turns(it: This) -> impl Iterator<Item = cube::Turn> { This::turns(it) }
    fn length(it: This, turns: &[cube::Turn]) -> usize { This::length(it, turns) }
    { fn is(it: This) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Move as This;
    const _: [This; 54] = This::ALL;
    const fn index(it: This) -> usize { This::index(it) }
    const fn quarters(it: This) -> u8 { This::quarters(it) }
    const fn inverse(it: This) -> This { This::inverse(it) }
    const fn turn(it: This) -> Option<cube::Turn> { This::turn(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl From<cube::Turn> { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Recipe as This;
    fn metric(it: &This) -> cube::Metric { This::metric(it) }
    fn turns(it: &This) -> &[cube::Turn] { This::turns(it) }
    fn base(it: &This) -> Option<u8> { This::base(it) }
    fn fold(it: &This) -> u8 { This::fold(it) }
    fn is_goal(it: &This, cube: &cube::Cube) -> bool { This::is_goal(it, cube) }
    fn keeps_goal(it: &This, turn: cube::Turn) -> bool { This::keeps_goal(it, turn) }
    fn preset(name: &str) -> Option<This> { This::preset(name) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Resident as This;
    fn recipe(it: &This) -> &cube::Recipe { This::recipe(it) }
    fn table(it: &This) -> &cube::Table { This::table(it) }
    fn warm(it: &This) { This::warm(it) }
    fn lookup(it: &This, cube: &cube::Cube) -> cube::Distance { This::lookup(it, cube) }
    fn locate(it: &This, cube: &cube::Cube) -> cube::Location { This::locate(it, cube) }
    fn locate_many(it: &This, cubes: &[cube::Cube], locations: &mut [cube::Location]) { This::locate_many(it, cubes, locations) }
    fn lower_bounds(it: &This, cubes: &[cube::Cube], bounds: &mut [u8]) { This::lower_bounds(it, cubes, bounds) }
    fn read(it: &This, location: cube::Location) -> cube::Distance { This::read(it, location) }
    fn lower_bound(it: &This, location: cube::Location) -> u8 { This::lower_bound(it, location) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Rotation as This;
    const _: This = This::NONE;
    const _: [This; 24] = This::ALL;
    fn moves(it: This) -> cube::Sequence { This::moves(it) }
    fn inverse(it: This) -> This { This::inverse(it) }
    { fn is(it: This) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Sequence as This;
    fn inverse(it: &This) -> This { This::inverse(it) }
    { fn is(it: This) -> impl Clone + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::ops::Deref<Target = [cube::Move]> { it } }
    { fn is(it: This) -> impl From<Vec<cube::Move>> { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is<'it>(it: This) -> impl From<&'it [cube::Turn]> { it } }
    { fn is<M: Into<cube::Move>>(it: This) -> impl FromIterator<M> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Table as This;
    fn open(path: impl AsRef<std::path::Path>) -> Result<This> { This::open(path) }
    fn info(it: &This) -> &catalog::Info { This::info(it) }
    fn recipe(it: &This) -> &cube::Recipe { This::recipe(it) }
    fn verify(it: &This) -> Result<()> { This::verify(it) }
    fn warm(it: &This) { This::warm(it) }
    fn verify_deep(it: &This) -> Result<()> { This::verify_deep(it) }
    fn lookup(it: &This, cube: &cube::Cube) -> Result<cube::Distance> { This::lookup(it, cube) }
    fn lookup_many(it: &This, cubes: &[cube::Cube], distances: &mut [cube::Distance]) -> Result<()> { This::lookup_many(it, cubes, distances) }
    fn lookup_faces(it: &This, faces: &[[u32; 6]], distances: &mut [cube::Distance]) -> Result<()> { This::lookup_faces(it, faces, distances) }
    fn state_numbers(it: &This) -> u64 { This::state_numbers(it) }
    fn states(it: &This, numbers: std::ops::Range<u64>) -> impl Iterator<Item = Result<(cube::Cube, cube::Distance)>> + Send { This::states(it, numbers) }
    fn states_at(it: &This, depth: u32) -> Result<impl Iterator<Item = Result<cube::Cube>> + Send> { This::states_at(it, depth) }
    fn solutions(it: &This, cube: &cube::Cube, limit: usize) -> Result<Vec<Vec<cube::Turn>>> { This::solutions(it, cube, limit) }
    fn best_turns(it: &This, cube: &cube::Cube) -> Result<Vec<cube::Turn>> { This::best_turns(it, cube) }
    fn sample(it: &This, depth: u32, count: usize, seed: u64) -> Result<Vec<cube::Cube>> { This::sample(it, depth, count, seed) }
    fn samples(it: &This, depth: u32, seed: u64) -> Result<impl Iterator<Item = Result<cube::Cube>> + Send> { This::samples(it, depth, seed) }
    fn resident(it: &This) -> Result<cube::Resident> { This::resident(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: catalog::Twisty) -> impl From<cube::Table> { it } }
};

#[rustfmt::skip]
const _: () = {
    use cube::Turn as This;
    const _: &[This] = &[This::U, This::U2, This::UPrime, This::R, This::R2, This::RPrime, This::F, This::F2, This::FPrime, This::D, This::D2, This::DPrime, This::L, This::L2, This::LPrime, This::B, This::B2, This::BPrime];
    fn whole(it: This) { let (This::U { .. } | This::U2 { .. } | This::UPrime { .. } | This::R { .. } | This::R2 { .. } | This::RPrime { .. } | This::F { .. } | This::F2 { .. } | This::FPrime { .. } | This::D { .. } | This::D2 { .. } | This::DPrime { .. } | This::L { .. } | This::L2 { .. } | This::LPrime { .. } | This::B { .. } | This::B2 { .. } | This::BPrime { .. }) = it; }
    fn rotated(it: This, rotation: cube::Rotation) -> This { This::rotated(it, rotation) }
    const _: [This; 18] = This::ALL;
    const fn new(face: cube::Face, quarters: u8) -> Option<This> { This::new(face, quarters) }
    const fn index(it: This) -> usize { This::index(it) }
    const fn from_index(index: usize) -> Option<This> { This::from_index(index) }
    const fn face(it: This) -> cube::Face { This::face(it) }
    const fn quarters(it: This) -> u8 { This::quarters(it) }
    const fn inverse(it: This) -> This { This::inverse(it) }
    fn may_follow(it: This, last: This, metric: cube::Metric) -> bool { This::may_follow(it, last, metric) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is(it: cube::Move) -> impl From<cube::Turn> { it } }
    { fn is(it: cube::Cube) -> impl From<cube::Turn> { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use input::Puzzle as This;
    const _: &[This] = &[This::Klotski, This::Cube, This::Orbit];
    { fn is(it: catalog::Puzzle) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use input::Record as This;
    fn line(it: &This) -> u64 { This::line(it) }
    fn text(it: &This) -> Result<&str> { This::text(it) }
    fn form(it: &This) -> Option<&'static str> { This::form(it) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use input::Records as This;
    fn new<R: std::io::Read>(reader: R, puzzle: catalog::Puzzle) -> This<R> { This::new(reader, puzzle) }
    fn column<R: std::io::Read>(it: This<R>, name: impl Into<String>) -> This<R> { This::column(it, name) }
    fn form<R: std::io::Read>(it: This<R>, name: impl Into<String>) -> This<R> { This::form(it, name) }
    fn definition<R: std::io::Read>(it: This<R>, definition: orbit::Definition) -> This<R> { This::definition(it, definition) }
    fn skipped<R: std::io::Read>(it: &This<R>) -> u64 { This::skipped(it) }
    { fn is<R: Send>(it: This<R>) -> impl Send { it } }
    { fn is<R: Sync>(it: This<R>) -> impl Sync { it } }
    { fn is<R: Unpin>(it: This<R>) -> impl Unpin { it } }
    { fn is<R: std::io::Read>(it: This<R>) -> impl Iterator<Item = std::result::Result<input::Record, Error>> { it } }
    { fn is<R>(it: This<R>) -> impl std::fmt::Debug { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Block as This;
    fn new(shape: klotski::Shape, row: u8, column: u8) -> Result<This> { This::new(shape, row, column) }
    const fn shape(it: This) -> klotski::Shape { This::shape(it) }
    const fn cell(it: This) -> u8 { This::cell(it) }
    const fn row(it: This) -> u8 { This::row(it) }
    const fn column(it: This) -> u8 { This::column(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Board as This;
    fn from_blocks(blocks: impl IntoIterator<Item = klotski::Block>) -> Result<This> { This::from_blocks(blocks) }
    fn blocks(it: This) -> impl Iterator<Item = klotski::Block> { This::blocks(it) }
    const fn head(it: This) -> u8 { This::head(it) }
    fn mix(it: This) -> klotski::Mix { This::mix(it) }
    fn code(it: This) -> klotski::CommonCode { This::code(it) }
    fn mirror_horizontal(it: This) -> This { This::mirror_horizontal(it) }
    fn mirror_vertical(it: This) -> This { This::mirror_vertical(it) }
    fn is_horizontally_symmetric(it: This) -> bool { This::is_horizontally_symmetric(it) }
    fn is_vertically_symmetric(it: This) -> bool { This::is_vertically_symmetric(it) }
    fn grid(it: This) -> String { This::grid(it) }
    fn to_ascii(it: This) -> [u8; 20] { This::to_ascii(it) }
    fn moves(it: This, metric: klotski::Metric) -> Vec<klotski::Move> { This::moves(it, metric) }
    fn apply(it: This, slide: klotski::Move) -> Result<This> { This::apply(it, slide) }
    fn svg(it: This, title: &str) -> String { This::svg(it, title) }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is(it: This) -> impl From<klotski::CommonCode> { it } }
    { fn is(it: This) -> impl From<klotski::RawCode> { it } }
    { fn is(it: klotski::CommonCode) -> impl From<klotski::Board> { it } }
    { fn is(it: klotski::RawCode) -> impl From<klotski::Board> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Case as This;
    const fn group(it: This) -> klotski::Group { This::group(it) }
    const fn number(it: This) -> u32 { This::number(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::CommonCode as This;
    fn board(it: This) -> klotski::Board { This::board(it) }
    fn mirror_horizontal(it: This) -> This { This::mirror_horizontal(it) }
    fn mirror_vertical(it: This) -> This { This::mirror_vertical(it) }
    fn is_horizontally_symmetric(it: This) -> bool { This::is_horizontally_symmetric(it) }
    fn is_vertically_symmetric(it: This) -> bool { This::is_vertically_symmetric(it) }
    const _: This = This::CLASSIC;
    const fn is_valid(code: u64) -> bool { This::is_valid(code) }
    const fn new(code: u64) -> Option<This> { This::new(code) }
    const fn new_unchecked(code: u64) -> This { unsafe { This::new_unchecked(code) } }
    const fn get(it: This) -> u64 { This::get(it) }
    const fn head(it: This) -> u8 { This::head(it) }
    fn to_ascii(it: This) -> [u8; 9] { This::to_ascii(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl From<klotski::Board> { it } }
    { fn is(it: This) -> impl TryFrom<u64, Error = Error> { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is(it: This) -> impl PartialEq<u64> { it } }
    { fn is(it: This) -> impl PartialOrd<u64> { it } }
    { fn is(it: This) -> impl From<klotski::RawCode> { it } }
    { fn is(it: klotski::Board) -> impl From<klotski::CommonCode> { it } }
    { fn is(it: u64) -> impl From<klotski::CommonCode> { it } }
    { fn is(it: klotski::RawCode) -> impl From<klotski::CommonCode> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Direction as This;
    const _: &[This] = &[This::Up, This::Down, This::Left, This::Right];
    fn whole(it: This) { let (This::Up { .. } | This::Down { .. } | This::Left { .. } | This::Right { .. }) = it; }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Distances as This;
    const _: u16 = This::UNSOLVABLE;
    fn open(path: impl AsRef<std::path::Path>) -> Result<This> { This::open(path) }
    fn info(it: &This) -> &catalog::Info { This::info(it) }
    fn recipe(it: &This) -> &klotski::Recipe { This::recipe(it) }
    fn metric(it: &This) -> klotski::Metric { This::metric(it) }
    fn index(it: &This) -> &klotski::Index { This::index(it) }
    fn verify(it: &This) -> Result<()> { This::verify(it) }
    fn warm(it: &This) { This::warm(it) }
    fn lookup(it: &This, layout: klotski::CommonCode) -> Result<Option<u16>> { This::lookup(it, layout) }
    fn lookup_rank(it: &This, rank: klotski::ShortCode) -> Result<Option<u16>> { This::lookup_rank(it, rank) }
    fn lookup_many(it: &This, layouts: &[klotski::CommonCode], distances: &mut [Option<u16>]) -> Result<()> { This::lookup_many(it, layouts, distances) }
    fn lookup_values(it: &This, codes: &[u64], distances: &mut [u16]) -> Result<()> { This::lookup_values(it, codes, distances) }
    fn lookup_ranks(it: &This, ranks: &[klotski::ShortCode], distances: &mut [Option<u16>]) -> Result<()> { This::lookup_ranks(it, ranks, distances) }
    fn best_moves(it: &This, layout: klotski::CommonCode) -> Result<Vec<klotski::Move>> { This::best_moves(it, layout) }
    fn solve(it: &This, layout: klotski::CommonCode) -> Result<Option<klotski::Solution>> { This::solve(it, layout) }
    fn sample(it: &This, distance: u16, count: usize, seed: u64) -> Result<Vec<klotski::CommonCode>> { This::sample(it, distance, count, seed) }
    fn verify_deep(it: &This) -> Result<()> { This::verify_deep(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Filter as This;
    fn new() -> This { This::new() }
    fn blocks(it: This, shape: klotski::Shape, counts: impl std::ops::RangeBounds<u8>) -> This { This::blocks(it, shape, counts) }
    fn places(it: This, places: impl IntoIterator<Item = klotski::Place>) -> This { This::places(it, places) }
    fn symmetric(it: This, symmetric: bool) -> This { This::symmetric(it, symmetric) }
    fn without_twins(it: This) -> This { This::without_twins(it) }
    fn distance(it: This, table: &klotski::Distances, distances: impl std::ops::RangeBounds<u16>) -> Result<This> { This::distance(it, table, distances) }
    fn unsolvable(it: This, table: &klotski::Distances) -> Result<This> { This::unsolvable(it, table) }
    fn group(it: This, table: &klotski::Groups, group: klotski::Group) -> Result<This> { This::group(it, table, group) }
    fn select(it: &This, index: &klotski::Index, ranks: impl std::ops::RangeBounds<u32>) -> Vec<(klotski::ShortCode, klotski::CommonCode)> { This::select(it, index, ranks) }
    fn codes(it: &This, index: &klotski::Index, ranks: impl std::ops::RangeBounds<u32>) -> Result<Vec<u64>> { This::codes(it, index, ranks) }
    fn count(it: &This, index: &klotski::Index) -> Result<u64> { This::count(it, index) }
    { fn is(it: This) -> impl Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Form as This;
    const _: &[This] = &[This::Common, This::Short, This::Grid, This::Raw, This::Rank];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Furthest as This;
    fn field_distance(it: This) -> u16 { it.distance }
    fn field_layouts(it: This) -> Vec<klotski::CommonCode> { it.layouts }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Group as This;
    const fn mix_type(it: This) -> u8 { This::mix_type(it) }
    const fn pattern(it: This) -> u16 { This::pattern(it) }
    const fn letter(it: This) -> char { This::letter(it) }
    const fn id(it: This) -> u32 { This::id(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Groups as This;
    fn open(path: impl AsRef<std::path::Path>) -> Result<This> { This::open(path) }
    fn info(it: &This) -> &catalog::Info { This::info(it) }
    fn recipe(it: &This) -> &klotski::Recipe { This::recipe(it) }
    fn index(it: &This) -> &klotski::Index { This::index(it) }
    fn verify(it: &This) -> Result<()> { This::verify(it) }
    fn warm(it: &This) { This::warm(it) }
    fn lookup(it: &This, layout: klotski::CommonCode) -> Result<klotski::Case> { This::lookup(it, layout) }
    fn lookup_rank(it: &This, rank: klotski::ShortCode) -> Result<klotski::Case> { This::lookup_rank(it, rank) }
    fn lookup_many(it: &This, layouts: &[klotski::CommonCode]) -> Result<Vec<klotski::Case>> { This::lookup_many(it, layouts) }
    fn connected(it: &This, one: klotski::CommonCode, other: klotski::CommonCode) -> Result<bool> { This::connected(it, one, other) }
    fn size(it: &This, group: klotski::Group) -> Result<u32> { This::size(it, group) }
    fn groups(it: &This) -> Result<Vec<(klotski::Group, u32)>> { This::groups(it) }
    fn layout(it: &This, case: klotski::Case) -> Result<klotski::CommonCode> { This::layout(it, case) }
    fn members(it: &This, group: klotski::Group, numbers: impl std::ops::RangeBounds<u32>) -> Result<Vec<klotski::CommonCode>> { This::members(it, group, numbers) }
    fn parse(it: &This, text: &str, form: Option<klotski::Form>) -> Result<klotski::CommonCode> { This::parse(it, text, form) }
    fn verify_deep(it: &This) -> Result<()> { This::verify_deep(it) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Index as This;
    fn in_memory() -> This { This::in_memory() }
    fn shared() -> &'static This { This::shared() }
    fn open(path: impl AsRef<std::path::Path>) -> Result<This> { This::open(path) }
    fn info(it: &This) -> Option<&catalog::Info> { This::info(it) }
    fn recipe(it: &This) -> &klotski::Recipe { This::recipe(it) }
    fn verify(it: &This) -> Result<()> { This::verify(it) }
    fn verify_deep(it: &This) -> Result<()> { This::verify_deep(it) }
    fn rank(it: &This, layout: klotski::CommonCode) -> klotski::ShortCode { This::rank(it, layout) }
    fn checked_rank(it: &This, code: u64) -> Option<klotski::ShortCode> { This::checked_rank(it, code) }
    fn unrank(it: &This, rank: klotski::ShortCode) -> klotski::CommonCode { This::unrank(it, rank) }
    fn layouts(it: &This, ranks: impl std::ops::RangeBounds<u32>) -> impl DoubleEndedIterator<Item = klotski::CommonCode> + ExactSizeIterator + Clone { This::layouts(it, ranks) }
    #[cfg(all(feature = "build", feature = "compress", feature = "input"))] fn par_layouts(it: &This, ranks: impl std::ops::RangeBounds<u32>) -> impl rayon::iter::IndexedParallelIterator<Item = klotski::CommonCode> { This::par_layouts(it, ranks) }
    fn parse(it: &This, text: &str, form: Option<klotski::Form>) -> Result<klotski::CommonCode> { This::parse(it, text, form) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    const _: u32 = klotski::LAYOUTS;
};

#[rustfmt::skip]
const _: () = {
    use klotski::Lettered as This;
    fn new(board: klotski::Board) -> This { This::new(board) }
    fn with_goal_places(it: This, places: impl IntoIterator<Item = klotski::Place>) -> This { This::with_goal_places(it, places) }
    fn goal_places(it: This) -> impl Iterator<Item = klotski::Place> { This::goal_places(it) }
    fn board(it: This) -> klotski::Board { This::board(it) }
    fn letter(it: This, block: klotski::Block) -> char { This::letter(it, block) }
    fn label<'it>(it: &'it This, block: klotski::Block) -> &'it str { This::label(it, block) }
    fn describe(it: This, slide: klotski::Move) -> String { This::describe(it, slide) }
    fn apply(it: This, slide: klotski::Move) -> Result<This> { This::apply(it, slide) }
    fn play(it: This, moves: &str) -> Result<This> { This::play(it, moves) }
    fn svg(it: This, title: &str) -> String { This::svg(it, title) }
    fn parse(text: &str, form: Option<klotski::Form>) -> Result<This> { This::parse(text, form) }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Metric as This;
    const _: &[This] = &[This::Steps, This::Straight, This::Cells];
    const _: &'static [This] = This::ALL;
    const fn name(it: This) -> &'static str { This::name(it) }
    { fn is(it: This) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Mix as This;
    fn field_flat(it: This) -> u8 { it.flat }
    fn field_upright(it: This) -> u8 { it.upright }
    fn field_single(it: This) -> u8 { it.single }
    fn literal(it: This) -> This { This { flat: it.flat, upright: it.upright, single: it.single } }
    fn all() -> impl Iterator<Item = This> { This::all() }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Move as This;
    const fn from(it: This) -> klotski::Block { This::from(it) }
    const fn to(it: This) -> klotski::Block { This::to(it) }
    fn route(it: This) -> Vec<klotski::Direction> { This::route(it) }
    fn directions(it: This) -> String { This::directions(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::NamedLayout as This;
    fn field_layout(it: This) -> klotski::CommonCode { it.layout }
    fn field_goal(it: This) -> klotski::Place { it.goal }
    fn field_pinyin(it: This) -> &'static str { it.pinyin }
    fn field_chinese(it: This) -> &'static str { it.chinese }
    fn all() -> impl Iterator<Item = This> { This::all() }
    fn find(name: &str) -> Option<This> { This::find(name) }
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Place as This;
    const _: This = This::EXIT;
    const fn new(cell: u8) -> Option<This> { This::new(cell) }
    const fn cell(it: This) -> u8 { This::cell(it) }
    fn name(it: This) -> String { This::name(it) }
    fn parse_list(text: &str) -> Result<Vec<This>> { This::parse_list(text) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::RawCode as This;
    const fn get(it: This) -> u64 { This::get(it) }
    fn mirror_horizontal(it: This) -> This { This::mirror_horizontal(it) }
    fn mirror_vertical(it: This) -> This { This::mirror_vertical(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<u64, Error = Error> { it } }
    { fn is(it: This) -> impl From<klotski::Board> { it } }
    { fn is(it: This) -> impl From<klotski::CommonCode> { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is(it: klotski::Board) -> impl From<klotski::RawCode> { it } }
    { fn is(it: klotski::CommonCode) -> impl From<klotski::RawCode> { it } }
    { fn is(it: u64) -> impl From<klotski::RawCode> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Recipe as This;
    fn preset(name: &str) -> Option<This> { This::preset(name) }
    fn kind(it: &This) -> klotski::TableKind { This::kind(it) }
    fn metric(it: &This) -> Option<klotski::Metric> { This::metric(it) }
    fn goal_places(it: &This) -> impl Iterator<Item = klotski::Place> { This::goal_places(it) }
    fn goal_layouts(it: &This) -> &[klotski::CommonCode] { This::goal_layouts(it) }
    fn is_goal(it: &This, layout: klotski::CommonCode) -> bool { This::is_goal(it, layout) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Shape as This;
    const _: &[This] = &[This::Flat, This::Upright, This::Single, This::Big];
    fn whole(it: This) { let (This::Flat { .. } | This::Upright { .. } | This::Single { .. } | This::Big { .. }) = it; }
    const fn height(it: This) -> u8 { This::height(it) }
    const fn width(it: This) -> u8 { This::width(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::ShortCode as This;
    const fn new(rank: u32) -> Option<This> { This::new(rank) }
    const fn get(it: This) -> u32 { This::get(it) }
    fn to_ascii(it: This) -> [u8; 5] { This::to_ascii(it) }
    { fn is(it: This) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<u32, Error = Error> { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
    { fn is(it: u32) -> impl From<klotski::ShortCode> { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::Solution as This;
    fn len(it: &This) -> usize { This::len(it) }
    fn is_empty(it: &This) -> bool { This::is_empty(it) }
    fn moves(it: &This) -> &[klotski::Move] { This::moves(it) }
    fn path(it: &This) -> Vec<klotski::CommonCode> { This::path(it) }
    fn boards(it: &This) -> impl Iterator<Item = klotski::Lettered> { This::boards(it) }
    fn with_labels_of(it: This, start: klotski::Lettered) -> This { This::with_labels_of(it, start) }
    const _: std::num::NonZeroUsize = This::SVG_COLUMNS;
    fn svg(it: &This, title: &str) -> String { This::svg(it, title) }
    fn svg_in_columns(it: &This, title: &str, columns: std::num::NonZeroUsize) -> String { This::svg_in_columns(it, title, columns) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use klotski::TableKind as This;
    const _: &[This] = &[This::Index, This::Distances, This::Groups];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    fn furthest(from: klotski::CommonCode, metric: klotski::Metric) -> klotski::Furthest { klotski::furthest(from, metric) }
};

#[rustfmt::skip]
const _: () = {
    fn shortest_path(from: klotski::CommonCode, to: klotski::CommonCode, metric: klotski::Metric) -> Option<klotski::Solution> { klotski::shortest_path(from, to, metric) }
};

#[rustfmt::skip]
const _: () = {
    fn solve(start: klotski::Lettered, metric: klotski::Metric) -> Option<klotski::Solution> { klotski::solve(start, metric) }
};

#[rustfmt::skip]
const _: () = {
    use orbit::Definition as This;
    const _: &[&str] = This::BUILT_IN;
    fn built_in(name: &str) -> Option<This> { This::built_in(name) }
    fn orbits(it: &This) -> &[orbit::Orbit] { This::orbits(it) }
    fn identity(it: &This) -> orbit::Transformation { This::identity(it) }
    fn default_moves(it: &This) -> impl Iterator<Item = &str> { This::default_moves(it) }
    fn transformation(it: &This, moves: &str) -> Result<orbit::Transformation> { This::transformation(it, moves) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl std::str::FromStr<Err = Error> { it } }
};

#[rustfmt::skip]
const _: () = {
    use orbit::Distance as This;
    const _: fn(u8) -> This = This::Exact;
    const _: fn(u8) -> This = This::AtLeast;
    const _: &[This] = &[This::Unsolvable];
    fn value(it: cube::Distance) -> Option<u8> { This::value(it) }
    fn is_exact(it: cube::Distance) -> bool { This::is_exact(it) }
    { fn is(it: cube::Distance) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use orbit::Orbit as This;
    fn name(it: &This) -> &str { This::name(it) }
    fn pieces(it: &This) -> usize { This::pieces(it) }
    fn orientations(it: &This) -> u8 { This::orientations(it) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use orbit::Recipe as This;
    fn definition(it: &This) -> &orbit::Definition { This::definition(it) }
    fn moves(it: &This) -> impl Iterator<Item = &str> { This::moves(it) }
    fn base(it: &This) -> Option<u8> { This::base(it) }
    fn fold(it: &This) -> u8 { This::fold(it) }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use orbit::Table as This;
    fn info(it: &This) -> &catalog::Info { This::info(it) }
    fn recipe(it: &This) -> &orbit::Recipe { This::recipe(it) }
    fn verify(it: &This) -> Result<()> { This::verify(it) }
    fn verify_deep(it: &This) -> Result<()> { This::verify_deep(it) }
    fn parse(it: &This, text: &str) -> Result<orbit::Transformation> { This::parse(it, text) }
    fn write(it: &This, state: &orbit::Transformation) -> Result<String> { This::write(it, state) }
    fn lookup(it: &This, state: &orbit::Transformation) -> Result<cube::Distance> { This::lookup(it, state) }
    fn lookup_many(it: &This, states: &[orbit::Transformation], distances: &mut [cube::Distance]) -> Result<()> { This::lookup_many(it, states, distances) }
    fn solutions(it: &This, state: &orbit::Transformation, limit: usize) -> Result<Vec<String>> { This::solutions(it, state, limit) }
    fn samples(it: &This, depth: u32, seed: u64) -> Result<impl Iterator<Item = Result<orbit::Transformation>> + Send> { This::samples(it, depth, seed) }
    fn states_at(it: &This, depth: u32) -> Result<impl Iterator<Item = Result<orbit::Transformation>> + Send> { This::states_at(it, depth) }
    fn state_numbers(it: &This) -> u64 { This::state_numbers(it) }
    fn states(it: &This, numbers: std::ops::Range<u64>) -> impl Iterator<Item = Result<(orbit::Transformation, cube::Distance)>> + Send { This::states(it, numbers) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl TryFrom<catalog::TableFile, Error = Error> { it } }
    { fn is(it: catalog::Twisty) -> impl From<orbit::Table> { it } }
};

#[rustfmt::skip]
const _: () = {
    use orbit::Transformation as This;
    fn is_identity(it: &This) -> bool { This::is_identity(it) }
    fn inverse(it: &This) -> This { This::inverse(it) }
    fn repeated(it: &This, count: u64) -> This { This::repeated(it, count) }
    { fn is(it: This) -> impl Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: &orbit::Transformation) -> impl std::ops::Mul<Output = orbit::Transformation> { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Forecast as This;
    fn field_mean(it: This) -> Option<f64> { it.mean }
    fn field_nodes(it: This) -> Vec<f64> { it.nodes }
    fn of(file: &catalog::TableFile) -> Result<Option<This>> { This::of(file) }
    { fn is(it: This) -> impl Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Goal as This;
    fn new(name: &str, recipe: catalog::Recipe) -> This { This::new(name, recipe) }
    fn cube() -> This { This::cube() }
    fn resolve(catalog: &catalog::Catalog, goal: impl AsRef<std::path::Path>) -> Result<This> { This::resolve(catalog, goal) }
    fn moves(it: This, moves: &str) -> This { This::moves(it, moves) }
    fn metric(it: This, metric: &str) -> This { This::metric(it, metric) }
    fn before(it: This, moves: &str) -> This { This::before(it, moves) }
    fn after(it: This, moves: &str) -> This { This::after(it, moves) }
    fn to(it: This, state: &str) -> This { This::to(it, state) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
    { fn is(it: This) -> impl From<catalog::Entry> { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Hold as This;
    fn field_label(it: This) -> String { it.label }
    fn field_length(it: This) -> Option<u8> { it.length }
    fn field_unreachable(it: This) -> Option<String> { it.unreachable }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Line as This;
    fn field_steps(it: This) -> Vec<search::Solution> { it.steps }
    fn field_length(it: This) -> usize { it.length }
    fn field_is_finished(it: This) -> bool { it.is_finished }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Options as This;
    fn new() -> This { This::new() }
    fn all(it: This, all: bool) -> This { This::all(it, all) }
    fn slack(it: This, slack: u8) -> This { This::slack(it, slack) }
    fn max_length(it: This, length: u8) -> This { This::max_length(it, length) }
    fn limit(it: This, limit: usize) -> This { This::limit(it, limit) }
    fn colour(it: This, colours: &str) -> Result<This> { This::colour(it, colours) }
    fn axis(it: This, axes: &str) -> Result<This> { This::axis(it, axes) }
    fn best(it: This, best: bool) -> This { This::best(it, best) }
    fn inverse(it: This, inverse: bool) -> This { This::inverse(it, inverse) }
    fn niss(it: This, niss: bool) -> This { This::niss(it, niss) }
    fn one_ending(it: This, one_ending: bool) -> This { This::one_ending(it, one_ending) }
    fn time_limit(it: This, limit: std::time::Duration) -> This { This::time_limit(it, limit) }
    fn cancel(it: This, flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> This { This::cancel(it, flag) }
    fn progress(it: This, callback: impl Fn(build::Progress<'_>) + Send + Sync + 'static) -> This { This::progress(it, callback) }
    { fn is(it: This) -> impl Clone + Default + Send + Sync + Unpin + std::fmt::Debug { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Outcome as This;
    fn field_length(it: This) -> Option<u8> { it.length }
    fn field_lower_bound(it: This) -> u8 { it.lower_bound }
    fn field_stopped(it: This) -> Option<search::Stop> { it.stopped }
    fn field_holds(it: This) -> Vec<search::Hold> { it.holds }
    fn field_nodes(it: This) -> u64 { it.nodes }
    fn unreachable(it: &This) -> Option<&str> { This::unreachable(it) }
    { fn is(it: This) -> impl Clone + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Search as This;
    fn new(goal: &search::Goal, tables: search::Tables) -> Result<This> { This::new(goal, tables) }
    fn tables(it: &This) -> impl Iterator<Item = &catalog::Info> { This::tables(it) }
    fn run(it: &mut This, state: &str, form: Option<&str>, options: &search::Options) -> Result<(Vec<search::Solution>, search::Outcome)> { This::run(it, state, form, options) }
    fn stream(it: &mut This, state: &str, form: Option<&str>, options: &search::Options, found: impl FnMut(search::Solution) -> Result<()> + Send) -> Result<search::Outcome> { This::stream(it, state, form, options, found) }
    { fn is(it: This) -> impl Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Solution as This;
    fn field_length(it: This) -> u8 { it.length }
    fn field_label(it: This) -> String { it.label }
    fn field_rotation(it: This) -> String { it.rotation }
    fn field_before(it: This) -> String { it.before }
    fn field_moves(it: This) -> String { it.moves }
    fn field_after(it: This) -> String { it.after }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Steps as This;
    fn new(goals: &[search::Goal], tables: search::Tables) -> Result<This> { This::new(goals, tables) }
    fn tables(it: &This) -> impl Iterator<Item = &catalog::Info> { This::tables(it) }
    fn run(it: &mut This, state: &str, form: Option<&str>, keep: usize, options: &search::Options) -> Result<(Vec<search::Line>, search::Outcome)> { This::run(it, state, form, keep, options) }
    { fn is(it: This) -> impl Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Stop as This;
    const _: &[This] = &[This::Limit, This::TimeLimit, This::Cancelled, This::Undecided];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[cfg(all(feature = "build", feature = "compress", feature = "input"))]
#[rustfmt::skip]
const _: () = {
    use search::Tables as This;
    fn in_folder(catalog: catalog::Catalog) -> This { This::in_folder(catalog) }
    fn in_memory() -> This { This::in_memory() }
    fn memory(it: This, bytes: u64) -> This { This::memory(it, bytes) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::Label as This;
    fn field_length(it: This) -> u8 { it.length }
    fn field_best(it: This) -> Vec<cube::Turn> { it.best }
    { fn is(it: This) -> impl Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::Optimal as This;
    fn label_many(it: &This, cubes: &[cube::Cube], options: &solve::Options, progress: impl Fn(usize) + Sync) -> Result<Vec<solve::Label>> { This::label_many(it, cubes, options, progress) }
    fn new(tables: &[cube::Table], metric: cube::Metric) -> Result<This> { This::new(tables, metric) }
    fn metric_for(tables: &[cube::Table]) -> cube::Metric { This::metric_for(tables) }
    fn metric(it: &This) -> cube::Metric { This::metric(it) }
    fn with_fallback(it: This, fallback: solve::TwoPhase) -> This { This::with_fallback(it, fallback) }
    fn solve(it: &This, cube: &cube::Cube) -> Result<Vec<cube::Turn>> { This::solve(it, cube) }
    fn search(it: &This, cube: &cube::Cube, options: &solve::Options) -> Result<solve::Outcome> { This::search(it, cube, options) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::Options as This;
    fn new() -> This { This::new() }
    fn all(it: This, all: bool) -> This { This::all(it, all) }
    fn max_depth(it: This, length: u8) -> This { This::max_depth(it, length) }
    fn time_limit(it: This, limit: std::time::Duration) -> This { This::time_limit(it, limit) }
    fn cancel(it: This, flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> This { This::cancel(it, flag) }
    fn progress(it: This, callback: impl Fn(solve::Progress) + Send + Sync + 'static) -> This { This::progress(it, callback) }
    { fn is(it: This) -> impl Clone + Default + Send + Sync + Unpin + std::fmt::Debug { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::Outcome as This;
    fn field_solutions(it: This) -> Vec<Vec<cube::Turn>> { it.solutions }
    fn field_optimal(it: This) -> bool { it.optimal }
    fn field_lower_bound(it: This) -> u8 { it.lower_bound }
    fn field_stopped(it: This) -> Option<solve::Stop> { it.stopped }
    fn field_nodes(it: This) -> u64 { it.nodes }
    fn field_lookups(it: This) -> u64 { it.lookups }
    fn solution(it: &This) -> Option<&[cube::Turn]> { This::solution(it) }
    { fn is(it: This) -> impl Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::Progress as This;
    fn field_depth(it: This) -> u8 { it.depth }
    fn field_done(it: This) -> u64 { it.done }
    fn field_total(it: This) -> u64 { it.total }
    { fn is(it: This) -> impl Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::Scrambler as This;
    fn new(table: &catalog::Twisty, open: impl FnMut(&str) -> Result<cube::Table>) -> Result<This> { This::new(table, open) }
    fn scramble(it: &This, state: &catalog::State) -> Result<(catalog::State, String)> { This::scramble(it, state) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::Stop as This;
    const _: &[This] = &[This::MaxDepth, This::TimeLimit, This::Cancelled];
    { fn is(it: This) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::TableChoice as This;
    fn field_tables(it: This) -> Vec<catalog::Entry> { it.tables }
    fn field_stronger(it: This) -> Vec<catalog::Entry> { it.stronger }
    fn new(catalog: &catalog::Catalog, metric: cube::Metric, memory: u64, bytes: impl Fn(&catalog::Entry) -> Result<u128>) -> Result<This> { This::new(catalog, metric, memory, bytes) }
    fn within(catalog: &catalog::Catalog, metric: cube::Metric, size: u64, bytes: impl Fn(&catalog::Entry) -> Result<u128>) -> Result<catalog::Entry> { This::within(catalog, metric, size, bytes) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    use solve::TwoPhase as This;
    const _: [&str; 3] = This::TABLES;
    fn open(open: impl FnMut(&str) -> Result<cube::Table>) -> Result<This> { This::open(open) }
    fn solve(it: &This, cube: &cube::Cube) -> Result<Vec<cube::Turn>> { This::solve(it, cube) }
    fn search(it: &This, cube: &cube::Cube, options: &solve::Options) -> Result<solve::Outcome> { This::search(it, cube, options) }
    { fn is(it: This) -> impl Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } }
};

#[rustfmt::skip]
const _: () = {
    fn with_threads<T: Send>(threads: usize, work: impl std::ops::FnOnce() -> Result<T> + Send) -> Result<T> { with_threads::<T>(threads, work) }
};
