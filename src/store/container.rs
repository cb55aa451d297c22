//! An open table: any bytes whose header and metadata are sound.

use std::{
    fmt::{self, Display},
    ops::Range,
    path::Path,
    sync::{Arc, OnceLock},
};

use super::{
    blocks::{Blocks, Twins},
    cache::{Cache, for_each_block, read_uncached},
    fault::{self, damaged, newer, too_large},
    header::{BLOCK_BYTES, Form, block_range},
    info::Info,
    ledger::{Ledger, Pending},
    metadata::Description,
};
use crate::{
    Error, ErrorKind, Result,
    sys::{Buffer, SharedBytes, limits::available_memory, pool},
};

/// Blocks in one task of a pass over the whole file.
const BLOCKS_A_TASK: usize = 64;
/// What stands for the path of bytes that came from no file.
const NO_PATH: &str = "<memory>";

/// The bytes of one section, 64-byte aligned. It keeps their source alive.
pub(crate) type Section = SharedBytes;

/// Checks one block, with a buffer to decode it in.
type BlockCheck<'a> = dyn Fn(usize, &mut Vec<u8>) -> Result<(), String> + Sync + 'a;

/// The content of a table file. Clones share the bytes.
#[derive(Clone)]
pub(crate) struct Container(Arc<Shared>);

struct Shared {
    bytes: SharedBytes,
    info: Info,
    cache: Cache,
    /// Empty for the zstd form, whose blocks are checked whenever they are decoded.
    ledger: Ledger,
    twins: OnceLock<Twins>,
}

impl Container {
    /// Reads `bytes` in place, unless they lack the alignment of a section. Reads no payload.
    #[cfg(feature = "build")]
    pub(crate) fn new(bytes: SharedBytes) -> Result<Self> {
        if !bytes.as_ptr().addr().is_multiple_of(super::metadata::SECTION_ALIGNMENT) {
            return Self::from_bytes(&bytes);
        }
        let info = info_of(&bytes)?;
        Self::with_info(bytes, info)
    }

    /// Copies a file's content.
    pub(crate) fn from_bytes(content: &[u8]) -> Result<Self> {
        let info = info_of(content)?;
        let mut buffer = allocate(&info.path, content.len())?;
        buffer.copy_from_slice(content);
        Self::with_info(SharedBytes::new(buffer), info)
    }

    pub(super) fn with_info(bytes: SharedBytes, info: Info) -> Result<Self> {
        if bytes.len() != info.header.file_len {
            return Err(damaged(&info.path, Some(info.name()), "it changed while it was being opened"));
        }
        if info.is_zstd() && !cfg!(any(feature = "compress", target_family = "wasm")) {
            return Err(fault::packed(&info.path));
        }
        let blocks = if info.is_zstd() { 0 } else { info.header.blocks() };
        Ok(Self::with_ledger(bytes, info, Ledger::new(blocks)))
    }

    fn with_ledger(bytes: SharedBytes, info: Info, ledger: Ledger) -> Self {
        Self(Arc::new(Shared { bytes, cache: Cache::new(&info.header), info, ledger, twins: OnceLock::new() }))
    }

    /// Tells it the twins of its scheme. Until then, a frame that is empty is taken for damage.
    pub(crate) fn with_twins(self, twins: Option<Twins>) -> Self {
        if let Some(twins) = twins {
            self.0.twins.get_or_init(|| twins);
        }
        self
    }

    /// The same bytes, with every block that is read in place taken on trust. Other handles go on checking.
    pub(crate) fn unchecked(&self) -> Self {
        Self::with_ledger(self.0.bytes.clone(), self.info().clone(), Ledger::new(0)).with_twins(self.blocks().twins)
    }

    /// The whole file.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    #[inline(always)]
    pub(crate) fn info(&self) -> &Info {
        &self.0.info
    }

    pub(crate) fn description(&self) -> &Description {
        &self.info().metadata.description
    }

    pub(crate) fn histogram(&self) -> &[u64] {
        self.info().histogram()
    }

    /// The error for content that makes no sense. `why` continues "FILE is damaged: ".
    #[cold]
    pub(crate) fn damaged(&self, why: impl Display) -> Error {
        damaged(&self.info().path, Some(self.info().name()), why)
    }

    /// The error for a scheme or encoding that this release does not know. `what` continues "it uses ".
    #[cold]
    pub(crate) fn newer(&self, what: impl Display) -> Error {
        newer(&self.info().path, what)
    }

    #[cold]
    pub(crate) fn unknown_scheme(&self) -> Error {
        let (name, version) = self.info().scheme();
        self.newer(format!("index scheme {name} version {version}"))
    }

    #[cold]
    pub(crate) fn unknown_encoding(&self) -> Error {
        self.newer(format!("the encoding {}", self.info().encoding()))
    }

    /// The error for a sound table of something else.
    #[cold]
    pub(crate) fn not_a_table_of(&self, wanted: &str) -> Error {
        Error::new(
            ErrorKind::WrongTable,
            format!("{} is not a table of {wanted}; name one that is", self.info().name()),
        )
    }

    pub(crate) fn section_count(&self) -> usize {
        self.info().metadata.sections.len()
    }

    /// 0 for a section that is not there.
    pub(crate) fn section_len(&self, section: usize) -> u64 {
        self.info().metadata.sections.get(section).map_or(0, |range| range.len() as u64)
    }

    /// A whole section that has passed its checksums. In a packed file this may decode it, so check its length first.
    pub(crate) fn section(&self, section: usize) -> Result<Section> {
        self.check_section(section)?;
        self.section_unchecked(section)
    }

    /// As [`section`](Self::section), but reads nothing of one that is stored as it is. Believe it only after
    /// [`check_section`](Self::check_section).
    pub(crate) fn section_unchecked(&self, section: usize) -> Result<Section> {
        if let Some(stored) = self.stored_section(section)? {
            return Ok(stored);
        }
        let range = self.section_range(section)?;
        let (mut buffer, task_bytes) = (allocate(&self.info().path, range.len())?, BLOCKS_A_TASK * BLOCK_BYTES);
        pool::map(buffer.chunks_mut(task_bytes).zip(range.step_by(task_bytes)), |(part, start)| {
            if self.info().is_zstd() {
                read_uncached(self.blocks(), start, part).map_err(|why| self.damaged(why))
            } else {
                self.read_packed(start, part)
            }
        })?;
        Ok(SharedBytes::new(buffer))
    }

    /// The section, unchecked, if the file holds its bytes as they are.
    pub(super) fn stored_section(&self, section: usize) -> Result<Option<Section>> {
        let range = self.section_range(section)?;
        let stored = match self.info().header.form {
            Form::Plain => Some(range),
            Form::Zstd => None,
            Form::Direct => self.blocks().raw_run(range),
        };
        Ok(stored.map(|stored| self.0.bytes.slice(stored)))
    }

    /// Brings the file into memory, in huge pages where the system allows.
    pub(crate) fn warm(&self) {
        self.0.bytes.source().populate();
    }

    /// Checks every byte against its checksum, even those that have passed before, and that each frame decodes to its block.
    pub(crate) fn verify(&self) -> Result<()> {
        self.check_all(&|block, buffer| self.blocks().checked(block, buffer).map(|_| self.0.ledger.pass(block)))
    }

    /// The same, but decodes no frame of the direct form.
    pub(crate) fn verify_stored(&self) -> Result<()> {
        self.check_all(&|block, buffer| self.pass(block, buffer))
    }

    fn check_all(&self, check: &BlockCheck) -> Result<()> {
        self.blocks().verify_lists().map_err(|why| self.damaged(why))?;
        self.check_blocks(&Vec::from_iter(0..self.info().header.blocks()), check)
    }

    /// Checks the blocks of a section that have not passed yet, on every core if they are many.
    pub(crate) fn check_section(&self, section: usize) -> Result<()> {
        let (bytes, pending) = (self.section_range(section)?, self.pending());
        if bytes.is_empty() || pending.is_empty() {
            return Ok(());
        }
        let blocks = bytes.start / BLOCK_BYTES..bytes.end.div_ceil(BLOCK_BYTES);
        let blocks: Vec<usize> = blocks.filter(|&block| pending.contains(block as u64)).collect();
        self.check_blocks(&blocks, &|block, buffer| self.pass(block, buffer))
    }

    #[inline(always)]
    pub(super) fn pending(&self) -> Pending<'_> {
        self.0.ledger.pending()
    }

    /// Checks the block if it is among the `pending` ones.
    #[inline(always)]
    pub(super) fn check_if(&self, pending: Pending, block: usize) -> Result<()> {
        if pending.contains(block as u64) { self.check_block(block) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn check_block(&self, block: usize) -> Result<()> {
        self.pass(block, &mut Vec::new()).map_err(|why| self.damaged(why))
    }

    fn pass(&self, block: usize, buffer: &mut Vec<u8>) -> Result<(), String> {
        self.blocks().check_for_reading(block, buffer).map(|()| self.0.ledger.pass(block))
    }

    /// The error names the first bad block, and counts the others.
    fn check_blocks(&self, blocks: &[usize], check: &BlockCheck) -> Result<()> {
        if blocks.len() > self.info().header.blocks() / 2 {
            self.0.bytes.source().prefer_huge_pages();
        }
        let faults = pool::map(blocks.chunks(BLOCKS_A_TASK), |task| {
            let mut buffer = Vec::new();
            let mut faults = task.iter().filter_map(|&block| check(block, &mut buffer).err());
            Ok(faults.next().map(|first| (first, 1 + faults.count())))
        })?;
        let count: usize = faults.iter().flatten().map(|(_, count)| count).sum();
        let Some((why, _)) = faults.into_iter().flatten().next() else { return Ok(()) };
        Err(self.damaged(if count > 1 { format!("{why} (the first of {count} bad blocks)") } else { why }))
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> Blocks<'_> {
        Blocks::new(&self.info().header, self.bytes(), self.0.twins.get().copied())
    }

    /// Fills `out` from a packed file. `start` is an offset in the plain form.
    pub(super) fn read_packed(&self, start: usize, out: &mut [u8]) -> Result<()> {
        let blocks = self.blocks();
        if self.info().is_zstd() {
            return self.0.cache.read(blocks, start, out).map_err(|why| self.damaged(why));
        }
        let pending = self.pending();
        for_each_block(blocks.header, start, out, |block, within, out| {
            let start = block_range(block, blocks.header.payload_end).start + within.start;
            blocks.read_direct(start, out, |block| self.check_if(pending, block))
        })
    }

    pub(super) fn section_range(&self, section: usize) -> Result<Range<usize>> {
        let range = self.info().metadata.sections.get(section).cloned();
        range.ok_or_else(|| self.damaged(format!("it has no section {section}")))
    }
}

impl fmt::Debug for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.info().fmt(f)
    }
}

fn info_of(content: &[u8]) -> Result<Info> {
    Info::read(Path::new(NO_PATH), content.len(), |range| Ok(content[range].to_vec()))
}

/// Memory for all or part of the table at `path`.
pub(super) fn allocate(path: &Path, len: usize) -> Result<Buffer> {
    const NOT_WORTH_ASKING: usize = 16 << 20;
    if len > NOT_WORTH_ASKING && available_memory().is_some_and(|room| len as u64 > room) {
        return Err(too_large(path, len as u64));
    }
    Buffer::zeroed(len).map_err(|_| too_large(path, len as u64))
}
