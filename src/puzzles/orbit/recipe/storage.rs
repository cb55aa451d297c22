//! The keys of a recipe that say how its distances are kept. They mean the same for every puzzle.

use crate::{
    Result,
    keys::{Keys, Value},
    space::encoding::Encoding,
};

/// The least distance in a bundle of bounds has four bits.
const MAX_BASE: u8 = 15;
/// A bundle of bounds then covers four million states, as many as a large tile has.
const MAX_FOLD: u8 = 16;

#[derive(Clone, Copy, Default)]
pub(crate) struct Storage {
    pub(crate) base: Option<u8>,
    /// Only beside a base.
    pub(crate) fold: Option<u8>,
    /// `None` leaves the choice to the compiler.
    pub(crate) symmetry: Option<bool>,
}

impl Storage {
    pub(crate) const KEYS: [&str; 3] = ["base", "fold", "symmetry"];

    pub(crate) fn read(keys: &Keys) -> Result<Self> {
        let number = |key: &str, most: u8, remedy: &str| {
            let read = |value: Value| {
                let number = u8::try_from(value.number()?).ok().filter(|&number| number <= most);
                number.ok_or_else(|| value.fault(format!("at most {most}; {remedy}")))
            };
            keys.get(key).map(read).transpose()
        };
        let base = number("base", MAX_BASE, "leave the key out for exact distances")?;
        let fold = number("fold", MAX_FOLD, "for a still smaller table, name fewer pieces")?;
        if let Some(value) = keys.get("fold")
            && base.is_none()
        {
            return Err(value.fault("only a table of bounds can be folded; add a `base`, or leave this key out"));
        }
        Ok(Self { base, fold, symmetry: keys.get("symmetry").map(Value::flag).transpose()? })
    }

    pub(crate) fn text(&self) -> String {
        let values = [
            self.base.map(|base| base.to_string()),
            self.fold.map(|fold| fold.to_string()),
            self.symmetry.map(|symmetry| symmetry.to_string()),
        ];
        Self::KEYS.iter().zip(values).filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
    }

    /// The encoding of a table of bounds.
    pub(crate) fn bounds(&self) -> Option<Encoding> {
        self.base.map(|base| Encoding::Bounds { base, fold: self.fold.unwrap_or(0) })
    }
}
