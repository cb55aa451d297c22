//! What a recipe's `metric` says.

/// What becomes of the powers of a named move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Powers {
    /// Each is a move that costs 1.
    CostOne,
    /// Each is a move that costs its fewest steps, either way round.
    CostSteps,
    /// They are no moves, and nor is the inverse.
    LeftOut,
}

impl Powers {
    pub(crate) fn of_metric(name: &str) -> Option<Self> {
        let all = [Self::CostOne, Self::CostSteps, Self::LeftOut];
        all.into_iter().find(|powers| powers.metric().eq_ignore_ascii_case(name))
    }

    pub(crate) fn metric(self) -> &'static str {
        match self {
            Self::CostOne => "htm",
            Self::CostSteps => "qtm",
            Self::LeftOut => "listed",
        }
    }
}
