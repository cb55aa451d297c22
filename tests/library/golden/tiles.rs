//! Tables of the scheme `tiles-rows`.

use puzzlebase::{
    Distance::{Exact, Unsolvable},
    catalog::TableFile,
    tiles::{Board, Table},
};

use super::golden;

#[test]
fn each_kind_opens() {
    for (name, digest, boards) in [
        ("halves", "8413571bae7099a44f7f0745e9bf2548", [("0123/4567", Exact(16)), ("7654/3210", Exact(14))]),
        ("whole", "eae51658dd8aa2e4e76e1891aba6da84", [("54/32/10", Exact(20)), ("21/34/50", Unsolvable)]),
        ("multi", "f48272ffc74236327e5d49457fddeef7", [("867254301", Exact(12)), ("480123567", Exact(11))]),
    ] {
        let table = Table::try_from(TableFile::open(golden(&format!("tiles-{name}.pzb"))).unwrap()).unwrap();
        assert_eq!((table.info().scheme(), table.info().digest()), (("tiles-rows", 1), digest));
        for (board, distance) in boards {
            assert_eq!(table.lookup(&board.parse::<Board>().unwrap()).unwrap(), distance, "{name}: {board}");
        }
        table.verify_deep().unwrap();
    }
}
