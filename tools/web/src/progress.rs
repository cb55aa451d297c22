//! Tells JavaScript how far a call has come, and hears whether to stop.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use puzzlebase::{Control, build::Builder};
use wasm_bindgen::prelude::*;

const MILLISECONDS_A_REPORT: u64 = 20;

#[wasm_bindgen(raw_module = "./progress.js")]
extern "C" {
    /// Whether to go on.
    fn report(table: &str, stage: &str, done: f64, total: f64) -> bool;
}

/// A control that reports to JavaScript now and then, and is cancelled by its answer.
pub fn control() -> Control {
    let flag = Arc::new(AtomicBool::new(false));
    let latest_tick = AtomicU64::new(0);
    Control::new().cancel(flag.clone()).progress(move |now| {
        let tick = js_sys::Date::now() as u64 / MILLISECONDS_A_REPORT;
        if latest_tick.swap(tick, Relaxed) != tick {
            flag.fetch_or(!report(now.table, now.stage, now.done as f64, now.total as f64), Relaxed);
        }
    })
}

pub fn builder() -> Builder {
    Builder::new().control(control())
}
