//! The whole cube by all face turns, where the optimal solver takes over.

use puzzlebase::{
    Control,
    build::Builder,
    catalog::Catalog,
    search::{Request, Search},
};

use crate::{SCRAMBLE, request, run, whole_cube};

#[test]
fn the_solver_gives_the_list_that_parts_of_the_goal_do() {
    let folder = tempfile::tempdir().unwrap();
    let catalog = Catalog::new(folder.path());
    for table in ["cube-corners", "cube-corners-qtm"] {
        Builder::new().build(&catalog.resolve(table).unwrap()).unwrap();
    }
    let roomy = request!(memory: 100 << 20);
    let scramble = "D U2 R L' F2 B U' D R2";
    for (state, request) in [
        (scramble, roomy.clone()),
        (scramble, request!(slack: 1; roomy)),
        ("R2 L2 U2 D2 F2 B2", request!(slack: 2; roomy)),
        ("R U R' U R U2 R' U2", request!(max_length: 9, before: "U", after: "U"; roomy)),
        ("R2 U2 D R F2 B' L", request!(metric: "qtm", slack: 2, after: "D"; roomy)),
        ("R2 U D' F2 R L B2", request!(metric: "qtm", slack: 2; roomy)),
        ("U D R2 L F B' U2", request!(slack: 3; roomy)),
        (&format!("x {scramble} y"), request!(all: true, to: "z U"; roomy)),
        ("U D R L2 F B' U2 R2 D", request!(all: true, niss: true; roomy)),
    ] {
        let mut search = Search::new(&[whole_cube()], Some(catalog.clone()), &request).unwrap();
        let tables = [if request.metric.is_some() { "cube-corners-qtm" } else { "cube-corners" }];
        // Longer and longer searches, until the solver pays. It then stays.
        for length in 0..16 {
            if run(&mut search, SCRAMBLE, &request!(max_length: length, niss: false; request)).tables == tables {
                break;
            }
        }
        let by_solver = run(&mut search, state, &request);
        let by_parts = run(&mut crate::search(whole_cube()), state, &request);
        assert_eq!(by_solver.tables, tables, "{state}");
        assert!(by_parts.tables.iter().all(|name| name.starts_with("part-")) && !by_parts.solutions.is_empty());
        assert_eq!(by_solver.solutions, by_parts.solutions, "{state}");
    }

    // It is 44 MB, and the program needs some room too.
    let cramped = Request { memory: Some(48 << 20), ..Request::default() };
    let mut search = Search::new(&[whole_cube()], Some(catalog), &cramped).unwrap();
    assert_eq!(search.run("R U", &cramped, &Control::new()).unwrap().passed_over, ["cube-corners"]);
}
