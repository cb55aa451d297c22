//! Reading the layouts given to a command.

use std::cell::OnceCell;

use puzzlebase::{
    Result,
    input::Puzzle,
    klotski::{Case, CommonCode, Form, Groups, Index, Lettered},
};

use crate::{context::Context, records::StateArgs};

/// Reads every form of a layout. The groups are opened only if something needs them.
pub struct Reader<'a> {
    context: &'a Context,
    pub index: Index,
    groups: OnceCell<Groups>,
}

impl<'a> Reader<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self::with_index(context, Index::shared().clone())
    }

    pub fn with_index(context: &'a Context, index: Index) -> Self {
        Self { context, index, groups: OnceCell::new() }
    }

    pub fn with_groups(context: &'a Context, groups: &Groups) -> Self {
        Self { context, index: groups.index().clone(), groups: groups.clone().into() }
    }

    pub fn groups(&self) -> Result<&Groups> {
        if let Some(groups) = self.groups.get() {
            return Ok(groups);
        }
        let groups = self.context.open("klotski-groups")?;
        Ok(self.groups.get_or_init(|| groups))
    }

    pub fn layout(&self, text: &str, form: Option<Form>) -> Result<CommonCode> {
        match self.index.parse(text, form) {
            Err(_) if form.is_none() && text.parse::<Case>().is_ok() => self.groups()?.parse(text, None),
            layout => layout,
        }
    }

    /// Prints `answer` of each state.
    pub fn each(&self, states: &StateArgs, mut answer: impl FnMut(CommonCode) -> Result<String>) -> Result<()> {
        states.each(self.context, Puzzle::Klotski, |state| answer(self.layout(&state.text, state.form)?))
    }

    /// As [`each`](Self::each), with the labels and the goal that the text gives.
    pub fn each_lettered(&self, states: &StateArgs, mut answer: impl FnMut(Lettered) -> Result<String>) -> Result<()> {
        states.each(self.context, Puzzle::Klotski, |state| {
            // `Lettered` reads every form but a case, such as 169-0u-7472, which needs the table of groups.
            let case = |_| self.layout(&state.text, state.form).map(|layout| Lettered::new(layout.board()));
            answer(Lettered::parse(&state.text, state.form).or_else(case)?)
        })
    }
}
