//! An optimal solver of any permutation puzzle, on the reading-only library: IDA* with any pattern databases.
//!
//! ```sh
//! puzzlebase build cube-corners cube-edges7a cube-edges7b
//! cargo run --release --no-default-features --example solver -- \
//!     "R U2 F' L D B2 R' U F2 D'" cube-corners cube-edges7a cube-edges7b
//! ```

use puzzlebase::{
    Resident, Space,
    catalog::Catalog,
    orbit::{Definition, Permutations, Table, Transformation},
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const LONGEST: usize = 40;

struct Solver {
    puzzle: Definition,
    /// They all have the same moves.
    tables: Vec<Resident<Permutations>>,
    path: Vec<usize>,
}

impl Solver {
    /// Extends the path to a solution of `state`, if there is one. Each move that is left has `room` for a state's children.
    fn search(&mut self, state: &Transformation, room: &mut [Vec<Transformation>]) -> bool {
        let Some((children, deeper)) = room.split_first_mut() else { return self.puzzle.is_solved(state) };
        let first = &self.tables[0];
        let is_new = |&step: &usize| self.path.last().is_none_or(|&last| first.may_follow(step, last));
        let mut steps: Vec<usize> = (0..first.moves().len()).filter(is_new).collect();
        for &step in &steps {
            children[step].set_to_product(state, first.effect(step));
        }
        for table in &self.tables {
            // Locate all before reading any, so that the waits for memory overlap.
            let mut locations = Vec::from_iter(steps.iter().map(|&step| table.locate(&children[step]))).into_iter();
            steps.retain(|_| locations.next().is_some_and(|at| usize::from(table.lower_bound(at)) <= deeper.len()));
        }
        for step in steps {
            self.path.push(step);
            if self.search(&children[step], deeper) {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

/// Solves the state in `arguments[0]` with the tables that the other arguments name.
pub fn solve(catalog: &Catalog, arguments: &[String]) -> Result<String> {
    let [state, first_name, ..] = arguments else { return Err("usage: solver STATE TABLE...".into()) };
    let first: Table = catalog.open(first_name)?;
    let mut tables = Vec::new();
    for name in &arguments[1..] {
        let table: Table = catalog.resolve(name)?.open_checked()?;
        let is_alike = table.recipe().definition() == first.recipe().definition() && table.moves() == first.moves();
        if !is_alike || (0..table.moves().len()).any(|step| table.space().cost(&step) != 1) {
            return Err(format!("{name} must have the puzzle and the moves of {first_name}, each counted as 1").into());
        }
        tables.push(table.resident()?);
    }
    let puzzle = first.recipe().definition().ok_or("this is no permutation puzzle")?.clone();
    let state = first.parse(state)?;
    let mut room = vec![vec![state.clone(); first.moves().len()]; LONGEST];
    let mut solver = Solver { puzzle, tables, path: Vec::new() };
    (0..=LONGEST).find(|&length| solver.search(&state, &mut room[..length])).ok_or("these moves do not solve it")?;
    Ok(first.spell(&solver.path))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    println!("{}", solve(&Catalog::from_env()?, &arguments)?);
    Ok(())
}
