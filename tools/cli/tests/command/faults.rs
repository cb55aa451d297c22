//! Kills, Ctrl-C, disks that refuse, and builders that race.

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::{BINARY, Ending, Scratch, replace};

fn start(scratch: &Scratch, line: &str) -> Child {
    scratch.program(BINARY, line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a long build, and returns once it has begun its file.
fn start_writing(scratch: &Scratch) -> Child {
    let mut builder = start(scratch, "build cube-edges7a --threads 1");
    while scratch.litter().is_empty() {
        assert_eq!(builder.try_wait().unwrap(), None, "the build ended before it was seen");
        sleep(Duration::from_millis(1));
    }
    builder
}

#[test]
fn a_rebuild_killed_at_any_moment_leaves_the_table_whole() {
    const KILLS: u32 = 12;
    let (scratch, began) = (Scratch::new(), Instant::now());
    let path = scratch.built("cube-roux-block");
    let (duration, sound) = (began.elapsed(), fs::read(&path).unwrap());
    for moment in 0..=KILLS {
        let mut builder = start(&scratch, "build --force cube-roux-block");
        sleep(duration * moment / KILLS);
        builder.kill().and_then(|()| builder.wait()).unwrap();
        assert!(fs::read(&path).unwrap() == sound);
    }
    assert_eq!(scratch.ask("build cube-roux-block")[0]["kept"], true);
    assert!(scratch.litter().is_empty());
}

#[test]
fn the_next_build_of_any_table_removes_a_killed_builders_file() {
    let scratch = Scratch::new();
    let mut builder = start_writing(&scratch);
    builder.kill().and_then(|()| builder.wait()).unwrap();
    assert_eq!(scratch.litter().len(), 1);
    scratch.built("cube-eo");
    assert!(scratch.litter().is_empty());
}

#[test]
fn ctrl_c_stops_a_build_and_tidies_up() {
    let scratch = Scratch::new();
    let builder = start_writing(&scratch);
    assert!(scratch.program("sh", "-c").arg(format!("kill -INT {}", builder.id())).status().unwrap().success());
    Ending::from(builder.wait_with_output().unwrap()).assert_fails(130, &["stopped before cube-edges7a"]);
    assert!(scratch.litter().is_empty() && scratch.ask("list --built").is_empty());
}

#[test]
fn a_disk_that_cannot_hold_the_file_leaves_the_old_table() {
    let scratch = Scratch::new();
    let path = scratch.built("cube-cross");
    let sound = fs::read(&path).unwrap();
    // A limit on the size of files stands in for a full disk, which only root could set up.
    let mut limited = scratch.program("sh", "-c");
    limited.args(["trap '' XFSZ; ulimit -f 16; exec \"$0\" build --force cube-cross", BINARY]);
    Ending::from(limited.output().unwrap()).assert_fails(1, &["cannot reserve disk for", "cube-cross"]);
    assert!(fs::read(&path).unwrap() == sound && scratch.litter().is_empty());
}

#[test]
fn a_read_only_folder_serves_its_tables_and_refuses_new_ones() {
    const NOBODY: u32 = 65534;
    let scratch = Scratch::new();
    let table = scratch.built("cube-eo");
    // Root may write anywhere, so it runs a copy of the command as somebody else.
    assert!(scratch.program("cp", "").args([BINARY, "copy"]).status().unwrap().success());
    let allow = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    for path in [scratch.path(""), scratch.path("copy"), table] {
        allow(path, 0o755);
    }
    allow(scratch.path("tables"), 0o555);
    let run = |line| {
        let mut command = scratch.program(scratch.path("copy"), line);
        if scratch.path("copy").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        Ending::from(command.output().unwrap())
    };
    for line in ["query cube-eo F", "build cube-eo", "verify", "search cube-cross F"] {
        assert_eq!(run(line).status, Some(0), "{line}");
    }
    for line in ["build cube-cross", "query cube-cross F", "build --force cube-eo"] {
        run(line).assert_fails(1, &["tables", "Permission denied", "another folder"]);
    }
    allow(scratch.path("tables"), 0o755);
}

#[test]
fn of_four_builders_one_builds_and_all_succeed() {
    let scratch = Scratch::new();
    let builders = [(); 4].map(|()| start(&scratch, "build cube-edges6a --json"));
    let endings = builders.map(|builder| Ending::from(builder.wait_with_output().unwrap()));
    assert!(endings.iter().all(|ending| ending.status == Some(0)));
    let results = endings.map(|ending| ending.records().remove(0));
    assert_eq!(results.iter().filter(|result| result["kept"] == false).count(), 1);
    assert!(results.iter().all(|result| result["digest"] == results[0]["digest"]) && scratch.litter().is_empty());
}

#[test]
fn a_damaged_entry_is_an_error_unless_the_query_is_unchecked() {
    let scratch = Scratch::new();
    let path = scratch.built("cube-cross");
    let mut content = fs::read(&path).unwrap();
    content[128..][..95_040].iter_mut().for_each(|byte| *byte ^= 0x11);
    replace(&path, &content);
    scratch.run("query cube-cross F").assert_fails(1, &["fail their checksum", "build --force cube-cross"]);
    assert_eq!(scratch.ask("query --unchecked cube-cross F")[0]["distance"], 0);
}

#[test]
fn a_cut_table_is_built_again_by_its_path() {
    let scratch = Scratch::new();
    for (table, kept) in [("cube-eo", 0), ("cube-eo-qtm", 100), ("skewb", 5000), ("klotski-index", 1 << 20)] {
        let path = scratch.built(table);
        let (sound, copy) = (fs::read(&path).unwrap(), path.file_name().unwrap().to_str().unwrap());
        fs::write(scratch.path(copy), &sound[..kept]).unwrap();
        scratch.run(&format!("info {copy}")).assert_fails(1, &["cut short"]);
        assert_eq!(scratch.ask(&format!("build {copy}"))[0]["kept"], false);
        assert!(fs::read(scratch.path(copy)).unwrap() == sound);
    }
    // Only its name is a preset's.
    fs::write(scratch.path("cube-eo.toml"), "puzzle = 'cube'\nsolved = ['UF']").unwrap();
    let path = scratch.built("cube-eo.toml");
    replace(&path, b"");
    let by_path = scratch.program(BINARY, "build").arg(&path).output().unwrap();
    Ending::from(by_path).assert_fails(1, &["cut short", "no longer tells its recipe"]);
    assert_eq!(scratch.built("cube-eo.toml"), path);
}
