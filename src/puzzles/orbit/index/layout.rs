//! How a table's index is made up.
//!
//! A view's *placing* says which group fills each slot. The rest of a state is *fibers*, each read
//! off in slot order. Once the placings are known, a move changes each fiber without regard to the
//! others, which is what the sweep needs. A *whole* view has one placing, and one fiber that tells all.

use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    glue::GluedOrbit,
    keys::key_bytes,
    maps::Maps,
    sifter::StoredChain,
    view::{Part, View},
};
use crate::{
    orbit::symmetry::{MAX_SYMMETRIES, Symmetry},
    rank::{self, Arrangements},
    space::encoding::Encoding,
};

/// The section that holds the entries. The maps follow it.
pub(crate) const ENTRIES: usize = 0;
/// The most combinations of placings, where maps list them.
pub(crate) const MAX_COMBINATIONS: u64 = 1 << 23;
/// The most pieces in an order whose parity is part of the placing.
pub(crate) const MAX_PARITY_PIECES: usize = 8;
/// Far more than a file can hold, so that even the whole cube gets a forecast.
const MAX_ENTRIES: u64 = 1 << 62;
const MAX_FIBERS: usize = 256;

/// Where a fiber goes in the index: `(class, row, x, y)`, the last the least significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Axis {
    Row,
    X,
    Y,
}

impl Axis {
    pub(crate) const ALL: [Self; 3] = [Self::Row, Self::X, Self::Y];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fiber {
    pub(crate) view: usize,
    pub(crate) part: Part,
    pub(crate) axis: Axis,
    /// Whether the placing also holds this order's parity. Where the moves tie the parities of two
    /// orders together, that leaves out the half of the index that they cannot reach.
    pub(crate) parity: bool,
    /// The values that the moves reach.
    pub(crate) length: u64,
}

/// How the entries follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Style {
    /// In tiles, each padded to whole units.
    Tiled,
    /// With no padding, for a pattern that has no wide tiles.
    Flat,
    /// One for each state in a sorted list, where the moves reach very few of the arrangements.
    Listed,
    /// One for each state, in the order of a stabiliser chain. It has no views.
    Chained,
}

/// The parts of a [`Layout`], not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub(crate) style: Style,
    /// Unless it is empty, all else is about the puzzle that has these orbits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) glued: Vec<GluedOrbit>,
    /// That of a chained table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) chain: Option<StoredChain>,
    pub(crate) views: Vec<View>,
    /// Views that no move changes. They are checked, and not indexed.
    pub(crate) fixed: Vec<View>,
    /// For each view, how many placings the moves reach.
    pub(crate) placings: Vec<u64>,
    pub(crate) fibers: Vec<Fiber>,
    /// Combinations of placings, up to symmetry; or the states of a list or a chain.
    pub(crate) classes: u64,
    /// How many of the last views have no say in the choice of a symmetry. That keeps the class map small:
    /// their placings, as that symmetry shows them, are the lowest digits of a class.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) followers: usize,
    /// The identity first.
    #[serde(skip)]
    pub(crate) symmetries: Vec<Symmetry>,
}

/// An entry is its class and each fiber's value, times these.
pub(crate) struct Strides {
    pub(crate) class: u64,
    /// In the order of [`Axis::ALL`].
    pub(crate) axes: [u64; 3],
    pub(crate) fibers: Vec<u64>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// An [`Outline`] in which every number is in range, so that no method panics. It never changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout(Arc<Outline>);

impl Deref for Layout {
    type Target = Outline;

    fn deref(&self) -> &Outline {
        &self.0
    }
}

impl Layout {
    pub(crate) fn new(outline: Outline) -> Option<Self> {
        Some(Self(Arc::new(outline))).filter(Self::is_sound)
    }

    /// The view's fibers, each with its place among all.
    pub(crate) fn fibers_of(&self, view: usize) -> impl DoubleEndedIterator<Item = (usize, Fiber)> {
        self.fibers.iter().copied().enumerate().filter(move |(_, fiber)| fiber.view == view)
    }

    pub(crate) fn raw_length(&self, fiber: Fiber) -> u64 {
        self.views[fiber.view].raw_length(fiber.part)
    }

    pub(crate) fn parities(&self, view: usize) -> usize {
        self.fibers_of(view).filter(|(_, fiber)| fiber.parity).count()
    }

    /// A raw placing is the rank of the slots' groups, followed by one bit for each parity.
    pub(crate) fn raw_placings(&self, view: usize) -> u64 {
        rank::count(&self.views[view].sizes()).saturating_mul(2u64.saturating_pow(self.parities(view) as u32))
    }

    /// The combinations of the placings that the class map covers, and those of the followers'.
    pub(crate) fn combinations(&self) -> [u64; 2] {
        let (leading, following) = self.placings.split_at(self.placings.len() - self.followers);
        [leading, following].map(|placings| placings.iter().copied().fold(1, u64::saturating_mul))
    }

    /// The product of the lengths of the fibers on an axis, from the place `from` on.
    fn product(&self, axis: Axis, from: usize) -> u128 {
        let fibers = self.fibers[from..].iter().filter(|fiber| fiber.axis == axis);
        fibers.fold(1, |product, fiber| product.saturating_mul(fiber.length.into()))
    }

    pub(crate) fn length(&self, axis: Axis) -> u64 {
        self.product(axis, 0) as u64
    }

    /// The weight of the fiber at `place` within its axis.
    pub(crate) fn stride_in_axis(&self, place: usize) -> u64 {
        self.product(self.fibers[place].axis, place + 1) as u64
    }

    /// What a class and each fiber weigh in an entry, with tiles padded to whole `unit`s.
    pub(crate) fn strides(&self, unit: u64) -> Strides {
        let tile = self.tile_entries(unit);
        let axes = [tile, self.length(Axis::Y), 1];
        let of_fiber = |(place, fiber): (usize, &Fiber)| self.stride_in_axis(place) * axes[fiber.axis as usize];
        Strides {
            class: tile * self.length(Axis::Row),
            axes,
            fibers: self.fibers.iter().enumerate().map(of_fiber).collect(),
        }
    }

    /// A tile's entries. In a tiled table they are rounded up to whole `unit`s, so that each tile starts on a byte.
    pub(crate) fn tile_entries(&self, unit: u64) -> u64 {
        let unit = if self.style == Style::Tiled { unit } else { 1 };
        (self.length(Axis::X) * self.length(Axis::Y)).next_multiple_of(unit)
    }

    pub(crate) fn rows(&self) -> u64 {
        self.length(Axis::Row) * self.classes
    }

    /// All entries, padded to whole `unit`s.
    pub(crate) fn entries(&self, unit: u64) -> u64 {
        self.rows().saturating_mul(self.tile_entries(unit)).min(2 * MAX_ENTRIES).next_multiple_of(unit)
    }

    pub(crate) fn entry_bytes(&self, encoding: Encoding) -> u64 {
        encoding.bytes(self.entries(encoding.unit()))
    }

    /// The most bytes that each map can need.
    pub(crate) fn longest_maps(&self) -> Maps<u64> {
        let bytes = |words: u64| if self.style == Style::Tiled { words.saturating_mul(4) } else { 0 };
        let of_views: Vec<u64> = (0..self.views.len()).map(|view| bytes(self.raw_placings(view))).collect();
        let of_fiber = |&fiber: &Fiber| {
            bytes(self.placings[fiber.view].saturating_mul(self.raw_length(fiber).saturating_mul(2).saturating_add(1)))
        };
        let keys = self.classes.saturating_mul(key_bytes(&self.views) as u64);
        Maps {
            placings: of_views.clone(),
            raw_placings: of_views,
            classes: bytes(self.combinations()[0]),
            representatives: if self.style == Style::Listed { keys } else { bytes(self.combinations()[0]) },
            fibers: self.fibers.iter().map(of_fiber).collect(),
        }
    }

    fn is_sound(&self) -> bool {
        let fiber_is_sound = |&fiber: &Fiber| {
            let fits = |view: &View| match fiber.part {
                _ if !view.has_part(fiber.part) => false,
                Part::Order(_) => !fiber.parity || view.size(fiber.part) <= MAX_PARITY_PIECES,
                Part::Twists(_) | Part::Whole => !fiber.parity,
            };
            self.views.get(fiber.view).is_some_and(fits) && (1..=self.raw_length(fiber)).contains(&fiber.length)
        };
        let placings_are_sound = |(view, placings): (usize, &u64)| {
            Arrangements::can_rank(&self.views[view].sizes())
                && self.raw_placings(view) < u64::MAX
                && (1..=self.raw_placings(view)).contains(placings)
        };
        let style_is_sound = |[leading, following]: [u64; 2]| match self.style {
            Style::Tiled => {
                (self.classes..=MAX_COMBINATIONS).contains(&leading.saturating_mul(following))
                    && self.classes.is_multiple_of(following)
            }
            Style::Flat => self.classes == leading && self.followers == 0 && self.symmetries.len() == 1,
            Style::Listed => self.fibers.is_empty() && self.placings.is_empty() && self.symmetries.len() == 1,
            Style::Chained => self.views.is_empty() && self.fixed.is_empty() && self.symmetries.len() == 1,
        };
        let entries =
            || Axis::ALL.iter().fold(self.classes.into(), |all, &axis| self.product(axis, 0).saturating_mul(all));
        self.views.iter().chain(&self.fixed).all(View::is_sound)
            && (self.style == Style::Listed || self.placings.len() == self.views.len())
            && self.chain.is_some() == (self.style == Style::Chained)
            && self.followers < self.placings.len().max(1)
            && style_is_sound(self.combinations())
            && self.fibers.len() <= MAX_FIBERS
            && self.fibers.iter().all(fiber_is_sound)
            && self.placings.iter().enumerate().all(placings_are_sound)
            && (1..=MAX_SYMMETRIES).contains(&self.symmetries.len())
            && self.symmetries[0].transformation().is_identity()
            && [Axis::X, Axis::Y].iter().all(|&axis| self.product(axis, 0) <= u16::MAX.into())
            && (1..u128::from(MAX_ENTRIES)).contains(&entries())
    }
}
