//! What `open` and `verify` promise, on files from the independent writer.

use std::fs;

use puzzlebase::{Error, ErrorKind, Remedy, catalog::TableFile};

use super::{forms, made_up};
use crate::common::{
    format::{self, BLOCK, Content, Layout},
    read,
};

fn refusal(file: &[u8]) -> Error {
    TableFile::from_bytes(file).expect_err("the file was accepted")
}

#[test]
fn a_file_written_from_the_specification_opens() {
    let content = Content { histogram: (0..5000).collect(), ..made_up(&[100, 0, 3 * BLOCK]) };
    for file in forms(&content) {
        let opened = TableFile::from_bytes(&file).unwrap();
        let info = opened.info();
        assert_eq!((info.name(), info.recipe(), info.encoding()), ("made-up", &*content.recipe, "bytes"));
        assert_eq!((info.scheme(), info.histogram()), (("rows", 7), &content.histogram[..]));
        assert_eq!((info.bytes(), info.plain_bytes()), (file.len() as u64, format::write(&content).len() as u64));
        assert_eq!(read(&file), (content.clone(), info.digest().to_owned()));
    }
}

#[test]
fn the_digest_covers_everything_but_the_name() {
    let digest = |change: fn(&mut Content)| {
        let mut content = made_up(&[100, 200]);
        change(&mut content);
        TableFile::from_bytes(&format::write(&content)).unwrap().info().digest().to_owned()
    };
    assert_eq!(digest(|content| content.name = "another name".into()), digest(|_| ()));
    let changes: [fn(&mut Content); 5] = [
        |content| content.recipe.push('#'),
        |content| content.scheme_version += 1,
        |content| content.parameters[0] += 1,
        |content| content.sections[1][199] += 1,
        |content| content.histogram[2] += 1,
    ];
    for change in changes {
        assert_ne!(digest(change), digest(|_| ()));
    }
}

#[test]
fn every_truncation_and_extension_is_caught_by_open_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("made-up-0123456789abcdef.pzb");
    for file in forms(&made_up(&[100, 700])) {
        let open = |bytes: &[u8]| {
            let _ = fs::remove_file(&path);
            fs::write(&path, bytes).unwrap();
            TableFile::open(&path).unwrap_err()
        };
        for cut in 0..file.len() {
            let error = open(&file[..cut]);
            assert_eq!(error.kind(), ErrorKind::Damaged);
            assert!(error.to_string().contains("cut short"), "{error}");
            assert_eq!(error.remedy(), Some(&Remedy::Rebuild { tables: vec!["made-up".into()] }));
        }
        assert!(open(&[&file[..], &[0]].concat()).to_string().contains("1 byte too long"));
    }
}

#[test]
fn every_flipped_bit_is_caught() {
    for mut file in forms(&made_up(&[100, 700])) {
        for bit in 0..8 * file.len() {
            file[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(refusal(&file).kind(), ErrorKind::Damaged, "bit {bit}");
            file[bit / 8] ^= 1 << (bit % 8);
        }
        TableFile::from_bytes(&file).unwrap();
    }
}

#[test]
fn open_reads_no_payload_and_verify_names_the_bad_range() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut file) = (folder.path().join("table"), format::write(&made_up(&[200 * BLOCK])));
    file[70 * BLOCK + 5] ^= 1;
    file[190 * BLOCK] ^= 1;
    fs::write(&path, &file).unwrap();
    let text = TableFile::open(&path).unwrap().verify().unwrap_err().to_string();
    assert!(
        text.contains(&format!("bytes {} to {}", 70 * BLOCK, 71 * BLOCK)) && text.contains("2 bad blocks"),
        "{text}"
    );
    assert_eq!(TableFile::load(&path).unwrap_err().to_string(), text);
}

#[test]
fn blocks_that_trade_places_along_with_their_checksums_are_caught() {
    let mut file = format::write(&made_up(&[4 * BLOCK]));
    let checksums = Layout::of(&file).unwrap().checksums;
    file[BLOCK..3 * BLOCK].rotate_left(BLOCK);
    file[checksums.start + 8..checksums.start + 24].rotate_left(8);
    let traded = file[checksums.clone()].to_vec();
    let payload_hash = xxhash_rust::xxh3::xxh3_128(&traded);
    file[40..56].copy_from_slice(&payload_hash.to_le_bytes());
    let header_checksum = xxhash_rust::xxh3::xxh3_64(&file[..120]);
    format::put(&mut file, 120, header_checksum);
    assert!(refusal(&file).to_string().contains(&format!("bytes {BLOCK} to")));
}

#[test]
fn a_newer_file_says_so() {
    for (at, says) in [(8, "format version 3"), (12, "packing method 3")] {
        let mut file = format::write(&made_up(&[100]));
        file[at] = 3;
        format::reseal(&mut file);
        let error = refusal(&file);
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains(says) && error.to_string().contains("upgrade"), "{error}");
    }
}

#[test]
fn extreme_fields_under_valid_checksums_are_refused() {
    let extremes = [0, 1, 127, u32::MAX.into(), 1 << 40, i64::MAX as u64, 1 << 63, u64::MAX - 63, u64::MAX];
    for file in forms(&made_up(&[100, 700])) {
        let layout = Layout::of(&file).unwrap();
        let section_lengths = file.len() - 28 - 16;
        let counts = [layout.metadata.start, section_lengths - 4, file.len() - 28];
        let first_frame = layout.packed.then_some(layout.frame_index.start);
        for at in [24, 32, section_lengths + 8].into_iter().chain(counts).chain(first_frame) {
            for value in extremes {
                let mut hostile = file.clone();
                format::put(&mut hostile, at, value);
                format::reseal(&mut hostile);
                assert_eq!(refusal(&hostile).kind(), ErrorKind::Damaged, "{value} at {at}");
            }
        }
    }
}

#[test]
fn a_file_cannot_carry_a_path_or_a_terminal_code() {
    for name in ["../up", "a/b", "a\\b", "C:x", ".hidden", "", "red\x1b[31m", "turned\u{202e}"] {
        assert_eq!(refusal(&format::write(&Content { name: name.into(), ..made_up(&[1]) })).kind(), ErrorKind::Damaged);
    }
    let recipe = "# \x1b]0;title\x07".into();
    assert!(!refusal(&format::write(&Content { recipe, ..made_up(&[1]) })).to_string().contains('\x1b'));
}

#[test]
fn a_loaded_table_outlives_damage_to_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    fs::write(&path, format::write(&made_up(&[3 * BLOCK]))).unwrap();
    let loaded = TableFile::load(&path).unwrap();
    fs::write(&path, "").unwrap();
    loaded.verify().unwrap();
    assert_eq!(TableFile::open(folder.path()).unwrap_err().kind(), ErrorKind::InvalidInput);
}
