//! A puzzle as a plain permutation group: each slot has one *point* for each orientation.

use crate::orbit::definition::Definition;
#[cfg(feature = "build")]
use crate::orbit::transformation::Transformation;

/// A puzzle with more points is neither glued nor chained.
const MAX_POINTS: usize = 1 << 12;

/// Numbers the points slot by slot, and within a slot by twist.
#[derive(Clone)]
pub(crate) struct Points {
    /// For each slot, its point of twist 0.
    firsts: Vec<u16>,
    /// For each point, its slot.
    slots: Vec<u16>,
}

impl Points {
    /// `None` if they are too many.
    pub(crate) fn new(definition: &Definition) -> Option<Self> {
        let mut points = Self { firsts: Vec::new(), slots: Vec::new() };
        for orbit in definition.orbits() {
            for slot in orbit.slots() {
                points.firsts.push(points.slots.len() as u16);
                points.slots.extend(std::iter::repeat_n(slot as u16, orbit.orientations().into()));
                if points.len() > MAX_POINTS {
                    return None;
                }
            }
        }
        Some(points)
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub(crate) fn number(&self, slot: usize, twist: u8) -> u16 {
        self.firsts[slot] + u16::from(twist)
    }

    /// The slot and the twist of a point.
    #[inline]
    pub(crate) fn split(&self, point: u16) -> (usize, u8) {
        let slot = usize::from(self.slots[usize::from(point)]);
        (slot, (point - self.firsts[slot]) as u8)
    }

    /// For each point, the one that `step` carries it to.
    #[cfg(feature = "build")]
    pub(crate) fn carried_by(&self, step: &Transformation) -> Vec<u16> {
        let mut targets = vec![0; self.len()];
        for (slot, arrival) in step.0.iter().enumerate() {
            for twist in 0..arrival.orientations {
                let source = self.number(arrival.source.into(), twist);
                targets[usize::from(source)] = self.number(slot, (twist + arrival.twist) % arrival.orientations);
            }
        }
        targets
    }
}
