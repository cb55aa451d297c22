//! The command, run as a user runs it.

mod count;
mod cube;
mod custom;
mod definitions;
mod export;
#[cfg(unix)]
mod faults;
mod frame;
mod holding;
mod inputs;
mod klotski;
mod play;
mod records;
mod search;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod shared;
mod tables;
mod tiles;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::LazyLock,
};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_puzzlebase");

/// The tables of the tests that only read them. A static is never dropped, so each run starts by removing those of the last.
static TABLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("command");
    let _ = fs::remove_dir_all(&folder);
    let mut build = Command::new(BINARY);
    build.args(["build", "klotski-index", "klotski-steps", "klotski-groups", "cube-cross", "cube-eo", "pyraminx"]);
    assert!(build.arg("--dir").arg(&folder).output().unwrap().status.success());
    folder
});

/// A working folder, with the tables in `tables` below it.
struct Scratch(TempDir);

/// How a run ended.
#[derive(Debug)]
struct Ending {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ending {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ending {
    fn records(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, says: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(says.iter().all(|words| self.stderr.contains(words)), "{says:?} are not all in: {}", self.stderr);
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Gives a table's path other content, though the table is read-only.
fn replace(table: &Path, content: &[u8]) {
    fs::remove_file(table).and_then(|()| fs::write(table, content)).unwrap();
}

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `program`, with `line` split at spaces as its arguments.
    fn program(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).env("PUZZLEBASE_DIR", self.path("tables")).args(line.split_whitespace());
        command
    }

    fn run(&self, line: &str) -> Ending {
        self.run_on(line, &[])
    }

    /// With further arguments, which may have spaces.
    fn run_on(&self, line: &str, words: &[&str]) -> Ending {
        self.program(BINARY, line).args(words).output().unwrap().into()
    }

    /// The records of a run that must succeed.
    #[track_caller]
    fn ask(&self, line: &str) -> Vec<Value> {
        let ending = self.run(&format!("{line} --json"));
        assert_eq!(ending.status, Some(0), "{line}: {}", ending.stderr);
        ending.records()
    }

    /// Builds `table` and gives its file.
    fn built(&self, table: &str) -> PathBuf {
        self.ask(&format!("build {table}"))[0]["path"].as_str().unwrap().into()
    }

    /// What the table folder holds besides tables and their locks.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has the tests of faults"))]
    fn litter(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.path("tables")).into_iter().flatten().map(|entry| entry.unwrap().path());
        files
            .filter(|file| file.extension().is_none_or(|end| ["pzb", "lock", "used"].iter().all(|&kept| end != kept)))
            .collect()
    }
}
