//! Klotski with no table.

use std::num::NonZeroUsize;

use puzzlebase::klotski::{
    self, Block, CommonCode, Index, Lettered, Metric, Move, NamedLayout, Place, RawCode, Solution,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    errors::{Result, invalid},
    json::{Given, With, read},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    form: Option<String>,
    goal: Option<String>,
    metric: Option<String>,
    title: Option<String>,
    columns: Option<NonZeroUsize>,
}

impl Rules {
    fn position(&self, layout: &Given) -> puzzlebase::Result<Position> {
        Position::read(layout, self.form.as_deref())?.try_with(self.goal.as_deref(), Position::with_goal)
    }

    fn metric(&self) -> puzzlebase::Result<Metric> {
        self.metric.as_deref().map_or(Ok(Metric::default()), str::parse)
    }
}

/// A board whose blocks keep the caller's ids, which may be any value, and the caller's order.
#[derive(Clone)]
pub struct Position {
    board: Lettered,
    ids: Vec<BlockId>,
}

/// The caller's id for the block with this letter.
#[derive(Clone)]
struct BlockId {
    letter: char,
    id: Value,
}

fn cell(number: u8) -> Value {
    json!({"row": number / 4, "column": number % 4})
}

impl Position {
    pub fn read(layout: &Given, form: Option<&str>) -> puzzlebase::Result<Self> {
        let text = layout.text();
        let board = Lettered::parse(&text, form.map(str::parse).transpose()?)?;
        let data: Value = serde_json::from_str(&text).unwrap_or_default();
        let listed = [&data, &data["blocks"], &data["pieces"]].into_iter().find_map(Value::as_array);
        let listed =
            listed.into_iter().flatten().filter_map(|item| Some((item.to_string().parse().ok()?, item.get("id"))));
        let mut ids: Vec<BlockId> = Vec::new();
        // The caller's blocks come first, in their order, and then any that were not listed.
        for (block, id) in listed.chain(board.board().blocks().map(|block| (block, None))) {
            let letter = board.letter(block);
            let id = id.cloned().unwrap_or_else(|| board.label(block).into());
            match ids.iter().find(|known| known.letter == letter || known.id == id) {
                None => ids.push(BlockId { letter, id }),
                Some(known) if known.letter == letter => {}
                Some(_) => return Err(invalid(format!("two blocks have the id {id}; give each its own"))),
            }
        }
        Self { board, ids }.try_with(data["goal"].as_str(), Self::with_goal)
    }

    pub fn code(&self) -> CommonCode {
        self.board.board().code()
    }

    pub fn with_goal_places(&self, places: impl Iterator<Item = Place>) -> Self {
        self.at(self.board.with_goal_places(places))
    }

    fn with_goal(self, places: &str) -> puzzlebase::Result<Self> {
        Ok(self.at(self.board.with_goal_places(Place::parse_list(places)?)))
    }

    fn at(&self, board: Lettered) -> Self {
        Self { board, ids: self.ids.clone() }
    }

    fn id(&self, block: Block) -> Option<&Value> {
        self.ids.iter().find(|known| known.letter == self.board.letter(block)).map(|known| &known.id)
    }

    fn described(&self) -> Value {
        let board = self.board.board();
        let blocks = self.ids.iter().filter_map(|BlockId { letter, id }| {
            let block = board.blocks().find(|&block| self.board.letter(block) == *letter)?;
            let (height, width) = (block.shape().height(), block.shape().width());
            Some(json!({"id": id, "row": block.row(), "column": block.column(), "height": height, "width": width}))
        });
        json!({
            "blocks": blocks.collect::<Value>(),
            "commonCode": self.code().to_string(),
            "goal": self.board.goal_places().map(Place::name).collect::<Vec<_>>().join(","),
            "goalCells": self.board.goal_places().map(|place| cell(place.cell())).collect::<Value>(),
            "solved": self.board.goal_places().any(|place| place.cell() == board.head()),
        })
    }

    pub fn slide(&self, slide: Move) -> Value {
        json!({
            "id": self.id(slide.from()),
            "from": cell(slide.from().cell()),
            "to": cell(slide.to().cell()),
            "route": slide.route().iter().map(ToString::to_string).collect::<Value>(),
            "after": self.board.apply(slide).ok().map(|after| self.at(after).described()),
        })
    }

    pub fn solution(&self, solution: Solution) -> Value {
        let solution = solution.with_labels_of(self.board);
        let moves = solution.boards().zip(solution.moves()).map(|(before, &slide)| self.at(before).slide(slide));
        json!({"length": solution.len(), "moves": moves.collect::<Value>()})
    }
}

fn answer(arguments: &str, make: impl FnOnce(Position, Rules) -> puzzlebase::Result<Value>) -> Result<String> {
    let (layout, rules): (Given, Rules) = read(arguments)?;
    Ok(make(rules.position(&layout)?, rules)?.to_string())
}

#[wasm_bindgen(js_name = klotskiNames)]
pub fn names() -> String {
    let level = |NamedLayout { layout, goal, pinyin, chinese, .. }| {
        json!({
            "name": pinyin,
            "title": chinese,
            "commonCode": layout.to_string(),
            "goal": goal.name(),
        })
    };
    NamedLayout::all().map(level).collect::<Value>().to_string()
}

#[wasm_bindgen(js_name = klotskiParse)]
pub fn position(arguments: &str) -> Result<String> {
    answer(arguments, |position, _| Ok(position.described()))
}

#[wasm_bindgen(js_name = klotskiCodes)]
pub fn codes(arguments: &str) -> Result<String> {
    answer(arguments, |position, _| {
        let layout = position.code();
        let rank = Index::shared().rank(layout);
        Ok(json!({
            "commonCode": layout.to_string(),
            "shortCode": rank.to_string(),
            "rank": rank.get(),
            "rawCode": RawCode::from(layout).to_string(),
            "grid": layout.board().grid(),
        }))
    })
}

#[wasm_bindgen(js_name = klotskiMoves)]
pub fn moves(arguments: &str) -> Result<String> {
    answer(arguments, |position, rules| {
        Ok(position.board.board().moves(rules.metric()?).into_iter().map(|slide| position.slide(slide)).collect())
    })
}

#[wasm_bindgen(js_name = klotskiHint)]
pub fn hint(arguments: &str) -> Result<String> {
    answer(arguments, |position, rules| {
        let first = |path: &Solution| path.moves().first().map(|&slide| position.slide(slide));
        let hint = |path: Solution| json!({"distance": path.len(), "move": first(&path)});
        Ok(klotski::solve(position.board, rules.metric()?).map(hint).into())
    })
}

#[wasm_bindgen(js_name = klotskiSolve)]
pub fn solve(arguments: &str) -> Result<String> {
    answer(arguments, |position, rules| {
        Ok(klotski::solve(position.board, rules.metric()?).map(|path| position.solution(path)).into())
    })
}

#[wasm_bindgen(js_name = klotskiSvg)]
pub fn svg(arguments: &str) -> Result<String> {
    answer(arguments, |position, rules| Ok(position.board.svg(&rules.title.unwrap_or_default()).into()))
}

#[wasm_bindgen(js_name = klotskiSolutionSvg)]
pub fn solution_svg(arguments: &str) -> Result<String> {
    answer(arguments, |position, rules| {
        let title = rules.title.as_deref().unwrap_or("");
        let columns = rules.columns.unwrap_or(Solution::SVG_COLUMNS);
        Ok(klotski::solve(position.board, rules.metric()?).map(|path| path.svg_in_columns(title, columns)).into())
    })
}
