//! A state of any puzzle, with its type erased.

use std::{any::Any, fmt, panic::RefUnwindSafe, sync::Arc};

/// A state that an [`AnyTable`](crate::catalog::AnyTable) has read or given.
#[derive(Clone)]
pub struct State(Arc<dyn Erased>);

pub(crate) trait Erased: Any + fmt::Debug + Send + Sync + RefUnwindSafe {
    fn equals(&self, other: &State) -> bool;
}

impl<T: Any + fmt::Debug + Send + Sync + RefUnwindSafe + Eq> Erased for T {
    fn equals(&self, other: &State) -> bool {
        other.downcast() == Some(self)
    }
}

impl State {
    pub(crate) fn new(state: impl Erased) -> Self {
        Self(Arc::new(state))
    }

    pub(crate) fn downcast<T: Any>(&self) -> Option<&T> {
        let state: &dyn Any = &*self.0;
        state.downcast_ref()
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}

impl Eq for State {}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
