//! The target that is a file: buffers, and threads that take them to the disk while the search goes on.
//!
//! One thread writes, because writers of one file would only spin on its lock. Another syncs what
//! has been written, so that the sync at the end has little left to wait for.

use std::{
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, SyncSender},
    },
    thread::{self, JoinHandle},
};

use super::{
    container::Container,
    metadata::Description,
    staged::Staged,
    target::{PARCEL_BYTES, Parcel, Target},
    writer::Writer,
};
use crate::{
    Error, ErrorKind, Result,
    sys::{Buffer, lock},
};

/// From this size on, a file bypasses the page cache: copying it there would take more processor
/// time than everything else here, and push out what the build is reading. Smaller ones stay warm.
const UNCACHED_BYTES: usize = if cfg!(test) { 3 * PARCEL_BYTES } else { 512 << 20 };
/// Enough to ride out a pause of the disk.
const QUEUED_PARCELS: usize = 32;
const PARCELS_BETWEEN_SYNCS: usize = 4;

struct Outbox {
    // Dropped in this order: closing the queue ends the threads, which are then joined.
    queue: SyncSender<Parcel>,
    threads: Threads,
    delivery: Arc<Delivery>,
    buffer_bytes: usize,
    most_buffers: usize,
}

/// Dropped, they are joined.
struct Threads(Vec<JoinHandle<()>>);

/// What the outbox and its threads share.
struct Delivery {
    staged: Staged,
    backlog: Mutex<Backlog>,
    /// Notified each time that a parcel has been written.
    returned: Condvar,
}

#[derive(Default)]
struct Backlog {
    /// Buffers that have been written, and can be lent again.
    spare: Vec<Buffer>,
    /// How many buffers there are in all.
    allocated: usize,
    /// How many parcels are delivered but not yet written.
    queued: usize,
    failure: Option<Error>,
}

impl Writer {
    /// Starts a table file and reserves its disk. The buffers take at most `memory` bytes; writes in
    /// a scattered order need more of them to be quick.
    pub(crate) fn to_file(path: &Path, description: Description, section_lengths: &[u64], memory: u64) -> Result<Self> {
        Self::new(description, section_lengths, |len| Ok(Box::new(Outbox::new(path, len, memory)?)))
    }
}

impl Outbox {
    fn new(path: &Path, len: usize, memory: u64) -> Result<Self> {
        let mut staged = Staged::create(path)?;
        staged.reserve(len as u64)?;
        if len >= UNCACHED_BYTES {
            staged.bypass_cache();
        }
        let delivery = Arc::new(Delivery { staged, backlog: Mutex::default(), returned: Condvar::new() });
        let (queue, parcels) = mpsc::sync_channel(QUEUED_PARCELS);
        let (request_sync, sync_requests) = mpsc::sync_channel(1);
        let writing = Arc::clone(&delivery);
        let syncing = Arc::clone(&delivery);
        let threads = [
            thread::Builder::new().spawn(move || writing.write_all(parcels, request_sync)),
            thread::Builder::new().spawn(move || syncing.sync_on_request(sync_requests)),
        ];
        let threads = threads.into_iter().collect::<Result<_, _>>();
        let threads = threads.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot start a thread: {cause}")))?;
        let buffer_bytes = len.min(PARCEL_BYTES);
        let most_buffers = (memory / PARCEL_BYTES as u64) as usize;
        Ok(Self { queue, threads: Threads(threads), delivery, buffer_bytes, most_buffers })
    }
}

impl Target for Outbox {
    fn write_at(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        self.delivery.staged.write_at(offset, bytes)
    }

    fn read_at(&self, offset: usize, bytes: &mut [u8]) -> Result<()> {
        self.delivery.staged.read_at(offset, bytes)
    }

    /// Waits for a buffer that is on its way to the disk. `None` if all that are allowed are still being filled.
    fn lend(&self) -> Option<Buffer> {
        let all_are_out = |backlog: &Backlog| backlog.spare.is_empty() && backlog.allocated >= self.most_buffers;
        let mut backlog = self.delivery.wait_while(|backlog| all_are_out(backlog) && backlog.queued > 0);
        if backlog.spare.is_empty() && backlog.allocated < self.most_buffers {
            backlog.allocated += 1;
            return Buffer::zeroed(self.buffer_bytes).ok();
        }
        backlog.spare.pop()
    }

    /// Queues the parcel. Fails if an earlier one could not be written.
    fn deliver(&self, parcel: Parcel) -> Result<()> {
        lock(&self.delivery.backlog).queued += 1;
        self.queue.send(parcel).expect("the writing thread lives as long as its queue");
        self.delivery.outcome()
    }

    fn flush(&self) -> Result<()> {
        drop(self.delivery.wait_while(|backlog| backlog.queued > 0));
        self.delivery.outcome()
    }

    fn commit(self: Box<Self>, len: usize) -> Result<Container> {
        let Self { queue, threads, delivery, .. } = *self;
        drop((queue, threads));
        delivery.outcome()?;
        Box::new(Arc::into_inner(delivery).expect("the threads have ended").staged).commit(len)
    }
}

impl Delivery {
    fn wait_while(&self, condition: impl FnMut(&mut Backlog) -> bool) -> MutexGuard<'_, Backlog> {
        self.returned.wait_while(lock(&self.backlog), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// The work of the writing thread, until the queue is closed.
    fn write_all(&self, parcels: Receiver<Parcel>, request_sync: SyncSender<()>) {
        for (parcel, count) in parcels.iter().zip(1_usize..) {
            if let Some(buffer) = &parcel.buffer {
                self.attempt(|staged| staged.write_pages(parcel.range.start, &buffer[..parcel.range.len()]));
            }
            self.attempt(|staged| staged.write_at(parcel.checksums_at, &parcel.checksums));
            if count.is_multiple_of(PARCELS_BETWEEN_SYNCS) {
                // If a request is waiting already, that one will do.
                let _ = request_sync.try_send(());
            }
            let mut backlog = lock(&self.backlog);
            backlog.spare.extend(parcel.buffer);
            backlog.queued -= 1;
            self.returned.notify_all();
        }
    }

    /// The work of the syncing thread, until the writing one ends.
    fn sync_on_request(&self, requests: Receiver<()>) {
        while requests.recv().is_ok() {
            self.attempt(Staged::sync_data);
        }
    }

    /// Runs `operation` unless one has failed, and keeps the first failure. The system reports a failed sync only
    /// once, so none may be dropped.
    fn attempt(&self, operation: impl FnOnce(&Staged) -> Result<()>) {
        // A thread that died would leave the others waiting, or its sync undone.
        let died = |_| Err(Error::new(ErrorKind::Io, "the thread that writes the table crashed; please report this"));
        if self.outcome().is_ok()
            && let Err(error) = panic::catch_unwind(AssertUnwindSafe(|| operation(&self.staged))).unwrap_or_else(died)
        {
            lock(&self.backlog).failure.get_or_insert(error);
        }
    }

    /// The first failure, if there was one. Every caller gets a copy.
    fn outcome(&self) -> Result<()> {
        lock(&self.backlog).failure.as_ref().map_or(Ok(()), |error| Err(error.duplicate()))
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            let _ = thread.join();
        }
    }
}
