//! What the builder does round the search.

use std::{
    fs,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use puzzlebase::{
    Control, ErrorKind,
    build::Builder,
    catalog::{AnyTable, Catalog, Entry},
};
use tempfile::TempDir;

use crate::common::{format, read};

fn entry(name: &str) -> (TempDir, Entry) {
    let folder = tempfile::tempdir().unwrap();
    let entry = Catalog::new(folder.path().join("made/when/needed")).resolve(name).unwrap();
    (folder, entry)
}

/// A builder that is cancelled as soon as it reports a stage that `stops` it.
fn cancelled_at(stops: fn(&str) -> bool) -> Builder {
    let flag = Arc::new(AtomicBool::new(false));
    Builder::new().control(
        Control::new()
            .cancel(Arc::clone(&flag))
            .progress(move |now| _ = flag.fetch_or(stops(now.stage), Ordering::Relaxed)),
    )
}

#[test]
fn a_built_file_follows_the_specification_and_holds_no_time() {
    let (_folder, entry) = entry("cube-cross");
    let info = Builder::new().build(&entry).unwrap().file.info().clone();
    let file = fs::read(entry.path()).unwrap();
    let (content, digest) = read(&file);
    assert_eq!((&*digest, &*content.name, &*content.histogram), (info.digest(), "cube-cross", info.histogram()));
    assert!(format::write(&content) == file);
    assert!(!Builder::new().force(true).threads(3).build(&entry).unwrap().kept);
    assert!(fs::read(entry.path()).unwrap() == file);
}

#[test]
fn a_table_built_in_memory_has_the_bytes_of_its_file() {
    for name in ["cube-edges6a", "klotski-index"] {
        let (folder, entry) = entry(name);
        let in_memory = Builder::new().build_in_memory(name, entry.recipe()).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        Builder::new().build(&entry).unwrap();
        assert!(in_memory.as_bytes() == fs::read(entry.path()).unwrap(), "{name}");
        AnyTable::try_from(in_memory).unwrap().file().verify().unwrap();
    }
}

#[test]
fn a_build_in_memory_is_refused_unless_the_table_fits_beside_its_search() {
    let refusal = |builder: Builder, name: &str, table: &str| {
        builder.build_in_memory(name, entry(table).1.recipe()).unwrap_err().kind()
    };
    let search = Builder::new().estimate(&entry("klotski-steps").1).unwrap().memory as u64;
    assert_eq!(refusal(Builder::new().memory(search), "steps", "klotski-steps"), ErrorKind::TooLarge);
    assert_eq!(refusal(Builder::new().memory(100 << 20), "edges", "cube-edges8"), ErrorKind::TooLarge);
    assert_eq!(refusal(Builder::new(), "a/b", "cube-eo"), ErrorKind::InvalidRecipe);
    assert_eq!(refusal(cancelled_at(|stage| stage == "depth 2"), "cross", "cube-cross"), ErrorKind::Cancelled);
}

#[test]
fn a_newer_file_is_replaced_only_by_force() {
    let (_folder, entry) = entry("cube-eo");
    Builder::new().build(&entry).unwrap();
    let mut file = fs::read(entry.path()).unwrap();
    file[8] = 2;
    format::reseal(&mut file);
    fs::remove_file(entry.path()).and_then(|()| fs::write(entry.path(), &file)).unwrap();
    assert_eq!(Builder::new().build(&entry).unwrap_err().kind(), ErrorKind::Unsupported);
    assert!(fs::read(entry.path()).unwrap() == file);
    Builder::new().force(true).build(&entry).unwrap().file.verify().unwrap();
}

#[test]
fn a_reader_outlives_a_rebuild_and_a_deletion() {
    let (_folder, entry) = entry("cube-cross");
    Builder::new().build(&entry).unwrap();
    let reader: AnyTable = entry.open().unwrap();
    let during = reader.clone();
    Builder::new()
        .force(true)
        .control(Control::new().progress(move |_| during.file().verify().unwrap()))
        .build(&entry)
        .unwrap();
    fs::remove_file(entry.path()).unwrap();
    reader.verify_deep().unwrap();
}

#[test]
fn a_cancelled_rebuild_leaves_the_old_table_and_no_litter() {
    let (_folder, entry) = entry("cube-cross");
    Builder::new().build(&entry).unwrap();
    let error = cancelled_at(|_| true).force(true).build(&entry).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    entry.open_checked::<AnyTable>().unwrap();
    assert_eq!(fs::read_dir(entry.path().parent().unwrap()).unwrap().count(), 2, "the table and its lock");
}

#[test]
fn a_builder_waits_for_the_lock_and_can_be_cancelled_there() {
    let (_folder, entry) = entry("cube-eo");
    fs::create_dir_all(entry.path().parent().unwrap()).unwrap();
    let lock = fs::File::create(entry.path().with_extension("pzb.lock")).unwrap();
    lock.lock().unwrap();
    let error = cancelled_at(|stage| stage.contains("waiting")).build(&entry).unwrap_err();
    assert!(error.kind() == ErrorKind::Cancelled && !entry.is_built());

    let lock = Mutex::new(Some(lock));
    let releasing = Builder::new().control(Control::new().progress(move |_| drop(lock.lock().unwrap().take())));
    assert!(!releasing.build(&entry).unwrap().kept);
}

#[test]
fn work_files_beside_a_sound_table_are_removed() {
    let (_folder, entry) = entry("cube-eo");
    let work = entry.path().with_extension("pzb.work");
    for kept in [false, true] {
        fs::create_dir_all(work.join("left")).unwrap();
        assert_eq!(Builder::new().build(&entry).unwrap().kept, kept);
        assert!(!work.exists());
    }
}

#[test]
fn a_users_table_is_found_by_its_name_until_two_share_it() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    let build = |piece| {
        let entry = catalog.entry_from_toml("mine", &format!("puzzle = 'cube'\nsolved = ['{piece}']")).unwrap();
        Builder::new().build(&entry).unwrap().file.info().path().to_owned()
    };
    let path = build("UF");
    assert_eq!(catalog.resolve("mine").unwrap().path(), path);
    assert!(catalog.resolve("mnie").unwrap_err().to_string().contains("`mine`"));
    build("UB");
    assert!(catalog.resolve("mine").unwrap_err().to_string().contains("several recipes"));
}

#[cfg(unix)]
#[test]
fn a_table_is_read_only_and_can_still_be_rebuilt() {
    let (_folder, entry) = entry("cube-eo");
    for builder in [Builder::new(), Builder::new().force(true)] {
        assert!(!builder.build(&entry).unwrap().kept);
        assert!(fs::metadata(entry.path()).unwrap().permissions().readonly());
    }
}
