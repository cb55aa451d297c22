//! Folders that several hosts share, with the failures of `inject.c`.

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::OnceLock,
    time::{Duration, SystemTime},
};

use crate::{BINARY, Ending, Scratch};

/// Too little memory to keep the levels, so that they go to work files.
const ON_DISK: &str = "build cube-roux-block --threads 1 --memory 36M --json";

fn injector() -> &'static Path {
    static LIBRARY: OnceLock<PathBuf> = OnceLock::new();
    LIBRARY.get_or_init(|| {
        let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("inject.so");
        let mut compiler = Command::new(env::var_os("CC").unwrap_or_else(|| "cc".into()));
        compiler.args(["-shared", "-fPIC", "tests/command/inject.c", "-ldl", "-o"]).arg(&library);
        assert!(compiler.status().unwrap().success());
        library
    })
}

impl Scratch {
    fn injecting(&self, rule: &str, line: &str) -> Command {
        let mut command = self.program(BINARY, line);
        command.arg("--quiet").env("LD_PRELOAD", injector()).env("INJECT", rule);
        command
    }

    #[track_caller]
    fn run_injecting(&self, rule: &str, line: &str) -> Ending {
        let ending = Ending::from(self.injecting(rule, line).output().unwrap());
        assert!(ending.stderr.contains("injected"), "`{rule}` never happened in `{line}`: {}", ending.stderr);
        ending
    }

    /// Starts `line` on another host, and returns once it waits at `place`.
    fn start_elsewhere(&self, place: &str, line: &str) -> Child {
        self.start_with(["NODE", "elsewhere"], place, line)
    }

    fn start_with(&self, [variable, value]: [&str; 2], place: &str, line: &str) -> Child {
        let mut command = self.injecting(&format!("{place} wait"), line);
        command.env(variable, value).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, mut said) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
        assert_eq!(said, "injected\n");
        child
    }

    fn assert_is_a_dataset(&self, folder: &str) {
        let mut check = self.program("sha256sum", "--quiet -c SHA256SUMS");
        assert!(check.current_dir(self.path(folder)).status().unwrap().success());
        assert_eq!(files_under(&self.path(folder)).len(), 4);
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn builders_on_two_hosts_leave_each_others_files_alone() {
    let scratch = Scratch::new();
    let other = scratch.start_elsewhere("pread depth-5 1", ON_DISK);
    let its_files = files_under(&scratch.path("tables"));
    assert!(its_files.len() > 5, "{its_files:?}");
    let lines = ["build cube-eo", "pack cube-eo --out tables/eo.pzb", "build cube-roux-block", "build cube-roux-block"];
    let forced = [ON_DISK.replace("--json", "--force"), ON_DISK.replace("36M --json", "32M --force")];
    for line in lines.into_iter().chain(forced.iter().map(String::as_str)) {
        scratch.ask(line);
        assert!(its_files.iter().all(|file| file.exists()), "`{line}` removed another host's file");
    }
    let digest = scratch.ask("info cube-roux-block").remove(0)["digest"].take();
    let ending = Ending::from(other.wait_with_output().unwrap());
    assert_eq!(ending.status, Some(0), "{}", ending.stderr);
    assert!(ending.records()[0]["digest"] == digest && scratch.litter().is_empty());
}

#[test]
fn a_lock_that_keeps_nobody_out_is_not_believed() {
    let scratch = Scratch::new();
    let other = scratch.start_with(["LOCKS", "none"], "fsync .part 1", "build cube-cross");
    scratch.built("cube-eo");
    assert!(other.wait_with_output().unwrap().status.success() && scratch.litter().is_empty());
}

#[test]
fn what_another_host_abandoned_goes_once_it_is_old() {
    let scratch = Scratch::new();
    let mut other = scratch.start_elsewhere("pread depth-5 1", ON_DISK);
    other.kill().and_then(|()| other.wait()).unwrap();
    scratch.built("cube-roux-block");
    assert_eq!(scratch.litter().len(), 2);
    for file in files_under(&scratch.path("tables")) {
        File::open(file).unwrap().set_modified(SystemTime::now() - Duration::from_secs(2 * 3600)).unwrap();
    }
    scratch.built("cube-roux-block");
    assert!(scratch.litter().is_empty());
}

#[test]
fn a_stale_file_is_opened_again() {
    let scratch = Scratch::new();
    let digest = scratch.ask("build cube-roux-block").remove(0)["digest"].take();
    // A work file's directory, one of its tiles, and the finished table.
    for rule in ["pread depth-4 1 stale", "pread depth-6 20 stale", "pread .pzb 1 stale"] {
        let line =
            if rule.contains(".pzb") { "info cube-roux-block --json".into() } else { format!("{ON_DISK} --force") };
        let ending = scratch.run_injecting(rule, &line);
        assert_eq!(ending.status, Some(0), "{rule}: {}", ending.stderr);
        assert_eq!(ending.records()[0]["digest"], digest);
    }
    scratch.run_injecting("pread .pzb 0 stale", "info cube-roux-block").assert_fails(1, &["Stale", "cube-roux-block"]);
    scratch.run_injecting("pread depth-2 0 stale", &format!("{ON_DISK} --force")).assert_fails(1, &["Stale"]);
}

#[test]
fn an_export_that_ends_at_any_of_its_last_renames_can_be_run_again() {
    let (scratch, line) = (Scratch::new(), "export cube-eo --out out");
    scratch.built("cube-eo");
    for nth in 1..=5 {
        assert_eq!(scratch.run_injecting(&format!("rename files {nth} kill"), line).status, None);
        assert!(!scratch.path("out/SHA256SUMS").exists());
        scratch.ask(line);
        scratch.assert_is_a_dataset("out");
        fs::remove_dir_all(scratch.path("out")).unwrap();

        scratch.run_injecting(&format!("rename files {nth} io"), line).assert_fails(1, &["cannot write into out"]);
        assert!(!scratch.path("out").exists());
    }
    scratch.run_injecting("rename SHA256SUMS 1 kill", line);
    fs::write(scratch.path("out/README.md"), "my own words").unwrap();
    scratch.run(line).assert_fails(1, &["already holds `README.md`"]);
    assert_eq!(fs::read_to_string(scratch.path("out/README.md")).unwrap(), "my own words");
}

#[test]
fn a_folder_that_cannot_be_synced_keeps_the_work() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run_injecting("fsync // 0 invalid", "build cube-eo").status, Some(0));
    assert_eq!(scratch.run_injecting("fsync // 0 invalid", "export cube-eo --out unable").status, Some(0));
    scratch.assert_is_a_dataset("unable");
    scratch
        .run_injecting("fsync // 0 io", "export cube-eo --out failing")
        .assert_fails(1, &["sync the finished dataset"]);
    scratch.assert_is_a_dataset("failing");
}

#[test]
fn an_export_leaves_another_hosts_export_alone() {
    let (scratch, line) = (Scratch::new(), "export cube-eo --out out");
    scratch.built("cube-eo");
    let other = scratch.start_elsewhere("rename manifest 1", line);
    scratch.run(line).assert_fails(1, &["another export"]);
    assert!(other.wait_with_output().unwrap().status.success());
    scratch.assert_is_a_dataset("out");
}

#[test]
fn a_build_keeps_within_its_limit_of_virtual_memory() {
    let scratch = Scratch::new();
    let limited = |line: &str| {
        let script = format!("ulimit -v 220000; exec \"$0\" --threads 4 --json {line}");
        Ending::from(
            scratch.program("sh", "-c").args([&script, BINARY]).env_remove("MALLOC_ARENA_MAX").output().unwrap(),
        )
    };
    assert_eq!(scratch.ask("build --dry-run cube-block223")[0]["work_bytes"], 0);
    assert!(limited("build --dry-run cube-block223").records()[0]["work_bytes"].as_u64() > Some(0));
    limited("build cube-edges7a").assert_fails(1, &["cannot build cube-edges7a", "virtual memory"]);
    let built = limited("build cube-corners");
    assert_eq!(built.status, Some(0), "{}", built.stderr);
}
