//! What a table file says about itself.

use std::ops::Range;

use xxhash_rust::xxh3::Xxh3Default;

use super::{
    fault::Fault,
    fields::Fields,
    header::HEADER_BYTES,
    names::{check_name, is_plain_line},
};

pub(super) const SECTION_ALIGNMENT: usize = 64;

/// What a table is, known before it is built.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Description {
    /// The only field that the digest leaves out.
    pub(crate) name: String,
    /// Canonical TOML, without the name.
    pub(crate) recipe: String,
    /// How a state becomes an index.
    pub(crate) scheme: String,
    pub(crate) scheme_version: u32,
    /// How an entry is stored.
    pub(crate) encoding: String,
    /// Whatever else the scheme needs.
    pub(crate) parameters: Vec<u8>,
}

/// Where sections of these lengths lie in the plain form, unless they outgrow the address space.
pub(super) fn place_sections(lengths: &[u64]) -> Option<Vec<Range<usize>>> {
    let mut end = HEADER_BYTES;
    let mut sections = Vec::new();
    for &len in lengths {
        let start = end.next_multiple_of(SECTION_ALIGNMENT);
        end = isize::try_from(len.checked_add(start as u64)?).ok()? as usize;
        sections.push(start..end);
    }
    Some(sections)
}

pub(super) fn payload_end(sections: &[Range<usize>]) -> usize {
    sections.last().map_or(HEADER_BYTES, |last| last.end)
}

#[derive(Clone, Debug)]
pub(super) struct Metadata {
    pub(super) description: Description,
    pub(super) sections: Vec<Range<usize>>,
    pub(super) histogram: Vec<u64>,
}

impl Metadata {
    #[cfg(any(feature = "build", feature = "compress"))]
    pub(super) fn encode(&self) -> Vec<u8> {
        let Description { name, recipe, scheme, scheme_version, encoding, parameters } = &self.description;
        let mut bytes = Vec::new();
        for field in [name.as_bytes(), recipe.as_bytes(), scheme.as_bytes(), encoding.as_bytes(), parameters] {
            bytes.extend((field.len() as u32).to_le_bytes());
            bytes.extend(field);
        }
        bytes.extend(scheme_version.to_le_bytes());
        let lengths = self.sections.iter().map(|section| section.len() as u64).collect();
        for list in [&lengths, &self.histogram] {
            bytes.extend((list.len() as u32).to_le_bytes());
            bytes.extend(list.iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let mut fields = Fields(bytes);
        let description = Description {
            name: fields.text()?,
            recipe: fields.text()?,
            scheme: fields.text()?,
            encoding: fields.text()?,
            parameters: fields.counted(1)?.to_vec(),
            scheme_version: fields.u32()?,
        };
        check_name(&description.name).map_err(|rule| Fault::damaged(format!("its name is not valid ({rule})")))?;
        let sections = place_sections(&fields.numbers()?).ok_or_else(|| Fault::damaged("a section is too long"))?;
        let histogram = fields.numbers()?;
        if !fields.0.is_empty() {
            return Err(Fault::damaged("its metadata goes on too long"));
        }
        Ok(Self { description, sections, histogram })
    }

    /// The digest of a file with this metadata, which is encoded as `bytes`.
    pub(super) fn digest(&self, bytes: &[u8], payload_hash: u128) -> u128 {
        let mut hash = Xxh3Default::new();
        hash.update(&payload_hash.to_le_bytes());
        // The name is left out. It comes first, after its length.
        hash.update(&bytes[size_of::<u32>() + self.description.name.len()..]);
        hash.digest128()
    }
}

impl<'a> Fields<'a> {
    /// Takes a count and that many items, and returns the bytes of the items.
    fn counted(&mut self, item_bytes: usize) -> Result<&'a [u8], Fault> {
        let count = self.u32()? as usize;
        self.take(count.saturating_mul(item_bytes))
    }

    fn text(&mut self) -> Result<String, Fault> {
        match str::from_utf8(self.counted(1)?) {
            Ok(text) if text.split('\n').all(is_plain_line) => Ok(text.to_owned()),
            _ => Err(Fault::damaged("its metadata holds something other than plain text")),
        }
    }

    fn numbers(&mut self) -> Result<Vec<u64>, Fault> {
        Ok(self.counted(size_of::<u64>())?.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())
    }
}
