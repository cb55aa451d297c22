//! Depth counts that others have published.

use crate::common::tables::cube_table;

macro_rules! published {
    ($($test:ident: $table:literal => $counts:expr;)*) => {
        $(#[test]
        fn $test() {
            assert_eq!(cube_table($table).info().histogram(), $counts);
        })*
    };
}

published! {
    // OEIS A080629
    corners: "cube-corners" => [
        1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15139616, 64736
    ];
    // OEIS A080630
    corners_in_quarter_turns: "cube-corners-qtm" => [
        1, 12, 114, 924, 6539, 39528, 199926, 806136, 2761740, 8656152, 22334112, 32420448, 18780864, 2166720,
        6624
    ];
    // xiaolai/cubus
    edges6a: "cube-edges6a" => [
        1, 18, 230, 2747, 30847, 308783, 2508618, 13189082, 23497569, 3039786, 239
    ];
    // xiaolai/cubus
    edges6b: "cube-edges6b" => [
        1, 15, 190, 2360, 27139, 281416, 2380459, 13065209, 23961831, 2859244, 56
    ];
    // rj8228/galois
    edges7a: "cube-edges7a" => [
        1, 15, 191, 2455, 30519, 356462, 3766700, 32719467, 186297009, 274719633, 13042507, 81
    ];
    // Michael Reid, Cube-Lovers, "two stage filtration"
    phase1: "cube-phase1" => [
        1, 4, 50, 592, 7156, 87236, 1043817, 12070278, 124946368, 821605960, 1199128738, 58202444, 476
    ];
    // sebastianotronto/nissy-core
    eo: "cube-eo" => [
        1, 2, 25, 202, 620, 900, 285, 13
    ];
    // 2017YANR02/cuberoot.me
    eoline: "cube-eoline" => [
        1, 9, 91, 851, 6831, 41703, 130239, 88683, 1927, 1
    ];
    // 2017YANR02/cuberoot.me
    eocross: "cube-eocross" => [
        1, 15, 178, 1982, 21041, 204732, 1645039, 8477633, 12917628, 1061851, 140
    ];
    // 2017YANR02/cuberoot.me
    cross: "cube-cross" => [
        1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102
    ];
    // 2017YANR02/cuberoot.me
    xcross: "cube-xcross" => [
        1, 15, 172, 1950, 21535, 220368, 1989591, 13431990, 40963892, 16325184, 36022
    ];
    // 2017YANR02/cuberoot.me
    roux_block: "cube-roux-block" => [
        1, 12, 132, 1406, 14099, 122279, 797145, 2638638, 1715068, 33460
    ];
    // Michael Reid, Cube-Lovers, "details ..."
    block222_in_quarter_turns: "cube-block222-qtm" => [
        1, 6, 39, 276, 1899, 11245, 49412, 117221, 70767, 2574
    ];
    // 2017YANR02/cuberoot.me
    pseudo_cross: "solved = 'DF DR DB DL'\ngoal_moves = ['D']" => [
        4, 48, 440, 3576, 21492, 74660, 81780, 8064, 16
    ];
    // OEIS A080628
    two_faces: "solved = ['edges', 'corners']\nmoves = ['R', 'U']\nmetric = 'qtm'" => [
        1, 4, 10, 24, 58, 140, 338, 816, 1970, 4756, 11448, 27448, 65260, 154192, 360692, 827540, 1851345,
        3968840, 7891990, 13659821, 18471682, 16586822, 8039455, 1511110, 47351, 87
    ];
    // OEIS A080627
    half_turns: "solved = ['edges', 'corners']\nmoves = 'U2 D2 R2 L2 F2 B2'" => [
        1, 6, 27, 120, 519, 1932, 6484, 20310, 55034, 113892, 178495, 179196, 89728, 16176, 1488, 144
    ];
}
