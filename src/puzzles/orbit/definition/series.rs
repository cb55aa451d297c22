//! The built-in groups that come in every size, as CayleyPy defines them.

use super::{
    generators::{Generator, MAX_POINTS, define},
    model::Definition,
    origin::Origin,
};
use crate::{ErrorKind, Result, orbit::recipe::metric::Powers, text::invalid};

/// How many discs Top Spin's turntable reverses.
const TURNTABLE: usize = 4;

/// A name, and for each point the one whose content it gets.
type Named = (String, Vec<usize>);

struct Series {
    name: &'static str,
    smallest: usize,
    /// For each unit of size.
    points: usize,
    generators: fn(usize) -> Vec<Named>,
}

const SERIES: [Series; 4] = [
    Series { name: "pancake", smallest: 2, points: 1, generators: flips },
    Series { name: "burnt-pancake", smallest: 1, points: 2, generators: burnt_flips },
    Series { name: "topspin", smallest: TURNTABLE, points: 1, generators: |size| shifts_and_flip(size, TURNTABLE) },
    Series { name: "lrx", smallest: 3, points: 1, generators: |size| shifts_and_flip(size, 2) },
];

/// Reverses the first points.
fn flip(size: usize, flipped: usize) -> Vec<usize> {
    (0..flipped).rev().chain(flipped..size).collect()
}

/// `R1` turns two pancakes over.
fn flips(size: usize) -> Vec<Named> {
    (2..=size).map(|flipped| (format!("R{}", flipped - 1), flip(size, flipped))).collect()
}

/// The points are the bottom of each pancake, and then the top of each. `R1` turns one over.
fn burnt_flips(size: usize) -> Vec<Named> {
    let sources = |flipped: usize| {
        let mut sources: Vec<usize> =
            (0..2).flat_map(|side| flip(size, flipped).into_iter().map(move |at| side * size + at)).collect();
        (0..flipped).for_each(|bottom| sources.swap(bottom, size + bottom));
        sources
    };
    (1..=size).map(|flipped| (format!("R{flipped}"), sources(flipped))).collect()
}

fn shifts_and_flip(size: usize, flipped: usize) -> Vec<Named> {
    let shift = |by: usize| (0..size).map(|point| (point + by) % size).collect();
    vec![("L".into(), shift(1)), ("R".into(), shift(size - 1)), ("X".into(), flip(size, flipped))]
}

impl Definition {
    /// The group with a name such as `lrx-13`. `None` if that is of no series, and an error if the series has no such size.
    pub(crate) fn of_series(name: &str) -> Option<Result<Self>> {
        let (stem, size) = name.rsplit_once('-')?;
        // CayleyPy writes `top_spin` and `burnt_pancake`.
        let letters = |text: &str| text.replace(['-', '_'], "");
        let series = SERIES.iter().find(|series| letters(series.name) == letters(stem))?;
        if size != "n" && !size.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let sizes = series.smallest..=MAX_POINTS / series.points;
        let Some(size) = size.parse().ok().filter(|size| sizes.contains(size)) else {
            let Series { name, smallest, .. } = series;
            return Some(Err(invalid(format!(
                "give {name} a size from {smallest} to {}, as in {name}-9",
                sizes.end()
            ))));
        };
        let generators = (series.generators)(size).into_iter();
        let generators = generators.map(|(own, sources)| Generator { place: name, name: own, sources }).collect();
        let labels = Vec::from_iter(0..(size * series.points) as u16);
        let content = define(Origin::new(name, ErrorKind::InvalidRecipe), &labels, generators, Powers::LeftOut);
        Some(content.map(|content| Self::of(content, None)))
    }
}
