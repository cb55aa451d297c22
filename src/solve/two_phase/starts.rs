//! The cubes whose solutions each give a solution of one cube.
//!
//! A cube has six *views*: itself and its inverse, each on three axes. *Premoves* make more of them: turns that are set aside to end the
//! solution, and so are made before the scramble. Each start has first phases of its own, and the more short ones there are, the sooner
//! one has a short second phase.

use std::sync::LazyLock;

use super::paths::followers;
use crate::{
    bit_sets,
    cube::{Cube, Face, Rotation, Turn},
    solve::turns::{self, EVERY_TURN, TurnSet},
};

pub(super) const MOST_PREMOVES: u8 = 3;

/// Some turns that end a solution, and the cube that they make.
struct Premoves {
    turns: Vec<Turn>,
    effect: Cube,
}

/// For each count, the sequences that begin with a clockwise turn which phase 2 lacks. One that began with a turn of phase 2 would be part
/// of that phase. One that began anticlockwise would differ by a half turn, which changes no first phase: see [`Start::twin`].
static PREMOVES: LazyLock<Vec<Vec<Premoves>>> = LazyLock::new(|| {
    let openers = turns::set_of(|turn| turn.quarters() == 1 && !matches!(turn.face(), Face::U | Face::D));
    let longer = |shorter: &Vec<Premoves>| {
        let mut longer = Vec::new();
        for Premoves { turns, effect } in shorter {
            for next in bit_sets::members(turns.last().map_or(openers, |&last| followers(last)).into()) {
                let next = Turn::ALL[next];
                longer.push(Premoves { turns: [turns, &[next][..]].concat(), effect: effect.turned(next) });
            }
        }
        longer
    };
    let mut all = vec![vec![Premoves { turns: Vec::new(), effect: Cube::SOLVED }]];
    for count in 0..MOST_PREMOVES {
        all.push(longer(&all[usize::from(count)]));
    }
    all
});

#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) cube: Cube,
    is_inverse: bool,
    rotation: Rotation,
    /// One of each set of turns that the cube's symmetries exchange.
    openings: TurnSet,
}

impl View {
    /// Without repeats, and the cube itself first.
    pub(super) fn all_of(cube: &Cube) -> Vec<Self> {
        let keeps_phases = |&rotation: &Rotation| matches!(Face::U.rotated(rotation), Face::U | Face::D);
        let mut views = Vec::<Self>::new();
        for (is_inverse, cube) in [(false, *cube), (true, cube.inverse())] {
            for rotation in turns::axes() {
                let cube = cube.rotated(rotation);
                if views.iter().all(|known| known.cube != cube) {
                    let openings = turns::openings(&cube, Rotation::ALL.into_iter().filter(keeps_phases));
                    views.push(Self { cube, is_inverse, rotation, openings });
                }
            }
        }
        views
    }
}

/// Each of some views after each sequence of so many premoves.
pub(super) struct Starts<'a> {
    views: &'a [View],
    premoves: &'static [Premoves],
    pub(super) cubes: Vec<Cube>,
    /// For each cube, the turns that its first phase may begin with.
    pub(super) firsts: Vec<TurnSet>,
}

impl<'a> Starts<'a> {
    pub(super) fn new(views: &'a [View], premove_count: u8) -> Self {
        let premoves = &PREMOVES[usize::from(premove_count)][..];
        let pairs = || views.iter().flat_map(|view| premoves.iter().map(move |premoves| (view, premoves)));
        let mut cubes = vec![Cube::SOLVED; views.len() * premoves.len()];
        Cube::multiply_many(pairs().map(|(view, premoves)| (&premoves.effect, &view.cube)), &mut cubes);
        let firsts = pairs().map(|(view, premoves)| match premoves.turns.first() {
            None => view.openings,
            Some(opener) if view.openings >> opener.index() & 1 == 1 => EVERY_TURN,
            Some(_) => 0,
        });
        Self { views, premoves, cubes, firsts: firsts.collect() }
    }

    pub(super) fn get(&self, place: usize) -> Start<'a> {
        let premoves = &self.premoves[place % self.premoves.len()].turns;
        Start { view: &self.views[place / self.premoves.len()], premoves, is_twin: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    view: &'a View,
    premoves: &'static [Turn],
    is_twin: bool,
}

impl Start<'_> {
    /// The start whose first premove goes the other way, and what it has become where this one has become `cube`.
    pub(super) fn twin(self, cube: &Cube) -> Option<(Self, Cube)> {
        let half_turn = Turn::new(self.premoves.first()?.face(), 2)?;
        Some((Self { is_twin: true, ..self }, Cube::from(half_turn) * *cube))
    }

    /// The solution of the cube itself that these two phases make.
    pub(super) fn solution(self, first: &[Turn], second: &[Turn]) -> Vec<Turn> {
        let mut path = [first, second, self.premoves].concat();
        if self.is_twin {
            path[first.len() + second.len()] = self.premoves[0].inverse();
        }
        let back = self.view.rotation.inverse();
        path.iter_mut().for_each(|turn| *turn = turn.rotated(back));
        turns::tidied(&if self.view.is_inverse { turns::inverse(&path).collect() } else { path })
    }
}
