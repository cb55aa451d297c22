//! `query` on a Klotski table.

use puzzlebase::{
    Error, ErrorKind, Result,
    catalog::AnyTable,
    klotski::{Distances, Groups, Index, Lettered},
};
use serde_json::{Value, json};

use super::{print, reader::Reader};
use crate::{context::Context, questions::Query, units};

fn wrong_table(message: &str) -> Error {
    Error::new(ErrorKind::WrongTable, message)
}

pub fn query(context: &Context, table: &AnyTable, query: &Query) -> Result<()> {
    if query.neutral || query.limit.is_some() {
        return Err(wrong_table("--neutral and --limit are not for Klotski; leave them out"));
    }
    if let Some(table) = table.downcast::<Distances>() {
        let reader = Reader::new(context);
        if query.best || query.solve {
            return reader.each_lettered(&query.states, |start| with_moves(context, table, query, start));
        }
        return reader.each(&query.states, |layout| {
            let distance = table.lookup(layout)?;
            print::either(context, || distance_json(distance), || distance_text(distance))
        });
    }
    if query.best || query.solve {
        return Err(wrong_table("--best and --solve need a table of distances, such as klotski-steps"));
    }
    if let Some(table) = table.downcast::<Groups>() {
        return Reader::with_groups(context, table).each(&query.states, |layout| {
            let case = table.lookup(layout)?;
            let size = table.size(case.group())?;
            let json = || json!({"case": case.to_string(), "group": case.group().to_string(), "group_size": size});
            print::either(context, json, || format!("{case}  one of {} in its group", units::count(size)))
        });
    }
    let index: Index = table.clone().into_typed()?;
    Reader::with_index(context, index.clone()).each(&query.states, |layout| {
        let rank = index.rank(layout);
        let json = || json!({"rank": rank.get(), "short_code": rank.to_string()});
        print::either(context, json, || format!("{}  {rank}", rank.get()))
    })
}

fn distance_json(distance: Option<u16>) -> Value {
    json!({"distance": distance, "exact": true})
}

fn distance_text(distance: Option<u16>) -> String {
    distance.map_or("unsolvable".into(), |distance| distance.to_string())
}

/// The distance, and the best moves or a solution, in the labels of `start`.
fn with_moves(context: &Context, table: &Distances, query: &Query, start: Lettered) -> Result<String> {
    let layout = start.board().code();
    let distance = table.lookup(layout)?;
    let best = if query.best { table.best_moves(&start.board())? } else { Vec::new() };
    let solution = if query.solve { table.solve(layout)?.map(|path| path.with_labels_of(start)) } else { None };
    if context.out.is_json() {
        let mut json = if query.solve { print::solution_json(solution.as_ref())? } else { distance_json(distance) };
        json["exact"] = true.into();
        if query.best {
            json["best"] = print::choices_json(start, &best)?;
        }
        return Ok(print::with_labels(json, start).to_string());
    }
    let mut text = distance_text(distance);
    if !best.is_empty() {
        text += &format!("\n\n{}", print::choices(context, start, &best)?);
    }
    if let Some(solution) = solution {
        text += &format!("\n\n{}", print::solution(context, &solution, false));
    }
    Ok(text)
}
