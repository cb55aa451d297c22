//! Tells JavaScript how far a call has come, and hears whether to stop.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use puzzlebase::build::{Builder, Progress};
use wasm_bindgen::prelude::*;

const MILLISECONDS_A_REPORT: u64 = 20;

#[wasm_bindgen(raw_module = "./progress.js")]
extern "C" {
    /// Whether to go on.
    fn report(table: &str, stage: &str, done: f64, total: f64) -> bool;
}

/// The flag that cancels, and the callback that sets it.
pub fn listener() -> (Arc<AtomicBool>, impl Fn(Progress<'_>) + Send + Sync) {
    let (flag, latest) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    (flag.clone(), move |now: Progress<'_>| {
        let tick = js_sys::Date::now() as u64 / MILLISECONDS_A_REPORT;
        if latest.swap(tick, Relaxed) != tick {
            flag.fetch_or(!report(now.table, now.stage, now.done as f64, now.total as f64), Relaxed);
        }
    })
}

pub fn builder() -> Builder {
    let (flag, callback) = listener();
    Builder::new().cancel(flag).progress(callback)
}
