//! Generators in cycles, in the part of GAP's language that cubing.js writes.
//!
//! ```text
//! M_U:=(1,3,9)(2,4,10);
//! Gen:=[M_U];
//! ip:=[[1],[3,9]];
//! ```

use super::{
    generators::{Generator, MAX_POINTS, define, too_many_points},
    model::Content,
    origin::Origin,
};
use crate::{Error, Result, orbit::recipe::metric::Powers, sort, text::printable};

/// As many as a definition may have moves.
const MAX_PERMUTATIONS: usize = 1024;

/// Whether the first line that is no comment assigns something.
pub(crate) fn is_gap(text: &str) -> bool {
    let mut lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or_default().trim());
    lines
        .find(|line| !line.is_empty())
        .is_some_and(|first| first.split('=').next().is_some_and(|name| name.ends_with(':')))
}

/// Points count from 0 here.
#[derive(Clone)]
struct Permutation<'a> {
    place: &'a str,
    /// Empty if it has none.
    name: &'a str,
    cycles: Vec<Vec<usize>>,
}

struct Reader<'a> {
    origin: Origin<'a>,
    rest: &'a str,
    permutations: Vec<Permutation<'a>>,
    /// The latest list of generators, and its name.
    listed: Option<(&'a str, Vec<Permutation<'a>>)>,
    /// Each set of alike points.
    alike: Vec<Vec<usize>>,
    /// One more than the greatest point so far.
    points: usize,
}

pub(super) fn read(origin: Origin) -> Result<Content> {
    let mut reader =
        Reader { origin, rest: origin.text, permutations: Vec::new(), listed: None, alike: Vec::new(), points: 0 };
    while !reader.skip_space().is_empty() {
        reader.statement()?;
    }
    let Reader { permutations, listed, alike, points, .. } = reader;
    if points == 0 {
        return Err(origin.fault(origin.text, "no permutation moves a point; define one, as in a:=(1,2,3);"));
    }
    let permutations = listed.map_or(permutations, |(_, listed)| listed);
    let generators: Vec<_> = permutations.iter().map(|permutation| permutation.generator(points)).collect();
    define(origin, &labels(points, &alike, &generators), generators, Powers::CostSteps)
}

impl<'a> Permutation<'a> {
    /// A cycle takes what is at each of its points to the next.
    fn generator(&self, points: usize) -> Generator<'a> {
        let mut sources: Vec<usize> = (0..points).collect();
        for cycle in &self.cycles {
            for (place, &point) in cycle.iter().enumerate() {
                sources[cycle[(place + 1) % cycle.len()]] = point;
            }
        }
        // cubing.js puts this before each name, once or twice.
        Generator { place: self.place, name: self.name.trim_start_matches("M_").to_owned(), sources }
    }
}

/// For each point, the number of the least point that is like it, from 1.
fn labels(points: usize, alike: &[Vec<usize>], generators: &[Generator]) -> Vec<u16> {
    let piece_length = piece_lengths(points, alike, generators);
    let mut labels: Vec<u16> = (1..=points as u16).collect();
    for set in alike {
        let least = set.iter().copied().min().unwrap_or_default();
        for &first in set {
            for offset in 0..piece_length[first].min(piece_length[least]) {
                labels[first + offset] = (least + offset + 1) as u16;
            }
        }
    }
    labels
}

/// For each point in `alike`, how many it stands for. cubing.js lists only the first point of each piece, and the rest follow
/// that. Where such runs do not move as pieces do, each point stands for itself.
fn piece_lengths(points: usize, alike: &[Vec<usize>], generators: &[Generator]) -> Vec<usize> {
    let mut firsts = alike.concat();
    sort::ascending(&mut firsts);
    let piece_of: Vec<usize> = (0..points).map(|point| firsts.partition_point(|&first| first <= point)).collect();
    let is_whole = |generator: &Generator| {
        let source = |point: usize| piece_of[generator.sources[point]];
        (1..points).all(|point| piece_of[point] != piece_of[point - 1] || source(point) == source(point - 1))
    };
    let are_pieces = generators.iter().all(is_whole);
    let length = |piece: &usize| if are_pieces { piece_of.iter().filter(|&other| other == piece).count() } else { 1 };
    piece_of.iter().map(length).collect()
}

impl<'a> Reader<'a> {
    /// Passes over spaces and comments, and gives what is left.
    fn skip_space(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|letter| !matches!(letter, '\n' | '\r')).trim_start();
        }
        self.rest
    }

    /// Reads `symbol` if it comes next.
    fn takes(&mut self, symbol: &str) -> bool {
        let after = self.skip_space().strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn needs(&mut self, symbol: &str, wanted: &str) -> Result<()> {
        if self.takes(symbol) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match self.rest.lines().next() {
            Some(line) => format!("`{}`", printable(line)),
            None => "the end of the file".to_owned(),
        };
        self.origin.fault(self.rest, format!("expected {wanted}, not {found}"))
    }

    /// A name or a number; empty if neither comes next.
    fn word(&mut self) -> &'a str {
        let rest = self.skip_space();
        self.rest = rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
        &rest[..rest.len() - self.rest.len()]
    }

    /// Items with commas between them, up to and with `end`.
    fn items<T>(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(end) {
            if !items.is_empty() {
                self.needs(",", &format!("a comma or `{end}`"))?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn statement(&mut self) -> Result<()> {
        let name = self.word();
        if !self.takes(":=") {
            // A call such as `Size(G);` changes nothing.
            let is_call = !name.is_empty() && self.rest.starts_with('(');
            let Some(end) = self.rest.find(';').filter(|&end| is_call && !self.rest[..end].contains(":=")) else {
                return Err(self.expected("`:=` after a name, as in a:=(1,2,3);"));
            };
            self.rest = &self.rest[end..];
        } else if name == "ip" {
            self.alike_sets()?;
        } else if self.takes("Group") || self.rest.starts_with('[') {
            self.listed = Some((name, self.generators()?));
        } else {
            let cycles = self.cycles()?;
            self.permutations.retain(|earlier| earlier.name != name);
            self.permutations.push(Permutation { place: name, name, cycles });
            self.check_count(self.permutations.len())?;
        }
        if !self.skip_space().is_empty() {
            self.needs(";", "`;`, since only cycles and lists of them are read")?;
        }
        while self.takes(";") {}
        Ok(())
    }

    fn check_count(&self, permutations: usize) -> Result<()> {
        if permutations > MAX_PERMUTATIONS {
            return Err(self
                .origin
                .fault(self.rest, format!("the limit is {MAX_PERMUTATIONS} generators; leave some out")));
        }
        Ok(())
    }

    /// One that `met` does not have yet. `whole` says what has the point.
    fn point(&mut self, met: &mut [bool; MAX_POINTS], whole: &str) -> Result<usize> {
        let start = self.skip_space();
        let Ok(number) = self.word().parse::<usize>() else {
            self.rest = start;
            return Err(self.expected("the number of a point"));
        };
        let cause = match number {
            0 => "there is no point 0; count the points from 1".to_owned(),
            1..=MAX_POINTS if met[number - 1] => format!("point {number} comes twice in {whole}; give it once"),
            1..=MAX_POINTS => {
                met[number - 1] = true;
                self.points = self.points.max(number);
                return Ok(number - 1);
            }
            _ => too_many_points(number),
        };
        Err(self.origin.fault(start, cause))
    }

    fn cycles(&mut self) -> Result<Vec<Vec<usize>>> {
        let mut met = [false; MAX_POINTS];
        let mut cycles = Vec::new();
        self.needs("(", "cycles, such as (1,2,3)(4,5)")?;
        loop {
            let cycle = self.items(")", |reader| reader.point(&mut met, "one permutation"))?;
            if !cycle.is_empty() {
                cycles.push(cycle);
            }
            if !self.takes("(") {
                return Ok(cycles);
            }
        }
    }

    fn alike_sets(&mut self) -> Result<()> {
        const WANTED: &str = "lists of alike points, such as [[1,2],[3]]";
        let mut met = [false; MAX_POINTS];
        self.needs("[", WANTED)?;
        self.alike = self.items("]", |reader| {
            reader.needs("[", WANTED)?;
            reader.items("]", |reader| reader.point(&mut met, "`ip`"))
        })?;
        Ok(())
    }

    /// `[a, b]`, or what follows `Group`: `(a, b)` or `([a, b])`.
    fn generators(&mut self) -> Result<Vec<Permutation<'a>>> {
        let is_call = self.takes("(");
        let is_list = self.takes("[");
        if !is_call && !is_list {
            return Err(self.expected("generators in brackets"));
        }
        let mut generators = Vec::new();
        self.items(if is_list { "]" } else { ")" }, |reader| {
            generators.extend(reader.generator()?);
            reader.check_count(generators.len())
        })?;
        if is_call && is_list {
            self.needs(")", "`)`")?;
        }
        Ok(generators)
    }

    /// Cycles, or the name of a permutation or of the latest list.
    fn generator(&mut self) -> Result<Vec<Permutation<'a>>> {
        let name = self.word();
        if name.is_empty() {
            return Ok(vec![Permutation { place: name, name, cycles: self.cycles()? }]);
        }
        match (self.permutations.iter().find(|known| known.name == name), &self.listed) {
            (Some(known), _) => Ok(vec![known.clone()]),
            (_, Some((list, listed))) if *list == name => Ok(listed.clone()),
            _ => Err(self.origin.fault(name, format!("`{}` is not defined; give its cycles above", printable(name)))),
        }
    }
}
