//! Definitions of some large puzzles, from the places of their pieces in space.

type Point = [i32; 3];

/// A move: its name, the axis that it turns about, and how far out along that axis it starts.
type Cut = (String, Point, i32);

/// The `.tws` text of `dino`, of `centres555` (those of U), of `centres444` (those of U and of D) or of `stickers222`.
pub fn definition(name: &str) -> Option<String> {
    let faces =
        [("U", [0, 0, 1]), ("R", [1, 0, 0]), ("F", [0, 1, 0]), ("D", [0, 0, -1]), ("L", [-1, 0, 0]), ("B", [0, -1, 0])];
    let layers = |suffix: &'static str, from: i32| faces.map(|(face, axis)| (format!("{face}{suffix}"), axis, from));
    Some(match name {
        "dino" => {
            let corners = ('A'..).zip(images([1, 1, 1])).map(|(name, axis)| (name.to_string(), axis, 2));
            tws(&[[0, 1, 1]], |place, _| place + 1, &corners.collect::<Vec<_>>())
        }
        "centres555" => tws(
            &[[1, 1, 2], [0, 1, 2]],
            |_, [.., height]| 1 + usize::from(height == 2),
            &[layers("", 2), layers("w", 1)].concat(),
        ),
        "centres444" => {
            let label = |_, [.., height]: Point| 1 + usize::from(height == 3) + 2 * usize::from(height == -3);
            tws(&[[1, 1, 3]], label, &[&layers("", 3)[..], &layers("w", 1)[..3]].concat())
        }
        "stickers222" => {
            let is_on = |point: Point, axis: Point| point.iter().zip(axis).map(|(a, b)| a * b).sum::<i32>() == 2;
            let colour = |_, point| 1 + faces.iter().take_while(|&&(_, axis)| !is_on(point, axis)).count();
            tws(&[[1, 1, 2]], colour, &layers("", 1))
        }
        _ => return None,
    })
}

/// What the symmetries of a cube make of a point.
fn images(point: Point) -> Vec<Point> {
    let all = (0..343).map(|digits| [digits / 49 - 3, digits / 7 % 7 - 3, digits % 7 - 3]);
    let sorted = |point: Point| {
        let mut sizes = point.map(i32::abs);
        sizes.sort_unstable();
        sizes
    };
    all.filter(|&other| sorted(other) == sorted(point)).collect()
}

/// A quarter turn about a face's axis, or a third of a turn about a corner's.
fn turned([x, y, z]: Point, [a, b, c]: Point) -> Point {
    let along = a * x + b * y + c * z;
    match a * b * c {
        0 => [b * z - c * y + a * along, c * x - a * z + b * along, a * y - b * x + c * along],
        _ => [a * b * y, b * c * z, c * a * x],
    }
}

fn tws(orbits: &[Point], label: impl Fn(usize, Point) -> usize, cuts: &[Cut]) -> String {
    let orbits: Vec<Vec<Point>> = orbits.iter().copied().map(images).collect();
    let block = |head: &str, number: &dyn Fn(&[Point], usize) -> usize| {
        let of_orbit = |(orbit, points): (usize, &Vec<Point>)| {
            let numbers: Vec<String> = (0..points.len()).map(|place| number(points, place).to_string()).collect();
            format!("O{orbit}\n{}\n", numbers.join(" "))
        };
        format!("{head}\n{}End\n", orbits.iter().enumerate().map(of_orbit).collect::<String>())
    };
    let mut text = String::from("Name solid\n");
    text.extend(orbits.iter().enumerate().map(|(orbit, points)| format!("Set O{orbit} {} 1\n", points.len())));
    text += &block("Solved", &|points, place| label(place, points[place]));
    for (name, axis, from) in cuts {
        text += &block(&format!("Move {name}"), &|points, place| {
            let moves = points[place].iter().zip(axis).map(|(a, b)| a * b).sum::<i32>() >= *from;
            let source = if moves { turned(points[place], *axis) } else { points[place] };
            1 + points.iter().position(|&point| point == source).expect("a turn keeps its orbit")
        });
    }
    text
}
