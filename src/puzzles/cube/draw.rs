//! Pictures of the net: U above the row L F R B, and D below.

use super::{Face, Faces, forms::NET_ORDER};

/// For each of [`Face::ALL`], its colour among a terminal's 256 and in a picture.
const COLOURS: [(u8, &str); 6] =
    [(231, "#ffffff"), (196, "#d92b2b"), (34, "#1fa24a"), (226, "#ffd500"), (208, "#ff8a00"), (33, "#1f62d0")];

/// The column and row of each sticker in net order, on a grid of 12 by 9.
fn square(at: usize) -> (usize, usize) {
    match at {
        0..9 => (3 + at % 3, at / 3),
        9..45 => ((at - 9) % 12, 3 + (at - 9) / 12),
        _ => (3 + at % 3, 6 + (at - 45) / 3),
    }
}

impl Faces {
    /// The net in face letters, on nine lines. [`Faces::parse`] reads it back.
    ///
    /// ```
    /// let net = puzzlebase::cube::Faces::SOLVED.net();
    /// assert_eq!(net.lines().nth(3), Some("L L L F F F R R R B B B"));
    /// ```
    pub fn net(&self) -> String {
        self.lines("  ", " ", |face| face.to_string())
    }

    /// The net with a terminal's colour codes behind the letters. [`Faces::parse`] reads it back.
    pub fn coloured_net(&self) -> String {
        self.lines("   ", "", |face| format!("\x1b[38;5;16;48;5;{}m {face} \x1b[0m", COLOURS[face.index()].0))
    }

    /// The net as an SVG picture.
    pub fn svg(&self) -> String {
        const STICKER: usize = 20;
        const GAP: usize = 4;
        let pixels = |cells: usize| cells * STICKER + cells / 3 * GAP + GAP;
        let (width, height) = (pixels(12), pixels(9));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" stroke=\"#222222\" stroke-width=\"1.5\" role=\"img\">\n<title>{self}</title>\n"
        );
        for ((column, row), face) in self.cells() {
            let x = pixels(column);
            let y = pixels(row);
            let fill = COLOURS[face.index()].1;
            svg += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{STICKER}\" height=\"{STICKER}\" rx=\"2\" fill=\"{fill}\"/>\n"
            );
        }
        svg + "</svg>\n"
    }

    fn cells(&self) -> impl Iterator<Item = ((usize, usize), Face)> {
        let stickers = self.stickers();
        NET_ORDER.into_iter().enumerate().map(move |(at, sticker)| (square(at), stickers[usize::from(sticker)]))
    }

    fn lines(&self, blank: &str, between: &str, sticker: impl Fn(Face) -> String) -> String {
        let mut lines = vec![String::new(); 9];
        for ((column, row), face) in self.cells() {
            let lead = if lines[row].is_empty() { &blank.repeat(column) } else { between };
            lines[row] += &(lead.to_owned() + &sticker(face));
        }
        lines.join("\n")
    }
}
