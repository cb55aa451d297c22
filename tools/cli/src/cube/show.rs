//! `puzzlebase cube show`

use std::{fs, path::PathBuf};

use puzzlebase::{
    Error, ErrorKind, Result,
    cube::{Cube, Faces, Form},
    input::Puzzle,
};
use serde_json::json;

use crate::{context::Context, records::StateArgs};

/// Draw a cube's net, and give it in every form
///
/// Slice moves, wide moves and rotations carry the centres along. Colour letters are named by their centres.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  puzzlebase cube show \"[R, U]2 M'\"
  puzzlebase cube show --json --input scrambles.csv")]
pub struct Show {
    #[command(flatten)]
    states: StateArgs,
    /// Also draw the net of one cube in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Show {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut is_first = true;
        self.states.each::<Form>(context, Puzzle::Cube, |state| {
            let faces = Faces::parse(&state.text, state.form)?;
            let cube = Cube::try_from(faces)?;
            if let Some(path) = &self.svg {
                if !is_first {
                    return Err(Error::new(ErrorKind::InvalidInput, "--svg draws one cube; give one state at a time"));
                }
                fs::write(path, faces.svg()).map_err(|cause| Error::io("write", path, cause))?;
            }
            let gap = if is_first { "" } else { "\n" };
            is_first = false;
            let words = faces.words();
            let reid = cube.reid();
            let deepcubea = cube.deepcubea();
            if context.out.is_json() {
                let record = json!({
                    "faces": words,
                    "facelets": faces.to_string(),
                    "reid": reid,
                    "deepcubea": deepcubea[..],
                    "solved": faces.is_solved(),
                });
                return Ok(record.to_string());
            }
            let net = if context.out.is_colour() { faces.coloured_net() } else { faces.net() };
            let words = spaced(&words);
            let deepcubea = spaced(&deepcubea);
            Ok(format!(
                "{gap}{net}\n\nfacelets:  {faces}\nfaces:     {words}\nreid:      {reid}\ndeepcubea: {deepcubea}"
            ))
        })
    }
}

fn spaced(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
