//! Real tables with forged content under valid checksums. Any answer or error will do; a panic or
//! a hang will not. `PUZZLEBASE_FORGERIES=20` tries twenty times as many.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use puzzlebase::{
    Result,
    catalog::{AnyTable, Catalog, Sample, TableFile},
    cube::{self, Cube, Distance},
    klotski::{self, CommonCode, Index},
    orbit,
    solve::{Optimal, Options, TwoPhase},
};

use crate::common::{
    dice::Dice,
    format::{self, Content},
    read,
    tables::{cube_table, shared_file},
};

/// Far beyond what any of this takes on a slow and busy machine.
const HANG: Duration = Duration::from_secs(120);

impl Dice {
    fn spoil(&mut self, bytes: &mut [u8], way: usize) {
        let len = bytes.len();
        match way {
            _ if len == 0 => {}
            1 => bytes.fill(0xff),
            0 => bytes.chunks_mut(4099).for_each({
                let noise: Vec<u8> = (0..4099).map(|_| self.below(256) as u8).collect();
                move |chunk| chunk.copy_from_slice(&noise[..chunk.len()])
            }),
            2 => bytes.fill(0),
            3 => bytes.fill([0x01, 0x11, 0x55, 0xee][self.below(4)]),
            4 => bytes.rotate_left(4 * self.below((len / 4).max(1))),
            5 => bytes[self.below(len)] = [0, 1, 2, 0x7f, 0x80, 0xff][self.below(6)],
            _ => (0..=self.below(len.min(500))).for_each(|_| bytes[self.below(len)] ^= 1 << self.below(8)),
        }
    }
}

/// Forgery number `seed`. The first ones spoil each section in each way.
fn forge(sound: &Content, seed: usize) -> Content {
    let (mut content, mut dice, sections) = (sound.clone(), Dice(seed as u64), sound.sections.len());
    if seed < 7 * sections {
        dice.spoil(&mut content.sections[seed % sections], seed / sections);
        return content;
    }
    let (section, way) = (dice.below(sections), dice.below(7));
    match seed % 8 {
        0 => content.histogram = vec![[0, 1, u64::MAX][dice.below(3)]; [0, 3, 9, 70_000][dice.below(4)]],
        1 => content.sections[section].truncate(dice.below(sound.sections[section].len().max(1))),
        2 => {
            let presets = puzzlebase::catalog::presets();
            content.recipe =
                Catalog::new("").resolve(&presets[dice.below(presets.len())]).unwrap().recipe().to_string();
        }
        3..=5 if !content.parameters.is_empty() => dice.spoil(&mut content.parameters, 5),
        _ => {
            dice.spoil(&mut content.sections[section], way);
            let other = dice.below(sections);
            dice.spoil(&mut content.sections[other], 6);
        }
    }
    content
}

/// Runs `exercise` on the sound table, where it must succeed, and then on `count` forgeries.
fn survives(table: &str, count: usize, exercise: impl Fn(AnyTable) -> Vec<Result<()>> + Send + 'static) {
    let times = std::env::var("PUZZLEBASE_FORGERIES").map_or(1, |times| times.parse().unwrap());
    let sound = read(shared_file(table).as_bytes()).0;
    let open = |content: &Content| TableFile::from_bytes(&format::write(content)).unwrap().try_into();
    let (started, starts) = mpsc::channel();
    thread::spawn(move || {
        exercise(open(&sound).unwrap()).into_iter().for_each(Result::unwrap);
        let mut opened = 0;
        for seed in 0..count * times {
            started.send(Some(seed)).unwrap();
            opened += usize::from(open(&forge(&sound, seed)).map(&exercise).is_ok());
        }
        assert!(opened > 0, "no forgery got past `open`");
        started.send(None).unwrap();
    });
    let mut last = None;
    loop {
        match starts.recv_timeout(HANG) {
            Ok(None) => return,
            Ok(seed) => last = seed,
            Err(RecvTimeoutError::Timeout) => panic!("{table}: forgery {last:?} hangs"),
            Err(RecvTimeoutError::Disconnected) => panic!("{table}: forgery {last:?} panics"),
        }
    }
}

fn use_cube_table(table: AnyTable) -> Vec<Result<()>> {
    let Some(table) = table.downcast::<cube::Table>() else { return Vec::new() };
    let cubes = ["", "U", "R U'", "R2 F U' B", "R U R' U' F2 D L' B2 U R2 F' D2 L B"]
        .map(|moves| moves.parse::<Cube>().unwrap());
    let mut outcomes = vec![table.lookup_many(&cubes, &mut [Distance::Unsolvable; 5]), table.verify_deep()];
    outcomes.push(table.resident().map(|resident| cubes.iter().for_each(|cube| _ = resident.lookup(cube))));
    // A search gives up only after millions of lookups, so each kind stops at its first error.
    outcomes.push(
        cubes.iter().try_for_each(|cube| table.best_moves(cube).and_then(|_| table.solutions(cube, 3)).map(drop)),
    );
    let draw =
        |depth| table.sample(&Sample::new(2).depths(depth..=depth).seed(1))?.try_for_each(|drawn| drawn.map(drop));
    outcomes.push([0, 2].into_iter().try_for_each(draw));
    outcomes.push(table.states(0..2000, ..).try_for_each(|state| state.map(drop)));
    if let Ok(solver) = Optimal::new(std::slice::from_ref(table), table.recipe().metric()) {
        outcomes.extend(cubes[..4].iter().map(|cube| solver.search(cube, &Options::new().max_depth(4)).map(drop)));
    }
    outcomes
}

#[test]
fn forged_cube_tables() {
    for recipe in [
        "solved = ['DF', 'DBL']",
        "solved = ['DF', 'DB']\nmetric = 'qtm'\nsymmetry = false",
        "oriented = ['corners']",
        "placed = ['URF', 'UBR']\nsolved = ['UF']\nmoves = ['R', 'U']",
    ] {
        survives(&format!("puzzle = 'cube'\n{recipe}"), 60, use_cube_table);
    }
}

#[test]
fn a_forged_table_of_bounds() {
    survives("puzzle = 'cube'\nsolved = ['DF', 'DBL']\nbase = 1", 20, use_cube_table);
}

#[test]
fn a_forged_table_in_the_two_phase_solver() {
    survives("cube-phase2-corners", 8, |forged| {
        let Some(forged) = forged.downcast::<cube::Table>() else { return Vec::new() };
        let open = |name: &str| Ok(if name == forged.info().name() { forged.clone() } else { cube_table(name) });
        let cube = "R U R' U' F2 D L' B2 U R2 F' D2 L B".parse().unwrap();
        vec![TwoPhase::open(open).and_then(|solver| solver.solve(&cube)).map(drop)]
    });
}

/// The numbers in the layout of a table of stickers, and in that of a chained one, each in turn.
#[test]
fn forged_glue_and_chains() {
    let stickers = "Set A 14 1\nSolved\nA\n1 2 1 3 1 4 2 3 2 4 3 4 5 6\nEnd\n\
        Move X\nA\n3 4 5 6 7 8 9 10 11 12 13 14 2 1\nEnd\nMove Y\nA\n3 4 1 2 5 6 7 8 9 10 11 12 13 14\nEnd";
    for (recipe, key) in [(&*format!("puzzle = '''{stickers}'''"), "glued"), ("skewb", "chain")] {
        let sound = read(shared_file(recipe).as_bytes()).0;
        let text = String::from_utf8(sound.parameters.clone()).unwrap();
        let start = text.find(&format!("\"{key}\":")).unwrap();
        let mut dice = Dice(1);
        for (place, _) in text.match_indices(char::is_numeric).filter(|&(place, _)| place > start).take(150) {
            let mut forged = sound.clone();
            forged.parameters[place] = b'0' + dice.below(10) as u8;
            let Ok(table) = orbit::Table::try_from(TableFile::from_bytes(&format::write(&forged)).unwrap()) else {
                continue;
            };
            for (state, _) in table.states(0..50, ..).flatten() {
                let _ = table.write(&state).and(table.best_moves(&state));
            }
        }
    }
}

fn layouts() -> Vec<CommonCode> {
    Index::shared().layouts(..).step_by(1_000_003).chain([CommonCode::CLASSIC]).collect()
}

#[test]
fn forged_klotski_index() {
    let layouts = layouts();
    survives("klotski-index", 35, move |table| {
        let Some(index) = table.downcast::<Index>() else { return Vec::new() };
        for &layout in &layouts {
            let rank = index.rank(layout);
            let found = index.unrank(rank);
            let nearby = index.layouts(u32::from(rank)..).take(100);
            nearby.chain([found]).for_each(|layout| _ = layout.board().to_string());
        }
        vec![index.verify_deep()]
    });
}

#[test]
fn forged_klotski_distances() {
    let layouts = layouts();
    // One goal layout: quick to build, since only its own group is searched.
    survives("puzzle = 'klotski'\ngoal_layouts = ['classic']", 8, move |table| {
        let Some(table) = table.downcast::<klotski::Distances>() else { return Vec::new() };
        let mut outcomes = vec![table.lookup_many(&layouts, &mut vec![Distance::Unsolvable; layouts.len()])];
        outcomes.extend(
            layouts
                .iter()
                .flat_map(|&layout| [table.best_moves(&layout.board()).map(drop), table.solve(layout).map(drop)]),
        );
        outcomes.extend([1, 40].map(|depth| {
            table.sample(&Sample::new(3).depths(depth..=depth).seed(1))?.try_for_each(|drawn| drawn.map(drop))
        }));
        outcomes
    });
}

#[test]
fn forged_klotski_groups() {
    let layouts = layouts();
    survives("klotski-groups", 5, move |table| {
        let Some(table) = table.downcast::<klotski::Groups>() else { return Vec::new() };
        let visit = |&layout| {
            let case: klotski::Case = table.lookup(layout)?;
            table
                .members(case.group(), ..100)
                .and(table.layout(case))
                .and(table.connected(layout, layouts[0]))
                .map(drop)
        };
        layouts.iter().map(visit).chain([table.lookup_many(&layouts).map(drop), table.groups().map(drop)]).collect()
    });
}
