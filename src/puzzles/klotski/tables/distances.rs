//! The distance of every layout from a goal.

use std::{ops::Deref, sync::Arc};

use super::{Index, layouts::Layouts, recipe::Terms, stored};
use crate::{
    Error, Result,
    klotski::{CommonCode, LAYOUTS, Lettered, Metric, ShortCode, Solution},
    space::{distance::Distance, encoding::Encoding},
    store::Container,
    table::{open::Table, stored::Stored},
    text::check_lengths,
};

/// The section after the automaton.
const ENTRIES: usize = 1;

/// The [`Table`] of Klotski, which also takes layouts by their codes, and letters its solutions. Clones share one mapping.
///
/// A lookup in a plain file allocates nothing, and fails only if the file is damaged.
///
/// ```no_run
/// use puzzlebase::{catalog::Catalog, klotski::{CommonCode, Distances}};
///
/// let table: Distances = Catalog::from_env()?.open("klotski-steps")?;
/// assert_eq!(table.lookup(CommonCode::CLASSIC)?, Some(81));
/// for hint in table.best_moves(&CommonCode::CLASSIC.board())? {
///     println!("{hint}");
/// }
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distances(Table<Layouts>);

impl Distances {
    pub(crate) fn open(file: Container, recipe: &Terms) -> Result<Self> {
        let (encoding, automaton) = stored::open(&file, recipe)?;
        let solvable = file.histogram().iter().fold(0u64, |sum, &count| sum.saturating_add(count));
        if solvable > LAYOUTS.into() {
            return Err(file.damaged("its histogram is impossible"));
        }
        let encoding = if encoding == stored::Encoding::Words { Encoding::Words } else { Encoding::Bytes };
        Ok(Self(Table::new(Arc::new(Layouts::new(automaton, recipe)), Stored::new(file, ENTRIES, encoding, 0..0)?)))
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.space().metric()
    }

    /// An index for reading text and ShortCodes, made in memory on first use.
    pub fn index(&self) -> &Index {
        Index::shared()
    }

    /// The [`value`](Distance::value) of the layout's distance, which is always exact.
    #[inline(always)]
    pub fn lookup(&self, layout: CommonCode) -> Result<Option<u16>> {
        let rank = self.space().automaton.rank(layout);
        self.stored().read(self.stored().encoding.locate(rank.0.into())).map(Distance::value)
    }

    /// [`Table::lookup_many`] on codes.
    pub fn lookup_many(&self, layouts: &[CommonCode], distances: &mut [Distance]) -> Result<()> {
        self.lookup_by(layouts, |_, layout| Ok(self.space().automaton.rank(layout)), distances)
    }

    /// The same on plain numbers, which are checked on the way at no extra cost.
    pub fn lookup_values(&self, codes: &[u64], distances: &mut [Distance]) -> Result<()> {
        let rank = |place, code| self.space().automaton.checked_rank(code).ok_or_else(|| self.refusal(place, code));
        self.lookup_by(codes, rank, distances)
    }

    /// The same on ranks.
    pub fn lookup_ranks(&self, ranks: &[ShortCode], distances: &mut [Distance]) -> Result<()> {
        self.lookup_by(ranks, |_, rank| Ok(rank), distances)
    }

    /// The first of the shortest [`solutions`](Table::solutions); `None` if `layout` is unsolvable.
    pub fn solve(&self, layout: CommonCode) -> Result<Option<Solution>> {
        let board = layout.board();
        let Some(moves) = self.solution(&board)? else { return Ok(None) };
        Ok(Some(Solution { start: Lettered::new(board).with_goal_places(self.space().goal_places()), moves }))
    }

    #[cold]
    fn refusal(&self, place: usize, code: u64) -> Error {
        match CommonCode::try_from(code) {
            Ok(_) => self.stored().container.damaged("its rank automaton is wrong"),
            Err(error) => error.prefixed(format_args!("item {place}")),
        }
    }

    /// `rank` is given each layout's place too.
    #[inline(always)]
    fn lookup_by<T: Copy>(
        &self,
        layouts: &[T],
        rank: impl Fn(usize, T) -> Result<ShortCode>,
        distances: &mut [Distance],
    ) -> Result<()> {
        check_lengths(layouts.len(), distances.len())?;
        let encoding = self.stored().encoding;
        self.stored().read_many(distances, |first, locations| {
            for (place, (location, &layout)) in locations.iter_mut().zip(&layouts[first..]).enumerate() {
                *location = encoding.locate(rank(first + place, layout)?.0.into());
            }
            Ok(())
        })
    }
}

impl Deref for Distances {
    type Target = Table<Layouts>;

    #[inline(always)]
    fn deref(&self) -> &Table<Layouts> {
        &self.0
    }
}
