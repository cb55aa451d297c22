//! Builds under a memory cap and in separate steps give the free build's table.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use puzzlebase::{
    Control, ErrorKind,
    build::{Builder, Plan},
};
use tempfile::TempDir;

use super::entry;
use crate::common::tables::cube_table;

const PATTERNS: [&str; 3] = [
    "cube-roux-block",
    "solved = 'corners FR FL BL BR'\nmoves = 'U D R2 L2 F2 B2'\nmetric = 'qtm'",
    "placed = 'FR FL BL BR'\noriented = ['corners']\nbase = 5\nsymmetry = true",
];

fn work_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { work_files(&path) } else { vec![path] });
    let mut files: Vec<_> = files.filter(|file| file.parent().unwrap().to_str().unwrap().contains(".work")).collect();
    files.sort();
    files
}

fn search(plan: &Plan) {
    for depth in (0..).take_while(|&depth| plan.needs(depth).unwrap()) {
        (0..plan.shards()).for_each(|shard| plan.run(depth, shard).unwrap());
    }
}

#[test]
fn threads_change_no_byte() {
    let [one, many] = [1, 5].map(|threads| {
        let folder = TempDir::new().unwrap();
        fs::read(Builder::new().threads(threads).build(&entry(&folder, "cube-eocross")).unwrap().file.info().path())
            .unwrap()
    });
    assert!(one == many);
}

#[test]
fn steps_run_twice_at_once_do_no_harm() {
    for pattern in PATTERNS {
        let (folder, builder) = (TempDir::new().unwrap(), Builder::new());
        let entry = entry(&folder, pattern);
        let plan = Plan::start(&builder, &entry, 3).unwrap();
        let copy = Plan::join(&builder, &entry, plan.shards()).unwrap();
        std::thread::scope(|scope| {
            for plan in [&plan, &copy] {
                scope.spawn(|| (search(plan), plan.assemble().unwrap()));
            }
        });
        copy.run(2, 0).unwrap();
        assert_eq!(copy.assemble().unwrap().info().digest(), cube_table(pattern).info().digest(), "{pattern}");
        assert_eq!(work_files(folder.path()), [] as [PathBuf; 0]);
    }
}

#[test]
fn damaged_work_is_redone() {
    let (folder, pattern) = (TempDir::new().unwrap(), PATTERNS[0]);
    let plan = Plan::start(&Builder::new(), &entry(&folder, pattern), 2).unwrap();
    search(&plan);
    let mut files = work_files(folder.path());
    files.retain(|file| file.file_name().unwrap().to_string_lossy().starts_with("depth-"));
    assert!(files.len() >= 20);
    for (number, file) in files.iter().enumerate() {
        let mut bytes = fs::read(file).unwrap();
        let last = bytes.len() - 1;
        match number % 5 {
            0 => bytes[last] ^= 4,
            1 => bytes[8] ^= 1,
            2 => bytes.truncate(last),
            3 => bytes = fs::read(&files[(number + 2) % files.len()]).unwrap(),
            _ => {}
        }
        fs::remove_file(file).and_then(|()| fs::write(file, bytes)).unwrap();
    }
    fs::remove_file(&files[4]).unwrap();
    assert_eq!(plan.assemble().unwrap().info().digest(), cube_table(pattern).info().digest());
}

#[test]
fn a_capped_build_resumes_where_it_stopped() {
    let (folder, stop) = (TempDir::new().unwrap(), Arc::new(AtomicBool::new(false)));
    let (entry, capped) = (entry(&folder, "cube-xcross"), Builder::new().threads(2).memory(60 << 20));
    assert!(capped.estimate(&entry).unwrap().work_bytes > 0);

    let stopper = Arc::clone(&stop);
    let stopping = capped.clone().control(
        Control::new()
            .cancel(stop)
            .progress(move |now| _ = stopper.fetch_or(now.stage == "depth 8", Ordering::Relaxed)),
    );
    assert_eq!(stopping.build(&entry).unwrap_err().kind(), ErrorKind::Cancelled);

    let stages = Arc::new(Mutex::new(Vec::new()));
    let recorder = Arc::clone(&stages);
    let table = capped
        .control(Control::new().progress(move |now| recorder.lock().unwrap().push(now.stage.to_owned())))
        .build(&entry)
        .unwrap();
    assert_eq!(stages.lock().unwrap().iter().find(|stage| stage.starts_with("depth")).unwrap(), "depth 8");
    assert_eq!(table.file.info().digest(), cube_table("cube-xcross").info().digest());
    assert_eq!(work_files(folder.path()), [] as [PathBuf; 0]);
}
