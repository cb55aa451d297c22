//! What a Klotski table holds.

use std::{cell::LazyCell, fmt};

use super::{automaton::States, directory::Directory};
use crate::{
    Result,
    keys::{Keys, Value},
    klotski::{Board, CommonCode, Metric, Place, parse},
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

/// Which table a recipe makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    Index,
    Distances,
    Groups,
}

impl TableKind {
    const ALL: [Self; 3] = [Self::Index, Self::Distances, Self::Groups];

    fn name(self) -> &'static str {
        ["index", "distances", "groups"][self as usize]
    }

    pub(crate) fn contents(self) -> &'static str {
        ["the Klotski index", "Klotski distances", "Klotski groups"][self as usize]
    }

    pub(crate) fn preset(self) -> &'static str {
        ["klotski-index", "klotski-steps", "klotski-groups"][self as usize]
    }
}

/// What a Klotski table holds. It prints as canonical TOML.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    kind: TableKind,
    metric: Metric,
    /// A bit for each top-left cell.
    places: u16,
    /// Ascending, and without those that `places` covers.
    layouts: Vec<CommonCode>,
}

impl Terms {
    pub(crate) fn from_keys(keys: &Keys) -> Result<Self> {
        const DISTANCE_KEYS: [&str; 3] = ["metric", "goal_places", "goal_layouts"];
        keys.allow_only(&[&["puzzle", "name", "kind"][..], &DISTANCE_KEYS].concat())?;
        let mut recipe = Self { kind: TableKind::Distances, metric: Metric::Steps, places: 0, layouts: Vec::new() };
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
    pub(crate) fn kind(&self) -> TableKind {
        self.kind
    }

    /// How its distances count moves; `None` for a table of another kind.
    pub(crate) fn metric(&self) -> Option<Metric> {
        (self.kind == TableKind::Distances).then_some(self.metric)
    }

    /// The places of the 2x2 that make any layout a goal.
    pub(crate) fn goal_places(&self) -> impl Iterator<Item = Place> {
        Place::among(self.places)
    }

    /// The other layouts that are goals, ascending.
    pub(crate) fn goal_layouts(&self) -> &[CommonCode] {
        &self.layouts
    }

    #[inline]
    pub(crate) fn is_goal(&self, board: Board) -> bool {
        self.places >> board.head() & 1 == 1
            || !self.layouts.is_empty() && self.layouts.binary_search(&board.code()).is_ok()
    }

    /// The symmetries of [`Board::image`], but the identity, that send goals to goals.
    pub(crate) fn symmetries(&self) -> Vec<u8> {
        let keeps_goals = |&symmetry: &u8| {
            let bare = |place: Place| Board::BARE.toggled(crate::klotski::Shape::Big, place.cell().into());
            self.goal_places().all(|place| self.places >> bare(place).image(symmetry).head() & 1 == 1)
                && self.layouts.iter().all(|layout| self.is_goal(layout.board().image(symmetry)))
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

impl fmt::Display for Terms {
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
