//! What the benchmarks share: the baseline, whole-process timing and peers.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::{
    env,
    io::Read,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
    time::Instant,
};

use tempfile::TempDir;
use wait4::Wait4;

/// One run of a whole process.
pub struct Run {
    pub seconds: f64,
    /// On all cores together, the system's share included.
    pub core_seconds: f64,
    /// The largest resident set, mapped pages of files included.
    pub peak_bytes: u64,
    pub stdout: String,
}

/// Runs `command` to its end. A failure is a panic, so that it is never reported as a time.
pub fn run(command: &mut Command) -> Run {
    let start = Instant::now();
    #[allow(clippy::zombie_processes, reason = "wait4 reaps it")]
    let mut child =
        command.stdout(Stdio::piped()).spawn().unwrap_or_else(|why| panic!("cannot run {command:?}: {why}"));
    let mut stdout = Vec::new();
    child.stdout.take().expect("it is piped").read_to_end(&mut stdout).expect("the pipe is readable");
    let usage = child.wait4().expect("the child can be waited for");
    let seconds = start.elapsed().as_secs_f64();
    assert!(usage.status.success(), "{command:?} failed: {}", usage.status);
    let core_seconds = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    Run {
        seconds,
        core_seconds,
        peak_bytes: usage.rusage.maxrss,
        stdout: String::from_utf8_lossy(&stdout).into_owned(),
    }
}

/// The fastest of several runs.
pub fn best_of(runs: usize, mut command: impl FnMut() -> Command) -> Run {
    (0..runs).map(|_| run(&mut command())).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is a run")
}

/// One baseline, in seconds: the better of two runs of `baseline.c`, made once in a process.
pub fn baseline() -> f64 {
    static SECONDS: OnceLock<f64> = OnceLock::new();
    *SECONDS.get_or_init(|| {
        let folder = scratch();
        let program = folder.path().join("baseline");
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.c");
        let compiler = env::var_os("CC").unwrap_or_else(|| "gcc".into());
        run(Command::new(compiler).args(["-O3", "-march=native", "-fopenmp", source, "-o"]).arg(&program));
        let output = best_of(2, || Command::new(&program)).stdout;
        let (counts, seconds) = output.trim().split_once('\n').expect("the baseline prints two lines");
        let states: u64 = counts.split(',').map(|count| count.parse::<u64>().expect("a count")).sum();
        assert_eq!(states, 88_179_840, "the baseline missed states");
        seconds.parse().expect("the baseline ends with its time")
    })
}

/// The shell command in the environment variable `variable`. Arguments added to it are passed on.
pub fn peer(variable: &str) -> Option<Command> {
    let Some(line) = env::var(variable).ok().filter(|line| !line.trim().is_empty()) else {
        eprintln!("{variable} is not set, so that peer is not timed");
        return None;
    };
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{line} \"$@\""), "peer"]);
    Some(command)
}

/// The release build of the command, or the one that `PUZZLEBASE_BIN` names, with its tables in `dir`.
pub fn puzzlebase(dir: &Path) -> Command {
    static BINARY: OnceLock<PathBuf> = OnceLock::new();
    let binary = BINARY.get_or_init(|| env::var_os("PUZZLEBASE_BIN").map_or_else(build_command, PathBuf::from));
    let mut command = Command::new(binary);
    command.arg("--dir").arg(dir).arg("--quiet");
    command
}

fn build_command() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    let messages = run(cargo.args(["build", "--release", "--message-format=json-render-diagnostics"])).stdout;
    let executable =
        |line| serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str().map(PathBuf::from);
    messages.lines().find_map(executable).expect("cargo built the command")
}

/// The words after `--` on cargo's command line, without flags.
pub fn arguments() -> Vec<String> {
    env::args().skip(1).filter(|word| !word.starts_with('-')).collect()
}

/// A folder under `target/`, since the system's temporary folder may be in memory.
pub fn scratch() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("target/tmp is writable")
}
