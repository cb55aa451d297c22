//! A state space of your own: the Towers of Hanoi on four pegs.
//!
//! ```sh
//! cargo run --release --example hanoi -- 12
//! ```

use puzzlebase::{Space, catalog::Catalog};

const PEGS: usize = 4;
/// A state has two bits for each disc.
const MOST_DISCS: u32 = 31;

/// All discs are to go to peg 0. A state is the peg of each disc, as digits in base 4 with the smallest disc lowest.
pub struct Hanoi {
    /// How many there are.
    pub discs: u32,
}

impl Space for Hanoi {
    type State = u64;
    /// From one peg to another.
    type Move = (usize, usize);

    fn identity(&self) -> String {
        format!("Towers of Hanoi, {} discs on {PEGS} pegs", self.discs)
    }

    fn len(&self) -> u64 {
        1 << (2 * self.discs)
    }

    fn rank(&self, &state: &u64) -> Option<u64> {
        Some(state)
    }

    fn unrank(&self, rank: u64) -> Option<u64> {
        Some(rank)
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state == 0
    }

    fn successors(&self, &state: &u64, mut visit: impl FnMut(Self::Move, u64)) {
        // For each peg, the place in the state of its smallest disc's digit; 64 if it is empty.
        let low_bits = 0x5555_5555_5555_5555 & (self.len() - 1);
        let tops: [u32; PEGS] = std::array::from_fn(|peg| {
            let differences = state ^ (low_bits * peg as u64);
            (!(differences | differences >> 1) & low_bits).trailing_zeros()
        });
        for one in 0..PEGS {
            for other in 0..one {
                // Between two pegs, only the smaller of their top discs can move.
                let top = tops[one].min(tops[other]);
                if top < u64::BITS {
                    let step = if top == tops[one] { (one, other) } else { (other, one) };
                    visit(step, state ^ ((one ^ other) as u64) << top);
                }
            }
        }
    }

    /// Every move can be undone.
    fn predecessors(&self, state: &u64, visit: impl FnMut(Self::Move, u64)) {
        self.successors(state, visit);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let discs =
        std::env::args().nth(1).and_then(|discs| discs.parse().ok()).filter(|discs| (1..=MOST_DISCS).contains(discs));
    let discs = discs.ok_or(format!("give the number of discs, from 1 to {MOST_DISCS}"))?;
    let table = Catalog::from_env()?.get_or_build_space(&format!("hanoi-{discs}"), Hanoi { discs })?;
    println!("The table is {}.", table.info().path().display());

    let all_on_the_last_peg = table.space().len() - 1;
    println!("The fewest moves from one peg to another:\n{}", table.lookup(&all_on_the_last_peg)?);
    Ok(())
}
