//! Progress on standard error: a bar on a terminal, a line now and then in a log.

use std::{
    fmt::Write as _,
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzlebase::Control;

use crate::units;

const BETWEEN_LOG_LINES: Duration = Duration::from_secs(10);

pub struct Bar {
    title: String,
    quiet: bool,
    drawn: Option<ProgressBar>,
    state: Mutex<State>,
}

struct State {
    total: u64,
    /// When work towards this total was first seen.
    started: Instant,
    /// How much was done then. A resumed build starts part of the way along.
    done_at_start: u64,
    logged: Instant,
}

impl State {
    fn time_left(&mut self, done: u64, total: u64, now: Instant) -> Option<Duration> {
        if total != self.total || done < self.done_at_start {
            self.total = total;
            self.started = now;
            self.done_at_start = done;
        }
        let rate = (done - self.done_at_start) as f64 / (now - self.started).as_secs_f64();
        Duration::try_from_secs_f64(total.checked_sub(done)? as f64 / rate).ok()
    }
}

impl Bar {
    pub fn new(title: &str, quiet: bool) -> Self {
        let drawn = (!quiet && io::stderr().is_terminal()).then(|| {
            let style = ProgressStyle::with_template("{spinner} {prefix:<18} [{bar:24}] {wide_msg}");
            let style = style.expect("the template is valid").progress_chars("=> ");
            let bar = ProgressBar::new(1).with_style(style).with_prefix(title.to_owned());
            bar.enable_steady_tick(Duration::from_millis(100));
            bar.with_finish(ProgressFinish::AndClear)
        });
        let now = Instant::now();
        Self {
            title: title.to_owned(),
            quiet,
            drawn,
            state: Mutex::new(State { total: 0, started: now, done_at_start: 0, logged: now }),
        }
    }

    /// Shows the progress that `control` hears of. The bar is cleared when that is dropped.
    pub fn follow(self, control: Control) -> Control {
        control.progress(move |now| self.set(now.stage, now.done, now.total))
    }

    /// Prints a line that stays, above the bar.
    pub fn say(&self, line: &str) {
        let print = || drop(writeln!(io::stderr(), "{line}"));
        match &self.drawn {
            Some(bar) => bar.suspend(print),
            None if !self.quiet => print(),
            None => {}
        }
    }

    /// Shows that `done` of `total` is done; a total of 0 is one that is not known.
    pub fn set(&self, stage: &str, done: u64, total: u64) {
        if self.quiet {
            return;
        }
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let left = state.time_left(done, total, now).filter(|left| left.as_secs() > 0);
        let message = || {
            let mut message = stage.to_owned();
            if total > 0 {
                let _ = write!(message, ", {:.0}%", 100.0 * done as f64 / total as f64);
            }
            if let Some(left) = left {
                let _ = write!(message, ", {} left", units::duration(left.as_secs_f64()));
            }
            message
        };
        if let Some(bar) = &self.drawn {
            bar.set_length(total.max(1));
            bar.set_position(done.min(total));
            bar.set_message(message());
        } else if now - state.logged >= BETWEEN_LOG_LINES {
            state.logged = now;
            let _ = writeln!(io::stderr(), "{}: {}", self.title, message());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_counts_only_the_work_of_this_run() {
        let start = Instant::now();
        let mut state = State { total: 0, started: start, done_at_start: 0, logged: start };
        assert_eq!(state.time_left(600, 1000, start), None);
        assert_eq!(state.time_left(700, 1000, start + Duration::from_secs(10)), Some(Duration::from_secs(30)));
        assert_eq!(state.time_left(0, 0, start + Duration::from_secs(11)), None);
    }
}
