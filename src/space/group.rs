//! What a table may use where every move is possible in every state, so that the moves make a group.

use crate::random::Random;

/// Equal for two states exactly when a space cannot tell them apart.
pub(crate) type Fingerprint = u128;

/// With symmetry, several states share a rank. Each state then still has a *number* of its own. Numbers come in *runs*, and a
/// symmetry takes each run, in order, to a run of ranks.
pub(crate) trait GroupAction<State, Move>: Sync {
    fn fingerprint(&self, state: &State) -> Fingerprint;

    /// How many symmetries the ranks use. Symmetry 0 changes nothing.
    fn symmetries(&self) -> usize;

    fn run_length(&self) -> u64;

    /// How many runs of numbers there are.
    fn runs(&self) -> u64;

    /// The run of ranks that a run of numbers is taken to, and the symmetry that does so. `None` if it has no states.
    fn representative(&self, run: u64) -> Option<(u64, usize)>;

    /// A state that `symmetry` takes to `rank`, if there is any. With `random`, so is what the pattern ignores.
    fn decode(&self, rank: u64, symmetry: usize, random: Option<&mut Random>) -> Option<State>;

    /// Whether each move can be undone at the same cost.
    fn is_reversible(&self) -> bool;

    /// Whether the moves solve whatever [`decode`](Self::decode) makes.
    fn reaches_every_state(&self) -> bool;

    /// The paths of this length that end at a goal, if they can be counted.
    fn paths(&self, length: u16) -> Option<Paths<'_, State, Move>>;

    /// A state with the same fingerprint, in which what the pattern ignores is as random as [`decode`](Self::decode) makes it.
    fn disguised(&self, state: State, random: &mut Random) -> State;

    /// The state that the reverse of `solution` makes from a goal, and the names of all the moves that make it from the solved
    /// puzzle. It has the fingerprint of `state`.
    fn retrace(&self, state: &State, solution: &[Move]) -> (State, String);

    /// Whether a sample must be [retraced](Self::retrace), since it is shown whole and the moves cannot make all of it at random.
    fn retraces_samples(&self) -> bool;

    /// Each way to hold the puzzle that has one of these colours down, with a bit for each colour.
    fn holds(&self, colours: u8) -> Option<Vec<Hold<State>>>;
}

/// The paths of one length that [`Space::continuations`](crate::Space::continuations) allows, to any goal.
pub(crate) struct Paths<'a, State, Move> {
    pub(crate) count: u64,
    /// Gives a uniform one, after the state that it starts from.
    pub(crate) draw: DrawPath<'a, State, Move>,
}

type DrawPath<'a, State, Move> = Box<dyn Fn(&mut Random) -> (State, Vec<Move>) + Send + Sync + 'a>;

/// One way to hold a puzzle.
pub(crate) struct Hold<State> {
    /// The rotations that make it.
    pub(crate) rotation: String,
    /// The colour that is then down.
    pub(crate) colour: &'static str,
    /// A state as it is after those rotations.
    pub(crate) turn: Image<State>,
    pub(crate) turn_back: Image<State>,
}

type Image<State> = Box<dyn Fn(&State) -> State + Send + Sync>;
