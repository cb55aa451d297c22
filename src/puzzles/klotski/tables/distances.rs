//! The distance of every layout from a goal.

use std::{
    fmt,
    ops::{ControlFlow, Range, RangeInclusive},
    path::Path,
    sync::{Arc, OnceLock},
};

use super::{
    Index, Recipe, TableKind,
    automaton::Automaton,
    stored::{self, Encoding},
};
use crate::{
    Error, Result,
    klotski::{Board, CommonCode, LAYOUTS, Lettered, Metric, Move, ShortCode, Solution},
    simd::prefetch,
    store::{Container, Info, Plain, Reader, Section},
};

/// Lookups in flight at once.
const AHEAD: usize = 32;
/// Lookups that are sorted by block together in a packed file.
const PACKED_BATCH: usize = 1 << 20;

/// The exact distance of every layout from the goal, in one metric. Clones share one mapping.
///
/// A lookup in a plain file allocates nothing, and fails only if the file is damaged.
///
/// ```no_run
/// use puzzlebase::klotski::{CommonCode, Distances};
///
/// let table = Distances::open("klotski-steps.pzb")?;
/// assert_eq!(table.lookup(CommonCode::CLASSIC)?, Some(81));
/// for hint in table.best_moves(CommonCode::CLASSIC)? {
///     println!("{hint}");
/// }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Distances {
    pub(super) file: Container,
    pub(super) automaton: Automaton,
    recipe: Arc<Recipe>,
    metric: Metric,
    entries: Reader,
    wide: bool,
    /// One more than the greatest distance.
    depths: u16,
    index: Arc<OnceLock<Index>>,
}

/// Every entry of a table, checked, and decoded if it was packed.
#[derive(Clone)]
pub(super) struct Entries {
    bytes: Section,
    wide: bool,
}

impl Entries {
    #[inline(always)]
    pub fn get(&self, rank: u32) -> u16 {
        entry(&self.bytes, self.wide, rank as usize)
    }

    /// How many of these ranks have a distance that is `wanted`, which does not include that of an unsolvable layout.
    #[inline]
    pub fn count(&self, ranks: Range<u32>, wanted: &RangeInclusive<u16>) -> u32 {
        let (least, span) = (*wanted.start(), wanted.end() - wanted.start());
        if self.wide {
            return ranks.filter(|&rank| wanted.contains(&self.get(rank))).count() as u32;
        }
        let bytes = self.bytes[ranks.start as usize..ranks.end as usize].chunks(u8::MAX.into());
        let is_wanted = |&byte: &u8| u8::from(byte.wrapping_sub(least as u8) <= span as u8);
        bytes.map(|chunk| u32::from(chunk.iter().map(is_wanted).fold(0, u8::wrapping_add))).sum()
    }
}

#[inline(always)]
fn entry(bytes: &[u8], wide: bool, index: usize) -> u16 {
    match wide {
        true => u16::from_le_bytes(bytes.as_chunks().0[index]),
        false if bytes[index] == u8::MAX => Distances::UNSOLVABLE,
        false => bytes[index].into(),
    }
}

impl Distances {
    /// What [`lookup_values`](Self::lookup_values) gives for a layout that cannot reach the goal.
    pub const UNSOLVABLE: u16 = u16::MAX;

    /// Maps a table of distances, plain or packed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_container(Container::open(path)?)
    }

    pub(crate) fn from_container(file: Container) -> Result<Self> {
        let (recipe, encoding, automaton) = stored::open(&file, TableKind::Distances)?;
        let (wide, histogram) = (encoding == Encoding::Words, file.histogram());
        let solvable = histogram.iter().fold(0u64, |sum, &count| sum.saturating_add(count));
        let depths = u16::try_from(histogram.len()).ok().filter(|&depths| wide || depths <= u8::MAX.into());
        let depths = depths.filter(|_| solvable <= LAYOUTS.into());
        let depths = depths.ok_or_else(|| file.damaged("its histogram is impossible"))?;
        let (metric, entries) = (recipe.metric().unwrap_or_default(), file.reader(1)?);
        Ok(Self { file, automaton, recipe: recipe.into(), metric, entries, wide, depths, index: Arc::default() })
    }

    /// What its file says about itself.
    pub fn info(&self) -> &Info {
        self.file.info()
    }

    /// Its metric and goal.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// An index for reading text and ShortCodes, made in memory on first use.
    pub fn index(&self) -> &Index {
        self.index.get_or_init(Index::in_memory)
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<()> {
        self.file.verify()
    }

    /// Brings the file into memory, so that no lookup waits for the disk.
    pub fn warm(&self) {
        self.file.warm();
    }

    /// The fewest moves from `layout` to the goal; `None` if it is unsolvable.
    #[inline(always)]
    pub fn lookup(&self, layout: CommonCode) -> Result<Option<u16>> {
        self.lookup_rank(self.automaton.rank(layout))
    }

    /// [`lookup`](Self::lookup) by rank.
    #[inline(always)]
    pub fn lookup_rank(&self, rank: ShortCode) -> Result<Option<u16>> {
        self.distance(match self.entries.plain() {
            Some(plain) => self.plain_entry(plain, rank.0 as usize)?,
            None => self.packed_entry(rank)?,
        })
    }

    /// [`lookup`](Self::lookup) for many layouts, with their cache misses overlapped; in a packed
    /// file, grouped by block. The slices must be equally long.
    pub fn lookup_many(&self, layouts: &[CommonCode], distances: &mut [Option<u16>]) -> Result<()> {
        self.batch(distances, layouts.len(), |place| Ok(self.automaton.rank(layouts[place])), |distance| distance)
    }

    /// [`lookup_many`](Self::lookup_many) on plain numbers, which are checked on the way at no
    /// extra cost. An unsolvable layout gets [`UNSOLVABLE`](Self::UNSOLVABLE).
    pub fn lookup_values(&self, codes: &[u64], distances: &mut [u16]) -> Result<()> {
        let rank = |place| self.automaton.checked_rank(codes[place]).ok_or_else(|| self.refusal(place, codes[place]));
        self.batch(distances, codes.len(), rank, |distance| distance.unwrap_or(Self::UNSOLVABLE))
    }

    /// [`lookup_many`](Self::lookup_many) by rank.
    pub fn lookup_ranks(&self, ranks: &[ShortCode], distances: &mut [Option<u16>]) -> Result<()> {
        self.batch(distances, ranks.len(), |place| Ok(ranks[place]), |distance| distance)
    }

    /// Every move that lowers the distance. There is none at the goal or from an unsolvable layout.
    pub fn best_moves(&self, layout: CommonCode) -> Result<Vec<Move>> {
        let Some(nearer) = self.lookup(layout)?.and_then(|distance| distance.checked_sub(1)) else {
            return Ok(Vec::new());
        };
        let (board, mut best) = (layout.board(), Vec::new());
        for slide in board.moves(self.metric) {
            if self.lookup(board.after(slide).code())? == Some(nearer) {
                best.push(slide);
            }
        }
        if best.is_empty() { Err(self.dead_end(board)) } else { Ok(best) }
    }

    /// A shortest solution, always the same one; `None` if `layout` is unsolvable.
    pub fn solve(&self, layout: CommonCode) -> Result<Option<Solution>> {
        let Some(distance) = self.lookup(layout)? else { return Ok(None) };
        let start = layout.board();
        let (mut board, mut previous, mut moves) = (start, start, Vec::with_capacity(distance.into()));
        for left in (0..distance).rev() {
            let nearer = board.try_moves(
                self.metric,
                #[inline(always)]
                |slide, next| match if next == previous { Ok(None) } else { self.lookup(next.code()) } {
                    Ok(distance) if distance != Some(left) => ControlFlow::Continue(()),
                    outcome => ControlFlow::Break(outcome.map(|_| slide)),
                },
            );
            let slide = nearer.break_value().ok_or_else(|| self.dead_end(board))??;
            (previous, board) = (board, board.after(slide));
            moves.push(slide);
        }
        if !self.recipe.is_goal(board.code()) {
            return Err(self.dead_end(board));
        }
        Ok(Some(Solution { start: Lettered::new(start).with_goal_places(self.recipe.goal_places()), moves }))
    }

    pub(super) fn entries(&self) -> Result<Entries> {
        Ok(Entries { bytes: self.file.section(1)?, wide: self.wide })
    }

    #[inline(always)]
    fn width(&self) -> usize {
        1 + usize::from(self.wide)
    }

    #[inline(always)]
    fn plain_entry(&self, plain: Plain, rank: usize) -> Result<u16> {
        plain.check((rank * self.width()) as u64).map(|()| entry(plain.bytes, self.wide, rank))
    }

    fn packed_entry(&self, rank: ShortCode) -> Result<u16> {
        let mut bytes = [0; 2];
        self.entries.read(u64::from(rank.0) * self.width() as u64, &mut bytes[..self.width()])?;
        Ok(entry(&bytes, self.wide, 0))
    }

    #[inline(always)]
    fn distance(&self, entry: u16) -> Result<Option<u16>> {
        // Adding 1 wraps `UNSOLVABLE` round to 0, so one comparison passes every sound entry.
        if entry.wrapping_add(1) > self.depths {
            return Err(self.file.damaged("an entry exceeds its greatest distance"));
        }
        Ok((entry != Self::UNSOLVABLE).then_some(entry))
    }

    #[inline(always)]
    fn batch<T>(
        &self,
        answers: &mut [T],
        count: usize,
        rank: impl Fn(usize) -> Result<ShortCode>,
        answer: impl Fn(Option<u16>) -> T,
    ) -> Result<()> {
        crate::text::check_lengths(count, answers.len())?;
        let width = self.width();
        let Some(plain) = self.entries.plain() else {
            for (answers, first) in answers.chunks_mut(PACKED_BATCH).zip((0..).step_by(PACKED_BATCH)) {
                let offset = |place| Ok(u64::from(rank(first + place)?.0) * width as u64);
                let offsets = (0..answers.len()).map(offset).collect::<Result<Vec<_>>>()?;
                let mut bytes = vec![0; width * answers.len()];
                self.entries.gather(&offsets, width, &mut bytes)?;
                for (place, slot) in answers.iter_mut().enumerate() {
                    *slot = answer(self.distance(entry(&bytes, self.wide, place))?);
                }
            }
            return Ok(());
        };
        let mut pending = [0; AHEAD];
        for place in 0..count + AHEAD {
            let slot = &mut pending[place % AHEAD];
            if let Some(earlier) = place.checked_sub(AHEAD) {
                answers[earlier] = answer(self.distance(self.plain_entry(plain, *slot)?)?);
            }
            if place < count {
                *slot = rank(place)?.0 as usize;
                prefetch(plain.bytes, *slot * width);
            }
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, place: usize, code: u64) -> Error {
        match CommonCode::try_from(code) {
            Ok(_) => self.file.damaged("its rank automaton is wrong"),
            Err(error) => error.prefixed(format_args!("item {place}")),
        }
    }

    #[cold]
    fn dead_end(&self, board: Board) -> Error {
        self.file.damaged(format!("its distances lead nowhere from {}", board.code()))
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Distances").field(self.info()).finish()
    }
}
