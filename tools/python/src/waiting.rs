//! Long calls that Ctrl-C can stop.
//!
//! Python runs its signal handlers only on the main thread and only when asked, so the work goes to
//! another thread while the caller's waits, without the GIL, and asks now and then.

use std::{
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;

use crate::errors::Result;

const TICK: Duration = Duration::from_millis(50);
/// How long interrupted work gets to tidy up. Work that cannot be cancelled only reads, and ends by itself.
const GRACE: Duration = Duration::from_secs(2);

/// Runs `work`, and sets the flag that it is given on Ctrl-C.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> puzzlebase::Result<T> + Send + 'static,
) -> Result<T> {
    watched(py, work, || Ok(()))
}

/// As [`interruptible`], calling `watch` at every tick and at the end. Its exception stops the work too.
pub fn watched<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> puzzlebase::Result<T> + Send + 'static,
    mut watch: impl FnMut() -> PyResult<()>,
) -> Result<T> {
    let cancel = Arc::new(AtomicBool::new(false));
    let (sender, mut receiver) = mpsc::channel();
    let flag = cancel.clone();
    let worker = thread::Builder::new().stack_size(8 << 20).spawn(move || drop(sender.send(work(flag))));
    let worker = worker.map_err(PyErr::from)?;
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        match wait(TICK) {
            Ok(result) => {
                watch()?;
                return Ok(result?);
            }
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic drops the sender unused"))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(interrupt) = py.check_signals().and_then(|()| watch()) {
            cancel.store(true, Ordering::Relaxed);
            drop(wait(GRACE));
            return Err(interrupt.into());
        }
    }
}
