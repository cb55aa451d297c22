//! How all long work reports its progress, and learns that it should stop.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use crate::{Error, ErrorKind, Result, sys::clock::Deadline};

/// Watches over long work: a build, a search, packing, or a call on arrays. By default nobody hears of its progress,
/// and nothing stops it.
///
/// A search that is stopped gives what it has found, and says why it ended. Other work fails with
/// [`ErrorKind::Cancelled`].
///
/// ```
/// # #[cfg(feature = "build")] {
/// use std::time::Duration;
/// use puzzlebase::{Control, ErrorKind, build::Builder};
///
/// let control = Control::new().time_limit(Duration::ZERO).progress(|now| println!("{}", now.stage));
/// let built = Builder::new().control(control).build_in_memory("skewb", &"puzzle = 'skewb'".parse()?);
/// assert_eq!(built.unwrap_err().kind(), ErrorKind::Cancelled);
/// # }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Control {
    /// The name of the table that is being worked on, if there is one.
    table: Option<Arc<str>>,
    flag: Option<Arc<AtomicBool>>,
    deadline: Option<Deadline>,
    listener: Option<Listener>,
}

type Listener = Arc<dyn Fn(Report) + Send + Sync>;

/// How far some work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The name of the table that is being built; empty for other work.
    pub table: &'a str,
    /// What is being done, in words for people.
    pub stage: &'a str,
    /// The depth that is being searched, if that is the stage.
    pub depth: Option<usize>,
    /// The work done, in the unit of `total`.
    pub done: u64,
    /// All the work, or 0 where that is not known.
    pub total: u64,
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// There are more solutions than were asked for.
    Limit,
    /// No solution is as short as was asked for.
    MaxDepth,
    /// The time limit passed.
    TimeLimit,
    /// The flag of [`Control::cancel`] was set.
    Cancelled,
    /// It could not be told whether the goal can be reached, and no limit said how long to try.
    Undecided,
}

/// What the work is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "build"), allow(dead_code, reason = "a reader only searches"))]
pub(crate) enum Stage {
    Depth(usize),
    Writing,
    Other(&'static str),
}

/// A [`Progress`] whose stage has not been put into words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report<'a> {
    pub(crate) table: &'a str,
    pub(crate) stage: Stage,
    pub(crate) done: u64,
    /// 0 where it is not known. The time left is shown for as long as this stays the same.
    pub(crate) total: u64,
}

impl Control {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the work soon after `flag` is set.
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { flag: Some(flag), ..self }
    }

    /// Stops the work this long from now, unless an earlier limit stops it sooner.
    pub fn time_limit(self, limit: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Deadline::after(limit)).min();
        Self { deadline, ..self }
    }

    /// Calls `callback`, from any thread, as the work advances.
    pub fn progress(self, callback: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.with_listener(move |Report { table, stage, done, total }| {
            let depth = if let Stage::Depth(depth) = stage { Some(depth) } else { None };
            callback(Progress { table, stage: &stage.to_string(), depth, done, total });
        })
    }

    /// Why the work should stop now, if it should. Without a time limit this is one load, which a tight loop can afford.
    #[inline]
    pub fn stop(&self) -> Option<Stop> {
        if self.flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Some(Stop::Cancelled);
        }
        self.deadline.is_some_and(Deadline::has_passed).then_some(Stop::TimeLimit)
    }

    /// Fails if the work should stop.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.stop().is_some() { Err(self.cancelled()) } else { Ok(()) }
    }

    /// For work of your own: reports that `done` of `total` is done, and fails if the work should stop.
    pub fn advance(&self, stage: &'static str, done: u64, total: u64) -> Result<()> {
        self.report(Stage::Other(stage), done, total)
    }

    pub(crate) fn report(&self, stage: Stage, done: u64, total: u64) -> Result<()> {
        if let Some(listener) = &self.listener {
            listener(Report { table: self.table.as_deref().unwrap_or_default(), stage, done, total });
        }
        self.check()
    }

    pub(crate) fn with_listener(self, listener: impl Fn(Report) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// One that stops alike, and tells nobody of its progress.
    pub(crate) fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// This one, for the work on one table.
    #[cfg(feature = "build")]
    pub(crate) fn about(&self, table: &str) -> Self {
        Self { table: Some(table.into()), ..self.clone() }
    }

    /// One that stops alike, and whose reports reach this one's listener as `restate` puts them.
    #[cfg(feature = "build")]
    pub(crate) fn restated(&self, restate: impl Fn(Report) -> Report + Send + Sync + 'static) -> Self {
        let Some(listener) = self.listener.clone() else { return self.clone() };
        self.clone().with_listener(move |report| listener(restate(report)))
    }

    #[cfg(feature = "build")]
    pub(crate) fn has_time_limit(&self) -> bool {
        self.deadline.is_some()
    }

    #[cold]
    fn cancelled(&self) -> Error {
        let subject = self.table.as_deref().unwrap_or("the work");
        Error::new(ErrorKind::Cancelled, format!("stopped before {subject} was finished"))
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("flag", &self.flag).field("deadline", &self.deadline).finish_non_exhaustive()
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Limit => "limit",
            Self::MaxDepth => "max-depth",
            Self::TimeLimit => "time-limit",
            Self::Cancelled => "interrupted",
            Self::Undecided => "undecided",
        })
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Depth(depth) => write!(f, "depth {depth}"),
            Self::Writing => f.write_str("writing"),
            Self::Other(words) => f.write_str(words),
        }
    }
}
