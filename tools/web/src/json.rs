//! Arguments, from the JSON that JavaScript makes of them.

use std::{borrow::Cow, ops::RangeInclusive, time::Duration};

use puzzlebase::Result;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::errors::invalid;

/// An argument that is text, or data that the library reads as text.
#[derive(serde::Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub struct Given(Box<RawValue>);

impl TryFrom<Box<RawValue>> for Given {
    type Error = &'static str;

    /// Refuses a number, whose digits might be read as another kind of code, and a promise, which arrives as `{}` and
    /// might be read as no moves.
    fn try_from(json: Box<RawValue>) -> Result<Self, Self::Error> {
        let is_readable = json.get().starts_with(['"', '[', '{']) && json.get() != "{}";
        if !is_readable {
            return Err("give text, an array or a plain object with its keys; await a promise first");
        }
        Ok(Self(json))
    }
}

impl Given {
    pub fn text(&self) -> Cow<'_, str> {
        serde_json::from_str(self.0.get()).map_or(Cow::Borrowed(self.0.get()), Cow::Owned)
    }
}

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "give a whole number, or the least and the most in an array")]
pub enum Depths {
    One(u32),
    Range([u32; 2]),
}

impl Depths {
    pub fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::One(depth) => depth..=depth,
            Self::Range([least, most]) => least..=most,
        }
    }
}

/// The error names the option at fault, and no place in the JSON, which the caller never saw.
pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let path = error.path().to_string();
        let text = error.inner().to_string();
        let place =
            path.split_once("].").map_or("the arguments".into(), |(_, option)| format!("the option `{option}`"));
        invalid(format!("{place}: {}", text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause)))
    })
}

pub fn time_limit(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| invalid(format!("{seconds} is not a time limit in seconds")))
}

/// Builders take an option only if it was given.
pub trait With: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }

    fn try_with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Result<Self>) -> Result<Self> {
        match value {
            Some(value) => set(self, value),
            None => Ok(self),
        }
    }
}

impl<B> With for B {}
