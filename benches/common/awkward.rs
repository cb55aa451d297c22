//! Patterns whose pieces make no wide tile by themselves.

/// The recipe of `alike-centres`, `megaminx-block` or `megaminx-flips`.
pub fn recipe(name: &str) -> Option<String> {
    Some(match name {
        "alike-centres" => {
            let pieces = [[1; 4].as_slice(), &[0; 16], &[1; 4]].concat();
            format!("puzzle = '4x4x4'\nignore = ['EDGES', 'CORNERS']\npattern.CENTERS.pieces = {pieces:?}")
        }
        "megaminx-block" => {
            let corners = followed(2, 20);
            let edges = followed(3, 30);
            format!("puzzle = 'megaminx'\nignore = ['CENTERS']\npattern.CORNERS = {corners}\npattern.EDGES = {edges}")
        }
        "megaminx-flips" => {
            format!("puzzle = 'megaminx'\nignore = ['CORNERS', 'CENTERS']\npattern.EDGES.pieces = {:?}", [0; 30])
        }
        _ => return None,
    })
}

/// The pattern of an orbit in which only the first `count` pieces matter, with their orientations.
fn followed(count: usize, slots: usize) -> String {
    let pieces: Vec<usize> = (0..slots).map(|slot| if slot < count { slot + 1 } else { 0 }).collect();
    let moduli: Vec<usize> = (0..slots).map(|slot| usize::from(slot >= count)).collect();
    format!("{{ pieces = {pieces:?}, orientationMod = {moduli:?} }}")
}
