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
            costs::Costs,
            draft::{Blame, Draft, Flaw},
            metric::Powers,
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

    #[cfg(feature = "build")]
    fn read_move(&self, word: &str) -> Result<Transformation> {
        Ok(definition::of_moves(&[word.parse()?]))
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
    let (terms, has_costs) = of_any_moves(draft)?;
    if has_costs {
        return Ok(terms);
    }
    // Tidied, it may be a recipe of face turns after all.
    let tidied = Draft { moves: Some(terms.moves.base_names()), costs: Costs::default(), ..terms.draft.clone() };
    let Some(mut of_turns) = of_face_turns(&tidied)? else { return Ok(terms) };
    of_turns.draft.costs = terms.draft.costs;
    Ok(of_turns)
}

/// `None` if the draft goes beyond face turns and their two metrics.
fn of_face_turns(draft: &Draft) -> Result<Option<Terms>, Flaw> {
    let turns = draft.moves.as_deref().map_or_else(|| Some(Turn::ALL.to_vec()), turns::listed);
    let (Some(turns), Some(goal_turns)) = (turns, turns::listed(&draft.goal_moves)) else { return Ok(None) };
    let (powers, metric) = match Powers::of_metric(&draft.metric) {
        _ if !draft.costs.is_empty() => return Ok(None),
        Some(powers @ Powers::CostOne) => (powers, Metric::Htm),
        Some(powers @ Powers::CostSteps) => (powers, Metric::Qtm),
        _ => return Ok(None),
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
    let moves_line = list_line("moves", &listed.unwrap_or_default());
    let terms = assemble(draft, powers, &pieces, moves_line, moves, turns::as_moves(&goal_turns, metric));
    Ok(Some(Terms { fast_index: Some(&FAST_INDEX), ..terms }))
}

/// With slice moves, wide moves, sequences, centres or costs. The pieces then have their places in space. The second result says
/// whether any move costs otherwise than the metric has it.
fn of_any_moves(draft: Draft) -> Result<(Terms, bool), Flaw> {
    let (powers, defaults) = match Powers::of_metric(&draft.metric) {
        Some(powers) => (powers, &FACES_AND_SLICES[..FACES]),
        None if draft.metric.eq_ignore_ascii_case("stm") => (Powers::CostOne, &FACES_AND_SLICES[..]),
        None => {
            let unknown = printable(&draft.metric);
            let message = format!("unknown metric `{unknown}`; use \"htm\", \"qtm\", \"stm\" or \"listed\"");
            return Err(Flaw::new(&["metric"], message));
        }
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
    let [moves, goal_moves] = Named::of_draft(&draft, defaults, powers, &effect)?;
    let pieces = Pieces::new(&draft.goal, true)?;
    let draft = Draft { moves: Some(moves.listed), ..draft };
    let moves_line = list_line("moves", &moves.moves.base_names());
    let (moves, costs_line) =
        draft.costs.apply(moves.moves, powers, &effect).map_err(|why| Flaw::new(&["costs"], why))?;
    let has_costs = !costs_line.is_empty();
    let terms = assemble(draft, powers, &pieces, moves_line + &costs_line, moves, goal_moves.moves);
    let keeps_centres = |step: &Transformation| definition::of_cube(&definition::to_cube(step)) == *step;
    let suits_solver = pieces.pattern.kinds(Orbit::Centres).len() == 1
        && !has_costs
        && powers != Powers::LeftOut
        && terms.goal_moves.is_empty()
        && terms.moves.generators().all(keeps_centres)
        && Turn::ALL.into_iter().all(|turn| terms.moves.find(&definition::of_cube(&turn.into())).is_some());
    Ok((Terms { fast_index: suits_solver.then_some(&SOLVER_INDEX), ..terms }, has_costs))
}

/// `move_lines` are what the text says of the moves.
fn assemble(
    draft: Draft,
    powers: Powers,
    pieces: &Pieces,
    move_lines: String,
    moves: Moves,
    goal_moves: Moves,
) -> Terms {
    let metric = powers.metric();
    let lines = [
        format!("puzzle = \"cube\"\nmetric = \"{metric}\"\n"),
        move_lines,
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
