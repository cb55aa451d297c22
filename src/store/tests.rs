//! The writer and the readers, and what a failure at each step leaves behind.

use std::{fs, path::Path};

use super::{
    claim::remove_litter,
    header::BLOCK_BYTES,
    staged::{Staged, fuses::FUSES},
    target::PARCEL_BYTES,
    *,
};
use crate::{ErrorKind, Result, control::Control, random::Random, sys::pool};

type Job<'a> = &'a dyn Fn(&Path) -> Result<Container>;

fn sections(lengths: &[usize], seed: u64) -> Vec<Vec<u8>> {
    let mut random = Random::new(seed);
    let mut section = |len| std::iter::repeat_with(|| random.next_u64().to_le_bytes()).flatten().take(len).collect();
    lengths.iter().map(|&len| section(len)).collect()
}

fn description() -> Description {
    Description { name: "test".into(), ..Description::default() }
}

fn lengths(sections: &[Vec<u8>]) -> Vec<u64> {
    sections.iter().map(|section| section.len() as u64).collect()
}

fn unwatched() -> Control {
    Control::default()
}

fn write(path: &Path, sections: &[Vec<u8>], longest: u64, memory: u64) -> Result<Container> {
    fill(Writer::to_file(path, description(), &lengths(sections), memory)?, sections, longest)
}

/// Writes `sections` in shuffled parts of up to `longest` bytes, on three threads.
fn fill(writer: Writer, sections: &[Vec<u8>], longest: u64) -> Result<Container> {
    let mut random = Random::new(longest);
    let mut parts = Vec::new();
    for (number, section) in sections.iter().enumerate() {
        let mut start = 0;
        while start < section.len() {
            let end = section.len().min(start + 1 + random.below(longest) as usize);
            parts.push((number, start as u64, &section[start..end]));
            start = end;
        }
    }
    random.shuffle(&mut parts);
    pool::with_threads(3, || pool::map(parts, |(section, offset, part)| writer.write_at(section, offset, part)))?;
    writer.finish(&[1, 2])
}

fn names(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_file_does_not_depend_on_order_sizes_memory_or_target() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let sections = sections(&[3, 0, 2 * PARCEL_BYTES + 1, 77, PARCEL_BYTES], 1);
    let mut files = Vec::new();
    for (longest, buffers) in [(1 << 40, 0), (100_000, 0), (100_000, 1), (900, 16), (3_000_000, 1)] {
        write(&path, &sections, longest, buffers * PARCEL_BYTES as u64).unwrap();
        files.push(fs::read(&path).unwrap());
    }
    let in_memory = Writer::to_memory(description(), &lengths(&sections)).unwrap();
    files.push(fill(in_memory, &sections, 100_000).unwrap().bytes().to_vec());
    assert!(files.iter().all(|file| *file == files[0]));
    let container = Container::open(&path).unwrap();
    container.verify().unwrap();
    container.warm();
    for (number, section) in sections.iter().enumerate() {
        let stored = container.section(number).unwrap();
        assert!(stored[..] == section[..] && stored.as_ptr().addr().is_multiple_of(64));
    }
    assert_eq!(container.section(5).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn memory_grows_for_a_long_histogram_and_bytes_may_lie_anywhere() {
    let writer = Writer::to_memory(description(), &[3]).unwrap();
    let histogram = [7; 2000];
    writer.write_at(0, 0, b"abc").unwrap();
    let shifted = [&[0], writer.finish(&histogram).unwrap().bytes()].concat();
    let container = Container::new(Section::copy_of(&shifted).unwrap().slice(1..shifted.len())).unwrap();
    container.verify().unwrap();
    let section = container.section(0).unwrap();
    assert!(container.histogram() == histogram && *section == *b"abc" && section.as_ptr().addr().is_multiple_of(64));
}

#[test]
#[should_panic = "every byte"]
fn a_table_with_a_hole_is_never_finished() {
    let writer = Writer::to_memory(description(), &[10]).unwrap();
    writer.write_at(0, 0, &[0; 9]).unwrap();
    let _ = writer.finish(&[]);
}

#[test]
fn a_packed_section_reads_as_the_plain_one_and_a_damaged_block_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let plain = folder.path().join("plain");
    let packed = folder.path().join("packed");
    // More blocks than the cache holds.
    let sections = sections(&[1000, 300 * BLOCK_BYTES], 2);
    write(&plain, &sections, 1 << 20, 1 << 30).unwrap();
    Container::open(&plain).unwrap().pack(&packed, PackMethod::Zstd { level: 1 }, &unwatched()).unwrap();
    let mut random = Random::new(3);
    let len = sections[1].len() as u64;
    let offsets: Vec<u64> = (0..1000).map(|_| random.below(len - 200)).chain([0, len - 200]).collect();
    let wanted: Vec<u8> = offsets.iter().flat_map(|&at| &sections[1][at as usize..][..200]).copied().collect();
    for path in [&plain, &packed] {
        let container = Container::open(path).unwrap();
        let reader = container.reader(1).unwrap();
        let mut got = vec![0; wanted.len()];
        assert_eq!(reader.plain().is_some(), *path == plain);
        reader.gather(&offsets, 200, &mut got).unwrap();
        assert!(got == wanted && container.section(1).unwrap()[..] == sections[1]);
        reader.read(60_000, &mut got).unwrap();
        assert!(sections[1][60_000..].starts_with(&got));
        assert!(reader.read(len - 1, &mut [0; 2]).is_err() && reader.read(u64::MAX, &mut [0; 2]).is_err());
    }

    let mut bytes = fs::read(&packed).unwrap();
    bytes[1500] ^= 1;
    let container = Container::from_bytes(&bytes).unwrap();
    let reader = container.reader(1).unwrap();
    for _ in 0..2 {
        assert_eq!(reader.read(0, &mut [0]).unwrap_err().kind(), ErrorKind::Damaged);
        reader.read(256 * BLOCK_BYTES as u64, &mut [0]).unwrap();
    }
    assert_eq!(container.section(0).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_plain_read_fails_exactly_if_it_touches_a_damaged_block() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plain");
    let sections = sections(&[1000, 70 * BLOCK_BYTES], 2);
    write(&path, &sections, 1 << 20, 1 << 30).unwrap();
    let sound = fs::read(&path).unwrap();
    // Of the second section: after the header, and the first section with its padding.
    let start = 128 + 1024;
    for block in [0, 1, 63, 64, 70] {
        let mut bytes = sound.clone();
        bytes[block * BLOCK_BYTES + 500] ^= 1;
        let container = Container::from_bytes(&bytes).unwrap();
        let reader = container.reader(1).unwrap();
        // Twice, since the second time all other blocks are known to be sound.
        for edge in (1..=70).chain(1..=70).map(|edge| edge * BLOCK_BYTES) {
            for read in [edge - 4..edge, edge - 1..edge + 1, edge..edge + 4, edge..edge, start..edge] {
                let outcome = reader.read((read.start - start) as u64, &mut vec![0; read.len()]);
                let touches = read.start.max(block * BLOCK_BYTES) < read.end.min((block + 1) * BLOCK_BYTES);
                assert_eq!(outcome.is_err(), touches, "{read:?} with block {block} damaged");
            }
        }
        assert_eq!(container.section(0).is_err(), block == 0);
        assert!(container.unchecked().section(1).is_ok() && container.section(1).is_err());
    }
}

#[test]
fn a_failure_at_any_step_leaves_a_whole_table_and_no_litter() {
    let sources = tempfile::tempdir().unwrap();
    let source = sources.path().join("new");
    let new = sections(&[9, 4 * PARCEL_BYTES], 4);
    write(&source, &new, 1 << 20, 1 << 30).unwrap();
    let source = Container::open(source).unwrap();
    let jobs: [Job; 3] = [
        &|path| write(path, &new, 4 << 20, PARCEL_BYTES as u64),
        &|path| source.clone().pack(path, PackMethod::Direct(Some(Symbols::Bytes)), &unwatched()),
        &|path| source.clone().unpack(path, &unwatched()),
    ];
    let actions = ["reserve disk for", "write", "read back", "sync", "replace", "sync the folder of"];
    for ((number, job), action) in jobs.into_iter().enumerate().flat_map(|job| actions.map(|action| (job, action))) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        write(&path, &sections(&[100], 5), 100, 0).unwrap();
        let old = fs::read(&path).unwrap();
        for successes in 0.. {
            FUSES.lock().unwrap().push((folder.path().to_owned(), action, successes));
            let outcome = job(&path);
            assert_eq!(names(folder.path()), ["table"]);
            let failure = outcome.as_ref().err().map(ToString::to_string).unwrap_or_default();
            // The folder is synced after the rename, so by then the new table is in place.
            if outcome.is_ok() || failure.contains("sync the folder") {
                let written = Container::open(&path).unwrap();
                assert!(written.verify().is_ok() && written.info().digest() == source.info().digest());
                fs::remove_file(&path).and_then(|()| fs::write(&path, &old)).unwrap();
            }
            assert!(fs::read(&path).unwrap() == old, "{failure}");
            if outcome.is_ok() {
                let fuses = FUSES.lock().unwrap();
                let unspent =
                    fuses.iter().rfind(|(fused, ..)| fused == folder.path()).is_some_and(|(.., left)| *left >= 0);
                assert!(unspent, "a failure went unreported");
                // Only a build is sure to reserve its size and read its checksums back.
                let is_optional = number > 0 && ["reserve disk for", "read back"].contains(&action);
                assert!(successes > 0 || is_optional, "no attempt to {action} was made");
                break;
            }
            assert!(failure.contains(path.to_str().unwrap()) && failure.contains("free some space"), "{failure}");
            assert!(failure.contains(&format!("cannot {action}")), "{failure}");
        }
    }
}

#[test]
fn only_a_dead_writers_file_is_litter() {
    let folder = tempfile::tempdir().unwrap();
    let live = Staged::create(&folder.path().join("table")).unwrap();
    let dead = names(folder.path()).remove(0).replace(".part", "-dead.part");
    for name in [&dead, ".puzzlebase-another-host.part", "notes.part"] {
        fs::write(folder.path().join(name), "text").unwrap();
    }
    assert_eq!(remove_litter(folder.path()), 2);
    live.put_in_place(0).unwrap();
    let mut left = names(folder.path());
    left.sort();
    assert_eq!(left, [".puzzlebase-another-host.part", "notes.part", "table"]);
}
