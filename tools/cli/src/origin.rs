//! Which record a result or an error is for.

use puzzlebase::{Error, Result, input::Record};
use serde_json::Value;

use crate::{context::Context, remedy::explain};

/// Where a state was given. Everything counts from 1.
#[derive(Clone, Copy)]
pub enum Origin {
    Argument(u64),
    File { record: u64, line: u64 },
}

impl From<&Record> for Origin {
    fn from(record: &Record) -> Self {
        Self::File { record: record.number(), line: record.line() }
    }
}

impl Origin {
    /// Such as `record 3, line 7`. An argument needs no name, since none is ever left out.
    pub fn name(self) -> Option<String> {
        if let Self::File { record, line } = self { Some(format!("record {record}, line {line}")) } else { None }
    }

    /// `result`, which is a JSON object or text for people, with the record that it is for.
    pub fn label(self, context: &Context, result: String) -> String {
        let Self::File { record, line } = self else { return result };
        if context.out.is_json()
            && let Some(members) = result.strip_prefix('{')
        {
            return format!(r#"{{"record":{record},"line":{line},{members}"#);
        }
        let name = self.name().unwrap_or_default();
        let text = result.trim_start_matches('\n');
        let gap = &result[..result.len() - text.len()];
        if text.contains('\n') { format!("{gap}// {name}\n{text}") } else { format!("{result}  // {name}") }
    }

    /// Prints the error that stands for this record's result, and makes the exit status 1.
    pub fn report(self, context: &Context, error: Error) -> Result<()> {
        if !context.out.is_json() {
            context.complain(match self {
                Self::File { line, .. } => error.prefixed(format_args!("the record on line {line}")),
                Self::Argument(_) => error,
            });
            return Ok(());
        }
        context.fail();
        let error = Value::from(explain(&error));
        match self {
            Self::File { .. } => context.out.line(self.label(context, format!(r#"{{"error":{error}}}"#))),
            Self::Argument(line) => context.out.line(format_args!(r#"{{"line":{line},"error":{error}}}"#)),
        }
    }
}
