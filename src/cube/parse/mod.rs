//! Cubes as people write them.

mod notation;
mod numbers;
mod source;
mod stickers;

use super::{Cube, Faces, Move, Sequence, Turn};
use crate::{Error, Result, text};
use source::Source;
use std::{fmt, str::FromStr};

/// A way of writing a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// The moves that make it from a solved cube, as [`Sequence`] reads them.
    Moves,
    /// 54 face letters or colour letters, face by face in the order U R F D L B.
    Facelets,
    /// 54 letters, row by row across the net: U above L F R B, and D below.
    Net,
    /// The six words of [`Faces`], in decimal or hexadecimal.
    Faces,
    /// Michael Reid's notation: 12 edges and 8 corners.
    Reid,
    /// The 54 sticker numbers of DeepCubeA.
    DeepCubeA,
}

impl Form {
    const NAMES: [(&str, Self); 6] = [
        ("moves", Self::Moves),
        ("facelets", Self::Facelets),
        ("net", Self::Net),
        ("faces", Self::Faces),
        ("reid", Self::Reid),
        ("deepcubea", Self::DeepCubeA),
    ];

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, form)| form)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].0)
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name).ok_or_else(|| {
            let known = Self::NAMES.map(|(name, _)| name).join(", ");
            text::invalid(format!("`{}` is not a form of a cube; the forms are {known}", text::printable(name)))
        })
    }
}

impl Faces {
    /// Reads a real cube in `form`, or in whichever form the text has.
    ///
    /// Moves, face letters and packed faces keep the centres where they put them. Colour letters are
    /// named by their centres. Text that makes two different cubes is refused with both readings.
    ///
    /// ```
    /// use puzzlebase::cube::{Faces, Form};
    ///
    /// let faces = Faces::parse("[R, U]2 // twice", None)?;
    /// assert_eq!(Faces::parse(&faces.net(), Some(Form::Net))?, faces);
    /// assert!(Faces::parse("R Q", None).unwrap_err().to_string().starts_with("column 3"));
    /// # Ok::<(), puzzlebase::Error>(())
    /// ```
    pub fn parse(text: &str, form: Option<Form>) -> Result<Self> {
        let source = Source::new(text)?;
        match form.or(source.label) {
            Some(Form::Moves) => from_moves(&source),
            Some(form @ (Form::Facelets | Form::Net)) => stickers::read(&source, Some(form)),
            Some(Form::Reid) => stickers::read_reid(&source),
            Some(form @ (Form::Faces | Form::DeepCubeA)) => numbers::read(&source, Some(form)),
            None => guess(&source),
        }
    }
}

fn from_moves(source: &Source) -> Result<Faces> {
    Ok(Faces::SOLVED.after(&notation::read(source)?))
}

fn guess(source: &Source) -> Result<Faces> {
    use stickers::Likeness;
    if numbers::is_numbers(source) {
        return numbers::read(source, None);
    }
    match stickers::likeness(source) {
        Likeness::Reid => stickers::read_reid(source),
        Likeness::Stickers => stickers::read(source, None),
        Likeness::Doubtful => from_moves(source).or_else(|_| stickers::read(source, None)),
        Likeness::None => from_moves(source),
    }
}

/// The one cube that the `readings` of a text make, each given with how it was read. Where none is a
/// cube, the error is that of the first.
fn only_reading(readings: impl IntoIterator<Item = (&'static str, Result<Faces>)>) -> Result<Faces> {
    let (mut found, mut first_error) = (None, None);
    for (how, reading) in readings {
        match (reading, found) {
            (Err(error), _) => first_error = first_error.or(Some(error)),
            (Ok(faces), None) => found = Some((how, faces)),
            (Ok(faces), Some((other_how, other))) if faces != other => {
                return Err(text::invalid(format!(
                    "this is ambiguous, since both readings are real cubes: {other} {other_how}, and {faces} {how}; \
                     name the form"
                )));
            }
            _ => {}
        }
    }
    found.map(|(_, faces)| faces).ok_or_else(|| first_error.expect("there is at least one reading"))
}

impl Cube {
    /// Reads a cube as [`Faces::parse`] does, and takes it as it is then held: the centres name the colours.
    pub fn parse(text: &str, form: Option<Form>) -> Result<Self> {
        Faces::parse(text, form)?.try_into()
    }
}

impl FromStr for Faces {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl FromStr for Cube {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl FromStr for Sequence {
    type Err = Error;

    /// Reads WCA and SiGN notation, with repeats, commutators, conjugates and comments.
    fn from_str(text: &str) -> Result<Self> {
        notation::read(&Source::new(text)?)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse::<Sequence>()?[..] {
            [step] => Ok(step),
            _ => Err(text::invalid(format!("`{}` is not one move, such as R, M2 or x'", text::printable(text)))),
        }
    }
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let step: Move = text.parse()?;
        step.turn().ok_or_else(|| text::invalid(format!("{step} is not a turn of one face, such as R, U2 or F'")))
    }
}
