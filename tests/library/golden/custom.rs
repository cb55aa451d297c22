//! Tables of the scheme `custom-ranks`, in each encoding.

use puzzlebase::{Distance, Space, Table, catalog::TableFile};

use super::golden;

const TOP: u64 = 18;
/// A state with no moves. The rank after it is the last, and belongs to no state.
const ROOF: u64 = TOP + 1;

/// Down to step 0: one step for `price`, or three for twice that.
struct Stairs {
    price: u8,
}

impl Space for Stairs {
    type State = u64;
    /// How many steps it goes down.
    type Move = u64;

    fn identity(&self) -> String {
        format!("stairs at {} a step", self.price)
    }

    fn len(&self) -> u64 {
        ROOF + 2
    }

    fn rank(&self, &step: &u64) -> Option<u64> {
        (step <= ROOF).then_some(step)
    }

    fn unrank(&self, rank: u64) -> Option<u64> {
        (rank <= ROOF).then_some(rank)
    }

    fn is_goal(&self, &step: &u64) -> bool {
        step == 0
    }

    fn successors(&self, &step: &u64, mut visit: impl FnMut(u64, u64)) {
        for stride in [1, 3].into_iter().filter(|&stride| (stride..=TOP).contains(&step)) {
            visit(stride, step - stride);
        }
    }

    fn predecessors(&self, &step: &u64, mut visit: impl FnMut(u64, u64)) {
        for stride in [1, 3].into_iter().filter(|stride| step + stride <= TOP) {
            visit(stride, step + stride);
        }
    }

    fn cost(&self, &stride: &u64) -> u8 {
        if stride == 1 { self.price } else { 2 * self.price }
    }
}

#[test]
fn each_encoding_opens() {
    for (encoding, price, digest) in [
        ("nibbles", 1, "9e1fcac5d58acf4eb5fcd473d0f887ad"),
        ("bytes", 2, "d3edf9eb667cb1788b1a4461a110a4d9"),
        ("words", 25, "651a69a57416f502ff7356fe5a4d6573"),
    ] {
        let file = TableFile::open(golden(&format!("custom-{encoding}.pzb"))).unwrap();
        let table = Table::with_space(file, Stairs { price }).unwrap();
        let info = table.info();
        assert_eq!((info.scheme(), info.encoding(), info.digest()), (("custom-ranks", 1), encoding, digest));
        for step in 0..=TOP {
            let wanted = u16::from(price) * (step / 3 * 2 + step % 3) as u16;
            assert_eq!(table.lookup(&step).unwrap(), Distance::Exact(wanted));
        }
        assert_eq!(table.lookup(&ROOF).unwrap(), Distance::Unsolvable);
        table.verify_deep().unwrap();
    }
}
