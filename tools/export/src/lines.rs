//! Rows as CSV or JSON lines.

use std::io::{self, Write};

use crate::{
    Format,
    codec::Codec,
    columns::{Field, Type, Values},
};

pub struct Lines {
    json: bool,
    header: String,
    /// What stands before each value of a row.
    leads: Vec<String>,
    kinds: Vec<Type>,
    csv: csv_core::Writer,
}

impl Lines {
    /// Column names are letters, digits and underscores, so none needs quoting.
    pub fn new(fields: &[Field], format: Format) -> Self {
        let json = format == Format::JsonLines;
        let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        let lead = |(place, name)| match (json, place) {
            (true, 0) => format!("{{\"{name}\":"),
            (true, _) => format!(",\"{name}\":"),
            (false, 0) => String::new(),
            (false, _) => ",".into(),
        };
        let header = if json { String::new() } else { names.join(",") + "\n" };
        let leads = names.iter().enumerate().map(lead).collect();
        let kinds = fields.iter().map(|field| field.kind).collect();
        Self { json, header, leads, kinds, csv: csv_core::Writer::new() }
    }

    fn any_text(&self, text: &mut Vec<u8>, cell: &[u8]) -> io::Result<()> {
        if self.json {
            return Ok(serde_json::to_writer(text, str::from_utf8(cell).map_err(io::Error::other)?)?);
        }
        if !self.csv.should_quote(cell) {
            return text.write_all(cell);
        }
        text.push(b'"');
        let start = text.len();
        text.resize(start + 2 * cell.len(), 0);
        let (_, _, written) = csv_core::quote(cell, &mut text[start..], b'"', b'"', true);
        text.truncate(start + written);
        text.write_all(b"\"")
    }

    fn value(&self, text: &mut Vec<u8>, kind: Type, column: &Values, row: usize) -> io::Result<()> {
        let only_in_json = |sign: &'static str| if self.json { sign.as_bytes() } else { &[] };
        match column {
            Values::Text { bytes, ends } => {
                let start = row.checked_sub(1).map_or(0, |before| ends[before]);
                let cell = &bytes[start..ends[row]];
                if kind == Type::AnyText {
                    return self.any_text(text, cell);
                }
                let quote = only_in_json("\"");
                text.write_all(quote)?;
                text.write_all(cell)?;
                text.write_all(quote)
            }
            Values::Counts(counts) => write!(text, "{}", counts[row]),
            Values::Ids(ids) => write!(text, "{}", ids[row]),
            Values::Distances(distances) => match distances[row] {
                Some(distance) => write!(text, "{distance}"),
                None => text.write_all(only_in_json("null")),
            },
            Values::Flags(flags) => write!(text, "{}", flags[row]),
            Values::Faces(cubes) => {
                let [u, f, r, b, l, d] = cubes[row];
                if self.json {
                    write!(text, "[{u},{f},{r},{b},{l},{d}]")
                } else {
                    write!(text, "{u} {f} {r} {b} {l} {d}")
                }
            }
        }
    }
}

impl Codec for Lines {
    type Group = Vec<u8>;
    type File<W: Write + Send> = W;

    fn encode(&self, values: Vec<Values>) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        for row in 0..values.first().map_or(0, Values::len) {
            for ((lead, &kind), column) in self.leads.iter().zip(&self.kinds).zip(&values) {
                text.extend_from_slice(lead.as_bytes());
                self.value(&mut text, kind, column, row)?;
            }
            text.extend_from_slice(if self.json { b"}\n" } else { b"\n" });
        }
        Ok(text)
    }

    fn start<W: Write + Send>(&self, mut out: W) -> io::Result<W> {
        out.write_all(self.header.as_bytes())?;
        Ok(out)
    }

    fn append<W: Write + Send>(&self, file: &mut W, group: Vec<u8>) -> io::Result<()> {
        file.write_all(&group)
    }

    fn finish<W: Write + Send>(&self, file: W) -> io::Result<W> {
        Ok(file)
    }
}
