//! A recipe's `costs`, which change what the metric says of some moves.

use std::{cmp::Reverse, iter};

use super::{
    canonical::quoted,
    metric::Powers,
    moves::{Effect, MAX_ORDER, Move, Moves},
};
use crate::{Result, keys::Keys, orbit::transformation::Transformation, sort, text::printable};

/// Distances end at 254, which a few such moves reach.
const MAX_COST: u8 = 100;

/// The names of some moves, each with its cost.
#[derive(Clone, Default)]
pub(crate) struct Costs(pub(crate) Vec<(String, u8)>);

impl Costs {
    pub(super) fn read(keys: &Keys) -> Result<Self> {
        let Some(value) = keys.get("costs") else { return Ok(Self::default()) };
        let Ok(serde_json::Value::Object(table)) = value.json() else {
            return Err(value.fault("expected moves with whole numbers; write them as { F = 3, \"U'\" = 2 }"));
        };
        let costs = table.iter().map(|(name, cost)| checked(name, cost.as_u64()));
        costs.collect::<Result<_, _>>().map(Self).map_err(|why| value.fault(why))
    }

    /// From a list such as `F=3,U2=2`. The error is a cause and a remedy.
    #[cfg(feature = "build")]
    pub(crate) fn parse(list: &str) -> Result<Self, String> {
        let cost = |item: &str| match item.split_once('=') {
            Some((name, cost)) => checked(name.trim(), cost.trim().parse().ok()),
            None => Err(format!("`{}` has no cost; write a list such as F=3,U2=2", printable(item.trim()))),
        };
        list.split(',').filter(|item| !item.trim().is_empty()).map(cost).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The moves at these costs, and the line of a canonical recipe that says so. That is empty if no cost changes.
    ///
    /// A move of the puzzle that is not among the `moves` may have a cost too, so that one list serves many searches.
    pub(crate) fn apply(&self, moves: Moves, powers: Powers, effect: Effect) -> Result<(Moves, String), String> {
        if self.is_empty() {
            return Ok((moves, String::new()));
        }
        let mut priced = Vec::new();
        for (name, cost) in &self.0 {
            let named = effect(name).map_err(|error| format!("`{}`: {error}", printable(name)))?;
            let has_amount = name.ends_with(|last: char| last.is_ascii_digit() || "'’".contains(last));
            let is_face = !has_amount || moves.bases().any(|base| base.name == *name);
            let most = if is_face && powers != Powers::LeftOut { MAX_ORDER } else { 1 };
            let all_powers = iter::successors(Some(named.clone()), |power| Some(power * &named));
            let effects: Vec<Transformation> = all_powers.take_while(|power| !power.is_identity()).take(most).collect();
            priced.push((effects, *cost));
        }
        // The cost of one power overrides that of its face.
        sort::by_key(&mut priced, |(effects, _)| Reverse(effects.len()));

        let mut pairs = Vec::new();
        let costed = moves.with_families(|family| {
            let asked = |step: &Move| {
                let cost = priced.iter().rfind(|(effects, _)| effects.contains(&step.effect));
                Move { cost: cost.map_or(step.cost, |&(_, cost)| cost), ..step.clone() }
            };
            let asked: Vec<Move> = family.iter().map(asked).collect();
            // The name of the first stands for all, so the others must then be given too.
            let is_written = |place: &usize| [0, *place].iter().any(|&place| asked[place].cost != family[place].cost);
            let written: Vec<&Move> = (0..family.len()).filter(is_written).map(|place| &asked[place]).collect();
            pairs.extend(written.iter().map(|step| format!("{} = {}", quoted(&step.name), step.cost)));
            if written.is_empty() { asked } else { cheapest(&asked) }
        });
        Ok((costed, if pairs.is_empty() { String::new() } else { format!("costs = {{ {} }}\n", pairs.join(", ")) }))
    }
}

fn checked(name: &str, cost: Option<u64>) -> Result<(String, u8), String> {
    match cost.and_then(|cost| u8::try_from(cost).ok()) {
        Some(cost @ 1..=MAX_COST) => Ok((name.to_owned(), cost)),
        _ => Err(format!("the cost of `{}` must be a whole number from 1 to {MAX_COST}", printable(name))),
    }
}

/// Each power of one move, made in the cheapest way. Where `U2` costs more than `U` twice, it becomes `(U U)`.
fn cheapest(family: &[Move]) -> Vec<Move> {
    let order = family.len() + 1;
    let cost = |path: &[usize]| path.iter().map(|&place| usize::from(family[place].cost)).sum::<usize>();
    // Power `n` has the place `n - 1`.
    let mut paths: Vec<Vec<usize>> = (0..family.len()).map(|place| vec![place]).collect();
    let mut improved: Vec<usize> = (0..family.len()).collect();
    while let Some(first) = improved.pop() {
        for last in 0..family.len() {
            let Some(both) = ((first + last + 2) % order).checked_sub(1) else { continue };
            if cost(&paths[first]) + cost(&[last]) < cost(&paths[both]) {
                paths[both] = [&paths[first][..], &[last]].concat();
                improved.push(both);
            }
        }
    }
    let made = |(step, path): (&Move, &Vec<usize>)| {
        if path.len() == 1 {
            return step.clone();
        }
        let names: Vec<&str> = path.iter().map(|&place| family[place].name.as_str()).collect();
        Move { name: format!("({})", names.join(" ")), effect: step.effect.clone(), cost: cost(path) as u8 }
    };
    family.iter().zip(&paths).map(made).collect()
}
