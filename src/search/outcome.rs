//! What a search answers, and the JSON that every front end gives for it.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Control, ErrorKind, Stop};

/// Moves that reach the goal.
///
/// It displays as a text that can be made straight after the scramble. With `{:#}` its free moves are in parentheses,
/// as in a sheet of algorithms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The name of the goal that it reaches.
    pub goal: String,
    /// What its `moves` cost.
    pub length: usize,
    /// The label of its [`Hold`]. In a chain, only the steps have one.
    pub label: String,
    /// The rotations that come first. The rest is named as the puzzle is then held.
    pub rotation: String,
    /// Free moves that come before the `moves`.
    pub before: String,
    /// The moves that count. Those in parentheses are made on the inverse, if the search was asked for that.
    /// In a chain they are those of all steps, without any that cancel.
    pub moves: String,
    /// Free moves that come after the `moves`.
    pub after: String,
    /// The turns that put a Pyraminx's tips right. They come last, and `length` leaves them out.
    pub tips: String,
    /// In a chain, the solution of each goal in turn. Only the first may have a rotation.
    pub steps: Vec<Solution>,
}

impl Solution {
    /// How many turns its `tips` are.
    pub fn tip_count(&self) -> usize {
        self.tips.split_whitespace().count()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = ("", "");
        let free = if f.alternate() { ("(", ")") } else { plain };
        let parts = [
            (&self.rotation, plain),
            (&self.before, free),
            (&self.moves, plain),
            (&self.after, free),
            (&self.tips, plain),
        ];
        let mut gap = "";
        for (part, (open, close)) in parts {
            if !part.is_empty() {
                write!(f, "{gap}{open}{part}{close}")?;
                gap = " ";
            }
        }
        Ok(())
    }
}

/// What was found with the puzzle held in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hold {
    /// The colours or the axis that the goal then has: `white down`, `F/B`. Empty if all ways are alike.
    pub label: String,
    /// The length of its shortest solution, if one was found.
    pub length: Option<usize>,
    /// Why no solution exists, if none does.
    pub unreachable: Option<String>,
}

/// What a search found, and how it ended.
///
/// It serialises as the object that the command prints and the bindings return. There `solutions` are texts, and
/// `details` has their parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Shortest first. [`Search::stream`](super::Search::stream) has given them away, and leaves this empty.
    pub solutions: Vec<Solution>,
    /// Where a chain did not reach its last goal, the best solutions of the goals that it did reach.
    pub unfinished: Vec<Solution>,
    /// The length of the shortest solution, if one was found.
    pub length: Option<usize>,
    /// No solution is shorter than this. A chain proves nothing, and gives 0.
    pub lower_bound: usize,
    /// `None` if every solution that was asked for has been given.
    pub stopped: Option<Stop>,
    /// Why no solution exists, if none does however the puzzle is held.
    pub unreachable: Option<String>,
    /// Each way in which the puzzle was held, for a single goal with `colour` or `axis`.
    pub holds: Vec<Hold>,
    /// The names of the tables in use at the end.
    pub tables: Vec<String>,
    /// Those of tables that are built and would have served, but did not fit the memory.
    pub passed_over: Vec<String>,
    /// How many states were looked at. It depends on the tables and the threads.
    pub nodes: u64,
    /// Whether the JSON has `steps`.
    pub(super) is_chain: bool,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    text: String,
    goal: &'a str,
    length: usize,
    label: &'a str,
    rotation: &'a str,
    moves: &'a str,
    steps: &'a [Solution],
}

#[derive(Serialize)]
struct HoldJson<'a> {
    label: &'a str,
    length: Option<usize>,
    unreachable: Option<&'a str>,
    solutions: Vec<String>,
}

#[derive(Serialize)]
struct OutcomeJson<'a> {
    length: Option<usize>,
    solutions: Vec<String>,
    lengths: Vec<usize>,
    complete: bool,
    stopped: Option<&'a str>,
    lower_bound: usize,
    unreachable: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tips: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holds: Vec<HoldJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<&'a [Solution]>>,
    details: &'a [Solution],
    tables: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    passed_over: &'a [String],
    nodes: u64,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { goal, length, label, rotation, moves, steps, .. } = self;
        let json = SolutionJson { text: self.to_string(), goal, length: *length, label, rotation, moves, steps };
        json.serialize(serializer)
    }
}

impl Outcome {
    /// Being stopped before the search proper begins is an outcome too, and no error.
    pub(super) fn unless_stopped(result: crate::Result<Self>, control: &Control) -> crate::Result<Self> {
        match result {
            Err(error) if error.kind() == ErrorKind::Cancelled && control.stop().is_some() => {
                Ok(Self { stopped: control.stop(), ..Self::default() })
            }
            result => result,
        }
    }

    fn hold_json<'a>(&self, hold: &'a Hold) -> HoldJson<'a> {
        let own = self.solutions.iter().filter(|solution| solution.label == hold.label);
        HoldJson {
            label: &hold.label,
            length: hold.length,
            unreachable: hold.unreachable.as_deref(),
            solutions: own.map(Solution::to_string).collect(),
        }
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stopped = self.stopped.map(|stop| stop.to_string());
        let steps = self.solutions.iter().chain(&self.unfinished).map(|solution| &solution.steps[..]);
        let json = OutcomeJson {
            length: self.length,
            solutions: self.solutions.iter().map(Solution::to_string).collect(),
            lengths: self.solutions.iter().map(|solution| solution.length).collect(),
            complete: stopped.is_none(),
            stopped: stopped.as_deref(),
            lower_bound: self.lower_bound,
            unreachable: self.unreachable.as_deref(),
            tips: self.solutions.first().map(Solution::tip_count).filter(|&count| count > 0),
            holds: self.holds.iter().map(|hold| self.hold_json(hold)).collect(),
            steps: if self.is_chain { Some(steps.collect()) } else { None },
            details: &self.solutions,
            tables: &self.tables,
            passed_over: &self.passed_over,
            nodes: self.nodes,
        };
        json.serialize(serializer)
    }
}
