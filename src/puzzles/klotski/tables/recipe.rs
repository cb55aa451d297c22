//! What a Klotski table holds.

use std::{cell::LazyCell, fmt, str::FromStr};

use super::{automaton::States, directory::Directory};
use crate::{
    Error, ErrorKind, Result,
    keys::{Keys, Value},
    klotski::{Board, CommonCode, Metric, Place, Shape, parse},
};

pub(crate) const PRESETS: &[(&str, &str)] = &[
    ("klotski-index", include_str!("../../../../data/recipes/klotski-index.toml")),
    ("klotski-steps", include_str!("../../../../data/recipes/klotski-steps.toml")),
    ("klotski-straight", include_str!("../../../../data/recipes/klotski-straight.toml")),
    ("klotski-cells", include_str!("../../../../data/recipes/klotski-cells.toml")),
    ("klotski-groups", include_str!("../../../../data/recipes/klotski-groups.toml")),
];

/// Keeps the recipe, which `open` reads, small.
const MAX_GOAL_LAYOUTS: usize = 50_000;

/// Which table a [`Recipe`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// An [`Index`](super::Index).
    Index,
    /// [`Distances`](super::Distances).
    Distances,
    /// [`Groups`](super::Groups).
    Groups,
}

impl TableKind {
    const ALL: [Self; 3] = [Self::Index, Self::Distances, Self::Groups];

    fn name(self) -> &'static str {
        ["index", "distances", "groups"][self as usize]
    }

    pub(super) fn contents(self) -> &'static str {
        ["the Klotski index", "Klotski distances", "Klotski groups"][self as usize]
    }

    pub(super) fn preset(self) -> &'static str {
        ["klotski-index", "klotski-steps", "klotski-groups"][self as usize]
    }
}

/// What a Klotski table holds. It is read from TOML and prints as canonical TOML, so recipes that
/// mean the same are equal.
///
/// ```
/// use puzzlebase::klotski::{CommonCode, Metric, Recipe};
///
/// let recipe: Recipe = r#"
///     puzzle = "klotski"
///     metric = "cells"
///     goal_places = ["bottom-left", 14]
///     goal_layouts = ["classic"]
/// "#
/// .parse()?;
/// assert_eq!(recipe.metric(), Some(Metric::Cells));
/// assert!(recipe.is_goal(CommonCode::CLASSIC));
/// # Ok::<(), puzzlebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    kind: TableKind,
    metric: Metric,
    /// A bit for each top-left cell.
    places: u16,
    /// Ascending, and without those that `places` covers.
    layouts: Vec<CommonCode>,
}

impl Recipe {
    pub(super) const fn plain(kind: TableKind) -> Self {
        Self { kind, metric: Metric::Steps, places: 0, layouts: Vec::new() }
    }

    /// The recipe of a preset such as `klotski-steps`.
    pub fn preset(name: &str) -> Option<Self> {
        PRESETS.iter().find(|(preset, _)| *preset == name)?.1.parse().ok()
    }

    pub(crate) fn from_keys(keys: &Keys) -> Result<Self> {
        const DISTANCE_KEYS: [&str; 3] = ["metric", "goal_places", "goal_layouts"];
        let Some(puzzle) = keys.get("puzzle") else {
            return Err(Error::new(ErrorKind::InvalidRecipe, "the key `puzzle` is missing; add puzzle = \"klotski\""));
        };
        if puzzle.text()? != "klotski" {
            return Err(puzzle.fault("expected \"klotski\""));
        }
        keys.allow_only(&[&["puzzle", "name", "kind"][..], &DISTANCE_KEYS].concat())?;
        let mut recipe = Self::plain(TableKind::Distances);
        if let Some(value) = keys.get("kind") {
            let name = value.text()?;
            let kind = TableKind::ALL.into_iter().find(|kind| kind.name() == name);
            recipe.kind = kind.ok_or_else(|| value.fault("expected \"distances\", \"groups\" or \"index\""))?;
        }
        let [metric, places, layouts] = DISTANCE_KEYS.map(|key| keys.get(key));
        if recipe.kind != TableKind::Distances {
            return match metric.or(places).or(layouts) {
                Some(value) => Err(value.fault("only distances have a metric and a goal; remove this key, or `kind`")),
                None => Ok(recipe),
            };
        }
        if let Some(value) = metric {
            recipe.metric = value.text()?.parse().map_err(|error| value.fault(error))?;
        }
        recipe.places = places.map_or(Ok(0), read_places)?;
        recipe.layouts = layouts.map_or(Ok(Vec::new()), read_layouts)?;
        recipe.layouts.retain(|layout| recipe.places >> layout.head() & 1 == 0);
        match places.or(layouts) {
            None => recipe.places = Place::mask([Place::EXIT]),
            Some(value) if recipe.places == 0 && recipe.layouts.is_empty() => {
                return Err(value.fault("there is no goal; name one, or remove the key to aim for the exit"));
            }
            Some(_) => {}
        }
        Ok(recipe)
    }

    /// Which table it makes.
    pub fn kind(&self) -> TableKind {
        self.kind
    }

    /// How its distances count moves; `None` for a table of another kind.
    pub fn metric(&self) -> Option<Metric> {
        (self.kind == TableKind::Distances).then_some(self.metric)
    }

    /// The places of the 2x2 that make any layout a goal.
    pub fn goal_places(&self) -> impl Iterator<Item = Place> {
        Place::among(self.places)
    }

    /// The other layouts that are goals, ascending.
    pub fn goal_layouts(&self) -> &[CommonCode] {
        &self.layouts
    }

    /// Whether `layout` is at distance 0.
    #[inline]
    pub fn is_goal(&self, layout: CommonCode) -> bool {
        self.places >> layout.head() & 1 == 1 || self.layouts.binary_search(&layout).is_ok()
    }

    /// The symmetries of [`Board::image`], but the identity, that send goals to goals.
    pub(crate) fn symmetries(&self) -> Vec<u8> {
        let keeps_goals = |&symmetry: &u8| {
            let bare = |place: Place| Board::BARE.toggled(Shape::Big, place.cell().into());
            self.goal_places().all(|place| self.places >> bare(place).image(symmetry).head() & 1 == 1)
                && self.layouts.iter().all(|layout| self.is_goal(layout.board().image(symmetry).code()))
        };
        (1..4).filter(keeps_goals).collect()
    }
}

fn read_places(list: Value) -> Result<u16> {
    list.items().into_iter().try_fold(0, |places, item| {
        let name = if item.is_text() { item.text()?.into() } else { item.number()?.to_string() };
        Ok(places | 1 << name.parse::<Place>().map_err(|error| item.fault(error))?.cell())
    })
}

fn read_layouts(list: Value) -> Result<Vec<CommonCode>> {
    let (items, directory) = (list.items(), LazyCell::new(|| Directory::in_memory(&States::new())));
    if items.len() > MAX_GOAL_LAYOUTS {
        return Err(list.fault(format!("a recipe has at most {MAX_GOAL_LAYOUTS} goal layouts")));
    }
    let read = |item: Value| {
        let layout =
            parse::read(item.text()?, None).and_then(|reading| reading.resolve(|rank| directory.unrank(rank.0)));
        layout.map_err(|error| item.fault(error))
    };
    let mut layouts = items.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    layouts.sort_unstable();
    layouts.dedup();
    Ok(layouts)
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(toml: &str) -> Result<Self> {
        Self::from_keys(&Keys::parse(toml)?)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "puzzle = \"klotski\"")?;
        let Some(metric) = self.metric() else { return writeln!(f, "kind = \"{}\"", self.kind.name()) };
        writeln!(f, "metric = \"{metric}\"")?;
        let places: Vec<_> = self.goal_places().map(|place| place.to_string()).collect();
        let layouts: Vec<_> = self.layouts.iter().map(|layout| format!("\"{layout}\"")).collect();
        for (key, items) in [("goal_places", places), ("goal_layouts", layouts)] {
            if !items.is_empty() {
                writeln!(f, "{key} = [{}]", items.join(", "))?;
            }
        }
        Ok(())
    }
}
