//! The states of a puzzle, as the descent sees them.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    aim::Aim,
    tables::probe::{Probe, ProbedMove, Scratch},
};
use crate::{
    Control, Error, ErrorKind, Result,
    orbit::{
        Transformation,
        descent::{Child, Tree},
    },
};

/// What all the threads of a search share.
pub(super) struct Field<'a> {
    pub(super) aim: &'a Aim,
    pub(super) moves: &'a [ProbedMove],
    /// The strongest first.
    pub(super) probes: &'a [Probe],
    pub(super) control: &'a Control,
    /// Set once no more ways are wanted.
    pub(super) halted: AtomicBool,
}

/// One thread's view of a [`Field`]. `arrive` hears of each way to an end.
pub(super) struct Walker<'a, F> {
    field: &'a Field<'a>,
    scratch: Scratch,
    arrive: F,
    pub(super) nodes: u64,
}

impl<'a, F: FnMut(&[usize])> Walker<'a, F> {
    pub(super) fn new(field: &'a Field<'a>, arrive: F) -> Self {
        Self { field, scratch: Scratch::default(), arrive, nodes: 0 }
    }
}

impl<F: FnMut(&[usize])> Tree for Walker<'_, F> {
    type State = Transformation;
    /// Enough that reads of memory overlap even in the last table, and few enough to stay in the first cache.
    const BATCH: usize = 256;

    /// Fails with [`ErrorKind::Cancelled`] once the search should stop.
    fn sift(&mut self, parents: &[Transformation], children: &mut Vec<Child>) -> Result<()> {
        if self.field.halted.load(Relaxed) || self.field.control.stop().is_some() {
            return Err(Error::new(ErrorKind::Cancelled, "the search was stopped"));
        }
        self.nodes += children.len() as u64;
        for probe in self.field.probes {
            probe.sift(parents, self.field.moves, children, &mut self.scratch);
        }
        Ok(())
    }

    #[inline]
    fn make(&self, parent: &Transformation, step: usize, child: &mut Transformation) {
        child.set_to_product(parent, &self.field.moves[step].effect);
    }

    fn is_goal(&self, state: &Transformation) -> bool {
        self.field.aim.finish(state).is_some()
    }

    fn arrive(&mut self, way: &[usize]) -> Result<ControlFlow<()>> {
        (self.arrive)(way);
        Ok(if self.field.halted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
