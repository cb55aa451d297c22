//! Long calls that Ctrl-C can stop.
//!
//! Python runs its signal handlers only on the main thread and only when asked, so the work goes to
//! another thread while the caller's waits, without the GIL, and asks now and then.

use std::{
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use puzzlebase::Control;
use pyo3::prelude::*;

use crate::errors::{Raised, Result};

const TICK: Duration = Duration::from_millis(50);
/// How long interrupted work gets to tidy up. Work that cannot be cancelled only reads, and ends by itself.
const GRACE: Duration = Duration::from_secs(2);
/// Work of fewer lookups runs on the caller's thread.
const BRIEF_LOOKUPS: usize = 1 << 15;
const WORKER_STACK_BYTES: usize = 8 << 20;
const UNSENT: &str = "only a panic drops the sender unused";

/// Runs `work`, with a control that Ctrl-C cancels.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Control) -> puzzlebase::Result<T> + Send + 'static,
) -> Result<T> {
    watched(py, work, || Ok(()))
}

/// As [`interruptible`], calling `watch` at every tick and at the end. Its exception stops the work too.
pub fn watched<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Control) -> puzzlebase::Result<T> + Send + 'static,
    watch: impl FnMut() -> PyResult<()>,
) -> Result<T> {
    let cancel = Arc::new(AtomicBool::new(false));
    let control = Control::new().cancel(cancel.clone());
    let (sender, receiver) = mpsc::channel();
    let worker = worker().spawn(move || drop(sender.send(work(control)))).map_err(PyErr::from)?;
    wait(py, receiver, &cancel, watch).unwrap_or_else(|| panic::resume_unwind(worker.join().expect_err(UNSENT)))
}

/// Whether work is over before anybody could press Ctrl-C.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Brief,
    Long,
}

impl Effort {
    /// The effort of so many lookups.
    pub fn of(lookups: usize) -> Self {
        if lookups < BRIEF_LOOKUPS { Self::Brief } else { Self::Long }
    }
}

/// As [`watched`], on so many `threads`, for work that borrows and so is always waited for.
pub fn detached<T: Send>(
    py: Python<'_>,
    effort: Effort,
    threads: Option<usize>,
    work: impl FnOnce(Control) -> puzzlebase::Result<T> + Send,
    watch: impl FnMut() -> PyResult<()>,
) -> Result<T> {
    let cancel = Arc::new(AtomicBool::new(false));
    let control = Control::new().cancel(cancel.clone());
    let (sender, receiver) = mpsc::channel();
    if effort == Effort::Brief {
        return Ok(py.detach(|| work(control))?);
    }
    let work = move || puzzlebase::with_threads(threads.map_or(0, |threads| threads.max(1)), || work(control));
    thread::scope(|scope| {
        let worker = worker().spawn_scoped(scope, move || drop(sender.send(work()))).map_err(PyErr::from)?;
        wait(py, receiver, &cancel, watch).unwrap_or_else(|| panic::resume_unwind(worker.join().expect_err(UNSENT)))
    })
}

fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(WORKER_STACK_BYTES)
}

/// `None` if the worker panicked.
fn wait<T: Send>(
    py: Python<'_>,
    mut receiver: Receiver<puzzlebase::Result<T>>,
    cancel: &AtomicBool,
    mut watch: impl FnMut() -> PyResult<()>,
) -> Option<Result<T>> {
    let mut receive = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        match receive(TICK) {
            Ok(result) => return Some(watch().map_err(Raised::from).and_then(|()| Ok(result?))),
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(interrupt) = py.check_signals().and_then(|()| watch()) {
            cancel.store(true, Ordering::Relaxed);
            drop(receive(GRACE));
            return Some(Err(interrupt.into()));
        }
    }
}
