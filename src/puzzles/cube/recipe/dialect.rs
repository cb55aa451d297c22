//! What the cube adds to its definition: its own forms of a state, its mirrors, and a fast index for face turns.

use super::{pieces::Pieces, presets, turns};
use crate::{
    Result,
    cube::{
        Faces, Form, Metric, Sequence, Turn, definition,
        orbits::Orbit,
        symmetry::SYMMETRIES,
        table::{fit::MAX_ORDERED, old_scheme, space},
    },
    orbit::{
        pattern::Pattern,
        recipe::{
            canonical::list_line,
            draft::{Blame, Draft, Flaw},
            moves::Moves,
            named::{Named, all_goals},
            parts::{Dialect, FastIndex, Terms},
        },
        symmetry::Symmetry,
        transformation::Transformation,
    },
    table::erased::Opened,
    text::{invalid, printable},
};

const FACES_AND_SLICES: [&str; 9] = ["U", "R", "F", "D", "L", "B", "M", "E", "S"];
const FACES: usize = 6;

/// For a recipe of face turns that ignores the centres. Its states are [`Cube`](crate::cube::Cube)s.
const FAST_INDEX: FastIndex = FastIndex {
    orbits: Orbit::TURNING.len(),
    longest_order: MAX_ORDERED,
    reaches_everything: |moves| turns::reach_every_cube(&turns::of_moves(moves)),
    is_shallow: presets::is_shallow,
    old_scheme: old_scheme::SCHEME,
    open: Some(|recipe, file| space::open(recipe, file).map(|table| Opened::new(table.clone(), table))),
};
/// For one that has every face and some sequences of face turns besides, as the solver's tables in slice turns do.
static SOLVER_INDEX: FastIndex = FastIndex { open: None, ..FAST_INDEX };

pub(super) struct CubeDialect;

impl Dialect for CubeDialect {
    fn terms(&self, draft: Draft, blame: Blame) -> Result<Terms> {
        terms(draft).map_err(blame)
    }

    fn symmetries(&self) -> &[Symmetry] {
        &SYMMETRIES
    }

    fn check_form(&self, form: &str) -> Result<()> {
        form.parse::<Form>().map(drop)
    }

    fn read(&self, text: &str, form: Option<&str>) -> Result<Transformation> {
        definition::of_faces(Faces::parse(text, form.map(str::parse).transpose()?)?)
    }

    fn write(&self, goal: &Pattern, state: &Transformation) -> Option<String> {
        definition::to_faces(goal, state).map(|faces| faces.to_string())
    }

    #[cfg(feature = "build")]
    fn read_row(&self, row: &[u8]) -> Result<Transformation> {
        definition::of_faces(crate::cube::table::packing::read_faces(row)?)
    }

    #[cfg(feature = "build")]
    fn write_row(&self, goal: &Pattern, state: &Transformation, row: &mut [u8]) -> Result<()> {
        let faces = definition::to_faces(goal, state).ok_or_else(|| invalid("no real cube shows this pattern"))?;
        crate::cube::table::packing::write_faces(faces, row);
        Ok(())
    }
}

fn terms(draft: Draft) -> Result<Terms, Flaw> {
    if let Some(terms) = of_face_turns(&draft)? {
        return Ok(terms);
    }
    let terms = with_moving_centres(draft)?;
    // Tidied, it may be a recipe of face turns after all.
    let tidied = Draft { moves: Some(terms.moves.base_names()), ..terms.draft.clone() };
    Ok(of_face_turns(&tidied)?.unwrap_or(terms))
}

/// `None` for `stm`, which is half turns with the slices among the default moves.
fn metric(draft: &Draft) -> Result<Option<Metric>, Flaw> {
    if draft.metric.eq_ignore_ascii_case("stm") {
        return Ok(None);
    }
    let unknown = |_| {
        Flaw::new(
            &["metric"],
            format!("unknown metric `{}`; use \"htm\", \"qtm\" or \"stm\"", printable(&draft.metric)),
        )
    };
    draft.metric.parse().map(Some).map_err(unknown)
}

/// `None` if the draft goes beyond face turns.
fn of_face_turns(draft: &Draft) -> Result<Option<Terms>, Flaw> {
    let turns = draft.moves.as_deref().map_or_else(|| Some(Turn::ALL.to_vec()), turns::listed);
    let (Some(metric), Some(turns), Some(goal_turns)) = (metric(draft)?, turns, turns::listed(&draft.goal_moves))
    else {
        return Ok(None);
    };
    let pieces = Pieces::new(&draft.goal, false)?;
    if pieces.pattern.kinds(Orbit::Centres).len() > 1 {
        return Ok(None);
    }
    if turns.is_empty() {
        return Err(Flaw::new(&["moves"], "the list is empty; name some faces, or leave the key out for all six"));
    }
    if turns.iter().all(|turn| goal_turns.contains(turn)) {
        return Err(all_goals());
    }
    let moves = turns::as_moves(&turns, metric);
    let listed = (turns != Turn::ALL).then(|| moves.base_names());
    let draft = Draft { moves: listed.clone(), ..draft.clone() };
    let terms =
        assemble(draft, metric, &pieces, &listed.unwrap_or_default(), moves, turns::as_moves(&goal_turns, metric));
    Ok(Some(Terms { fast_index: Some(&FAST_INDEX), ..terms }))
}

/// With slice moves, wide moves, sequences or centres. The pieces then have their places in space.
fn with_moving_centres(draft: Draft) -> Result<Terms, Flaw> {
    let (metric, defaults) = match metric(&draft)? {
        Some(metric) => (metric, &FACES_AND_SLICES[..FACES]),
        None => (Metric::Htm, &FACES_AND_SLICES[..]),
    };
    let effect = |name: &str| {
        let moves: Sequence = name.parse()?;
        if moves.len() > 1 && !name.starts_with(['(', '[']) {
            let name = printable(name);
            return Err(invalid(format!(
                "it is several moves; write \"({name})\" to make it one, or name each move apart"
            )));
        }
        Ok(definition::of_moves(&moves))
    };
    let [moves, goal_moves] = Named::of_draft(&draft, defaults, metric == Metric::Qtm, &effect)?;
    let pieces = Pieces::new(&draft.goal, true)?;
    let draft = Draft { moves: Some(moves.listed), ..draft };
    let terms = assemble(draft, metric, &pieces, &moves.moves.base_names(), moves.moves, goal_moves.moves);
    let keeps_centres = |step: &Transformation| definition::of_cube(&definition::to_cube(step)) == *step;
    let suits_solver = pieces.pattern.kinds(Orbit::Centres).len() == 1
        && terms.goal_moves.is_empty()
        && terms.moves.generators().all(keeps_centres)
        && Turn::ALL.into_iter().all(|turn| terms.moves.find(&definition::of_cube(&turn.into())).is_some());
    Ok(Terms { fast_index: suits_solver.then_some(&SOLVER_INDEX), ..terms })
}

/// `move_names` are those that the text lists.
fn assemble(
    draft: Draft,
    metric: Metric,
    pieces: &Pieces,
    move_names: &[String],
    moves: Moves,
    goal_moves: Moves,
) -> Terms {
    let lines = [
        format!("puzzle = \"cube\"\nmetric = \"{metric}\"\n"),
        list_line("moves", move_names),
        pieces.text(),
        list_line("goal_moves", &goal_moves.base_names()),
        draft.storage.text(),
    ];
    Terms {
        text: lines.concat(),
        definition: draft.definition.clone(),
        dialect: Some(&CubeDialect),
        fast_index: None,
        goal: pieces.pattern.goal(),
        storage: draft.storage,
        draft: Draft { metric: metric.to_string(), goal: pieces.goal(), goal_moves: goal_moves.base_names(), ..draft },
        moves,
        goal_moves,
        goal_rotations: Moves::default(),
    }
}
