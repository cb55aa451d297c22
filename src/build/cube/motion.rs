//! What a turn, followed by a symmetry, does to the bases and fibers of one kind of piece.

use crate::{
    cube::{
        Cube,
        pattern::{
            geometry::{Action, Kind, MAX_SLOTS},
            layout::{Groups, MAX_GROUPS, MAX_ORDERED, Part},
        },
    },
    rank::{self, SplitRank},
};

/// The group in each slot.
pub(super) type Placing = [u8; MAX_SLOTS];

/// An [`Action`] in terms of groups, labels and twists.
pub(super) struct Motion {
    to: [usize; MAX_SLOTS],
    slot_twist: [u8; MAX_SLOTS],
    mirrored: bool,
    pub(super) group_to: [u8; MAX_GROUPS],
    label_to: [[u8; MAX_SLOTS]; MAX_GROUPS],
    group_twist: [u8; MAX_GROUPS],
}

/// What a motion does to one fiber from one base. Few differ, so each is tabulated only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub(super) from: Part,
    /// A symmetry may turn one group into another.
    pub(super) into: Part,
    /// Where each digit goes.
    to: [u8; MAX_SLOTS],
    /// For an order, each label's new label; for twists, what each digit gains.
    values: [u8; MAX_SLOTS],
    mirrored: bool,
}

impl Motion {
    /// `None` if the symmetry does not treat all pieces of a group alike.
    pub(super) fn new(kind: Kind, groups: &Groups, turn: &Action, symmetry: &Action) -> Option<Self> {
        let (kept, undone) =
            (|twist| kind.signed(twist, symmetry.mirrored), |twist| kind.signed(twist, !symmetry.mirrored));
        let (mut to, mut slot_twist) = ([0; MAX_SLOTS], [0; MAX_SLOTS]);
        for slot in 0..kind.slots() {
            to[slot] = symmetry.to[turn.to[slot]];
            let twist = kept(turn.twist[slot]) + symmetry.twist[turn.to[slot]];
            slot_twist[slot] = (twist + groups.slot_twist[to[slot]] + undone(groups.slot_twist[slot])) % kind.twists();
        }
        let (mut images, mut labels) = ([None; MAX_GROUPS], [[None; MAX_SLOTS]; MAX_GROUPS]);
        for (piece, &image) in symmetry.to.iter().enumerate().take(kind.slots()) {
            let (group, oriented) = (usize::from(groups.group[piece]), groups.is_oriented(groups.group[piece]));
            let twist = groups.piece_twist[image]
                + undone(groups.piece_twist[piece])
                + kind.signed(symmetry.twist[piece], true);
            let of_group = (groups.group[image], if oriented { twist % kind.twists() } else { 0 });
            let agrees = oriented == groups.is_oriented(groups.group[image])
                && *images[group].get_or_insert(of_group) == of_group
                && *labels[group][usize::from(groups.label[piece])].get_or_insert(groups.label[image])
                    == groups.label[image];
            if !agrees {
                return None;
            }
        }
        Some(Self {
            to,
            slot_twist,
            mirrored: symmetry.mirrored,
            group_to: images.map(|image| image.unwrap_or_default().0),
            label_to: labels.map(|labels| labels.map(Option::unwrap_or_default)),
            group_twist: images.map(|image| image.unwrap_or_default().1),
        })
    }

    pub(super) fn placing(&self, kind: Kind, before: &Placing) -> Placing {
        let mut after = [0; MAX_SLOTS];
        for slot in 0..kind.slots() {
            after[self.to[slot]] = self.group_to[usize::from(before[slot])];
        }
        after
    }

    pub(super) fn change(&self, kind: Kind, groups: &Groups, placing: &Placing, from: Part) -> Change {
        let slots = || slots_of(kind, groups, placing, from);
        let reached = slots().fold(0u32, |mask, slot| mask | 1 << self.to[slot]);
        let mut change = Change { from, into: from, to: [0; MAX_SLOTS], values: [0; MAX_SLOTS], mirrored: false };
        for (digit, slot) in slots().enumerate() {
            change.to[digit] = (reached & ((1 << self.to[slot]) - 1)).count_ones() as u8;
            change.values[digit] =
                (self.slot_twist[slot] + self.group_twist[usize::from(placing[slot])]) % kind.twists();
        }
        match from {
            Part::Order(group) => {
                change.into = Part::Order(self.group_to[usize::from(group)]);
                change.values = self.label_to[usize::from(group)];
            }
            Part::Twists => change.mirrored = self.mirrored && kind == Kind::Corners,
        }
        change
    }
}

/// The slots that a fiber is read from.
fn slots_of(kind: Kind, groups: &Groups, placing: &Placing, part: Part) -> impl Iterator<Item = usize> {
    (0..kind.slots()).filter(move |&slot| match part {
        Part::Order(group) => placing[slot] == group,
        Part::Twists => groups.is_oriented(placing[slot]),
    })
}

impl Change {
    /// Whether it changes the parity of an order of `size` different labels.
    pub(super) fn is_odd(&self, size: usize) -> bool {
        rank::is_odd(&self.to[..size]) != rank::is_odd(&self.values[..size])
    }
}

/// The raw values of one kind's fibers.
pub(super) struct Fibers {
    kind: Kind,
    groups: Groups,
    /// For each group that has an order: all its orders, and their ranks.
    orders: [Option<(Vec<[u8; MAX_ORDERED]>, SplitRank)>; MAX_GROUPS],
}

impl Fibers {
    pub(super) fn new(kind: Kind, groups: &Groups) -> Self {
        let orders = std::array::from_fn(|group| {
            let (counts, size) = (groups.label_counts(kind, group as u8), usize::from(groups.sizes(kind)[group]));
            let order = |rank| {
                let mut labels = [0; MAX_ORDERED];
                rank::unrank(&counts, rank, &mut labels[..size]);
                labels
            };
            let count = rank::count(&counts);
            (count > 1).then(|| ((0..count).map(order).collect(), SplitRank::of_octal_digits(&counts)))
        });
        Self { kind, groups: groups.clone(), orders }
    }

    pub(super) fn placing(&self, cube: &Cube) -> Placing {
        let mut placing = [0; MAX_SLOTS];
        for (group, (piece, _)) in placing.iter_mut().zip(self.kind.pieces(cube)) {
            *group = self.groups.group[piece];
        }
        placing
    }

    fn rank(&self, part: Part, octal_digits: usize) -> u16 {
        let Part::Order(group) = part else { return 0 };
        self.orders[usize::from(group)]
            .as_ref()
            .map_or(0, |(_, ranks)| ranks.rank(octal_digits, octal_digits >> 12) as u16)
    }

    pub(super) fn value(&self, cube: &Cube, part: Part) -> u16 {
        let (kind, groups, placing) = (self.kind, &self.groups, self.placing(cube));
        let pieces = slots_of(kind, groups, &placing, part).map(|slot| (slot, kind.bytes(cube)[slot]));
        if part != Part::Twists {
            let digits =
                pieces.enumerate().map(|(i, (_, byte))| usize::from(groups.label[usize::from(byte & 15)]) << (3 * i));
            return self.rank(part, digits.sum());
        }
        let twist = |(slot, byte): (usize, u8)| {
            (byte >> 4) + groups.slot_twist[slot] + groups.piece_twist[usize::from(byte & 15)]
        };
        let twists = pieces.take(groups.twist_digits(kind)).map(|piece| u16::from(twist(piece) % kind.twists()));
        (0..).zip(twists).map(|(digit, twist)| twist * u16::from(kind.twists()).pow(digit)).sum()
    }

    /// What each raw value becomes.
    pub(super) fn tabulate(&self, change: &Change) -> Vec<u16> {
        let Part::Order(group) = change.from else { return self.tabulate_twists(change) };
        let size = usize::from(self.groups.sizes(self.kind)[usize::from(group)]);
        let moved = |labels: &[u8; MAX_ORDERED]| {
            let digits = labels[..size]
                .iter()
                .zip(change.to)
                .map(|(&l, to)| usize::from(change.values[usize::from(l)]) << (3 * to));
            self.rank(change.into, digits.sum())
        };
        self.orders[usize::from(group)].iter().flat_map(|(orders, _)| orders.iter().map(moved)).collect()
    }

    fn tabulate_twists(&self, change: &Change) -> Vec<u16> {
        let (kind, digits) = (self.kind, self.groups.twist_digits(self.kind));
        let worth = |digit: usize, twist: u8| match usize::from(change.to[digit]) < digits {
            true => {
                let twist = (kind.signed(twist, change.mirrored) + change.values[digit]) % kind.twists();
                u16::from(twist) * u16::from(kind.twists()).pow(change.to[digit].into())
            }
            false => 0,
        };
        // Grown a digit at a time: the image of the digits so far, and their sum.
        let (mut images, mut sums) = (vec![0u16], vec![0u8]);
        for digit in 0..digits {
            let (lower, lower_sums) = (std::mem::take(&mut images), std::mem::take(&mut sums));
            for twist in 0..kind.twists() {
                let worth = worth(digit, twist);
                images.extend(lower.iter().map(|image| image + worth));
                sums.extend(lower_sums.iter().map(|sum| sum + twist));
            }
        }
        if digits < self.groups.oriented_pieces(kind) {
            let last = |sum| worth(digits, self.groups.twist_sum(kind) + kind.signed(sum as u8, true));
            let worths: [u16; 16] = std::array::from_fn(last);
            images.iter_mut().zip(sums).for_each(|(image, sum)| *image += worths[usize::from(sum) % 16]);
        }
        images
    }
}
