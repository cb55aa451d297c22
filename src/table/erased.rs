//! A table with its type erased. This is the one place that does so.

use std::{
    any::Any,
    ops::{Range, RangeInclusive},
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

#[cfg(not(feature = "build"))]
use super::notation::Notation as Erasable;
#[cfg(feature = "build")]
use super::rows::{Packing as Erasable, Rows};
use super::{
    answer::{Answer, Question},
    notation::Notation,
    open::Table,
    request::{Drawn, Sample},
    state::State,
};
use crate::{
    Error, ErrorKind, Result,
    space::{distance::Distance, states::Space},
    sys::npm,
    text::{check_lengths, invalid},
};

pub(crate) type Stream<'a, T> = Box<dyn Iterator<Item = Result<T>> + Send + 'a>;

/// What a family makes of a file.
#[derive(Clone)]
pub(crate) struct Opened {
    typed: Arc<dyn Typed>,
    /// `None` for a table that holds no distances, or whose states have no text.
    pub(crate) queries: Option<Arc<dyn Queries>>,
    #[cfg(feature = "build")]
    pub(crate) rows: Option<Arc<dyn Rows>>,
}

/// A table as the type that its family gives it.
pub(crate) trait Typed: Any + Send + Sync {
    fn verify_deep(&self) -> Result<()>;
}

// A table is only ever read, so a panic in the code of a custom space leaves nothing half done.
impl RefUnwindSafe for Opened {}
impl UnwindSafe for Opened {}

impl Opened {
    /// A table that can only be verified, and taken as its own type.
    pub(crate) fn without_text(typed: impl Typed) -> Self {
        Self {
            typed: Arc::new(typed),
            queries: None,
            #[cfg(feature = "build")]
            rows: None,
        }
    }

    /// `typed` is `table`, or wraps it.
    pub(crate) fn new<S: Erasable>(typed: impl Typed, table: Table<S>) -> Self {
        let table = Arc::new(table);
        Self {
            typed: Arc::new(typed),
            #[cfg(feature = "build")]
            rows: if npm::IS_PACKAGE { None } else { Some(table.clone()) },
            queries: Some(table),
        }
    }

    pub(crate) fn verify_deep(&self) -> Result<()> {
        self.typed.verify_deep()
    }

    pub(crate) fn downcast<T: Any>(&self) -> Option<&T> {
        let typed: &dyn Any = &*self.typed;
        typed.downcast_ref()
    }
}

impl<S: Space> Typed for Table<S> {
    fn verify_deep(&self) -> Result<()> {
        npm::left_out()?;
        Table::verify_deep(self)
    }
}

/// The methods of [`AnyTable`](crate::catalog::AnyTable), which documents them.
pub(crate) trait Queries: Send + Sync {
    fn moves(&self) -> &[String];
    fn check_form(&self, form: &str) -> Result<()>;
    fn parse(&self, text: &str, form: Option<&str>) -> Result<State>;
    fn write(&self, state: &State) -> Result<String>;
    fn lookup(&self, state: &State) -> Result<Distance>;
    fn lookup_many(&self, states: &[State], distances: &mut [Distance]) -> Result<()>;
    fn answer(&self, state: &State, question: Question) -> Result<Answer>;
    fn scramble(&self, state: &State) -> Result<Option<(State, String)>>;
    fn sample(&self, request: &Sample) -> Result<Stream<'_, Drawn<State>>>;
    fn state_numbers(&self) -> u64;
    fn states(&self, numbers: Range<u64>, depths: RangeInclusive<u16>) -> Stream<'_, (State, Distance)>;
    fn states_at(&self, depths: RangeInclusive<u32>) -> Result<Stream<'_, (State, Distance)>>;
}

#[expect(private_bounds, reason = "so are its methods")]
impl<S: Notation> Table<S> {
    /// The position in an erased state, if that is one of this table's puzzle.
    fn position_in<'a>(&self, state: &'a State) -> Result<&'a S::Position> {
        match state.downcast() {
            Some(position) if self.space().check(self.space().state(position)).is_ok() => Ok(position),
            _ => Err(invalid(format!("this is a state of another puzzle than that of {}", self.info().name()))),
        }
    }

    pub(super) fn state_in<'a>(&self, state: &'a State) -> Result<&'a S::State> {
        self.position_in(state).map(|position| self.space().state(position))
    }

    fn erase(&self, state: S::State) -> State {
        State::new(self.space().position(state, false))
    }

    fn erase_all<'a>(
        &'a self,
        found: impl Iterator<Item = Result<(S::State, Distance)>> + Send + 'a,
    ) -> Stream<'a, (State, Distance)> {
        Box::new(found.map(|found| found.map(|(state, distance)| (self.erase(state), distance))))
    }

    fn move_name(&self, step: &S::Move) -> &str {
        &self.space().move_names()[self.space().move_number(step)]
    }

    /// Moves as text.
    pub(crate) fn spelled(&self, path: &[S::Move]) -> String {
        path.iter().map(|step| self.move_name(step)).collect::<Vec<_>>().join(" ")
    }

    /// The answer for a state as it is held.
    fn answer_as_held(&self, state: &S::State, distance: Distance, question: Question) -> Result<Answer> {
        let mut answer = Answer { distance, rotation: None, best: None, solutions: None, tips: 0 };
        if question.best {
            let mut names = Vec::new();
            for step in self.best_moves(state)? {
                // `U2` may be a move of its own and a power of `U` as well.
                let name = self.move_name(&step).to_owned();
                if !names.contains(&name) {
                    names.push(name);
                }
            }
            answer.best = Some(names);
        }
        if let Some(limit) = question.solutions {
            answer.solutions = Some(self.solutions(state, limit)?.iter().map(|path| self.spelled(path)).collect());
        }
        Ok(answer)
    }
}

impl<S: Notation> Queries for Table<S> {
    fn moves(&self) -> &[String] {
        self.space().move_names()
    }

    fn check_form(&self, form: &str) -> Result<()> {
        self.space().check_form(form)
    }

    fn parse(&self, text: &str, form: Option<&str>) -> Result<State> {
        self.space().parse(text, form).map(State::new)
    }

    fn write(&self, state: &State) -> Result<String> {
        Ok(self.space().write(self.state_in(state)?))
    }

    fn lookup(&self, state: &State) -> Result<Distance> {
        self.distance(self.state_in(state)?)
    }

    fn lookup_many(&self, states: &[State], distances: &mut [Distance]) -> Result<()> {
        check_lengths(states.len(), distances.len())?;
        self.stored().read_many(distances, |first, locations| {
            for (state, location) in states[first..].iter().zip(locations) {
                *location = self.locate(self.state_in(state)?);
            }
            Ok(())
        })
    }

    fn answer(&self, state: &State, question: Question) -> Result<Answer> {
        let position = self.position_in(state)?;
        // Moves take a search anyway, and that settles what the table only bounds.
        let wants_moves = question.best || question.solutions.is_some();
        let measure = |state| if wants_moves { self.resolve(state) } else { self.distance(state) };
        let holds;
        let mut answer = if question.neutral {
            holds = self.space().in_every_hold(position)?;
            let distances = holds.iter().map(|(_, state)| measure(state)).collect::<Result<Vec<_>>>()?;
            // On a tie a bound wins, since it may hide a nearer state; then the simplest rotation.
            let nearest = holds.iter().zip(distances).min_by_key(|((rotation, _), distance)| {
                (distance.to_number(), distance.is_exact(), rotation.split_whitespace().count())
            });
            let ((rotation, state), distance) = nearest.expect("a puzzle is held somehow");
            Answer { rotation: Some(rotation.clone()), ..self.answer_as_held(state, distance, question)? }
        } else {
            let state = self.space().state(position);
            self.answer_as_held(state, measure(state)?, question)?
        };
        self.space().complete(position, &mut answer)?;
        Ok(answer)
    }

    fn scramble(&self, state: &State) -> Result<Option<(State, String)>> {
        let state = self.state_in(state)?;
        let Some(group) = self.space().group() else {
            let message =
                format!("{} is not a table of a permutation puzzle, so it has no scrambles", self.info().name());
            return Err(Error::new(ErrorKind::WrongTable, message));
        };
        let Some(solution) = self.solution(state)? else { return Ok(None) };
        let (made, scramble) = group.retrace(state, &solution);
        Ok(Some((State::new(self.space().position(made, true)), scramble)))
    }

    fn sample(&self, request: &Sample) -> Result<Stream<'_, Drawn<State>>> {
        let erase = |Drawn { state, distance, rotation, colour }| Drawn {
            state: self.erase(state),
            distance,
            rotation,
            colour,
        };
        Ok(Box::new(Table::sample(self, request)?.map(move |drawn| drawn.map(erase))))
    }

    fn state_numbers(&self) -> u64 {
        Table::state_numbers(self)
    }

    fn states(&self, numbers: Range<u64>, depths: RangeInclusive<u16>) -> Stream<'_, (State, Distance)> {
        self.erase_all(Table::states(self, numbers, depths))
    }

    fn states_at(&self, depths: RangeInclusive<u32>) -> Result<Stream<'_, (State, Distance)>> {
        npm::left_out()?;
        Ok(self.erase_all(Table::states_at(self, depths)?))
    }
}
