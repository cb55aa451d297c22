use super::{GEMS_JSON, GEMS_TWS, assert_refused, assert_same, edited, read};

fn blank(orbits: usize, pieces: usize, orientations: usize, moves: usize) -> String {
    let sets: String = (0..orbits).map(|orbit| format!("Set S{orbit} {pieces} {orientations}\n")).collect();
    let moves: String = (0..moves).map(|index| format!("Move M{index}\nEnd\n")).collect();
    format!("{sets}Solved\nEnd\n{moves}")
}

#[test]
fn each_limit_is_reached_and_no_more() {
    for (within, beyond, limit) in [
        (blank(1, 255, 1, 1), blank(1, 256, 1, 1), "limit is 255"),
        (blank(1, 1, 127, 1), blank(1, 1, 128, 1), "limit is 127"),
        (blank(512, 1, 1, 1), blank(513, 1, 1, 1), "limit is 512 orbits"),
        (blank(128, 128, 1, 1), blank(129, 128, 1, 1), "limit is 16384"),
        (blank(1, 1, 1, 1024), blank(1, 1, 1, 1025), "limit is 1024 moves"),
        (blank(128, 128, 1, 128), blank(128, 128, 1, 129), "limit is 128 moves"),
    ] {
        let puzzle = read(&within);
        assert_eq!(read(&puzzle.to_string()), puzzle);
        assert_refused(&beyond, &[limit]);
    }
    assert_refused(&" ".repeat((64 << 20) + 1), &["64 MiB"]);
    assert_refused(&edited(GEMS_JSON, "[0, 1]", &format!("[{}0]", "0,".repeat(5000))), &["over 4096 items"]);
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let nested = "[".repeat(100_000) + &"]".repeat(100_000);
    assert_eq!(read(&edited(GEMS_JSON, "{", &format!("{{\"extra\": {nested},"))), read(GEMS_JSON));
    assert_refused(&edited(GEMS_JSON, "[y: A]", &nested), &["nest too deeply"]);

    // Each is the next one twice, so the first is 2^1000 turns of a move of order 3.
    let chain: String = (0..1000).map(|link| format!("MoveAlias C{link}_ C{0}_ C{0}_\n", link + 1)).collect();
    assert_same(&read(&format!("{GEMS_TWS}{chain}MoveAlias C1000_ A")), "C0_", "A");
}

#[test]
fn the_work_of_sequences_is_bounded() {
    assert_refused(&format!("{GEMS_TWS}MoveAlias C (A y)5001"), &["limit is 10000"]);
    let large = blank(128, 128, 1, 1);
    assert_refused(&format!("{large}MoveAlias C (M0)10000"), &["too long to work out"]);
    assert!(read(&large).transformation("(M0)1000000").unwrap_err().to_string().contains("puzzle of this size"));
}
