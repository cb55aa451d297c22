//! What a build will cost, and whether this machine can pay it.

use std::{fmt, path::Path};

use super::context::Job;
use crate::{Error, ErrorKind, Remedy, Result, store::Size, sys::file::free_space};

/// In bytes. Single drives are smaller.
const LARGEST_DISK: u128 = 500_000_000_000_000;

/// What building a table takes, worked out without building it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The pattern's states, before any symmetry reduction, or a bound above them.
    pub states: u128,
    /// Whether `states` is their number, and no mere bound.
    pub states_are_exact: bool,
    /// The most that the table file can be.
    pub bytes: u128,
    /// About the least that it can be: half of `bytes` where only the search shows whether the distances pass 14.
    pub least_bytes: u128,
    /// The most memory that the builder itself takes, the page cache aside.
    pub memory: u128,
    /// What it takes unless the distances turn out far greater than the number of moves suggests.
    pub likely_memory: u128,
    /// Disk for work files, which are removed at the end.
    pub work_bytes: u128,
    /// A rough time on one core.
    pub seconds: f64,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [states, bytes] = [self.states_are_exact, self.least_bytes == self.bytes]
            .map(|is_exact| if is_exact { "" } else { "up to " });
        write!(
            f,
            "{states}{} states, a file of {bytes}{}, {} of memory",
            self.states,
            Size(self.bytes),
            Size(self.memory)
        )?;
        if self.work_bytes > 0 {
            write!(f, ", {} of work files", Size(self.work_bytes))?;
        }
        let units = [(86400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
        let (length, unit) = units.into_iter().find(|(length, _)| self.seconds >= 2.0 * length).unwrap_or((1.0, "s"));
        write!(f, ", about {:.1} {unit} on one core", (self.seconds / length).max(0.1))
    }
}

impl Estimate {
    /// Refuses the table `name` if it could be built on no machine.
    pub fn check_size(&self, name: &str) -> Result<()> {
        if self.least_bytes <= LARGEST_DISK {
            return Ok(());
        }
        let remedy = "choose a smaller table, or search for solutions without one";
        let message = format!("cannot build {name} ({self}): no disk holds that; {remedy}");
        Err(Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::Search))
    }

    /// Refuses a build that needs more memory or disk than the job has.
    pub(crate) fn check(&self, job: &Job) -> Result<()> {
        self.check_size(job.name())?;
        let Some(why) = self.obstacle(job) else { return Ok(()) };
        Err(Error::new(ErrorKind::TooLarge, format!("cannot build {} ({self}): {why}", job.name())))
    }

    /// What the job lacks, with a remedy. Work files that are there already count.
    pub(crate) fn obstacle(&self, job: &Job) -> Option<String> {
        let disk = self.bytes.saturating_add(self.work_bytes.saturating_sub(job.work_bytes().into()));
        // The folder is made only when the work starts, so ask about the nearest one that exists.
        let free = job.folder().ancestors().chain([Path::new(".")]).find_map(free_space);
        if let Some(free) = free.map(u128::from).filter(|&free| free < disk) {
            let lack =
                format!("it needs {} of disk and {} has {} free", Size(disk), job.folder().display(), Size(free));
            return Some(format!("{lack}; free some space, choose another folder or a smaller table"));
        }
        let memory = Size(job.memory().into());
        (self.memory > memory.0)
            .then(|| format!("it may use only {memory} of memory; allow it more, or choose a smaller table"))
    }
}
