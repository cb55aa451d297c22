//! Moves on packed faces against petermatts/cubik, and the cube's other basic operations.
//!
//! `PUZZLEBASE_PEER_CUBIK` is a command that takes a count of rounds and a file of moves, plays the
//! moves that many times on one cube, and prints the nanoseconds a move and then the six packed faces.
//! It should call the moves of [`WRITTEN_OUT`] by name.

mod common;

use std::{fs, hint::black_box, time::Instant};

use puzzlebase::cube::{Cube, Faces, Move, Sequence, Turn};
use xxhash_rust::xxh3::xxh3_64;

const MOVES_TIMED: usize = 5_000_000;
const WRITTEN_OUT: &str = "U R F2 D' L B2 r M x z2";

fn random<T: Copy>(choices: &[T], count: usize) -> Vec<T> {
    (0..count as u64).map(|draw| choices[xxh3_64(&draw.to_le_bytes()) as usize % choices.len()]).collect()
}

/// The best of three runs, in nanoseconds for each of `count` operations, and the result.
fn time<T>(count: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let run = |_| {
        let start = Instant::now();
        let result = black_box(work());
        (start.elapsed().as_secs_f64() * 1e9 / count as f64, result)
    };
    (0..3).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a run")
}

/// The peer's best time for a move, when it plays `moves` so many `rounds` and must end on `faces`.
fn time_peer(moves: &Sequence, rounds: usize, faces: Faces) -> Option<f64> {
    let (mut peer, folder) = (common::peer("PUZZLEBASE_PEER_CUBIK")?, common::scratch());
    let file = folder.path().join("moves.txt");
    fs::write(&file, moves.to_string()).expect("the scratch folder is writable");
    peer.arg(rounds.to_string()).arg(file);
    let run = |_| {
        let output = common::run(&mut peer).stdout;
        let (nanoseconds, words) = output.split_once(' ').expect("the peer prints a time and a cube");
        assert_eq!(words.parse::<Faces>().expect("the peer prints a cube"), faces, "the peer ends on another cube");
        nanoseconds.parse::<f64>().expect("the peer prints a time")
    };
    (0..3).map(run).reduce(f64::min)
}

type Play = fn(Faces, &[Move]) -> Faces;

fn compare_moves(title: &str, moves: Sequence, ways: &[(&str, Play)]) {
    let rounds = MOVES_TIMED / moves.len();
    let wanted = (0..rounds).fold(Faces::SOLVED, |faces, _| faces.after(&moves));
    let theirs = time_peer(&moves, rounds, wanted);
    println!("{title}{}", theirs.map(|theirs| format!(": cubik {theirs:.1} ns")).unwrap_or_default());
    for (name, play) in ways {
        let (ours, faces) =
            time(rounds * moves.len(), || (0..rounds).fold(Faces::SOLVED, |faces, _| play(faces, &moves)));
        assert_eq!(faces, wanted);
        let ratio = theirs.map(|theirs| format!(", {:.1} times as fast", theirs / ours)).unwrap_or_default();
        println!("  {name}: {ours:.1} ns{ratio}");
    }
}

/// The moves of [`WRITTEN_OUT`]. Each result is kept, so that the compiler cannot merge them.
fn play_written_out(mut faces: Faces, _: &[Move]) -> Faces {
    macro_rules! play {
        ($($index:literal)*) => {$(
            faces = faces.moved(Move::ALL[$index]);
            _ = faces.words().map(black_box);
        )*};
    }
    play!(0 3 7 11 12 16 21 36 45 52);
    faces
}

fn main() {
    let one_by_one: Play = |faces, moves| moves.iter().fold(faces, |faces, &step| faces.moved(step));
    let ways = [("Faces::after", (|faces, moves| faces.after(moves)) as Play), ("Faces::moved", one_by_one)];
    compare_moves(
        "Ten moves named in the source",
        WRITTEN_OUT.parse().expect("moves"),
        &[("Faces::moved", play_written_out)],
    );
    compare_moves("All 54 moves in a cycle", Move::ALL.into_iter().collect(), &ways);
    compare_moves("The 18 face turns in a cycle", Turn::ALL.into_iter().collect(), &ways);
    compare_moves("All 54 moves at random", random(&Move::ALL, 100_000).into(), &ways);

    let turns = random(&Turn::ALL, 200_000);
    let (nanoseconds, cube) = time(turns.len(), || Cube::SOLVED.after(&turns));
    assert_eq!(Faces::from(cube), Faces::SOLVED.after(&Sequence::from(&turns[..])));
    println!("Cube::after: {nanoseconds:.2} ns");

    let scrambles: Vec<Sequence> = turns.chunks(20).map(Sequence::from).collect();
    let faces: Vec<Faces> = scrambles.iter().map(|scramble| Faces::SOLVED.after(scramble)).collect();
    let (nanoseconds, real) =
        time(faces.len(), || faces.iter().filter_map(|&faces| Cube::try_from(faces).ok()).map(black_box).count());
    assert_eq!(real, faces.len());
    println!("Cube::try_from(faces): {nanoseconds:.1} ns");

    let written: [(_, Vec<String>); 2] = [
        ("20 moves", scrambles.iter().map(Sequence::to_string).collect()),
        ("facelets", faces.iter().map(Faces::to_string).collect()),
    ];
    for (form, texts) in written {
        let (nanoseconds, read) =
            time(texts.len(), || texts.iter().flat_map(|text| text.parse()).collect::<Vec<Faces>>());
        assert_eq!(read, faces);
        println!("Faces::parse, {form}: {nanoseconds:.0} ns");
    }
}
