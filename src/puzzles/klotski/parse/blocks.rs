//! Layouts in JSON objects: a list of blocks, or an object that holds a layout.

use std::str::FromStr;

use serde_json::Value;

use crate::{
    Error, Result,
    klotski::{Block, Board, CommonCode, Lettered, Shape},
    text,
};

const EXAMPLE: &str = r#"write each block as {"shape": [height, width], "position": [row, column]}, counting from 0"#;

/// Members of a block that hold a place where it is not.
const ELSEWHERE: [&str; 4] = ["goal", "target", "to", "exit"];

/// Reads a grid, which an object may hold.
type Drawn<'a> = &'a dyn Fn(&str) -> Result<Lettered>;

/// `None` if the text has no object.
pub(super) fn read(text: &str, drawn: Drawn) -> Option<Result<Lettered>> {
    if !(text.trim_start().starts_with(['[', '{']) && text.contains('{') && text.contains(':')) {
        return None;
    }
    // Python prints its dicts with single quotes.
    let as_python = |error| {
        if text.contains("{'") { value(&text.replace('\'', "\"").replace("None", "null")) } else { Err(error) }
    };
    Some(value(text).or_else(as_python).and_then(|value| board(&value, drawn)))
}

fn value(json: &str) -> Result<Value> {
    serde_json::from_str(json).map_err(|error| text::invalid(format!("this is not valid JSON ({error}); {EXAMPLE}")))
}

fn board(value: &Value, drawn: Drawn) -> Result<Lettered> {
    match value {
        Value::Object(_) => {
            if let Some(size) = value.get("boardSize").filter(|size| pair(size) != Some((5, 4))) {
                let size = text::printable(&size.to_string());
                return Err(text::invalid(format!("`boardSize` is {size}; only 5 rows by 4 can be read")));
            }
            if let Some(code) = ["common_code", "state"].iter().find_map(|key| value.get(key)?.as_str()) {
                return code.parse().map(CommonCode::board).map(Lettered::new);
            }
            let held = ["blocks", "pieces", "grid", "board"].iter().find_map(|key| value.get(key));
            let missing = || text::invalid(format!("this object has no `blocks`; list them, and {EXAMPLE}"));
            board(held.ok_or_else(missing)?, drawn)
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            let numbered = |(number, item)| block(item).map_err(|why| text::invalid(format!("block {number}: {why}")));
            let blocks = (1..).zip(items).map(numbered).collect::<Result<Vec<_>>>()?;
            let board = Board::from_blocks(blocks.clone())?;
            let labels: Vec<_> = items.iter().map(label).collect();
            Ok(Lettered::labelled(board, |block| labels[blocks.iter().position(|&given| given == block)?].as_deref()))
        }
        Value::String(grid) => drawn(grid),
        other => drawn(&other.to_string()),
    }
}

fn label(block: &Value) -> Option<String> {
    let label = ["label", "name", "id"].iter().find_map(|key| block.get(key))?;
    label.as_str().map(String::from).or_else(|| Some(label.as_u64()?.to_string()))
}

/// `2`, `2.0` or `"2"`.
fn whole(value: &Value) -> Option<u64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}

fn pair(value: &Value) -> Option<(u64, u64)> {
    match &value.as_array()?[..] {
        [first, second] => Some((whole(first)?, whole(second)?)),
        _ => None,
    }
}

/// A block's size or place, rows first. It is under one of `keys`, or else in the block itself, or else in its only
/// member that has one. It is a pair, or two numbers with a name from `down` and from `across`.
fn measures(block: &Value, keys: &[&str], down: &[&str], across: &[&str]) -> Option<(u64, u64)> {
    let named_in = |holder: &Value| {
        let named = |names: &[&str]| whole(names.iter().find_map(|name| holder.get(name))?);
        Some((named(down)?, named(across)?))
    };
    if let Some(holder) = keys.iter().find_map(|key| block.get(key)) {
        return pair(holder).or_else(|| named_in(holder));
    }
    if let Some(own) = pair(block).or_else(|| named_in(block)) {
        return Some(own);
    }
    let members = block.as_object()?.iter().filter(|(key, _)| !ELSEWHERE.contains(&key.as_str()));
    let mut nested = members.filter_map(|(_, member)| named_in(member));
    let first = nested.next()?;
    nested.next().is_none().then_some(first)
}

fn block(item: &Value) -> Result<Block> {
    let missing = |what| text::invalid(format!("its {what} is missing, or not two whole numbers; {EXAMPLE}"));
    let size = measures(item, &["shape", "size"], &["height", "h", "rows"], &["width", "w", "cols", "columns"]);
    let place = measures(item, &["position", "pos"], &["row", "y", "r", "top"], &["column", "col", "x", "c", "left"]);
    let (height, width) = size.ok_or_else(|| missing("shape"))?;
    let (row, column) = place.ok_or_else(|| missing("position"))?;
    let Some(shape) = Shape::sized(height, width) else {
        return Err(text::invalid(format!("no block has the shape {height}x{width}; they are 1x1, 1x2, 2x1 and 2x2")));
    };
    if let (Ok(row), Ok(column)) = (u8::try_from(row), u8::try_from(column))
        && let Ok(block) = Block::new(shape, row, column)
    {
        return Ok(block);
    }
    Err(text::invalid(format!("at [{row}, {column}] it leaves the board of 5 rows by 4; {EXAMPLE}")))
}

/// Reads one item of a list of blocks, such as `{"shape": [2, 1], "position": [0, 3]}`.
impl FromStr for Block {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self> {
        block(&value(json)?)
    }
}
