//! What the tests of several parts use.

#[cfg(feature = "build")]
pub mod dice;
pub mod format;
#[cfg(feature = "build")]
pub mod tables;

use proptest::test_runner::{Config, RngSeed};

use format::Content;

/// So many cases of a property, and the same in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The content and digest of a file, by the independent reader.
pub fn read(file: &[u8]) -> (Content, String) {
    #[cfg(feature = "compress")]
    return format::read(file, |frame| zstd::decode_all(frame).unwrap());
    #[cfg(not(feature = "compress"))]
    return format::read(file, |_| panic!("the file is packed"));
}

/// The file `plain` as the library packs it: with zstd if there is a `level`.
#[cfg(feature = "compress")]
pub fn packed(plain: &[u8], level: Option<u8>) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = puzzlebase::catalog::TableFile::from_bytes(plain).unwrap();
    file.pack(folder.path().join("packed"), level, &puzzlebase::Control::new()).unwrap().as_bytes().to_vec()
}

/// The file `plain` in every form that this build can read.
pub fn forms(plain: &[u8]) -> Vec<Vec<u8>> {
    vec![
        #[cfg(feature = "compress")]
        packed(plain, Some(1)),
        #[cfg(feature = "compress")]
        packed(plain, None),
        plain.to_vec(),
    ]
}
