//! Files that a release wrote, which every later one must read. Never regenerate them.
//!
//! Where the plain form is large, it is unpacked and held to the released file's SHA-256.
//! `klotski-groups` has no small form; the tests of Klotski pin the SHA-256 of its file in each encoding.

mod custom;
mod orbits;
mod tiles;

use std::path::{Path, PathBuf};

use puzzlebase::{
    catalog::TableFile,
    cube::{self, Distance, Distance::*},
};

const SCRAMBLES: [&str; 4] = ["R2 U2 R2", "R U R' U R U2 R'", "F2 U2 R2 F2 U2", "F R D2 B' L U F'"];
const CUBES: [(&str, &str, [Distance; 4]); 3] = [
    ("cube-nibbles", "63025398f5cd2bb66cac55adfea7e133", [Exact(3), Exact(4), Exact(1), Exact(3)]),
    ("cube-bytes", "e1ea6b9a69c275114824a4c89710680d", [Exact(6), Exact(8), Unsolvable, Unsolvable]),
    ("cube-bounds", "742ada290c8d5f50e0877b0883f1b94c", [AtLeast(0), AtLeast(0), AtLeast(0), Exact(6)]),
];

fn golden(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/format-1").join(file)
}

fn check_cube(file: TableFile, digest: &str, distances: [Distance; 4]) {
    let table = cube::Table::try_from(file).unwrap();
    assert_eq!(table.info().digest(), digest);
    assert_eq!(SCRAMBLES.map(|scramble| table.lookup(&scramble.parse().unwrap()).unwrap()), distances);
    table.verify_deep().unwrap();
}

#[test]
fn plain_cube_tables_open() {
    for (name, digest, distances) in CUBES {
        check_cube(TableFile::open(golden(&format!("{name}.pzb"))).unwrap(), digest, distances);
    }
}

/// They need no feature. That of bounds is raw, and the cross has two blocks.
#[test]
fn tables_that_are_read_in_place_open() {
    let cross = ("cube-cross", "21b0da460ec01460f09beb253dffea40", [Exact(2), Exact(0), Exact(3), Exact(5)]);
    for (name, digest, distances) in CUBES.into_iter().chain([cross]) {
        check_cube(TableFile::open(golden(&format!("{name}.direct.pzb"))).unwrap(), digest, distances);
    }
}

/// Tables of face turns in the scheme of every permutation puzzle. Either index reads them.
#[test]
fn cube_tables_of_the_general_scheme_open() {
    for (name, digest, distances) in [
        ("orbit-cube.pzb", "93aeaa983bf0bc92bcc65a653049af48", [Exact(3), Exact(5), Exact(3), Exact(5)]),
        ("orbit-cube-symmetry.pzb", "be199735d9570f27c958ade53ada962a", [Exact(0), Exact(0), Exact(3), Exact(6)]),
    ] {
        let file = TableFile::open(golden(name)).unwrap();
        check_cube(file, digest, distances);
        orbits::check(name, digest, &Vec::from_iter(SCRAMBLES.into_iter().zip(distances)));
    }
}

#[cfg(feature = "compress")]
mod packed {
    use puzzlebase::klotski;
    use sha2::{Digest, Sha256};

    use super::*;

    /// The packed file, and the plain one that it unpacks to.
    fn both_forms(name: &str, plain_sha256: &str) -> [TableFile; 2] {
        let (packed, folder) =
            (TableFile::open(golden(&format!("{name}.packed.pzb"))).unwrap(), tempfile::tempdir().unwrap());
        let path = folder.path().join("plain.pzb");
        packed.clone().unpack(&path, &puzzlebase::Control::new()).unwrap();
        assert_eq!(format!("{:x}", Sha256::digest(std::fs::read(&path).unwrap())), plain_sha256);
        [packed, TableFile::load(path).unwrap()]
    }

    #[test]
    fn cube_tables_open() {
        for (name, digest, distances) in CUBES {
            check_cube(TableFile::open(golden(&format!("{name}.packed.pzb"))).unwrap(), digest, distances);
        }
        for file in both_forms("cube-parities", "d3424dcb82f6de22f77b80e585b16daabf06f7902797cef37ae927366a43b7dd") {
            check_cube(file, "bc99df68a89a01fe39395455bd91ae13", [Exact(3), Unsolvable, Exact(5), Unsolvable]);
        }
    }

    /// Its corners are a follower.
    #[test]
    fn a_folded_table_opens() {
        let file = TableFile::open(golden("cube-folded.packed.pzb")).unwrap();
        check_cube(file, "51de345338f48ea3bf21d3c7c41b5051", [AtLeast(0), AtLeast(6), AtLeast(0), AtLeast(6)]);
    }

    #[test]
    fn the_klotski_index_opens() {
        for file in both_forms("klotski-index", "5d7234e91e66127238a349b6c2fc1b8675fac5b3394d4211aca8803326283428") {
            let index = klotski::Index::try_from(file).unwrap();
            let rank = index.rank("1A9BF0C00".parse().unwrap());
            assert_eq!((rank.to_string(), index.unrank(rank).to_string()), ("4WVE1".into(), "1A9BF0C00".into()));
        }
    }

    #[test]
    fn klotski_distances_open() {
        // This one has empty frames. The whole file is compressed again, only to keep it small here.
        let direct =
            zstd::decode_all(std::fs::File::open(golden("klotski-distances.direct.pzb.zst")).unwrap()).unwrap();
        let direct = TableFile::from_bytes(&direct).unwrap();
        direct.verify().unwrap();
        let others =
            both_forms("klotski-distances", "3433656b385996c7646bdf150151106942df9952a5f93a89a58ad70ff33580c5");
        assert_eq!(direct.info().digest(), others[0].info().digest());
        for file in others.into_iter().chain([direct]) {
            let table = klotski::Distances::try_from(file).unwrap();
            let distances =
                ["1A9BF0C00", "DAAF4CC00", "4FEA13400"].map(|code| table.lookup(code.parse().unwrap()).unwrap());
            assert_eq!(distances, [Some(0), Some(81), None]);
        }
    }
}
